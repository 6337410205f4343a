import { createInterface } from 'node:readline/promises'
import type { OfflineHome } from '../host/offline.ts'
import { ProblemError } from '../protocol/errors.ts'
import { printToStderr } from './output/terminal.ts'

export interface ConfirmationOptions {
  yes?: boolean
}

async function askYesNo(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr })
  try {
    return /^y(es)?$/i.test((await prompt.question(`${question} [y/N] `)).trim())
  } catch {
    printToStderr(['']) // Ctrl-C or Ctrl-D.
    return false
  } finally {
    prompt.close()
  }
}

/** Prints `preview` and asks `question`. Throws unless the user confirms and the home can be locked. */
export async function confirmAndLockHome(
  home: OfflineHome,
  { yes }: ConfirmationOptions,
  preview: string[],
  question: string,
): Promise<void> {
  printToStderr([...preview, ''])
  // Fail before prompting. Locking checks again, because DSH may start while the prompt is open.
  const runningInstance = home.findRunningInstance()
  if (runningInstance) throw new ProblemError(runningInstance)
  if (!yes && !(process.stdin.isTTY && process.stderr.isTTY)) {
    throw new ProblemError({
      code: 'cancelled',
      message: 'Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.',
    })
  }
  if (!yes && !(await askYesNo(question)))
    throw new ProblemError({ code: 'cancelled', message: 'Nothing was changed.' })
  home.lock()
}

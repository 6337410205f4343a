import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { runCommand } from '../e2e/harness/command.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { type Figures, measureMedian, timeCall } from './measure.ts'

const ABSENT_WORD = 'quagga-zebrafish'

/** Throws unless the exit code is 0, so that a fast failure is never timed. */
async function runChecked(dsh: Dsh, args: string[]): Promise<void> {
  const { code, stdout, stderr } = await runCommand(dsh, args)
  if (code !== 0) throw new Error(`"${args.join(' ')}" exited with ${code}:\n${stderr}${stdout}`)
}

async function timeFirstCall(dsh: Dsh, path: string, body?: object): Promise<number> {
  await dsh.restart()
  await dsh.rpc('workspace.list') // The first request of any kind pays for the connection.
  return timeCall(async () => {
    const { ok, message } = await dsh.route(path, body)
    if (!ok) throw new Error(`${path}: ${message}`)
  })
}

/** Each command from its start to its exit. Deletes sessions from `ids`, and leaves DSH stopped. */
export async function measureCommand(dsh: Dsh, ids: string[]): Promise<Figures> {
  const runCount = ids.length > 10_000 ? 1 : 3
  const timeCommand = (...args: string[]) => measureMedian(runCount, () => timeCall(() => runChecked(dsh, args)))
  const figures: Figures = {}

  figures['`/list`, all, just after a start'] = await measureMedian(runCount, () =>
    timeFirstCall(dsh, '/list?scope=all'),
  )
  figures['`/search`, just after a start'] = await measureMedian(runCount, () =>
    timeFirstCall(dsh, '/search', { text: ABSENT_WORD }),
  )
  await dsh.stop()

  figures["Node's start"] = await measureMedian(9, () =>
    timeCall(() => promisify(execFile)(process.execPath, ['--eval', ''])),
  )
  figures['Command: `--version`'] = await measureMedian(9, () => timeCall(() => runChecked(dsh, ['--version'])))
  figures['Command: `list`'] = await timeCommand('list')
  figures['Command: `search`'] = await timeCommand('search', ABSENT_WORD)
  figures['Command: `show`'] = await timeCommand('show', ids.at(-1)!)
  figures['Command: `usage`'] = await timeCommand('usage')
  figures['Command: `delete` one'] = await measureMedian(runCount, () =>
    timeCall(() => runChecked(dsh, ['delete', ids.shift()!, '--yes'])),
  )
  figures['Command: `sweep`, with nothing to clear'] = await timeCommand('sweep')
  figures['Command: `doctor`'] = await timeCommand('doctor')
  return figures
}

// Runs the built command line as a user or a script would, on a test's own home.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { trackChildProcess } from './child-processes.ts'
import type { Directories } from './disk.ts'
import type { FaultRule } from './dsh.ts'
import { CHECKOUT, createIsolatedEnv, RUNTIME_NODE } from './environment.ts'

export const COMMAND = join(CHECKOUT, 'lib', 'cli.js')

export interface CommandOptions {
  input?: string
  env?: NodeJS.ProcessEnv
  fault?: FaultRule
  /** Source that runs in the process before the command does. */
  before?: string
  /** Makes its standard streams report a TTY of this width. */
  columns?: number
  /** Leaves standard input open, so that the test can write to it. */
  keepStdinOpen?: true
}

const buildFaultPreload = (rule: FaultRule) =>
  `import { faults } from '${new URL('faults.mjs', import.meta.url)}'; faults.arm(${JSON.stringify(rule)})`

const buildTerminalPreload = (columns: number) =>
  `for (const name of ['stdin', 'stdout', 'stderr']) Object.assign(process[name], { isTTY: true, columns: ${columns} })`

export async function waitForExit(child: ChildProcess) {
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout!),
    text(child.stderr!),
    once(child, 'exit'),
  ])
  return { code: code as number | null, signal: signal as string | null, stdout, stderr }
}

export function startCommand({ root, home }: Directories, args: string[], options: CommandOptions = {}) {
  const { input, env, fault, before, columns, keepStdinOpen } = options
  const preloads = [before, fault && buildFaultPreload(fault), columns && buildTerminalPreload(columns)].flatMap(
    (source) => (source ? ['--import', `data:text/javascript,${encodeURIComponent(source)}`] : []),
  )
  const child = spawn(RUNTIME_NODE, [...preloads, COMMAND, ...args], {
    cwd: root,
    env: { ...createIsolatedEnv(home, root), ...env },
  })
  trackChildProcess(child, root)
  if (!keepStdinOpen) child.stdin.end(input)
  return child
}

export const runCommand = (directories: Directories, args: string[], options?: CommandOptions) =>
  waitForExit(startCommand(directories, args, options))

/** With `--json`, and the exit code as `exit`. */
export async function runCommandJson(directories: Directories, args: string[], options?: CommandOptions) {
  const { code, stdout, stderr } = await runCommand(directories, [...args, '--json'], options)
  if (!stdout) throw new Error(`The command printed nothing:\n${stderr}`)
  return { exit: code, ...JSON.parse(stdout) }
}

/** Starts the command on a TTY, and resolves when it has printed its confirmation prompt. */
export async function startUntilPrompt(directories: Directories, args: string[]) {
  const child = startCommand(directories, args, { columns: 100, keepStdinOpen: true })
  const [stdout, exited] = [text(child.stdout), once(child, 'exit')]
  let stderr = ''
  await new Promise<void>((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (chunk) => (stderr += chunk).includes('[y/N]') && resolve())
    child.on('close', () => reject(new Error(`The command exited without a prompt:\n${stderr}`)))
  })
  return {
    preview: stderr,
    async answer(line: string) {
      child.stdin.end(`${line}\n`)
      const [code] = await exited
      return { code: code as number, stdout: await stdout, stderr }
    },
  }
}

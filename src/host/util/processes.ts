// Reads this machine's process table. Linux exposes the most fields, `ps` fewer, and Windows the fewest.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { getErrno, tryRead } from './errors.ts'

/** `ps` gives a start time in whole seconds. */
const START_TIME_TOLERANCE_MS = 2000

/** A field is missing if the operating system does not expose it, or not to this user. */
export interface ProcessInfo {
  pid: number
  parentPid?: number
  uid?: number
  args: string[]
  cwd?: string
  env?: Record<string, string | undefined>
  /** The path to the process's root directory, which differs from ours if it is in a container. */
  root?: string
  listOpenFiles?(): string[]
  /** The program's real path. `args[0]` may be a link's name, or a title that the process gave itself. */
  executable?: string
  /** The inode numbers of the files that it watches for changes. */
  listWatchedInodes?(): bigint[]
  /** Its id in its own pid namespace, which in a container is not `pid`. */
  namespacePid?: number
  /** Linux provides `startToken`; other systems provide `startedAt`. */
  startToken?: string
  startedAt?: number
}

/** Distinguishes a process from any later one that reuses its pid. */
export interface ProcessIdentity {
  pid: number
  startedAt: number
  /** On Linux, the boot's id and the clock tick at which it started. Elsewhere, the host name. */
  startToken: string
}

const parseEnv = (entries: string[]) => Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)))

function readStartToken(pid: number | string): string | undefined {
  return tryRead(() => {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    // Field 22 is the start time. Field 2, the name in parentheses, may hold spaces.
    const startTick = stat.slice(stat.lastIndexOf(')') + 2).split(' ')[19]
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()}:${startTick}`
  })
}

export const getOwnIdentity = (): ProcessIdentity => ({
  pid: process.pid,
  startedAt: Math.round(performance.timeOrigin),
  startToken: readStartToken('self') ?? hostname(),
})

export function hasIdentity(candidate: ProcessInfo, { pid, startedAt, startToken }: ProcessIdentity): boolean {
  if ((candidate.namespacePid ?? candidate.pid) !== pid) return false
  if (candidate.startToken) return candidate.startToken === startToken
  // A process that reused the pid has a later start time. An earlier one is that of a shell which then ran `exec`.
  return startToken === hostname() && (candidate.startedAt ?? Infinity) <= startedAt + START_TIME_TOLERANCE_MS
}

/** Avoids the process table, which is slow to read on some systems. Except on Linux, a reused pid also returns true. */
export function mayBeRunning({ pid, startToken }: ProcessIdentity): boolean {
  const current = readStartToken(pid)
  if (current) return current === startToken
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return getErrno(error) === 'EPERM'
  }
}

/** A read under `/proc` fails if the process has exited or belongs to another user. That field is then missing. */
function listLinuxProcesses(): ProcessInfo[] {
  return readdirSync('/proc').flatMap((name) => {
    const getProcPath = (...parts: string[]) => join('/proc', name, ...parts)
    const readProcFile = (file: string) => tryRead(() => readFileSync(getProcPath(file), 'utf8'))
    const commandLine = /^\d+$/.test(name) && readProcFile('cmdline')
    if (!commandLine) return []
    const environment = readProcFile('environ')
    const status = readProcFile('status') ?? ''
    const listDescriptors = () => tryRead(() => readdirSync(getProcPath('fd'))) ?? []
    return {
      pid: Number(name),
      parentPid: Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]),
      uid: tryRead(() => statSync(getProcPath()).uid),
      args: commandLine.split('\0').filter(Boolean),
      cwd: tryRead(() => readlinkSync(getProcPath('cwd'))),
      env: environment ? parseEnv(environment.split('\0')) : undefined,
      root: getProcPath('root'),
      listOpenFiles: () => listDescriptors().flatMap((fd) => tryRead(() => readlinkSync(getProcPath('fd', fd))) ?? []),
      executable: tryRead(() => readlinkSync(getProcPath('exe')).replace(/ \(deleted\)$/, '')),
      listWatchedInodes: () =>
        listDescriptors()
          .flatMap((fd) => readProcFile(join('fdinfo', fd))?.match(/(?<=^inotify wd:\w+ ino:)\w+/gm) ?? [])
          .map((inode) => BigInt(`0x${inode}`)),
      namespacePid: Number(/^NSpid:.*\s(\d+)$/m.exec(status)?.[1] ?? name),
      startToken: readStartToken(name),
    }
  })
}

const runProgram = (program: string, args: string[], env = process.env) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity, windowsHide: true, env })

/** `ps` joins arguments and variables with spaces, so splitting them is a heuristic. */
export function listPsProcesses(): ProcessInfo[] {
  const runPs = (flags: string) => [
    ...runProgram('ps', [flags, '-o', 'pid=,ppid=,uid=,command=']).matchAll(/^ *(\d+) +(\d+) +(-?\d+) +(.*)$/gm),
  ]
  const linesWithEnvironment = new Map(runPs('axeww').map(([, pid, , , line]) => [pid, line]))
  // LC_ALL=C, because `Date.parse` can't parse the dates of other locales.
  const startLines = runProgram('ps', ['ax', '-o', 'pid=,lstart='], { ...process.env, LC_ALL: 'C' }).matchAll(
    /^ *(\d+) +(.*)$/gm,
  )
  const startTimes = new Map([...startLines].map(([, pid, date = '']) => [pid, Date.parse(date)]))
  return runPs('axww').map(([, pid, parentPid, uid, command = '']) => {
    const environment = linesWithEnvironment.get(pid)?.slice(command.length).trim()
    return {
      pid: Number(pid),
      parentPid: Number(parentPid),
      uid: Number(uid),
      args: command.split(' '),
      startedAt: startTimes.get(pid),
      env: environment ? parseEnv(environment.split(/ (?=\w+=)/)) : undefined,
    }
  })
}

function listWindowsProcesses(): ProcessInfo[] {
  const startedColumn = "@{n='Started';e={$_.CreationDate.ToUniversalTime().ToString('o')}}"
  const query = `Get-CimInstance Win32_Process | Select ProcessId,ParentProcessId,Name,CommandLine,${startedColumn} | ConvertTo-Json`
  const rows: {
    ProcessId: number
    ParentProcessId: number
    Name: string
    CommandLine: string | null
    Started: string | null
  }[] = JSON.parse(runProgram('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', query]))
  return rows.map(({ ProcessId, ParentProcessId, Name, CommandLine, Started }) => ({
    pid: ProcessId,
    parentPid: ParentProcessId,
    startedAt: Date.parse(Started ?? ''),
    args: (CommandLine?.match(/"[^"]*"|\S+/g) ?? [Name]).map((arg) => arg.replaceAll('"', '')),
  }))
}

/** Throws if the table can't be read. */
export function listProcesses(): ProcessInfo[] {
  if (process.platform === 'linux') return listLinuxProcesses()
  return process.platform === 'win32' ? listWindowsProcesses() : listPsProcesses()
}

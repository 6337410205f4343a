// Exclusive access to a home. DSH takes no lock on a home, so only the process table shows whether it has stopped.
import { writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { encodeId, type Paths } from '../../home/layout.ts'
import { RequestError, throwUnreadable } from '../../util/errors.ts'
import { listNames, removePathSync, trySetOwner } from '../../util/files.ts'
import { listProcesses, type ProcessInfo } from '../../util/processes.ts'
import { findDshProcess, isScriptInterpreter } from './dsh-processes.ts'

const LOCK_FILE_PATTERN = /^\.session-purge-(\d+)-(.*)\.lock$/
const MAX_COMMAND_LENGTH = 200

const describeProcess = ({ pid, args }: ProcessInfo) =>
  `process ${pid} (${args.join(' ').slice(0, MAX_COMMAND_LENGTH)})`

function readProcesses(): ProcessInfo[] {
  try {
    return listProcesses()
  } catch (error) {
    throw new RequestError('session-locked', `Could not determine whether DSH is running. ${(error as Error).message}`)
  }
}

/** Returns a `session-locked` error if a DSH is or may be using the home. */
export function findRunningInstance(paths: Paths): RequestError | undefined {
  const match = findDshProcess(readProcesses(), paths)
  if (!match) return undefined
  const reason = match.isCertain ? 'DSH is using this home' : 'A DSH is running, and its home could not be determined'
  return new RequestError('session-locked', `${reason}: ${describeProcess(match.process)}. Stop it first.`)
}

/** Throws if another CLI process has a lock file in `home`. Removes the stale lock files of killed local processes. */
function assertNoOtherLock(home: string, localHost: string): void {
  for (const name of listNames(home)) {
    const [, pid, lockHost] = LOCK_FILE_PATTERN.exec(name) ?? []
    if (pid === undefined || (lockHost === localHost && Number(pid) === process.pid)) continue
    const path = join(home, name)
    const holder = readProcesses().find((candidate) => candidate.pid === Number(pid) && isScriptInterpreter(candidate))
    if (lockHost === localHost && !holder) {
      removePathSync(path)
      continue
    }
    const holderDescription =
      lockHost === localHost && holder ? describeProcess(holder) : `process ${pid} on ${lockHost}`
    const message = `Another copy of this command has the home: ${holderDescription}. If that is no longer so, remove its file.`
    throw new RequestError('session-locked', message, { path })
  }
}

/**
 * Excludes other CLI processes until this one exits. Each creates its lock file before it checks for others, so two may
 * both fail, but never both proceed. The file is empty, so it can be created on a full disk.
 */
export function lockHome(paths: Paths): void {
  const runningInstanceError = findRunningInstance(paths)
  if (runningInstanceError) throw runningInstanceError
  const localHost = encodeId(hostname())
  const lockPath = join(paths.home, `.session-purge-${process.pid}-${localHost}.lock`)
  try {
    writeFileSync(lockPath, '', { mode: 0o600 })
    trySetOwner(lockPath)
  } catch (error) {
    throwUnreadable(error)
  }
  process.once('exit', () => removePathSync(lockPath))
  assertNoOtherLock(paths.home, localHost)
}

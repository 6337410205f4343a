import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, resolve } from 'node:path'
import { expandTilde } from './home/setup/locations.ts'
import { listProfileNames } from './home/setup/profiles.ts'
import { getProcessRole } from './runtime/offline/dsh-processes.ts'
import { RequestError } from './util/errors.ts'
import { resolveRealPath } from './util/files.ts'
import { listProcesses } from './util/processes.ts'

/** The user's working directory. `dsh plugin … exec` starts this process in the profile's directory instead. */
function getCallerDirectory(typedPath: string): string {
  const workingDirectory = process.cwd()
  const isProfile =
    basename(dirname(workingDirectory)) === 'profiles' &&
    listProfileNames(resolve('../..')).includes(basename(workingDirectory))
  if (!isProfile) return workingDirectory
  const processesByPid = new Map(listProcesses().map((info) => [info.pid, info]))
  for (let parent = processesByPid.get(process.ppid); parent; parent = processesByPid.get(parent.parentPid ?? -1)) {
    processesByPid.delete(parent.pid) // A reused pid can create a cycle.
    if (getProcessRole(parent) !== 'plugin-command') continue
    if (parent.cwd) return parent.cwd
    throw new RequestError(
      'invalid-field',
      `"dsh plugin" hides the folder that "${typedPath}" is relative to. Give it in full.`,
    )
  }
  return workingDirectory
}

/** Returns the real path of `typedPath`, which may be relative, start with `~`, end in a slash, or contain symlinks. */
export function resolveTypedPath(typedPath: string): string {
  const path = expandTilde(typedPath, homedir())
  return resolveRealPath(isAbsolute(path) ? resolve(path) : resolve(getCallerDirectory(typedPath), path))
}

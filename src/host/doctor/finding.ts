import type { DoctorFinding, UncheckedLog } from '../../protocol/home.ts'
import type { SessionDirectory } from '../home/catalog.ts'
import { describeError } from '../util/errors.ts'

export interface CheckResults {
  findings: DoctorFinding[]
  unchecked: UncheckedLog[]
}

export type LogDefect = Pick<DoctorFinding, 'stops' | 'problem'>

export const MOVE_REMEDY = 'Move it out of the home with --move-to.'
const PERMISSION_REMEDY = 'Give the user who runs DSH access to it.'

/** Creates a finding for a `defect` in `log` that is fixed by moving the session's directory. */
export const createLogFinding = (
  { path, id }: SessionDirectory,
  log: string,
  defect: LogDefect,
  remedy = MOVE_REMEDY,
): DoctorFinding => ({
  ...defect,
  path: log,
  remedy,
  sessionId: id,
  move: path,
})

const isPermissionErrno = (errno: string | undefined) => errno === 'EACCES' || errno === 'EPERM'

/** Creates a finding for a system or parse `error` from reading `path`. A permission error overrides `remedy`. */
export function createReadErrorFinding(path: string, error: unknown, remedy: string): DoctorFinding {
  const { message, errno } = describeError(error)
  return { path, stops: 'dsh', problem: message, remedy: isPermissionErrno(errno) ? PERMISSION_REMEDY : remedy }
}

/**
 * Records a permission error as a finding, because it would stop DSH too. Any other error may be transient or specific
 * to this program, so the log is recorded as unchecked.
 */
export function recordCheckError(
  results: CheckResults,
  directory: SessionDirectory,
  error: unknown,
  log?: string,
): void {
  const details = describeError(error)
  const path = details.path ?? log ?? directory.path
  if (!isPermissionErrno(details.errno)) results.unchecked.push({ ...details, path, sessionId: directory.id })
  else results.findings.push({ ...createReadErrorFinding(path, error, PERMISSION_REMEDY), sessionId: directory.id })
}

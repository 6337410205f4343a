import { type ErrorCode, type Problem, ProblemError } from '../../protocol/errors.ts'
import type { Fault } from '../../protocol/receipt.ts'

const UNEXPECTED_ERROR_MESSAGE = "Something unexpected went wrong. The detail is on DSH's standard error."

/** Rejects a request before anything was changed. `problem` is safe to send to the caller. */
export class RequestError extends ProblemError {
  constructor(code: Exclude<ErrorCode, 'partial'>, message: string, details?: Omit<Problem, 'code' | 'message'>) {
    super({ code, message, ...details })
  }
}

/** An expected failure of one step, before or after a commit. Its message and path are safe to send to the caller. */
export class StepError extends Error {
  readonly details: Fault

  constructor(message: string, path?: string) {
    super(message)
    this.details = { message, path }
  }
}

export function getErrno(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined
  return typeof code === 'string' && /^E[A-Z]+$/.test(code) ? code : undefined
}

export const isMissing = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(getErrno(error) ?? '')

/** Returns `undefined` if `read` throws any error. */
export function tryRead<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** DSH's logger reaches neither the terminal nor the disk in the web profile, so this goes to standard error. */
export function reportUnexpected(error: unknown): void {
  console.error('[session-purge]', error)
}

/**
 * For background work that nobody awaits. A `RequestError` is expected while DSH shuts down, and at any other time
 * `/status` reports it.
 */
export function reportUnlessRequestError(error: unknown): void {
  if (!(error instanceof RequestError)) reportUnexpected(error)
}

/** Returns the details of `error` that are safe to send to the caller. An unexpected error is logged instead. */
export function describeError(error: unknown): Fault {
  if (error instanceof StepError) return error.details
  if (error instanceof RequestError) {
    const { message, path, errno } = error.problem
    return { message, path, errno }
  }
  const errno = getErrno(error)
  if (errno) return { message: (error as Error).message, path: (error as NodeJS.ErrnoException).path, errno }
  reportUnexpected(error)
  return { message: UNEXPECTED_ERROR_MESSAGE }
}

export function toRequestError(code: Exclude<ErrorCode, 'partial'>, error: unknown): RequestError {
  if (error instanceof RequestError) return error
  const { message, ...details } = describeError(error)
  return new RequestError(code, message, details)
}

/** A `catch` handler for reads that precede any change. */
export function throwUnreadable(error: unknown): never {
  throw toRequestError('storage-unreadable', error)
}

export function toProblem(error: unknown): Problem {
  if (error instanceof RequestError) return error.problem
  if (error instanceof StepError) return { code: 'storage-unreadable', ...error.details }
  reportUnexpected(error)
  return { code: 'internal', message: UNEXPECTED_ERROR_MESSAGE }
}

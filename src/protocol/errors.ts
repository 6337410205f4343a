import type { Activity } from './activity.ts'

/** Every error code that the routes return, with its HTTP status. */
export const ERROR_STATUS = {
  'invalid-json': 400,
  'invalid-field': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'session-not-found': 404,
  'method-not-allowed': 405,
  'session-active': 409,
  'session-changed': 409,
  'session-kept': 409,
  'session-locked': 409,
  'restart-required': 409,
  'unsupported-backend': 409,
  'unsupported-host': 409,
  'invalid-config': 409,
  'storage-unreadable': 409,
  'linked-folder': 409,
  'commit-failed': 409,
  'not-archived': 409,
  'stale-registry': 409,
  'workspace-in-use': 409,
  'unknown-preset': 409,
  'broken-preset': 409,
  cancelled: 409,
  'payload-too-large': 413,
  'unsupported-media-type': 415,
  partial: 500,
  internal: 500,
} as const

export type ErrorCode = keyof typeof ERROR_STATUS

/** Why a request failed. `message` is English, for programs and logs; the UI shows a translation of `code`. */
export interface Problem {
  code: ErrorCode
  message: string
  /** The invalid request field. */
  field?: string
  /** The file or directory that caused the error. */
  path?: string
  /** The operating system's error code, such as `EBUSY`. */
  errno?: string
  /** With `session-active`: the work that is running. */
  activity?: Activity[]
}

/** An expected failure, whose `problem` is safe to show. */
export class ProblemError extends Error {
  readonly problem: Problem

  constructor(problem: Problem) {
    super(problem.message)
    this.problem = problem
  }
}

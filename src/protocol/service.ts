import type { Fault } from './receipt.ts'
import type { ParsedRouteRequest } from './requests.ts'
import type { Outcome, Progress, Results, SessionGroup, SessionRow } from './results.ts'

export interface OperationOptions {
  signal: AbortSignal
  onProgress(progress: Progress): void
}

/**
 * The use cases that the command line calls. Apart from signals and progress callbacks, every argument and result is
 * plain data, so an implementation can be in this process or forward to a running DSH.
 */
export interface SessionService {
  getStatus(): Promise<Results['status']>
  list(request: ParsedRouteRequest<'list'>): Promise<SessionGroup[]>
  /** The ids of all stored sessions, including subagents. Reads only headers. */
  listSessionIds(): Promise<string[]>
  /** The directories that could not be listed, and whose sessions are therefore missing from every result. */
  listUnreadDirectories(): Promise<Fault[]>
  /** Rejects with `session-not-found` if no session has `sessionId`. */
  getSessionRow(sessionId: string): Promise<SessionRow>
  /** One row for each of `sessionIds`, newest first. Reads the logs of only those families. */
  getSessionRows(sessionIds: string[]): Promise<SessionRow[]>
  getUsage(signal: AbortSignal): Promise<Results['usage']>
  search(text: string, options: OperationOptions): Promise<Results['search']>
  /** `length` overrides the page size. `Infinity` reads the whole conversation. */
  read(request: ParsedRouteRequest<'read'> & { length?: number }, signal: AbortSignal): Promise<Results['read']>
  preview(request: ParsedRouteRequest<'preview'>, signal: AbortSignal): Promise<Results['preview']>
  /** Aborting `options.signal` skips the sessions that are not committed yet. */
  delete(
    request: Pick<ParsedRouteRequest<'delete'>, 'sessionIds' | 'revisions' | 'stop'>,
    options?: OperationOptions,
  ): Promise<Outcome[]>
  sweep(request: ParsedRouteRequest<'sweep'>): Promise<Results['sweep']>
  /** Resumes all unfinished purges if any of `sessionIds` has one. Returns those of `sessionIds` that it finished. */
  finishPurges(sessionIds: string[]): Promise<string[]>
}

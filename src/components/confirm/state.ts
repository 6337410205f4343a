// The delete dialog's state and selectors. `reducer.ts` has the transitions.
import type { TraceLine } from '../../protocol/receipt.ts'
import type { Copy, DeleteResult, Outcome, Progress, SessionPreview } from '../../protocol/results.ts'
import { hasRemovedData, hasWorktree, isRunning } from '../common/outcomes.ts'
import type { DeleteRequest, Failure } from '../contract.ts'

export type Phase =
  | 'previewing'
  | 'confirming'
  | 'archiving'
  | 'deleting'
  /** The response to `/delete` was lost. The result is unknown until DSH responds again. */
  | 'reconciling'
  | 'reporting'
  | 'finished'

/** The result of the background `/preview` with `copies`, which reads every log. */
export interface CopyScan {
  /** The pending sessions' traces, with shared files identified. Absent if the scan failed. */
  traces?: TraceLine[]
  /** Whether every other session could be checked. */
  isComplete: boolean
}

export interface DialogState {
  phase: Phase
  /** Whether the dialog is open. A flow that has sent a mutation continues until its result is known. */
  isOpen: boolean
  sessionIds: string[]
  /** The ids for the next request. */
  pendingIds: string[]
  /** The revision last displayed for each id: from the caller at first, then from the preview. */
  revisions: ReadonlyMap<string, string | null>
  previews: ReadonlyMap<string, SessionPreview>
  outcomes: ReadonlyMap<string, Outcome>
  /** Skip sessions that are not archived. */
  archivedOnly: boolean
  /** Other sessions that contain the requested sessions' text. Selected ones are also in `sessionIds`. */
  copies: ReadonlyMap<string, Copy>
  selectedCopyIds: ReadonlySet<string>
  copyScan?: CopyScan
  /** The button that started the current phase. */
  trigger?: 'delete' | 'archive' | 'trash' | 'retry'
  /** Whether the user has confirmed the deletion of `previews`. */
  isConfirmed: boolean
  failure?: Failure
  progress?: Progress
  isStopping: boolean
  isStalled: boolean
  /** False once a receipt, and with it the freed size, has been lost. */
  hasSizes: boolean
  elapsedMs: number
  /** Set if the flow finished without the dialog showing a report. */
  notice?: 'archived' | 'summary'
}

export function createInitialState({ sessionIds, revisions = [] }: DeleteRequest, archivedOnly = false): DialogState {
  const unique = [...new Set(sessionIds)]
  return {
    phase: 'previewing',
    isOpen: true,
    sessionIds: unique,
    pendingIds: unique,
    revisions: new Map(revisions.map((revision, index) => [sessionIds[index] ?? '', revision])),
    previews: new Map(),
    outcomes: new Map(),
    archivedOnly,
    copies: new Map(),
    selectedCopyIds: new Set(),
    isConfirmed: false,
    isStopping: false,
    isStalled: false,
    hasSizes: true,
    elapsedMs: 0,
  }
}

export const getPendingSessions = ({ pendingIds, previews }: DialogState): SessionPreview[] =>
  pendingIds.flatMap((id) => previews.get(id) ?? [])

/** The pending sessions, without selected copies. */
export const getRequestedSessions = (state: DialogState): SessionPreview[] =>
  getPendingSessions(state).filter(({ sessionId }) => !state.selectedCopyIds.has(sessionId))

/** The copies that have no outcome yet. */
export const getSelectableCopies = ({ copies, outcomes }: DialogState): Copy[] =>
  [...copies.values()].filter(({ sessionId }) => !outcomes.has(sessionId))

/**
 * Deleting an unarchived copy requires dropping `archivedOnly`. That is safe if every requested session was
 * previewed as archived, because a restore changes its revision.
 */
export const canSelectCopy = (state: DialogState, copy: Copy): boolean =>
  state.phase === 'confirming' &&
  (!state.archivedOnly || copy.archived || getRequestedSessions(state).every(({ archived }) => archived))

export const needsArchivedOnly = (state: DialogState): boolean =>
  state.archivedOnly &&
  (state.selectedCopyIds.size === 0 || getRequestedSessions(state).some(({ archived }) => !archived))

export const getArchivableSessions = (state: DialogState): SessionPreview[] =>
  getPendingSessions(state).filter(({ exists, archived }) => exists && !archived)

/** Archiving would hide running work without stopping it, and on later releases can remove a session's worktree. */
export function canArchive(state: DialogState): boolean {
  const sessions = getArchivableSessions(state)
  const isAtRisk = (session: SessionPreview) => isRunning(session) || hasWorktree(session)
  return sessions.length > 0 && !sessions.some(isAtRisk) && state.selectedCopyIds.size === 0 && !getResult(state)
}

export const canTrash = (state: DialogState): boolean =>
  getPendingSessions(state).some(({ exists, dueAt }) => exists && dueAt === null) && !getResult(state)

/** The dialog cannot be dismissed during a mutation, unless the request has stalled. */
export const canDismiss = ({ phase, isStalled }: DialogState): boolean =>
  isStalled || (phase !== 'deleting' && phase !== 'archiving')

/** The pending ids, each with the revision that was displayed. */
export const buildRequest = ({ pendingIds, revisions }: DialogState): DeleteRequest => ({
  sessionIds: pendingIds,
  revisions: revisions.size > 0 ? pendingIds.map((id) => revisions.get(id) ?? null) : undefined,
})

export const getOutcomes = ({ sessionIds, outcomes }: DialogState): Outcome[] =>
  sessionIds.flatMap((id) => outcomes.get(id) ?? [])

/** Returns `undefined` if nothing has been deleted. */
export function getResult(state: DialogState): DeleteResult | undefined {
  const outcomes = getOutcomes(state)
  return outcomes.some(hasRemovedData) ? { outcomes, elapsedMs: state.elapsedMs } : undefined
}

import type { DeleteResult, Outcome, Progress, Results, SessionPreview } from '../../protocol/results.ts'
import { isIndeterminate } from '../common/api.ts'
import { getRetainedFiles, hasRemovedData, hasResidualData, isRunning, mergeOutcomes } from '../common/outcomes.ts'
import type { Failure } from '../contract.ts'
import { canArchive, canDismiss, canSelectCopy, type DialogState, getPendingSessions, type Phase } from './state.ts'

export type DialogAction = 'delete' | 'archive' | 'trash' | 'retry' | 'stop' | 'dismiss'

export type DialogInput =
  | { type: DialogAction }
  /** The page has removed or hidden the dialog. */
  | { type: 'detached' }
  /** `absent` has the ids for which `/gone` confirmed that nothing is stored. */
  | { type: 'previewed'; sessions: SessionPreview[]; absent: string[] }
  /** With no `result` if it failed. */
  | { type: 'copies-scanned'; result?: Results['preview'] }
  | { type: 'copy-toggled'; sessionId: string; isSelected: boolean }
  | { type: 'progressed'; progress: Progress }
  | { type: 'stop-failed' }
  | { type: 'stall-changed'; isStalled: boolean }
  | { type: 'responded' | 'reconciled'; result: DeleteResult }
  | { type: 'archived' }
  | { type: 'failed'; failure: Failure }

const MUTATING_PHASES: Phase[] = ['archiving', 'deleting', 'reconciling']

const createChangedOutcome = (sessionId: string) =>
  ({
    sessionId,
    outcome: 'refused',
    code: 'session-changed',
    message: 'The session changed after it was shown.',
  }) as const

const createAbsentOutcome = (sessionId: string): Outcome => ({
  sessionId,
  outcome: 'deleted',
  existed: false,
  receipt: [],
})

const isRetryable = (outcome: Outcome) =>
  outcome.outcome === 'deleted'
    ? getRetainedFiles(outcome).some(({ reason }) => reason === 'unchecked')
    : outcome.code !== 'not-archived' && outcome.code !== 'session-changed'

function recordOutcomes(state: DialogState, newOutcomes: Outcome[]): DialogState {
  const outcomes = new Map(state.outcomes)
  const revisions = new Map(state.revisions)
  for (const outcome of newOutcomes) {
    outcomes.set(outcome.sessionId, mergeOutcomes(outcomes.get(outcome.sessionId), outcome))
    if (outcome.outcome !== 'refused') revisions.set(outcome.sessionId, null) // A retry must skip a new session with this id.
  }
  const settled = new Set(newOutcomes.filter((outcome) => !isRetryable(outcome)).map(({ sessionId }) => sessionId))
  return { ...state, outcomes, revisions, pendingIds: state.pendingIds.filter((id) => !settled.has(id)) }
}

function startDeleting(state: DialogState): DialogState {
  const pendingIds = new Set(state.pendingIds)
  // Discard earlier refusals of the sessions that are being retried.
  const outcomes = new Map(
    [...state.outcomes].filter(([id, { outcome }]) => outcome !== 'refused' || !pendingIds.has(id)),
  )
  const progress = { done: 0, spared: 0, total: pendingIds.size }
  return { ...state, phase: 'deleting', outcomes, progress, isConfirmed: true, isStopping: false, failure: undefined }
}

/** A retry or an archive proceeds without confirmation only if no session has changed or is running. */
function applyPreview(before: DialogState, sessions: SessionPreview[], absent: string[]): DialogState {
  const previews = new Map(before.previews)
  const revisions = new Map(before.revisions)
  for (const session of sessions) {
    const { sessionId, exists, revision } = session
    previews.set(sessionId, {
      ...session,
      title: exists ? session.title : (previews.get(sessionId)?.title ?? session.title),
    })
    revisions.set(sessionId, revision)
  }
  const changed = sessions.filter((session) => session.changed).map(({ sessionId }) => createChangedOutcome(sessionId))
  // A single changed session is shown again. In a batch the user could miss the change, so it is skipped.
  const needsReconfirmation = before.sessionIds.length === 1 && before.previews.size > 0
  const state = recordOutcomes({ ...before, previews, revisions }, [
    ...(needsReconfirmation ? [] : changed),
    ...absent.filter((id) => !hasRemovedData(before.outcomes.get(id))).map(createAbsentOutcome),
  ])
  if (state.pendingIds.length === 0) return { ...state, phase: 'reporting' }

  const isUnchanged = changed.length === 0 && ![...getPendingSessions(before), ...sessions].some(isRunning)
  if (isUnchanged && state.trigger === 'retry' && state.isConfirmed) return startDeleting(state)
  if (isUnchanged && state.trigger === 'archive' && canArchive(state)) return { ...state, phase: 'archiving' }
  const failure = state.failure ?? (needsReconfirmation ? changed[0] : undefined)
  return { ...state, phase: 'confirming', trigger: undefined, isConfirmed: false, copyScan: undefined, failure }
}

function applyResponse(before: DialogState, { outcomes, elapsedMs }: DeleteResult): DialogState {
  const singleOutcome = before.sessionIds.length === 1 ? outcomes[0] : undefined
  const isInUse =
    singleOutcome?.outcome === 'refused' &&
    (singleOutcome.code === 'session-active' || singleOutcome.code === 'session-changed')
  if (isInUse && before.isOpen)
    return { ...before, phase: 'previewing', isConfirmed: false, trigger: 'delete', failure: singleOutcome }

  const state = recordOutcomes({ ...before, elapsedMs: before.elapsedMs + elapsedMs }, outcomes)
  const isClean = singleOutcome?.outcome === 'deleted' && !hasResidualData(singleOutcome)
  const isFailureResolved = state.pendingIds.every((id) => state.outcomes.has(id))
  return {
    ...state,
    phase: 'reporting',
    isOpen: state.isOpen && !isClean,
    failure: isFailureResolved ? undefined : state.failure,
  }
}

/** Reconciliation runs after the delete, so `existed` must come from the preview. */
function applyReconciliation(state: DialogState, { outcomes, elapsedMs }: DeleteResult): DialogState {
  const restoreExisted = (outcome: Outcome): Outcome =>
    outcome.outcome === 'deleted'
      ? { ...outcome, existed: state.previews.get(outcome.sessionId)?.exists ?? false }
      : outcome
  const hasSizes = state.hasSizes && outcomes.length === 0
  return applyResponse({ ...state, hasSizes }, { outcomes: outcomes.map(restoreExisted), elapsedMs })
}

function applyFailure(state: DialogState, failure: Failure): DialogState {
  // Preview again: some sessions may have been archived, and DSH may be unreachable.
  if (state.phase === 'archiving') return { ...state, phase: 'previewing', trigger: undefined, failure }
  return {
    ...state,
    phase: state.phase === 'deleting' && isIndeterminate(failure) ? 'reconciling' : 'reporting',
    failure,
  }
}

function applyInput(state: DialogState, input: DialogInput): DialogState {
  const { phase } = state
  switch (input.type) {
    case 'delete':
      return phase === 'confirming' ? startDeleting({ ...state, trigger: 'delete' }) : state
    case 'archive':
      return phase === 'confirming' ? { ...state, phase: 'previewing', trigger: 'archive', failure: undefined } : state
    case 'trash': // Ends this flow. The element then starts a `TrashFlow`.
      return phase === 'confirming' ? { ...state, isOpen: false, trigger: 'trash' } : state
    case 'retry':
      return phase === 'reporting' && state.pendingIds.length > 0
        ? { ...state, phase: 'previewing', trigger: 'retry', failure: undefined }
        : state
    case 'stop':
    case 'stop-failed':
      return phase === 'deleting' ? { ...state, isStopping: input.type === 'stop' } : state
    case 'dismiss':
      return canDismiss(state) ? { ...state, isOpen: false } : state
    case 'detached':
      return { ...state, isOpen: false }
    case 'progressed':
      return { ...state, progress: input.progress }
    case 'stall-changed':
      return { ...state, isStalled: input.isStalled }
    case 'previewed':
      return applyPreview(state, input.sessions, input.absent)
    case 'copies-scanned':
      return applyCopyScan(state, input.result)
    case 'copy-toggled':
      return applyCopyToggle(state, input.sessionId, input.isSelected)
    case 'responded':
      return applyResponse(state, input.result)
    case 'reconciled':
      return applyReconciliation(state, input.result)
    case 'archived':
      return { ...state, phase: 'finished', isOpen: false, notice: 'archived' }
    case 'failed':
      return applyFailure(state, input.failure)
  }
}

/** Returns the state after `input`. The flow finishes once the dialog is closed and no mutation is pending. */
export function reduceState(before: DialogState, input: DialogInput): DialogState {
  if (before.phase === 'finished') return before
  const state = applyInput(before, input)
  if (state.isOpen || MUTATING_PHASES.includes(state.phase)) return state
  const isUnreported = before.phase === 'deleting' || before.phase === 'reconciling'
  return { ...state, phase: 'finished', notice: isUnreported ? 'summary' : state.notice }
}

function applyCopyScan(state: DialogState, result: Results['preview'] | undefined): DialogState {
  if (state.phase !== 'confirming') return state
  if (!result) return { ...state, copyScan: { isComplete: false } }
  const copies = new Map(state.copies)
  const includedIds = new Set(state.sessionIds)
  for (const { sessionId, copies: found = [] } of result.sessions) {
    // Ignore copies of a selected copy: they may contain no text from the requested sessions.
    for (const copy of state.selectedCopyIds.has(sessionId) ? [] : found) {
      if (!includedIds.has(copy.sessionId)) copies.set(copy.sessionId, copy)
    }
  }
  const traces = result.sessions.flatMap((session) => session.traces)
  return { ...state, copies, copyScan: { traces, isComplete: !result.unread?.length } }
}

/** A selected copy is deleted with the `revision` that was displayed, like any other session. */
function applyCopyToggle(state: DialogState, sessionId: string, isSelected: boolean): DialogState {
  const copy = state.copies.get(sessionId)
  if (!copy || !canSelectCopy(state, copy) || isSelected === state.selectedCopyIds.has(sessionId)) return state
  const [previews, revisions] = [new Map(state.previews), new Map(state.revisions)]
  if (isSelected) {
    previews.set(sessionId, { ...copy, exists: true, subagents: [], forks: [], traces: [] })
    revisions.set(sessionId, copy.revision)
  } else {
    previews.delete(sessionId)
    revisions.delete(sessionId)
  }
  const updateIds = (ids: Iterable<string>) =>
    isSelected ? [...ids, sessionId] : [...ids].filter((id) => id !== sessionId)
  return {
    ...state,
    previews,
    revisions,
    sessionIds: updateIds(state.sessionIds),
    pendingIds: updateIds(state.pendingIds),
    selectedCopyIds: new Set(updateIds(state.selectedCopyIds)),
    copyScan: undefined,
  }
}

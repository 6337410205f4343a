import type { KeptFiles, ReceiptLine } from '../../protocol/receipt.ts'
import type { Outcome, SessionPreview } from '../../protocol/results.ts'

export const getReceiptLines = (outcome: Outcome): ReceiptLine[] =>
  outcome.outcome === 'refused' ? [] : outcome.receipt

export const getRetainedFiles = (outcome: Outcome): KeptFiles[] =>
  getReceiptLines(outcome).flatMap(({ kept = [] }) => kept)

/** `cleared`: the id had only leftovers. `absent`: nothing was stored under it. */
export function classifyOutcome(outcome: Outcome | undefined): 'deleted' | 'cleared' | 'absent' | 'notDeleted' {
  if (!outcome || outcome.outcome === 'refused') return 'notDeleted'
  if (outcome.outcome === 'partial' || outcome.existed) return 'deleted'
  return outcome.receipt.some(({ status }) => status !== 'none') ? 'cleared' : 'absent'
}

export const hasRemovedData = (outcome: Outcome | undefined): boolean =>
  ['deleted', 'cleared'].includes(classifyOutcome(outcome))

/** Whether the files are retained by design, as the preview said, and need no action from the user. */
export const isExpectedRetention = ({ reason }: KeptFiles): boolean =>
  ['shared', 'unrecognised', 'unsearched', 'at-provider'].includes(reason)

export const hasResidualData = (outcome: Outcome): boolean =>
  outcome.outcome === 'partial' || !getRetainedFiles(outcome).every(isExpectedRetention)

/** Adds a retry's receipt to what the first attempt had already removed. */
export function mergeOutcomes(earlier: Outcome | undefined, later: Outcome): Outcome {
  if (!earlier || earlier.outcome === 'refused') return later
  if (later.outcome === 'refused') return earlier
  const receipt = later.receipt.map((line): ReceiptLine => {
    const { count = 0, bytes = 0 } = earlier.receipt.find(({ kind }) => kind === line.kind) ?? {}
    const status = line.status === 'none' && count > 0 ? 'removed' : line.status
    return { ...line, status, count: line.count + count, bytes: line.bytes + bytes }
  })
  if (later.outcome === 'partial') return { ...later, receipt }
  return { ...later, receipt, existed: later.existed || classifyOutcome(earlier) === 'deleted' }
}

export const getIds = (sessions: { sessionId: string }[]): string[] => sessions.map(({ sessionId }) => sessionId)

export const hasWorktree = ({ traces }: SessionPreview): boolean => traces.some(({ kind }) => kind === 'worktree')

export const isRunning = ({ activity }: Pick<SessionPreview, 'activity'>): boolean => activity.length > 0

// Step 4 of a purge: turns trace results into a receipt and an outcome for each requested id, and into the audit line.
import type { Activity } from '../../protocol/activity.ts'
import type { Problem } from '../../protocol/errors.ts'
import type { Receipt, TraceKind } from '../../protocol/receipt.ts'
import type { Outcome, PurgeResult } from '../../protocol/results.ts'
import { buildReceiptLine, type TraceResult } from '../traces/results.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import type { CommitResult } from './commit.ts'
import type { PurgePlan } from './plan.ts'

const STATUSES_BY_SEVERITY = ['failed', 'pending', 'kept', 'removed'] as const

/** The result of a purge for one requested id. */
export interface PurgeReport {
  outcome: Outcome
  /** Includes the results of its subagents. */
  results: TraceResult[]
  stoppedActivity: Activity[]
}

/** Builds one line for each of `kinds`, and then one for each other kind in `results`. */
export function buildReceipt(kinds: TraceKind[], results: TraceResult[]): Receipt {
  const resultsByKind = Map.groupBy(results, ({ kind }) => kind)
  return [...new Set([...kinds, ...resultsByKind.keys()])].map((kind) => {
    const kindResults = resultsByKind.get(kind)
    if (!kindResults) return { kind, status: 'none', count: 0, bytes: 0 }
    const { count, bytes, kept } = buildReceiptLine(kind, kindResults)
    const status =
      STATUSES_BY_SEVERITY.find((candidate) => kindResults.some((result) => result.status === candidate)) ?? 'none'
    return { kind, status, count, bytes, kept, fault: kindResults.find((result) => result.status === 'failed')?.fault }
  })
}

export function buildOutcome(sessionId: string, receipt: Receipt, existed: boolean, rejection?: Problem): Outcome {
  if (rejection) return { sessionId, outcome: 'refused', ...rejection }
  const failedLine = receipt.find(({ status }) => status === 'failed')
  if (!failedLine) return { sessionId, outcome: 'deleted', existed, receipt }
  return {
    sessionId,
    outcome: 'partial',
    ...failedLine.fault,
    code: 'partial',
    message: `The session is deleted, but erasing its "${failedLine.kind}" failed. Repeat the call to finish.`,
    committed: true,
    stage: failedLine.kind,
    receipt,
  }
}

export async function buildReports(
  { request, kinds }: PurgePlan,
  commits: CommitResult,
  results: TraceResult[],
): Promise<PurgeReport[]> {
  const ownerIdById = new Map(commits.entries.map(({ id, ownerId }) => [id, ownerId]))
  const resultsByOwnerId = Map.groupBy(
    [...commits.results, ...results],
    ({ sessionId }) => ownerIdById.get(sessionId) ?? sessionId,
  )
  const existingIds = new Set(commits.entries.filter(({ moved }) => moved?.from ?? moved?.wasOpen).map(({ id }) => id))
  const reports: PurgeReport[] = []
  for (const id of request.ids) {
    const ownResults = resultsByOwnerId.get(id) ?? []
    const outcome = buildOutcome(id, buildReceipt(kinds, ownResults), existingIds.has(id), commits.rejections.get(id))
    reports.push({ outcome, results: ownResults, stoppedActivity: commits.families.get(id)?.stoppedActivity ?? [] })
    await yieldIfDue()
  }
  return reports
}

const getPaths = (results: TraceResult[]) => results.flatMap(({ paths = [] }) => paths)

/** Builds the fields that the single-session route returns in addition to the receipt. */
export function buildPurgeDetails({ results, stoppedActivity }: PurgeReport, hasSearchIndex: boolean) {
  const { removed = [], remaining = [] } = Object.groupBy(results, ({ status }) =>
    status === 'removed' ? status : 'remaining',
  )
  const wasRemoved = (kind: string) => removed.some((result) => result.kind === kind)
  const isIndexPending = remaining.some(({ kind, status }) => kind === 'search-index' && status === 'pending')
  return {
    removedPaths: getPaths(removed),
    residualPaths: [...new Set(getPaths(remaining))],
    projectionCache: wasRemoved('projection-cache'),
    detachedWorkspaces: removed.flatMap(({ part, key = '' }) => (part === 'seat' ? key : [])),
    detachedLive: wasRemoved('live'),
    liveAgent: wasRemoved('live'),
    searchReconciled: isIndexPending ? 'background' : hasSearchIndex ? 'done' : 'unavailable',
    activityStopped: stoppedActivity,
  } satisfies Partial<PurgeResult>
}

/** Ids and counts only: never a title or any content. */
export function formatAuditLine(outcomes: Outcome[]): string {
  const sessions = outcomes.map((result) => {
    const lines = result.outcome === 'refused' ? [] : result.receipt.filter(({ count }) => count > 0)
    const removed = Object.fromEntries(lines.map(({ kind, count }) => [kind, count]))
    return { id: result.sessionId, outcome: result.outcome, removed }
  })
  return `session-purge ${JSON.stringify(sessions)}`
}

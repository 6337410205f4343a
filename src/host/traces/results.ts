import type { Fault, KeptFiles, KeptReason, TraceKind, TraceLine } from '../../protocol/receipt.ts'
import type { LeftoverKind } from '../../protocol/results.ts'
import { distinctBy, sumBy } from '../util/collections.ts'
import { describeError } from '../util/errors.ts'
import type { Finding } from './trace.ts'

/** The outcome for one finding. In a preview, the predicted outcome. */
export interface TraceResult {
  sessionId: string
  kind: TraceKind
  status: 'removed' | 'kept' | 'failed' | 'pending'
  bytes?: number
  key?: string
  part?: LeftoverKind
  paths?: string[]
  reason?: KeptReason
  fault?: Fault
}

/** The status is `removed` unless the finding is `kept` or `fault` is given. */
export function buildResults(kind: TraceKind, finding: Finding, fault?: Fault): TraceResult[] {
  const { sessionId, key, part, bytes, paths, kept, coOwnerIds = [] } = finding
  const sharedFields = { kind, key, part, bytes, paths }
  if (!kept && !fault) return [{ ...sharedFields, sessionId, status: 'removed' }]
  const statusFields = kept ? ({ status: 'kept', ...kept } as const) : ({ status: 'failed', fault } as const)
  return [sessionId, ...coOwnerIds].map((id) => ({ ...sharedFields, ...statusFields, sessionId: id }))
}

export function buildFailureResults(kind: TraceKind, ids: Iterable<string>, error: unknown): TraceResult[] {
  const fault = describeError(error)
  return [...ids].map((sessionId) => ({ sessionId, kind, status: 'failed', fault }))
}

export const buildPendingResults = (kind: TraceKind, ids: Iterable<string>): TraceResult[] =>
  [...ids].map((sessionId) => ({ sessionId, kind, status: 'pending' }))

const sumResults = (results: TraceResult[]) => ({
  count: results.length,
  bytes: sumBy(results, ({ bytes = 0 }) => bytes),
})

function groupKeptFiles(results: TraceResult[]): KeptFiles[] {
  return [...Map.groupBy(results, ({ reason = 'unchecked' }) => reason)].map(([reason, group]) => {
    const distinctResults = distinctBy(group, ({ paths }) => paths?.[0])
    return {
      reason,
      ...sumResults(distinctResults),
      paths: distinctResults.flatMap(({ paths = [] }) => paths),
      cause: group[0]?.fault,
    }
  })
}

/** Sums one session's results for one trace kind. */
export function buildReceiptLine(kind: TraceKind, results: TraceResult[]): TraceLine {
  const { removed = [], kept } = Object.groupBy(results, ({ status }) => status)
  return { kind, ...sumResults(removed), kept: kept && groupKeptFiles(kept) }
}

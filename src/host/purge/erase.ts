import type { Fault } from '../../protocol/receipt.ts'
import { buildFailureResults, type TraceResult, buildResults } from '../traces/results.ts'
import type { Finding, Scope, Trace } from '../traces/trace.ts'
import { describeError } from '../util/errors.ts'
import { retryWhileBusy } from '../util/files.ts'

/** A DSH write that was already in progress can restore an erased row once. */
const MAX_ATTEMPTS = 3

const NOT_ERASED_ERROR = { message: 'It still exists after it was erased.' }

const getFindingId = ({ sessionId, key }: Finding) => `${sessionId}\0${key}`
const filterErasable = (findings: Finding[]) => findings.filter(({ kept }) => !kept)

/**
 * Finds, erases, and finds again to verify. A finding counts as removed only if the last `find` doesn't return it.
 * Never throws.
 */
export async function eraseTrace(trace: Trace, scope: Scope): Promise<TraceResult[]> {
  try {
    let findings = await trace.find(scope)
    const allFindings = new Map(findings.map((finding) => [getFindingId(finding), finding]))
    let errorsById = new Map<string, Fault>()

    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const needsErase = filterErasable(findings).length > 0 || (attempt === 1 && trace.alwaysErases)
      if (!needsErase || errorsById.size > 0) break
      errorsById = await tryErase(trace, filterErasable(findings), scope)
      findings = await trace.find(scope)
      for (const finding of findings) allFindings.set(getFindingId(finding), finding)
    }

    const remainingIds = new Set(filterErasable(findings).map(getFindingId))
    // A finding with an error has failed even if `find` no longer returns it: its bytes may still be in a file.
    return [...allFindings].flatMap(([findingId, finding]) => {
      const error = errorsById.get(findingId) ?? (remainingIds.has(findingId) ? NOT_ERASED_ERROR : undefined)
      return buildResults(trace.kind, finding, error)
    })
  } catch (error) {
    return buildFailureResults(trace.kind, trace.listAffectedIds?.(scope) ?? scope.ids, error)
  }
}

/** Calls `trace.erase` once. Returns the error of each finding that failed, by finding id. */
async function tryErase(trace: Trace, findings: Finding[], scope: Scope): Promise<Map<string, Fault>> {
  try {
    const errors = await retryWhileBusy(() => trace.erase?.(findings, scope))
    return new Map([...(errors ?? [])].map(([finding, error]) => [getFindingId(finding), describeError(error)]))
  } catch (error) {
    if (trace.alwaysErases) throw error // The error also affects the sessions that have no findings.
    const description = describeError(error)
    return new Map(findings.map((finding) => [getFindingId(finding), description]))
  }
}

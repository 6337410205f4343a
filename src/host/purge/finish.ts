// Step 3 of a purge: saves each quarantined log's claims to its manifest, erases the traces stage by stage, and removes
// the quarantine entries of the families that have nothing left.
import { sep } from 'node:path'
import { createEmptyEvidence, readEvidence } from '../log/evidence.ts'
import { listLogs } from '../log/format.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { FamilyIndex, getIds, sessionExists } from '../sessions/families.ts'
import { ReferenceIndex } from '../sessions/references.ts'
import { createTraces } from '../traces/registry.ts'
import { buildFailureResults, buildPendingResults, type TraceResult } from '../traces/results.ts'
import type { Scope, Stage, Subject, Trace } from '../traces/trace.ts'
import { distinctBy } from '../util/collections.ts'
import { removeIfEmpty, retryWhileBusy } from '../util/files.ts'
import { type BackgroundQueue, mapConcurrently } from '../util/scheduling.ts'
import type { CommitResult } from './commit.ts'
import { eraseTrace } from './erase.ts'
import { readManifest, writeManifest } from './manifest.ts'
import { closeEntry, type OwnedEntry, type QuarantineEntry, syncEntries } from './quarantine.ts'

interface FinishHandle {
  /** The results so far. A slow trace that has not finished is `pending`. */
  getResults(): TraceResult[]
  done: Promise<void>
}

/** Erases every trace of the committed sessions. Never throws: an entry with a failure stays for a retry. */
export async function finishPurge(
  commits: CommitResult,
  dsh: HomeAndStores,
  backgroundQueue: BackgroundQueue,
): Promise<FinishHandle> {
  const { entries } = commits
  if (entries.length === 0) return { getResults: () => [], done: Promise.resolve() }
  try {
    const traces = createTraces(dsh)
    const { scope, results } = await eraseFastTraces(commits, traces, dsh)
    const slowTraces = startSlowTraces(traces, scope, dsh, backgroundQueue)

    let closeFailures: TraceResult[] = []
    const unreachedResults = (dsh.home.paths.unreachedKinds ?? []).flatMap((kind) =>
      buildPendingResults(kind, scope.ids),
    )
    const getResults = () => [...results, ...unreachedResults, ...slowTraces.getResults(), ...closeFailures]
    const done = slowTraces.done.then(async () => {
      closeFailures = await closeFinishedEntries(entries, getResults())
    })
    if (slowTraces.getResults().length === 0) await done
    return { getResults, done }
  } catch (error) {
    const failures = buildFailureResults('quarantine', getIds(entries), error)
    return { getResults: () => failures, done: Promise.resolve() }
  }
}

/** Erases every stage but `slow`, in order. */
async function eraseFastTraces({ entries, remainingFamilies }: CommitResult, traces: Trace[], dsh: HomeAndStores) {
  const [, inspectedEntries, families] = await Promise.all([
    syncEntries(entries),
    mapConcurrently(entries, (entry) => inspectEntry(entry, traces)),
    remainingFamilies ?? FamilyIndex.read(dsh),
  ])
  const scope = buildCommittedScope(
    inspectedEntries.map(({ subject }) => subject),
    families,
  )
  const eraseStage = async (stage: Stage) => {
    const stageTraces = traces.filter((trace) => trace.stage === stage)
    return (await Promise.all(stageTraces.map((trace) => eraseTrace(trace, scope)))).flat()
  }

  const logResults = await eraseStage('log')
  for (const { retrySaveManifest } of inspectedEntries) await retrySaveManifest?.()
  const storeResults = await eraseStage('stores')
  const afterStoreResults = await eraseStage('after-stores')
  const projectResults = await removeEmptyProjects(entries, families, dsh)
  return {
    scope,
    results: [
      inspectedEntries.flatMap(({ failures }) => failures),
      logResults,
      storeResults,
      afterStoreResults,
      projectResults,
    ].flat(),
  }
}

/**
 * A new session may have reused an id. Data under that id is then in scope only if its `createdAt` is known and differs
 * from the new session's.
 */
function buildCommittedScope(subjects: Subject[], families: FamilyIndex): Scope {
  return {
    subjects,
    ids: new Set(getIds(subjects)),
    liveIds: new Set(),
    families,
    ownsId(id, createdAt) {
      const successor = families.getMember(id)
      if (!sessionExists(successor)) return true
      return createdAt !== undefined && successor.header !== undefined && createdAt !== successor.header.createdAt
    },
  }
}

/** Erases the `slow` stage in the background queue. */
function startSlowTraces(
  traces: Trace[],
  scope: Scope,
  dsh: HomeAndStores,
  backgroundQueue: BackgroundQueue,
): FinishHandle {
  const resultsByTrace = new Map<Trace, TraceResult[]>()
  for (const trace of traces.filter(({ stage }) => stage === 'slow')) {
    const pending = buildPendingResults(trace.kind, trace.listAffectedIds?.(scope) ?? scope.ids)
    if (pending.length > 0) resultsByTrace.set(trace, pending)
  }
  const eraseSlowTraces = async () => {
    using references = new ReferenceIndex(dsh, backgroundQueue.signal)
    const erasures = [...resultsByTrace.keys()].map(async (trace) => {
      resultsByTrace.set(trace, await eraseTrace(trace, { ...scope, references }))
    })
    await Promise.all(erasures)
  }
  return {
    getResults: () => [...resultsByTrace.values()].flat(),
    done: resultsByTrace.size > 0 ? backgroundQueue.run(eraseSlowTraces) : Promise.resolve(),
  }
}

/** Whether a retry of the purge would leave this result unchanged. */
const isFinalResult = ({ status, reason }: TraceResult) =>
  status === 'removed' || (status === 'kept' && reason !== 'unchecked')

/** Removes the quarantine entries of each family whose results are all final. Returns the failures. */
async function closeFinishedEntries(entries: OwnedEntry[], results: TraceResult[]): Promise<TraceResult[]> {
  const ownerIdById = new Map(entries.map(({ id, ownerId }) => [id, ownerId]))
  const unfinishedOwnerIds = new Set(
    results.filter((result) => !isFinalResult(result)).map(({ sessionId }) => ownerIdById.get(sessionId)),
  )
  for (const { ownerId, hasUncommittedSubagents } of entries) {
    if (hasUncommittedSubagents) unfinishedOwnerIds.add(ownerId)
  }
  const finishedEntries = entries.filter(({ ownerId }) => !unfinishedOwnerIds.has(ownerId))
  const families = [...Map.groupBy(finishedEntries, ({ ownerId }) => ownerId).values()]
  return (await mapConcurrently(families, closeFamily)).flat()
}

/** Closes children before their parent, so that a retry can always reach them through it. */
async function closeFamily(entries: OwnedEntry[]): Promise<TraceResult[]> {
  for (const entry of entries.toReversed()) {
    try {
      await closeEntry(entry)
    } catch (error) {
      return buildFailureResults('quarantine', [entry.id], error)
    }
  }
  return []
}

interface InspectedEntry {
  /** Has no `directory` unless every claim was read from the log, so that the log is otherwise kept for a retry. */
  subject: Subject
  failures: TraceResult[]
  /** Set if writing the manifest failed, as on a full disk. Call it after the logs are erased. */
  retrySaveManifest?(): Promise<unknown>
}

/** Reads the claims from a quarantined log and saves them in the manifest, so that the log can be erased. */
async function inspectEntry(entry: OwnedEntry, traces: Trace[]): Promise<InspectedEntry> {
  const { id, directory, moved, parentId } = entry
  const isDeletedWithParent = entry.ownerId !== id
  const baseSubject = {
    id,
    moved,
    isDeletedWithParent,
    createdAt: entry.createdAt,
    claims: entry.claims,
    evidence: createEmptyEvidence(),
  }
  // The trace kind that is reported as failed if the next step throws.
  let currentKind = isDeletedWithParent ? 'subagents' : 'log'
  try {
    const manifest = readManifest(directory)
    const evidence = await readEvidence(directory)
    const createdAt = entry.createdAt ?? manifest?.createdAt ?? evidence.header?.createdAt
    const subjectWithEvidence = { ...baseSubject, createdAt, evidence, wasLogRead: manifest !== undefined }
    const claimLists = [entry.claims, manifest?.claims ?? []]
    for (const trace of traces) {
      currentKind = trace.kind
      if (trace.findClaimsInLog) claimLists.push(await trace.findClaimsInLog(subjectWithEvidence))
    }
    const claims = distinctBy(claimLists.flat(), (claim) => JSON.stringify(claim))
    const subject = { ...subjectWithEvidence, directory, claims }

    // Once the log is erased the manifest is the only copy of the claims, and a rewrite would risk losing it.
    if (manifest && listLogs(directory).length === 0) return { subject, failures: [] }
    const saveManifest = () => writeManifest(directory, { createdAt, parentId, claims })
    try {
      await saveManifest()
      return { subject, failures: [] }
    } catch {
      // If the retry fails too, this purge continues with the claims in memory.
      return { subject, failures: [], retrySaveManifest: () => saveManifest().catch(() => {}) }
    }
  } catch (error) {
    const failures = buildFailureResults(currentKind, [id], error).map((result) => ({ ...result, paths: [directory] }))
    return { subject: { ...baseSubject, wasLogRead: true }, failures }
  }
}

/**
 * Removes empty project directories, because their names encode the project's path. Keeps one that an open session is
 * about to write to.
 */
async function removeEmptyProjects(
  entries: QuarantineEntry[],
  { snapshot }: FamilyIndex,
  { stores: { sessions } }: HomeAndStores,
): Promise<TraceResult[]> {
  // A resumed entry adds `undefined`: its project is unknown, so every empty project is then removed.
  const sourceProjects = new Set(entries.map(({ moved }) => moved?.from?.project))
  const occupiedProjects = new Set(snapshot.directories.map(({ project }) => project))
  const emptyProjects = snapshot.projects.filter(
    (path) => !occupiedProjects.has(path) && (sourceProjects.has(path) || sourceProjects.has(undefined)),
  )
  try {
    for (const project of emptyProjects) {
      await retryWhileBusy(() => {
        const hasOpenSession = sessions
          .list()
          .some(({ header }) => sessions.getLogPath(header)?.startsWith(project + sep))
        if (!hasOpenSession) removeIfEmpty(project)
      })
    }
    return []
  } catch (error) {
    return buildFailureResults('log', getIds(entries), error)
  }
}

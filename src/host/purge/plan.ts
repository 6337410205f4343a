// Step 1 of a purge: reads what is stored under the requested ids, and defines the preconditions of a commit.
import type { TraceKind } from '../../protocol/receipt.ts'
import type { Progress } from '../../protocol/results.ts'
import { isInDatabase } from '../home/layout.ts'
import type { Dsh, CapabilityErrors } from '../runtime/runtime.ts'
import { sessionExists, FamilyIndex, type Member } from '../sessions/families.ts'
import type { RevisionGuard } from '../sessions/revision.ts'
import { createTraces } from '../traces/registry.ts'
import { findBySessionIds, type TraceFinding } from '../traces/scan.ts'
import { RequestError, throwUnreadable } from '../util/errors.ts'
import type { QuarantineEntry } from './quarantine.ts'

export interface PurgeRequest {
  ids: ReadonlySet<string>
  /** `sessions` deletes each session and its subagents. `leftovers` erases only data under ids that no session has. */
  mode: 'sessions' | 'leftovers'
  /** Whether the session's running work may be stopped. */
  mayStop(id: string): boolean
  /** The timeout for running work to stop. */
  stopTimeoutMs: number
  /** Throws to skip the session. It is called before any work is stopped, and again at the commit. */
  assertStillSelected?(root: Member): void
  /** The revision that the caller expects, by session id. A session that has changed since is skipped. */
  revisionGuards?: ReadonlyMap<string, RevisionGuard>
  /** Aborting it skips the sessions that haven't been processed yet. */
  signal: AbortSignal
  onCommit(entry: QuarantineEntry): void
  onProgress?(progress: Progress): void
}

/** The state of the requested ids before the purge. Building it changes nothing. */
export interface PurgePlan {
  request: PurgeRequest
  families: FamilyIndex
  /** The trace kinds that each receipt lists. */
  kinds: TraceKind[]
  capabilityErrors: CapabilityErrors
  findingsById: ReadonlyMap<string, TraceFinding[]>
}

export async function planPurge(request: PurgeRequest, dsh: Dsh): Promise<PurgePlan> {
  const capabilityErrors = await dsh.getCapabilityErrors()
  const blockingError = capabilityErrors.storage ?? capabilityErrors['search-index']
  if (blockingError) throw blockingError

  const families = await FamilyIndex.readVerified(dsh, request.ids)
  const members = [...request.ids].flatMap((id) => families.getFamily(id))
  const traces = createTraces(dsh)
  // Optional traces are scanned only if some id has no session, since they may then hold its only data.
  const tracesToScan = members.every(sessionExists) ? traces.filter(({ isOptional }) => !isOptional) : traces
  const findings = await findBySessionIds(tracesToScan, members, families).catch(throwUnreadable)
  return {
    request,
    families,
    kinds: traces.map(({ kind }) => kind),
    capabilityErrors,
    findingsById: Map.groupBy(findings, ({ sessionId }) => sessionId),
  }
}

/** Whether this home stores anything under the id. If not, a temp file that matches the id is another home's. */
export function isKnownId(root: Member, { families, findingsById }: PurgePlan, dsh: Dsh): boolean {
  if (sessionExists(root)) return true
  if (!families.snapshot.isEmpty || findingsById.has(root.id)) families.snapshot.assertComplete()
  assertNotInDatabase(root, families, dsh)
  return findingsById.has(root.id)
}

/** Checks every precondition of a commit that doesn't depend on running work. */
export function assertErasable(
  member: Member,
  { families, findingsById, capabilityErrors }: PurgePlan,
  dsh: Dsh,
): void {
  const { id, directories, session } = member
  assertNotInDatabase(member, families, dsh)
  const linkedDirectory = directories.find(({ link }) => link === 'project')
  if (linkedDirectory) {
    const message = "The session's project directory is a link to a path outside DSH's directories."
    throw new RequestError('linked-folder', message, { path: linkedDirectory.project })
  }
  for (const { requiredCapability } of findingsById.get(id) ?? []) {
    if (requiredCapability && capabilityErrors[requiredCapability]) throw capabilityErrors[requiredCapability]
  }
  if (session && capabilityErrors.release) throw capabilityErrors.release
  if (session && !dsh.control.canRelease(session)) {
    const message = "The open session's teardown was not found. Restart DSH, and delete it without opening it."
    throw new RequestError('restart-required', message)
  }
}

function assertNotInDatabase({ id }: Member, { snapshot }: FamilyIndex, { home }: Dsh): void {
  if (!snapshot.hasDatabase || !isInDatabase(home.paths.sessions, id)) return
  throw new RequestError('unsupported-backend', "DSH's SQLite store has a copy of the session, which can't be deleted.")
}

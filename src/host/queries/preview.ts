// Previews a delete: what it would remove, what would remain, and which other sessions contain the same text.
import type { Fault, TraceLine } from '../../protocol/receipt.ts'
import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Copy, Results } from '../../protocol/results.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { CopyIndex } from '../sessions/copies.ts'
import {
  createOwnerResolver,
  type Family,
  FamilyIndex,
  getIds,
  isSubagent,
  type Member,
  sessionExists,
} from '../sessions/families.ts'
import { readAllDigests, ReferenceIndex } from '../sessions/references.ts'
import { createRevisionGuards, getIdsSeenInTrash } from '../sessions/revision.ts'
import { createTitleReader } from '../sessions/summary.ts'
import type { TrashStore } from '../sessions/trash-store.ts'
import { createTraces } from '../traces/registry.ts'
import { buildReceiptLine, buildResults } from '../traces/results.ts'
import { buildLiveScope, buildLiveSubjects, scanTraces, findBySessionIds } from '../traces/scan.ts'
import { distinctBy, memoize } from '../util/collections.ts'
import { throwUnreadable } from '../util/errors.ts'
import { mapConcurrently, yieldIfDue } from '../util/scheduling.ts'
import { createRowBuilder, pickSharedFields } from './list.ts'

/** Runs the scan that a purge starts with, and builds the receipt lines of each requested session from it. */
async function buildTraceLines(
  dsh: Dsh,
  families: FamilyIndex,
  targets: Family[],
  references: ReferenceIndex | undefined,
): Promise<Map<string, TraceLine[]>> {
  const traces = createTraces(dsh)
  const getOwnerId = createOwnerResolver(targets.flat(), new Set(targets.map(([root]) => root.id)))
  const members = distinctBy(targets.flat(), ({ id }) => id)
  const subjects = await buildLiveSubjects(traces, members, (id) => getOwnerId(id) !== id)
  const scope = { ...buildLiveScope(subjects, families), references }
  const findings = await Promise.all(
    traces.map((trace) => scanTraces([trace], scope).catch(trace.isOptional ? () => [] : throwUnreadable)),
  )
  const results = findings.flat().flatMap((finding) => buildResults(finding.kind, finding))
  const lines = new Map<string, TraceLine[]>()
  for (const [ownerId, ownerResults] of Map.groupBy(results, ({ sessionId }) => getOwnerId(sessionId))) {
    const byKind = Map.groupBy(ownerResults, ({ kind }) => kind)
    lines.set(
      ownerId,
      [...byKind].map(([kind, kindResults]) => buildReceiptLine(kind, kindResults)),
    )
  }
  return lines
}

/** The families that a purge would delete. An id with neither a session nor leftovers in this home has none. */
async function findTargetFamilies(dsh: Dsh, families: FamilyIndex, ids: ReadonlySet<string>): Promise<Family[]> {
  const requestedFamilies = [...ids].map((id) => families.getFamily(id))
  const missingRoots = requestedFamilies.map(([root]) => root).filter((root) => !sessionExists(root))
  const leftovers =
    missingRoots.length > 0
      ? await findBySessionIds(createTraces(dsh), missingRoots, families).catch(throwUnreadable)
      : []
  const idsWithLeftovers = new Set(leftovers.map(({ sessionId }) => sessionId))
  return requestedFamilies.filter(([root]) => sessionExists(root) || idsWithLeftovers.has(root.id))
}

/** Previews the deletion of each of `sessionIds`. With `copies`, it reads every log that has changed. */
export async function previewDeletion(
  dsh: Dsh,
  trash: TrashStore,
  { sessionIds, revisions, copies: includeCopies }: ParsedRouteRequest<'preview'>,
  signal: AbortSignal,
): Promise<Results['preview']> {
  const { stores, work } = dsh
  const ids = new Set(sessionIds)
  const families = await FamilyIndex.readVerified(dsh, ids)
  const { workspaceBySessionId } = await stores.workspaces.getMembership(ids)
  const targets = await findTargetFamilies(dsh, families, ids)
  const targetIds = new Set(targets.map(([root]) => root.id))
  const revisionGuards = createRevisionGuards(stores, sessionIds, revisions)
  const idsSeenInTrash = getIdsSeenInTrash(sessionIds, revisions)
  const getTitle = createTitleReader(stores)
  const buildRow = await createRowBuilder(dsh, trash)
  const buildSessionLabel = (member: Member) => ({ sessionId: member.id, title: getTitle(member) })

  const previews = await mapConcurrently([...ids], async (id) => {
    const family: Family = targetIds.has(id) ? families.getFamily(id) : [families.getMember(id)]
    const [root, ...subagents] = family
    const row = await buildRow(family)
    const forks = families.getChildren(id).filter(({ header }) => !isSubagent(header))
    const hasLeftTrash = idsSeenInTrash.has(id) && sessionExists(root) && row.dueAt === null
    return {
      ...pickSharedFields(row),
      ...(sessionExists(root) ? { exists: true } : { exists: false, revision: null, lastUsedAt: null }),
      workspace: workspaceBySessionId.get(id) ?? null,
      subagents: subagents.map(buildSessionLabel),
      forks: forks.map(buildSessionLabel),
      changed: hasLeftTrash || (await revisionGuards.get(id)?.hasChanged(family)),
      activity: targetIds.has(id) ? await work.getAllActivity(getIds(family)) : [],
    }
  })

  using references = includeCopies ? new ReferenceIndex(dsh, signal, new Set(getIds(targets.flat()))) : undefined
  const linesById = await buildTraceLines(dsh, families, targets, references)
  const copies = includeCopies ? await describeCopies(dsh, trash, families, ids, signal) : undefined
  const sessions = previews.map((session) => {
    return { ...session, traces: linesById.get(session.sessionId) ?? [], copies: copies?.byId.get(session.sessionId) }
  })
  return { sessions, unread: copies?.unread }
}

/** For each of `ids`, the other sessions that contain its text, with the fields that the dialog shows. */
async function describeCopies(
  dsh: Dsh,
  trash: TrashStore,
  families: FamilyIndex,
  ids: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<{ byId: Map<string, Copy[]>; unread: Fault[] }> {
  const { sessions, workspaces } = dsh.stores
  // Flush, because a recent quote may be in no log yet. A failure is ignored: DSH reports it, and the logs are read as
  // they are.
  await sessions.flush(sessions.list()).catch(() => {})
  const digests = await readAllDigests(dsh.home, families.snapshot, signal)
  const copyIndex = new CopyIndex(families, digests)
  const { workspaceBySessionId } = await workspaces.getMembership()
  const buildRow = await createRowBuilder(dsh, trash)
  const describeSession = memoize(async (sessionId: string): Promise<Omit<Copy, 'how'>> => {
    const family = families.getFamily(sessionId)
    const fields = pickSharedFields(await buildRow(family))
    return {
      ...fields,
      workspace: workspaceBySessionId.get(sessionId) ?? null,
      activity: await dsh.work.getAllActivity(getIds(family)),
    }
  })
  const byId = new Map<string, Copy[]>()
  for (const id of ids) {
    const copies: Copy[] = []
    for (const [sessionId, how] of copyIndex.findCopies(id)) {
      // A copy that is deleted in the same request retains no text.
      if (!ids.has(sessionId)) copies.push({ ...(await describeSession(sessionId)), how })
      await yieldIfDue()
    }
    byId.set(id, copies)
    await yieldIfDue()
  }
  return { byId, unread: digests.readErrors }
}

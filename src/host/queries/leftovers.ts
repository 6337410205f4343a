// Finds leftovers: data that is still stored for sessions that no longer exist. It only reads.
import type { LeftoverKind, SweepResult } from '../../protocol/results.ts'
import { readDirectoryContents } from '../home/session-files.ts'
import type { QuarantineEntry } from '../purge/quarantine.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { FamilyIndex, getIds, isSubagent } from '../sessions/families.ts'
import { createTitleReader } from '../sessions/summary.ts'
import { createTraces } from '../traces/registry.ts'
import { buildLiveScope, buildLiveSubjects, scanTraces } from '../traces/scan.ts'
import type { Trace } from '../traces/trace.ts'
import { sumBy } from '../util/collections.ts'
import type { RowReader } from './list.ts'

const QUARANTINE_KIND = 'quarantine'

interface SweepInputs {
  /**
   * Every id that is open, has a directory in any root (even an unreadable one), or is in the header of a renamed
   * directory.
   */
  existingIds: ReadonlySet<string>
  /** The ids for which any trace stores data. */
  referencedIds: Iterable<string>
  /** The unfinished purges, and whether each includes its session's subagents. */
  unfinished: { id: string; includesSubagents: boolean }[]
  /** Each subagent, with its parent. */
  subagents: Iterable<readonly [id: string, parentId: string]>
}

interface SweepPlan {
  /** The referenced ids that no session has. */
  missingIds: string[]
  /** `missingIds`, and each id with an unfinished purge, even if a new session has reused it. */
  leftoverIds: string[]
  /** The subagents whose parent neither exists nor has an unfinished purge that includes them. */
  orphanIds: string[]
}

/** Decides what a sweep may remove. It does no I/O. */
export function planSweep({ existingIds, referencedIds, unfinished, subagents }: SweepInputs): SweepPlan {
  const missingIds = [...new Set(referencedIds)].filter((id) => !existingIds.has(id))
  const purgingIds = new Set(unfinished.filter(({ includesSubagents }) => includesSubagents).map(({ id }) => id))
  const orphans = [...subagents].filter(([, parentId]) => !existingIds.has(parentId) && !purgingIds.has(parentId))
  return {
    missingIds,
    leftoverIds: [...new Set([...missingIds, ...unfinished.map(({ id }) => id)])],
    orphanIds: orphans.map(([id]) => id),
  }
}

/** Reads the traces' owners before the sessions, so that a session created in between does not count as missing. */
async function readSweepPlan(dsh: Dsh, traces: Trace[], unfinished: QuarantineEntry[]) {
  const referencedIds = (
    await Promise.all(traces.map(async ({ listOwners }) => [...((await listOwners?.()) ?? [])]))
  ).flat()
  // A sweep deletes because a session is absent, so a cached listing must not hide a disk error.
  dsh.home.catalog.evictListings()
  const families = await FamilyIndex.read(dsh)
  const { snapshot } = families
  const members = families.listMembers()
  const { home: otherSessions } = await dsh.home.otherRoots.read()
  const existingIds = new Set([
    ...getIds(members),
    ...otherSessions.directories.flatMap(({ id }) => id ?? []),
    ...[...snapshot.directories, ...otherSessions.directories].flatMap(({ header }) => header?.id ?? []),
  ])
  if (otherSessions.errors[0] && referencedIds.some((id) => !existingIds.has(id))) throw otherSessions.errors[0]
  // A new home has no sessions directory. That is no error if nothing refers to a missing session.
  const isNewHome = snapshot.isEmpty && [...referencedIds, ...getIds(unfinished)].every((id) => existingIds.has(id))
  if (!isNewHome) snapshot.assertComplete()
  const subagents = members.flatMap(({ id, header }) =>
    isSubagent(header) && header?.parentSession ? [[id, header.parentSession] as const] : [],
  )
  return { families, ...planSweep({ existingIds, referencedIds, unfinished, subagents }) }
}

/** Lists the leftovers and the orphaned subagents. `selectedIds`, if given, limits the leftovers. */
export async function findLeftovers(
  dsh: Dsh,
  rowReader: RowReader,
  unfinished: QuarantineEntry[],
  selectedIds?: ReadonlySet<string>,
): Promise<Omit<SweepResult, 'dryRun' | 'outcomes'>> {
  const traces = createTraces(dsh).filter(({ erase }) => erase)
  const { families, missingIds, leftoverIds, orphanIds } = await readSweepPlan(dsh, traces, unfinished)
  const getSelectedMembers = (ids: string[]) =>
    ids.filter((id) => selectedIds?.has(id) ?? true).map((id) => families.getMember(id))

  const subjects = await buildLiveSubjects(traces, getSelectedMembers(missingIds), () => false)
  const findings = await scanTraces(traces, buildLiveScope(subjects, families))
  const findingsById = Map.groupBy(
    findings.filter(({ kept }) => !kept),
    ({ sessionId }) => sessionId,
  )
  const entriesById = Map.groupBy(unfinished, ({ id }) => id)
  const getTitle = createTitleReader(dsh.stores)
  const leftovers = getSelectedMembers(leftoverIds).map((member) => {
    const kinds = new Set<LeftoverKind>(findingsById.get(member.id)?.map(({ part, kind }) => part ?? kind))
    if (entriesById.has(member.id)) kinds.add(QUARANTINE_KIND)
    const bytes = sumBy(findingsById.get(member.id) ?? [], (finding) => finding.bytes)
    const quarantinedBytes = sumBy(
      entriesById.get(member.id) ?? [],
      ({ directory }) => readDirectoryContents(directory).bytes,
    )
    return { sessionId: member.id, title: getTitle(member), kinds: [...kinds], bytes: bytes + quarantinedBytes }
  })

  const byKind: SweepResult['byKind'] = { [QUARANTINE_KIND]: 0 }
  for (const kind of traces.flatMap((trace) => (trace.listOwners ? (trace.parts ?? trace.kind) : []))) byKind[kind] = 0
  for (const kind of leftovers.flatMap(({ kinds }) => kinds)) byKind[kind] = (byKind[kind] ?? 0) + 1
  const orphanMembers = orphanIds.map((id) => families.getMember(id))
  return { leftovers, byKind, orphanedSubagents: await rowReader.readRows(orphanMembers, families) }
}

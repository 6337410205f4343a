// Builds session rows, and answers the queries for which sessions exist.
import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Preset, Results, SessionGroup, SessionRow } from '../../protocol/results.ts'
import { readOtherRootFilter } from '../home/instances/other-sessions.ts'
import { createMarkFilter } from '../home/marks.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { type Family, FamilyIndex, isSubagent, type Member, sessionExists } from '../sessions/families.ts'
import { withTrashFlag } from '../sessions/revision.ts'
import { createSummarizer } from '../sessions/summary.ts'
import type { TrashStore } from '../sessions/trash-store.ts'
import { sumBy } from '../util/collections.ts'
import { mapConcurrently } from '../util/scheduling.ts'

function getPresetState(id: string | undefined, presets: Preset[] | undefined): SessionRow['preset'] {
  if (id === undefined || !presets) return null
  const preset = presets.find((candidate) => candidate.id === id)
  return { id, state: !preset ? 'missing' : preset.broken ? 'broken' : 'ok' }
}

/** Without `presets`, a row's `preset` is `null`. */
export async function createRowBuilder(dsh: Dsh, trash: TrashStore, presets?: Preset[]) {
  const summarizeFamily = await createSummarizer(dsh)
  const getTrashState = await trash.createStateReader()
  return async (family: Family): Promise<SessionRow> => {
    const [{ id, header }] = family
    const { members, presetId, lastOpenedAt: _, ...summary } = await summarizeFamily(family)
    const trashState = await getTrashState(family)
    return {
      sessionId: id,
      ...summary,
      ...trashState,
      revision: withTrashFlag(summary.revision, trashState),
      createdAt: header?.createdAt ?? summary.lastUsedAt,
      bytes: sumBy(members, ({ stats }) => stats.bytes),
      subagents: family.length - 1,
      folder: header?.cwd ?? null,
      sourceId: isSubagent(header) ? null : (header?.parentSession ?? null),
      preset: getPresetState(presetId, presets),
    }
  }
}

/** The fields that a preview and a copy have in common with a row. */
export function pickSharedFields(row: SessionRow) {
  const { sessionId, title, revision, archived, lastUsedAt, exemptions, kept, dueAt, failure } = row
  return { sessionId, title, revision, archived, lastUsedAt, exemptions, kept, dueAt, failure }
}

/** Reads the rows that the manager shows. */
export class RowReader {
  readonly #dsh: Dsh
  readonly #trash: TrashStore

  constructor(dsh: Dsh, trash: TrashStore) {
    this.#dsh = dsh
    this.#trash = trash
  }

  /** Returns one row for each of `members`, most recently used first. */
  async readRows(members: Member[], families: FamilyIndex): Promise<SessionRow[]> {
    if (members.length === 0) return []
    const buildRow = await createRowBuilder(this.#dsh, this.#trash, await this.#dsh.presets.list())
    const rows = await mapConcurrently(members, ({ id }) => buildRow(families.getFamily(id)))
    return rows.sort((a, b) => b.lastUsedAt - a.lastUsedAt)
  }
}

/**
 * Lists sessions by workspace. A subagent is counted in its parent's row, and listed only if `parent` is given. A blank
 * session, which DSH shows only as "New Session", is omitted unless it is archived or `blanks` is set.
 */
export async function listSessions(
  dsh: Dsh,
  rowReader: RowReader,
  { scope, blanks, parent }: ParsedRouteRequest<'list'>,
): Promise<SessionGroup[]> {
  const families = await FamilyIndex.read(dsh)
  const { workspaceBySessionId, archived } = await dsh.stores.workspaces.getMembership()
  if (parent !== undefined) {
    const subagents = families.getFamily(parent).filter(({ parentId }) => parentId === parent)
    return [
      { workspace: workspaceBySessionId.get(parent) ?? null, sessions: await rowReader.readRows(subagents, families) },
    ]
  }
  const mayBeInScope = scope === 'trash' ? createMarkFilter(dsh.home.paths, 'trash') : () => true
  const members = families
    .listMembers()
    .filter(({ id, header }) => !isSubagent(header) && (scope === 'all' || archived.has(id)) && mayBeInScope(id))
  const allRows = await rowReader.readRows(members, families)
  const listedRows = allRows.filter((row) =>
    scope === 'trash' ? row.dueAt !== null : blanks === 'true' || row.archived || !row.blank,
  )
  const groups = Map.groupBy(listedRows, ({ sessionId }) => workspaceBySessionId.get(sessionId) ?? null)
  return [...groups].map(([workspace, sessions]) => ({ workspace, sessions }))
}

/**
 * Classifies `ids` as deleted (`sessionIds`), existing, or in another root. A client removes drafts based on the
 * result, so an id whose state is uncertain is in no list.
 */
export async function classifySessionIds(dsh: Dsh, ids: string[]): Promise<Results['gone']> {
  const isInOtherRoot = await readOtherRootFilter(dsh.home)
  const families = await FamilyIndex.read(dsh)
  const classifyId = (id: string) => {
    if (sessionExists(families.getMember(id))) return 'existingIds'
    if (families.snapshot.listingErrors.length > 0 || dsh.control.listPendingOperations(id).length > 0) return 'unknown'
    return isInOtherRoot(id) ? 'otherRootIds' : 'sessionIds'
  }
  const { sessionIds = [], existingIds = [], otherRootIds = [] } = Object.groupBy(ids, classifyId)
  return { sessionIds, existingIds, otherRootIds, homeId: dsh.home.registration.getHomeId() }
}

import { join } from 'node:path'
import type { Workspace } from '../../../protocol/results.ts'
import { memoize } from '../../util/collections.ts'
import { StatCache } from '../../util/stat-cache.ts'
import type { Paths } from '../layout.ts'
import { editStoreFile, readSmallStoreFile } from './store-file.ts'
import type { WorkspaceRecord, WorkspaceState } from './tables.ts'

export interface WorkspaceStore {
  records: Iterable<readonly [id: string, record: WorkspaceRecord]>
  state: WorkspaceState | undefined
}

/** Every session id in the workspace store: those in a workspace, the archived and the pinned. */
export interface Membership {
  workspaceBySessionId: Map<string, Workspace>
  archived: Set<string>
  pinned: Set<string>
}

export const getWorkspaceFile = ({ storages }: Paths): string => join(storages, 'workspace.json')

export function removeFromWorkspaceFile(paths: Paths, ids: ReadonlySet<string>): Promise<void> {
  const excludeIds = (list: readonly string[]) => list.filter((id) => !ids.has(id))
  return editStoreFile<WorkspaceRecord, WorkspaceState>(getWorkspaceFile(paths), ({ tables, global: state }) => {
    for (const record of Object.values(tables?.workspaces ?? {})) record.sessionIds = excludeIds(record.sessionIds)
    if (state?.archivedSessionIds) state.archivedSessionIds = excludeIds(state.archivedSessionIds)
    if (state?.pinnedSessionIds) state.pinnedSessionIds = excludeIds(state.pinnedSessionIds)
  })
}

const getWorkspaceCache = memoize(
  (path: string) => new StatCache(path, readSmallStoreFile<WorkspaceRecord, WorkspaceState>),
)

/** Callers share the returned records. */
export async function readWorkspaceFile(paths: Paths): Promise<WorkspaceStore> {
  const file = getWorkspaceCache(getWorkspaceFile(paths)).get()
  return { records: Object.entries(file?.tables?.workspaces ?? {}), state: file?.global }
}

export function buildMembership({ records, state }: WorkspaceStore, includedIds?: ReadonlySet<string>): Membership {
  const filterIds = (ids: readonly string[] = []) => (includedIds ? ids.filter((id) => includedIds.has(id)) : ids)
  const workspaceBySessionId = new Map<string, Workspace>()
  for (const [id, { title, path, sessionIds }] of records) {
    const workspace = { id, title, path }
    for (const sessionId of filterIds(sessionIds)) workspaceBySessionId.set(sessionId, workspace)
  }
  return {
    workspaceBySessionId,
    archived: new Set(filterIds(state?.archivedSessionIds)),
    pinned: new Set(filterIds(state?.pinnedSessionIds)),
  }
}

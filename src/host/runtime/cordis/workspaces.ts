import type { Activity } from '../../../protocol/activity.ts'
import type { Workspace } from '../../../protocol/results.ts'
import type { Paths } from '../../home/layout.ts'
import { type Membership, buildMembership, readWorkspaceFile } from '../../home/stores/membership.ts'
import { type WorkspaceRecord, WORKSPACES } from '../../home/stores/tables.ts'
import { excludeAll } from '../../util/collections.ts'
import { RequestError } from '../../util/errors.ts'
import type { Workspaces } from '../runtime.ts'
import { createUnsupportedError, getPublicUnarchive, getRegistryQueue, peekService, withMembers } from './probes.ts'
import type { Context } from './shapes.ts'
import { runInWriteQueue, getDomainTable, editTable } from './stores.ts'

/** Later releases throw when asked to archive a session with running work. Maps that error to `session-active`. */
function translateArchiveError(error: unknown): unknown {
  if (!(error instanceof Error) || error.name !== 'WorkspaceActiveSessionError') return error
  const { activity } = error as { activity?: Activity[] }
  return new RequestError('session-active', 'The session has running work.', { activity })
}

/**
 * Workspace membership, pins and archive marks. Every change goes through DSH's registry, which would otherwise
 * overwrite it with its in-memory copy.
 */
export class CordisWorkspaces implements Workspaces {
  readonly #ctx: Context
  readonly #paths: Paths

  constructor(ctx: Context, paths: Paths) {
    this.#ctx = ctx
    this.#paths = paths
  }

  get #registry() {
    return this.#ctx.get('workspaceRegistry')
  }

  get #table() {
    return getDomainTable<WorkspaceRecord>(this.#ctx, WORKSPACES)
  }

  /** Reads the raw records: an entity's `sessionIds` omits any session whose log or project directory is missing. */
  async getMembership(sessionIds?: ReadonlySet<string>): Promise<Membership> {
    const [table, state] = [this.#table, this.#registry]
    const store = table && state ? { records: table.entries(), state } : await readWorkspaceFile(this.#paths)
    return buildMembership(store, sessionIds)
  }

  isArchived(id: string): boolean {
    return peekService(this.#ctx, 'workspaceRegistry')?.archivedSessionIds.includes(id) ?? false
  }

  /** Avoids DSH's `detachSession`, which also detaches every other session whose project directory is missing. */
  async detachSessions(ids: ReadonlySet<string>): Promise<void> {
    const table = this.#table
    const affectedEntities = (this.#registry?.list() ?? []).filter(({ id }) =>
      table?.get(id)?.sessionIds.some((sessionId) => ids.has(sessionId)),
    )
    if (!table || affectedEntities.length === 0) return
    const removeSessionIds = (record: WorkspaceRecord) => ({
      ...record,
      sessionIds: record.sessionIds.filter((id) => !ids.has(id)),
      updatedAt: new Date().toISOString(),
    })
    try {
      await editTable(table, new Map(affectedEntities.map(({ id }) => [id, removeSessionIds])))
    } finally {
      for (const entity of affectedEntities) entity.record = table.get(entity.id)
    }
    // Delete the cached paths only after the write: while a workspace still lists an id, a new session with that id
    // would lose its membership without the path.
    for (const id of ids) this.#registry?.sessionPaths?.delete(id)
  }

  async clearArchiveAndPins(ids: ReadonlySet<string>): Promise<void> {
    const queue = getRegistryQueue(this.#ctx)
    if (!queue) {
      for (const id of ids) {
        await this.#registry?.unarchiveSession?.(id)
        await this.#registry?.unpinSession?.(id)
      }
      return
    }
    await queue.enqueueOperation(async () => {
      const state = { ...queue.requireState() }
      for (const key of ['archivedSessionIds', 'pinnedSessionIds'] as const) {
        if (state[key]) state[key] = state[key].filter((id) => !ids.has(id))
      }
      await queue.setState(state)
    })
  }

  /**
   * Archives all `ids` in one write, except on later releases, whose public method also unpins and runs DSH's hooks.
   */
  async archive(ids: ReadonlySet<string>): Promise<void> {
    const addedIds = [...excludeAll(ids, new Set(this.#registry?.archivedSessionIds))]
    if (addedIds.length === 0) return
    const queue = getRegistryQueue(this.#ctx)
    if (queue && !getPublicUnarchive(this.#ctx)) {
      return queue.enqueueOperation(() => {
        const state = queue.requireState()
        return queue.setState({
          ...state,
          archivedSessionIds: [...new Set([...state.archivedSessionIds, ...addedIds])],
        })
      })
    }
    const registry = withMembers(this.#registry, 'archiveSession')
    if (!registry) throw createUnsupportedError('archive a session')
    const errors: unknown[] = []
    for (const id of addedIds) await registry.archiveSession(id).catch((error: unknown) => errors.push(error))
    if (errors.length > 0) throw translateArchiveError(errors[0])
  }

  removesWorktrees(): boolean {
    return this.#ctx.get('worktrees') !== undefined
  }

  async pin(ids: ReadonlySet<string>): Promise<void> {
    for (const id of ids) await this.#registry?.pinSession?.(id)
  }

  /** Archiving preserves membership, so only the mark is removed. Prefers the public method, which runs DSH's hooks. */
  async unarchive(ids: ReadonlySet<string>): Promise<void> {
    const registry = getPublicUnarchive(this.#ctx)
    if (!registry) return this.clearArchiveAndPins(ids)
    for (const id of ids) await registry.unarchiveSession(id)
  }

  async remove(workspaceId: string): Promise<boolean> {
    const registry = withMembers(this.#registry, 'delete')
    if (!registry) throw createUnsupportedError('remove a workspace')
    return registry.delete(workspaceId)
  }

  runExclusively(operation: () => Promise<void>): Promise<void> {
    return runInWriteQueue(this.#table, operation)
  }

  async assertArchiveCurrent(): Promise<void> {
    const compareWithDisk = async () => {
      const idsOnDisk = (await readWorkspaceFile(this.#paths)).state?.archivedSessionIds
      const idsInMemory = new Set(this.#registry?.archivedSessionIds)
      if (!idsOnDisk || (idsOnDisk.length === idsInMemory.size && idsOnDisk.every((id) => idsInMemory.has(id)))) return
      throw new RequestError('stale-registry', "DSH's memory and its disk disagree on what is archived. Restart DSH.")
    }
    const queue = getRegistryQueue(this.#ctx)
    await (queue ? queue.enqueueOperation(compareWithDisk) : compareWithDisk())
  }

  async attachSession(id: string, workspace: Workspace): Promise<void> {
    const entity = this.#registry?.list().find((candidate) => candidate.id === workspace.id)
    if (!entity) throw new RequestError('unsupported-host', "DSH's workspace registry doesn't have the workspace.")
    await entity.attachSession(id)
  }
}

import type { WorkspaceRecord, WorkspaceState } from '../../src/host/home/stores/tables.ts'
import type { WorkspaceEntity, WorkspaceRegistry } from '../../src/host/runtime/cordis/shapes.ts'
// Follows packages/workspace/workspace/src/{index,entity}.ts.
import type { Activity } from '../../src/protocol/activity.ts'
import type { Domain } from './real-storage.ts'

export interface RegistryBus {
  emit(name: string, ...args: unknown[]): void
  waterfall(name: string, request: object, fallback: () => Promise<Activity[]>): Promise<Activity[]>
}

export type RegistryState = Required<WorkspaceState>

export const INITIAL_STATE = { initialized: true, archivedSessionIds: [], pinnedSessionIds: [] } as RegistryState

/** A registry of one workspace, on a real storage domain. 0.1.0-rc.8's lacks pins, unarchiving and archive events. */
export async function createRegistry(domain: Domain<WorkspaceRecord, RegistryState>, path: string, bus: RegistryBus) {
  const { table } = domain
  let state = domain.global.get()
  const setState = async (next: WorkspaceState) => {
    await domain.global.set(next as RegistryState)
    state = next as RegistryState
  }
  const setMembership = (list: keyof WorkspaceState, id: string, isMember: boolean) =>
    setState({ ...state, [list]: [...state[list].filter((other) => other !== id), ...(isMember ? [id] : [])] })

  const record = { title: 'app', path, sessionIds: [] }
  await table.put('w', record)
  const entity: WorkspaceEntity = {
    ...record,
    id: 'w',
    record,
    async attachSession(id) {
      entity.record = await table.update('w', (row) => ({ ...row, sessionIds: [id, ...row.sessionIds] }))
    },
  }
  return {
    list: () => [entity],
    get archivedSessionIds() {
      return state.archivedSessionIds
    },
    get pinnedSessionIds() {
      return state.pinnedSessionIds
    },
    async archiveSession(sessionId: string) {
      if (state.archivedSessionIds.includes(sessionId)) return
      const activity = await bus.waterfall('workspace/session-activity', { sessionId }, async () => [])
      if (activity.length > 0)
        throw Object.assign(new Error('Active'), { name: 'WorkspaceActiveSessionError', activity })
      await setState({
        ...state,
        archivedSessionIds: [...state.archivedSessionIds, sessionId],
        pinnedSessionIds: state.pinnedSessionIds.filter((id) => id !== sessionId),
      })
      bus.emit('workspace/session-archived', { sessionId })
    },
    unarchiveSession: (id: string) => setMembership('archivedSessionIds', id, false),
    pinSession: (id: string) => setMembership('pinnedSessionIds', id, true),
    unpinSession: (id: string) => setMembership('pinnedSessionIds', id, false),
    enqueueOperation: (operation: () => Promise<void>) => operation(),
    requireState: () => state,
    setState,
  } satisfies WorkspaceRegistry & Record<string, unknown>
}

import type { Context } from './shapes.ts'

/** Later releases refuse an id that their list doesn't have yet, as that of a session that was just continued. */
export async function openSession(ctx: Context, id: string): Promise<void> {
  const sessions = ctx.get('sessions')
  // The first call may only join a request that began before the session was made.
  for (let attempt = 0; attempt < 2 && !sessions?.list.getSnapshot().byId[id]; attempt++) await sessions?.refresh?.()
  const view = ctx.get('uiWorkspace')
  if (view?.openSession) view.openSession(id)
  else sessions?.open?.(id)
}

/** Later releases keep showing a deleted session, and early ones a deleted subagent. */
export function closeSessionIfActive(ctx: Context, ids: string[]): void {
  const sessions = ctx.get('sessions')
  const view = ctx.get('uiWorkspace')
  const { current } = sessions?.list.getSnapshot() ?? {}
  if (!ids.some((id) => id === current || sessions?.retainInfo?.(id).getSnapshot().retainedBy?.mainView)) return
  if (sessions?.clear) sessions.clear()
  else if (view?.clearMain) view.clearMain()
  else view?.startSession?.()
}

export async function archiveSessions(ctx: Context, ids: string[]): Promise<void> {
  const workspaces = ctx.get('workspaces')
  if (!workspaces) throw new Error('DSH has no "workspaces" service.')
  for (const id of ids) await workspaces.archiveSession(id)
}

/**
 * An early release locks the composer of a session after its removal event, even once its row is listed again. It also
 * drops the store that the open chat reads its counts and to-dos from, and would write them to a new one.
 */
export async function resyncRemovedSession(ctx: Context, id: string): Promise<void> {
  const manager = ctx.get('sessions')?.manager
  const session = manager?.sessions?.get(id)
  if (!session?.removed) return
  session.removed = false
  if (session.projections) manager?.projectionStores?.set(id, session.projections)
  await session.resync?.()
}

import type { Context } from './shapes.ts'

/**
 * Calls `listener` when DSH's archived ids change, and when it has reloaded its workspace list. Returns the function
 * that unsubscribes.
 */
export function watchArchive(ctx: Context, listener: () => void): () => void {
  const store = ctx.get('workspaces')?.list
  if (!store) return () => {}
  let previous = store.getSnapshot()
  return store.subscribe(() => {
    const current = store.getSnapshot()
    const [ids = [], previousIds = []] = [current.archivedSessionIds, previous.archivedSessionIds]
    const hasChanged = ids.length !== previousIds.length || ids.some((id, index) => id !== previousIds[index])
    const hasReloaded = previous.state === 'loading' && current.state !== 'loading'
    previous = current
    if (hasChanged || hasReloaded) listener()
  })
}

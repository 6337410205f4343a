import type { SessionPurgeWindow } from '../components/contract.ts'
import { getCleanUpLabel } from '../components/text/actions.ts'
import { findWorkspace } from './rows.ts'
import type { Context } from './shapes.ts'

/** Adds "Clean up…" to DSH's own menu for a workspace. Returns the function that unregisters it. */
export function addWorkspaceItem(ctx: Context, manager: SessionPurgeWindow): () => void {
  const remove = ctx.get('contextMenus')?.register?.({
    id: 'session-purge.workspace',
    target: 'workspace',
    order: 700,
    resolve({ workspaceId }) {
      const workspace = findWorkspace(ctx, workspaceId)
      // Deferred until DSH's menu has restored the focus, so that the window saves the right element.
      const run = () => void setTimeout(() => manager.show({ workspace }))
      return workspace ? [{ id: 'clean-up', label: getCleanUpLabel(), run }] : []
    },
  })
  return () => remove?.()
}

import type { Workspace } from '../components/contract.ts'
import type { Context, Fiber } from './shapes.ts'

/** From a row's element to the component that has its session or workspace, with DSH's hover card in between. */
const MAX_FIBER_DEPTH = 5

type RowKind = 'session' | 'workspace'

function readIdFromProps(row: Element, kind: RowKind): unknown {
  const key = Object.keys(row).find((name) => name.startsWith('__reactFiber$'))
  let fiber: Fiber | null | undefined = key === undefined ? undefined : Reflect.get(row, key)
  for (let depth = 0; fiber && depth <= MAX_FIBER_DEPTH; depth++, fiber = fiber.return) {
    const { node, result, group } = fiber.memoizedProps ?? {}
    if (node ?? result ?? group) return kind === 'session' ? (node ?? result)?.id : group?.workspaceId
  }
  return undefined
}

/** Later releases put a key on each row but a search result. Titles are never used: they repeat. */
function getRowId(element: Element, kind: RowKind): unknown {
  if (!element.matches('[role="treeitem"]')) return undefined
  const key = element.getAttribute('data-row-key')
  if (key === null) return readIdFromProps(element, kind)
  return key.startsWith(`${kind}:`) ? key.slice(kind.length + 1) : undefined
}

/** The id of the session that a sidebar row represents, if that is certain. */
export function getRowSessionId(ctx: Context, element: Element): string | undefined {
  const id = getRowId(element, 'session')
  if (typeof id !== 'string') return undefined
  const { byId = {} } = ctx.get('sessions')?.list.getSnapshot() ?? {}
  return Object.hasOwn(byId, id) && !byId[id]?.blank ? id : undefined
}

export function findWorkspace(ctx: Context, id: unknown): Workspace | undefined {
  const { items = [] } = ctx.get('workspaces')?.list.getSnapshot() ?? {}
  const workspace = items.find(({ workspaceId }) => workspaceId === id)
  return workspace && { id: workspace.workspaceId, title: workspace.title, path: workspace.path }
}

/** The workspace that a sidebar row represents. "Ungrouped" is none. */
export function getRowWorkspace(ctx: Context, element: Element): Workspace | undefined {
  const id = getRowId(element, 'workspace')
  return id ? findWorkspace(ctx, id) : undefined
}

/** A row with a key has DSH's own menu where there is one, and our items are in that. */
export const hasDshMenu = (ctx: Context, row: Element): boolean =>
  row.hasAttribute('data-row-key') && Boolean(ctx.get('contextMenus'))

import { defineElements } from '../components/define.ts'
import { watchArchive } from './archive-watcher.ts'
import { markModals } from './modal-marker.ts'
import { archiveSessions, openSession } from './navigation.ts'
import { RemovalTracker } from './removal-tracker.ts'
import { hasDshMenu, getRowSessionId, getRowWorkspace } from './rows.ts'
import type { SessionPurgeService } from './service.ts'
import type { Context } from './shapes.ts'
import { registerSlots } from './slots.ts'
import { addWorkspaceItem } from './workspace-menu.ts'

export const name = 'session-purge'

const CONFIRM_ID = 'session-purge-confirm'
const WINDOW_ID = 'session-purge-window'

/** One browser plugin that throws, or that waits for a service, blocks all of DSH at its boot page. */
const catchErrors = (setup: (ctx: Context) => void) => (ctx: Context) => {
  try {
    setup(ctx)
  } catch (error) {
    console.error('[session-purge]', error)
  }
}

function mountElements(ctx: Context): void {
  defineElements()
  const menu = Object.assign(document.createElement('session-purge-menu'), {
    for: CONFIRM_ID,
    manager: WINDOW_ID,
    trash: true,
    selectable: true,
    resolve: (element: Element) => getRowSessionId(ctx, element),
    resolveWorkspace: (element: Element) => getRowWorkspace(ctx, element),
    hasOwnMenu: (row: Element) => hasDshMenu(ctx, row),
  })
  const confirm = Object.assign(document.createElement('session-purge-confirm'), { id: CONFIRM_ID })
  const manager = Object.assign(document.createElement('session-purge-window'), {
    id: WINDOW_ID,
    archive: (ids: string[]) => archiveSessions(ctx, ids),
    openSession: (id: string) => openSession(ctx, id),
  })
  const trashNotice = Object.assign(document.createElement('session-purge-trash-notice'), {
    openTrash: () => void manager.show({ view: 'trash' }),
  })
  const service: SessionPurgeService = {
    confirm: (sessionIds) => confirm.show({ sessionIds }),
    moveToTrash: (sessionIds) => confirm.moveToTrash({ sessionIds }),
  }

  registerSlots(ctx, { overlay: [menu, confirm, manager, trashNotice], menu, manager, service })
  ctx.inject(
    ['contextMenus'],
    catchErrors((scope) => scope.effect(() => addWorkspaceItem(scope, manager))),
  )
  ctx.inject(
    ['workspaces'],
    catchErrors((scope) => scope.effect(() => watchArchive(scope, () => void trashNotice.refresh()))),
  )
  ctx.effect(() => markModals(ctx))
  ctx.provide('sessionPurge', service)
}

function trackRemovals(ctx: Context): void {
  const tracker = new RemovalTracker(ctx)
  ctx.effect(() => tracker.watch())
  // DSH keeps a deleted subagent in its list, and may have missed a removal, so these events are the only signal.
  const handleDone = ({ detail }: DocumentEventMap['session-purge-done']) =>
    tracker.scheduleCheck(detail.outcomes.map(({ sessionId }) => sessionId))
  const handleError = ({ detail }: DocumentEventMap['session-purge-error']) =>
    detail.code === 'session-not-found' && detail.sessionId && tracker.scheduleCheck([detail.sessionId])
  ctx.effect(() => {
    const listeners = new AbortController()
    document.addEventListener('session-purge-done', handleDone, { signal: listeners.signal })
    document.addEventListener('session-purge-error', handleError, { signal: listeners.signal })
    return () => listeners.abort()
  })
}

export function apply(ctx: Context): void {
  ctx.inject(['slots'], catchErrors(mountElements))
  ctx.inject(['sessions', 'workspaces'], catchErrors(trackRemovals))
}

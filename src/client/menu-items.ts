// Our items in the menu that later releases have for a session's row.
import { createElement, Fragment, useLayoutEffect, useSyncExternalStore } from 'react'
import { ICON_PATHS } from '../components/common/icons.ts'
import type { SessionPurgeMenu, SessionPurgeWindow } from '../components/contract.ts'
import { getDeleteLabel, getPluginName, getTrashLabel } from '../components/text/actions.ts'
import { labels } from '../components/text/language.ts'
import { getPrimitives } from './primitives.ts'
import type { SessionPurgeService } from './service.ts'
import type { MenuItemProps } from './shapes.ts'

const CAPTION_STYLE = { padding: '8px 10px 2px', fontSize: 12, color: 'var(--dsw-alias-label-secondary)' }
const ICON_PROPS = { width: 14, height: 14, viewBox: '0 0 16 16', fill: 'none', stroke: 'currentColor' }

interface Props extends MenuItemProps {
  menu: SessionPurgeMenu
  manager: SessionPurgeWindow
  service: SessionPurgeService
}

/** What an item of DSH's menu acts on: the whole selection, or else that one row, which clears the selection. */
function useSessionIds(menu: SessionPurgeMenu, sessionId: string): string[] {
  const subscribeToSelection = (listener: () => void) => {
    menu.addEventListener('session-purge-select', listener)
    return () => menu.removeEventListener('session-purge-select', listener)
  }
  const selected = useSyncExternalStore(subscribeToSelection, () => menu.selectedIds)
  useLayoutEffect(() => {
    if (!menu.selectedIds.includes(sessionId)) menu.clearSelection()
  }, [menu, sessionId])
  return selected.includes(sessionId) ? [...selected] : [sessionId]
}

export function MenuItems({ sessionId, useMenuOpenState, menu, manager, service }: Props) {
  const [, setOpen] = useMenuOpenState()
  const sessionIds = useSessionIds(menu, sessionId)
  const { MenuItemButton } = getPrimitives()
  const createItem = (name: keyof typeof ICON_PATHS, label: string, action: () => unknown) => {
    const onSelect = () => {
      setOpen(false)
      // Deferred until DSH's menu has restored the focus, so that the dialog saves the right element.
      setTimeout(action)
    }
    const icon = createElement('svg', ICON_PROPS, createElement('path', { d: ICON_PATHS[name] }))
    return MenuItemButton
      ? createElement(MenuItemButton, { icon, danger: name === 'delete', onSelect }, label)
      : createElement('button', { role: 'menuitem', onClick: onSelect }, label)
  }
  return createElement(
    Fragment,
    null,
    // A desktop shell may have a "Delete session" of its own in the same menu.
    createElement('div', { role: 'presentation', style: CAPTION_STYLE }, getPluginName()),
    createItem('trash', getTrashLabel(sessionIds.length), () => service.moveToTrash(sessionIds)),
    createItem('delete', getDeleteLabel(sessionIds.length), () => service.confirm(sessionIds)),
    createItem('manager', labels['manager-title'](), () => manager.show()),
  )
}

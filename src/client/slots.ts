import { createElement, useLayoutEffect, useRef, useSyncExternalStore } from 'react'
import type { SessionPurgeMenu, SessionPurgeWindow } from '../components/contract.ts'
import { getLabelForLanguage } from '../components/text/language.ts'
import { MenuItems } from './menu-items.ts'
import { getPrimitives } from './primitives.ts'
import type { SessionPurgeService } from './service.ts'
import type { Context, MenuItemProps } from './shapes.ts'

const SECTION_STYLE = { display: 'grid', justifyItems: 'start', gap: 12, fontSize: 14, lineHeight: '22px' }

/** On a phone, Settings leaves a section about 100 px. */
const WRAPPING_STYLE = { height: 'auto', minHeight: 36, whiteSpace: 'normal' }

interface SlotContents {
  overlay: HTMLElement[]
  menu: SessionPurgeMenu
  manager: SessionPurgeWindow
  service: SessionPurgeService
}

/** React only provides the container. The elements are created once, so they keep their properties and state between mounts. */
function Outlet({ elements }: { elements: HTMLElement[] }) {
  const container = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    container.current?.append(...elements)
    return () => elements.forEach((element) => element.remove())
  }, [elements])
  return createElement('div', { ref: container, style: { display: 'contents' } })
}

export function registerSlots(ctx: Context, { overlay, menu, manager, service }: SlotContents): void {
  const slots = ctx.get('slots')
  if (!slots) return
  const getLanguage = () => ctx.get('locale')?.getLocale().active ?? document.documentElement.lang
  const subscribeToLanguage = (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {})

  const Overlay = () => createElement(Outlet, { elements: overlay })

  // Later releases can render this twice at once, so each instance has its own button, and they share the window.
  const Section = ({ close }: { close(): void }) => {
    const active = useSyncExternalStore(subscribeToLanguage, getLanguage)
    const { Button } = getPrimitives()
    const onClick = async () => {
      const openedSession = await manager.show()
      if (openedSession) close()
    }
    const label = getLabelForLanguage(active, 'manager-open')
    return createElement(
      'div',
      { style: SECTION_STYLE },
      getLabelForLanguage(active, 'manager-about'),
      Button
        ? createElement(Button, { variant: 'outline', style: WRAPPING_STYLE, onClick }, label)
        : createElement('button', { type: 'button', onClick }, label),
    )
  }

  // Releases with their own right-click menu render this slot in it too, so this one entry serves both menus.
  const RowItems = (props: MenuItemProps) => createElement(MenuItems, { ...props, menu, manager, service })

  // A slot that this release doesn't have is never declared, and its entry is never registered.
  const registerEntry: typeof slots.register = (entry, view) =>
    slots.inject(entry.name, () => slots.register(entry, view))
  ctx.effect(() => registerEntry({ name: 'shell.overlay', id: 'session-purge.overlay' }, Overlay))
  ctx.effect(() =>
    registerEntry({ name: 'sidebar.workspaces.session.menu.item', id: 'session-purge.row', order: 700 }, RowItems),
  )
  ctx.effect(() =>
    registerEntry(
      {
        name: 'settings.section',
        id: 'session-purge.manager',
        order: 30,
        label: () => getLabelForLanguage(getLanguage(), 'manager-title'),
      },
      Section,
    ),
  )
}

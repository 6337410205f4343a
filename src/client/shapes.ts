// Every shape of DSH's browser side that the plugin relies on. A member is optional if some release lacks it.
import type { ComponentType, CSSProperties, ReactNode } from 'react'
import type { SessionPurgeService } from './service.ts'

interface Store<Snapshot> {
  getSnapshot(): Snapshot
  subscribe(listener: () => void): () => void
}

export interface SessionList {
  phase: string
  ids: readonly string[]
  /** Later releases also keep subagents here that `ids` doesn't have. */
  byId: Record<string, { blank?: boolean; origin?: string; parentId?: string } | undefined>
  current?: string
}

interface WorkspaceView {
  workspaceId: string
  title: string
  path: string
  sessionIds: readonly string[]
}

/** Adds items to the menu that later releases have for a workspace's row. That menu has no slot. */
interface WorkspaceMenuEntry {
  id: string
  target: 'workspace'
  order: number
  resolve(target: { workspaceId: string }): { id: string; label: string; run(): void }[]
}

export interface MenuItemProps {
  sessionId: string
  useMenuOpenState(): readonly [boolean, (open: boolean) => void]
}

export interface Primitives {
  Button?: ComponentType<{ variant: 'outline'; style: CSSProperties; onClick(): void; children?: ReactNode }>
  MenuItemButton?: ComponentType<{ icon?: ReactNode; danger?: boolean; onSelect(): void; children?: ReactNode }>
}

interface Services {
  slots: {
    inject(name: string, register: () => () => void): () => void
    register<Props>(
      entry: { name: string; id: string; order?: number; label?(): string },
      view: ComponentType<Props>,
    ): () => void
  }
  locale: { getLocale(): { active: string }; subscribe(listener: () => void): () => void }
  sessions: {
    list: Store<SessionList>
    manager?: {
      sessions?: Map<string, { removed?: boolean; projections?: object; resync?(): Promise<void> }>
      projectionStores?: Map<string, object>
    }
    refresh?(): Promise<void>
    open?(id: string): void
    clear?(): void
    retainInfo?(id: string): { getSnapshot(): { retainedBy?: { mainView?: number } } }
  }
  workspaces: {
    /** `state` is `loading` while DSH reads the list again, as after a reconnection. */
    list: Store<{ items: readonly WorkspaceView[]; archivedSessionIds?: readonly string[]; state?: string }>
    archiveSession(id: string): Promise<unknown>
  }
  uiWorkspace: { openSession?(id: string): void; clearMain?(): void; startSession?(): void }
  contextMenus: { close?(): void; register?(entry: WorkspaceMenuEntry): () => void }
}

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject(services: (keyof Services)[], apply: (scope: Context) => void): unknown
  effect(setup: () => () => void): unknown
  provide(name: 'sessionPurge', service: SessionPurgeService): unknown
}

/** The part of React's private fiber that holds a row's props. */
export interface Fiber {
  return?: Fiber | null
  memoizedProps?: { node?: { id?: unknown }; result?: { id?: unknown }; group?: { workspaceId?: unknown } } | null
}

import type { ReactiveControllerHost } from 'lit'
import { getIds } from '../../common/outcomes.ts'
import type { Failure } from '../../contract.ts'
import { createReadTask, getTaskFailure } from '../shared/api-client.ts'
import type { FeatureElement, ManagerContext } from '../shared/feature.ts'
import { flattenGroups, omitRows, type Row } from '../shared/session-store.ts'

/** The one row whose extra controls are expanded, and which controls those are. */
export interface Drawer {
  sessionId: string
  content: 'actions' | 'presets'
}

/** What the list passes to the templates of its rows and its bulk bar. */
export interface ListState {
  readonly context: ManagerContext
  readonly selection: ListSelection
  readonly subagents: SubagentTree
  /** Set if it lists orphaned subagents, which can only be read, exported and deleted. */
  readonly orphans: Row[] | undefined
  drawer: Drawer | undefined
}

/**
 * The selected rows. Each keeps the revision that it had when it was selected, so a delete skips a session that has
 * been used since. A row stays selected while a search or a filter hides it.
 */
export class ListSelection {
  readonly #host: ReactiveControllerHost
  readonly #selected = new Map<string, Row>()
  #anchorId?: string
  /** The list's rows on all pages, in order. */
  listedRows: Row[] = []

  constructor(host: ReactiveControllerHost) {
    this.#host = host
  }

  get size(): number {
    return this.#selected.size
  }

  /** The selected rows among `listedRows`, in order. No action applies to a hidden row. */
  get visibleRows(): Row[] {
    return this.listedRows.flatMap(({ sessionId }) => this.#selected.get(sessionId) ?? [])
  }

  has(sessionId: string): boolean {
    return this.#selected.has(sessionId)
  }

  select(rows: Row[]): void {
    for (const row of rows) this.#selected.set(row.sessionId, row)
    this.#host.requestUpdate()
  }

  deselect(sessionIds: Iterable<string>): void {
    for (const id of sessionIds) this.#selected.delete(id)
    this.#host.requestUpdate()
  }

  clear(): void {
    this.deselect(this.#selected.keys())
  }

  /** Deselects the sessions that are not in `existing`. */
  prune(existing: ReadonlyMap<string, Row>): void {
    this.deselect(this.#selected.keys().filter((id) => !existing.has(id)))
  }

  /** With `isRange`, it applies to every row from the previously clicked one to `sessionId`. */
  handleClick(sessionId: string, isSelected: boolean, isRange: boolean): void {
    const findIndex = (id?: string) => this.listedRows.findIndex((row) => row.sessionId === id)
    const index = findIndex(sessionId)
    const anchorIndex = isRange && findIndex(this.#anchorId) >= 0 ? findIndex(this.#anchorId) : index
    const rows = this.listedRows.slice(Math.min(index, anchorIndex), Math.max(index, anchorIndex) + 1)
    if (isSelected) this.select(rows)
    else this.deselect(getIds(rows))
    this.#anchorId = sessionId
  }
}

/** The expanded rows, and the direct subagents of each. */
export class SubagentTree {
  readonly #expandedIds = new Set<string>()
  #childrenById = new Map<string, Row[]>()
  readonly #task

  constructor(host: FeatureElement) {
    const loadChildren = async (parent: string, signal: AbortSignal) => {
      const { groups } = await host.context.api.call('list', { scope: 'all', blanks: 'true', parent }, { signal })
      return [parent, flattenGroups(groups)] as const
    }
    this.#task = createReadTask(
      host,
      (signal) => Promise.all([...this.#expandedIds].map((parent) => loadChildren(parent, signal))),
      (entries) => {
        this.#childrenById = new Map(entries)
        host.context.requestUpdate()
      },
    )
  }

  get rows(): Row[] {
    return [...this.#childrenById.values()].flat()
  }

  get failure(): Failure | undefined {
    return getTaskFailure(this.#task)
  }

  isExpanded(sessionId: string): boolean {
    return this.#expandedIds.has(sessionId)
  }

  getChildren(sessionId: string): Row[] | undefined {
    return this.#childrenById.get(sessionId)
  }

  toggleExpanded(sessionId: string): void {
    if (!this.#expandedIds.delete(sessionId)) this.#expandedIds.add(sessionId)
    void this.reload()
  }

  reload(): Promise<void> {
    return this.#task.run()
  }

  evict(sessionIds: ReadonlySet<string>): void {
    for (const id of sessionIds) this.#expandedIds.delete(id)
    for (const [parent, rows] of this.#childrenById) this.#childrenById.set(parent, omitRows(rows, sessionIds))
  }
}

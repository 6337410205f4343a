import { msg } from '@lit/localize'
import { html, LitElement, nothing, type PropertyValues } from 'lit'
import { property, state } from 'lit/decorators.js'
import { emitEvent, getComposedPath } from '../common/dom.ts'
import { icons } from '../common/icons.ts'
import type {
  ResolveSession,
  ResolveWorkspace,
  SessionPurgeConfirm,
  SessionPurgeMenu,
  SessionPurgeWindow,
} from '../contract.ts'
import { describeSelection, getCleanUpLabel, getDeleteLabel, getTrashLabel } from '../text/actions.ts'
import { labels, LocaleController } from '../text/language.ts'
import { styles } from './menu.styles.ts'
import { MenuPopup } from './popup.ts'
import { type RowMatch, RowResolver } from './row-resolver.ts'
import { SelectionInput } from './selection-input.ts'
import { type RowElement, SelectedRows } from './selection.ts'
import { MenuTriggers, type Point } from './triggers.ts'

/**
 * A context menu with the item "Delete session…", for every element of the page that represents a session. It opens
 * by right-click, Shift+F10, the menu key or a long press. Anywhere else, the browser's own menu is left alone. With
 * `selectable`, several rows can be selected, and the item then acts on all of them.
 *
 * @tag session-purge-menu
 * @slot - Replaces the item's label, for one session.
 * @slot icon - Replaces the item's icon.
 * @csspart menu - The popover.
 * @csspart item - The item.
 * @csspart trash-item - The item that moves to the trash.
 * @csspart manager-item - The item that opens the manager.
 * @csspart workspace-item - A workspace's item, which opens the manager on it.
 * @cssprop --session-purge-surface - The menu's background.
 * @cssprop --session-purge-danger - The item's colour.
 * @cssprop --session-purge-accent - The focus ring, the outline of the row, and selected rows.
 * @cssprop --session-purge-radius - The menu's corners.
 * @cssprop --session-purge-font - The font family.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-request - The item was chosen. Prevent its default to keep the `for` dialog shut.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-select - The selection changed.
 * @fires {CustomEvent<{ open: boolean }>} session-purge-toggle - The menu opened or closed.
 */
export class MenuElement extends LitElement implements SessionPurgeMenu {
  static override styles = styles

  /** The id of a `<session-purge-confirm>` in the same tree, to open when the item is chosen. */
  @property() for: string | undefined

  /** The id of a `<session-purge-window>` in the same tree. If it is set, another item opens that. */
  @property() manager: string | undefined

  /** Adds "Move to trash", which the `for` dialog carries out. */
  @property({ type: Boolean }) trash = false

  /** Lets Ctrl- or Cmd-click, Shift-click and the keyboard select rows. The page no longer gets those events. */
  @property({ type: Boolean }) selectable = false

  /** Returns the id of the session that an element represents. It is called for the clicked element, then each ancestor. */
  @property({ attribute: false }) resolve: ResolveSession = (element) => element.getAttribute('data-session-id')

  /** Returns the workspace that an element represents. With `manager`, its menu has "Clean up…". */
  @property({ attribute: false }) resolveWorkspace: ResolveWorkspace | undefined

  /** Returns whether the page has a menu of its own for a row. Such a row can be selected, but this menu stays shut. */
  @property({ attribute: false }) hasOwnMenu: ((row: Element) => boolean) | undefined

  /** The live region stays empty until the first selection. */
  @state() private hasSelected = false

  /** The row that the menu was last opened for. */
  #match?: RowMatch
  readonly #popup = new MenuPopup(this)
  readonly #resolver = new RowResolver(this)
  readonly #rows = new SelectedRows(
    (row) => (this.resolve(row) ? this.#findRow(getComposedPath(row))?.sessionId : undefined),
    () => this.#handleSelectionChange(),
  )

  constructor() {
    super()
    this.addController(new LocaleController(this))
    this.addController(new MenuTriggers((path, point) => this.#openMenu(path, point)))
    this.addController(new SelectionInput(this.#rows, (path) => this.#findRow(path)))
  }

  /** The selected sessions, in the order of their rows. */
  get selectedIds(): readonly string[] {
    return this.#rows.ids
  }

  /** Ends the selection. */
  clearSelection(): void {
    this.#rows.clear()
  }

  /** The selection if it includes the menu's row, and otherwise that row's id. */
  get #sessionIds(): string[] {
    const sessionId = this.#match?.sessionId
    if (!sessionId) return []
    return this.selectedIds.includes(sessionId) ? [...this.selectedIds] : [sessionId]
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('selectable') && !this.selectable) this.clearSelection()
  }

  protected override render() {
    const isWorkspace = Boolean(this.#match?.workspace)
    const label = isWorkspace ? getCleanUpLabel() : getDeleteLabel(this.#sessionIds.length)
    const items = isWorkspace ? this.#renderManagerItem('workspace-item', label) : this.#renderSessionItems(label)
    return html`${this.#popup.render(label, items)} ${this.selectable ? this.#renderCount() : nothing}`
  }

  #renderCount() {
    const count = this.hasSelected ? describeSelection(this.selectedIds.length) : nothing
    return html`<p class="visually-hidden" aria-live="polite" aria-atomic="true">${count}</p>`
  }

  #renderSessionItems(label: string) {
    // The label is not the slot's fallback content, which white space around a slotted icon would replace.
    // A slotted label is not used for several sessions, because it has no count.
    const hasOwnLabel = this.#hasOwnLabel() && this.#sessionIds.length <= 1
    const hasTrash = this.trash && this.for
    return html`${hasTrash ? this.#renderTrashItem() : nothing}
      <button
        role="menuitem"
        part="item"
        class="danger"
        tabindex="-1"
        aria-description=${hasTrash ? msg('For good') : nothing}
        @click=${this.#requestDelete}
      >
        <slot name="icon">${icons.delete}</slot>${hasOwnLabel ? html`<slot></slot>` : label}
      </button>
      ${this.manager ? this.#renderManagerItem('manager-item', labels['manager-title']()) : nothing}`
  }

  #renderTrashItem() {
    return html`<button
      role="menuitem"
      part="trash-item"
      tabindex="-1"
      aria-description=${msg('Can be undone')}
      @click=${this.#moveToTrash}
    >
      ${icons.trash}${getTrashLabel(this.#sessionIds.length)}
    </button>`
  }

  #renderManagerItem(part: string, label: string) {
    return html`<button role="menuitem" part=${part} tabindex="-1" @click=${this.#openManager}>
      ${icons.manager}${label}
    </button>`
  }

  #hasOwnLabel(): boolean {
    return [...this.childNodes].some((node) =>
      node instanceof Element ? !node.slot : node instanceof Text && node.data.trim() !== '',
    )
  }

  #findRow(path: EventTarget[]): RowElement | undefined {
    const { row, sessionId } = (this.selectable && this.#resolver.resolveRow(path)) || {}
    return row && sessionId ? { row, sessionId } : undefined
  }

  #handleSelectionChange(): void {
    this.hasSelected = true
    this.requestUpdate()
    // Close the menu if its row has left the selection, or its items would act on that row.
    if (!this.selectedIds.includes(this.#match?.sessionId ?? '')) this.#popup.close()
    emitEvent(this, 'session-purge-select', { sessionIds: [...this.selectedIds] })
  }

  #openMenu(path: EventTarget[], point?: Point): boolean {
    const match = this.#resolver.resolveRow(path)
    if (!match || !this.hasUpdated || this.hasOwnMenu?.(match.row)) return false
    const { sessionId = '', row } = match
    this.#popup.close()
    this.#rows.pruneHiddenRows()
    if (!this.selectedIds.includes(sessionId)) this.clearSelection()
    this.#match = match
    return this.#popup.open(row, point)
  }

  #requestDelete(): void {
    if (!this.#popup.isOpen) return
    const sessionIds = this.#sessionIds
    this.#popup.close()
    if (!emitEvent(this, 'session-purge-request', { sessionIds }) || !this.for) return
    void (this.#getElementById(this.for) as SessionPurgeConfirm).show({ sessionIds })
  }

  #moveToTrash(): void {
    if (!this.#popup.isOpen || !this.for) return
    const sessionIds = this.#sessionIds
    this.#popup.close()
    void (this.#getElementById(this.for) as SessionPurgeConfirm).moveToTrash({ sessionIds })
  }

  #openManager(): void {
    const workspace = this.#match?.workspace
    this.#popup.close()
    if (this.manager) void (this.#getElementById(this.manager) as SessionPurgeWindow).show({ workspace })
  }

  #getElementById(id: string): HTMLElement {
    const element = (this.getRootNode() as Document | ShadowRoot).getElementById(id)
    if (!element) throw new Error(`<session-purge-menu>: no element has the id "${id}".`)
    return element
  }
}

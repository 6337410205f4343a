import type { ReactiveController } from 'lit'
import { isApplePlatform } from '../common/dom.ts'
import { forceFocus } from '../common/focus.ts'
import { extendRange, type RowElement, type SelectedRows, toggleRow } from './selection.ts'

const OVERLAY_SELECTOR = 'dialog, [role="dialog"], [role="menu"]'
const FIELD_SELECTOR = 'input, textarea, select, [contenteditable]'
const OFFSET_BY_KEY: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }

/** On a Mac, Ctrl-click asks for the context menu, and Safari sends a click as well. */
const isMacMenuClick = (event: MouseEvent) => event.ctrlKey && isApplePlatform()

const hasModifier = (event: MouseEvent | KeyboardEvent) => event.ctrlKey || event.metaKey || event.shiftKey

const getPathElements = (event: Event) => event.composedPath().filter((target) => target instanceof Element)

function consumeEvent(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** Mouse and keyboard selection. It listens in the capture phase, so that the page doesn't also open the row. */
export class SelectionInput implements ReactiveController {
  readonly #rows: SelectedRows
  readonly #findRow: (path: EventTarget[]) => RowElement | undefined
  #connection?: AbortController

  constructor(rows: SelectedRows, findRow: (path: EventTarget[]) => RowElement | undefined) {
    this.#rows = rows
    this.#findRow = findRow
  }

  hostConnected(): void {
    const options = { signal: (this.#connection = new AbortController()).signal, capture: true }
    // The press would select text, and in later releases of DSH two quick clicks would rename the session.
    for (const name of ['mousedown', 'dblclick'] as const)
      addEventListener(name, (event) => this.#getTargetRow(event) && consumeEvent(event), options)
    addEventListener('click', (event) => this.#handleClick(event), options)
    addEventListener('keydown', (event) => this.#handleKeyDown(event), options)
  }

  hostDisconnected(): void {
    this.#connection?.abort()
    this.#rows.clear()
  }

  #getTargetRow(event: MouseEvent): RowElement | undefined {
    const isSelectionClick = event.button === 0 && hasModifier(event) && !isMacMenuClick(event)
    return isSelectionClick ? this.#findRow(event.composedPath()) : undefined
  }

  #handleClick(event: MouseEvent): void {
    const target = this.#getTargetRow(event)
    if (target) return this.#selectRow(event, target)
    const clicked = this.#findRow(event.composedPath())
    if (hasModifier(event) || (!clicked && this.#isInOverlay(event))) return
    // A selected row's own button, such as "⋯", may open a menu for the whole selection.
    const button = getPathElements(event).find((element) => element.matches('button'))
    const isOwnButton = button && button !== clicked?.row && clicked?.row.contains(button)
    if (!isOwnButton || !this.#rows.ids.includes(clicked?.sessionId ?? '')) this.#rows.clear(clicked?.sessionId)
  }

  #handleKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey) return
    if (event.key === 'Escape' && this.#rows.ids.length > 0 && !this.#isInOverlay(event)) {
      consumeEvent(event)
      return this.#rows.clear()
    }
    const offset = OFFSET_BY_KEY[event.key]
    if (!hasModifier(event) || !(offset || event.key === ' ') || getPathElements(event)[0]?.matches(FIELD_SELECTOR))
      return
    const focused = this.#findRow(event.composedPath())
    if (!focused) return
    if (offset) this.#moveFocus(event, focused, offset)
    else this.#selectRow(event, focused)
  }

  /** Moves the focus by `offset` rows. With Shift, it also extends the selection. */
  #moveFocus(event: KeyboardEvent, from: RowElement, offset: number): void {
    consumeEvent(event)
    const visibleRows = this.#rows.getVisibleRows(from.row)
    const to = visibleRows[visibleRows.findIndex(({ row }) => row === from.row) + offset] ?? from
    if (this.#rows.ids.length === 0) this.#rows.clear(from.sessionId)
    if (event.shiftKey) this.#selectRow(event, to)
    else forceFocus(to.row)
    to.row.scrollIntoView({ block: 'nearest' })
  }

  #selectRow(event: MouseEvent | KeyboardEvent, { row, sessionId }: RowElement): void {
    consumeEvent(event)
    const isAdditive = event.ctrlKey || event.metaKey
    this.#rows.updateSelection(row, (selection, visibleRows) =>
      event.shiftKey
        ? extendRange(selection, visibleRows, sessionId, isAdditive)
        : toggleRow(selection, visibleRows, sessionId),
    )
    // Keyboard selection continues from this row, even if the page's rows are not tabbable.
    forceFocus(row)
  }

  /** A click or Esc in a menu or dialog above the rows must not clear the selection. */
  #isInOverlay(event: Event): boolean {
    return getPathElements(event).some(
      (element) => element.matches(OVERLAY_SELECTOR) && !this.#rows.hasRowWithin(element),
    )
  }
}

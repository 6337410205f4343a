import { css } from 'lit'
import { themeTokens } from '../common/theme.ts'

/** The functions below take `visibleIds`, the ids of the page's rows, and keep `ids` in that order. */
export interface RowSelection {
  ids: readonly string[]
  /** Where a range starts. It need not be selected: a plain click sets it too. */
  anchor?: string
}

export const EMPTY_SELECTION: RowSelection = { ids: [] }

export function toggleRow({ ids }: RowSelection, visibleIds: string[], id: string): RowSelection {
  const selected = new Set(ids)
  if (!selected.delete(id)) selected.add(id)
  return { ids: visibleIds.filter((each) => selected.has(each)), anchor: id }
}

/** Selects from the anchor to `id`. The range replaces the selection unless `isAdditive` is set. */
export function extendRange(
  selection: RowSelection,
  visibleIds: string[],
  id: string,
  isAdditive: boolean,
): RowSelection {
  const anchor = visibleIds.find((each) => each === selection.anchor) ?? id
  const bounds = [visibleIds.indexOf(anchor), visibleIds.indexOf(id)]
  const range = visibleIds.slice(Math.min(...bounds), Math.max(...bounds) + 1)
  const selected = new Set(isAdditive ? [...selection.ids, ...range] : range)
  return { ids: visibleIds.filter((each) => selected.has(each)), anchor }
}

/** Removes ids that are no longer visible, so that their rows don't reappear selected. */
export function pruneSelection({ ids, anchor }: RowSelection, visibleIds: string[]): RowSelection {
  const selected = new Set(ids)
  return { ids: visibleIds.filter((each) => selected.has(each)), anchor: visibleIds.find((each) => each === anchor) }
}

const SELECTED_ATTRIBUTE = 'data-session-purge-selected'

/** The roles that can be checked. `aria-selected` is left to the page: DSH's says which session is open. */
const CHECKABLE = '[role="treeitem"], [role="option"]'

// The inset bar distinguishes a selected row from a hovered or open one without relying on colour.
const selectedRowStyles = css`
  [data-session-purge-selected] {
    ${themeTokens}
    background: color-mix(in srgb, var(--_accent) 20%, transparent) !important;
    box-shadow: inset 3px 0 var(--_accent) !important;
    @media (forced-colors: active) {
      forced-color-adjust: none;
      background: SelectedItem !important;
      box-shadow: none !important;
      &,
      * {
        color: SelectedItemText !important;
      }
    }
  }
`

/** Applies the selected style and `aria-checked` to `rows`. Returns a function that removes them. */
function markSelected(rows: Element[], root: Document | ShadowRoot): () => void {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(selectedRowStyles.cssText)
  root.adoptedStyleSheets.push(sheet)
  const setSelected = (isSelected: boolean) => {
    for (const row of rows) {
      row.toggleAttribute(SELECTED_ATTRIBUTE, isSelected)
      if (row.matches(CHECKABLE)) row.ariaChecked = isSelected ? 'true' : null
    }
  }
  setSelected(true)
  return () => {
    setSelected(false)
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet)
  }
}

export interface RowElement {
  row: Element
  sessionId: string
}

/** Synchronises the selection with the page: it marks selected rows, and deselects hidden or removed ones. */
export class SelectedRows {
  #selection = EMPTY_SELECTION
  #root: Document | ShadowRoot = document
  #marked: RowElement[] = []
  #unmark?: () => void
  readonly #observer = new MutationObserver(() => this.pruneHiddenRows())
  readonly #getSessionId: (row: Element) => string | undefined
  readonly #onChange: () => void

  constructor(getSessionId: (row: Element) => string | undefined, onChange: () => void) {
    this.#getSessionId = getSessionId
    this.#onChange = onChange
  }

  /** The same array for as long as the same sessions are selected. */
  get ids(): readonly string[] {
    return this.#selection.ids
  }

  /** The visible rows in the same tree as `row`, in document order. */
  getVisibleRows(row: Node): RowElement[] {
    return [...(row.getRootNode() as ParentNode).querySelectorAll('*')].flatMap((element) => {
      const sessionId = this.#getSessionId(element)
      return sessionId && element.checkVisibility() ? { row: element, sessionId } : []
    })
  }

  /** Applies `transform`, passing it the ids of the visible rows in the same tree as `row`. */
  updateSelection(row: Node, transform: (selection: RowSelection, visibleIds: string[]) => RowSelection): void {
    const rows = this.getVisibleRows(row)
    this.#root = row.getRootNode() as Document | ShadowRoot
    this.#setSelection(transform(this.#selection, [...new Set(rows.map(({ sessionId }) => sessionId))]), rows)
  }

  /** Clears the selection. The next range starts at `anchor`, which defaults to the current one. */
  clear(anchor = this.#selection.anchor): void {
    this.#setSelection({ ids: [], anchor }, [])
  }

  hasRowWithin(element: Element): boolean {
    return this.#marked.some(({ row }) => element.contains(row))
  }

  /** Runs on every DOM mutation, as while a reply streams, so it scans all rows only if a selected one has changed. */
  pruneHiddenRows(): void {
    const isStillVisible = ({ row, sessionId }: RowElement) =>
      row.checkVisibility() && this.#getSessionId(row) === sessionId
    if (!this.#marked.every(isStillVisible)) this.updateSelection(this.#root, pruneSelection)
  }

  #setSelection({ ids, anchor }: RowSelection, rows: RowElement[]): void {
    const isSame = ids.length === this.ids.length && ids.every((id, index) => id === this.ids[index])
    this.#selection = { ids: isSame ? this.ids : ids, anchor }
    this.#observer.disconnect()
    this.#unmark?.()
    this.#unmark = undefined
    const selected = new Set(ids)
    this.#marked = rows.filter(({ sessionId }) => selected.has(sessionId))
    if (ids.length > 0) {
      const elements = this.#marked.map(({ row }) => row)
      this.#unmark = markSelected(elements, this.#root)
      this.#observer.observe(this.#root, { subtree: true, childList: true, attributes: true })
    }
    if (!isSame) this.#onChange()
  }
}

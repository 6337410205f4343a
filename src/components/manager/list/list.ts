import { msg, str } from '@lit/localize'
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit'
import { property, state } from 'lit/decorators.js'
import { icons } from '../../common/icons.ts'
import { formatCount, formatNumber, joinSentences } from '../../text/format.ts'
import { featureStyles } from '../shared/controls.styles.ts'
import { renderButton, renderEmptyState, renderLoadFailure } from '../shared/controls.ts'
import { describeExemptions } from '../shared/exemptions.ts'
import { FeatureElement, type ManagerContext } from '../shared/feature.ts'
import { NO_FILTERS, parseDays, type Query, sortRows } from '../shared/query.ts'
import { type Feature, type IndexedUsage, isTrashed, type Row } from '../shared/session-store.ts'
import { renderBulkControls, renderSkippedHint } from './bulk-view.ts'
import { type Drawer, ListSelection, type ListState, SubagentTree } from './list-state.ts'
import { listStyles } from './list.styles.ts'
import { renderRows } from './row-view.ts'

/** Pages bound the DOM's size. Unlike a virtual list, they keep Tab and screen readers working. */
const PAGE_SIZE = 100

function describeEmptyView({ filter, sessions }: ManagerContext): string {
  const { view } = filter.query
  if (view === 'archived') return msg('Nothing is archived. Sessions that you archive in the sidebar appear here.')
  if (view === 'trash') return msg('The trash is empty.')
  if (view === 'blank') return msg('No session is blank.')
  if (view === 'damaged') return msg('No session is damaged.')
  if (view === 'not-archived') return msg('There are no sessions outside the archive.')
  const hasTrash = sessions.rows?.some(isTrashed)
  return hasTrash ? msg('There are no sessions outside the trash.') : msg('There are no sessions yet.')
}

function renderNoRows(context: ManagerContext) {
  const { filter } = context
  const { workspace, unusedDays } = filter.query
  const renderWithClearButton = (text: string) =>
    renderEmptyState(html`${text} ${renderButton(msg('Clear filters'), () => filter.updateQuery(NO_FILTERS))}`)
  if (parseDays(unusedDays) === undefined)
    return renderWithClearButton(msg('Enter a whole number of days, such as 30.'))
  if (filter.searchText) return nothing // The search status reports the matches that the filters hide.
  if (workspace !== undefined || unusedDays) return renderWithClearButton(msg('No session matches these filters.'))
  return renderEmptyState(describeEmptyView(context))
}

/** Counts the sessions that the All view omits. */
function renderOmittedHint({ filter }: ManagerContext) {
  if (filter.query.view !== 'all' || filter.query.showsSelection || filter.searchText) return nothing
  const blankCount = filter.getRows('blank').filter(({ archived }) => !archived).length
  const trashCount = filter.getRows('trash').length
  const hint = joinSentences(
    blankCount > 0 && msg(str`Not listed here: ${formatCount.sessions(blankCount)} with no messages, under Blank.`),
    trashCount > 0 && msg(str`In the trash: ${formatCount.sessions(trashCount)}.`),
  )
  return hint ? html`<p class="muted hint">${hint}</p>` : nothing
}

/** Counts the sessions that "Not used for" omits for an exemption. */
function renderFilterHint({ filter }: ManagerContext) {
  const rows = filter.query.showsSelection ? [] : filter.getSkippedRows()
  if (rows.length === 0) return nothing
  const text = msg(str`“Not used for” skips ${formatCount.sessions(rows.length)}: ${describeExemptions(rows)}.`)
  return html`<p class="muted hint skipped">${text}</p>`
}

/** A paginated list of sessions, with its selection, its bulk actions and its expanded rows. */
export class ListElement extends FeatureElement implements Feature, ListState {
  static override styles = [featureStyles, listStyles]

  /** If set, it lists these rows in place of those that match the query. */
  @property({ attribute: false }) orphans: Row[] | undefined

  @state() drawer: Drawer | undefined

  readonly selection: ListSelection = new ListSelection(this)
  readonly subagents: SubagentTree = new SubagentTree(this)
  #pageIndex = 0
  #needsScrollToTop = false
  /** The query of the previous render. */
  #lastQuery?: Query
  /** The sizes that the current order is based on. */
  #sortUsage?: IndexedUsage

  get extraRows(): Row[] {
    return this.subagents.rows
  }

  get #pageCount(): number {
    return Math.ceil(this.selection.listedRows.length / PAGE_SIZE)
  }

  override reload(): Promise<void> {
    return this.subagents.reload()
  }

  handleDeleted(sessionIds: ReadonlySet<string>): void {
    this.subagents.evict(sessionIds)
  }

  handleTrashed(sessionIds: ReadonlySet<string>): void {
    this.selection.deselect(sessionIds)
    this.drawer = undefined
  }

  handleViewSelected(): void {
    this.drawer = undefined
  }

  deselect(sessionIds: string[]): void {
    this.selection.deselect(sessionIds)
  }

  stepBack(): boolean {
    const { filter } = this.context
    if (this.drawer && this.renderRoot.querySelector('.drawer')) this.drawer = undefined
    else if (filter.query.showsSelection && !this.orphans) filter.updateQuery()
    else return false
    return true
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.selection.clear()
    this.drawer = undefined
  }

  protected override willUpdate(): void {
    const { sessions, filter } = this.context
    this.selection.prune(sessions.byId)
    if (filter.query.showsSelection && !this.orphans && this.selection.size === 0) filter.updateQuery()
    if (filter.query !== this.#lastQuery) this.#handleQueryChange(filter.query)
    // New sizes don't reorder the rows while the pointer is over them.
    if (!this.#sortUsage || !this.renderRoot.querySelector('.rows:hover'))
      this.#sortUsage = sessions.usage ?? this.#sortUsage
    this.selection.listedRows = sortRows(this.orphans ?? this.#getMatchingRows(), filter.query.sort, this.#sortUsage)
    this.#pageIndex = Math.max(0, Math.min(this.#pageIndex, this.#pageCount - 1))
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('drawer')) this.renderRoot.querySelector('select')?.focus()
    if (this.#needsScrollToTop) this.renderRoot.querySelector('.list-top')?.scrollIntoView({ block: 'nearest' })
    this.#needsScrollToTop = false
  }

  #handleQueryChange(query: Query): void {
    if (query.view === 'leftovers' && !this.orphans) this.selection.clear()
    this.#pageIndex = 0
    this.#needsScrollToTop = query.showsSelection
    this.#lastQuery = query
  }

  #getMatchingRows(): Row[] {
    const { sessions, filter } = this.context
    if (!filter.query.showsSelection) return filter.getRows()
    return [...sessions.byId.values()].filter(({ sessionId }) => this.selection.has(sessionId))
  }

  #goToPage(pageIndex: number): void {
    this.#pageIndex = pageIndex
    this.#needsScrollToTop = true
    this.requestUpdate()
  }

  #handlePointerLeave(): void {
    if (this.#sortUsage !== this.context.sessions.usage) this.requestUpdate()
  }

  protected override renderContent() {
    const { context, selection } = this
    const { view, sort } = context.filter.query
    if (this.orphans) return this.#renderList()
    if (!context.sessions.rows) return renderEmptyState(msg('Loading…'))
    // The order by size and the Damaged view both need `/usage`.
    const usageFailure = context.sessions.getFailure('usage')
    const renderUsagePending = (text: string) =>
      usageFailure ? renderLoadFailure(usageFailure, context) : renderEmptyState(text)
    if (sort === 'largest' && !this.#sortUsage) return renderUsagePending(msg('Measuring…'))
    const hasRows = selection.listedRows.length > 0
    const isIncomplete = view === 'damaged' && !context.sessions.usage
    return html`${hasRows || selection.size > 0 ? this.#renderList() : nothing}
    ${isIncomplete ? renderUsagePending(msg('Checking every log…')) : hasRows ? nothing : renderNoRows(context)}
    ${renderFilterHint(context)} ${renderOmittedHint(context)}`
  }

  #renderList() {
    const start = this.#pageIndex * PAGE_SIZE
    return html`<div>
      <div class="list-top"></div>
      <div class="bulk">${renderBulkControls(this)} ${this.#renderPager()}</div>
      ${renderSkippedHint(this)}
      <ul class="rows" @pointerleave=${this.#handlePointerLeave}>
        ${renderRows(this.selection.listedRows.slice(start, start + PAGE_SIZE), this)}
      </ul>
    </div>`
  }

  #renderPager() {
    const [pageIndex, pageCount] = [this.#pageIndex, this.#pageCount]
    if (pageCount < 2) return nothing
    const renderPageButton = (label: string, icon: TemplateResult, index: number) =>
      renderButton(label, () => this.#goToPage(index), {
        icon,
        disabled: index < 0 || index >= pageCount,
        allowsDoubleClick: true,
      })
    return html`<div class="pager">
      ${renderPageButton(msg('Previous page'), icons.previous, pageIndex - 1)}
      <span class="muted" aria-live="polite">${formatNumber(pageIndex + 1)} / ${formatNumber(pageCount)}</span>
      ${renderPageButton(msg('Next page'), icons.next, pageIndex + 1)}
    </div>`
  }
}

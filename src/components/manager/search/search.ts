import { msg, str } from '@lit/localize'
import { initialState, Task, TaskStatus } from '@lit/task'
import { css, html, nothing } from 'lit'
import { live } from 'lit/directives/live.js'
import type { SearchHit, SearchResult } from '../../../protocol/conversation.ts'
import { MAX_BATCH_IDS, MAX_SEARCH_LENGTH } from '../../../protocol/limits.ts'
import type { Progress, SessionPreview } from '../../../protocol/results.ts'
import { sleep } from '../../common/api.ts'
import { getIds, isRunning } from '../../common/outcomes.ts'
import { formatNumber } from '../../text/format.ts'
import { createReadTask, getTaskFailure } from '../shared/api-client.ts'
import { featureStyles } from '../shared/controls.styles.ts'
import { getInputValue, renderAlert, renderRefreshButton } from '../shared/controls.ts'
import { FeatureElement } from '../shared/feature.ts'
import { isListView } from '../shared/query.ts'
import { type Feature, omitRows, type Row } from '../shared/session-store.ts'
import { renderFilterFields, renderSearchStatus } from './search-view.ts'

const DEBOUNCE_MS = 250

/** Represents a pasted line break, which `<input>` would replace with a space, so that a multi-line key matches. */
const LINE_BREAK = '␤'

const styles = css`
  .filters {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    font-size: 13px;
    & select {
      flex: 1 1 120px;
      max-width: 240px;
    }
  }
  .search-field {
    display: flex;
    flex: 1 1 100%;
    align-items: center;
    gap: 4px;
    min-width: 0;
    & input[type='search'] {
      flex: 1;
      height: 36px;
      padding: 0 12px;
      border-radius: 10px;
      font-size: 14px;
    }
  }
`

/** Returns `undefined` for a session that no longer exists. */
function toRow(preview: SessionPreview): Row | undefined {
  const { sessionId, title, revision, archived, workspace, lastUsedAt, subagents, dueAt, kept, exemptions } = preview
  if (revision === null || lastUsedAt === null) return undefined
  const fields = { sessionId, title, revision, archived, workspace, lastUsedAt, subagents: subagents.length }
  const defaults = { blank: false, damaged: false, folder: null, sourceId: null, preset: null }
  return { ...fields, ...defaults, dueAt, kept, exemptions, running: isRunning(preview) }
}

/** The search box, the filters and the search's status. The text may be a secret, so it is cleared on disconnect. */
export class SearchElement extends FeatureElement implements Feature {
  static override styles = [featureStyles, styles]

  /** Rows for hits that `/list` doesn't have: subagents, and sessions that are newer than the list. */
  extraRows: Row[] = []
  #inputValue = ''
  #inputTime = 0
  #progress?: Progress
  /** Whether a session has been deleted since the text last changed. */
  #hasDeleted = false
  readonly #searchTask = createReadTask(this, (signal) => this.#runSearch(signal))
  readonly #extraRowsTask = new Task(this, {
    args: () => [this.#result, this.context.sessions.rows] as const,
    argsEqual: ([result, rows], [lastResult, lastRows]) => result === lastResult && !rows === !lastRows,
    task: ([result, rows], { signal }) => this.#loadExtraRows(result, rows, signal),
    onComplete: (rows: Row[]) => {
      this.extraRows = rows
      this.context.requestUpdate()
    },
  })

  /** Defined only once the latest search has completed. */
  get #result(): SearchResult | undefined {
    const { status, value } = this.#searchTask
    return status === TaskStatus.COMPLETE && value !== initialState ? value : undefined
  }

  get #isTooLong(): boolean {
    return this.context.filter.searchText.length > MAX_SEARCH_LENGTH
  }

  /** A refresh doesn't wait for the search. The previous hits stay until it completes, so the list doesn't flicker. */
  override reload(): void {
    void this.#searchTask.run()
  }

  handleDeleted(sessionIds: ReadonlySet<string>): void {
    for (const id of sessionIds) this.context.filter.searchHits.delete(id)
    this.extraRows = omitRows(this.extraRows, sessionIds)
    this.#hasDeleted ||= sessionIds.size > 0
  }

  stepBack(): boolean {
    if (!this.#inputValue || !isListView(this.context.filter.query.view)) return false
    this.#handleInput('')
    return true
  }

  clear(): void {
    this.#setInputValue('')
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.clear()
  }

  #handleInput(value: string): void {
    this.#setInputValue(value)
    this.context.filter.updateQuery()
  }

  #setInputValue(value: string): void {
    const { filter } = this.context
    const text = value.replaceAll(LINE_BREAK, '\n').trim()
    this.#inputValue = value
    this.context.requestUpdate()
    if (text === filter.searchText) return
    filter.searchText = text
    filter.searchHits = new Map()
    this.#hasDeleted = false
    this.#inputTime = performance.now()
    this.reload()
  }

  #handlePaste(event: ClipboardEvent): void {
    const input = event.target as HTMLInputElement
    const lines = event.clipboardData?.getData('text/plain').trim().split(/\r?\n/) ?? []
    if (lines.length < 2) return
    event.preventDefault()
    input.setRangeText(lines.join(LINE_BREAK), input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end')
    this.#handleInput(input.value)
  }

  async #runSearch(signal: AbortSignal): Promise<SearchResult | typeof initialState> {
    const { api, filter } = this.context
    const text = filter.searchText
    this.#progress = undefined
    if (!text || this.#isTooLong) return initialState
    await sleep(this.#inputTime + DEBOUNCE_MS - performance.now())
    const addHits = (hits: SearchHit[]) => {
      for (const { sessionId, snippets } of hits) filter.searchHits.set(sessionId, snippets)
      this.context.requestUpdate()
    }
    const onProgress = (progress: Progress, hits: SearchHit[] = []) => {
      signal.throwIfAborted()
      this.#progress = progress
      addHits(hits)
    }
    const result = await api.call('search', { text }, { signal, onProgress })
    signal.throwIfAborted()
    filter.searchHits = new Map()
    addHits(result.sessions)
    return result
  }

  async #loadExtraRows(result: SearchResult | undefined, rows: Row[] | undefined, signal: AbortSignal): Promise<Row[]> {
    if (!result || !rows) return this.context.filter.searchText ? this.extraRows : []
    const hitIds = new Set(result.sessions.flatMap((hit) => getIds([hit, ...hit.snippets])))
    const sessionIds = [...hitIds.difference(new Set(getIds(rows)))].slice(0, MAX_BATCH_IDS)
    if (sessionIds.length === 0) return []
    const { sessions } = await this.context.api.call('preview', { sessionIds }, { signal })
    return sessions.flatMap((preview) => toRow(preview) ?? [])
  }

  /** The input's attributes keep a secret out of autofill and spell-check services. */
  protected override renderContent() {
    return html`<div class="filters" role="search">
        <div class="search-field">
          <input
            type="search"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            aria-label=${msg('Search titles and conversations')}
            placeholder=${msg('Search titles and conversations')}
            .value=${live(this.#inputValue)}
            @input=${(event: Event) => this.#handleInput(getInputValue(event))}
            @paste=${this.#handlePaste}
          />
          ${renderRefreshButton(this.context)}
        </div>
        ${renderFilterFields(this.context)}
      </div>
      <slot></slot>
      ${this.#renderStatus()}`
  }

  #renderStatus() {
    const { sessions, filter } = this.context
    if (!sessions.rows || !filter.searchText || filter.query.showsSelection) return nothing
    if (this.#isTooLong)
      return renderAlert(
        msg(str`Conversations were not searched: the limit is ${formatNumber(MAX_SEARCH_LENGTH)} characters.`),
      )
    const state = {
      result: this.#result,
      progress: this.#progress,
      failure: this.#searchTask.status === TaskStatus.ERROR ? getTaskFailure(this.#searchTask) : undefined,
      hasDeleted: this.#hasDeleted,
      isLoadingRows: this.#extraRowsTask.status === TaskStatus.PENDING,
    }
    return renderSearchStatus(state, this.context)
  }
}

import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import { live } from 'lit/directives/live.js'
import type { SearchResult, Unread } from '../../../protocol/conversation.ts'
import type { Progress } from '../../../protocol/results.ts'
import type { Failure } from '../../contract.ts'
import { renderPath } from '../../text/failures.ts'
import { formatCount, formatNumber, getTitle } from '../../text/format.ts'
import {
  getInputValue,
  renderAlert,
  renderButton,
  renderDaysInput,
  renderLoadFailure,
  renderNote,
  renderRetryButton,
} from '../shared/controls.ts'
import type { ManagerContext } from '../shared/feature.ts'
import { NO_FILTERS, parseDays, type Query, type RowFilter } from '../shared/query.ts'
import type { SessionStore } from '../shared/session-store.ts'

const MAX_LISTED_PATHS = 20

interface SearchState {
  result?: SearchResult
  progress?: Progress
  failure?: Failure
  /** Whether a session has been deleted since the text last changed. */
  hasDeleted: boolean
  /** Whether the rows of hits that `/list` doesn't have are still loading. */
  isLoadingRows: boolean
}

interface FilterOption {
  key: string
  text: string
  patch: Partial<Query>
}

function renderSelect(label: string, options: FilterOption[], selectedKey: string, filter: RowFilter) {
  const handleChange = (event: Event) =>
    filter.updateQuery(options.find(({ key }) => key === getInputValue(event))?.patch)
  return html`<select aria-label=${label} @change=${handleChange}>
    ${options.map(({ key, text }) => html`<option value=${key} .selected=${live(key === selectedKey)}>${text}</option>`)}
  </select>`
}

export function renderFilterFields({ sessions, filter, workspaceNames }: ManagerContext) {
  const { workspace, sort, unusedDays } = filter.query
  const hasUngrouped = workspace === null || sessions.rows?.some((row) => !row.workspace)
  const getKey = (value: Query['workspace']) => value?.id ?? String(value)
  const workspaceOptions = [undefined, ...workspaceNames.all, ...(hasUngrouped ? [null] : [])].map((value) => ({
    key: getKey(value),
    text: value === undefined ? msg('All workspaces') : workspaceNames.getName(value),
    patch: { workspace: value },
  }))
  const createSortOption = (key: Query['sort'], text: string) => ({ key, text, patch: { sort: key } })
  const sortOptions = [
    createSortOption('newest', msg('Newest first')),
    createSortOption('oldest', msg('Oldest first')),
    createSortOption('largest', msg('Largest first')),
  ]
  const isValid = parseDays(unusedDays) !== undefined
  const days = renderDaysInput(unusedDays, isValid, (value) => filter.updateQuery({ unusedDays: value }))
  return html`${renderSelect(msg('Workspace'), workspaceOptions, getKey(workspace), filter)}
    ${renderSelect(msg('Sort'), sortOptions, sort, filter)} <label>${msg(html`Not used for ${days} days`)}</label>`
}

function describeSearch(search: SearchState, matchCount: number, sessions: SessionStore): string {
  const { result, progress, failure, hasDeleted } = search
  if (failure) return msg('The search did not finish, so there may be more.')
  // A pending `/list` may still match a title, and a pending `/status` may report an unfinished delete.
  if (!result || (matchCount === 0 && sessions.isLoading)) {
    if (!progress) return msg('Searching conversations…')
    if (progress.done === progress.total) return msg('Searching long command output…')
    return msg(str`Searching conversations: ${formatNumber(progress.done)} of ${formatNumber(progress.total)}…`)
  }
  if (matchCount > 0) return msg(str`Found in ${formatCount.sessions(matchCount)}.`)
  if (result.unread.length > 0 || sessions.status?.pending.length) return msg('Not found in what could be searched.')
  return hasDeleted ? msg('No session has this text any more.') : msg('No session has this text.')
}

function renderReadErrors(errors: Unread[], sessions: SessionStore) {
  const renderItem = ({ sessionId, ...error }: Unread) => {
    const row = sessionId === undefined ? undefined : sessions.byId.get(sessionId)
    return html`<li>
      <bdi>${row ? getTitle(row) : sessionId}</bdi> <span class="muted" lang="en">${error.message}</span>
      ${renderPath(error)}
    </li>`
  }
  return renderAlert(
    html`<details ?open=${errors.length < 3}>
      <summary>
        ${msg(str`${formatCount.locations(errors.length)} could not be searched in full, and may still have it.`)}
      </summary>
      <ul>
        ${errors.slice(0, MAX_LISTED_PATHS).map(renderItem)}
      </ul>
    </details>`,
  )
}

function renderStrayPaths(paths: string[]) {
  const files = formatCount.files(paths.length)
  return renderAlert(
    html`${msg(str`The text is also in ${files} of command output, of no session here. Leftovers offers such files an hour after their last change, once the DSH that wrote them has quit.`)}
    ${paths.slice(0, MAX_LISTED_PATHS).map((path) => renderPath({ path }))}`,
  )
}

/** One alert for each location outside the listed sessions that has, or may have, the text. */
const renderWarnings = ({ strayPaths, unread }: SearchResult, sessions: SessionStore) => [
  strayPaths.length > 0 ? renderStrayPaths(strayPaths) : nothing,
  unread.length > 0 ? renderReadErrors(unread, sessions) : nothing,
  sessions.status?.pending.length
    ? renderAlert(msg('A delete has not finished, and what it left was not searched. Clear it under Leftovers.'))
    : nothing,
]

/** Reports "no match" only if that is true in every view, regardless of the filters. */
export function renderSearchStatus(search: SearchState, context: ManagerContext) {
  const { sessions, filter } = context
  const { result, failure, isLoadingRows } = search
  // Hits without a row count as matches, so that a failed `/preview` can't hide them.
  const rowlessCount = [...filter.searchHits.keys()].filter((id) => !sessions.byId.has(id)).length
  const matchCount = filter.matches.length + rowlessCount
  const hiddenCount = filter.matches.length - filter.getRows().length
  const summary = html`<span role="status" aria-busy=${!result && !failure}>
      ${describeSearch(search, matchCount, sessions)}
      ${hiddenCount > 0 ? msg(str`This view and its filters hide ${formatCount.matches(hiddenCount)}.`) : nothing}
    </span>
    ${result && matchCount === 0 ? html`<span class="muted">${msg('Images, uploaded files and leftovers are not searched.')}</span>` : nothing}`
  const showAllButton = renderButton(msg('Show all matches'), () => filter.updateQuery({ view: 'all', ...NO_FILTERS }))
  const hasRowless = result && !isLoadingRows && rowlessCount > 0
  return html`<div class="search-status stack">
    ${renderNote(summary, hiddenCount > 0 ? showAllButton : nothing)}
    ${failure ? renderLoadFailure(failure, context) : nothing}
    ${hasRowless ? renderAlert(msg(str`${formatCount.matches(rowlessCount)} could not be listed.`), renderRetryButton(context)) : nothing}
    ${result ? renderWarnings(result, sessions) : nothing}
  </div>`
}

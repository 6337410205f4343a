import type { Snippet } from '../../../protocol/conversation.ts'
import type { Workspace } from '../../../protocol/results.ts'
import { isUnusedFor } from '../../../protocol/selection.ts'
import type { ManagerView } from '../../contract.ts'
import { getTitle } from '../../text/format.ts'
import type { ManagerHost } from './api-client.ts'
import { isSkipped } from './exemptions.ts'
import { type IndexedUsage, isTrashed, type Row, type SessionStore } from './session-store.ts'

export type ListView = Exclude<ManagerView, 'leftovers' | 'rules'>

export interface Query {
  view: ManagerView
  /** `null` matches sessions with no workspace, and `undefined` matches all. */
  workspace: Workspace | null | undefined
  /** The field's raw text. */
  unusedDays: string
  sort: 'newest' | 'oldest' | 'largest'
  /** The list shows the selected rows, regardless of the other fields and the search. */
  showsSelection: boolean
}

export const NO_FILTERS = { workspace: undefined, unusedDays: '' }

interface ViewScope {
  sessions: SessionStore
  isSearching: boolean
}

/**
 * Outside a search, trashed and blank sessions appear only in their own views. Each open tab has a blank session,
 * which may hold a draft, so "Select all" must not include it by default.
 */
const isListed = (row: Row, { isSearching }: ViewScope) =>
  isSearching || (!isTrashed(row) && (!row.blank || row.archived))

const VIEW_PREDICATES: Record<ListView, (row: Row, scope: ViewScope) => boolean> = {
  all: isListed,
  'not-archived': (row, scope) => !row.archived && isListed(row, scope),
  archived: (row, scope) => row.archived && isListed(row, scope),
  trash: isTrashed,
  blank: (row) => row.blank && !isTrashed(row),
  damaged: (row, { sessions }) => sessions.isDamaged(row),
}

export const isListView = (view: string): view is ListView => Object.hasOwn(VIEW_PREDICATES, view)

const normalizeText = (text: string) => text.normalize('NFKC').toLowerCase()

/** Returns 0 for empty `text`, and `undefined` if it is not a whole number. */
export function parseDays(text: string): number | undefined {
  const digits = normalizeText(text).trim()
  return /^\d*$/.test(digits) ? Number(digits) : undefined
}

/** Every word must be in the title. An id must match in full, or a search for "add" would match random ids. */
function createTitleMatcher(text: string): (row: Row) => boolean {
  const words = normalizeText(text).split(/\s+/).filter(Boolean)
  return (row) =>
    words.every((word) => normalizeText(getTitle(row)).includes(word) || word === normalizeText(row.sessionId))
}

export function sortRows(rows: Row[], sort: Query['sort'], usage: IndexedUsage | undefined): Row[] {
  const getBytes = ({ sessionId }: Row) => usage?.byId.get(sessionId)?.bytes ?? 0
  const comparators: Record<Query['sort'], (a: Row, b: Row) => number> = {
    newest: (a, b) => b.lastUsedAt - a.lastUsedAt,
    oldest: (a, b) => a.lastUsedAt - b.lastUsedAt,
    largest: (a, b) => getBytes(b) - getBytes(a) || comparators.newest(a, b),
  }
  return rows.toSorted(comparators[sort])
}

/** The current view, filters and search, and the rows that match them. */
export class RowFilter {
  /** Replaced on every change, so that the list can detect one by identity. */
  query: Query = { view: 'archived', sort: 'newest', showsSelection: false, ...NO_FILTERS }
  /** The search element writes these two. */
  searchText = ''
  searchHits = new Map<string, Snippet[]>()
  /** The rows that match the search, before views and filters. Without a search, all rows. */
  matches: Row[] = []
  /** `skipped` has the rows that match every filter, but that "Not used for" omits for an exemption. */
  #filtered: { listed?: Row[]; skipped?: Row[] } = {}
  readonly #host: ManagerHost
  readonly #sessions: SessionStore

  constructor(host: ManagerHost, sessions: SessionStore) {
    this.#host = host
    this.#sessions = sessions
  }

  /** Recomputes the matching rows. The manager calls it before each render. */
  applyQuery(): void {
    this.matches = this.#findMatches()
    const { workspace, unusedDays } = this.query
    const [dayCount, now] = [parseDays(unusedDays), Date.now()]
    this.#filtered = Object.groupBy(this.matches, (row) => {
      // Ignoring an invalid filter would give "Select all" more rows than intended.
      if (dayCount === undefined || (workspace !== undefined && row.workspace?.id !== workspace?.id)) return 'unmatched'
      if (dayCount === 0) return 'listed'
      if (!isUnusedFor(row, dayCount, now)) return 'unmatched'
      return isSkipped(row) ? 'skipped' : 'listed'
    })
  }

  /** Also resets `showsSelection`, unless `patch` sets it. */
  updateQuery(patch: Partial<Query> = {}): void {
    this.query = { ...this.query, showsSelection: false, ...patch }
    this.#host.requestUpdate()
  }

  /** The rows that `view` lists under the current search and filters, unsorted. */
  getRows(view = this.query.view): Row[] {
    return this.#filterByView(this.#filtered.listed ?? [], view)
  }

  /** The rows that the current view would list too, if they had no exemption. */
  getSkippedRows(): Row[] {
    return this.#filterByView(this.#filtered.skipped ?? [], this.query.view)
  }

  #filterByView(rows: Row[], view: ManagerView): Row[] {
    const scope = { sessions: this.#sessions, isSearching: this.searchText !== '' }
    return isListView(view) ? rows.filter((row) => VIEW_PREDICATES[view](row, scope)) : []
  }

  #findMatches(): Row[] {
    const { rows = [], byId } = this.#sessions
    if (!this.searchText) return rows
    const hitRows = [...this.searchHits.keys()].flatMap((id) => byId.get(id) ?? [])
    return [...new Set([...rows.filter(createTitleMatcher(this.searchText)), ...hitRows])]
  }
}

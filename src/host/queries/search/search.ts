// Searches every session for a text, reports progress, and lists the paths that could not be searched.
import type { SearchHit, SearchResult, Unread } from '../../../protocol/conversation.ts'
import type { Progress } from '../../../protocol/results.ts'
import type { CatalogSnapshot } from '../../home/catalog.ts'
import { listLogs } from '../../log/format.ts'
import type { QuarantineEntry } from '../../purge/quarantine.ts'
import type { Dsh, Stores } from '../../runtime/runtime.ts'
import { type Family, FamilyIndex, isSubagent, type Member } from '../../sessions/families.ts'
import { createListedSummaryReader } from '../../sessions/summary.ts'
import { describeError, RequestError } from '../../util/errors.ts'
import { yieldIfDue } from '../../util/scheduling.ts'
import { createByteFilter, TextMatcher } from './matcher.ts'
import { SnippetCollector } from './snippets.ts'
import { listTranscriptSources, readRowTextFields, searchLogs, searchOutputFiles, type SearchQuery } from './sources.ts'

const PROGRESS_INTERVAL_MS = 25

type ProgressListener = (progress: Progress, found?: SearchHit[]) => void

export interface SearchOptions {
  signal: AbortSignal
  /** Each session is in `found` at most once. The result may have more snippets for it. */
  onProgress: ProgressListener
}

interface SearchTarget {
  family: Family
  snippets: SnippetCollector
}

function buildHit({ family: [root], snippets: collector }: SearchTarget): SearchHit | undefined {
  const snippets = collector.getSnippets()
  return snippets.length > 0 ? { sessionId: root.id, snippets } : undefined
}

/** Finds the sessions that contain `text`. It opens no session, and writes nothing. */
export async function searchSessions(
  dsh: Dsh,
  text: string,
  { signal, onProgress }: SearchOptions,
): Promise<SearchResult> {
  const matcher = new TextMatcher(text)
  try {
    return await new SessionSearch(dsh, { matcher, byteFilter: createByteFilter(matcher), signal }).run(onProgress)
  } catch (error) {
    throw signal.aborted ? new RequestError('cancelled', 'The search was stopped.') : error
  }
}

class SessionSearch {
  readonly #dsh: Dsh
  readonly #query: SearchQuery
  readonly #unread: Unread[] = []
  readonly #strayPaths: string[] = []

  constructor(dsh: Dsh, query: SearchQuery) {
    this.#dsh = dsh
    this.#query = query
  }

  async run(onProgress: ProgressListener): Promise<SearchResult> {
    const { home, stores } = this.#dsh
    const families = await FamilyIndex.read(this.#dsh)
    const targets = (await listFamiliesNewestFirst(stores, families)).map((family) => ({
      family,
      snippets: new SnippetCollector(),
    }))
    using progressBatcher = new ProgressBatcher(onProgress, targets.length)
    const fieldsById = await readRowTextFields(this.#dsh, (error) => this.#recordError(error))

    for (const target of targets) {
      for (const member of target.family) {
        for (const field of fieldsById.get(member.id) ?? []) {
          const match = this.#query.matcher.findMatch(field.text)
          if (match) target.snippets.add(member.id, { ...field, position: null }, match)
        }
        await this.#searchLogs(member, target.snippets).catch((error) => this.#recordError(error, member.id))
        this.#query.signal.throwIfAborted()
        await yieldIfDue()
      }
      progressBatcher.add(1, buildHit(target))
    }
    await this.#searchOutputFiles(targets, progressBatcher).catch((error) => this.#recordError(error))
    progressBatcher.flush()
    return {
      sessions: targets.flatMap((target) => buildHit(target) ?? []),
      unread: [...listUnsearchablePaths(families.snapshot, home.paths.sessions), ...this.#unread],
      strayPaths: this.#strayPaths,
    }
  }

  async #searchLogs(member: Member, snippets: SnippetCollector): Promise<void> {
    if (snippets.isFull) return
    const { stores, work } = this.#dsh
    const { id: sessionId, session } = member
    const errors = await searchLogs(sessionId, listTranscriptSources(stores, member), this.#query, snippets)
    if (session && !stores.sessions.getEvents(session) && work.getCurrentActivity([sessionId]).length > 0) {
      errors.push({ message: "The session is running, and this DSH doesn't show what it hasn't written yet." })
    }
    for (const error of errors) this.#unread.push({ sessionId, ...error })
  }

  async #searchOutputFiles(targets: SearchTarget[], progressBatcher: ProgressBatcher): Promise<void> {
    if (targets.length > 0 && targets.every(({ snippets }) => snippets.isFull)) return
    const targetsByMemberId = new Map(targets.flatMap((target) => target.family.map(({ id }) => [id, target] as const)))
    for (const finding of await searchOutputFiles(this.#dsh, this.#query)) {
      const { sessionId, path } = finding
      if ('error' in finding) {
        this.#unread.push({ sessionId, ...finding.error })
        continue
      }
      const target = sessionId === undefined ? undefined : targetsByMemberId.get(sessionId)
      if (!sessionId || !target) {
        this.#strayPaths.push(path)
        continue
      }
      const isFirstMatch = !buildHit(target)
      target.snippets.add(sessionId, { speaker: 'tool-output', position: null }, finding.match)
      if (isFirstMatch) progressBatcher.add(0, buildHit(target))
    }
  }

  #recordError(error: unknown, sessionId?: string): void {
    this.#query.signal.throwIfAborted()
    this.#unread.push({ sessionId, ...describeError(error) })
  }
}

/** Reports progress in batches: one write for each of thousands of sessions would cost more than the search. */
class ProgressBatcher implements Disposable {
  readonly #listener: ProgressListener
  readonly #progress: Progress
  #pendingHits: SearchHit[] = []
  #timer: NodeJS.Timeout | undefined

  constructor(listener: ProgressListener, total: number) {
    this.#listener = listener
    this.#progress = { done: 0, spared: 0, total }
    this.flush()
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer)
  }

  add(doneCount: number, hit: SearchHit | undefined): void {
    this.#progress.done += doneCount
    if (hit) this.#pendingHits.push(hit)
    this.#timer ??= setTimeout(() => this.flush(), PROGRESS_INTERVAL_MS)
  }

  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#listener({ ...this.#progress }, this.#pendingHits.length > 0 ? this.#pendingHits.splice(0) : undefined)
  }
}

const getCreatedAt = ({ header }: Member) => header?.createdAt ?? 0

/** Each session is in exactly one family. A subagent whose parent no longer exists is the root of its own. */
async function listFamiliesNewestFirst(stores: Stores, families: FamilyIndex): Promise<Family[]> {
  const getListedSummary = createListedSummaryReader(stores)
  const { subagents = [], roots = [] } = Object.groupBy(families.listMembers(), ({ header }) =>
    isSubagent(header) ? 'subagents' : 'roots',
  )
  const visitedIds = new Set<string>()
  const datedFamilies: { family: Family; usedAt: number }[] = []
  for (const root of [...roots, ...subagents.sort((a, b) => getCreatedAt(a) - getCreatedAt(b))]) {
    if (visitedIds.has(root.id)) continue
    const family = families.getFamily(root.id)
    for (const { id } of family) visitedIds.add(id)
    // The times in the logs are not used, because reading them would delay the first results.
    datedFamilies.push({ family, usedAt: Math.max(getCreatedAt(root), getListedSummary(root).lastPromptAt ?? 0) })
    await yieldIfDue()
  }
  return datedFamilies.sort((a, b) => b.usedAt - a.usedAt).map(({ family }) => family)
}

/** The paths in the sessions directory that may contain text, but are not searchable sessions. */
function listUnsearchablePaths(
  { isEmpty, listingErrors, directories, hasDatabase }: CatalogSnapshot,
  root: string,
): Unread[] {
  const misnamedDirectories = directories.filter(({ id, header }) => id === undefined && header)
  return [
    ...(isEmpty ? [] : listingErrors.map(describeError)),
    ...misnamedDirectories.map(({ path }) => ({
      message: 'This directory has a log, but its name is not a session id.',
      path,
    })),
    ...(hasDatabase ? [{ message: "Sessions in DSH's SQLite backend can't be searched.", path: root }] : []),
  ]
}

/** The logs that an unfinished purge left in the quarantine. They are no longer sessions, so they are not searched. */
export const listQuarantinedLogs = (unfinished: QuarantineEntry[]): Unread[] =>
  unfinished
    .filter(({ directory }) => listLogs(directory).length > 0)
    .map(({ id, directory }) => ({ sessionId: id, path: directory, message: 'A delete has not removed this log yet.' }))

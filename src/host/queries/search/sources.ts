// The sources that a search reads: session logs, rows in DSH's stores, and spill and command output files.
import { createReadStream, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { Fault } from '../../../protocol/receipt.ts'
import { readStoreFile } from '../../home/stores/store-file.ts'
import { type CacheRow, FEEDBACK, PROJECTION_CACHE, type TableSpec } from '../../home/stores/tables.ts'
import { TempDirectory } from '../../home/temp-directory.ts'
import { listLogs } from '../../log/format.ts'
import { collectText, Deduplicator, JsonNode, type TextField } from '../../log/text.ts'
import {
  type ByteFilter,
  getFirstPosition,
  readTranscript,
  type TranscriptEntry,
  type TranscriptSource,
} from '../../log/transcript.ts'
import { copyString, MATCH_OVERLAP } from '../../log/truncator.ts'
import type { HomeAndStores, Stores } from '../../runtime/runtime.ts'
import type { Member } from '../../sessions/families.ts'
import { describeDamagedLog } from '../../sessions/references.ts'
import { append } from '../../util/collections.ts'
import { describeError, isMissing, StepError } from '../../util/errors.ts'
import { ignoreMissing, statPath } from '../../util/files.ts'
import { parseJsonObject, toFields, toList } from '../../util/json.ts'
import { yieldIfDue } from '../../util/scheduling.ts'
import { readTraceInventory } from '../inventory.ts'
import type { Match, TextMatcher } from './matcher.ts'
import type { SnippetCollector } from './snippets.ts'

const CHUNK_BYTES = 128 * 1024

export interface SearchQuery {
  matcher: TextMatcher
  byteFilter: ByteFilter
  signal: AbortSignal
}

/**
 * Adds the matches in one session's logs to `snippets`, until it is full. Returns an error for each log not read in
 * full.
 */
export async function searchLogs(
  id: string,
  sources: TranscriptSource[],
  query: SearchQuery,
  snippets: SnippetCollector,
): Promise<Fault[]> {
  const { matcher, byteFilter, signal } = query
  const errors = new Map<TranscriptSource, Fault>()
  for (const [logIndex, source] of sources.entries()) {
    if (snippets.isFull) break
    const deduplicator = new Deduplicator()
    const onEntry = (entry: TranscriptEntry) => {
      const match = matcher.findMatch(entry.text)
      if (!match || deduplicator.isDuplicate(entry)) return true
      const position = entry.position === null ? null : getFirstPosition(logIndex) + entry.position
      snippets.add(id, { ...entry, position }, match)
      return !snippets.isFull
    }
    const onDamage = () => errors.set(source, describeDamagedLog(source.log))
    try {
      await readTranscript(source, { matchFilter: matcher, byteFilter, signal, onDamage, onEntry })
    } catch (error) {
      signal.throwIfAborted()
      const wasDeleted = isMissing(error) && source.log !== undefined && !statPath(source.log)
      if (!wasDeleted) errors.set(source, describeError(error))
    }
  }
  return [...errors.values()]
}

/** Every log of a session, in the order of the log index in a position. The first is the one that DSH uses. */
export function listTranscriptSources(stores: Stores, { directories, session }: Member): TranscriptSource[] {
  for (const { path, link } of directories) if (link) statSync(path) // Throws for a dangling link, which may hide a log.
  const [log, ...olderLogs] = directories.flatMap(({ path }) => listLogs(path))
  return [{ log, events: session && (() => stores.sessions.getEvents(session)) }, ...olderLogs.map((log) => ({ log }))]
}

async function readRows<Row>({ home, stores }: HomeAndStores, spec: TableSpec<Row>): Promise<[string, unknown][]> {
  const table = stores.getTable(spec)
  if (table) return [...table.entries()]
  const storeFile = await readStoreFile(home.rowFiles.getStoreFile(spec))
  const rows = Object.entries(storeFile?.tables?.[spec.table] ?? {})
  for (const { key, path } of home.rowFiles.listRecordFiles(spec)) {
    const file = parseJsonObject<{ record: unknown }>((await readFile(path, 'utf8').catch(ignoreMissing)) ?? '{}')
    if (!file) throw new StepError("One of DSH's storage files is not valid JSON.", path)
    rows.push([key, file.record ?? file])
  }
  return rows
}

const getCachedTitles = (row: unknown) => [(toFields(row) as CacheRow).rows?.title?.val]
const getFeedbackNotes = (row: unknown) => toList(toFields(row).items).map((item) => toFields(item).note)

/**
 * Reads the text in DSH's stores, by session id: cached titles and, on early releases, feedback notes. If one store is
 * unreadable, `onError` is called and the other is still read.
 */
export async function readRowTextFields(
  dsh: HomeAndStores,
  onError: (error: unknown) => void,
): Promise<Map<string, TextField[]>> {
  const fieldsById = new Map<string, TextField[]>()
  const collectFields = async <Row>(
    spec: TableSpec<Row>,
    speaker: TextField['speaker'],
    getTexts: (row: unknown) => unknown[],
  ) => {
    for (const [id, row] of await readRows(dsh, spec)) {
      for (const text of getTexts(row)) append(fieldsById, id, { speaker, ...collectText(new JsonNode(text)) })
      await yieldIfDue()
    }
  }
  await collectFields(PROJECTION_CACHE, 'title', getCachedTitles).catch(onError)
  await collectFields(FEEDBACK, 'note', getFeedbackNotes).catch(onError)
  return fieldsById
}

/** `sessionId` is undefined if no session of this home owns the file. */
type OutputFinding = { sessionId: string | undefined; path: string } & FileOutcome
type FileOutcome = { match: Match } | { error: Fault }

async function searchFile(path: string, { matcher, signal }: SearchQuery): Promise<FileOutcome | undefined> {
  let window = ''
  try {
    for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: CHUNK_BYTES, signal })) {
      window = window.slice(-MATCH_OVERLAP) + chunk
      const [excerpt] = matcher.findExcerpts(window)
      const match = excerpt === undefined ? undefined : matcher.findMatch(copyString(excerpt))
      if (match) return { match }
    }
    return undefined
  } catch (error) {
    signal.throwIfAborted()
    return isMissing(error) ? undefined : { error: describeError(error) }
  }
}

/** Searches spill and command output. Finding a file's owner requires reading logs, so that is done only after a match. */
export async function searchOutputFiles(dsh: HomeAndStores, query: SearchQuery): Promise<OutputFinding[]> {
  const tempDirectory = new TempDirectory(dsh.home.paths)
  const outcomes = new Map<string, FileOutcome>()
  for (const path of [...tempDirectory.listOutputs(), ...tempDirectory.listSpills()]) {
    const outcome = await searchFile(path, query)
    if (outcome) outcomes.set(path, outcome)
  }
  if (outcomes.size === 0) return []
  const { findings } = await readTraceInventory(dsh, query.signal)
  const ownerIdsByPath = new Map(
    findings.map(({ key, sessionId, coOwnerIds = [] }) => [key, [sessionId, ...coOwnerIds]]),
  )
  return [...outcomes].flatMap(([path, outcome]) =>
    (ownerIdsByPath.get(path) ?? [undefined]).map((sessionId) => ({ sessionId, path, ...outcome })),
  )
}

// A log's text fields in conversation order, each with its position. Search and the reader both consume them.
import { type Fields, toFields, toList, toOptionalString } from '../util/json.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import type { SessionEvent } from './format.ts'
import { decodeLine, parseRawRecord, type RawRecord, readRecords } from './records.ts'
import { getBlockKey, isDeltaType, StreamAssembler } from './streams.ts'
import { getChunkFields, getStepKey, getTextFields, TEXTLESS_TYPES, toStreamChunk } from './text-fields.ts'
import { collectText, JsonNode, type TextField } from './text.ts'
import { type MatchFilter, Truncator } from './truncator.ts'

/** What follows the prefix of a stream's record. */
const CHUNK_PREFIX = /"time0?":\d+,"data":\{"turn":(\d+),"step":(\d+),(?:"chunk":\{"type":"([\w-]+)",)?"index":(\d+),/y
/** After one of these, a stream that hasn't ended never will. A retry uses the same turn, step and index again. */
const STREAM_END_TYPES = new Set<unknown>(['finish', 'assistant/message', 'llm/retry', 'step/end', 'turn/end'])
const MAX_DEFERRED_BYTES = 256 * 1024
const ENTRIES_PER_SLICE = 500
const MAX_TEXT_LENGTH = 2 * 1024 * 1024
const TRUNCATION_CHUNK_LENGTH = 64 * 1024

// A position (`at` on the wire) encodes a log index, an event's `seq` and a field index in one number. An event's `seq`
// is stable when it is flushed, but not across generations of the log.
const FIELDS_PER_EVENT = 2 ** 16
const EVENTS_PER_LOG = 2 ** 30
const POSITIONS_PER_LOG = EVENTS_PER_LOG * FIELDS_PER_EVENT

export interface TranscriptEntry extends TextField {
  /** Its position in the log, or `null` if it is not part of the conversation. */
  position: number | null
  time: number | null
}

/** Returns false only for a `RawRecord.line` that can't contain a match. */
export type ByteFilter = (line: string) => boolean

export interface TranscriptSource {
  /** Missing for an open session that has none yet. */
  log: string | undefined
  /** An open session's events, which may be ahead of its log. */
  events?(): readonly SessionEvent[] | undefined
}

export interface TranscriptOptions {
  matchFilter: MatchFilter
  byteFilter?: ByteFilter
  signal: AbortSignal
  onDamage(): void
  /** Gets each entry, duplicates included, and nearly in order. Returns whether to continue. */
  onEntry(entry: TranscriptEntry): boolean
}

/** The position relative to the start of its log. Returns `null` if `seq` is not an integer in range. */
function getPosition(seq: number, fieldIndex: number): number | null {
  const isUsable = Number.isInteger(seq) && seq >= 0 && seq < EVENTS_PER_LOG
  return isUsable ? seq * FIELDS_PER_EVENT + Math.min(fieldIndex, FIELDS_PER_EVENT - 1) : null
}

/** The log that DSH uses has index 0. */
export const getFirstPosition = (logIndex: number): number => logIndex * POSITIONS_PER_LOG

export const getLogIndex = (position: number): number => Math.floor(position / POSITIONS_PER_LOG)

export const isSameEvent = (a: number, b: number): boolean =>
  Math.floor(a / FIELDS_PER_EVENT) === Math.floor(b / FIELDS_PER_EVENT)

export async function readTranscript({ log, events }: TranscriptSource, options: TranscriptOptions): Promise<void> {
  const { matchFilter, byteFilter, signal, onDamage, onEntry } = options
  const builder = new TranscriptBuilder(byteFilter)
  const emitEntries = async (entries: TranscriptEntry[]) => {
    for (const [index, entry] of entries.entries()) {
      if (index % ENTRIES_PER_SLICE === 0) await yieldIfDue()
      if (!onEntry(entry.text.length > MAX_TEXT_LENGTH ? await truncateEntry(entry, matchFilter) : entry)) return false
    }
    return true
  }
  try {
    for await (const { records, bytes } of log === undefined ? [] : readRecords(log, { onDamage, matchFilter })) {
      signal.throwIfAborted()
      const entries = builder.readBatch(records, bytes.length)
      if (entries.length > 0 && !(await emitEntries(entries))) return
    }
    const inMemoryEvents = events?.() ?? []
    const lastSeq = inMemoryEvents.length > 0 ? (builder.lastSeq ?? -1) : -1
    for (const event of inMemoryEvents.slice(inMemoryEvents.findLastIndex(({ seq }) => seq <= lastSeq) + 1)) {
      signal.throwIfAborted()
      await yieldIfDue()
      if (!(await emitEntries(builder.readEvent(event)))) return
    }
    await emitEntries(builder.end())
  } finally {
    if (builder.hasInvalidLine) onDamage()
  }
}

/**
 * Only an in-memory event can exceed `MAX_TEXT_LENGTH`. The truncated text has no segments, since their offsets no
 * longer apply.
 */
async function truncateEntry(entry: TranscriptEntry, matchFilter: MatchFilter): Promise<TranscriptEntry> {
  const truncator = new Truncator(matchFilter)
  for (let start = 0; start < entry.text.length; start += TRUNCATION_CHUNK_LENGTH) {
    truncator.add(entry.text.slice(start, start + TRUNCATION_CHUNK_LENGTH))
    await yieldIfDue()
  }
  return { ...entry, text: truncator.end(), segments: [] }
}

const toNumber = (value: unknown) => (typeof value === 'number' ? value : null)

const getSeq = ({ seq, seq0 }: Fields) => Number(toOptionalString(seq ?? seq0))

function toEntry(record: Fields, field: TextField, fieldIndex: number): TranscriptEntry {
  const isOutsideConversation = field.isDerived || field.speaker === 'title' || field.speaker === 'note'
  const position = isOutsideConversation ? null : getPosition(getSeq(record), fieldIndex)
  return { ...field, position, time: toNumber(record.time ?? record.time0) }
}

/**
 * Most of a log is deltas of blocks that are later logged complete, so deltas are parsed only if the complete block
 * does not follow. With a byte filter, other records are skipped too.
 */
class TranscriptBuilder {
  readonly #byteFilter: ByteFilter
  readonly #assembler = new StreamAssembler<TranscriptEntry>()
  readonly #deferredDeltas = new Map<string, RawRecord[]>()
  #deferredBytes = 0
  #lastRecord: RawRecord | undefined
  #entries: TranscriptEntry[] = []
  hasInvalidLine = false

  constructor(byteFilter: ByteFilter = () => true) {
    this.#byteFilter = byteFilter
  }

  /** The `seq` of the last event so far, if the last complete line has one. */
  get lastSeq(): number | undefined {
    const { seq, seq0, data } = (this.#lastRecord && parseRawRecord(this.#lastRecord)) ?? {}
    return typeof seq0 === 'number' ? seq0 + toList(toFields(data).dt).length : (toNumber(seq) ?? undefined)
  }

  readBatch(records: RawRecord[], byteCount: number): TranscriptEntry[] {
    for (const record of records) this.#readRecord(record)
    this.#deferredBytes = this.#deferredDeltas.size > 0 ? this.#deferredBytes + byteCount : 0
    if (this.#deferredBytes > MAX_DEFERRED_BYTES) this.#parseDeferred()
    return this.#takeEntries()
  }

  readEvent(event: SessionEvent): TranscriptEntry[] {
    this.#parseDeferred()
    this.#readParsed(toFields(event))
    return this.#takeEntries()
  }

  end(): TranscriptEntry[] {
    this.#endStreams()
    return this.#takeEntries()
  }

  #takeEntries(): TranscriptEntry[] {
    const entries = this.#entries.concat(this.#assembler.flushIfFull())
    this.#entries = []
    return entries
  }

  #readRecord(record: RawRecord): void {
    const { line, type, isTerminated } = record
    if (isTerminated) this.#lastRecord = record
    if (type === undefined || !isTerminated) return this.#parseRecord(record)
    if (type === 'assistant/chunk' || isDeltaType(type)) return this.#readChunkRecord(record)
    if (STREAM_END_TYPES.has(type)) this.#endStreams()
    if (TEXTLESS_TYPES.has(type)) return
    if (this.#byteFilter(line) || (type.startsWith('assistant/') && line.includes('"stream":')))
      this.#parseRecord(record)
  }

  #readChunkRecord(record: RawRecord): void {
    CHUNK_PREFIX.lastIndex = record.prefixLength
    const [, turn, step, type = record.type, index] = CHUNK_PREFIX.exec(record.line) ?? []
    const key = getBlockKey(`${turn}:${step}`, index)
    if (isDeltaType(type) && index !== undefined) return this.#deferDelta(key, record)
    if (type === 'block-start') return
    if (type !== 'block-end' || !record.line.endsWith('}}}}')) return this.#parseRecord(record)
    this.#deferredDeltas.delete(key)
    this.#assembler.discard(key)
    if (this.#byteFilter(record.line)) this.#parseRecord(record)
  }

  /**
   * Not with the shared `append`: its other callers keep their lists for long, so V8 allocates them all in its old
   * generation, where a dead list would retain its batch until a full collection.
   */
  #deferDelta(key: string, record: RawRecord): void {
    const records = this.#deferredDeltas.get(key) ?? []
    records.push(record)
    this.#deferredDeltas.set(key, records)
  }

  #parseDeferred(): void {
    if (this.#deferredDeltas.size === 0) return
    const records = [...this.#deferredDeltas.values()].flat()
    this.#deferredDeltas.clear()
    this.#deferredBytes = 0
    for (const record of records) this.#parseRecord(record)
  }

  #endStreams(): void {
    this.#parseDeferred()
    for (const entry of this.#assembler.flush()) this.#entries.push(entry)
  }

  /** A line that is not JSON becomes one field verbatim, so that it is still searched. */
  #parseRecord(record: RawRecord): void {
    const parsed = parseRawRecord(record)
    if (parsed) return this.#readParsed(parsed)
    const { type = '', seq, isTerminated } = record
    const line = decodeLine(record)
    if (line === '') return
    this.hasInvalidLine ||= isTerminated
    if (TEXTLESS_TYPES.has(type)) return
    const text = isDeltaType(type) ? line.replaceAll('","', '') : line
    this.#addFields({ seq }, [{ speaker: 'context', ...collectText(new JsonNode(text, seq)) }])
  }

  #readParsed(record: Fields): void {
    const node = new JsonNode(record, toNumber(record.seq ?? record.seq0) ?? undefined)
    if (record.type !== 'assistant/chunk' && !isDeltaType(record.type)) {
      if (STREAM_END_TYPES.has(record.type)) this.#endStreams()
      return this.#addFields(record, getTextFields(node))
    }
    const data = node.get('data')
    const step = getStepKey(data)
    const chunk = data.get('chunk').value ? toStreamChunk(data.get('chunk')) : toStreamChunk(data, record.type)
    if (STREAM_END_TYPES.has(chunk.type)) this.#endStreams()
    if (isDeltaType(chunk.type)) this.#parseDeferred() // Earlier deltas come first.
    this.#assembler.read(step, chunk, (field) => toEntry(record, field, 0))
    this.#addFields(record, getChunkFields(chunk, step))
  }

  #addFields(record: Fields, fields: TextField[]): void {
    for (const [index, field] of fields.entries())
      if (field.text !== '') this.#entries.push(toEntry(record, field, index))
  }
}

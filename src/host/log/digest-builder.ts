// Collects a digest's fields from the records of one log. Most records are counted from their prefix alone.
import { toFields, toList } from '../util/json.ts'
import { ActivityTracker } from './activity.ts'
import { SHELL_TOOLS } from './calls.ts'
import { type Header, parseHeader, type SessionEvent } from './format.ts'
import { decodeLine, parseRawRecord, type RawRecord } from './records.ts'

/** A packed row has one `dt` value between each pair of consecutive chunks. */
const DELAY_LIST = /[^[]{0,200}"dt":\[([^\]]*)/y
const PARSED_TYPES = new Set([
  'user/message',
  'session/title',
  'session/end-seed',
  'subagent/descriptor',
  'agent-preset/selected',
])
/** Every DSH knows this type, and it is most of a short log. */
const NEVER_IGNORABLE_TYPE = 'request/header'
const SHELL_TOOL_NAMES = SHELL_TOOLS.map((name) => `"name":"${name}"`)
const BACKGROUND_WORK_TYPE = /^(?:job\/|plugin:worktree\/)/

export interface DigestFields {
  header: Header | undefined
  title: string | null
  /** The preset that was selected last. It overrides the header's. */
  presetId: string | undefined
  /** Copying a history preserves its message ids, so this is equal in all copies of a session. */
  firstMessageId: string | undefined
  /** Whether the session is a copy that was given another preset. */
  isContinued: boolean
}

type StoredRecord = SessionEvent & { seq0: number; ignorable: boolean }

interface EventData {
  id?: string
  title?: string
  label?: string
  inherited?: boolean
  agentPreset?: string
  source?: { kind?: string; references?: { sessionId?: unknown }[] }
}

function countItems(commaSeparated: string): number {
  let count = commaSeparated === '' ? 0 : 1
  for (let index = -1; (index = commaSeparated.indexOf(',', index + 1)) >= 0;) count++
  return count
}

/** Tests the short string first: a search for a rare first letter is ten times as fast, and nearly always fails. */
const mentionsJob = (line: string) => line.includes('job ') && line.includes('background job ')

/**
 * Tells from unparsed lines whether a session may have files that no token names: it had a job or a worktree, or a
 * command failed or never ended. It may give a false positive, which `readEvidence` then resolves.
 */
class UnnamedFileDetector {
  #isDetected = false
  #openCallCount = 0
  /** Whether any call since `#openCallCount` was last 0 is a shell call. */
  #hasShellCall = false

  get isDetected(): boolean {
    return this.#isDetected || this.#openCallCount > 0
  }

  read(type: string, line: string): void {
    if (type === 'tool/call') {
      const hadShellCall = this.#openCallCount > 0 && this.#hasShellCall
      this.#hasShellCall = hadShellCall || SHELL_TOOL_NAMES.some((name) => line.includes(name))
      this.#openCallCount++
    } else if (type.startsWith('tool/')) {
      this.#isDetected ||= mentionsJob(line) || (this.#hasShellCall && line.includes('"isError":true'))
      // Compaction writes a result again, and that duplicate closes no call.
      if (type === 'tool/result' && this.#openCallCount > 0) this.#openCallCount--
    } else this.#isDetected ||= BACKGROUND_WORK_TYPE.test(type)
  }
}

export class DigestBuilder {
  readonly fields: DigestFields = {
    header: undefined,
    title: null,
    presetId: undefined,
    firstMessageId: undefined,
    isContinued: false,
  }
  readonly activity = new ActivityTracker()
  readonly quotedIds = new Set<string>()
  /** The event types in the log, except those of `ignorable` events. */
  readonly types = new Set<string>()
  /** Whether a line is not a valid record, or is out of sequence. */
  isBroken = false
  readonly #unnamedFiles = new UnnamedFileDetector()
  #endsMidLine = false
  #nextSeq: number | undefined
  #seedEndSeq: number | undefined

  /** Also true after an unreadable line, which may be any record. */
  get mayHaveUnnamedFiles(): boolean {
    return this.#unnamedFiles.isDetected || this.#endsMidLine || this.isBroken
  }

  read(record: RawRecord): void {
    this.#endsMidLine = !record.isTerminated
    if (this.#endsMidLine) return
    if (this.#nextSeq === undefined) this.#readHeader(record)
    else if (!this.#readPrefix(record)) this.#parseRecord(record)
  }

  #readHeader(record: RawRecord): void {
    this.fields.header = parseHeader(decodeLine(record))
    this.#seedEndSeq = this.fields.header?.seedLength
    this.#nextSeq = 0
  }

  /** Returns false if the record has to be parsed. */
  #readPrefix({ line, type, seq, isPacked, prefixLength }: RawRecord): boolean {
    if (type === undefined || PARSED_TYPES.has(type) || !line.endsWith('}')) return false
    if (seq === undefined) {
      if (this.isBroken) this.types.add(type) // There is no sequence left to check.
      return this.isBroken
    }
    if (isPacked) {
      DELAY_LIST.lastIndex = prefixLength
      const delays = DELAY_LIST.exec(line)?.[1]
      if (delays !== undefined) this.#advanceSeq(seq, 1 + countItems(delays))
      return delays !== undefined
    }
    if (this.activity.needsRecord(type, line)) return false
    if (!this.types.has(type) && type !== NEVER_IGNORABLE_TYPE && line.includes('ignorable"')) return false
    this.types.add(type)
    this.#advanceSeq(seq, 1)
    this.#unnamedFiles.read(type, line)
    return true
  }

  #parseRecord(record: RawRecord): void {
    const { type, seq, seq0, time = 0, data, ignorable } = parseRawRecord<StoredRecord>(record) ?? {}
    if (typeof seq0 === 'number') return this.#advanceSeq(seq0, 1 + toList(toFields(data).dt).length)
    if (typeof type !== 'string' || typeof seq !== 'number') {
      this.isBroken = true
      return
    }
    this.#advanceSeq(seq, 1)
    this.#unnamedFiles.read(type, record.line)
    if (!ignorable) this.types.add(type)
    this.activity.read({ type, seq, time, data })
    this.#updateFields({ type, seq, time, data })
  }

  #updateFields({ type, seq, data }: SessionEvent): void {
    const { id, title, label, inherited, source, agentPreset } = (data ?? {}) as EventData
    if (type === 'session/title' && typeof title === 'string') this.fields.title = title
    if (type === 'subagent/descriptor' && typeof label === 'string') this.fields.title = label
    if (type === 'session/end-seed' && inherited) this.#seedEndSeq = seq + 1
    if (type === 'agent-preset/selected') {
      this.fields.isContinued = seq === this.#seedEndSeq
      this.fields.presetId = agentPreset
    }
    if (type !== 'user/message') return
    if (typeof id === 'string') this.fields.firstMessageId ??= id
    for (const { sessionId } of source?.kind === 'session-reference' ? (source.references ?? []) : []) {
      if (typeof sessionId === 'string') this.quotedIds.add(sessionId)
    }
  }

  #advanceSeq(seq: number, eventCount: number): void {
    if (seq !== this.#nextSeq) this.isBroken = true
    this.#nextSeq = seq + eventCount
  }
}

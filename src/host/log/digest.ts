// Computes a session's digest, the few fields that callers need from its log, in one pass.
import type { ActivityTimes } from './activity.ts'
import { DigestBuilder, type DigestFields } from './digest-builder.ts'
import { type RawRecord, readRecords } from './records.ts'
import { TokenCollector } from './tokens.ts'
import type { MatchFilter } from './truncator.ts'

const MAX_RETAINED_BYTES = 1024 * 1024
const MAX_TYPE_LISTS = 1000

/** Nearly every log has one of a few type lists, so each list is stored once. */
const internedTypeLists = new Map<string, readonly string[]>()

export interface Digest extends DigestFields, ActivityTimes {
  /** The generation that DSH uses. */
  log: string | undefined
  /** The ids of the sessions that the log quotes. */
  quotedIds: readonly string[]
  /** The tokens of the shared files that it names. */
  tokens: readonly number[]
  /** If false, `readEvidence` would find no file that the session owns. */
  mayHaveFiles: boolean
  /** The event types that DSH must support in order to open the session. */
  types: readonly string[]
  /** Whether a frame, a line or the `seq` order is invalid. */
  isBroken: boolean
  /** The path of a log that is partly undecodable, and so may name any file. */
  undecodableLog: string | undefined
}

function internTypeList(types: Set<string>): readonly string[] {
  const key = JSON.stringify([...types].sort())
  // Each type is a sliced string, which would retain its whole batch. `JSON.parse` makes copies.
  const list: readonly string[] = internedTypeLists.get(key) ?? JSON.parse(key)
  if (internedTypeLists.size < MAX_TYPE_LISTS) internedTypeLists.set(key, list)
  return list
}

async function scanLog(log: string, collector: TokenCollector, signal?: AbortSignal) {
  const builder = new DigestBuilder()
  let hasUndecodableData = false
  let records: RawRecord[] | undefined = []
  let byteCount = 0
  const onDamage = (_path: string, isZeroTail?: boolean) => {
    builder.isBroken = true
    hasUndecodableData ||= !isZeroTail
    records = undefined
  }
  const matchFilter: MatchFilter = {
    needsAll: true,
    findExcerpts(text) {
      collector.read(Buffer.from(text))
      return []
    },
    // The records are not reusable: another consumer's filter would retain other parts of the line.
    onLongLine: () => (records = undefined),
  }
  for await (const batch of readRecords(log, { onDamage, matchFilter })) {
    signal?.throwIfAborted()
    collector.read(batch.bytes)
    byteCount += batch.bytes.length
    if (byteCount > MAX_RETAINED_BYTES) records = undefined
    for (const record of batch.records) {
      builder.read(record)
      records?.push(record)
    }
  }
  return { log, builder, hasUndecodableData, records }
}

/**
 * `logs` are the generations of one session's log, newest first. Older ones are scanned only for file references. For a
 * single short, intact log, `records` has all its records, so that a second consumer need not decode it again.
 */
export async function readDigest(
  logs: readonly string[],
  signal?: AbortSignal,
): Promise<{ digest: Digest; records?: RawRecord[] }> {
  const collector = new TokenCollector()
  const generations = []
  for (const log of logs) generations.push(await scanLog(log, collector, signal))
  const { fields, activity, quotedIds, types, isBroken } = generations[0]?.builder ?? new DigestBuilder()
  const digest = {
    ...fields,
    ...activity.times,
    log: logs[0],
    quotedIds: [...quotedIds],
    tokens: [...collector.tokens],
    mayHaveFiles: collector.tokens.size > 0 || generations.some(({ builder }) => builder.mayHaveUnnamedFiles),
    types: internTypeList(types),
    isBroken: isBroken || !fields.header,
    undecodableLog: generations.find(({ hasUndecodableData }) => hasUndecodableData)?.log,
  }
  return { digest, records: logs.length === 1 ? generations[0]?.records : undefined }
}

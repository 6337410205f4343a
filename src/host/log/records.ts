// The one reader of a log's records. Parsing takes many times as long as decoding, so each record comes unparsed, with
// the `type` and `seq` from its first bytes, and its consumer parses only those that it needs.
import { type Fields, parseJsonObject } from '../util/json.ts'
import { readLineBlocks } from './lines.ts'
import type { MatchFilter } from './truncator.ts'
import type { OnDamage } from './zstd.ts'

/** How DSH begins a line. A packed row of stream chunks has `seq0` instead of `seq`. */
const RECORD_PREFIX = /\{"type":"([^"\\\n]+)",(?:"seq(0)?":(\d+),)?/y
const OBJECT_START = /^\{\s*["}]/

export interface RawRecord {
  /** The line's bytes as Latin-1, which is much cheaper to decode than UTF-8. ASCII reads the same in both. */
  line: string
  /** Missing unless the line matches `RECORD_PREFIX`. The consumer must then parse the line to get it. */
  type: string | undefined
  seq: number | undefined
  isPacked: boolean
  /** The length of the part of `line` that holds `type` and `seq`. */
  prefixLength: number
  /** A last line without a line break is a write in progress, or one that a kill interrupted. */
  isTerminated: boolean
}

export interface RecordBatch {
  records: RawRecord[]
  /** The same lines as bytes, valid until the next batch is requested. */
  bytes: Buffer
}

export interface ReadOptions {
  /** If it returns, reading resumes after the damage. By default it throws. */
  onDamage?: OnDamage
  /** A byte offset in the file, at which a frame or a line starts. */
  start?: number
  /** Selects the excerpts to retain from the middle of a line that is truncated. */
  matchFilter?: MatchFilter
}

function splitRecords(bytes: Buffer): RawRecord[] {
  const text = bytes.toString('latin1')
  const records: RawRecord[] = []
  for (let start = 0; start < text.length;) {
    const lineBreak = text.indexOf('\n', start)
    const end = lineBreak < 0 ? text.length : lineBreak
    RECORD_PREFIX.lastIndex = start
    const prefix = RECORD_PREFIX.exec(text)
    records.push({
      line: text.slice(start, end),
      type: prefix?.[1],
      seq: prefix?.[3] === undefined ? undefined : Number(prefix[3]),
      isPacked: prefix?.[2] !== undefined,
      prefixLength: prefix?.[0].length ?? 0,
      isTerminated: lineBreak >= 0,
    })
    start = end + 1
  }
  return records
}

/** In batches of bounded size, because an `await` for each record would cost more than reading it. */
export async function* readRecords(path: string, options: ReadOptions = {}): AsyncGenerator<RecordBatch> {
  for await (const bytes of readLineBlocks(path, options.onDamage, options.start, options.matchFilter)) {
    yield { records: splitRecords(bytes), bytes }
  }
}

export const decodeLine = ({ line }: RawRecord): string => Buffer.from(line, 'latin1').toString().trim()

/** Returns `undefined` if the line is not a JSON object. */
export function parseRawRecord<Shape = Fields>(record: RawRecord): Partial<Shape> | undefined {
  const line = decodeLine(record)
  // The pattern rejects most invalid lines first, because a parse that throws is 100 times slower.
  return OBJECT_START.test(line) ? parseJsonObject<Shape>(line) : undefined
}

// Reads a log's text, compressed or not: in chunks, in blocks of complete lines, or only its start.
import { statSync } from 'node:fs'
import { basename } from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { StepError } from '../util/errors.ts'
import { readAt, readChunks } from '../util/reading.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { filterLogNames } from './format.ts'
import { RecordTruncator } from './record-truncator.ts'
import { type MatchFilter, NOTICE_FILTER, Truncator } from './truncator.ts'
import { isCompressed, type OnDamage, readFirstFrame, readFrames, type SingleFrame } from './zstd.ts'

const NEWLINE = 0x0a
const LINE_BREAK = Buffer.of(NEWLINE)
const BLOCK_BYTES = 64 * 1024
/** Parsing a line of this length takes up to 30 ms, if it is all tiny values. */
const MAX_LINE_BYTES = 256 * 1024

function failOnDamage(path: string): never {
  throw new StepError("A session's log is damaged.", path)
}

/**
 * Yields a log's text in chunks of bounded size, each valid only until the next is requested. If `onDamage` returns,
 * reading resumes after the damage.
 */
export function readLog(path: string, onDamage: OnDamage = failOnDamage, start = 0): AsyncGenerator<Buffer> {
  return isCompressed(path) ? readFrames(path, onDamage, start) : readChunks(path, start, statSync(path).size)
}

/**
 * The length of the complete lines at the start of `bytes`: up to one block, or one longer line. 0 if there is none.
 */
const getCompleteLinesLength = (bytes: Buffer) =>
  bytes.subarray(0, BLOCK_BYTES).lastIndexOf(NEWLINE) + 1 || bytes.subarray(0, MAX_LINE_BYTES).indexOf(NEWLINE) + 1

/**
 * Yields a file's bytes in blocks of complete lines, each valid only until the next is requested. A line of more than
 * `MAX_LINE_BYTES` is truncated around the excerpts that `matchFilter` finds; in a log, it remains one line of valid
 * JSON.
 */
export async function* readLineBlocks(
  path: string,
  onDamage: OnDamage = failOnDamage,
  start = 0,
  matchFilter: MatchFilter = NOTICE_FILTER,
): AsyncGenerator<Buffer> {
  const line = new LineBuffer(path, matchFilter, () => onDamage(path))
  let followsDamage = false
  const handleDamage: OnDamage = (_path, isZeroTail) => {
    followsDamage = true
    onDamage(path, isZeroTail)
  }
  for await (const chunk of readLog(path, handleDamage, start)) {
    // Terminate the line that the damage interrupted, so that it does not merge with the next one.
    if (followsDamage && !line.isEmpty) yield line.end(LINE_BREAK)
    followsDamage = false
    for (let rest = chunk; rest.length > 0;) {
      if (rest !== chunk || !line.isEmpty) await yieldIfDue()
      // Only a line that spans two chunks is copied.
      const length = line.isEmpty ? getCompleteLinesLength(rest) : rest.subarray(0, BLOCK_BYTES).indexOf(NEWLINE) + 1
      const consumed = rest.subarray(0, length || BLOCK_BYTES)
      if (length > 0) yield line.end(consumed)
      else line.add(consumed)
      rest = rest.subarray(consumed.length)
    }
  }
  if (!line.isEmpty) yield line.end(Buffer.alloc(0))
}

/** The first frame of a compressed log, or the first block of any other. */
export function readLogStart(path: string): SingleFrame {
  return isCompressed(path) ? readFirstFrame(path) : { text: String(readAt(path, Buffer.allocUnsafe(BLOCK_BYTES), 0)) }
}

/** Buffers a line that spans chunks, and truncates it if it exceeds `MAX_LINE_BYTES`. */
class LineBuffer {
  readonly #path: string
  readonly #matchFilter: MatchFilter
  readonly #onDataLoss: () => void
  #chunks: Buffer[] = []
  #byteCount = 0
  #longLine: { decoder: StringDecoder; truncator: Truncator | RecordTruncator } | undefined

  constructor(path: string, matchFilter: MatchFilter, onDataLoss: () => void) {
    this.#path = path
    this.#matchFilter = matchFilter
    this.#onDataLoss = onDataLoss
  }

  get isEmpty(): boolean {
    return this.#byteCount === 0
  }

  add(chunk: Buffer): void {
    this.#byteCount += chunk.length
    this.#chunks.push(Buffer.from(chunk))
    if (this.#byteCount <= MAX_LINE_BYTES) return
    this.#longLine ??= { decoder: new StringDecoder(), truncator: this.#createTruncator() }
    for (const buffered of this.#chunks.splice(0)) this.#longLine.truncator.add(this.#longLine.decoder.write(buffered))
  }

  /**
   * `lines` is the rest of the buffered line and any complete lines after it. Returns them all, and resets the buffer.
   */
  end(lines: Buffer): Buffer {
    if (this.isEmpty) return lines
    const [chunks, longLine] = [this.#chunks, this.#longLine]
    this.#chunks = []
    this.#byteCount = 0
    this.#longLine = undefined
    if (!longLine) return Buffer.concat([...chunks, lines])

    const end = Math.max(0, lines.indexOf('\n'))
    longLine.truncator.add(longLine.decoder.end(lines.subarray(0, end)))
    this.#matchFilter.onLongLine?.()
    const truncated = longLine.truncator.end()
    if (longLine.truncator.hasLostData) this.#onDataLoss()
    return Buffer.concat([Buffer.from(truncated), lines.subarray(end)])
  }

  #createTruncator(): Truncator | RecordTruncator {
    const isLog = filterLogNames([basename(this.#path)]).length > 0
    return isLog ? new RecordTruncator(this.#matchFilter) : new Truncator(this.#matchFilter)
  }
}

// A compressed log is a sequence of zstd frames. A frame's end is found from its block headers (RFC 8878, section
// 3.1.1) and never from a decoder: given several frames, Node 24 decodes the first and Node 26 decodes all.
import { statSync } from 'node:fs'
import { pipeline } from 'node:stream'
import { constants, createZstdDecompress, type ZstdDecompress, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { getErrno } from '../util/errors.ts'
import { readChunks, readAt, BufferPool } from '../util/reading.ts'
import { yieldIfDue } from '../util/scheduling.ts'

const MAGIC_NUMBER = 0xfd2fb528
const MAGIC_BYTES = Buffer.from('28b52ffd', 'hex')
const DESCRIPTOR_FLAGS = { singleSegment: 0x20, reserved: 0x18, checksum: 0x04 }
const DICTIONARY_ID_LENGTHS = [0, 1, 2, 4]
const CONTENT_SIZE_LENGTHS = [0, 2, 4, 8]
const BLOCK_HEADER_LENGTH = 3
const BLOCK_TYPES = { runLength: 1, reserved: 3 }
const CHECKSUM_LENGTH = 4

const WINDOW_LENGTH = 256 * 1024
/** For a reader of a single frame, which would waste most of a larger read. */
const FIRST_FRAME_WINDOW_LENGTH = 8 * 1024
/** A frame with more content than this is decoded in the thread pool. */
const MAX_SYNC_OUTPUT_LENGTH = 1024 * 1024
/** The content of small frames is gathered into chunks of this length. */
const CHUNK_LENGTH = 64 * 1024
/** The first frames are yielded one by one, for a reader that needs only the start of a log. */
const UNBATCHED_FRAME_COUNT = 3

/** A kill or a write in progress truncates the last frame. Like DSH, we decode its complete blocks. */
const ALLOW_TRUNCATION = { finishFlush: constants.ZSTD_e_flush }

const bufferPool = new BufferPool(WINDOW_LENGTH + MAX_SYNC_OUTPUT_LENGTH)

/** `isZeroTail` means zeros at the end of the file, as a power failure leaves. They hide no content. */
export type OnDamage = (path: string, isZeroTail?: boolean) => void

export const isCompressed = (path: string): boolean => path.endsWith('.zstd')

/** One frame with a checksum, as DSH writes it. */
export const encodeFrame = (content: string | Uint8Array): Buffer =>
  zstdCompressSync(content, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })

/** Random access to a file through one buffer. It keeps no descriptor open. */
class FileWindow {
  readonly #path: string
  readonly #buffer: Buffer
  #bytes: Buffer
  #start: number
  /** As of the first read, so that a reader ignores data that is appended later. */
  size: number

  constructor(path: string, buffer: Buffer, start: number) {
    this.#path = path
    this.#buffer = buffer
    this.#start = start
    this.#bytes = readAt(path, buffer, start)
    this.size = this.#bytes.length < buffer.length ? start + this.#bytes.length : statSync(path).size
  }

  /** At most the buffer's length. The result is valid until the next read. */
  readRange(start: number, end: number): Buffer {
    this.#load(start, Math.min(end, start + this.#buffer.length))
    return this.#bytes.subarray(start - this.#start, Math.min(end, this.size) - this.#start)
  }

  /** Little-endian. Returns `undefined` past the end of the file. */
  readInteger(position: number, byteCount: number): number | undefined {
    this.#load(position, position + byteCount)
    return position + byteCount > this.size ? undefined : this.#bytes.readUIntLE(position - this.#start, byteCount)
  }

  #load(start: number, end: number): void {
    if (start >= this.#start && Math.min(end, this.size) <= this.#start + this.#bytes.length) return
    this.#start = start
    this.#bytes = readAt(this.#path, this.#buffer, start)
    if (this.#bytes.length < this.#buffer.length) this.size = Math.min(this.size, start + this.#bytes.length)
  }
}

type FrameExtent = { end: number; hasChecksum: boolean } | 'truncated' | 'corrupt'

/** Walks the frame header and the block headers at `start`. Like DSH, it accepts no skippable frame. */
function measureFrame(file: FileWindow, start: number): FrameExtent {
  const magicNumber = file.readInteger(start, MAGIC_BYTES.length)
  if (magicNumber !== undefined && magicNumber !== MAGIC_NUMBER) return 'corrupt'
  const descriptor = file.readInteger(start + MAGIC_BYTES.length, 1)
  if (descriptor === undefined) return 'truncated'
  if (descriptor & DESCRIPTOR_FLAGS.reserved) return 'corrupt'

  const contentSizeLength = CONTENT_SIZE_LENGTHS[descriptor >> 6] ?? 0
  // A single-segment frame always has a content size, and any other has a one-byte window descriptor.
  const sizesLength = descriptor & DESCRIPTOR_FLAGS.singleSegment ? contentSizeLength || 1 : contentSizeLength + 1
  let end = start + MAGIC_BYTES.length + 1 + sizesLength + (DICTIONARY_ID_LENGTHS[descriptor & 3] ?? 0)
  for (let isLastBlock = false; !isLastBlock;) {
    const blockHeader = file.readInteger(end, BLOCK_HEADER_LENGTH)
    // No encoder writes a header of 0, which is an empty block that is not the last.
    if (!blockHeader) return 'truncated'
    const blockType = (blockHeader >> 1) & 3
    if (blockType === BLOCK_TYPES.reserved) return 'corrupt'
    end += BLOCK_HEADER_LENGTH + (blockType === BLOCK_TYPES.runLength ? 1 : blockHeader >> 3)
    isLastBlock = (blockHeader & 1) === 1
  }
  const hasChecksum = (descriptor & DESCRIPTOR_FLAGS.checksum) !== 0
  if (hasChecksum) end += CHECKSUM_LENGTH
  return end > file.size ? 'truncated' : { end, hasChecksum }
}

/** The next position after `position` that has the magic number, or the file's size. */
async function findNextFrame(file: FileWindow, position: number): Promise<number> {
  for (let start = position + 1; start + MAGIC_BYTES.length <= file.size; await yieldIfDue()) {
    const bytes = file.readRange(start, start + CHUNK_LENGTH)
    const index = bytes.indexOf(MAGIC_BYTES)
    if (index >= 0) return start + index
    start += bytes.length - MAGIC_BYTES.length + 1
  }
  return file.size
}

/** A corrupt block size can make a frame look truncated. A complete frame after its start shows that it is not. */
async function hasLaterFrame(file: FileWindow, position: number): Promise<boolean> {
  for (let start = position; (start = await findNextFrame(file, start)) < file.size; await yieldIfDue()) {
    if (typeof measureFrame(file, start) === 'object') return true
  }
  return false
}

/** Where the zeros at the end of the file start, or its size. Fewer than four may be the end of a checksum. */
function findZeroTail(file: FileWindow, start: number): number {
  const lastWordPosition = file.size - CHECKSUM_LENGTH
  if (lastWordPosition < start || file.readInteger(lastWordPosition, CHECKSUM_LENGTH) !== 0) return file.size
  for (let end = file.size; end > start; end -= WINDOW_LENGTH) {
    const rangeStart = Math.max(start, end - WINDOW_LENGTH)
    const index = file.readRange(rangeStart, end).findLastIndex(Boolean)
    if (index >= 0) return rangeStart + index + 1
  }
  return start
}

type BufferRange = [bytes: Buffer, offset: number, length: number]

/** Node's private members. */
interface DecoderInternals {
  _handle: { writeSync(...args: [flush: number, ...input: BufferRange, ...output: BufferRange]): void }
  /** After a write, its first element is the unused length of the output. */
  _writeState: Uint32Array
  reset(): void
}

type NativeDecoder = ZstdDecompress & DecoderInternals

/**
 * A streamed reply is a frame every 200 ms, and Node's public API creates a native decoder for each call. Reusing one
 * is 2.4 times as fast on Node 26, and 6 times on Node 24. It keeps no state between frames, so all logs share it.
 */
let nativeDecoder: NativeDecoder | undefined

function createNativeDecoder(): NativeDecoder | undefined {
  const stream: ZstdDecompress & Partial<DecoderInternals> = createZstdDecompress({ chunkSize: constants.Z_MIN_CHUNK })
  stream.on('error', () => {}) // `errored` reports it synchronously.
  if (typeof stream._handle?.writeSync === 'function' && stream._writeState instanceof Uint32Array) {
    return stream as NativeDecoder
  }
  stream.close()
  return undefined
}

/** The length of the content that was written to the output. */
type DecodeResult = number | 'too-large' | 'corrupt'

/** `input` is exactly one frame, or the start of one. */
function decodeFrame(input: Buffer, output: Buffer, isTruncated: boolean): DecodeResult {
  const decoder = (nativeDecoder ??= createNativeDecoder())
  if (!decoder) return decodeWithPublicApi(input, output)
  decoder._handle.writeSync(constants.ZSTD_e_flush, input, 0, input.length, output, 0, output.length)
  if (decoder.errored) {
    nativeDecoder = undefined
    return 'corrupt'
  }
  const unusedLength = decoder._writeState[0] ?? 0
  if (isTruncated || unusedLength === 0) decoder.reset()
  return unusedLength === 0 ? 'too-large' : output.length - unusedLength
}

function decodeWithPublicApi(input: Buffer, output: Buffer): DecodeResult {
  try {
    return zstdDecompressSync(input, { ...ALLOW_TRUNCATION, maxOutputLength: output.length }).copy(output)
  } catch (error) {
    return error instanceof RangeError ? 'too-large' : 'corrupt'
  }
}

/** Decodes one frame in the thread pool. Returns false if it is corrupt. */
async function* streamFrame(path: string, start: number, end: number): AsyncGenerator<Buffer, boolean> {
  const decoder = createZstdDecompress({ ...ALLOW_TRUNCATION, chunkSize: WINDOW_LENGTH })
  try {
    // The pipeline's error is thrown through the decoder.
    yield* pipeline(readChunks(path, start, end), decoder, () => {})
    return true
  } catch (error) {
    if (getErrno(error)) throw error
    return false
  }
}

/**
 * The content of every frame from `start` on, in chunks of bounded size. Each is valid until the next is requested.
 * After `onDamage` returns, reading resumes at the next frame.
 */
export async function* readFrames(path: string, onDamage: OnDamage, start = 0): AsyncGenerator<Buffer> {
  const buffer = bufferPool.acquire()
  const output = buffer.subarray(WINDOW_LENGTH)
  let [position, outputLength] = [start, 0]
  const takeOutput = () => {
    const chunk = output.subarray(0, outputLength)
    outputLength = 0
    return chunk
  }
  try {
    const file = new FileWindow(path, buffer.subarray(0, WINDOW_LENGTH), start)
    const zeroTailStart = findZeroTail(file, start)
    // Like DSH, we ignore a tail that is too short for a magic number.
    for (let frameCount = 1; position + MAGIC_BYTES.length <= Math.min(zeroTailStart, file.size); frameCount++) {
      const pendingYield = yieldIfDue()
      if (pendingYield) await pendingYield // Awaiting `undefined` would cost as much as decoding a small frame.
      let extent = measureFrame(file, position)
      // The zero tail replaces the part of this frame that was never written.
      if (typeof extent === 'object' && extent.hasChecksum && extent.end > zeroTailStart) extent = 'truncated'
      if (extent === 'truncated' && (await hasLaterFrame(file, position))) extent = 'corrupt'
      const end = typeof extent === 'object' ? extent.end : zeroTailStart

      let result: DecodeResult = extent === 'corrupt' ? extent : 'too-large'
      if (extent !== 'corrupt' && end - position <= WINDOW_LENGTH) {
        result = decodeFrame(file.readRange(position, end), output.subarray(outputLength), extent === 'truncated')
      }
      if (typeof result === 'number') outputLength += result
      const isChunkDone = typeof result !== 'number' || outputLength >= CHUNK_LENGTH
      if (outputLength > 0 && (isChunkDone || frameCount <= UNBATCHED_FRAME_COUNT)) yield takeOutput()

      const isIntact = result === 'too-large' ? yield* streamFrame(path, position, end) : result !== 'corrupt'
      if (!isIntact) onDamage(path)
      position = isIntact ? end : await findNextFrame(file, position)
    }
    if (outputLength > 0) yield takeOutput()
    if (zeroTailStart < file.size && position < file.size) onDamage(path, true)
  } finally {
    bufferPool.release(buffer)
  }
}

/** With `too-large`, nothing is known about the frame's content. */
export type SingleFrame = { text: string } | 'truncated' | 'too-large' | 'corrupt'

/** Synchronous, since a listing reads the first frame of each of thousands of logs. */
export function readFirstFrame(path: string): SingleFrame {
  const buffer = bufferPool.acquire()
  try {
    const file = new FileWindow(path, buffer.subarray(0, FIRST_FRAME_WINDOW_LENGTH), 0)
    const extent = measureFrame(file, 0)
    if (typeof extent !== 'object') return extent
    const { end } = extent
    if (end > WINDOW_LENGTH) return 'too-large'
    const input = end <= FIRST_FRAME_WINDOW_LENGTH ? file.readRange(0, end) : readAt(path, buffer.subarray(0, end), 0)
    const output = buffer.subarray(WINDOW_LENGTH)
    const result = decodeFrame(input, output, false)
    return typeof result === 'number' ? { text: output.toString('utf8', 0, result) } : result
  } finally {
    bufferPool.release(buffer)
  }
}

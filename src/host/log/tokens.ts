// Each file that sessions can share has a random part in its name: an upload's hash, or twelve hex digits before a
// hyphen or after "session-". The first twelve digits are its token, by which any mention of the file is found.

export const TOKEN_LENGTH = 12

const HASH_LENGTH = 64
const DIRECTORY_PREFIX = 'session-'
const HYPHEN = 0x2d
const MAX_NAME_LENGTH = HASH_LENGTH + DIRECTORY_PREFIX.length

const HEX_DIGITS = Buffer.from('0123456789abcdef')
const WORD_BYTES = 4

/** Lookup tables: 1 for a byte that is a hex digit, and for a pair of bytes that both are. */
const [IS_HEX, IS_HEX_PAIR] = [new Uint8Array(2 ** 8), new Uint8Array(2 ** 16)]
for (const first of HEX_DIGITS) {
  IS_HEX[first] = 1
  for (const second of HEX_DIGITS) IS_HEX_PAIR[(first << 8) | second] = 1
}

const isHexAt = (bytes: Buffer, index: number) => IS_HEX[bytes[index] ?? 0] === 1

/** Uses `&`, because the branch mispredictions of `&&` cost more than the second lookup. */
const isHexWord = (word: number) => ((IS_HEX_PAIR[word & 0xffff] ?? 0) & (IS_HEX_PAIR[word >>> 16] ?? 0)) === 1

/**
 * Returns the next index that may be within a token. Text seldom has four consecutive hex digits, and a token has them
 * at nine offsets, so testing every ninth index is enough.
 */
function findNextCandidate(words: DataView, from: number): number | undefined {
  for (let index = from, last = words.byteLength - WORD_BYTES; index <= last; index += TOKEN_LENGTH - WORD_BYTES + 1) {
    if (isHexWord(words.getInt32(index, true))) return index
  }
  return undefined
}

const followsPrefix = (bytes: Buffer, index: number) =>
  bytes[index - 1] === HYPHEN &&
  bytes.toString('latin1', Math.max(0, index - DIRECTORY_PREFIX.length), index) === DIRECTORY_PREFIX

/** Twelve digits fit in a number, which takes far less memory than a string. */
export const parseToken = (token: string): number => Number.parseInt(token, 16)

/** Collects the tokens in a text that is read in chunks. */
export class TokenCollector {
  readonly tokens = new Set<number>()
  #tail: Buffer = Buffer.alloc(0)

  read(chunk: Buffer): void {
    const boundary = Buffer.concat([this.#tail, chunk.subarray(0, MAX_NAME_LENGTH)])
    if (this.#tail.length > 0) this.#scan(boundary)
    this.#scan(chunk)
    this.#tail = Buffer.from((chunk.length > MAX_NAME_LENGTH ? chunk : boundary).subarray(-MAX_NAME_LENGTH))
  }

  #scan(bytes: Buffer): void {
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    for (let index = findNextCandidate(words, 0); index !== undefined; index = findNextCandidate(words, index)) {
      let start = index
      while (start > 0 && isHexAt(bytes, start - 1)) start--
      while (index < bytes.length && isHexAt(bytes, index)) index++
      if (index - start >= TOKEN_LENGTH) this.#readRun(bytes, start, index)
    }
  }

  /** A JSON escape just before a name, such as `\f`, lengthens its run, so a name is also counted from the end. */
  #readRun(bytes: Buffer, start: number, end: number): void {
    if (end - start >= HASH_LENGTH) this.#add(bytes, end - HASH_LENGTH)
    if (end - start >= HASH_LENGTH || followsPrefix(bytes, start)) this.#add(bytes, start)
    if (bytes[end] === HYPHEN) this.#add(bytes, end - TOKEN_LENGTH)
  }

  #add(bytes: Buffer, start: number): void {
    this.tokens.add(parseToken(bytes.toString('latin1', start, start + TOKEN_LENGTH)))
  }
}

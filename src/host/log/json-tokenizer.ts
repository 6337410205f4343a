// A streaming JSON tokenizer. `JSON.parse` buffers the whole document, and other streaming parsers buffer each string
// value; this one emits strings in parts.

const STRING_PART = /(?:[^"\\]+|\\u[\da-fA-F]{4}|\\[^u]){1,1000}/y
const SCALAR = /[\w.+-]{1,400}/y
const MAX_ESCAPE_LENGTH = 6
const NEEDS_PARSING = /\\/

export interface JsonListener {
  onOpen(isList: boolean): void
  onClose(): void
  /** Part of a string, with its escapes resolved. */
  onStringPart(part: string): void
  onKeyEnd(): void
  onStringEnd(): void
  onScalar(value: unknown): void
  /** Called for invalid input, which is then skipped. */
  onInvalid(): void
}

/** Tokenizes JSON from chunks, which may be split at any position. */
export class JsonTokenizer {
  readonly #listener: JsonListener
  /** A string is `closed` until the next token shows whether it was a key. */
  #stringState: 'none' | 'open' | 'closed' = 'none'
  #pendingInput = ''

  constructor(listener: JsonListener) {
    this.#listener = listener
  }

  add(chunk: string): void {
    const text = this.#pendingInput + chunk
    this.#pendingInput = ''
    for (let index = 0; index < text.length;) {
      index = this.#stringState === 'open' ? this.#readString(text, index) : this.#readToken(text, index)
    }
  }

  end(): void {
    if (this.#stringState !== 'none') this.#listener.onStringEnd()
  }

  #readString(text: string, index: number): number {
    if (text[index] === '"') {
      this.#stringState = 'closed'
      return index + 1
    }
    STRING_PART.lastIndex = index
    if (STRING_PART.test(text)) {
      const end = STRING_PART.lastIndex
      const part = text.slice(index, end)
      this.#listener.onStringPart(NEEDS_PARSING.test(part) ? String(this.#parseLiteral(`"${part}"`) ?? part) : part)
      return end
    }
    if (text.length - index < MAX_ESCAPE_LENGTH) return this.#deferInput(text, index)
    this.#listener.onInvalid()
    return index + 1
  }

  #readToken(text: string, index: number): number {
    const char = text[index]
    if (char === ' ' || char === '\t' || char === '\r') return index + 1
    if (this.#stringState === 'closed') {
      this.#stringState = 'none'
      if (char === ':') this.#listener.onKeyEnd()
      else this.#listener.onStringEnd()
    }
    if (char === '"') this.#stringState = 'open'
    else if (char === '{' || char === '[') this.#listener.onOpen(char === '[')
    else if (char === '}' || char === ']') this.#listener.onClose()
    else if (char !== ',' && char !== ':') return this.#readScalar(text, index)
    return index + 1
  }

  #readScalar(text: string, index: number): number {
    SCALAR.lastIndex = index
    const end = SCALAR.test(text) ? SCALAR.lastIndex : index + 1
    if (end === text.length) return this.#deferInput(text, index)
    const literal = text.slice(index, end)
    // The pattern rejects most invalid input first, because a parse that throws is 100 times slower.
    if (/^(?:-?\d[\d.eE+-]*|true|false|null)$/.test(literal)) this.#listener.onScalar(this.#parseLiteral(literal))
    else this.#listener.onInvalid()
    return end
  }

  #deferInput(text: string, index: number): number {
    this.#pendingInput = text.slice(index)
    return text.length
  }

  #parseLiteral(json: string): unknown {
    try {
      return JSON.parse(json)
    } catch {
      this.#listener.onInvalid()
      return null
    }
  }
}

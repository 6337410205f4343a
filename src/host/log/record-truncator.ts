import { type JsonListener, JsonTokenizer } from './json-tokenizer.ts'
import { isSyntaxKey } from './text.ts'
import { Truncator, copyString, type MatchFilter, MATCH_OVERLAP } from './truncator.ts'

const MAX_CONTAINER_SIZE = 128 * 1024
const MAX_RECORD_SIZE = 768 * 1024
const MAX_DEPTH = 64
const MAX_ATTACHMENTS = 2000
/**
 * An object retains this many members regardless of size, because the fields that identify a text's speaker follow the
 * text.
 */
const MIN_OBJECT_MEMBERS = 24
/** The size that is counted for each value, in addition to its text. */
const VALUE_OVERHEAD = 8

interface Container {
  isList: boolean
  members: [key: string, value: unknown][]
  /** Its own key in its parent. */
  key: string
  sizeAtStart: number
}

/**
 * The members beyond a container's size limit. Their strings are joined into one text, and their attachments listed.
 */
interface Overflow {
  text: Truncator
  /** Empty for the deltas of one streamed text. */
  separator: '' | '\n'
  attachmentIds: Set<string>
  /** How many containers are open within it. */
  depth: number
}

/** Reads a record of any size in chunks, and returns one of the same shape and of bounded size. */
export class RecordTruncator implements JsonListener {
  readonly #matchFilter: MatchFilter
  readonly #tokenizer = new JsonTokenizer(this)
  readonly #openContainers: Container[] = []
  #overflow: Overflow | undefined
  #key = ''
  #string = ''
  /** Receives the current string once it exceeds `MATCH_OVERLAP`. */
  #stringTruncator: Truncator | undefined
  #size = 0
  #excerptsLength = 0
  #record: unknown
  /** Whether part of the record was invalid, or was dropped although it may be relevant. */
  hasLostData = false

  constructor(matchFilter: MatchFilter) {
    this.#matchFilter = matchFilter
  }

  add(chunk: string): void {
    this.#tokenizer.add(chunk)
  }

  end(): string {
    this.#tokenizer.end()
    if (this.#openContainers.length > 0 || this.#record === undefined) this.onInvalid()
    if (this.#overflow) this.#overflow.depth = 0
    while (this.#openContainers.length > 0) this.onClose()
    return JSON.stringify(this.#record ?? {})
  }

  onInvalid(): void {
    this.hasLostData = true
  }

  onOpen(isList: boolean): void {
    if (this.#overflow) return void this.#overflow.depth++
    const isPackedRow = this.#openContainers.at(-1)?.members.some(([key]) => key === 'dt')
    this.#openContainers.push({ isList, members: [], key: this.#key, sizeAtStart: this.#size })
    if (isPackedRow && isList) this.#startOverflow('')
    else if (this.#openContainers.length > MAX_DEPTH) this.#startOverflow('\n')
    this.#key = ''
  }

  onClose(): void {
    const overflow = this.#overflow
    this.#key = ''
    if (overflow && overflow.depth > 0) return void overflow.depth--
    const container = this.#openContainers.pop()
    if (!container) return this.onInvalid()
    const { isList, members, key } = container
    this.#overflow = undefined
    if (overflow) members.push(...this.#buildOverflowMembers(overflow))
    this.#key = key
    this.#addValue(isList ? members.map(([, value]) => value) : Object.fromEntries(members))
  }

  onStringPart(part: string): void {
    if (this.#stringTruncator) return this.#stringTruncator.add(part)
    this.#string += part
    if (this.#string.length <= MATCH_OVERLAP) return
    this.#stringTruncator = this.#overflow?.text ?? new Truncator(this.#matchFilter)
    this.#stringTruncator.add(this.#string)
    this.#string = ''
  }

  onKeyEnd(): void {
    this.#key = this.#takeString()
  }

  onStringEnd(): void {
    const string = this.#takeString()
    const overflow = this.#overflow
    if (!overflow) return this.#addValue(string)
    if (this.#key === 'attachmentId') {
      if (overflow.attachmentIds.size < MAX_ATTACHMENTS) overflow.attachmentIds.add(copyString(string.slice(0, 100)))
      else if (this.#matchFilter.needsAll && !overflow.attachmentIds.has(string)) this.onInvalid()
    }
    const isToolName = this.#key === 'name' && overflow.separator === ''
    if (!isSyntaxKey(this.#key) && !isToolName) overflow.text.add(string + overflow.separator)
    this.#key = ''
  }

  onScalar(value: unknown): void {
    if (!this.#overflow) this.#addValue(value)
  }

  #takeString(): string {
    const [shortString, truncator] = [this.#string, this.#stringTruncator]
    this.#string = ''
    this.#stringTruncator = undefined
    if (this.#overflow) return shortString // A long string is already in `#overflow.text`.
    const string = truncator ? this.#finishTruncation(truncator) : copyString(shortString)
    this.#size += string.length - (truncator?.excerptsLength ?? 0)
    return string
  }

  /** Excerpts are counted separately, so that the record's shape does not depend on the match filter. */
  #finishTruncation(truncator: Truncator): string {
    const text = truncator.end()
    this.#excerptsLength += truncator.excerptsLength
    if (truncator.hasLostData) this.onInvalid()
    if (this.#excerptsLength <= MAX_RECORD_SIZE) return text
    this.onInvalid()
    return copyString(text.slice(0, MATCH_OVERLAP))
  }

  #addValue(value: unknown): void {
    const container = this.#openContainers.at(-1)
    if (!container) {
      if (this.#record !== undefined) this.onInvalid()
      this.#record ??= value
      return
    }
    container.members.push([this.#key, value])
    this.#key = ''
    this.#size += VALUE_OVERHEAD
    const isLarge = this.#size - container.sizeAtStart > MAX_CONTAINER_SIZE
    const isFull = isLarge && (container.isList || container.members.length >= MIN_OBJECT_MEMBERS)
    if (this.#size > MAX_RECORD_SIZE) this.onInvalid() // Even `MIN_OBJECT_MEMBERS` can't be retained.
    if (isFull || this.#size > MAX_RECORD_SIZE) this.#startOverflow(container.key === 'stream' ? '' : '\n')
  }

  #startOverflow(separator: Overflow['separator']): void {
    this.#overflow = { text: new Truncator(this.#matchFilter), separator, attachmentIds: new Set(), depth: 0 }
  }

  /** In the shapes of DSH's own content, so that readers need no special case. */
  #buildOverflowMembers({ text: truncator, separator, attachmentIds }: Overflow): Container['members'] {
    const text = this.#finishTruncation(truncator)
    this.#size += text.length - truncator.excerptsLength + attachmentIds.size * 100
    const files = [...attachmentIds].map((attachmentId) => ({ type: 'file', attachment: { attachmentId } }))
    const values = [separator === '' ? text : { type: 'text', text }, ...files]
    return values.map((value, index) => [`…${index}`, value])
  }
}

// Text extracted from records: the location of each of its segments, and the detection of duplicates.
import { hash } from 'node:crypto'
import type { Speaker } from '../../protocol/conversation.ts'
import { toFields, toOptionalString } from '../util/json.ts'

const MAX_TRACKED_FIELDS = 10_000

/** The keys under which DSH keeps its own names and ids, as opposed to anyone's text. */
const SYNTAX_KEYS = new Set<unknown>([
  'type',
  'kind',
  'role',
  'surfaceOp',
  'op',
  'mediaType',
  'blockType',
  'shape',
  'lang',
  'status',
  'id',
  'callId',
  'toolCallId',
  'rootCallId',
  'parentCallId',
  'subCallId',
  'rpcId',
  'attachmentId',
])

/** The keys that lead from a record to one of its values, last key first. It is `undefined` for the record itself. */
export type JsonPath = { key: string | number; parent: JsonPath } | undefined

/** One string of a record, or the JSON of another value, as a part of a text. */
export interface TextSegment {
  /** The record's `seq`, or its `seq0` if it is packed. */
  seq: number | undefined
  /** For a line of more than 256 kB, this is a path in its truncated form. */
  path: JsonPath
  /** Where the value starts in the text. It is negative if the text begins in the middle of the value. */
  offset: number
  length: number
}

export interface LocatedText {
  text: string
  /** In order. A streamed text has segments in many records. */
  segments: TextSegment[]
}

export interface TextField extends LocatedText {
  speaker: Speaker
  tool?: string
  /** The message, step or call that it belongs to. Within one, the same text again is a duplicate. */
  scope?: string
  /** DSH derived it from something else in the log. It is searched in case that is gone, but not shown in a reader. */
  isDerived?: boolean
}

export const isSyntaxKey = (key: string): boolean => SYNTAX_KEYS.has(key)

/** A value in a record, with its location. A log may hold anything, so a missing key gives an empty node. */
export class JsonNode {
  readonly value: unknown
  readonly #seq: number | undefined
  readonly #path: JsonPath

  constructor(value: unknown, seq?: number, path?: JsonPath) {
    this.value = value
    this.#seq = seq
    this.#path = path
  }

  get(key: string | number): JsonNode {
    return new JsonNode(toFields(this.value)[key], this.#seq, { key, parent: this.#path })
  }

  /** The member's value if it is a string or a number, as for an id. */
  getString(key: string): string | undefined {
    return toOptionalString(toFields(this.value)[key])
  }

  /** This node, or `fallback` if its value is `null` or missing. */
  or(fallback: JsonNode): JsonNode {
    return this.value === undefined || this.value === null ? fallback : this
  }

  /** A single value counts as a list of one. */
  listItems(): JsonNode[] {
    if (!Array.isArray(this.value)) return this.value ? [this] : []
    return this.value.map((_, index) => this.get(index))
  }

  /** Adds `text`, which stands for this node's value, to the end of `target`. */
  appendTo(target: LocatedText, text: string): void {
    target.segments.push({ seq: this.#seq, path: this.#path, offset: target.text.length, length: text.length })
    target.text += text
  }
}

/** The strings in these nodes, at any depth and in order, one to a line. */
export function collectText(...roots: JsonNode[]): LocatedText {
  const result: LocatedText = { text: '', segments: [] }
  const stack = roots.toReversed()
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { value } = node
    if (typeof value === 'string') {
      if (result.segments.length > 0) result.text += '\n'
      node.appendTo(result, value)
    } else if (Array.isArray(value)) {
      for (let index = value.length - 1; index >= 0; index--) stack.push(node.get(index))
    } else if (typeof value === 'object' && value !== null) {
      for (const key of Object.keys(value).reverse()) if (!isSyntaxKey(key)) stack.push(node.get(key))
    }
  }
  return result
}

/** Flags every occurrence of a field after the first: a log has a prompt twice, and a reply up to four times. */
export class Deduplicator {
  readonly #hashes = new Set<string>()

  isDuplicate({ scope, speaker, text }: TextField): boolean {
    if (scope === undefined) return false
    const key = hash('sha1', `${scope}\n${speaker}\n${text}`, 'base64')
    if (this.#hashes.has(key)) return true
    this.#hashes.add(key)
    if (this.#hashes.size > 2 * MAX_TRACKED_FIELDS) {
      for (const oldest of this.#hashes.values().take(MAX_TRACKED_FIELDS)) this.#hashes.delete(oldest)
    }
    return false
  }
}

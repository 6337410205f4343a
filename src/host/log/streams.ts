import type { Speaker } from '../../protocol/conversation.ts'
import { toOptionalString } from '../util/json.ts'
import type { JsonNode, LocatedText, TextField } from './text.ts'
import { MATCH_OVERLAP } from './truncator.ts'

const MAX_BUFFERED_LENGTH = 512 * 1024
/** The length that is counted for each open block, in addition to its text. */
const BLOCK_OVERHEAD = 1024

const DELTA_SPEAKERS = new Map<unknown, Speaker>([
  ['text-delta', 'model'],
  ['text-chunks', 'model'],
  ['reasoning-delta', 'reasoning'],
  ['reasoning-chunks', 'reasoning'],
  ['tool-call-delta', 'tool-input'],
  ['tool-call-chunks', 'tool-input'],
])

export const isDeltaType = (type: unknown): boolean => DELTA_SPEAKERS.has(type)

export const getBlockKey = (step: string, index: unknown): string => `${step}:${toOptionalString(index)}`

/** One chunk of a stream, or a packed row of them. */
export interface StreamChunk {
  type: unknown
  index: unknown
  node: JsonNode
}

function listDeltas(node: JsonNode): JsonNode[] {
  if (typeof node.value === 'string') return [node]
  return node.get('texts').or(node.get('args')).or(node.get('text')).or(node.get('argumentsDelta')).listItems()
}

function takeTail({ text, segments }: LocatedText): LocatedText {
  const start = Math.max(0, text.length - MATCH_OVERLAP)
  const tailSegments = segments.filter(({ offset, length }) => offset + length > start)
  return {
    text: text.slice(start),
    segments: tailSegments.map((segment) => ({ ...segment, offset: segment.offset - start })),
  }
}

/** Joins the deltas of a model's streamed output. It retains only the blocks that were never logged complete. */
export class StreamAssembler<Block extends TextField> {
  readonly #openBlocks = new Map<string, Block>()
  /** The end of each block that was flushed early, for a phrase that continues in its next delta. */
  #flushedTails = new Map<string, LocatedText>()
  #bufferedLength = 0

  /** `createBlock` is called for a block's first delta. */
  read(step: string, { type, index, node }: StreamChunk, createBlock: (field: TextField) => Block): void {
    const key = getBlockKey(step, index)
    if (type === 'block-end') this.discard(key)
    const speaker = DELTA_SPEAKERS.get(type)
    if (!speaker) return
    let block = this.#openBlocks.get(key)
    if (!block) {
      const { text = '', segments = [] } = this.#flushedTails.get(key) ?? {}
      const [tool, scope] = [node.getString('name'), node.getString('id') ?? step]
      this.#openBlocks.set(key, (block = createBlock({ speaker, text, segments: [...segments], tool, scope })))
      this.#bufferedLength += BLOCK_OVERHEAD
    }
    for (const delta of listDeltas(node)) {
      const text = toOptionalString(delta.value) ?? ''
      delta.appendTo(block, text)
      this.#bufferedLength += text.length
    }
  }

  /** Drops the deltas of a block that was logged complete, since they are redundant. */
  discard(key: string): void {
    this.#openBlocks.delete(key)
  }

  flush(): Block[] {
    const blocks = [...this.#openBlocks.values()]
    this.#openBlocks.clear()
    this.#flushedTails.clear()
    this.#bufferedLength = 0
    return blocks
  }

  flushIfFull(): Block[] {
    if (this.#bufferedLength <= MAX_BUFFERED_LENGTH) return []
    const tails = new Map([...this.#openBlocks].map(([key, block]) => [key, takeTail(block)]))
    const blocks = this.flush()
    this.#flushedTails = tails
    return blocks
  }
}

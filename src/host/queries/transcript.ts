// Reads one page of a session's transcript. It reads the log directly, so it works for a session that DSH cannot open.
import type { ConversationPage, Passage } from '../../protocol/conversation.ts'
import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import { Deduplicator } from '../log/text.ts'
import {
  getFirstPosition,
  getLogIndex,
  readTranscript,
  type TranscriptEntry,
  type TranscriptSource,
} from '../log/transcript.ts'
import type { MatchFilter } from '../log/truncator.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { createNotFoundError, FamilyIndex, sessionExists } from '../sessions/families.ts'
import { RequestError, throwUnreadable } from '../util/errors.ts'
import { TextMatcher, unescapeJson } from './search/matcher.ts'
import { sliceText } from './search/snippets.ts'
import { listTranscriptSources } from './search/sources.ts'

const MAX_TRACKED_CALLS = 1000
const MATCH_NOTHING: MatchFilter = { needsAll: false, findExcerpts: () => [] }
const PAGE_LENGTH = 50
const MAX_TEXT_LENGTH = 8000
const MAX_TOOL_NAME_LENGTH = 200

interface PageRequest {
  around?: number
  before?: number
  after?: number
  /** The number of passages on a page. No route exposes it, so that responses stay small. */
  length?: number
}

export type ReadRequest = ParsedRouteRequest<'read'> & PageRequest

/** Reads a page of the conversation of `sessionId`, without opening the session. */
export async function readConversation(
  dsh: Dsh,
  { sessionId, ...request }: ReadRequest,
  signal: AbortSignal,
): Promise<ConversationPage> {
  const families = await FamilyIndex.read(dsh)
  const member = families.getMember(sessionId)
  if (!sessionExists(member)) {
    if (!families.snapshot.isEmpty) families.snapshot.assertComplete()
    throw createNotFoundError()
  }
  try {
    return await readPage(listTranscriptSources(dsh.stores, member), request, signal)
  } catch (error) {
    if (signal.aborted) throw new RequestError('cancelled', 'The read was cancelled.')
    return throwUnreadable(error)
  }
}

/**
 * Reads a page from the log that contains the requested position. If that log no longer exists, it returns the last
 * page of the log that DSH uses.
 */
export async function readPage(
  sources: TranscriptSource[],
  { text, ...pageRequest }: PageRequest & { text?: string },
  signal: AbortSignal,
): Promise<ConversationPage> {
  const requestedLogIndex = getLogIndex(pageRequest.around ?? pageRequest.before ?? pageRequest.after ?? 0)
  const logIndex = requestedLogIndex < sources.length ? requestedLogIndex : 0
  const source = sources[logIndex] ?? { log: undefined }
  const matcher = text === undefined ? undefined : new TextMatcher(text)
  const page = new PageBuilder(pageRequest)
  const deduplicator = new Deduplicator()
  // Tool names by call id: a tool result does not name its tool, but its call does.
  const toolsByCallId = new Map<string | undefined, string>()
  let damaged = source.log === undefined && !source.events

  const onEntry = (entry: TranscriptEntry) => {
    const { position, speaker, scope, isDerived } = entry
    if (position === null || isDerived || deduplicator.isDuplicate(entry)) return true
    if (toolsByCallId.size > MAX_TRACKED_CALLS) toolsByCallId.clear()
    if (entry.tool && scope) toolsByCallId.set(scope, entry.tool)
    const tool = speaker === 'tool-output' ? toolsByCallId.get(scope) : entry.tool
    page.add(buildPassage({ ...entry, tool }, getFirstPosition(logIndex) + position, matcher))
    return true
  }
  await readTranscript(source, {
    matchFilter: matcher ?? MATCH_NOTHING,
    signal,
    onDamage: () => (damaged = true),
    onEntry,
  })
  return { ...page.getContents(), damaged }
}

/**
 * Keeps the passages nearest to the requested position, or the last ones if there is none. It accepts any number of
 * passages, in nearly sorted order.
 */
class PageBuilder {
  /** Passages before this position go in `#earlier`, and the others in `#later`. */
  readonly #splitPosition: number
  readonly #capacity: { earlier: number; later: number }
  readonly #earlier: Passage[] = []
  readonly #later: Passage[] = []
  #hasEarlier = false
  #hasLater = false

  constructor({ around, before, after, length = PAGE_LENGTH }: PageRequest) {
    this.#splitPosition = around ?? before ?? (after ?? Infinity) + 1
    const later = around !== undefined ? length / 2 : after !== undefined ? length : 0
    this.#capacity = { earlier: length - later, later }
  }

  add(passage: Passage): void {
    const passages = passage.at < this.#splitPosition ? this.#earlier : this.#later
    passages.splice(passages.findLastIndex(({ at }) => at <= passage.at) + 1, 0, passage)
    if (this.#earlier.length > this.#capacity.earlier) {
      this.#earlier.shift()
      this.#hasEarlier = true
    }
    if (this.#later.length > this.#capacity.later) {
      this.#later.pop()
      this.#hasLater = true
    }
  }

  getContents(): Omit<ConversationPage, 'damaged'> {
    return { passages: [...this.#earlier, ...this.#later], hasEarlier: this.#hasEarlier, hasLater: this.#hasLater }
  }
}

/**
 * Converts an entry to a passage, at the escape depth at which `matcher` matches. Long text is truncated around the
 * match.
 */
function buildPassage(
  { speaker, time, tool, text: storedText }: TranscriptEntry,
  position: number,
  matcher?: TextMatcher,
): Passage {
  const displayText = speaker === 'tool-input' ? unescapeJson(storedText) : storedText
  const match =
    matcher &&
    (matcher.findMatch(displayText) ?? (displayText === storedText ? undefined : matcher.findMatch(storedText)))
  const text = match?.text ?? displayText
  const centredStart = match ? Math.floor((match.start + match.end - MAX_TEXT_LENGTH) / 2) : 0
  const start = Math.max(0, Math.min(centredStart, text.length - MAX_TEXT_LENGTH))
  const end = Math.min(text.length, start + MAX_TEXT_LENGTH)
  const omitted = text.length > MAX_TEXT_LENGTH ? { before: start, after: text.length - end } : undefined
  return {
    at: position,
    speaker,
    time,
    text: sliceText(text, start, end),
    tool: tool?.slice(0, MAX_TOOL_NAME_LENGTH),
    omitted,
  }
}

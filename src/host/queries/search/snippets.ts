import type { Snippet } from '../../../protocol/conversation.ts'
import { isSameEvent, type TranscriptEntry } from '../../log/transcript.ts'
import { copyString } from '../../log/truncator.ts'
import type { Match } from './matcher.ts'

const MAX_SNIPPETS = 3
const CONTEXT_LENGTH = { before: 60, after: 100 }

/** Copies a slice of `text`, without the lone surrogate that a cut through a pair leaves at either end. */
export const sliceText = (text: string, start: number, end: number): string =>
  copyString(text.slice(Math.max(0, start), end).replace(/^\p{Cs}|\p{Cs}$/gu, ''))

/** Collects up to `MAX_SNIPPETS` snippets for one family, each from a different entry. */
export class SnippetCollector {
  readonly #snippets: Snippet[] = []
  #derivedSnippet: Snippet | undefined

  get isFull(): boolean {
    return this.#snippets.length >= MAX_SNIPPETS
  }

  /** A snippet from a derived entry is returned only if no original entry matched. */
  getSnippets(): Snippet[] {
    return this.#snippets.length === 0 && this.#derivedSnippet ? [this.#derivedSnippet] : [...this.#snippets]
  }

  add(
    sessionId: string,
    entry: Pick<TranscriptEntry, 'speaker' | 'position' | 'isDerived'>,
    { text, start, end }: Match,
  ): void {
    const snippet = {
      sessionId,
      speaker: entry.speaker,
      before: sliceText(text, start - CONTEXT_LENGTH.before, start),
      match: sliceText(text, start, end),
      after: sliceText(text, end, end + CONTEXT_LENGTH.after),
      at: entry.position,
    }
    if (entry.isDerived) this.#derivedSnippet ??= snippet
    else if (!this.isFull && !this.#snippets.some((other) => isSameSnippet(snippet, other)))
      this.#snippets.push(snippet)
  }
}

/**
 * Also detects duplicates across log generations, between a title and its cached copy, and between a result and its
 * `meta`.
 */
function isSameSnippet(a: Snippet, b: Snippet): boolean {
  if (a.sessionId !== b.sessionId || a.speaker !== b.speaker) return false
  if (a.at !== null && b.at !== null && isSameEvent(a.at, b.at)) return true
  return a.before === b.before && a.match === b.match && a.after === b.after
}

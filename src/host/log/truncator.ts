// Truncates a text that is too long to buffer to its start, its end, and the excerpts that a `MatchFilter` finds.

/** The maximum length of a match, even with every character escaped. */
export const MATCH_OVERLAP = 16 * 1024
const WINDOW_LENGTH = 8 * MATCH_OVERLAP
const MAX_EXCERPTS_LENGTH = 256 * 1024
const EXCERPT_SEPARATOR = '\n…\n'

const NOTICE_PHRASE = /(?:; full output: | result stored at: |background job ).{0,4200}/g
/** `after` is long enough for a second notice that starts within the same match. */
const NOTICE_CONTEXT = { before: 100, after: 8400 }

/** Selects the excerpts to retain from the middle of a long text. */
export interface MatchFilter {
  findExcerpts(text: string): string[]
  /** If false, the search stops once an excerpt is found. */
  needsAll: boolean
  /** Called for each line that is truncated. */
  onLongLine?(): void
}

/** DSH's notices of the files and jobs that a call made. */
export const NOTICE_FILTER: MatchFilter = {
  needsAll: true,
  findExcerpts: (text) =>
    [...text.matchAll(NOTICE_PHRASE)].map(({ index }) => {
      const before = text.slice(Math.max(0, index - NOTICE_CONTEXT.before), index)
      const [after] = text.slice(index, index + NOTICE_CONTEXT.after).split('\n', 1)
      return before.slice(before.lastIndexOf('\n') + 1) + after
    }),
}

/** Copies `text`, because a sliced string retains its whole source in memory. */
export const copyString = (text: string): string => structuredClone(text)

/** Reads a text in chunks. A short text is returned unchanged. */
export class Truncator {
  readonly #matchFilter: MatchFilter
  readonly #excerpts = new Set<string>()
  #head: string | undefined
  #window = ''
  excerptsLength = 0
  /** Whether the excerpts exceeded `MAX_EXCERPTS_LENGTH`, so that some were dropped. */
  hasLostData = false

  constructor(matchFilter: MatchFilter) {
    this.#matchFilter = matchFilter
  }

  add(chunk: string): void {
    this.#window += chunk
    if (this.#window.length > WINDOW_LENGTH) this.#slideWindow()
  }

  end(): string {
    if (this.#head === undefined && this.#window.length <= 2 * MATCH_OVERLAP) return copyString(this.#window)
    this.#slideWindow()
    return [this.#head, ...this.#excerpts, this.#window].join(EXCERPT_SEPARATOR)
  }

  #slideWindow(): void {
    const needsExcerpts = this.#matchFilter.needsAll ? !this.hasLostData : this.#excerpts.size === 0
    for (const excerpt of needsExcerpts ? this.#matchFilter.findExcerpts(this.#window) : []) {
      if (this.#excerpts.has(excerpt)) continue
      this.hasLostData = this.excerptsLength + excerpt.length > MAX_EXCERPTS_LENGTH
      if (this.hasLostData) break
      this.#excerpts.add(copyString(excerpt))
      this.excerptsLength += excerpt.length
    }
    this.#head ??= copyString(this.#window.slice(0, MATCH_OVERLAP))
    this.#window = this.#window.slice(-MATCH_OVERLAP)
  }
}

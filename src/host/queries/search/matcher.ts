// Matches search text in any letter case and through nested JSON escaping. Parsing a log is many times slower than
// scanning it, so a byte filter selects the lines that may match, and only those are parsed.
import type { ByteFilter } from '../../log/transcript.ts'
import type { MatchFilter } from '../../log/truncator.ts'

/** The most levels of JSON escaping that are resolved, as for JSON nested in a tool's input. */
const MAX_ESCAPE_DEPTH = 3
/** The number of characters that an excerpt keeps on each side of the match. */
const EXCERPT_CONTEXT_LENGTH = 4000

const ESCAPE_PATTERN = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g
const UNESCAPED_CHARS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }

const MAX_ANCHOR_LENGTH = 16

/** The characters that JSON may store as something other than their own bytes, not counting `\uXXXX` escapes. */
const ESCAPABLE_CHAR_PATTERN = /["\\/\p{Cc}\p{Cs}\uFFFD]/u

/** Every letter that is not the upper case of its folded form, such as the Kelvin sign, is below this code point. */
const IRREGULAR_CASES_END = 0x2200

/** Resolves JSON escapes in any text, including text that is truncated or is not JSON. */
export const unescapeJson = (text: string): string =>
  text.replace(ESCAPE_PATTERN, (escape) => {
    const char = escape.charAt(1)
    return char === 'u' ? String.fromCharCode(Number.parseInt(escape.slice(2), 16)) : (UNESCAPED_CHARS[char] ?? char)
  })

/** Lowercases `text` without changing its length. Also folds Turkish İ and ı to i, and Greek ς to σ. */
export const foldCase = (text: string): string => text.replace(/[İı]/g, 'i').toLowerCase().replaceAll('ς', 'σ')

const normalizeLineBreaks = (text: string) => text.replaceAll('\r\n', '\n')

export interface Match {
  /** The searched text, unescaped to the depth at which it matches. `start` and `end` are indexes into it. */
  text: string
  start: number
  end: number
}

/** Matches the search text. It is never compiled to a pattern, which could be slow or appear in an error message. */
export class TextMatcher implements MatchFilter {
  readonly foldedText: string
  readonly needsAll = false

  /** Trims `text`, so that whitespace around a pasted secret does not prevent a match. */
  constructor(text: string) {
    this.foldedText = foldCase(normalizeLineBreaks(text.trim()))
  }

  findMatch(storedText: string): Match | undefined {
    let candidate = storedText
    for (let depth = 0; ; depth++) {
      const text = normalizeLineBreaks(candidate)
      const start = foldCase(text).indexOf(this.foldedText)
      if (start >= 0) return { text, start, end: start + this.foldedText.length }
      const unescaped = depth < MAX_ESCAPE_DEPTH ? unescapeJson(candidate) : candidate
      if (unescaped.length === candidate.length) return undefined
      candidate = unescaped
    }
  }

  findExcerpts(text: string): string[] {
    const match = this.findMatch(text)
    return match
      ? [match.text.slice(Math.max(0, match.start - EXCERPT_CONTEXT_LENGTH), match.end + EXCERPT_CONTEXT_LENGTH)]
      : []
  }
}

let lettersByFold: Map<string, string[]> | undefined

function listCaseVariants(foldedText: string): string[] {
  lettersByFold ??= Map.groupBy(
    Array.from({ length: IRREGULAR_CASES_END }, (_, code) => String.fromCharCode(code)).filter(
      (char) => foldCase(char) !== char,
    ),
    foldCase,
  )
  const variants = new Set([foldedText, foldedText.toUpperCase(), ...(lettersByFold.get(foldedText) ?? [])])
  return [...variants].filter((variant) => foldCase(variant) === foldedText)
}

const buildBytePattern = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '\\x$&')

function buildCharPattern(char: string): string {
  const { single = [], multiple = [] } = Object.groupBy(listCaseVariants(char), (variant) =>
    Buffer.byteLength(variant) === 1 ? 'single' : 'multiple',
  )
  const singleByteClass = single.length > 0 ? [`[${single.map(buildBytePattern).join('')}]`] : []
  return `(?:${[...singleByteClass, ...multiple.map(buildBytePattern)].join('|')})`
}

/**
 * Matches a `\uXXXX` escape of any of `letters`. It also matches escaped ASCII, because nested JSON may escape each
 * character of an escape.
 */
function buildEscapePattern(letters: string[]): RegExp {
  const units = letters.flatMap(listCaseVariants).flatMap((variant) => variant.split(''))
  const codes = units.map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'))
  return new RegExp(String.raw`\\u(?:${['00[2-7]', ...codes].join('|')})`, 'i')
}

/**
 * Returns a prefilter for the anchor: the longest substring of the search text that is stored verbatim at any escape
 * depth.
 */
export function createByteFilter({ foldedText }: TextMatcher): ByteFilter {
  const longestSubstring = foldedText.split(ESCAPABLE_CHAR_PATTERN).reduce((a, b) => (b.length > a.length ? b : a))
  const letters = [...longestSubstring].slice(0, MAX_ANCHOR_LENGTH)
  // Two patterns, because V8 can skip ahead for each, but would try their union at every byte.
  const anchor = new RegExp(letters.map(buildCharPattern).join(''))
  const escapes = buildEscapePattern(letters)
  return (line) => anchor.test(line) || escapes.test(line)
}

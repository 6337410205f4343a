import prettyBytes from 'pretty-bytes'
import type { Fault } from '../../protocol/receipt.ts'

/** Characters that a terminal interprets instead of displaying, including bidirectional overrides. */
const CONTROL_CHARACTERS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu

export const toSingleLine = (text: string): string =>
  text.replace(/\r?\n|\t/g, ' ').replace(CONTROL_CHARACTERS, '\ufffd')

/** Splits `text` into lines, and replaces control characters other than tabs. */
export const toSafeLines = (text: string): string[] =>
  text.split(/\r?\n/).map((line) => line.split('\t').map(toSingleLine).join('\t'))

/** Joins the non-empty `blocks` with a blank line between them. */
export const joinParagraphs = (...blocks: string[][]): string[] =>
  blocks.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines))

/** `JSON.stringify` escapes only some control characters. */
export const toSafeJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    CONTROL_CHARACTERS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const formatSize = (bytes: number): string => prettyBytes(bytes)

const formatTwoDigits = (number: number) => String(number).padStart(2, '0')

/** The local day, as in 2026-08-13. */
export function formatDay(time: number): string {
  const date = new Date(time)
  if (Number.isNaN(date.getTime())) return String(date)
  return `${date.getFullYear()}-${formatTwoDigits(date.getMonth() + 1)}-${formatTwoDigits(date.getDate())}`
}

export const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export const formatTitle = ({ title }: { title?: string | null }): string => toSingleLine(title?.trim() || '(untitled)')

export const formatError = ({ message, path }: Fault): string =>
  toSingleLine(path && !message.includes(path) ? `${message} (${path})` : message)

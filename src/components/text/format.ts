import { msg, str } from '@lit/localize'
import type { SessionName } from '../../protocol/results.ts'
import { getFormatLocale } from './language.ts'

const SIZE_UNITS = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte']

/** `Intl` formatters are slow to construct, and one list uses them hundreds of times. */
function cacheByLocale<Formatter>(create: (locale: string) => Formatter): () => Formatter {
  const cached: Record<string, Formatter> = {}
  return () => {
    const locale = getFormatLocale()
    return (cached[locale] ??= create(locale))
  }
}

const getNumberFormat = cacheByLocale((locale) => new Intl.NumberFormat(locale))
const getPluralRules = cacheByLocale((locale) => new Intl.PluralRules(locale))
const getListFormat = cacheByLocale((locale) => new Intl.ListFormat(locale, { style: 'narrow' }))
const getDateFormat = cacheByLocale((locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium' }))
const getDateTimeFormat = cacheByLocale(
  (locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' }),
)
const sizeFormatGetters = SIZE_UNITS.map((unit) =>
  cacheByLocale((locale) => new Intl.NumberFormat(locale, { style: 'unit', unit, maximumFractionDigits: 1 })),
)

export const formatNumber = (value: number): string => getNumberFormat().format(value)
export const formatList = (items: string[]): string => getListFormat().format(items)
export const formatDate = (time: number): string => getDateFormat().format(time)
export const formatDateTime = (time: number): string => getDateTimeFormat().format(time)

export function formatSize(bytes: number): string {
  const power = Math.min(SIZE_UNITS.length, Math.max(1, Math.floor(Math.log10(bytes) / 3)))
  return sizeFormatGetters[power - 1]?.().format(bytes > 0 ? Math.max(0.1, bytes / 1000 ** power) : 0) ?? ''
}

const createCountFormatter =
  (getForms: (n: string) => [one: string, other: string]) =>
  (count: number): string =>
    getForms(formatNumber(count))[getPluralRules().select(count) === 'one' ? 0 : 1]

export const formatCount = {
  sessions: createCountFormatter((n) => [msg(str`${n} session`), msg(str`${n} sessions`)]),
  subagents: createCountFormatter((n) => [msg(str`${n} subagent`), msg(str`${n} subagents`)]),
  files: createCountFormatter((n) => [msg(str`${n} file`), msg(str`${n} files`)]),
  matches: createCountFormatter((n) => [msg(str`${n} match`), msg(str`${n} matches`)]),
  locations: createCountFormatter((n) => [msg(str`${n} place`), msg(str`${n} places`)]),
  days: createCountFormatter((n) => [msg(str`${n} day`), msg(str`${n} days`)]),
  leftovers: createCountFormatter((n) => [msg(str`${n} leftover`), msg(str`${n} leftovers`)]),
}

export const getTitle = ({ title }: { title: string | null }): string => title?.trim() || msg('Untitled session')

/** Wraps the title in bidi isolates, so that a right-to-left title doesn't reorder the surrounding sentence. */
export const getIsolatedTitle = (session: { title: string | null }): string => `\u2068${getTitle(session)}\u2069`

/** The quoted title for a single titled session, and otherwise the session count. */
export function formatTitleOrCount(sessions: { title: string | null }[]): string {
  const [first] = sessions
  return sessions.length === 1 && first?.title?.trim()
    ? msg(str`“${getIsolatedTitle(first)}”`)
    : formatCount.sessions(sessions.length)
}

export function describeAbsent(sessions: { title: string | null }[]): string {
  const subject = formatTitleOrCount(sessions)
  return sessions.length === 1 ? msg(str`${subject} was already gone.`) : msg(str`${subject} were already gone.`)
}

export const joinSentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ')

/** `existing` has the ids that still exist, and `restored` those that this request restored. */
export function describeRestore(sessions: SessionName[], existing: string[], restored: string[]): string {
  const [existingIds, restoredIds] = [new Set(existing), new Set(restored)]
  const { restoredNow, restoredEarlier, absent } = Object.groupBy(sessions, ({ sessionId }) =>
    restoredIds.has(sessionId) ? 'restoredNow' : existingIds.has(sessionId) ? 'restoredEarlier' : 'absent',
  )
  return joinSentences(
    restoredNow && msg(str`Restored ${formatTitleOrCount(restoredNow)}.`),
    restoredEarlier && msg(str`${formatTitleOrCount(restoredEarlier)} had been restored already.`),
    absent && describeAbsent(absent),
  )
}

/** For ids whose titles are not loaded. Messages then give their count. */
export const toUntitledSessions = (sessionIds: string[]): SessionName[] =>
  sessionIds.map((sessionId) => ({ sessionId, title: null }))

export const describeRuleMove = (count: number): string =>
  msg(str`Rules moved ${formatCount.sessions(count)} to the trash.`)

export const describePostponement = (count: number): string =>
  msg(str`${formatCount.sessions(count)} in the trash will be permanently deleted within a day.`)

export const sumBy = <Item>(items: Item[], value: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + value(item), 0)

// How the manager applies and words the exemptions that the host reports.
import { msg, str } from '@lit/localize'
import { type Exemption, isExempt } from '../../../protocol/selection.ts'
import { formatList, formatNumber } from '../../text/format.ts'
import { isTrashed, type Row } from './session-store.ts'

/** Exemptions keep a session out of the trash. One that is there already is selected, as "Empty trash" takes it too. */
export const isSkipped = (row: Row): boolean => isExempt(row) && !isTrashed(row)

const LABELS: Record<Exemption, { getBadge(row: Row): string; describeCount(count: string): string }> = {
  kept: {
    getBadge: ({ kept }) => (kept ? msg('Kept') : msg('Subagent kept')),
    describeCount: (count) => msg(str`${count} kept`),
  },
  pinned: { getBadge: () => msg('Pinned'), describeCount: (count) => msg(str`${count} pinned`) },
  running: { getBadge: () => msg('Running'), describeCount: (count) => msg(str`${count} running`) },
  scheduled: { getBadge: () => msg('Scheduled'), describeCount: (count) => msg(str`${count} scheduled`) },
  restored: {
    getBadge: () => msg('Recently restored'),
    describeCount: (count) => msg(str`${count} recently restored`),
  },
  unreadable: { getBadge: () => msg('Unreadable'), describeCount: (count) => msg(str`${count} unreadable`) },
}

const EXEMPTIONS = Object.keys(LABELS) as Exemption[]

/** A trashed row shows only running work. A damaged row has a badge of its own in place of "Unreadable". */
export function getExemptionBadges(row: Row, isDamaged: boolean): string[] {
  const exemptions = new Set(isSkipped(row) ? row.exemptions : [])
  if (row.running) exemptions.add('running')
  if (isDamaged) exemptions.delete('unreadable')
  return EXEMPTIONS.filter((exemption) => exemptions.has(exemption)).map((exemption) => LABELS[exemption].getBadge(row))
}

/** Each row counts once, under its first exemption, so that the counts add up to `rows.length`. */
export function describeExemptions(rows: Row[]): string {
  const groups = Map.groupBy(rows, ({ exemptions }) => EXEMPTIONS.find((exemption) => exemptions.includes(exemption)))
  return formatList(
    EXEMPTIONS.flatMap((exemption) => {
      const count = groups.get(exemption)?.length
      return count ? LABELS[exemption].describeCount(formatNumber(count)) : []
    }),
  )
}

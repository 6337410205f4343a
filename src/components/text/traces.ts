import { msg, str } from '@lit/localize'
import { html } from 'lit'
import type { Activity } from '../../protocol/activity.ts'
import type { KeptReason, TraceAmount, TraceKind } from '../../protocol/receipt.ts'
import type { Outcome } from '../../protocol/results.ts'
import { getRetainedFiles } from '../common/outcomes.ts'
import { renderPath } from './failures.ts'
import { formatCount, formatList, sumBy } from './format.ts'

interface Category {
  kinds: TraceKind[]
  describe(count: number): string
}

/** Groups trace kinds into the categories that the UI shows. */
const CATEGORIES: Category[] = [
  {
    kinds: ['log', 'live', 'workspace', 'marks', 'projection-cache', 'stale-copies', 'search-index'],
    describe: () => msg('Messages, titles and unsent drafts'),
  },
  { kinds: ['subagents'], describe: formatCount.subagents },
  { kinds: ['attachments'], describe: (count) => msg(str`Images and uploads (${formatCount.files(count)})`) },
  {
    kinds: ['spill', 'command-output'],
    describe: (count) => msg(str`Long command output (${formatCount.files(count)})`),
  },
  { kinds: ['feedback'], describe: () => msg('Your ratings and notes') },
  { kinds: ['schedules'], describe: () => msg('Scheduled tasks') },
  { kinds: ['documents', 'temp-folders'], describe: () => msg('Temporary documents and files') },
  { kinds: ['made-plugins'], describe: () => msg('Plugins that it made') },
]

/** A kind that another plugin, or a newer host, has added. */
const OTHER: Category = { kinds: [], describe: () => msg("Other plugins' copies") }

const getCategory = ({ kind }: TraceAmount) => CATEGORIES.find(({ kinds }) => kinds.includes(kind)) ?? OTHER

export function summarizeTraces(traces: TraceAmount[]): { text: string; bytes: number }[] {
  const byCategory = Map.groupBy(traces, getCategory)
  return [...CATEGORIES, OTHER].flatMap((category) => {
    const found = byCategory.get(category) ?? []
    const count = sumBy(found, (trace) => trace.count)
    return count > 0 ? [{ text: category.describe(count), bytes: sumBy(found, ({ bytes }) => bytes) }] : []
  })
}

/** A line under "Stays". */
export function describePlannedRetention(reason: KeptReason, count: number): string {
  const files = formatCount.files(count)
  return {
    shared: () => msg(str`${files} that other sessions use`),
    'outside-dsh': () => msg("What lies outside DSH's own folders:"),
    'owner-unknown': () => msg(str`${files} that may be this session's or another's:`),
    'log-damaged': () => msg('Any upload or output that only its damaged or missing log named'),
    unchecked: () => msg(str`${files}, until the other sessions can be checked:`),
    unrecognised: () => msg("Other programs' files that mention it:"),
    unsearched: () => msg("Other programs' files that could not be searched for it:"),
    'at-provider': () => msg("The model provider's copies of its images, listed in:"),
  }[reason]()
}

export function describeRetention(reason: KeptReason, count: number): string {
  const files = formatCount.files(count)
  return {
    shared: () => msg(str`Kept ${files} that another session still uses.`),
    'outside-dsh': () => msg("Kept what lies outside DSH's own folders:"),
    'owner-unknown': () => msg(str`Kept ${files} that may be this session's or another's:`),
    'log-damaged': () => msg('The log was damaged or missing, so uploads and command output that it named may remain.'),
    unchecked: () => msg(str`Kept ${files} for now, because they or the other sessions could not all be checked.`),
    unrecognised: () => msg(str`Other programs mention it in ${files}, which stayed.`),
    unsearched: () => msg(str`Could not search ${files} of other programs for mentions of it.`),
    'at-provider': () => msg('The model provider has its own copy of images that were sent to it.'),
  }[reason]()
}

export function describeActivity(activity: Activity[]): string {
  const names: Record<string, string> = {
    turn: msg('a reply'),
    job: msg('a background job'),
    subagent: msg('a subagent'),
    schedule: msg('a scheduled task'),
    terminal: msg('a terminal'),
    plugin: msg('a plugin that it made'),
    unknown: msg('perhaps work that DSH does not show'),
  }
  return formatList([...new Set(activity.map(({ kind }) => names[kind] ?? msg('other work')))])
}

/** One paragraph for each retention reason other than `shared`. */
export function renderRetentions(outcomes: Outcome[]) {
  const kept = outcomes.flatMap(getRetainedFiles).filter(({ reason }) => reason !== 'shared')
  return [...Map.groupBy(kept, ({ reason }) => reason)].map(([reason, group]) => {
    const paths = [...new Set(group.flatMap((files) => files.paths))]
    const cause = group[0]?.cause
    return html`<p class="problem">
      ${describeRetention(reason, paths.length)}
      ${cause ? renderPath(cause) : paths.map((path) => renderPath({ path }))}
    </p>`
  })
}

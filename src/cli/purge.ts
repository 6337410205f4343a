// Runs a purge and describes its receipts, for `delete` and `sweep`.
import type { OfflineHome } from '../host/offline.ts'
import type { KeptFiles, KeptReason, TraceLine } from '../protocol/receipt.ts'
import type { Outcome } from '../protocol/results.ts'
import { formatTable } from './output/table.ts'
import { getTerminalWidth } from './output/terminal.ts'
import { formatCount, formatError, formatSize, joinParagraphs, toSingleLine } from './output/text.ts'
import { type CommandReply, EXIT } from './reply.ts'

const KEPT_REASONS: Record<KeptReason, string> = {
  shared: 'another session uses it',
  'outside-dsh': "it is outside DSH's folders",
  'owner-unknown': "it may be another session's",
  'log-damaged': 'the log is damaged or missing, so files that only it named may remain',
  unchecked: 'it could not be checked yet; "sweep" tries again',
  unrecognised: "it names the session, but is another program's",
  unsearched: "it is another program's, and could not be searched",
  'at-provider': 'it lists copies that the model provider holds',
}

export const sumBytes = (lines: TraceLine[]): number => lines.reduce((sum, { bytes }) => sum + bytes, 0)

const sumCounts = (lines: TraceLine[]): number => lines.reduce((sum, { count }) => sum + count, 0)

function describeKept(kind: string, kept: KeptFiles[]): string[] {
  return [...Map.groupBy(kept, ({ reason }) => reason)].flatMap(([reason, group]) => {
    const paths = [...new Set(group.flatMap((files) => files.paths))]
    const causes = new Set(group.flatMap(({ cause }) => (cause ? formatError(cause) : [])))
    const details =
      reason === 'shared'
        ? [...(paths.length > 0 ? [formatCount(paths.length, 'file')] : []), ...causes]
        : [...causes, ...paths.map(toSingleLine)]
    return [`Stays (${kind}): ${KEPT_REASONS[reason]}`, ...details.map((detail) => `  ${detail}`)]
  })
}

/** A table of `lines` summed by kind, followed by the files that are not removed. */
export function describeTraces(lines: TraceLine[], heading: string, maxWidth: number): string[] {
  const byKind = [...Map.groupBy(lines, ({ kind }) => kind)]
  const totals = byKind
    .map(([kind, kindLines]) => ({ kind, count: sumCounts(kindLines), bytes: sumBytes(kindLines) }))
    .filter(({ count }) => count > 0)
  const table = formatTable(
    totals,
    [
      { heading, cell: ({ kind }) => kind, shrinks: true },
      { heading: 'COUNT', cell: ({ count }) => String(count), alignsRight: true },
      { heading: 'SIZE', cell: ({ bytes }) => formatSize(bytes), alignsRight: true },
    ],
    maxWidth,
  )
  const kept = byKind.flatMap(([kind, kindLines]) =>
    describeKept(
      kind,
      kindLines.flatMap((line) => line.kept ?? []),
    ),
  )
  return joinParagraphs(table, kept)
}

const getReceipt = (outcome: Outcome) => (outcome.outcome === 'refused' ? [] : outcome.receipt)

/** Whether no work is left for a later purge. */
const isFinished = (outcome: Outcome): boolean =>
  outcome.outcome === 'deleted' &&
  outcome.receipt.every(
    ({ status, kept }) => status !== 'pending' && !kept?.some(({ reason }) => reason === 'unchecked'),
  )

function describeFailures(outcome: Outcome): string[] {
  const id = toSingleLine(outcome.sessionId)
  if (outcome.outcome === 'refused') return [`Not deleted: ${id}: ${formatError(outcome)}`]
  return outcome.receipt.flatMap(({ kind, fault: error }) =>
    error ? `Failed (${kind}) for ${id}: ${formatError(error)}. "sweep" or DSH's next start tries again.` : [],
  )
}

export const describeUnreached = ({ unreached }: OfflineHome): string[] =>
  unreached.map(({ kinds, reason }) => `Pending until DSH next starts (${kinds.join(', ')}): ${toSingleLine(reason)}`)

/** Runs `purge` and then finishes interrupted purges. In that order, an id that is in both gets a complete receipt. */
export async function runPurge(
  home: OfflineHome,
  purge: () => Promise<Outcome[]>,
  summarize: (count: number) => string,
): Promise<CommandReply> {
  const { service, unreached } = home
  home.recoverMoves()
  const earlierIds = (await service.getStatus()).pending
  const outcomes = await purge()
  const finishedEarlier = await service.finishPurges(earlierIds)
  const { pending } = await service.getStatus()
  const runningInstance = home.findRunningInstance()

  const committed = outcomes.filter(({ outcome }) => outcome !== 'refused')
  const receipts = outcomes.flatMap(getReceipt)
  const changedNothing = outcomes.length > 0 && committed.length === 0 && finishedEarlier.length === 0
  const isComplete = outcomes.every(isFinished) && !runningInstance
  return {
    exitCode: changedNothing ? EXIT.refused : isComplete ? EXIT.done : EXIT.partial,
    result: { outcomes, finishedEarlier, pending, unreached },
    lines: [
      ...(finishedEarlier.length > 0 ? [`Finished ${formatCount(finishedEarlier.length, 'earlier delete')}.`] : []),
      ...(committed.length > 0 ? [`${summarize(committed.length)}, and freed ${formatSize(sumBytes(receipts))}.`] : []),
      ...describeTraces(receipts, 'REMOVED', getTerminalWidth(process.stdout)),
      ...outcomes.flatMap(describeFailures),
      ...(receipts.some(({ status }) => status === 'pending') ? describeUnreached(home) : []),
    ],
    warnings: runningInstance
      ? [`DSH started meanwhile, and may write rows back. ${runningInstance.message} Then run "sweep".`]
      : [],
  }
}

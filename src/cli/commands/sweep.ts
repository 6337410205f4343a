import type { OfflineHome } from '../../host/offline.ts'
import { confirmAndLockHome, type ConfirmationOptions } from '../confirmation.ts'
import { formatTable } from '../output/table.ts'
import { getTerminalWidth, showStatusLine } from '../output/terminal.ts'
import { formatCount, formatSize, formatTitle, toSingleLine } from '../output/text.ts'
import { describeUnreached, runPurge } from '../purge.ts'
import { type CommandReply, EXIT } from '../reply.ts'

export async function runSweep(home: OfflineHome, options: ConfirmationOptions): Promise<CommandReply> {
  const { service, unreached } = home
  home.assertCanDelete()
  showStatusLine('Looking for leftovers')
  const { leftovers, orphanedSubagents } = await service.sweep({ dryRun: true })
  const orphanLines = orphanedSubagents.map(
    (row) =>
      `A subagent without a parent, which only "delete" takes: ${toSingleLine(row.sessionId)}  ${formatTitle(row)}`,
  )
  if (leftovers.length === 0) {
    const unreachedLines = unreached.map(({ reason }) => `Not looked at: ${toSingleLine(reason)}`)
    return {
      exitCode: unreachedLines.length > 0 ? EXIT.partial : EXIT.done,
      result: { leftovers, orphanedSubagents, outcomes: [], unreached },
      lines: ['No leftovers found.', ...unreachedLines, ...orphanLines],
    }
  }

  const table = formatTable(
    leftovers,
    [
      { heading: 'ID', cell: ({ sessionId }) => sessionId, shrinks: true },
      { heading: 'LEFT', cell: ({ kinds }) => kinds.join(', '), shrinks: true },
      { heading: 'SIZE', cell: ({ bytes }) => formatSize(bytes), alignsRight: true, optional: true },
    ],
    getTerminalWidth(process.stderr),
  )
  const describeLeftovers = (count: number) => `left of ${formatCount(count, 'deleted session')}`
  const question = `Clear what is ${describeLeftovers(leftovers.length)}?`
  await confirmAndLockHome(home, options, [...table, ...describeUnreached(home)], question)

  const sessionIds = leftovers.map(({ sessionId }) => sessionId)
  const reply = await runPurge(
    home,
    async () => (await service.sweep({ dryRun: false, sessionIds })).outcomes,
    (count) => `Cleared what was ${describeLeftovers(count)}`,
  )
  return {
    ...reply,
    result: { leftovers, orphanedSubagents, ...reply.result },
    lines: [...reply.lines, ...orphanLines],
  }
}

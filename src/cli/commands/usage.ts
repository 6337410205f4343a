import type { OfflineHome } from '../../host/offline.ts'
import { type Column, formatTable } from '../output/table.ts'
import { getTerminalWidth, showStatusLine } from '../output/terminal.ts'
import { formatError, formatSize, formatTitle, joinParagraphs } from '../output/text.ts'
import { type CommandReply, EXIT } from '../reply.ts'
import { addTitles, createIdColumn, IdIndex, NEVER_ABORTED } from '../sessions.ts'

const MAX_LISTED_SESSIONS = 10

const createSizeColumn = (heading: string): Column<{ bytes: number }> => ({
  heading,
  cell: ({ bytes }) => formatSize(bytes),
  alignsRight: true,
})

const sortLargestFirst = <Item extends { bytes: number }>(items: Item[]) => items.toSorted((a, b) => b.bytes - a.bytes)

export async function runUsage({ service, unreached }: OfflineHome): Promise<CommandReply> {
  showStatusLine('Measuring')
  const result = await service.getUsage(NEVER_ABORTED)
  const ids = await IdIndex.read(service)
  const maxWidth = getTerminalWidth(process.stdout)
  const kinds = sortLargestFirst(Object.entries(result.byKind).map(([kind, bytes = 0]) => ({ kind, bytes })))
  const byKind = formatTable(
    [...kinds, { kind: 'total', bytes: result.totalBytes }],
    [{ heading: 'KIND', cell: ({ kind }) => kind, shrinks: true }, createSizeColumn('SIZE')],
    maxWidth,
  )
  const largest = formatTable(
    await addTitles(service, sortLargestFirst(result.sessions).slice(0, MAX_LISTED_SESSIONS)),
    [createIdColumn(ids), { heading: 'LARGEST', cell: formatTitle, shrinks: true }, createSizeColumn('WOULD FREE')],
    maxWidth,
  )
  const warnings = [...result.unread.map(formatError), ...unreached.map(({ reason }) => reason)]
  return {
    exitCode: warnings.length > 0 ? EXIT.partial : EXIT.done,
    result,
    lines: joinParagraphs(byKind, largest),
    warnings: warnings.map((warning) => `Not measured: ${warning}`),
  }
}

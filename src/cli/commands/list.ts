import { basename } from 'node:path'
import type { OfflineHome } from '../../host/offline.ts'
import { formatTable } from '../output/table.ts'
import { getTerminalWidth, showStatusLine } from '../output/terminal.ts'
import { formatError, formatSize, formatTitle } from '../output/text.ts'
import { type CommandReply, EXIT } from '../reply.ts'
import { type Filters, getProjectPath, hasFilter, selectSessions } from '../selection.ts'
import { createIdColumn, formatState, IdIndex, LAST_USED_COLUMN } from '../sessions.ts'

export async function runList({ service }: OfflineHome, filters: Filters): Promise<CommandReply> {
  showStatusLine('Reading the logs')
  const sessions = await selectSessions(service, filters)
  const ids = await IdIndex.read(service)
  const unread = await service.listUnreadDirectories()
  const table = formatTable(
    sessions,
    [
      createIdColumn(ids),
      { heading: 'TITLE', cell: formatTitle, shrinks: true },
      LAST_USED_COLUMN,
      { heading: 'STATE', cell: formatState, optional: true },
      { heading: 'LOGS', cell: ({ bytes }) => formatSize(bytes), alignsRight: true, optional: true },
      {
        heading: 'WORKSPACE',
        cell: (session) => session.workspace?.title ?? basename(getProjectPath(session) ?? ''),
        shrinks: true,
        optional: true,
      },
    ],
    getTerminalWidth(process.stdout),
  )
  return {
    exitCode: unread.length > 0 ? EXIT.partial : EXIT.done,
    result: { sessions, unread },
    lines: table,
    warnings: [
      ...(sessions.length === 0 ? [hasFilter(filters) ? 'No session passes the filters.' : 'No sessions.'] : []),
      ...unread.map((error) => `Not listed: ${formatError(error)}`),
    ],
  }
}

import { text as readAll } from 'node:stream/consumers'
import type { OfflineHome } from '../../host/offline.ts'
import type { Snippet } from '../../protocol/conversation.ts'
import { ProblemError } from '../../protocol/errors.ts'
import { requestSchemas } from '../../protocol/requests.ts'
import { truncateToWidth } from '../output/table.ts'
import { createProgressReporter, getTerminalWidth, printToStderr } from '../output/terminal.ts'
import { formatError, formatTitle, toSingleLine } from '../output/text.ts'
import { type CommandReply, EXIT } from '../reply.ts'
import { addTitles, IdIndex, NEVER_ABORTED } from '../sessions.ts'

async function readSearchText(argument: string): Promise<string> {
  if (argument === '-' && process.stdin.isTTY) printToStderr(['Type or paste the text, then press Enter and Ctrl-D.'])
  const input = argument === '-' ? (await readAll(process.stdin)).replace(/\r?\n$/, '') : argument
  const { data, error } = requestSchemas.search.safeParse({ text: input })
  if (!data) throw new ProblemError({ code: 'invalid-field', message: `The text ${error.issues[0]?.message}.` })
  return data.text
}

/** Truncates `before` to a quarter of `maxWidth`, so that the match stays visible. */
function describeSnippet({ speaker, before, match, after }: Snippet, maxWidth: number): string {
  const prefix = truncateToWidth(toSingleLine(before), Math.floor(Math.min(maxWidth, 1000) / 4), 'start')
  return `  ${speaker}: ${prefix}${toSingleLine(match + after)}`
}

export async function runSearch({ service }: OfflineHome, argument: string): Promise<CommandReply> {
  const text = await readSearchText(argument)
  const result = await service.search(text, { signal: NEVER_ABORTED, onProgress: createProgressReporter('Searching') })
  const sessions = (await addTitles(service, result.sessions)).sort((a, b) => b.lastUsedAt - a.lastUsedAt)
  const ids = await IdIndex.read(service)
  const maxWidth = getTerminalWidth(process.stdout)
  const hits = sessions.flatMap((hit) => [
    `${toSingleLine(ids.format(hit.sessionId))}  ${formatTitle(hit)}`,
    ...hit.snippets.map((snippet) => describeSnippet(snippet, maxWidth)),
  ])
  const lines = [
    ...hits.map((line) => truncateToWidth(line, maxWidth)),
    ...result.strayPaths.map((path) => `In a file of no session's: ${toSingleLine(path)}`),
  ]
  return {
    exitCode: result.unread.length > 0 ? EXIT.partial : EXIT.done,
    result: { ...result, sessions },
    lines,
    warnings: [
      ...(lines.length === 0 ? [result.unread.length > 0 ? 'No match in what could be read.' : 'No match.'] : []),
      ...result.unread.map((error) => `Not searched: ${formatError(error)}`),
    ],
  }
}

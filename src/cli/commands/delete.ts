import type { OfflineHome } from '../../host/offline.ts'
import { ProblemError } from '../../protocol/errors.ts'
import type { SessionPreview, SessionRow } from '../../protocol/results.ts'
import type { SessionService } from '../../protocol/service.ts'
import { confirmAndLockHome, type ConfirmationOptions } from '../confirmation.ts'
import { formatTable } from '../output/table.ts'
import { createProgressReporter, getTerminalWidth, printToStderr, showStatusLine } from '../output/terminal.ts'
import { formatCount, formatSize, formatTitle, joinParagraphs, toSingleLine } from '../output/text.ts'
import { describeTraces, describeUnreached, runPurge, sumBytes } from '../purge.ts'
import { type CommandReply, EXIT } from '../reply.ts'
import { type Filters, hasFilter, selectForDeletion } from '../selection.ts'
import { createIdColumn, formatState, IdIndex, LAST_USED_COLUMN, NEVER_ABORTED } from '../sessions.ts'

const describeExemptions = ({ exemptions, kept }: SessionRow) =>
  exemptions.map((name) => (name === 'kept' && !kept ? 'a subagent is kept' : name)).join(', ')

const describeSkipped = (skipped: SessionRow[], ids: IdIndex, maxWidth: number): string[] =>
  formatTable(
    skipped,
    [
      { ...createIdColumn(ids), heading: 'SPARED' },
      { heading: 'TITLE', cell: formatTitle, shrinks: true },
      { heading: 'BECAUSE', cell: describeExemptions },
    ],
    maxWidth,
  )

function describePreview(sessions: SessionPreview[], ids: IdIndex, maxWidth: number): string[] {
  const formatName = (session: { sessionId: string; title: string | null }) =>
    `${toSingleLine(ids.format(session.sessionId))}  ${formatTitle(session)}`
  const table = formatTable(
    sessions,
    [
      { ...createIdColumn(ids), heading: 'DELETE' },
      {
        heading: 'TITLE',
        cell: (session) => (session.exists ? formatTitle(session) : '(leftovers only)'),
        shrinks: true,
      },
      LAST_USED_COLUMN,
      { heading: 'STATE', cell: formatState, optional: true },
      { heading: 'SIZE', cell: ({ traces }) => formatSize(sumBytes(traces)), alignsRight: true, optional: true },
    ],
    maxWidth,
  )
  const traces = sessions.flatMap((session) => session.traces)
  const deletedIds = new Set(sessions.map(({ sessionId }) => sessionId))
  const copies = sessions
    .flatMap((session) => session.copies ?? [])
    .filter(({ sessionId }) => !deletedIds.has(sessionId))
  const copiesById = Map.groupBy(copies, ({ sessionId }) => sessionId)
  const distinctCopies = [...copiesById.values()].flatMap((group) => group.slice(0, 1))
  return joinParagraphs(table, describeTraces(traces, 'TO REMOVE', maxWidth), [
    ...distinctCopies.map((copy) => `Stays, with some of the same text (${copy.how}): ${formatName(copy)}`),
    ...sessions
      .filter(({ kept }) => kept)
      .map((session) => `Marked as kept, but will be deleted: ${formatName(session)}`),
  ])
}

/** One unknown id fails the whole command, because the other ids may be mistyped too. */
async function assertAllKnown(service: SessionService, sessions: SessionPreview[]): Promise<void> {
  const { pending } = await service.getStatus()
  const unknown = sessions.filter(
    ({ sessionId, exists, traces }) => !exists && traces.length === 0 && !pending.includes(sessionId),
  )
  if (unknown.length === 0) return
  const ids = unknown.map(({ sessionId }) => `"${sessionId}"`).join(', ')
  throw new ProblemError({ code: 'session-not-found', message: `No session has the id ${ids}. Nothing was changed.` })
}

/** A DSH may have run and changed the sessions while the prompt was open. */
async function assertStillSelected(home: OfflineHome, filters: Filters, sessionIds: string[]): Promise<void> {
  const selectedIds = new Set((await selectForDeletion(home, filters)).sessionIds)
  if (sessionIds.every((id) => selectedIds.has(id))) return
  throw new ProblemError({
    code: 'session-changed',
    message: 'Some of the sessions no longer pass the filters. Nothing was changed.',
  })
}

export async function runDelete(
  home: OfflineHome,
  typedIds: string[],
  options: Filters & ConfirmationOptions,
): Promise<CommandReply> {
  const { service } = home
  const [byFilter, byId] = [hasFilter(options), typedIds.length > 0]
  if (byFilter === byId) {
    throw new ProblemError({
      code: 'invalid-field',
      message: 'Give either ids, or any of --unused-days, --workspace and --archived.',
    })
  }
  home.assertCanDelete()
  showStatusLine('Reading the logs')
  const ids = await IdIndex.read(service)
  const { sessionIds, skipped } = byFilter
    ? await selectForDeletion(home, options)
    : { sessionIds: [...new Set(typedIds.map((typedId) => ids.resolve(typedId)))], skipped: [] }
  const maxWidth = getTerminalWidth(process.stderr)
  const skippedIds = skipped.map(({ sessionId }) => sessionId)
  if (skipped.length > 0) printToStderr([...describeSkipped(skipped, ids, maxWidth), ''])
  if (sessionIds.length === 0) {
    return { exitCode: EXIT.done, result: { outcomes: [], spared: skippedIds }, lines: ['No session to delete.'] }
  }

  const { sessions } = await service.preview({ sessionIds, copies: true }, NEVER_ABORTED)
  await assertAllKnown(service, sessions)
  const preview = joinParagraphs(describePreview(sessions, ids, maxWidth), describeUnreached(home))
  await confirmAndLockHome(home, options, preview, `Delete ${formatCount(sessions.length, 'session')} for good?`)
  if (byFilter) await assertStillSelected(home, options, sessionIds)

  const revisions = sessions.map(({ revision }) => revision)
  const abortController = new AbortController()
  process.once('SIGINT', () => abortController.abort())
  const progressOptions = { signal: abortController.signal, onProgress: createProgressReporter('Deleting') }
  const reply = await runPurge(
    home,
    () => service.delete({ sessionIds, revisions, stop: false }, progressOptions),
    (count) => `Deleted ${formatCount(count, 'session')}`,
  )
  return { ...reply, result: { ...reply.result, spared: skippedIds } }
}

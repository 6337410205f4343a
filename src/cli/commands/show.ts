import type { OfflineHome } from '../../host/offline.ts'
import type { Passage, Speaker } from '../../protocol/conversation.ts'
import { formatCount, formatDay, formatTitle, toSingleLine } from '../output/text.ts'
import { type CommandReply, EXIT } from '../reply.ts'
import { IdIndex, NEVER_ABORTED } from '../sessions.ts'

const HEADINGS: Record<Speaker, string> = {
  person: 'You',
  model: 'Model',
  reasoning: 'Reasoning',
  'tool-input': 'Tool input',
  'tool-output': 'Tool output',
  summary: 'Summary',
  context: 'Context',
  title: 'Title',
  note: 'Note',
}

/** Their text is not Markdown, so it goes in a code block. */
const FENCED_SPEAKERS: Speaker[] = ['tool-input', 'tool-output', 'context']

function formatCodeBlock(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2)
  const fence = '`'.repeat(longestRun + 1)
  return [fence, text.replace(/\n$/, ''), fence].join('\n')
}

function formatSection({ speaker, tool, text, omitted }: Passage): string[] {
  const heading = `## ${HEADINGS[speaker]}${tool ? `: ${toSingleLine(tool)}` : ''}`
  const truncationNote = omitted ? ['', `_${formatCount(omitted.after, 'more character')} left out._`] : []
  return ['', heading, '', FENCED_SPEAKERS.includes(speaker) ? formatCodeBlock(text) : text, ...truncationNote]
}

export async function runShow({ service }: OfflineHome, typedId: string): Promise<CommandReply> {
  const sessionId = (await IdIndex.read(service)).resolve(typedId)
  const { title, dueAt, kept } = await service.getSessionRow(sessionId)
  const { passages, damaged } = await service.read({ sessionId, length: Infinity }, NEVER_ABORTED)
  return {
    exitCode: damaged ? EXIT.partial : EXIT.done,
    result: { sessionId, title, dueAt, kept, passages, damaged },
    lines: [`# ${formatTitle({ title })}`, ...passages.flatMap(formatSection)],
    warnings: [
      ...(damaged ? ['Part of the log is damaged, so something may be missing.'] : []),
      ...(dueAt === null ? [] : [`This session is in the trash, and will be deleted on ${formatDay(dueAt)}.`]),
    ],
  }
}

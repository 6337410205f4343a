// The text fields of each type of record, in every log format from v0 to v4.
import type { Speaker } from '../../protocol/conversation.ts'
import { USER_SOURCES } from './activity.ts'
import { isDeltaType, StreamAssembler, type StreamChunk } from './streams.ts'
import { collectText, type JsonNode, type TextField } from './text.ts'

/** The log's own syntax, the system prompt and the tool list. */
export const TEXTLESS_TYPES = new Set([
  'session',
  'session/end-seed',
  'turn/start',
  'step/start',
  'step/end',
  'request/header',
  'request/header-delta',
  'request/context',
  'system/message',
  'developer/message',
  'compaction/start',
  'compaction/end',
  'compaction/prune',
  'approval/policy',
  'approval/decided',
  'sandbox/mode',
  'permission/preset',
  'plan/mode',
  'mode/set',
  'agent-preset/selected',
  'model/selection',
  'hook/invoked',
  'llm/retry-started',
  'image/offload',
  'workspace/changes',
  'working-directory/change',
  'tool-workflow/run-start',
  'tool-workflow/run-end',
  'tool-workflow/agent-end',
  'feedback/message-delete',
  'session-log-deepseek/delivery-accepted',
])

/** The speaker of a user-role message, by its source's `plugin` or `kind`. Any other source is `context`. */
const SOURCE_SPEAKERS = new Map<unknown, Speaker>([
  ...USER_SOURCES.map((name) => [name, 'person'] as const),
  ...['coordinator', 'subagent-report', 'subagent-settled', 'agent-message'].map((name) => [name, 'model'] as const),
  ...['tool-jobs', 'tools-code-mode', 'tools-ptc', 'ptc-mode'].map((name) => [name, 'tool-output'] as const),
  ...['compact', 'compact-checkpoint'].map((name) => [name, 'summary'] as const),
])

const createField = (speaker: Speaker, ...nodes: JsonNode[]): TextField => ({ speaker, ...collectText(...nodes) })

const createDerivedField = (speaker: Speaker, ...nodes: JsonNode[]): TextField => ({
  ...createField(speaker, ...nodes),
  isDerived: true,
})

/** Early logs have a message's fields directly in `data`. */
const getMessage = (data: JsonNode) => data.get('message').or(data)

export const getStepKey = (data: JsonNode): string => `${data.getString('turn')}:${data.getString('step')}`

function readUserMessage(message: JsonNode): TextField[] {
  const [source, content] = [message.get('source'), message.get('content')]
  const speaker = SOURCE_SPEAKERS.get(source.get('plugin').or(source.get('kind')).value) ?? 'context'
  const field = speaker === 'summary' ? createDerivedField(speaker, content) : createField(speaker, content.or(message))
  return [
    { ...field, scope: message.getString('id') },
    createDerivedField('context', source.get('summary'), source.get('sections')),
  ]
}

function readToolInput(call: JsonNode, idKey: string): TextField {
  const [tool, scope] = [call.getString('name'), call.getString(idKey)]
  const field: TextField = { speaker: 'tool-input', text: '', segments: [], tool, scope }
  const input = call.get('arguments')
  input.appendTo(field, typeof input.value === 'string' ? input.value : (JSON.stringify(input.value) ?? ''))
  return field
}

/** A whole block of the model's output in one step. */
function readBlock(block: JsonNode, step: string): TextField {
  const type = block.getString('type')
  if (type === 'tool-call') return readToolInput(block, 'id')
  return { ...createField(type === 'reasoning' ? 'reasoning' : 'model', block.get('text').or(block)), scope: step }
}

export const toStreamChunk = (node: JsonNode, type = node.get('type').value): StreamChunk => ({
  type,
  index: node.get('index').value,
  node,
})

/** The text fields of a chunk that is not a delta. */
export function getChunkFields({ type, node }: StreamChunk, step: string): TextField[] {
  if (type === 'block-end') return [readBlock(node.get('block'), step)]
  return type === 'finish' ? [createDerivedField('context', node.get('reason').get('failure').get('message'))] : []
}

/** From v2 on, the stream is in the same record, and may have more than the message. */
function readReply(data: JsonNode): TextField[] {
  const step = getStepKey(data)
  const messageFields = getMessage(data)
    .get('content')
    .listItems()
    .map((block) => readBlock(block, step))
  const assembler = new StreamAssembler<TextField>()
  const streamFields: TextField[] = []
  let lastDelta: Omit<StreamChunk, 'node'> = { type: 'text-delta', index: undefined }
  for (const item of data.get('stream').listItems()) {
    // A string item is the remainder of a truncated stream.
    const chunk =
      typeof item.value === 'string' ? { ...lastDelta, node: item } : toStreamChunk(item.get('chunk').or(item))
    if (isDeltaType(chunk.type)) lastDelta = chunk
    streamFields.push(...getChunkFields(chunk, step))
    assembler.read(step, chunk, (field) => field)
  }
  // Match by speaker and scope, not by text: the message and the stream may be truncated differently.
  const messageKeys = new Set(messageFields.flatMap(({ speaker, scope }) => [speaker + scope, speaker + step]))
  const markDerived = (field: TextField) => ({
    ...field,
    isDerived: field.isDerived || messageKeys.has(field.speaker + field.scope),
  })
  return [...messageFields, ...[...streamFields, ...assembler.flush()].map(markDerived)]
}

function hasEveryLine(text: string, lines: string): boolean {
  let position = 0
  return lines.split('\n').every((line) => (position = text.indexOf(line, position)) >= 0)
}

function readToolResult(data: JsonNode, record: JsonNode): TextField[] {
  const message = getMessage(data)
  const scope = message.get('source').getString('callId') ?? message.getString('toolCallId') ?? data.getString('callId')
  const error = data.get('error').or(message.get('error'))
  const result = createField('tool-output', message.get('content'), error.get('reason'))
  const meta = createField('tool-output', data.get('meta'))
  // Compaction writes a result again, shortened, and leaves the original where it is.
  const isRewrite = record.get('surfaceOp').getString('op') === 'replace'
  return [
    { ...result, scope, isDerived: isRewrite },
    { ...meta, scope, isDerived: isRewrite || hasEveryLine(result.text, meta.text) },
  ]
}

function readNestedCall(data: JsonNode): TextField[] {
  const input = readToolInput(data, 'subCallId')
  return [input, { ...input, ...createField('tool-output', data.get('content')) }]
}

const FIELD_READERS = new Map<unknown, (data: JsonNode, record: JsonNode) => TextField[]>(
  Object.entries({
    'user/message': (data) => readUserMessage(getMessage(data)),
    'steering/message': (data) => readUserMessage(getMessage(data)),
    'agent/inbox/spliced': (data) => data.get('inserted').listItems().flatMap(readUserMessage),
    'command/run': (data) => [createField('person', data.get('args'))],
    'command/done': (data) => [createField('context', data.get('text'))],
    'assistant/message': readReply,
    'assistant/attempt': readReply,
    'tool/call': (data) => [readToolInput(data, 'callId')],
    'tool/result': readToolResult,
    'tool/code-dispatch-start': readNestedCall,
    'tool/code-dispatch': readNestedCall,
    'tool/ptc-dispatch-start': readNestedCall,
    'tool/ptc-dispatch': readNestedCall,
    'session/title': (data) => [createField('title', data.get('title'))],
    'session/title-llm-request': (data) =>
      data
        .get('messages')
        .listItems()
        .map((message) => createDerivedField('context', message.get('content'))),
    'feedback/record': (data) => [createField('note', data.get('text'))],
    'feedback/message-put': (data) => [createField('note', data.get('item').get('note'))],
    'compaction/summary': (data) => [
      createField('summary', data.get('summary')),
      createDerivedField('summary', data.get('rawOutput')),
    ],
    'todo/write': (data) => [createDerivedField('tool-input', data.get('todos'))],
    'goal/change': (data) => [createDerivedField('context', data.get('goal').get('objective'))],
    'approval/asked': (data) => [createField('context', data.get('reason'))],
    'hook/result': (data) => [createDerivedField('context', data.get('stderrSummary'))],
    'subagent/descriptor': (data) => [createDerivedField('title', data.get('label'))],
    'tool-workflow/agent-start': (data) => [createDerivedField('tool-input', data.get('label'))],
    'web/deepseek-search-llm-request': (data) => [createDerivedField('tool-input', data.get('body').get('messages'))],
    'turn/end': (data) => [createField('context', data.get('reason').get('error').get('message'))],
    'llm/retry': (data) => [createField('context', data.get('failure').get('message'))],
  } satisfies Record<string, (data: JsonNode, record: JsonNode) => TextField[]>),
)

/** For any record but a chunk of a stream. Every string of an unknown type counts, since a secret can be anywhere. */
export function getTextFields(record: JsonNode): TextField[] {
  const type = record.getString('type') ?? ''
  if (TEXTLESS_TYPES.has(type)) return []
  return FIELD_READERS.get(type)?.(record.get('data'), record) ?? [createField('context', record)]
}

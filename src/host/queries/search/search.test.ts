import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { readPage } from '../transcript.ts'
import { createByteFilter, foldCase, TextMatcher } from './matcher.ts'
import { SnippetCollector } from './snippets.ts'
import { searchLogs } from './sources.ts'

const directory = mkdtempSync(join(tmpdir(), 'purge-unit-'))
afterAll(() => rmSync(directory, { recursive: true }))
const { signal } = new AbortController()

const buildEvents = (records) =>
  records.map(([type, data, overrides], seq) => ({ type, seq, time: 1, data, ...overrides }))

/** Each record is `[type, data]`. Frames end anywhere, also within a line. */
function writeLog(records, { frameBytes = Infinity, name = 'session.jsonl.zstd', editText = (text) => text } = {}) {
  const lines = buildEvents(records).map(({ type, seq, time, ...rest }) =>
    JSON.stringify(type.endsWith('-chunks') ? { type, seq0: seq, time0: time, ...rest } : { type, seq, time, ...rest }),
  )
  const bytes = Buffer.from(editText(lines.map((line) => `${line}\n`).join('')))
  const frames = []
  for (let offset = 0; offset < bytes.length; offset += frameBytes)
    frames.push(zstdCompressSync(bytes.subarray(offset, offset + frameBytes)))
  writeFileSync(join(directory, name), Buffer.concat(frames))
  return { log: join(directory, name) }
}

async function runSearch(sources, text, abortSignal = signal) {
  const matcher = new TextMatcher(text)
  const snippets = new SnippetCollector()
  const errors = await searchLogs(
    'id',
    sources,
    { matcher, byteFilter: createByteFilter(matcher), signal: abortSignal },
    snippets,
  )
  return { snippets: snippets.getSnippets(), errors }
}

/** Returns the speaker of each snippet, and checks that `readPage` has a matching passage at the snippet's position. */
async function findSpeakers(sources, text) {
  const { snippets } = await runSearch(sources, text)
  for (const { at, speaker, match } of snippets.filter(({ at }) => at !== null)) {
    const { passages } = await readPage(sources, { around: at, text }, signal)
    const passage = passages.find((candidate) => candidate.at === at)
    expect([passage?.speaker, passage && foldCase(passage.text).includes(foldCase(match))]).toEqual([speaker, true])
  }
  return snippets.map(({ speaker }) => speaker)
}

const STEP = { turn: 1, step: 1 }
const buildBlocks = (text) => [{ type: 'text', text }]
const buildMessage = (text, source = { kind: 'user' }) => ({ id: text.slice(0, 9), content: buildBlocks(text), source })
const buildPrompt = (text) => ['user/message', buildMessage(text)]
const buildChunk = (value) => ['assistant/chunk', { ...STEP, chunk: value }]
const buildDelta = (text, index = 0) => buildChunk({ type: 'text-delta', index, text })
const buildChunkRow = (texts) => ['text-chunks', { ...STEP, index: 0, dt: texts.slice(1).map(() => 1), texts }]
const buildReply = (text, overrides) => [
  'assistant/message',
  { ...STEP, message: { content: buildBlocks(text) }, ...overrides },
]
const buildBlockEnd = (text) => buildChunk({ type: 'block-end', index: 0, block: buildBlocks(text)[0] })
const buildToolResult = (text, meta, overrides) => [
  'tool/result',
  { message: { content: buildBlocks(text), toolCallId: 'c' }, meta },
  overrides,
]
const buildAttempt = (...stream) => ['assistant/attempt', { ...STEP, stream }]
const buildPackedChunks = (texts) => ({ type: 'text-chunks', index: 0, dt: texts.slice(1).map(() => 1), texts })
const SECRET = 'top secret'

// prettier-ignore
test.each([
  ['a prompt, queued and then sent', ['person'], ['agent/inbox/spliced', { inserted: [buildMessage(SECRET)] }], buildPrompt(SECRET)],
  ['a reply in all its forms', ['model'], buildDelta('top '), buildDelta('secret'), buildBlockEnd(SECRET), buildReply(SECRET)],
  ['a reply that was stopped', ['model'], buildChunkRow(['to', 'p s', 'ec']), buildDelta('ret'), buildReply(SECRET)],
  ['an attempt that was retried', ['model'], buildDelta('top s'), buildDelta('ecret'), buildChunk({ type: 'finish' }), buildBlockEnd('no')],
  ['two halves in different attempts', [], buildDelta('top '), buildChunk({ type: 'finish' }), buildDelta('secret')],
  ['a v2 reply with its stream', ['model'], buildReply(SECRET, { stream: [buildPackedChunks(['top ', 'secret'])] })],
  ['a call that a v2 reply dropped', ['tool-input'], buildReply('no', { stream: [{ type: 'tool-call-chunks', index: 1, args: ['top s', 'ecret'] }] })],
  ['a v3 nested call', ['tool-output'], ['tool/ptc-dispatch', { subCallId: 'c', arguments: {}, content: buildBlocks(SECRET) }]],
  ['a result and its meta', ['tool-output'], buildToolResult(`1: ${SECRET}`, { lines: [{ text: SECRET }], path: 'a' })],
  ['meta alone', ['tool-output'], buildToolResult('Edited', { diffs: [{ oldText: SECRET }] })],
  ['a pruned result', ['tool-output'], buildToolResult(`${SECRET} and more`), buildToolResult(SECRET, {}, { surfaceOp: { op: 'replace' } })],
  ['a summary', ['summary'], ['compaction/summary', { summary: buildBlocks(SECRET) }], ['user/message', buildMessage(`<a>${SECRET}`, { kind: 'compact-checkpoint' })]],
  ['a derived entry whose original is missing', ['context'], ['session/title-llm-request', { messages: [buildMessage(SECRET)] }]],
  ['a later note', ['note'], ['feedback/message-put', { item: { note: SECRET } }]],
  ['injected context', ['context'], ['user/message', buildMessage(SECRET, { kind: 'agent-instructions' })]],
  ['an unknown record', ['context'], ['plugin:x/y', { deep: [{ accessKeyId: SECRET }] }]],
  ['the system prompt', [], ['request/header', { header: { system: SECRET } }], ['system/message', { message: buildMessage(SECRET) }]],
  ['an id', [], ['tool/call', { callId: SECRET, arguments: '{}' }]],
  ['more matches than the snippet limit', ['person', 'person', 'person'], ...[1, 2, 3, 4].map((n) => buildPrompt(`${n} ${SECRET}`))],
])('%s', async (_name, expectedSpeakers, ...records) => {
  expect(await findSpeakers([writeLog(records)], SECRET)).toEqual(expectedSpeakers)
})

test('the lines of a file that was read are one text', async () => {
  const log = writeLog([
    buildToolResult('1: BEGIN\n2: key', {
      lines: [
        { number: 1, text: 'BEGIN' },
        { number: 2, text: 'key' },
      ],
    }),
  ])
  expect(await findSpeakers([log], 'begin\r\nKEY\r\n')).toEqual(['tool-output'])
})

test('a hit in an older generation opens that one, and one in both counts once', async () => {
  const newer = writeLog([buildPrompt('in both')], { name: 'session.v4.jsonl.zstd' })
  const sources = [newer, writeLog([buildPrompt('only in the old one'), buildPrompt('in both')])]
  expect([await findSpeakers(sources, 'old one'), await findSpeakers(sources, 'both')]).toEqual([
    ['person'],
    ['person'],
  ])
})

test('events in memory continue from the end of the log', async () => {
  const events = buildEvents([
    buildPrompt('hello'),
    buildDelta('to'),
    buildDelta('p '),
    buildDelta('se'),
    buildDelta('cret'),
  ])
  const source = { ...writeLog([buildPrompt('hello'), buildChunkRow(['to', 'p '])]), events: () => events }
  expect(await findSpeakers([source], SECRET)).toEqual(['model'])
  expect((await readPage([source], {}, signal)).passages.map(({ text }) => text)).toEqual(['hello', SECRET])
})

test.each([
  ['the last line is not damage', (text) => text.slice(0, -5), 0],
  ['any other line is damage', (text) => `${text.slice(0, -5)}\n`, 1],
])('a truncated line is searched as it is, and %s', async (_name, editText, errorCount) => {
  const { snippets, errors } = await runSearch(
    [writeLog([buildChunkRow(['top ', 'sec', 'ret', '!'])], { editText })],
    SECRET,
  )
  expect([snippets.length, errors.length]).toEqual([1, errorCount])
})

const buildFiller = (length) => Array(length).fill('more')
const padWithFiller = (...middle) => [...buildFiller(200_000), ...middle, ...buildFiller(200_000)]

test.each([
  ['one string', 'tool-output', () => [buildToolResult(padWithFiller(SECRET).join(' '))]],
  ['small strings', 'tool-output', () => [buildToolResult('done', { paths: padWithFiller(SECRET) })]],
  ['a packed row', 'model', () => [buildChunkRow(padWithFiller('top s', 'ecret'))]],
  [
    'a v2 stream',
    'model',
    () => [
      buildAttempt(
        buildPackedChunks([...buildFiller(200_000), 'top s']),
        ...['ec', 'ret', ...buildFiller(9000)].map((text) => buildPackedChunks([text])),
      ),
    ],
  ],
  [
    'a stream of many rows',
    'model',
    () => [...Array(40).fill(buildChunkRow(buildFiller(5000))), buildDelta('top s'), buildDelta('ecret')],
  ],
])('text is found in the middle of megabytes of %s', async (_shape, speaker, records) => {
  const log = writeLog(records())
  expect(await findSpeakers([log], SECRET)).toEqual([speaker])
  expect(await runSearch([log], 'absent')).toEqual({ snippets: [], errors: [] })
})

test('a long v2 reply is one passage', async () => {
  const chunks = buildFiller(100_000)
  const stream = [
    ...Array(100).fill(buildPackedChunks(buildFiller(1000))),
    { type: 'chunk', chunk: buildBlockEnd(chunks.join(''))[1].chunk },
  ]
  expect((await readPage([writeLog([buildReply(chunks.join(''), { stream })])], {}, signal)).passages).toHaveLength(1)
})

test('a search rejects when its signal is aborted', async () => {
  await expect(runSearch([writeLog([buildPrompt(SECRET)])], SECRET, AbortSignal.abort())).rejects.toThrow('aborted')
})

test('the byte filter matches every case variant of every letter', () => {
  const letters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter(
    (c) => foldCase(c) !== c,
  )
  const isMissed = (letter) => !createByteFilter(new TextMatcher(letter))(Buffer.from(letter).toString('latin1'))
  expect(letters.length).toBeGreaterThan(1000)
  expect(letters.filter((letter) => isMissed(letter) || foldCase(letter).length !== letter.length)).toEqual([])
})

/** Each string lists the case variants of one letter. */
const LETTERS = [
  'aA',
  'kK\u212A',
  'uU',
  'nN',
  'σΣς',
  'éÉ',
  '𐐨𐐀',
  '密',
  '🙂',
  '0',
  '"',
  '\\',
  '/',
  ',',
  ' ',
  '\n',
  '\u001b',
]
const escapeAll = (text) => text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
const escapeAsJson = (text) => JSON.stringify(text).slice(1, -1)

/**
 * Every encoding of a text in a log. `splitText` splits a text into chunks, and `escapeNested` escapes it as nested
 * JSON.
 */
const ENCODINGS = [
  (text) => [buildPrompt(text.replaceAll('\n', '\r\n'))],
  (text, { escapeNested }) => [buildToolResult(escapeNested(escapeNested(text)))],
  (text, { escapeNested }) => [['tool/call', { callId: 'c', arguments: `{"a":"${escapeNested(text)}"}` }]],
  (text, { splitText }) => splitText(text).flatMap((piece) => [buildDelta(piece), buildDelta('-', 1)]),
  (text, { splitText }) => [
    ...splitText(text).map((part) => buildChunkRow(splitText(part))),
    buildBlockEnd(text),
    buildReply(text),
  ],
  (text, { splitText }) => splitText(text).map((part) => buildChunkRow(splitText(part))),
  (text, { splitText }) => [buildAttempt(...splitText(text).map((part) => buildPackedChunks(splitText(part))))],
  (text, { splitText, escapeNested }) =>
    splitText(escapeNested(text)).map((argumentsDelta) =>
      buildChunk({ type: 'tool-call-delta', index: 0, id: 'c', argumentsDelta }),
    ),
]

test('text is found in any letter case and in every encoding', async () => {
  const letters = fc.array(fc.constantFrom(...LETTERS), { minLength: 1, maxLength: 30 })
  const property = fc.asyncProperty(
    letters,
    fc.constantFrom(...ENCODINGS),
    fc.gen(),
    async (storedLetters, encode, generate) => {
      const generateInteger = (min, max) => generate(fc.integer, { min, max })
      const pickVariants = (letterGroups) => letterGroups.map((cases) => generate(fc.constantFrom, ...cases)).join('')
      const splitText = (text, length = generateInteger(1, 9)) =>
        text ? [text.slice(0, length), ...splitText(text.slice(length))] : []
      const escapeNested = (text) =>
        [...text].map((char) => (generateInteger(0, 9) === 0 ? escapeAll : escapeAsJson)(char)).join('')
      const start = generateInteger(0, storedLetters.length - 1)
      const query = pickVariants(storedLetters.slice(start, generateInteger(start + 1, storedLetters.length)))
      fc.pre(query.trim() !== '')

      const log = writeLog(encode(pickVariants(storedLetters), { splitText, escapeNested }), {
        frameBytes: generateInteger(20, 2000),
      })
      expect(await findSpeakers([log], query)).toHaveLength(1)
      expect(await findSpeakers([log], `${query}z`)).toEqual([])
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 1000 })
}, 60_000)

test('pages go from the end to the start and back, and each passage is on one', async () => {
  const texts = Array.from({ length: 120 }, (_, index) => `prompt ${index}`)
  const sources = [writeLog(texts.map(buildPrompt))]
  const last = await readPage(sources, {}, signal)
  const middle = await readPage(sources, { before: last.passages[0].at }, signal)
  const first = await readPage(sources, { before: middle.passages[0].at }, signal)
  const pages = [first, middle, last]
  expect(pages.flatMap(({ passages }) => passages.map(({ text }) => text))).toEqual(texts)
  expect(pages.map(({ hasEarlier, hasLater }) => `${hasEarlier} ${hasLater}`)).toEqual([
    'false true',
    'true true',
    'true false',
  ])
  expect(await readPage(sources, { after: first.passages.at(-1).at }, signal)).toEqual(middle)
  expect(await readPage(sources, { around: middle.passages[25].at }, signal)).toEqual(middle)
})

test('a long passage is truncated around the match, and reports the omitted lengths', async () => {
  const sources = [writeLog([buildPrompt(`${'a'.repeat(20_000)}${SECRET}${'b'.repeat(30_000)}`)])]
  const [{ text, omitted }] = (await readPage(sources, { text: SECRET }, signal)).passages
  expect([text.length, omitted.before + text.indexOf(SECRET), omitted.before + omitted.after]).toEqual([
    8000, 20_000, 42_010,
  ])
})

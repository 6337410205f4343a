import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { listFiles, getLogPath, readFrames, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { archive, chat, fork, leaveFeedback, makeSession, png } from '../../harness/sessions.ts'
import {
  hashAllData,
  getReceiptLine,
  buildLongOutputCommand,
  listOutputFiles,
  purge,
  waitForRecovery,
  writePreset,
} from '../../helpers.ts'

const searchSessions = async (dsh, text) => (await dsh.route('/search', { text })).result
const readTranscript = async (dsh, request) => (await dsh.route('/read', request)).result
const getIds = ({ sessions }) => sessions.map(({ sessionId }) => sessionId)
const getSpeakers = ({ sessions }) => sessions.flatMap(({ snippets }) => snippets.map(({ speaker }) => speaker))
const openIds = (dsh) =>
  dsh.evaluate((ctx) =>
    ctx
      .get('sessions')
      .list()
      .map(({ id }) => id),
  )

function readModificationTimes(dsh) {
  const files = [join(dsh.home, 'sessions'), join(dsh.home, 'storages'), dsh.tmp].flatMap(listFiles)
  return files.map((path) => [path, statSync(path).mtimeMs, statSync(path).ctimeMs])
}

/** Pads `text` so that DSH truncates it from the logged output. The logged command has it only in two halves. */
const buildPaddedOutputCommand = (text, bytes) =>
  bash(`yes | head -c ${bytes}; echo '${text.slice(0, 3)}''${text.slice(3)}'; yes | head -c ${bytes}`)

/** Runs in DSH. It opens a log anew for each write, and the plugin reads by other calls. */
function stallWrites() {
  process.getBuiltinModule('fs').promises.open = () => new Promise(() => {})
  process.getBuiltinModule('module').syncBuiltinESMExports()
}

test('it finds every text field, opens the conversation there, and changes nothing', async ({ dsh }) => {
  const preset = await writePreset(dsh, 'short-lived')
  const other = await makeSession(dsh, { agentPreset: 'short-lived', prompt: 'Nothing to see' })
  dsh.model.script('Ask the child', [{ stream: 'Only the child knows Tegucigalpa.' }])
  const id = await makeSession(dsh, {
    title: 'Zanzibar plans',
    prompt: 'My key is\r\n"Größe\\密钥"\r\nkeep it',
    steps: [
      bash(`printf '%s' "quoted input" >/dev/null; echo out''put-only`),
      buildPaddedOutputCommand('in-the-spill', 28_000),
      buildPaddedOutputCommand('in-the-output', 400_000),
      subagent('Ask the child'),
      { say: 'The child answered.' },
    ],
  })
  await chat(dsh, id, { steps: [{ reasoning: 'Thinking of Ouagadougou', stream: 'A streamed Привет, мир 🙂' }] })
  await leaveFeedback(dsh, id, 'A note on Timbuktu')
  await archive(dsh, id)
  await dsh.restart(() => rmSync(preset, { recursive: true }))
  const before = [hashAllData(dsh), readModificationTimes(dsh)]

  for (const [text, ...speakers] of [
    ['is\n"GRÖßE\\密钥"\nkeep', 'person'],
    ['streamed пРИВЕТ, МИР 🙂', 'model'],
    ['of ouagadougou', 'reasoning'],
    [`'%s' "quoted input"`, 'tool-input'],
    ['output-only', 'tool-output'],
    ['in-the-spill', 'tool-output'],
    ['in-the-output', 'tool-output'],
    ['tegucigalpa', 'tool-output', 'model'],
    ['zanzibar', 'title'],
    ['timbuktu', 'note'],
  ]) {
    const result = await searchSessions(dsh, text)
    expect([getIds(result), getSpeakers(result), result.unread], text).toEqual([[id], speakers, []])
    for (const { sessionId, at, match, speaker } of result.sessions[0].snippets.filter(({ at }) => at !== null)) {
      const { passages } = await readTranscript(dsh, { sessionId, around: at, text })
      expect(passages.find((passage) => passage.at === at)).toMatchObject({
        speaker,
        text: expect.stringContaining(match),
      })
    }
  }
  const { system, tools } = readFrames(getLogPath(dsh, id))
    .flatMap((frame) =>
      String(frame)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    )
    .find(({ type }) => type === 'request/header').data.header
  for (const text of [
    system.slice(0, 60),
    tools[0].description.slice(0, 60),
    'assistant/chunk',
    'surfaceOp',
    'Z.nzibar',
  ]) {
    expect(await searchSessions(dsh, text), text).toEqual({ sessions: [], unread: [], strayPaths: [] })
  }

  const { passages, ...page } = await readTranscript(dsh, { sessionId: id })
  const buildToolEntries = (tool) => [
    ['tool-input', tool],
    ['tool-output', tool],
  ]
  expect(page).toEqual({ hasEarlier: false, hasLater: false, damaged: false })
  expect(passages.filter(({ speaker }) => speaker !== 'context').map(({ speaker, tool }) => [speaker, tool])).toEqual([
    ['person', undefined],
    ...['bash', 'bash', 'bash', 'subagent'].flatMap(buildToolEntries),
    ...['model', 'person', 'reasoning', 'model'].map((speaker) => [speaker, undefined]),
  ])
  expect((await readTranscript(dsh, { sessionId: other })).passages[0].text).toBe('Nothing to see')
  expect(await dsh.route('/read', { sessionId: 'nobody' })).toMatchObject({ status: 404, code: 'session-not-found' })
  expect([hashAllData(dsh), readModificationTimes(dsh)]).toEqual(before)
  expect(await openIds(dsh)).toEqual([])
})

test('hits stream newest first, and a deleted key is found until its last copy has gone', async ({ dsh }) => {
  const source = await makeSession(dsh, {
    prompt: 'The key is sk-pasted',
    steps: [buildPaddedOutputCommand('sk-printed', 400_000)],
  })
  const copy = await fork(dsh, source)
  const orphaned = await makeSession(dsh, { steps: [subagent('Look after sk-pasted')] })
  const [, { sessionId: orphan }] = (await searchSessions(dsh, 'look after sk-')).sessions[0].snippets
  await dsh.restart(() => rmSync(getSessionDirectory(dsh, orphaned), { recursive: true }))

  const response = await fetch(new URL('/session-purge/search', dsh.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
    body: JSON.stringify({ text: 'sk-pasted' }),
  })
  const lines = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const { result } = lines.pop()
  expect(getIds(result)).toEqual([orphan, copy, source])
  expect(lines.flatMap(({ found = [] }) => found)).toEqual(result.sessions)
  expect(lines.at(-1).progress).toEqual({ done: 3, spared: 0, total: 3 })

  await purge(dsh, source)
  expect(getIds(await searchSessions(dsh, 'sk-printed'))).toEqual([copy])
  await dsh.route('/delete', { sessionIds: [copy, orphan] })
  await waitForRecovery(dsh)
  for (const text of ['sk-pasted', 'sk-printed']) {
    expect([await searchSessions(dsh, text), searchDisk(dsh, text)]).toEqual([
      { sessions: [], unread: [], strayPaths: [] },
      [],
    ])
  }
})

test('it finds what is unwritten, what a kill left in pieces, and what follows damage', async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: [{ stream: 'Half a thought on Kathmandu', hang: true }], wait: false })
  await expect.poll(() => searchDisk(dsh, '"ndu"')).toHaveLength(1) // The last piece.
  await dsh.evaluate(stallWrites)
  await chat(dsh, id, { prompt: 'Queued for Reykjavik', wait: false })
  expect(getSpeakers(await searchSessions(dsh, 'reykjavik'))).toEqual(['person'])
  expect((await readTranscript(dsh, { sessionId: id })).passages.at(-1).text).toBe('Queued for Reykjavik')
  expect(searchDisk(dsh, 'Queued for Reykjavik')).toEqual([])
  await dsh.stop('SIGKILL')
  await dsh.start()
  expect(searchDisk(dsh, 'Kathmandu')).toEqual([])
  expect(getSpeakers(await searchSessions(dsh, 'thought on kathmandu'))).toEqual(['model'])

  await dsh.injectFault({ code: 'EIO', calls: ['readdir'], path: id })
  expect(await searchSessions(dsh, 'kathmandu')).toMatchObject({
    sessions: [],
    unread: [{ sessionId: id, errno: 'EIO' }],
  })
  expect(await dsh.route('/read', { sessionId: id })).toMatchObject({ code: 'storage-unreadable', errno: 'EIO' })
  await dsh.clearFault()

  const log = getLogPath(dsh, id)
  writeFileSync(log, readFileSync(log).fill('x', 0, 40))
  const result = await searchSessions(dsh, 'kathmandu')
  expect([getIds(result), result.unread]).toMatchObject([[id], [{ sessionId: id, path: log }]])
  const { passages, damaged } = await readTranscript(dsh, { sessionId: id })
  expect([passages.at(-1).text, damaged]).toEqual(['Half a thought on Kathmandu', true])
})

test('a line of 100 MB is searched, and its session is deleted with the files that only that line names', async ({
  dsh,
}) => {
  const id = await makeSession(dsh, {
    images: [png('HUGE-LINE')],
    steps: [bash(`${buildLongOutputCommand('HUGE-LINE')}`)],
  })
  await dsh.stop()
  const [log, filler] = [getLogPath(dsh, id), 'filler '.repeat(7_200_000)]
  const lines = String(Buffer.concat(readFrames(log)))
    .trim()
    .split('\n')
  const [header, ...events] = lines.map((line) => JSON.parse(line))
  const [image] = events.find(({ type }) => type === 'user/message').data.content.filter(({ type }) => type === 'image')
  const result = events.find(({ type }) => type === 'tool/result').data.message.content[0]
  result.content = [{ type: 'text', text: `${filler}Ulaanbaatar\n${result.content[0].text}\n${filler}` }, image]
  const kept = events.filter((event) => event.type === 'tool/result' || !JSON.stringify(event).includes('attachmentId'))
  writeFileSync(log, zstdCompressSync(`${JSON.stringify(header)}\n`))
  appendFileSync(log, zstdCompressSync(kept.map((event) => `${JSON.stringify(event)}\n`).join('')))
  await dsh.start()
  expect(listOutputFiles(dsh)).toHaveLength(1)

  const { sessions, unread } = await searchSessions(dsh, 'filler ulaanbaatar')
  const { at } = sessions[0].snippets[0]
  const { passages } = await readTranscript(dsh, { sessionId: id, around: at, text: 'filler ulaanbaatar' })
  expect([unread, passages.find((passage) => passage.at === at).text]).toEqual([
    [],
    expect.stringContaining('Ulaanbaatar'),
  ])

  const reply = await purge(dsh, id)
  await waitForRecovery(dsh)
  expect(getReceiptLine(reply, 'attachments').kept).toBeUndefined()
  expect(searchDisk(dsh, 'HUGE-LINE')).toEqual([])
})

test('text that a delete has left, in a log or in a file of no session, is not passed over', async ({ dsh }) => {
  const [stuck, removed] = [
    await makeSession(dsh),
    await makeSession(dsh, { steps: [bash(buildLongOutputCommand('TIMBUKTU'))] }),
  ]
  await dsh.restart(() => rmSync(getSessionDirectory(dsh, removed), { recursive: true }))
  await dsh.injectFault({ code: 'EACCES', calls: ['rm'], path: stuck })
  expect(await purge(dsh, stuck)).toMatchObject({ code: 'partial' })

  const { sessions, unread, strayPaths } = await searchSessions(dsh, 'timbuktu')

  expect([sessions, unread]).toMatchObject([[], [{ sessionId: stuck }]])
  expect(strayPaths.toSorted()).toEqual(searchDisk(dsh, 'TIMBUKTU').map((path) => join(dsh.root, path)))
})

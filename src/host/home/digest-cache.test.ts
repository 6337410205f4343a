import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { readEvidence } from '../log/evidence.ts'
import { DigestCache } from './digest-cache.ts'

const LOG = 'session.jsonl.zstd'
const [HASH, OLDER_HASH] = ['a'.repeat(64), 'b'.repeat(64)]
const NOTICE = '[output truncated; full output: /temp/out.log]'

const createImageEvent = (hash) => [
  'user/message',
  { content: [{ type: 'image', attachment: { attachmentId: `sha256:${hash}` } }] },
]
const createFillerEvent = (length) => ['assistant/message', { text: 'x'.repeat(length) }]
const createCommandEvents = (text) => [
  ['tool/call', { callId: 'call', name: 'bash' }],
  ['tool/result', { message: { source: { callId: 'call' }, content: [{ type: 'text', text }] } }],
]

function encodeLog(events) {
  const records = events.map(([type, data], seq) => ({ type, seq, time: 1, data }))
  const lines = [{ type: 'session', id: 'id', createdAt: 1 }, ...records].map((record) => `${JSON.stringify(record)}\n`)
  return Buffer.concat(lines.map((line) => zstdCompressSync(line)))
}

function createDirectory(files) {
  const path = mkdtempSync(join(tmpdir(), 'purge-digests-'))
  onTestFinished(() => rmSync(path, { recursive: true }))
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(path, name), bytes)
  return { path }
}

async function readEvidenceAfterDigest(directory) {
  const digests = new DigestCache()
  await digests.read(directory, undefined, { needsEvidence: true })
  const evidence = await digests.readEvidence(directory)
  expect(evidence).toEqual({ ...(await readEvidence(directory.path)), busy: [] })
  return evidence
}

test("a short log's evidence needs no second read", async () => {
  const directory = createDirectory({
    [LOG]: encodeLog([...createCommandEvents(NOTICE), createFillerEvent(100_000), createImageEvent(HASH)]),
  })
  const expected = { ...(await readEvidence(directory.path)), busy: [] }
  const digests = new DigestCache()
  await digests.read(directory, undefined, { needsEvidence: true })
  rmSync(join(directory.path, LOG))
  expect(await digests.readEvidence(directory)).toEqual(expected)
  expect([expected.attachments.size, expected.notices.length]).toEqual([1, 1])
})

test('the evidence has what is at the end of a long log', async () => {
  const directory = createDirectory({
    [LOG]: encodeLog([...Array(20).fill(createFillerEvent(100_000)), createImageEvent(HASH)]),
  })
  expect([...(await readEvidenceAfterDigest(directory)).attachments]).toEqual([HASH])
})

test('the evidence has a notice from the middle of a long line', async () => {
  const text = ['x'.repeat(200_000), NOTICE, 'x'.repeat(200_000)].join('\n')
  const directory = createDirectory({ [LOG]: encodeLog([createImageEvent(HASH), ...createCommandEvents(text)]) })
  expect((await readEvidenceAfterDigest(directory)).notices).toMatchObject([{ outputs: ['/temp/out.log'] }])
})

test('the evidence reports damage', async () => {
  const directory = createDirectory({
    [LOG]: Buffer.concat([encodeLog([createImageEvent(HASH)]), Buffer.from('not a frame')]),
  })
  expect((await readEvidenceAfterDigest(directory)).damaged).toBe(true)
})

test('the evidence has every generation', async () => {
  const directory = createDirectory({
    [LOG]: encodeLog([createImageEvent(OLDER_HASH)]),
    'session.v2.jsonl.zstd': encodeLog([createImageEvent(HASH)]),
  })
  expect([...(await readEvidenceAfterDigest(directory)).attachments]).toEqual([HASH, OLDER_HASH])
})

test('a linked log yields no evidence', async () => {
  const directory = createDirectory({ elsewhere: encodeLog([createImageEvent(HASH)]) })
  symlinkSync(join(directory.path, 'elsewhere'), join(directory.path, LOG))
  expect((await readEvidenceAfterDigest(directory)).attachments.size).toBe(0)
})

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { readDigest } from './digest.ts'
import { readEvidence } from './evidence.ts'

const directory = mkdtempSync(join(tmpdir(), 'purge-unit-'))
afterAll(() => rmSync(directory, { recursive: true }))

const HEADER = { type: 'session', id: 'id', createdAt: 1 }
const serializeLog = (records) => [HEADER, ...records].map((record) => `${JSON.stringify(record)}\n`).join('')
const toRecords = (events) =>
  events.map(([type, data, extraFields], seq) => ({ type, seq, time: 1, data, ...extraFields }))

function writeLog(text, path = join(directory, 'session.jsonl.zstd')) {
  writeFileSync(path, zstdCompressSync(text))
  return path
}

const digestLogs = async (logs) => (await readDigest(logs)).digest
const digestEvents = (events) => digestLogs([writeLog(serializeLog(toRecords(events)))])
const createCall = (callId, name) => ['tool/call', { callId, name }]
const createResult = (callId, text = 'done', isError = false) => [
  'tool/result',
  { message: { source: { callId }, content: [{ type: 'text', text, isError }] } },
]

test.each([
  [1, 'call'],
  [2, 'call'],
  [500, 'call'],
  [3, 'a long id '.repeat(50)],
  [3, 'call[0]'],
])('a row of %i chunks advances seq by as many (case %$)', async (length, id) => {
  const data = { index: 0, id, dt: Array(length - 1).fill(13), texts: Array(length).fill('a,]') }
  const isBrokenWithNextSeq = async (seq) => {
    const records = [
      { type: 'text-chunks', seq0: 0, time0: 1, data },
      { type: 'turn/end', seq, time: 1, data: {} },
    ]
    return (await digestLogs([writeLog(serializeLog(records))])).isBroken
  }
  const brokenFlags = [
    await isBrokenWithNextSeq(length - 1),
    await isBrokenWithNextSeq(length),
    await isBrokenWithNextSeq(length + 1),
  ]
  expect(brokenFlags).toEqual([true, false, true])
})

test('a type counts unless each of its events may be ignored', async () => {
  const [data, ignorable] = [{ text: 'long '.repeat(200) }, { ignorable: true }]
  const events = [
    ['optional', data, ignorable],
    ['mixed', data, ignorable],
    ['mixed', data],
  ]
  expect((await digestEvents(events)).types).toEqual(['mixed'])
})

test('a command that succeeded and a read that failed leave no file', async () => {
  const events = [
    createCall('a', 'bash'),
    createResult('a'),
    createCall('b', 'read'),
    createResult('b', 'No such file', true),
  ]
  expect((await digestEvents(events)).mayHaveFiles).toBe(false)
})

test('a command that never ended may have left one, also in an older generation', async () => {
  const older = writeLog(serializeLog(toRecords([createCall('a', 'bash')])), join(directory, 'older.zstd'))
  expect((await digestLogs([writeLog(serializeLog([])), older])).mayHaveFiles).toBe(true)
})

test('mayHaveFiles is true whenever the evidence has an unreported span or a worktree', async () => {
  const outcome = fc.constantFrom(
    ['done'],
    ['done'],
    ['failed', true],
    ['started background job bash-1'],
    ['output\n[still running after 5ms; moved to background job bash-1]'],
  )
  const step = fc.oneof(
    { arbitrary: fc.array(fc.tuple(fc.constantFrom('bash', 'pwsh', 'read'), outcome), { maxLength: 3 }), weight: 8 },
    fc.constantFrom('job/registered', 'plugin:worktree/created'),
  )
  const createStepEvents = (calls, stepIndex) =>
    typeof calls === 'string'
      ? [[calls, { kind: 'bash', jobId: 'job', path: '/tree' }]]
      : [
          ...calls.map(([name], index) => createCall(`${stepIndex}.${index}`, name)),
          ...calls.map(([, resultArgs], index) => createResult(`${stepIndex}.${index}`, ...resultArgs)),
        ]
  const property = fc.asyncProperty(fc.array(step, { maxLength: 3 }), fc.nat(200), async (steps, truncation) => {
    const text = serializeLog(toRecords(steps.flatMap(createStepEvents)))
    const { mayHaveFiles } = await digestLogs([writeLog(truncation > 150 ? text.slice(0, 150 - truncation) : text)])
    const { unreported, worktrees } = await readEvidence(directory)
    if (!mayHaveFiles) expect([unreported, [...worktrees]]).toEqual([[], []])
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a record with no seq breaks a log, and the fields after it are still read', async () => {
  const [title] = toRecords([['session/title', { title: 'Later' }]])
  const unnumbered = { type: 'tool/result', data: {} }
  const digest = await digestLogs([
    writeLog(serializeLog([unnumbered, { ...unnumbered, type: 'schedule/change' }, title])),
  ])
  expect(digest).toMatchObject({ isBroken: true, mayHaveFiles: true, title: 'Later' })
  expect(digest.types).toContain('schedule/change')
})

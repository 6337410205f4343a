import { createHash } from 'node:crypto'
import { existsSync, mkdtempSync, readdirSync, readlinkSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { afterAll, expect, test } from 'vitest'
import { readEvidence } from './evidence.ts'
import { readLineBlocks, readLog } from './lines.ts'
import { encodeFrame } from './zstd.ts'

const directory = mkdtempSync(join(tmpdir(), 'purge-unit-'))
afterAll(() => rmSync(directory, { recursive: true }))

function writeLog(...frames) {
  const path = join(directory, 'session.jsonl.zstd')
  writeFileSync(path, Buffer.concat(frames))
  return path
}

const readText = async (...args) => (await Array.fromAsync(readLineBlocks(...args), String)).join('')
const makeNoise = (outputLength) => createHash('shake256', { outputLength }).digest()

test.each([
  ['small', 'one'],
  ['large', 'many lines\n'.repeat(300_000)],
])('after a %s frame, an unfinished one is tolerated and garbage is not', async (_size, line) => {
  const [first, second] = [zstdCompressSync(`${line}\n`), zstdCompressSync('two\n')]
  expect((await readText(writeLog(first, second.subarray(0, 7)))).length).toBe(line.length + 1)
  await expect(Array.fromAsync(readLog(writeLog(first, Buffer.from('garbage'), second)))).rejects.toThrow('damaged')
})

test('reading can resume after damage', async () => {
  let damageCount = 0
  const log = writeLog(zstdCompressSync('one\n'), Buffer.from('garbage'), zstdCompressSync('tw'), zstdCompressSync('o'))
  expect([await readText(log, () => damageCount++), damageCount]).toEqual(['one\ntwo', 1])
})

const LARGE_FRAME = encodeFrame('many lines\n'.repeat(300_000))

test.each([
  ['garbage after it', Buffer.concat([LARGE_FRAME, Buffer.from('garbage')])],
  ['a wrong checksum', Buffer.concat([LARGE_FRAME.subarray(0, -4), Buffer.from('oops')])],
  ['a wrong checksum, and more bytes than one read', encodeFrame(makeNoise(400_000)).fill(0, 390_000)],
])('reading resumes after a large frame with %s', async (_damage, frame) => {
  let damaged = false
  const text = await readText(
    writeLog(frame, encodeFrame('after\n'), LARGE_FRAME, encodeFrame('last\n')),
    () => (damaged = true),
  )
  const lines = text.split('\n').filter((line) => line === 'after' || line === 'last')
  expect([lines, damaged]).toEqual([['after', 'last'], true])
})

test('a frame is found after garbage wherever a read ends', async () => {
  for (let length = 256 * 1024 - 5; length <= 256 * 1024; length++) {
    expect(await readText(writeLog(Buffer.alloc(length), encodeFrame('after\n')), () => {})).toBe('after\n')
  }
})

const HASH = 'ab'.repeat(32)
const NOTICE = '[output truncated; full output: /out/1.log]'
const IMAGE = { type: 'image', attachment: { attachmentId: `sha256:${HASH}` } }
const FILE_REFERENCES = [{ type: 'text', text: NOTICE }, IMAGE]
const FILLER = 'a "quoted" 字\n'.repeat(200_000)
const readBlockSizes = (path) =>
  Array.fromAsync(
    readLineBlocks(path, () => {}),
    ({ length }) => length,
  )

function writeResult(content, edit = (line) => line) {
  const call = { type: 'tool/call', time: 1, data: { callId: 'c' } }
  const result = { type: 'tool/result', time: 2, data: { message: { content, source: { callId: 'c' } } } }
  return writeLog(encodeFrame(`${JSON.stringify(call)}\n${edit(JSON.stringify(result))}\n{"type":"turn/end"}\n`))
}

const surroundReferences = (items) => [...items, ...FILE_REFERENCES, ...items]

test.each([
  ['one string', () => [{ type: 'text', text: `${FILLER}${NOTICE}\n${FILLER}` }, IMAGE]],
  ['small strings', () => surroundReferences(Array(300_000).fill('small'))],
  ['empty objects', () => surroundReferences(Array(500_000).fill({}))],
  ['keys', () => Object.fromEntries(surroundReferences(Array(200_000).fill(1)).entries())],
  ['long strings', () => surroundReferences(Array(100).fill(FILLER.slice(0, 30_000)))],
  [
    'deep lists',
    () => [
      FILLER,
      Array(500)
        .fill()
        .reduce((inner) => [inner], FILE_REFERENCES),
    ],
  ],
])('a long line of %s is truncated, and still names its files', async (_shape, content) => {
  const log = writeResult(content())
  expect(Math.max(...(await readBlockSizes(log)))).toBeLessThan(2 ** 20)
  const { attachments, notices, damaged } = await readEvidence(directory)
  expect([[...attachments], notices, damaged]).toEqual([
    [HASH],
    [{ from: 1, to: 2, outputs: ['/out/1.log'], spills: [] }],
    false,
  ])
})

test.each([
  ['is incomplete', [FILLER], (line) => line.slice(0, -100)],
  ['is not JSON', [], () => 'garbage '.repeat(200_000)],
  ['names too many files', [Array.from({ length: 40_000 }, (_, n) => NOTICE.replace('1', n)).join('\n')], undefined],
])('a long line that %s is damage', async (_problem, content, edit) => {
  await expect(readText(writeResult(content, edit))).rejects.toThrow('damaged')
})

test('an output file with no line breaks is truncated, and keeps a notice', async () => {
  const [path, filler] = [join(directory, 'output.txt'), '字'.repeat(1_000_000)]
  writeFileSync(path, `${filler}\r${NOTICE}\r${filler}`)
  const text = await readText(path)
  expect(text.length).toBeLessThan(100_000)
  expect(text).toContain(`\r${NOTICE}\r`)
  expect(text).not.toContain('\uFFFD')
})

test.each([5, 300, 600_000])(
  '%i zeros at the end are damage that hides nothing, also after a torn frame',
  async (zeroCount) => {
    for (const last of [encodeFrame('two\n'), encodeFrame('two\n').subarray(0, -2), LARGE_FRAME.subarray(0, -2)]) {
      const zeroTailFlags = []
      const text = await readText(writeLog(encodeFrame('one\n'), last, Buffer.alloc(zeroCount)), (_, isZeroTail) =>
        zeroTailFlags.push(isZeroTail),
      )
      expect([text.slice(0, 5), zeroTailFlags]).toEqual([expect.stringMatching(/^one\n[tm]/), [true]])
    }
  },
)

// Windows won't rename a directory while a file in it is open, and a commit can come at any `await`.
test.runIf(process.platform === 'linux').each(['session.jsonl.zstd', 'session.jsonl'])(
  '%s is not held open between two chunks',
  async (name) => {
    const path = join(directory, name)
    writeFileSync(path, Buffer.concat([encodeFrame('one\n'), encodeFrame(makeNoise(3_000_000)), encodeFrame('two\n')]))
    const listOpenFiles = () =>
      readdirSync('/proc/self/fd').flatMap((fd) =>
        existsSync(`/proc/self/fd/${fd}`) ? readlinkSync(`/proc/self/fd/${fd}`) : [],
      )
    const wasOpen = await Array.fromAsync(readLog(path), () => listOpenFiles().includes(path))
    expect([wasOpen.length > 2, wasOpen.includes(true)]).toEqual([true, false])
  },
)

test('interleaved readers do not share a buffer', async () => {
  const names = ['one', 'two', 'three']
  const paths = names.map((name) => join(directory, `${name}.zstd`))
  for (const [index, path] of paths.entries()) writeFileSync(path, encodeFrame(`${names[index]}\n`))
  await readText(paths[0]) // Releases its buffer to the pool.
  const readers = paths.map((path) => readLog(path))
  const chunks = []
  for (const reader of readers) chunks.push((await reader.next()).value)
  expect(chunks.map(String)).toEqual(['one\n', 'two\n', 'three\n'])
  await Promise.all(readers.map((reader) => reader.return()))
})

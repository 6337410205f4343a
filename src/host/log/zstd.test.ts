// The `zstd` program is the reference: it encodes the frames, and says what a truncated file still holds.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'

const directory = mkdtempSync(join(tmpdir(), 'purge-zstd-'))
const path = join(directory, 'session.jsonl.zstd')
afterAll(() => rmSync(directory, { recursive: true }))

const runZstd = (args, input) => spawnSync('zstd', ['-qc', ...args], { input, maxBuffer: 2 ** 26 }).stdout
const makeNoise = (outputLength) => createHash('shake256', { outputLength }).update(String(outputLength)).digest()

/** Each yields another block type or compression ratio. */
const CONTENT_MAKERS = [
  makeNoise,
  (length) => Buffer.from(makeNoise(length).toString('hex', 0, Math.ceil(length / 2))),
  (length) => Buffer.alloc(length, `{"type":"line","length":${length}}\n`),
  (length) => Buffer.alloc(length),
]

/** Around the sizes of a block, of the read window and of the synchronous decoder's output. */
const contentLengths = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: 0, max: 3000 }) },
  ...[2 ** 17, 2 ** 18, 2 ** 20].map((length) => fc.integer({ min: length - 40, max: length + 40 })),
  fc.integer({ min: 3000, max: 2_500_000 }),
)

const generateFrames = (checksums) =>
  fc.array(
    fc
      .tuple(contentLengths, fc.constantFrom(...CONTENT_MAKERS), fc.constantFrom('-1', '-7'), checksums, fc.boolean())
      .map(([length, makeContent, level, hasChecksum, hasContentSize]) => {
        const content = makeContent(length)
        const sizeFlags = hasContentSize ? [`--stream-size=${content.length}`] : []
        return { content, frame: runZstd([level, hasChecksum ? '--check' : '--no-check', ...sizeFlags], content) }
      }),
    { minLength: 1, maxLength: 5 },
  )

const anyFrames = generateFrames(fc.boolean())
const checksummedFrames = generateFrames(fc.constant(true))
const concatAll = (frames, key) => Buffer.concat(frames.map((each) => each[key]))
const assertProperty = (property) => fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true })

/** A position in one of the frames, most often in its headers or its checksum. */
const pickPosition = (frame, randomValue) =>
  (randomValue % 3 === 0 ? randomValue : (randomValue % 18) - 6 + frame.length) % frame.length

describe.each(['the reused native decoder', "Node's public API"])('with %s', (decoder) => {
  let zstd

  beforeAll(async () => {
    vi.resetModules()
    vi.doMock('node:zlib', async (importOriginal) => {
      const zlib = await importOriginal()
      const createWithoutHandle = (options) =>
        options.finishFlush ? zlib.createZstdDecompress(options) : { on() {}, close() {} }
      return decoder === "Node's public API" ? { ...zlib, createZstdDecompress: createWithoutHandle } : zlib
    })
    zstd = await import('./zstd.ts')
  })

  async function readFile(...parts) {
    writeFileSync(path, Buffer.concat(parts))
    const damage = []
    const onDamage = (_path, isZeroTail) => damage.push(isZeroTail ? 'zero-tail' : 'corrupt')
    const chunks = await Array.fromAsync(zstd.readFrames(path, onDamage), (chunk) => Buffer.from(chunk))
    expect(chunks.filter(({ length }) => length > 2 ** 20)).toEqual([])
    return { content: Buffer.concat(chunks), damage }
  }

  test('frames of any size and ratio are decoded whole', () =>
    assertProperty(
      fc.asyncProperty(anyFrames, async (frames) => {
        const { content, damage } = await readFile(concatAll(frames, 'frame'))
        expect([content.equals(concatAll(frames, 'content')), damage]).toEqual([true, []])
        const [first, expected] = [zstd.readFirstFrame(path), frames[0].content]
        if (expected.length < 200_000 || first !== 'too-large') expect(first.text === String(expected)).toBe(true)
      }),
    ))

  test('a truncated file yields all that the program gets from it, and is not damaged', () =>
    assertProperty(
      fc.asyncProperty(anyFrames, fc.nat(), async (frames, randomValue) => {
        const whole = concatAll(frames, 'frame')
        const { frame } = frames.at(-1)
        const truncated = whole.subarray(0, whole.length - frame.length + pickPosition(frame, randomValue))
        const { content, damage } = await readFile(truncated)
        expect(content.length).toBeGreaterThanOrEqual(runZstd(['-d'], truncated).length)
        expect(content.equals(concatAll(frames, 'content').subarray(0, content.length))).toBe(true)
        expect(damage).not.toContain('corrupt')
      }),
    ))

  test('truncation at any byte, with or without a zero tail, keeps the complete frames', async () => {
    const lines = ['first\n', `${makeNoise(20).toString('hex')}\n`, 'third\n'.repeat(30)]
    const frames = lines.map((line) => runZstd([], line))
    for (const [index, frame] of frames.entries()) {
      for (let length = 0; length < frame.length; length++) {
        for (const zeroCount of [0, 4, 300]) {
          const parts = [...frames.slice(0, index), frame.subarray(0, length), Buffer.alloc(zeroCount)]
          const { content, damage } = await readFile(...parts)
          const tail = String(content).slice(lines.slice(0, index).join('').length)
          expect(String(content)).toBe(lines.slice(0, index).join('') + lines[index].slice(0, tail.length))
          expect(damage).toEqual(zeroCount > 0 ? ['zero-tail'] : [])
        }
      }
    }
  })

  test('a flipped byte is reported, and costs no other frame', () =>
    assertProperty(
      fc.asyncProperty(
        checksummedFrames,
        checksummedFrames,
        fc.nat(),
        async (before, [target, ...after], randomValue) => {
          after.push({ content: Buffer.from('last\n'), frame: runZstd([], 'last\n') })
          const flipped = Buffer.from(target.frame)
          flipped[pickPosition(flipped, randomValue)] ^= 0xff
          const { content, damage } = await readFile(concatAll(before, 'frame'), flipped, concatAll(after, 'frame'))
          const [start, end] = [concatAll(before, 'content'), concatAll(after, 'content')]
          expect(content.length).toBeGreaterThanOrEqual(start.length + end.length)
          expect(content.subarray(0, start.length).equals(start)).toBe(true)
          expect(content.subarray(-end.length).equals(end)).toBe(true)
          const isHarmless = damage.length === 0 && content.equals(Buffer.concat([start, target.content, end]))
          expect(isHarmless || damage.includes('corrupt')).toBe(true)
        },
      ),
    ))

  test('a zero tail is reported as such, and hides nothing', () =>
    assertProperty(
      fc.asyncProperty(anyFrames, fc.integer({ min: 4, max: 600_000 }), async (frames, zeroCount) => {
        const { content, damage } = await readFile(concatAll(frames, 'frame'), Buffer.alloc(zeroCount))
        expect([content.equals(concatAll(frames, 'content')), damage]).toEqual([true, ['zero-tail']])
      }),
    ))

  test('a magic number inside a frame starts no frame', async () => {
    const content = Buffer.concat([makeNoise(500), zstd.encodeFrame('inner'), makeNoise(600)])
    expect(await readFile(runZstd([], content), runZstd([], content))).toEqual({
      content: Buffer.concat([content, content]),
      damage: [],
    })
  })

  test('the program decodes an encoded frame, which has a checksum', () => {
    const frame = zstd.encodeFrame('some text\n')
    expect(String(runZstd(['-d'], frame))).toBe('some text\n')
    expect(spawnSync('zstd', ['-t'], { input: frame.fill(0, frame.length - 4) }).stderr.toString()).toMatch(/checksum/)
  })
})

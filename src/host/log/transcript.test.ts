import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { readTranscript } from './transcript.ts'

const directory = mkdtempSync(join(tmpdir(), 'purge-transcript-'))
afterAll(() => rmSync(directory, { recursive: true }))

const STEP = { turn: 1, step: 1 }
const toBlocks = (texts) => texts.map((text) => ({ type: 'text', text }))

/** Each puts all the texts somewhere in one record. */
const RECORD_MAKERS = [
  (texts) => ['user/message', { content: toBlocks(texts), source: { kind: 'user' } }],
  (texts) => ['agent/inbox/spliced', { inserted: texts.map((text) => ({ content: toBlocks([text]) })) }],
  (texts) => ['assistant/message', { ...STEP, message: { content: toBlocks(texts) } }],
  (texts) => ['assistant/attempt', { ...STEP, stream: texts.map((text) => ({ chunk: { type: 'text-delta', text } })) }],
  (texts) => ['text-chunks', { ...STEP, index: 0, dt: texts.slice(1).map(() => 1), texts }],
  (texts) => [
    'tool/result',
    { message: { content: [{ content: toBlocks(texts.slice(1)) }] }, meta: { diff: texts[0] } },
  ],
  (texts) => ['other-plugin/event', { deep: [{ list: texts }] }],
]

const resolvePath = (record, path) => (path ? resolvePath(record, path.parent)[path.key] : record)

test('every string is in a segment, whose path leads to that string in its record', async () => {
  const texts = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1, maxLength: 4 })
  const property = fc.asyncProperty(fc.array(fc.tuple(fc.constantFrom(...RECORD_MAKERS), texts)), async (inputs) => {
    const records = inputs.map(([makeRecord, strings], seq) => {
      const [type, data] = makeRecord(strings)
      return type === 'text-chunks' ? { type, seq0: seq, time0: 1, data } : { type, seq, time: 1, data }
    })
    const log = join(directory, 'session.jsonl')
    writeFileSync(log, records.map((record) => `${JSON.stringify(record)}\n`).join(''))

    const located = []
    const onEntry = ({ text, segments }) => {
      for (const { seq, path, offset, length } of segments) {
        expect(resolvePath(records[seq], path)).toBe(text.slice(offset, offset + length))
        located.push(text.slice(offset, offset + length))
      }
      return true
    }
    const matchFilter = { needsAll: false, findExcerpts: () => [] }
    await readTranscript(
      { log },
      { matchFilter, signal: new AbortController().signal, onDamage: expect.unreachable, onEntry },
    )

    expect(located.toSorted()).toEqual(inputs.flatMap(([, strings]) => strings).toSorted())
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

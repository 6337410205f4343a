// A home with logs like real ones: tool output, long replies, and an image in every fifth session.
import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { getLogPath, readFrames } from '../e2e/harness/disk.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { growHome } from '../e2e/harness/grow.ts'
import { CHECKOUT } from '../e2e/harness/install.ts'
import { makePng } from '../e2e/harness/png.ts'
import { encodeFrame } from '../src/host/log/zstd.ts'
import { LogWriter, getNextSeq } from './log-writer.ts'

/** One session has the first, and every session ends with the second. */
export const [RARE_WORD, COMMON_WORD] = ['Zanzibar', 'Ouagadougou']

const REPLY_LENGTH = 2000
const OUTPUT_LENGTH = 6000
/** DSH writes a frame every 200 ms, in which a model sends about this many chunks. */
const CHUNKS_PER_FRAME = 15
const MESSAGE_ID = /(?<="id":")[\da-f-]{36}(?=")/g

export type Replies = 'whole' | 'streamed'

export const hasImage = (index: number): boolean => index % 5 === 0

/** As when a user starts DSH and opens the manager. No log has been read after that. */
export async function restartAndList(dsh: Dsh, whileStopped?: () => void): Promise<void> {
  await dsh.restart(whileStopped)
  await dsh.route('/list?scope=all')
}

const buildTextBlock = (text: string) => ({ type: 'text', text })

function writePrompt(log: LogWriter, turn: number, attachments: object[]): void {
  const content = [buildTextBlock('Go on'), ...attachments]
  log.writeEvent('turn/start', { turn })
  log.writeEvent('user/message', { content, source: { kind: 'user' }, role: 'user', id: randomUUID() })
}

function writeCall(log: LogWriter, turn: number, output: string): void {
  const callId = randomUUID()
  const result = { type: 'tool-result', toolCallId: callId, content: [buildTextBlock(output)], isError: false }
  log.writeEvent('tool/call', { turn, step: 1, callId, name: 'read', arguments: '{"file_path":"index.js"}' })
  log.writeEvent('tool/result', { turn, step: 1, message: { source: { kind: 'tool', callId }, content: [result] } })
}

function writeReply(log: LogWriter, turn: number, text: string, replies: Replies): void {
  const step = { turn, step: 2 }
  const writeChunk = (chunk: object) => log.writeEvent('assistant/chunk', { ...step, chunk })
  const firstSeq = log.seq
  writeChunk({ type: 'block-start', index: 0, blockType: 'text' })
  log.endFrame()
  if (replies === 'whole') writeChunk({ type: 'text-delta', index: 0, text })
  for (const chunks = replies === 'streamed' ? text.match(/.{1,4}/gs)! : []; chunks.length > 0; log.endFrame()) {
    log.writeChunks({ ...step, index: 0 }, chunks.splice(0, CHUNKS_PER_FRAME))
  }
  writeChunk({ type: 'block-end', index: 0, block: buildTextBlock(text) })
  writeChunk({ type: 'finish', reason: { kind: 'stop' } })
  const sourceEventSeqs = Array.from({ length: log.seq - firstSeq }, (_, index) => firstSeq + index)
  log.writeEvent('assistant/message', { ...step, message: { content: [buildTextBlock(text)] } }, { sourceEventSeqs })
  log.writeEvent('turn/end', { turn, reason: { kind: 'completed' } })
  log.endFrame()
}

function storeImage(home: string): object {
  const image = makePng(randomUUID())
  const hash = createHash('sha256').update(image).digest('hex')
  const bucket = join(home, 'attachments', 'v1', 'objects', hash.slice(0, 2))
  mkdirSync(bucket, { recursive: true })
  writeFileSync(join(bucket, hash), image)
  return { type: 'image', attachment: { attachmentId: `sha256:${hash}`, mediaType: 'image/png', bytes: image.length } }
}

/** Of every 100 sessions, 90 get one more turn, 9 get 4, and the last gets 30. */
export async function growUsedHome(dsh: Dsh, count: number, replies: Replies): Promise<string[]> {
  const ids = await growHome(dsh, { count })
  const prose = readFileSync(join(CHECKOUT, 'docs', 'architecture.md'), 'utf8').slice(0, REPLY_LENGTH)
  const code = readFileSync(join(CHECKOUT, 'lib', 'index.js'), 'utf8')
  await restartAndList(dsh, () => {
    for (const [index, id] of ids.entries()) {
      // With the same ids for their messages, the sessions would be copies of one another.
      const frames = readFrames(getLogPath(dsh, id)).map((frame) =>
        String(frame).replace(MESSAGE_ID, () => randomUUID()),
      )
      const log = new LogWriter(getNextSeq(frames.at(-1)!))
      const lastTurn = 1 + (index % 10 < 9 ? 1 : index % 100 < 99 ? 4 : 30)
      const lastWords = index === count >> 1 ? `${RARE_WORD} ${COMMON_WORD}` : COMMON_WORD
      for (let turn = 2; turn <= lastTurn; turn++) {
        writePrompt(log, turn, turn === 2 && hasImage(index) ? [storeImage(dsh.home)] : [])
        writeCall(log, turn, code.slice(turn * 2000, turn * 2000 + OUTPUT_LENGTH))
        writeReply(log, turn, turn === lastTurn ? `${prose} ${lastWords}` : prose, replies)
      }
      writeFileSync(getLogPath(dsh, id), Buffer.concat([...frames.map(encodeFrame), log.end()]))
    }
  })
  return ids
}

import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import { getLogPath, readDecoded } from '../e2e/harness/disk.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { growHome } from '../e2e/harness/grow.ts'
import { measureDigests } from './digests.ts'
import { LogWriter, getNextSeq } from './log-writer.ts'
import { type Figures, getMedian, measureMedian, timeCall } from './measure.ts'
import { startMonitor } from './scan.ts'
import { COMMON_WORD, growUsedHome, RARE_WORD, type Replies, restartAndList } from './used-home.ts'

const SESSION_COUNT = 2000
const RUN_COUNT = 7

/** Throws unless the search found `expected` sessions, and read everything. */
async function timeSearch(dsh: Dsh, text: string, expected: number): Promise<{ first: number; total: number }> {
  const start = performance.now()
  const response = await fetch(new URL('/session-purge/search', dsh.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
    body: JSON.stringify({ text }),
  })
  let [first, last] = [Infinity, '']
  for await (last of createInterface(Readable.fromWeb(response.body as ReadableStream))) {
    if (last.includes('"snippets"')) first = Math.min(first, performance.now() - start)
  }
  const total = performance.now() - start
  const { sessions, unread } = JSON.parse(last).result
  if (sessions.length !== expected || unread.length > 0) throw new Error(`Searching gave ${last.slice(0, 300)}`)
  return { first, total }
}

async function readTranscript(dsh: Dsh, sessionId: string): Promise<void> {
  const { result, message } = await dsh.route('/read', { sessionId })
  if (!result?.passages.length) throw new Error(`/read: ${message}`)
}

/** The lower bound of a search's duration. It needs the `zstd` program. */
async function measureLowerBound(logs: string[]): Promise<Figures> {
  if (spawnSync('zstd', ['--version']).error) return {}
  const runPipeline = async () => spawnSync('sh', ['-c', `zstd -dc "$@" | grep -c ${RARE_WORD}`, 'sh', ...logs])
  return { '`zstd -dc` piped to `grep`': await measureMedian(RUN_COUNT, () => timeCall(runPipeline)) }
}

async function measureSearches(dsh: Dsh, ids: string[]): Promise<Figures> {
  const logs = ids.map((id) => getLogPath(dsh, id))
  const figures: Figures = { 'Text, MB': logs.reduce((bytes, log) => bytes + readDecoded(log).length, 0) / 1e6 }

  await dsh.evaluate(startMonitor)
  figures['A rare word, first after a start'] = (await timeSearch(dsh, RARE_WORD, 1)).total
  figures['Its extra memory, MB'] = (await dsh.evaluate(() => globalThis.stopMonitor()))['Extra memory, MB']!
  await dsh.evaluate(startMonitor)
  figures['A rare word'] = await measureMedian(RUN_COUNT, async () => (await timeSearch(dsh, RARE_WORD, 1)).total)
  const runs = []
  while (runs.length < RUN_COUNT) runs.push(await timeSearch(dsh, COMMON_WORD, SESSION_COUNT))
  figures['A word at the end of every session'] = getMedian(runs.map(({ total }) => total))
  figures['Its first hit'] = getMedian(runs.map(({ first }) => first))
  figures['A word all over every session'] = await measureMedian(
    RUN_COUNT,
    async () => (await timeSearch(dsh, 'the', SESSION_COUNT)).total,
  )
  figures['`/read`, the last page of 30 turns'] = await measureMedian(RUN_COUNT, () =>
    timeCall(() => readTranscript(dsh, ids[99]!)),
  )
  return { ...figures, ...(await dsh.evaluate(() => globalThis.stopMonitor())), ...(await measureLowerBound(logs)) }
}

/** Searches come first: the rest is compared with them, and deletes sessions. */
export async function measureSearch(dsh: Dsh, replies: Replies): Promise<Figures> {
  const ids = await growUsedHome(dsh, SESSION_COUNT, replies)
  return { ...(await measureSearches(dsh, ids)), ...(await measureDigests(dsh, ids)) }
}

export async function measureLongLines(dsh: Dsh): Promise<Figures> {
  const [id = ''] = await growHome(dsh, { count: 1 })
  const original = readFileSync(getLogPath(dsh, id))
  const firstSeq = getNextSeq(String(readDecoded(getLogPath(dsh, id))))
  const contents = {
    'One string': () => `${'Some "text".\n'.repeat(6_250_000)}${RARE_WORD}`,
    'Small strings': () => [...Array(12_500_000).fill('small'), RARE_WORD],
  }
  const figures: Figures = {}
  for (const [name, content] of Object.entries(contents)) {
    const log = new LogWriter(firstSeq)
    log.writeEvent('tool/result', { content: content() })
    await restartAndList(dsh, () => writeFileSync(getLogPath(dsh, id), Buffer.concat([original, log.end()])))
    await dsh.evaluate(startMonitor)
    const caseFigures: Figures = {
      '`/search`': (await timeSearch(dsh, RARE_WORD, 1)).total,
      '`/read`': await timeCall(() => readTranscript(dsh, id)),
      '`/preview`': await timeCall(() => dsh.route('/preview', { sessionIds: [id] })),
      ...(await dsh.evaluate(() => globalThis.stopMonitor())),
    }
    for (const [figure, value] of Object.entries(caseFigures)) figures[`${name}: ${figure}`] = value
  }
  return figures
}

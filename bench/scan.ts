import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getLogPath, readDecoded, searchDisk } from '../e2e/harness/disk.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { growHome } from '../e2e/harness/grow.ts'
import { CHECKOUT } from '../e2e/harness/install.ts'
import { makeSession, png } from '../e2e/harness/sessions.ts'
import { LogWriter, getNextSeq } from './log-writer.ts'
import { type Figures, timeCall } from './measure.ts'
import { deleteAndWait } from './routes.ts'

const LOG_COUNT = 200
const TOTAL_BYTES = 1e9

/** Source code as the results of reads and commands, in frames from 1 KB to 128 KB of text. A big fork begins with one frame of 50 MB. */
function makeFiller(firstSeq: number, isFork: boolean): Buffer {
  const code = readFileSync(join(CHECKOUT, 'lib', 'index.js'), 'utf8')
  const log = new LogWriter(firstSeq)
  let callCount = 0
  const writeResult = (kilobytes: number) => {
    const callId = String(callCount++)
    log.writeEvent('tool/call', { callId, name: callCount % 2 ? 'bash' : 'read', arguments: '{}' })
    log.writeEvent('tool/result', { callId, text: code.slice(0, kilobytes * 1000) })
  }
  if (isFork) for (let count = 0; count < 500; count++) writeResult(100)
  log.endFrame()
  while (log.bytes < TOTAL_BYTES / LOG_COUNT) {
    for (const kilobytes of [1, 1, 1, 2, 2, 4, 8, 32, 128]) {
      writeResult(kilobytes)
      log.endFrame()
    }
  }
  return log.end()
}

declare global {
  var stopMonitor: () => Figures
}

export function startMonitor(): void {
  const before = process.memoryUsage.rss()
  let [peak, longest, last] = [before, 0, performance.now()]
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last)
    peak = Math.max(peak, process.memoryUsage.rss())
    last = performance.now()
  }, 1)
  globalThis.stopMonitor = () => {
    clearInterval(timer)
    return { 'Extra memory, MB': (peak - before) / 1e6, "Longest hold of DSH's event loop": longest }
  }
}

/** Deletes a session with an image that no other names, so that every byte of every log has to be read. */
export async function measureScan(dsh: Dsh): Promise<Figures> {
  const ids = await growHome(dsh, { count: LOG_COUNT })
  const sessionId = await makeSession(dsh, { images: [png('only here')] })
  const logs = ids.map((id) => getLogPath(dsh, id))
  const firstSeq = getNextSeq(String(readDecoded(logs[0]!)))
  const filler = makeFiller(firstSeq, false)
  for (const [index, log] of logs.entries()) appendFileSync(log, index === 0 ? makeFiller(firstSeq, true) : filler)

  await dsh.evaluate(startMonitor)
  const ms = await timeCall(() => deleteAndWait(dsh, sessionId))
  const figures = await dsh.evaluate(() => globalThis.stopMonitor())
  const attachments = join(dsh.home, 'attachments')
  if (searchDisk({ root: dsh.root, home: attachments, tmp: attachments }, 'only here').length > 0)
    throw new Error('The image was not deleted.')
  return { ...figures, 'Until the image is gone, s': ms / 1000 }
}

// What needs the digest of every log: disk use, a preview's copies, and the delete of a file that sessions can share.
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { listFiles, getLogPath } from '../e2e/harness/disk.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { shell } from '../e2e/harness/model.ts'
import { makeSession } from '../e2e/harness/sessions.ts'
import { readDigest } from '../src/host/log/digest.ts'
import { type Figures, measureMedian, timeCall } from './measure.ts'
import { deleteAndWait } from './routes.ts'
import { hasImage, restartAndList } from './used-home.ts'

const RUN_COUNT = 7
const DIGEST_COUNT = 20_000

/** Reads `DIGEST_COUNT` digests from `logs` in this process. Returns the heap bytes retained after a full collection. */
async function measureDigestMemory(logs: string[]): Promise<number> {
  setFlagsFromString('--expose-gc')
  const collectGarbage: () => void = runInNewContext('gc')
  const getHeapBytes = () => {
    collectGarbage()
    return process.memoryUsage().heapUsed
  }
  const before = getHeapBytes()
  const digests = []
  while (digests.length < DIGEST_COUNT) digests.push((await readDigest([logs[digests.length % logs.length]!])).digest)
  const bytes = getHeapBytes() - before
  if (digests.some(({ isBroken }) => isBroken)) throw new Error('A log is damaged.')
  return bytes
}

async function measureColdAndWarm(dsh: Dsh, name: string, path: string, body?: object): Promise<Figures> {
  const callRoute = async () => {
    const { ok, result, message } = await dsh.route(path, body)
    if (!ok || result.unread?.length > 0) throw new Error(`${path}: ${message ?? result.unread[0].message}`)
  }
  await restartAndList(dsh)
  return {
    [`${name}, first after a start`]: await timeCall(callRoute),
    [name]: await measureMedian(RUN_COUNT, () => timeCall(callRoute)),
  }
}

/** Deletes sessions from `ids`. Throws unless each delete removes a file from `directory`. */
function timeDeletes(dsh: Dsh, ids: string[], directory: string): Promise<number> {
  return measureMedian(RUN_COUNT, async () => {
    const fileCount = listFiles(directory).length
    const ms = await timeCall(() => deleteAndWait(dsh, ids.pop()!))
    if (listFiles(directory).length >= fileCount) throw new Error(`A delete removed nothing from ${directory}.`)
    return ms
  })
}

/** `ids` are those of `growUsedHome`. Some are deleted. */
export async function measureDigests(dsh: Dsh, ids: string[]): Promise<Figures> {
  const withImage = ids.filter((_, index) => hasImage(index))
  const plain = ids.filter((_, index) => !hasImage(index)).slice(0, RUN_COUNT)
  const withOutput: string[] = []
  const steps = [shell(`node -e "console.log('A line of output. '.repeat(20000))"`)]
  while (withOutput.length < RUN_COUNT) withOutput.push(await makeSession(dsh, { workspace: 'alpha', steps }))
  const preview = { sessionIds: plain.slice(0, 1), copies: true }
  return {
    'Digests of 20,000 such sessions, MB': (await measureDigestMemory(ids.map((id) => getLogPath(dsh, id)))) / 1e6,
    ...(await measureColdAndWarm(dsh, '`/usage`', '/usage')),
    ...(await measureColdAndWarm(dsh, '`/preview` of one, with its copies', '/preview', preview)),
    'Delete one': await timeDeletes(dsh, plain, join(dsh.home, 'sessions')),
    'Delete one with an image, until that is gone': await timeDeletes(dsh, withImage, join(dsh.home, 'attachments')),
    'Delete one with long output, until that is gone': await timeDeletes(dsh, withOutput, dsh.tmp),
  }
}

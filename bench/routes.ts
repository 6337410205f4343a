import { randomBytes, randomUUID } from 'node:crypto'
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { shell } from '../e2e/harness/model.ts'
import { archive, makeSession, makeWorkspace, type NewSession, png, waitUntilIdle } from '../e2e/harness/sessions.ts'
import type { Outcome, Results } from '../src/protocol/results.ts'
import { type Figures, getMedian, measureMedian, timeCall } from './measure.ts'

const BATCH_SIZE = 200
const LONG_OUTPUT = shell(`node -e "console.log('output '.repeat(60000))"`)

interface StorageContext {
  get(name: 'storageDomain'): { get(name: string): { unit: { publish(): Promise<void> } } }
}

/** A home under measurement. */
interface Bench {
  dsh: Dsh
  /** The remaining sessions. They are deleted from the start; the last one, `retainedId`, never is. */
  ids: string[]
  retainedId: string
  runCount: number
  /** It has enough sessions for batches. */
  isLarge: boolean
}

/** Calls a route, and throws unless it succeeded, so that a fast failure is never timed. */
async function callRoute(dsh: Dsh, path: string, body?: object) {
  const { ok, result, message } = await dsh.route(path, body)
  const failed = result?.outcomes?.find(({ outcome }: Outcome) => !['deleted', 'trashed'].includes(outcome))
  if (!ok || failed) throw new Error(`${path}: ${message ?? failed.message}`)
  return result
}

const timeRoute = (dsh: Dsh, path: string, body?: object) => timeCall(() => callRoute(dsh, path, body))

/** For a route that also succeeds when it finds nothing to do. */
function timeChecked<Result>(dsh: Dsh, path: string, body: object | undefined, didWork: (result: Result) => boolean) {
  return timeCall(async () => {
    const result = await callRoute(dsh, path, body)
    if (!didWork(result)) throw new Error(`${path} gave ${JSON.stringify(result).slice(0, 300)}`)
  })
}

const timeRouteRepeatedly = ({ dsh, runCount }: Bench, path: string, body?: object) =>
  measureMedian(runCount, () => timeRoute(dsh, path, body))

/** Also waits until the purge's background steps have finished. */
export async function deleteAndWait(dsh: Dsh, sessionId: string): Promise<void> {
  await callRoute(dsh, '', { sessionId })
  while ((await dsh.route('/status')).result.pending.length > 0) await setTimeout(10)
}

/** Deletes sessions from `ids`. DSH must have just started. */
export async function measureRoutes(dsh: Dsh, ids: string[]): Promise<Figures> {
  const bench = {
    dsh,
    ids,
    retainedId: ids.at(-1)!,
    runCount: ids.length > 10_000 ? 5 : 15,
    isLarge: ids.length >= 1000,
  }
  await dsh.rpc('workspace.list') // The first request of any kind pays for the connection.
  const figures: Figures = {}
  for (const measure of [
    measureLists,
    measureReads,
    measureRetention,
    measureDeletes,
    measureCleanup,
    measureBatches,
  ]) {
    Object.assign(figures, await measure(bench))
  }
  return figures
}

async function measureLists(bench: Bench): Promise<Figures> {
  const { dsh } = bench
  return {
    '`/list`, all, first after a start': await timeRoute(dsh, '/list?scope=all'),
    '`/list`, all': await timeRouteRepeatedly(bench, '/list?scope=all'),
    "DSH's `session.list`": await measureMedian(3, () => timeCall(() => dsh.rpc('session.list'))),
  }
}

async function measureReads(bench: Bench): Promise<Figures> {
  const { dsh, retainedId } = bench
  const one = { sessionIds: [retainedId] }
  const foundOne = ({ sessions }: Results['search']) => sessions.length === 1
  const { sessions } = await callRoute(dsh, '/preview', one)
  return {
    '`/status`': await timeRouteRepeatedly(bench, '/status'),
    '`/presets`': await timeRouteRepeatedly(bench, '/presets'),
    '`/cancel`, with no batch running': await timeRouteRepeatedly(bench, '/cancel', { batchId: 'none' }),
    '`/gone`': await timeRouteRepeatedly(bench, '/gone', one),
    '`/preview` of one': await timeRouteRepeatedly(bench, '/preview', one),
    '`/sweep`, dry run': await timeRouteRepeatedly(bench, '/sweep', {}),
    '`/usage`, first after a start': await timeRoute(dsh, '/usage'),
    '`/usage`': await timeRouteRepeatedly(bench, '/usage'),
    '`/preview` of one, with its copies': await timeRouteRepeatedly(bench, '/preview', { ...one, copies: true }),
    '`/search` for one title': await measureMedian(3, () =>
      timeChecked(dsh, '/search', { text: sessions[0].title }, foundOne),
    ),
    '`/read`, the last page': await timeRouteRepeatedly(bench, '/read', { sessionId: retainedId }),
  }
}

/** Moves sessions to the trash and back, `runCount` times. `whileInTrash` is called in between. */
async function timeTrashAndUndo(dsh: Dsh, sessionIds: string[], runCount: number, whileInTrash?: () => Promise<void>) {
  const restoredAll = ({ untrashed }: Results['restore']) => untrashed.length === sessionIds.length
  const undos: number[] = []
  const trash = await measureMedian(runCount, async () => {
    const trashMs = await timeRoute(dsh, '/trash', { sessionIds })
    await whileInTrash?.()
    undos.push(await timeChecked(dsh, '/restore', { sessionIds, undo: true }, restoredAll))
    return trashMs
  })
  return { trash, undo: getMedian(undos) }
}

async function measureRetention(bench: Bench): Promise<Figures> {
  const { dsh, retainedId, runCount } = bench
  const restores: number[] = []
  const archiveMs = await measureMedian(31, async () => {
    const elapsed = await timeCall(() => archive(dsh, retainedId))
    restores.push(await timeRoute(dsh, '/restore', { sessionId: retainedId }))
    return elapsed
  })
  const { trash, undo } = await timeTrashAndUndo(dsh, [retainedId], runCount)
  const keepMs = await timeRouteRepeatedly(bench, '/keep', { sessionIds: [retainedId], keep: true })
  await callRoute(dsh, '/keep', { sessionIds: [retainedId], keep: false })
  return {
    "DSH's `workspace.archiveSession`": archiveMs,
    '`/restore`': getMedian(restores),
    '`/trash` of one': trash,
    'Undo of that': undo,
    '`/keep`': keepMs,
    '`/rules`': await timeRouteRepeatedly(bench, '/rules'),
    '`/rules`, dry run': await timeRouteRepeatedly(bench, '/rules', { unusedDays: 30, blanks: true }),
  }
}

async function measureDeletes({ dsh, ids, retainedId, runCount }: Bench): Promise<Figures> {
  const rewriteCache = (ctx: StorageContext) => ctx.get('storageDomain').get('session_projcache').unit.publish()
  // A continued session replaces each one that is deleted, so that a small home keeps its size.
  const continues: number[] = []
  const takeSessionId = async () => {
    const start = performance.now()
    const { sessionId } = await callRoute(dsh, '/continue', { sessionId: retainedId, presetId: 'standard' })
    continues.push(performance.now() - start)
    ids.splice(-1, 0, sessionId)
    await callRoute(dsh, '/preview', { sessionIds: [retainedId] }) // It waits for DSH's own cache write.
    return ids.shift()!
  }
  const deleteNew = (options: () => NewSession) =>
    measureMedian(5, async () => {
      const sessionId = await makeSession(dsh, { workspace: 'alpha', ...options() })
      return timeCall(() => deleteAndWait(dsh, sessionId))
    })
  return {
    "DSH's one rewrite of its cache file": await measureMedian(runCount, () =>
      timeCall(() => dsh.evaluate(rewriteCache)),
    ),
    'Delete one, on disk only': await measureMedian(runCount, async () =>
      timeRoute(dsh, '', { sessionId: await takeSessionId() }),
    ),
    'Delete one, open and idle': await measureMedian(runCount, async () => {
      const sessionId = await takeSessionId()
      await dsh.rpc('session.models', { sessionId }) // This opens it.
      await waitUntilIdle(dsh, sessionId)
      return timeRoute(dsh, '', { sessionId })
    }),
    'Delete one with an image, until that is gone': await deleteNew(() => ({ images: [png(randomUUID())] })),
    'Delete one with long output, until that is gone': await deleteNew(() => ({ steps: [LONG_OUTPUT] })),
    '`/continue`': getMedian(continues),
  }
}

/** An old upload that no session names. */
function makeStrayFile(dsh: Dsh): string {
  const hash = randomBytes(32).toString('hex')
  const path = join(dsh.home, 'attachments', 'v1', 'objects', hash.slice(0, 2), hash)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, png(hash))
  utimesSync(path, 0, 0)
  return path
}

async function measureCleanup({ dsh }: Bench): Promise<Figures> {
  const foundOne = ({ files }: Results['stray-files']) => files.length === 1
  const removedOne = ({ removed }: Results['remove-files']) => removed.length === 1
  const wasRemoved = ({ removed }: Results['remove-workspace']) => removed
  const finds: number[] = []
  const removeMs = await measureMedian(3, async () => {
    const paths = [makeStrayFile(dsh)]
    finds.push(await timeChecked(dsh, '/stray-files', undefined, foundOne))
    return timeChecked(dsh, '/remove-files', { paths }, removedOne)
  })
  return {
    '`/stray-files`': getMedian(finds),
    '`/remove-files`, one': removeMs,
    '`/remove-workspace`': await measureMedian(3, async () =>
      timeChecked(dsh, '/remove-workspace', { workspaceId: await makeWorkspace(dsh, 'empty') }, wasRemoved),
    ),
  }
}

async function measureBatches({ dsh, ids, isLarge }: Bench): Promise<Figures> {
  if (!isLarge) return {}
  const sessionIds = ids.slice(-BATCH_SIZE)
  const listsAll = ({ groups }: Results['list']) => groups.flatMap(({ sessions }) => sessions).length >= BATCH_SIZE
  const lists: number[] = []
  const { trash, undo } = await timeTrashAndUndo(dsh, sessionIds, 3, async () => {
    lists.push(await timeChecked(dsh, '/list?scope=trash', undefined, listsAll))
  })
  return {
    '`/trash` of 200': trash,
    '`/list` of those, in the trash': getMedian(lists),
    'Undo of 200': undo,
    '`/preview` of 200': await measureMedian(3, () => timeRoute(dsh, '/preview', { sessionIds })),
    'Delete 200': await measureMedian(3, () => timeRoute(dsh, '/delete', { sessionIds: ids.splice(0, BATCH_SIZE) })),
  }
}

// Mounts the real storage packages and the stand-ins as packages/bundle/base/cordis.patch.yml does, then the plugin.
// Also follows packages/session-query/session-query/src/observation.ts and
// packages/preset/agent-preset-registry/src/index.ts.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { WorkspaceRecord } from '../../src/host/home/stores/tables.ts'
import * as plugin from '../../src/host/index.ts'
import type { Persistence, Session } from '../../src/host/runtime/cordis/shapes.ts'
import type { Activity } from '../../src/protocol/activity.ts'
import { Context, SessionId } from '../dsh-storage/index.ts'
import { killChildProcesses } from '../harness/child-processes.ts'
import { createAgentLoop } from './agents.ts'
import { OWNER_COOKIE, startWeb } from './login.ts'
import { mountStorage } from './real-storage.ts'
import type { Release } from './releases.ts'
import { createSchedule, type Task } from './schedule.ts'
import { createRegistry, INITIAL_STATE, type RegistryBus, type RegistryState } from './workspace.ts'

/** The context, for the events and services that the real packages don't declare. */
interface Cordis extends RegistryBus {
  on<Args extends unknown[]>(name: string, listener: (...args: Args) => unknown): unknown
  provide(name: string, service: object): () => void
  plugin(plugin: object): PromiseLike<unknown> & { dispose(): Promise<void> }
}

export async function startLaterDsh(release: Release) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'purge-later-')))
  const [home, tmp, project] = [join(root, 'home'), join(root, 'tmp'), join(root, 'app')]
  for (const directory of [home, tmp, project]) mkdirSync(directory)
  const originalTmpdir = tmpdir()
  process.env.TMPDIR = tmp

  const context = new Context()
  const cordis = context as unknown as Cordis
  const { cacheTable, openDomain, unmount } = await mountStorage(context, home, release)
  const workspaces = await openDomain<WorkspaceRecord, RegistryState>('workspace', 2, 'workspaces', INITIAL_STATE)
  const { table: taskTable } = await openDomain<Task>('schedule', release.scheduleVersion, 'tasks')
  const schedule = createSchedule(taskTable, release.scheduleVersion)
  const web = await startWeb(release.login)
  let loop!: ReturnType<typeof createAgentLoop>
  await cordis.plugin({
    name: 'SessionController',
    inject: ['sessions', 'sessionPersistence'],
    apply: (scope: Context) => void (loop = createAgentLoop(scope)),
  })

  const removedRows: string[] = []
  cordis.on('session/disposed', ({ id }: Session) => cordis.emit('api-session/removed', id))
  cordis.on('api-session/removed', (id: string) => void removedRows.push(id))
  cordis.on('workspace/session-stop', ({ sessionId }: { sessionId: string }) => schedule.stop(sessionId))
  cordis.on(
    'workspace/session-activity',
    async ({ sessionId }: { sessionId: string }, next: () => Promise<Activity[]>) => [
      ...schedule.getActivity(sessionId),
      ...(await next()),
    ],
  )

  async function readSession(sessionId: string) {
    await using reader = await context.sessionPersistence.open(SessionId(sessionId), 'read')
    return { header: reader.header, events: (await reader.read()).events }
  }

  /** Deleting an absent key waits for the table's write queue, and writes nothing. */
  const waitForCacheWrites = () => cacheTable.delete('')

  async function closeAllSessions() {
    await loop.disposeAll()
    await waitForCacheWrites()
  }

  const services = {
    ...web.services,
    ...loop.services,
    workspaceRegistry: await createRegistry(workspaces, project, cordis),
    schedule: schedule.service,
    sessionQuery: {
      config: { path: ':memory:', openAt: 'never' },
      observeSession: async (id: string) => ({ ...(await readSession(id)), [Symbol.dispose]() {} }),
    },
    attachments: { root: join(home, 'attachments', 'v1'), cacheRoot: join(home, 'cache', 'attachments') },
    fileUploads: { stagedFiles: new WeakMap<Session, Map<string, unknown>>() },
    agentPresets: {
      list: async () => [{ id: 'standard' }, { id: 'minimal' }],
      mount: async (_: unknown, id: string) => ({ id }),
    },
    agentDefaultModel: { currentSelection: () => ({ provider: 'stub', model: 'stub' }) },
  }
  const removeService = Object.fromEntries(
    Object.entries(services).map(([name, service]) => [name, cordis.provide(name, service)]),
  )
  let pluginFiber = cordis.plugin(plugin)
  await pluginFiber

  return {
    root,
    home,
    tmp,
    project,
    cordis,
    services,
    removeService,
    sessions: context.sessions,
    persistence: context.sessionPersistence as unknown as Required<Persistence>,
    taskTable,
    schedule,
    loop,
    removedRows,
    readSession,
    waitForCacheWrites,
    closeAllSessions,
    /** Writes the session's buffered events to its log, and then its row to the projection cache. */
    flushSession: ({ id }: Session) => context.sessionProjectionCache.write(context.sessions.get(SessionId(id))!),
    async route(path: string, body?: object, headers: Record<string, string> = { cookie: OWNER_COOKIE }) {
      const request = { headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) }
      const response = await fetch(`${web.url}/session-purge${path}`, { method: body ? 'POST' : 'GET', ...request })
      return { status: response.status, ...(await response.json()) }
    },
    async reloadPlugin(whileUnloaded?: () => unknown) {
      await pluginFiber.dispose()
      await whileUnloaded?.()
      pluginFiber = cordis.plugin(plugin)
      await pluginFiber
    },
    async dispose() {
      await killChildProcesses(root)
      await pluginFiber.dispose()
      web.close()
      await closeAllSessions()
      await unmount()
      process.env.TMPDIR = originalTmpdir
      rmSync(root, { recursive: true, force: true })
    },
  }
}

export type LaterDsh = Awaited<ReturnType<typeof startLaterDsh>>

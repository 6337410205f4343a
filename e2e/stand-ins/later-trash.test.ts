// The trash and the rules on later releases. These tests run on real storage packages and stand-ins.
import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterEach, expect, test } from 'vitest'
import { parseConfig } from '../../src/host/config.ts'
import { openHome } from '../../src/host/home/home.ts'
import { createCordisRuntime } from '../../src/host/runtime/cordis/index.ts'
import { Service } from '../../src/host/service.ts'
import { histories, playHistory } from '../contracts/trash-property.ts'
import '../harness/clock.mjs'
import { searchDisk } from '../harness/disk.ts'
import { waitForRecovery } from '../helpers.ts'
import { DAY, listTrashedIds, getRow, saveRules, getSortedIds, moveToTrash } from '../trash-helpers.ts'
import { createTest } from './fixtures.ts'
import { startLaterDsh } from './later-dsh.ts'
import { appendEvent, appendPrompt, makeWorkingSession, openSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'
import { lockInOtherProcess } from './session-lock.ts'

const setDay = (day) => void (Date.now = () => globalThis.realNow() + day * DAY)

async function goToDay(day) {
  setDay(day)
  await globalThis.firePluginTimers()
}

async function makeClosedSession(later, title = 'A session', appendEvents) {
  const { agent, close } = await openSession(later, title)
  appendPrompt(agent.session)
  appendEvents?.(agent.session)
  await close()
  return agent.id
}

afterEach(() => setDay(0))

for (const release of RELEASES) {
  createTest(release)(
    `on ${release.name}, a session comes back pinned, or leaves no trace when due`,
    async ({ later }) => {
      const registry = later.services.workspaceRegistry
      const id = await makeWorkingSession(later, 'MARKER')
      await moveToTrash(later, [id])
      expect(registry).toMatchObject({ archivedSessionIds: [id], pinnedSessionIds: [] })

      await later.route('/restore', { sessionId: id })
      expect(registry).toMatchObject({ archivedSessionIds: [], pinnedSessionIds: [id] })

      await moveToTrash(later, [id])
      await goToDay(29)
      expect(await listTrashedIds(later)).toEqual([id])
      await goToDay(31)
      await waitForRecovery(later)
      expect([...searchDisk(later, 'MARKER'), ...searchDisk(later, id)]).toEqual([])
    },
  )

  createTest(release)(`on ${release.name}, an active schedule ends only with confirmation`, async ({ later }) => {
    const id = await makeClosedSession(later)
    await later.schedule.add(id, 'Every morning', 'active')

    expect(await moveToTrash(later, [id])).toMatchObject([{ code: 'session-active', activity: [{ kind: 'schedule' }] }])
    expect(later.taskTable.size).toBe(1)

    expect(await moveToTrash(later, [id], { stop: [id] })).toMatchObject([{ outcome: 'trashed' }])
    expect(later.taskTable.size).toBe(0)
  })
}

const testOnNewest = createTest(RELEASES[2])

async function makeWithWorktree(later) {
  const path = join(later.project, 'worktree')
  mkdirSync(path)
  const id = await makeClosedSession(later, 'Worktree', (session) =>
    session.append('plugin:worktree/created', { path }),
  )
  // As packages/experimental/worktree does.
  later.cordis.provide('worktrees', {})
  later.cordis.on('workspace/session-archived', ({ sessionId }) => {
    if (sessionId === id) rmSync(path, { recursive: true })
  })
  return { id, path }
}

testOnNewest('a worktree that archiving would remove needs confirmation', async ({ later }) => {
  const { id, path } = await makeWithWorktree(later)

  const activity = [{ kind: 'worktree', items: [{ id: path }] }]
  expect(await moveToTrash(later, [id])).toMatchObject([{ code: 'session-active', activity }])
  expect(existsSync(path)).toBe(true)

  expect(await moveToTrash(later, [id], { stop: true })).toMatchObject([{ outcome: 'trashed' }])
  expect(existsSync(path)).toBe(false)
})

testOnNewest('rules skip what is pinned, scheduled or has a worktree', async ({ later }) => {
  const [plain, pinned, active, paused] = await Promise.all([1, 2, 3, 4].map(() => makeClosedSession(later)))
  await makeClosedSession(later, 'Reminder', (session) => session.append('schedule/change', { operation: 'create' }))
  await makeWithWorktree(later)
  await later.services.workspaceRegistry.pinSession(pinned)
  await later.schedule.add(active, 'Task', 'active')
  await later.schedule.add(paused, 'Task', 'paused')

  setDay(11)
  expect(getSortedIds((await saveRules(later, { unusedDays: 10 })).sessions)).toEqual([plain])
  expect(await listTrashedIds(later)).toEqual([plain])
})

testOnNewest('one that another process has open is tried again', async ({ later }) => {
  const id = await makeClosedSession(later)
  await moveToTrash(later, [id])
  await using holder = await lockInOtherProcess(later, id)
  await goToDay(29.5)
  await goToDay(31)
  expect((await getRow(later, id)).failure).toMatchObject({ code: 'session-locked' })

  await holder.release()
  await goToDay(31.1)
  expect(searchDisk(later, id)).toEqual([])
})

testOnNewest('a service that was not started has no timer, and deletes nothing by itself', async ({ later }) => {
  const id = await makeClosedSession(later)
  await later.reloadPlugin(async () => {
    const ofEarlierTests = globalThis.listPluginTimers()
    let connection
    const scope = later.cordis.plugin({ name: 'other', apply: (ctx) => void (connection = createCordisRuntime(ctx)) })
    await scope
    const { paths, runtime } = connection
    const service = new Service({ ...runtime, home: openHome(paths) }, parseConfig({}))
    await service.moveToTrash({ sessionIds: [id], stop: false, endKeep: true })
    setDay(31)
    await service.setRules({ unusedDays: 1, archivedOnly: false, blanks: false, dryRun: false })

    expect(globalThis.listPluginTimers().filter((timer) => !ofEarlierTests.includes(timer)).length).toBe(0)
    expect(await service.list({ scope: 'trash' })).toMatchObject([{ sessions: [{ sessionId: id }] }])
    await scope.dispose()
  })
  await later.route('/rules')
  await goToDay(32.1)
  await expect.poll(() => searchDisk(later, id), { timeout: 15_000 }).toEqual([])
})

test(
  'a timer only ever deletes what sat in the trash, unused, for the whole period',
  { timeout: 180_000 },
  async () => {
    const seen = { deleted: 0, movedByRule: 0 }
    const runHistory = async (steps) => {
      setDay(0)
      const later = await startLaterDsh(RELEASES[2])
      const registry = later.services.workspaceRegistry
      const getOrResumeSession = async (id) => later.sessions.get(id) ?? (await later.loop.resume(id)).agent.session
      const host = {
        dsh: later,
        goToDay,
        make: () => makeClosedSession(later),
        archive: registry.archiveSession,
        unarchive: registry.unarchiveSession,
        restartOnDay: (day) => later.reloadPlugin(() => later.closeAllSessions().then(() => setDay(day))),
        open: getOrResumeSession,
        prompt: async (id) => appendPrompt(await getOrResumeSession(id)),
        rename: async (id) =>
          appendEvent(await getOrResumeSession(id), 'session/title', { title: 'New', source: { kind: 'user' } }),
        command: async (id) =>
          appendEvent(await getOrResumeSession(id), 'command/run', { commandId: 'c', name: 'goal' }),
      }
      await playHistory(host, steps, seen).finally(() => later.dispose())
    }
    await fc.assert(fc.asyncProperty(histories, runHistory), { seed: 14_031, numRuns: 50, endOnFailure: true })
    expect(seen.deleted).toBeGreaterThan(20)
    expect(seen.movedByRule).toBeGreaterThan(10)
  },
)

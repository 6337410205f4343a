// How the real storage packages behave during and after a purge.
import { expect, vi } from 'vitest'
import { searchDisk } from '../harness/disk.ts'
import { purge } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import { appendPrompt, makeClosedWorkingSession, openSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

const test = createTest(RELEASES[0])

const listStoredIds = async (later) => (await later.persistence.list()).map(({ header }) => header.id)

test('after a purge, DSH resumes the neighbour and accepts the id again', async ({ later }) => {
  const neighbourId = await makeClosedWorkingSession(later, 'NEIGHBOUR')
  const expectedIds = await listStoredIds(later)
  const sessionId = await makeClosedWorkingSession(later, 'MARKER')
  await later.readSession(sessionId)
  expect(later.persistence.coldLogMemo.has(sessionId)).toBe(true)

  await purge(later, sessionId)

  expect(later.persistence.coldLogMemo.has(sessionId)).toBe(false)
  expect((await listStoredIds(later)).toSorted()).toEqual(expectedIds.toSorted())
  const { session } = (await later.loop.resume(neighbourId)).agent
  expect(session.snapshotEvents()[0].data).toEqual({ title: 'NEIGHBOUR title' })
  await (await openSession(later, 'Reused', { id: sessionId })).close()
  expect((await later.readSession(sessionId)).events[0].data).toEqual({ title: 'Reused' })
  expect(searchDisk(later, 'MARKER')).toEqual([])
})

test("list() succeeds when a purge removes a project's last session during it", async ({ later }) => {
  const neighbourId = (await openSession(later, 'Neighbour')).agent.id
  const sessionId = (await openSession(later, 'Target', { cwd: later.tmp })).agent.id
  const projectDirectories = await later.persistence.listProjectDirs()
  await purge(later, sessionId)
  expect(await later.persistence.listProjectDirs()).not.toEqual(expect.arrayContaining(projectDirectories))

  vi.spyOn(later.persistence, 'listProjectDirs').mockResolvedValueOnce(projectDirectories)

  expect(await listStoredIds(later)).toEqual([neighbourId])
})

test('a session whose events are still buffered, with no log yet, leaves nothing', async ({ later }) => {
  const { agent } = await later.loop.create({ sessionId: 'buffered', meta: { cwd: later.project } })
  appendPrompt(agent.session, [{ type: 'text', text: 'MARKER' }])

  expect(await purge(later, agent.id)).toMatchObject({ status: 200, result: { detachedLive: true } })

  expect(await listStoredIds(later)).toEqual([])
  expect([...searchDisk(later, 'MARKER'), ...searchDisk(later, agent.id)]).toEqual([])
})

test('a projection cache write that completes after the purge is deleted again', async ({ later }) => {
  const { session, id } = (await openSession(later, 'MARKER')).agent
  const flushGate = Promise.withResolvers()
  const stopListening = later.cordis.on('session/flush', () => (stopListening(), flushGate.promise))
  const cacheWrite = later.flushSession(session)
  expect((await purge(later, id)).status).toBe(200)

  flushGate.resolve()
  await cacheWrite

  await expect.poll(() => searchDisk(later, 'MARKER')).toEqual([])
})

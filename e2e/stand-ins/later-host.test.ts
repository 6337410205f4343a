// What only later releases have. These tests run on real storage packages and stand-ins.
import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, vi } from 'vitest'
import { hideHostMember } from '../contracts/missing-parts.ts'
import { readStore, searchDisk } from '../harness/disk.ts'
import { hashAllData, getReceiptLine, purge } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import {
  appendPrompt,
  makeWorkingSession,
  openSession,
  storeUpload,
  writeFixture,
  writeOutput,
} from './later-sessions.ts'
import { GUEST_COOKIE, OWNER_COOKIE } from './login.ts'
import { RELEASES } from './releases.ts'
import { createLockProbe, lockInOtherProcess } from './session-lock.ts'

for (const release of [{ ...RELEASES[0], login: 'request-rejection' }, ...RELEASES]) {
  createTest(release)(`the ${release.login} login admits only the owner`, async ({ later }) => {
    const { id } = (await openSession(later, 'Guarded')).agent
    const getStatus = async (headers) => (await later.route('', { sessionId: id }, headers)).status
    expect(await getStatus({})).toBe(401)
    expect(await getStatus({ cookie: GUEST_COOKIE })).toBe(release.login === 'request-rejection' ? 401 : 403)
    expect(await getStatus({ cookie: OWNER_COOKIE, 'sec-fetch-site': 'cross-site' })).toBe(403)
    expect(searchDisk(later, id)).not.toEqual([])
    // As from Desktop, with no Origin.
    expect(await getStatus({ cookie: OWNER_COOKIE })).toBe(200)
  })
}

createTest(RELEASES[0])('a login that cannot be asked admits nobody', async ({ later }) => {
  delete later.services.connection.admit
  delete later.services.connection.requestRejection
  expect(await later.route('/status')).toMatchObject({ status: 403, code: 'forbidden' })
  await later.removeService.connection()
  expect(await later.route('/status')).toMatchObject({ status: 403 })
})

for (const release of RELEASES) {
  const test = createTest(release)

  describe(`a stand-in for ${release.name}`, () => {
    for (const lock of ['the private lease', 'the public handle']) {
      test(`another process's session is refused through ${lock}, before its schedules are stopped`, async ({
        later,
      }) => {
        const id = await makeWorkingSession(later, 'HELD')
        await later.schedule.add(id, 'HELD active task', 'active')
        await later.closeAllSessions()
        await later.route('/preview', { sessionIds: [id] })
        if (lock === 'the public handle') hideHostMember(later.cordis, 'sessionPersistence.acquireLease')
        const openSpy = vi.spyOn(later.persistence, 'open')
        const isLocked = createLockProbe(later, id)
        await using holder = await lockInOtherProcess(later, id)
        const before = hashAllData(later)

        expect(await purge(later, id)).toMatchObject({ status: 409, code: 'session-locked' })
        expect(hashAllData(later)).toEqual(before)
        expect(await isLocked()).toBe(true)
        expect(openSpy.mock.calls).toEqual(lock === 'the public handle' ? [[id, 'write']] : [])

        await holder.release()
        later.removedRows.length = 0
        expect(await purge(later, id, { stop: false })).toMatchObject({ status: 409, activity: [{ kind: 'schedule' }] })
        expect((await purge(later, id)).result.activityStopped).toMatchObject([{ kind: 'schedule' }])
        expect(searchDisk(later, 'HELD')).toEqual([])
        expect(later.removedRows).toContain(id)
        expect(await isLocked()).toBe(false)
      })
    }

    test('the SQLite backend is refused, even with JSONL files beside it', async ({ later }) => {
      const id = await makeWorkingSession(later, 'IN-DATABASE')
      const refused = { status: 409, code: 'unsupported-backend' }
      later.persistence.sqlite = {}
      const before = hashAllData(later)
      expect(await purge(later, id)).toMatchObject(refused)
      expect(await later.route('/sweep', { dryRun: false })).toMatchObject(refused)
      expect((await later.route('/status')).result.capabilities[0]).toMatchObject({ name: 'storage', available: false })
      expect(hashAllData(later)).toEqual(before)

      delete later.persistence.sqlite
      writeFixture(
        join(later.home, 'sessions', '.segments', `${createHash('sha256').update(id).digest('hex')}.json`),
        '{}',
      )
      expect(await purge(later, id)).toMatchObject(refused)
    })

    test('old stores keep their other rows and fields, and a dead record copy goes', async ({ later }) => {
      const id = await makeWorkingSession(later, 'OLD-FORMAT')
      const { createdAt } = later.sessions.get(id).header
      const other = (await openSession(later, 'Other', { createdAt: 5 })).agent.id
      const records = join(later.home, 'storages', 'session_projcache', 'sessions')
      const copy = JSON.stringify({ record: { identity: { createdAt }, rows: 'OLD-FORMAT' } }, null, 2)
      utimesSync(writeFixture(join(records, `.${randomUUID()}.tmp`), copy), 1, 1)

      expect(getReceiptLine(await purge(later, id), 'stale-copies').count).toBe(1)

      expect(readdirSync(records)).toEqual([`${other}.json`])
      expect(readStore(later, 'message_feedback')).toMatchObject({
        global: { unknownField: 'kept' },
        tables: { sessions: {} },
      })
    })

    test('a resume in flight is waited for', async ({ later }) => {
      const { agent, close } = await openSession(later, 'RESUMING')
      await close()
      const { resumes } = later.services.sessionController.agents
      const resume = new Promise((resolve) => setTimeout(resolve, 200)).then(() => later.loop.resume(agent.id))
      resumes.set(
        agent.id,
        resume.finally(() => resumes.delete(agent.id)),
      )

      expect((await purge(later, agent.id)).result.detachedLive).toBe(true)
      expect(searchDisk(later, 'RESUMING')).toEqual([])
    })

    test("a job's output and an unsent upload go, but not another session's unsent upload", async ({ later }) => {
      const [target, other] = [(await openSession(later, 'Target')).agent, (await openSession(later, 'Other')).agent]
      const stageUpload = ({ session }, text) =>
        later.services.fileUploads.stagedFiles.set(session, new Map([['r', storeUpload(later, 'file', text)]]))
      later.loop.jobs.push({
        id: 'bash-1',
        owner: target.id,
        status: 'running',
        output: { spillPaths: [writeOutput(later, 'TARGET')] },
      })
      appendPrompt(target.session, [storeUpload(later, 'file', 'REFERENCED')])
      stageUpload(target, 'TARGET')
      stageUpload(other, 'REFERENCED')

      await purge(later, target.id)

      expect(searchDisk(later, 'TARGET')).toEqual([])
      expect(searchDisk(later, 'REFERENCED')).toHaveLength(2)
    })

    test('a git worktree is reported, and a task that many sessions share stays', async ({ later }) => {
      const { agent } = await openSession(later, 'Branched')
      const path = join(later.project, '.agents', 'worktrees', 'try')
      writeFixture(join(path, 'work.txt'), 'precious')
      agent.session.append('plugin:worktree/created', { path })
      await later.taskTable.put('shared', {
        status: 'active',
        target: { kind: 'new' },
        involvedSessionIds: [agent.id],
      })

      expect(getReceiptLine(await purge(later, agent.id), 'worktree')).toMatchObject({
        status: 'kept',
        kept: [{ paths: [path] }],
      })

      expect(existsSync(join(path, 'work.txt'))).toBe(true)
      expect(later.taskTable.get('shared')).toBeDefined()
    })
  })
}

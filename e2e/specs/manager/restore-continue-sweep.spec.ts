import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { getLogPath, readStore, searchDisk, getSessionDirectory, getStorePath } from '../../harness/disk.ts'
import { archive, chat, makeSession, makeWorkspace, getProjectPath } from '../../harness/sessions.ts'
import { hashAllData, listSessionIds, makeWorkingSession, purge, writePreset } from '../../helpers.ts'

const listRows = async (dsh, scope = 'all') =>
  (await dsh.route(`/list?scope=${scope}`)).result.groups.flatMap(({ sessions }) => sessions)
const runSweep = (dsh, options) => dsh.route('/sweep', options)

test('the list has sizes and marks, and neither subagents nor blank sessions', async ({ dsh }) => {
  const parent = await makeWorkingSession(dsh, 'Parent')
  const running = await makeSession(dsh, { workspace: 'other', steps: [{ hang: true }], wait: false })
  await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh) })
  await archive(dsh, parent)
  await expect.poll(() => dsh.model.open.size).toBe(1)
  const logs = searchDisk(dsh, 'Parent').filter((path) => path.endsWith('.zstd'))
  const bytes = logs.reduce((sum, path) => sum + readFileSync(join(dsh.root, path)).length, 0)

  expect((await dsh.route('/list?scope=all')).result.groups).toMatchObject([
    { workspace: { title: 'other' }, sessions: [{ sessionId: running, running: true, archived: false }] },
    {
      workspace: { title: 'app', path: getProjectPath(dsh) },
      sessions: [
        { sessionId: parent, title: 'Parent title', bytes, subagents: 2, preset: { id: 'standard', state: 'ok' } },
      ],
    },
  ])
  expect((await dsh.route('/list')).result.groups).toMatchObject([{ sessions: [{ sessionId: parent }] }])
})

test('the preset that counts is the one chosen before the first turn', async ({ dsh }) => {
  const directory = await writePreset(dsh, 'chosen')
  const { sessionId } = await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh) })
  await dsh.rpc('agentPreset.select', { sessionId, agentPreset: 'chosen' })
  await chat(dsh, sessionId)
  await writePreset(dsh, 'chosen', 'not: [a composition')
  expect(await listRows(dsh)).toMatchObject([{ preset: { id: 'chosen', state: 'broken' } }])
  rmSync(directory, { recursive: true })
  expect(await listRows(dsh)).toMatchObject([{ preset: { id: 'chosen', state: 'missing' } }])
})

test('presets are listed without their content or path', async ({ dsh }) => {
  await writePreset(dsh, 'bad', 'not: [a composition')
  const { presets } = (await dsh.route('/presets')).result
  expect(presets).toContainEqual({ id: 'bad', name: 'bad', trust: 'user', broken: true })
  expect(presets).toContainEqual({ id: 'standard', name: expect.any(String), trust: 'system', broken: false })
})

test("a restore changes only the archive set, and is refused if DSH's memory is stale", async ({ dsh }) => {
  const [sessionId, other] = [await makeSession(dsh), await makeSession(dsh)]
  const before = readStore(dsh, 'workspace')
  await archive(dsh, sessionId)
  expect(await dsh.route('/restore', { sessionId })).toMatchObject({ status: 200 })
  expect(readStore(dsh, 'workspace')).toEqual(before)

  await archive(dsh, sessionId)
  before.global.archivedSessionIds = [other]
  writeFileSync(getStorePath(dsh, 'workspace'), JSON.stringify(before))
  const stale = { status: 409, code: 'stale-registry' }
  expect(await dsh.route('/restore', { sessionId })).toMatchObject(stale)
  expect(await dsh.route('/delete', { sessionIds: [sessionId], archivedOnly: true })).toMatchObject(stale)
  expect(readStore(dsh, 'workspace')).toEqual(before)
})

test.describe('continue', () => {
  const continueSession = (dsh, sessionId, presetId = 'minimal') => dsh.route('/continue', { sessionId, presetId })

  test('refuses an unknown or broken preset, an unknown session, and one in mid-turn', async ({ dsh }) => {
    const id = await makeSession(dsh)
    await writePreset(dsh, 'bad', 'not: [a composition')
    expect(await continueSession(dsh, id, 'nothing')).toMatchObject({ status: 409, code: 'unknown-preset' })
    expect(await continueSession(dsh, id, 'bad')).toMatchObject({ status: 409, code: 'broken-preset' })
    expect(await continueSession(dsh, 'nobody')).toMatchObject({ status: 404, code: 'session-not-found' })
    await chat(dsh, id, { steps: [{ hang: true }], wait: false })
    await expect.poll(() => dsh.model.open.size).toBe(1)
    expect(await continueSession(dsh, id)).toMatchObject({ status: 409, code: 'session-active' })
    expect(await listSessionIds(dsh)).toEqual([id])
  })

  test('identical concurrent requests give one session', async ({ dsh }) => {
    const id = await makeSession(dsh)
    const [first, second] = await Promise.all([continueSession(dsh, id), continueSession(dsh, id)])
    expect(first).toMatchObject({ status: 200, result: { workspaceAttached: true } })
    expect(second).toEqual(first)
    expect(await listSessionIds(dsh)).toHaveLength(2)
  })

  test('a failed attach is reported, and the session stays', async ({ dsh }) => {
    const id = await makeSession(dsh)
    renameSync(getProjectPath(dsh), getProjectPath(dsh, 'unplugged'))
    const { result } = await continueSession(dsh, id)
    expect(result.workspaceAttached).toBe(false)
    expect(await listSessionIds(dsh)).toContain(result.sessionId)
    dsh.stderr = ''
  })

  for (const failing of ['mount', 'flush']) {
    test(`a creation that fails at the ${failing} leaves nothing`, async ({ dsh }) => {
      const id = await makeSession(dsh)
      const before = hashAllData(dsh)
      await dsh.evaluate((ctx, step) => {
        const rejectCall = () => Promise.reject(new Error('It failed'))
        if (step === 'mount') ctx.get('agentPresets').mount = rejectCall
        else ctx.on('session/flush', rejectCall, { global: true })
      }, failing)
      expect(await continueSession(dsh, id)).toMatchObject({ status: 500, code: 'internal' })
      expect(await listSessionIds(dsh)).toEqual([id])
      expect(hashAllData(dsh)).toEqual(before)
      dsh.stderr = ''
    })
  }
})

test.describe('sweep', () => {
  test('previews by default, and clears only what it is limited to', async ({ dsh }) => {
    const ids = [await makeSession(dsh), await makeSession(dsh)]
    await dsh.restart()
    for (const id of ids) rmSync(getSessionDirectory(dsh, id), { recursive: true })
    const before = hashAllData(dsh)
    expect((await runSweep(dsh, {})).result).toMatchObject({ dryRun: true, byKind: { seat: 2, 'projection-cache': 2 } })
    expect(hashAllData(dsh)).toEqual(before)

    await runSweep(dsh, { dryRun: false, sessionIds: [ids[0]] })

    expect(searchDisk(dsh, ids[0])).toEqual([])
    expect((await runSweep(dsh, {})).result.leftovers).toMatchObject([{ sessionId: ids[1] }])
  })

  test('an unlistable directory, a renamed one and a session with no file yet make no orphan', async ({ dsh }) => {
    const [corrupt, empty, renamed] = [
      await makeWorkingSession(dsh, 'A'),
      await makeSession(dsh),
      await makeSession(dsh),
    ]
    await dsh.restart()
    const unwritten = await makeSession(dsh)
    rmSync(getSessionDirectory(dsh, unwritten), { recursive: true })
    writeFileSync(getLogPath(dsh, corrupt), 'garbage')
    rmSync(getLogPath(dsh, empty))
    renameSync(getSessionDirectory(dsh, renamed), `${getSessionDirectory(dsh, renamed)} copy`)
    const foreign = join(dsh.tmp, 'dsh-spill-AAAAAA', 'session-0123456789ab', '0123456789ab-bash.txt')
    mkdirSync(dirname(foreign), { recursive: true })
    writeFileSync(foreign, "Another home's")
    const before = hashAllData(dsh)

    expect((await runSweep(dsh, { dryRun: false })).result).toMatchObject({ leftovers: [], orphanedSubagents: [] })
    expect(hashAllData(dsh)).toEqual(before)
  })

  test('deletes nothing if the sessions root is absent or empty, or any read fails', async ({ dsh }) => {
    expect(await runSweep(dsh, {})).toMatchObject({ status: 200, result: { leftovers: [] } })
    const [dead] = [await makeSession(dsh), await makeSession(dsh, { workspace: 'other' })]
    await dsh.restart()
    rmSync(getSessionDirectory(dsh, dead), { recursive: true })
    const root = join(dsh.home, 'sessions')
    const before = hashAllData(dsh)
    const isRefused = async () =>
      expect(await runSweep(dsh, { dryRun: false })).toMatchObject({ status: 409, code: 'storage-unreadable' })

    renameSync(root, `${root}-unplugged`)
    await isRefused()
    mkdirSync(root)
    await isRefused()
    renameSync(`${root}-unplugged`, root)
    for (const path of ['projects-other--', '.session-purge']) {
      await dsh.injectFault({ code: 'EACCES', calls: ['readdir'], path })
      await isRefused()
    }
    await dsh.clearFault()
    await dsh.evaluate((ctx) => (ctx.get('storageDomain').get('message_feedback').closed = true))
    await isRefused()
    expect(hashAllData(dsh)).toEqual(before)
  })

  test('finishes a partial purge', async ({ dsh }) => {
    const id = await makeWorkingSession(dsh, 'HALF-DONE')
    await dsh.injectFault({ code: 'EACCES', calls: ['rm'] })
    expect(await purge(dsh, id)).toMatchObject({ code: 'partial', stage: 'log', errno: 'EACCES' })
    await dsh.clearFault()
    expect((await runSweep(dsh, { dryRun: false })).result.byKind.quarantine).toBe(3)
    expect(searchDisk(dsh, 'HALF-DONE')).toEqual([])
  })

  test('killed halfway, it still skips the orphaned subagents', async ({ dsh }) => {
    const id = await makeWorkingSession(dsh, 'ORPHANED')
    await dsh.restart(() => rmSync(getSessionDirectory(dsh, id), { recursive: true }))
    await dsh.injectFault({ code: 'SIGKILL', calls: ['rename'], path: 'storages' })
    await expect(runSweep(dsh, { dryRun: false })).rejects.toThrow('fetch failed')
    await dsh.restart()
    await expect
      .poll(async () => (await runSweep(dsh, {})).result)
      .toMatchObject({ leftovers: [], orphanedSubagents: [{ subagents: 1 }] })
    expect(await listSessionIds(dsh)).toHaveLength(2)
  })
})

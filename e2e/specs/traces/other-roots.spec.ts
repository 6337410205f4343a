// One home, several sessions roots. They share the stores, the marks, the attachments and the temp directory.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { runCommandJson } from '../../harness/command.ts'
import { listFiles, readStore, searchDisk, getSessionDirectory, getStorePath } from '../../harness/disk.ts'
import {
  addProfile,
  backdateFiles,
  createRootPatch,
  getRecordDirectory,
  listTempFiles,
  waitForRecord,
} from '../../harness/instances.ts'
import { chat, leaveFeedback, makeSession, png } from '../../harness/sessions.ts'
import {
  listKeptPaths,
  getReceiptLine,
  makeWorkingSession,
  purge,
  waitForRecovery,
  writeFixture,
} from '../../helpers.ts'
import { listTrashedIds, saveRules, moveToTrash } from '../../trash-helpers.ts'

const switchProfile = (dsh, profile) => dsh.restart(() => (dsh.profile = profile))
const readTitle = (dsh, id) => readStore(dsh, 'session_projcache').tables.sessions[id]?.rows.title.val
const getKeptReasons = (reply, kind) => getReceiptLine(reply, kind).kept?.map(({ reason }) => reason)

for (const source of ['an instance record', 'only its patch file']) {
  test(`another profile, known from ${source}, keeps its image, rows and files`, async ({ stoppedDsh: dsh }) => {
    addProfile(dsh, 'work', join(dsh.home, 'work-sessions'))
    await dsh.start()
    const images = [png('IN-BOTH')]
    const id = await makeSession(dsh, { images: [...images, png('ONLY-WEB')] })
    const [removedByHand] = [await makeSession(dsh), await makeSession(dsh)]
    await switchProfile(dsh, 'work')
    const otherId = await makeWorkingSession(dsh, 'OF-WORK', { images, workspace: 'work' })
    await dsh.route('/keep', { sessionIds: [otherId], keep: true })
    await dsh.stop()
    const tasks = { task: { sessionId: otherId, prompt: 'OF-WORK schedule' } }
    writeFixture(getStorePath(dsh, 'schedule'), JSON.stringify({ tables: { tasks } }))
    rmSync(getSessionDirectory(dsh, removedByHand), { recursive: true })
    if (source !== 'an instance record') rmSync(getRecordDirectory(dsh), { recursive: true, force: true })
    await switchProfile(dsh, 'web')
    backdateFiles([...listTempFiles(dsh), ...listFiles(join(dsh.home, 'attachments'))])
    const readOtherState = () => ['OF-WORK', 'IN-BOTH', otherId].map((text) => searchDisk(dsh, text))
    const expected = readOtherState()

    expect.soft((await dsh.route('/stray-files')).result).toEqual({ files: [] })
    expect
      .soft((await dsh.route('/gone', { sessionIds: [otherId, removedByHand] })).result.sessionIds)
      .toEqual([removedByHand])
    const reply = await purge(dsh, id)
    expect.soft(await purge(dsh, otherId)).toMatchObject({ status: 200 })
    const { result } = await dsh.route('/sweep', { dryRun: false })

    expect.soft(result.outcomes).toMatchObject([{ sessionId: removedByHand, outcome: 'deleted' }])
    expect.soft(getReceiptLine(reply, 'attachments')).toMatchObject({
      count: 1,
      kept: [{ reason: 'shared', cause: { path: expect.stringContaining(otherId) } }],
    })
    expect(readOtherState()).toEqual(expected)
    expect([id, removedByHand, 'ONLY-WEB'].flatMap((text) => searchDisk(dsh, text))).toEqual([])

    await dsh.stop()
    expect(await runCommandJson(dsh, ['--as-profile', 'work', 'delete', otherId, '--yes'])).toMatchObject({ exit: 0 })
    expect(readOtherState()).toEqual([[], [], []])
  })
}

test('a session that is in two roots keeps its rows, marks and files until both are deleted', async ({ dsh }) => {
  await makeSession(dsh)
  const id = await makeWorkingSession(dsh, 'TWICE')
  await dsh.route('/keep', { sessionIds: [id], keep: true })
  await dsh.stop()
  const otherRoot = join(dsh.home, 'work-sessions')
  cpSync(join(dsh.home, 'sessions'), otherRoot, { recursive: true })
  addProfile(dsh, 'work', otherRoot)
  await dsh.start()
  const listTraces = () => ['TWICE', id].flatMap((text) => searchDisk(dsh, text))
  const expected = listTraces().filter((path) => !path.startsWith('home/sessions/'))

  const reply = await purge(dsh, id)

  expect(listTraces()).toEqual(expected)
  for (const kind of ['workspace', 'marks', 'projection-cache', 'feedback', 'spill', 'attachments']) {
    expect(getKeptReasons(reply, kind), kind).toEqual(['shared'])
  }
  expect(listKeptPaths(reply, 'other-files')).toContainEqual([
    'unrecognised',
    expect.stringMatching(`^${otherRoot}/.*/${id}$`),
  ])
  expect((await dsh.route('/gone', { sessionIds: [id] })).result).toMatchObject({ sessionIds: [], otherRootIds: [id] })
  await switchProfile(dsh, 'work')
  await purge(dsh, id)
  expect(listTraces()).toEqual([])
})

test('of two sessions with one id, each takes the rows that carry its creation time', async ({ stoppedDsh: dsh }) => {
  addProfile(dsh, 'work', join(dsh.home, 'work-sessions'))
  await dsh.start()
  const sessionId = await makeSession(dsh, { sessionId: 'nightly-report' })
  await leaveFeedback(dsh, sessionId, 'NOTE-OF-WEB')
  await switchProfile(dsh, 'work')
  await makeSession(dsh, { sessionId, title: 'Title of work' })
  await dsh.stop()

  await runCommandJson(dsh, ['--as-profile', 'web', 'delete', sessionId, '--yes'])

  expect(searchDisk(dsh, 'NOTE-OF-WEB')).toEqual([])
  expect(readTitle(dsh, sessionId)).toBe('Title of work')
})

test("an image that another profile's running DSH is attaching just then survives", async ({ dsh }) => {
  const images = [png('CONTESTED')]
  const id = await makeSession(dsh, { images: [...images, png('ONLY-WEB')] })
  addProfile(dsh, 'work', join(dsh.home, 'work-sessions'))
  const other = await dsh.startAnother('work')
  const otherId = await makeSession(other, { workspace: 'work' })
  await other.evaluate((ctx) => {
    const store = ctx.get('attachments')
    const { saveImages } = store
    const [saved, resume] = [Promise.withResolvers(), Promise.withResolvers()]
    globalThis.upload = { saved: saved.promise, resume: resume.resolve }
    store.saveImages = async function (inputs) {
      const refs = await saveImages.call(this, inputs)
      saved.resolve()
      return resume.promise.then(() => refs)
    }
  })
  const chatting = chat(other, otherId, { images })
  await other.evaluate(() => globalThis.upload.saved)

  await purge(dsh, id)
  await other.evaluate(() => globalThis.upload.resume())
  await chatting

  // Ends the grace period of the upload, which would take 30 s.
  backdateFiles([join(dsh.home, 'attachments', 'v1', 'tmp')])
  await waitForRecovery(dsh)
  expect([searchDisk(dsh, 'CONTESTED').length, searchDisk(dsh, 'ONLY-WEB').length]).toEqual([1, 0])
  expect(other.model.getLastImages()).toEqual(images)
})

test('the command knows the root and the stores that --patch gave DSH', async ({ dsh }) => {
  const removedByHand = await makeSession(dsh)
  await makeSession(dsh)
  dsh.patch = [createRootPatch(join(dsh.tmp, 'moved'))]
  await dsh.restart()
  const id = await makeSession(dsh, { title: 'LIVING', workspace: 'moved' })
  await dsh.stop()
  rmSync(getSessionDirectory(dsh, removedByHand), { recursive: true })

  const { result } = await runCommandJson(dsh, ['sweep', '--yes'])

  expect(result.outcomes).toMatchObject([{ sessionId: removedByHand }])
  expect(readTitle(dsh, id)).toBe('LIVING')
  expect(readFileSync(getStorePath(dsh, 'workspace'), 'utf8')).toContain(id)

  // With the usual directories gone, the recorded ones are the only candidates.
  rmSync(join(dsh.home, 'sessions'), { recursive: true })
  renameSync(join(dsh.home, 'storages'), join(dsh.tmp, 'stores'))
  dsh.patch.push({ id: 'storage-json', config: { root: join(dsh.tmp, 'stores') } })
  await dsh.start()
  await waitForRecord(dsh)
  await dsh.stop()
  expect(await runCommandJson(dsh, ['delete', id, '--yes'])).toMatchObject({ exit: 0 })
  expect([...searchDisk(dsh, 'LIVING'), ...searchDisk(dsh, id)]).toEqual([])
})

test("a root on an absent drive holds up what it may need, and one that was never used doesn't", async ({
  stoppedDsh: dsh,
}) => {
  const drive = join(dsh.root, 'drive')
  mkdirSync(drive)
  dsh.patch = [createRootPatch(join(dsh.root, 'never-used'))]
  await dsh.start()
  await waitForRecord(dsh)
  dsh.patch = [createRootPatch(join(drive, 'sessions'))]
  await dsh.restart()
  const otherId = await makeSession(dsh, { title: 'On the drive', images: [png('IN-BOTH')] })
  dsh.patch = []
  await dsh.restart(() => renameSync(drive, `${drive}-unmounted`))
  await makeSession(dsh, { workspace: 'other' })
  const id = await makeSession(dsh, { workspace: 'other', images: [png('IN-BOTH'), png('WAITING')] })

  const reply = await purge(dsh, id)

  const path = join(drive, 'sessions')
  expect(getReceiptLine(reply, 'attachments').kept).toMatchObject([{ reason: 'unchecked', count: 2, cause: { path } }])
  expect(await dsh.route('/sweep', { dryRun: false })).toMatchObject({ code: 'storage-unreadable', path })
  await dsh.restart(() => renameSync(`${drive}-unmounted`, drive))
  await waitForRecovery(dsh)
  expect([...searchDisk(dsh, 'WAITING'), ...searchDisk(dsh, id)]).toEqual([])
  expect([searchDisk(dsh, 'IN-BOTH').length, readTitle(dsh, otherId)]).toEqual([1, 'On the drive'])
})

test('a record that is damaged or newer is never taken for no record', async ({ dsh }) => {
  await makeSession(dsh)
  for (const text of ['{"format":1,"sess', '{"format":2}']) {
    const id = await makeWorkingSession(dsh, 'IN-DOUBT')
    const path = writeFixture(join(getRecordDirectory(dsh), 'other.json'), text)

    const reply = await purge(dsh, id)

    for (const kind of ['projection-cache', 'attachments', 'spill']) {
      expect(getReceiptLine(reply, kind).kept, kind).toMatchObject([{ reason: 'unchecked', cause: { path } }])
    }
    expect((await dsh.route('/gone', { sessionIds: [id] })).result.sessionIds).toEqual([])
    expect(await dsh.route('/sweep', { dryRun: false })).toMatchObject({ code: 'storage-unreadable', path })
    expect((await dsh.route('/stray-files')).result).toMatchObject({ files: [], withheld: { path } })
    expect(await runCommandJson(dsh, ['sweep', '--yes'])).toMatchObject({ exit: 1, path })
    expect(existsSync(path)).toBe(true)

    rmSync(path)
    await dsh.route('/sweep', { dryRun: false })
    expect([...searchDisk(dsh, 'IN-DOUBT'), ...searchDisk(dsh, id)]).toEqual([])
  }
})

test("one profile's scheduler leaves another's trash as it is", async ({ stoppedDsh: dsh }) => {
  addProfile(dsh, 'work', join(dsh.home, 'work-sessions'))
  await switchProfile(dsh, 'work')
  const otherId = await makeSession(dsh, { workspace: 'work' })
  await moveToTrash(dsh, [otherId])
  await switchProfile(dsh, 'web')
  await makeSession(dsh)

  await saveRules(dsh, {}) // It waits for a cycle.

  await switchProfile(dsh, 'work')
  expect(await listTrashedIds(dsh)).toEqual([otherId])
})

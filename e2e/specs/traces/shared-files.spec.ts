import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, getLogPath, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { makeLargePng } from '../../harness/png.ts'
import { chat, fork, makeSession, png, getProjectPath } from '../../harness/sessions.ts'
import {
  getReceiptLine,
  buildLongOutputCommand,
  listOutputFiles,
  createPluginConfigPatch,
  purge,
  waitForRecovery,
} from '../../helpers.ts'

const computeSha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')
const findSharedFiles = (dsh, marker) => searchDisk(dsh, marker).filter((path) => /^(tmp|home\/attachments)/.test(path))
const buildTurnWithFiles = (marker) => ({
  images: [png(marker)],
  steps: [bash(`${buildLongOutputCommand(marker)}; ${buildLongOutputCommand(marker)} >&2`)],
})

test('files that a fork inherited stay, and go with the last fork', async ({ dsh }) => {
  const source = await makeSession(dsh, buildTurnWithFiles('INHERITED'))
  const first = await fork(dsh, source)
  const second = await fork(dsh, first)
  const files = findSharedFiles(dsh, 'INHERITED')
  expect(files).toHaveLength(4)

  for (const id of [source, first]) {
    const reply = await purge(dsh, id)
    expect(getReceiptLine(reply, 'command-output')).toMatchObject({
      status: 'kept',
      count: 0,
      kept: [{ reason: 'shared', count: 2 }],
    })
    expect(findSharedFiles(dsh, 'INHERITED')).toEqual(files)
  }
  await purge(dsh, second)
  expect(searchDisk(dsh, 'INHERITED')).toEqual([])
})

test('a mention keeps a file, but never owns one', async ({ dsh }) => {
  const owner = await makeSession(dsh, buildTurnWithFiles('OWNED'))
  const list = { steps: [bash(`find "$TMPDIR" "${dsh.home}/attachments" -type f`)] }
  const [lister, secondLister] = [await makeSession(dsh, list), await makeSession(dsh, list)]
  const files = findSharedFiles(dsh, 'OWNED')

  await purge(dsh, lister)
  expect(getReceiptLine(await purge(dsh, owner), 'attachments').kept).toMatchObject([{ reason: 'shared' }])
  await purge(dsh, secondLister)

  expect(findSharedFiles(dsh, 'OWNED')).toEqual(files)
  // Nobody owns them now, so they go only if they are asked for.
  await dsh.restart()
  const paths = files.map((path) => join(dsh.root, path))
  for (const path of paths) utimesSync(path, 1, 1)
  expect((await dsh.route('/stray-files')).result.files.map(({ path }) => path).toSorted()).toEqual(paths.toSorted())
})

test("nothing that is not the session's own is removed, whatever its log says", async ({ dsh }) => {
  // Files of another DSH home, which shares the temp directory, and the user's own files under DSH-like names.
  const buildOutputFileName = (number) => `dsh-subprocess-1-${number}-0123456789a${number}-stdout.log`
  const foreign = join(dsh.tmp, 'dsh-subprocess-AAAAAA', buildOutputFileName(1))
  const foreignSpill = join(dsh.tmp, 'dsh-spill-AAAAAA', 'session-0123456789ab', '0123456789ab-bash.txt')
  const users = join(getProjectPath(dsh), 'notes.txt')
  for (const path of [foreign, foreignSpill, users]) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, 'precious')
  }
  await makeSession(dsh)
  const project = getProjectPath(dsh)
  const madeInProject = join(project, 'dsh-subprocess-BBBBBB', buildOutputFileName(2))
  const throughLink = join(dsh.tmp, 'dsh-subprocess-CCCCCC', buildOutputFileName(3))
  const link = join(dirname(foreign), buildOutputFileName(4))
  const traversal = `${dirname(foreign)}/../../projects/app/${buildOutputFileName(5)}`
  const script = [
    `mkdir ${dirname(madeInProject)}; ln -s ${project} ${dirname(throughLink)}; ln -s ${users} ${link}`,
    ...[madeInProject, throughLink, traversal].map((path) => `echo precious > ${path}`),
    ...[foreign, users, madeInProject, throughLink, link, traversal].map(
      (path) => `echo "[output truncated; full output: ${path}]"`,
    ),
    `echo "(Omitted 1 bytes. Full formatted result stored at: ${foreignSpill}. Use read.)"`,
    `echo '{"type":"image","attachment":{"attachmentId":"sha256:../../../../projects/app/notes.txt"}}'`,
  ]
  const id = await makeSession(dsh, { steps: [bash(script.join('\n'))] })
  const copy = await fork(dsh, id)
  const before = hashFiles(project, dirname(foreign), dirname(foreignSpill))
  expect(Object.keys(before)).toHaveLength(6)

  const { result } = await dsh.route('/delete', { sessionIds: [id, copy] })

  expect(result.outcomes).toMatchObject([{ outcome: 'deleted' }, { outcome: 'deleted' }])
  expect(hashFiles(project, dirname(foreign), dirname(foreignSpill))).toEqual(before)
  expect(readFileSync(link, 'utf8')).toBe('precious')
})

test("an id that this home never had takes no other home's spill", async ({ dsh }) => {
  await makeSession(dsh)
  const file = join(dsh.tmp, 'dsh-spill-AAAAAA', 'session-ca978112ca1b', '0123456789ab-bash.txt') // The id "a".
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, 'precious')
  await purge(dsh, 'a')
  expect(existsSync(file)).toBe(true)
  await purge(dsh, await makeSession(dsh, { sessionId: 'a' }))
  expect(existsSync(file)).toBe(false)
})

test('a log behind a link keeps the files that it names', async ({ dsh }) => {
  const images = [png('LINKED')]
  const [id, linked] = [await makeSession(dsh, { images }), await makeSession(dsh, { images })]
  const directory = getSessionDirectory(dsh, linked)
  await dsh.restart(() => {
    renameSync(directory, join(dsh.root, basename(directory)))
    symlinkSync(join(dsh.root, basename(directory)), directory)
  })
  expect(getReceiptLine(await purge(dsh, id), 'attachments').kept).toMatchObject([{ reason: 'shared' }])
  expect(findSharedFiles(dsh, 'LINKED')).toHaveLength(1)
})

test('an unreadable neighbour keeps the files, says why, and Retry finishes', async ({ dsh, openTab }) => {
  await makeSession(dsh, { title: 'Doomed', ...buildTurnWithFiles('WAITING') })
  const log = getLogPath(dsh, await makeSession(dsh))
  const app = await openTab()
  const intact = readFileSync(log)
  writeFileSync(log, Buffer.concat([intact, Buffer.from('not a frame')]))

  await app.openDeleteDialog('Doomed')
  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText('the other sessions could not all be checked')
  await expect(app.dialog.root).toContainText(log)
  writeFileSync(log, intact)
  expect(findSharedFiles(dsh, 'WAITING')).toHaveLength(4)
  await app.dialog.confirm('Retry')
  expect(searchDisk(dsh, 'WAITING')).toEqual([])
})

test('the scan runs only when files are named, and once for a batch', async ({ dsh }) => {
  const unrelated = await makeSession(dsh)
  const plain = await makeSession(dsh)
  const sessionIds = [
    await makeSession(dsh, buildTurnWithFiles('A1')),
    await makeSession(dsh, buildTurnWithFiles('B2')),
  ]
  const watch = { calls: ['open'], path: unrelated }

  await dsh.injectFault(watch)
  await purge(dsh, plain)
  expect(await dsh.clearFault()).toHaveLength(0)

  await dsh.injectFault(watch)
  await dsh.route('/delete', { sessionIds })
  await waitForRecovery(dsh)
  expect(await dsh.clearFault()).toHaveLength(1)
  expect(listOutputFiles(dsh)).toEqual([])
})

test('a check that outlasts the request is pending, and survives a kill', async ({ stoppedDsh: dsh }) => {
  dsh.patch = [createPluginConfigPatch({ searchBudgetMs: 0 })]
  await dsh.start()
  await makeSession(dsh)
  const id = await makeSession(dsh, buildTurnWithFiles('PENDING'))
  await dsh.evaluate((ctx) => void ctx.on('session/flush', () => new Promise(() => {}), { global: true }))

  expect(getReceiptLine(await purge(dsh, id), 'attachments')).toMatchObject({ status: 'pending' })
  expect((await dsh.route('/status')).result.pending).toEqual([id])
  expect(searchDisk(dsh, 'PENDING')).toHaveLength(4)

  await dsh.stop('SIGKILL')
  await dsh.start()
  await waitForRecovery(dsh)
  expect(searchDisk(dsh, 'PENDING')).toEqual([])
})

test('a session that attaches the same image during the purge keeps it', async ({ dsh }) => {
  const images = [png('CONTESTED')]
  const [id, lateSession] = [await makeSession(dsh, { images }), await makeSession(dsh)]
  // The race window: the store has accepted the image, and no event references it yet.
  await dsh.evaluate((ctx) => {
    const store = Object.getPrototypeOf(ctx.get('attachments'))
    const { saveImages } = store
    const [saved, resume] = [Promise.withResolvers(), Promise.withResolvers()]
    globalThis.upload = { saved: saved.promise, resume: resume.resolve }
    store.saveImages = async function (inputs) {
      const refs = await saveImages.call(this, inputs)
      saved.resolve()
      return resume.promise.then(() => refs)
    }
  })
  const chatting = chat(dsh, lateSession, { images })
  await dsh.evaluate(() => globalThis.upload.saved)

  await purge(dsh, id)
  await dsh.evaluate(() => globalThis.upload.resume())
  await chatting

  expect(findSharedFiles(dsh, 'CONTESTED').map((path) => readFileSync(join(dsh.root, path)))).toEqual(images)
  expect(dsh.model.getLastImages()).toEqual(images)
})

test('a large image goes in every form: as stored, and as shown to the model', async ({ dsh }) => {
  const id = await makeSession(dsh, { images: [makeLargePng()] })
  const hashStoredImages = () => hashFiles(join(dsh.home, 'attachments'))
  const [shown] = dsh.model.getLastImages()
  expect(Object.values(hashStoredImages())).toContain(computeSha256(shown))

  await purge(dsh, id)

  expect(hashStoredImages()).toEqual({})
})

test("whatever still names a deleted session's image is in the receipt", async ({ dsh }) => {
  const image = png('INDEXED')
  const id = await makeSession(dsh, { images: [image] })
  expect(searchDisk(dsh, computeSha256(image))).toContainEqual(expect.stringContaining('home/attachments'))

  const receipt = JSON.stringify((await purge(dsh, id)).result.receipt)

  // From 0.1.1, DSH keeps an index of the images that it has uploaded to the provider.
  const left = searchDisk(dsh, computeSha256(image)).map((path) => relative('home', path))
  expect(left.filter((path) => !receipt.includes(path))).toEqual([])
})

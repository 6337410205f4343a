// Several homes that share a temp directory, or an address and with it the browser's storage.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { runCommandJson } from '../../harness/command.ts'
import { hashFiles, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { backdateFiles, listTempFiles, waitForRecord } from '../../harness/instances.ts'
import { bash } from '../../harness/model.ts'
import { fork, makeSession } from '../../harness/sessions.ts'
import { getReceiptLine, buildLongOutputCommand, makeWorkingSession, purge } from '../../helpers.ts'

const makeSessionWithOutput = (dsh, marker) => makeSession(dsh, { steps: [bash(buildLongOutputCommand(marker))] })
const listStrayPaths = async (dsh) => (await dsh.route('/stray-files')).result.files.map(({ path }) => path).toSorted()
const searchHome = (dsh, text) => searchDisk({ ...dsh, tmp: join(dsh.root, 'none') }, text)

test("a copy of a home keeps the original's temp files for as long as the original needs them", async ({ dsh }) => {
  await makeSession(dsh)
  const [byRoute, byCommand] = [await makeWorkingSession(dsh, 'FIRST'), await makeWorkingSession(dsh, 'SECOND')]
  const forked = await makeSessionWithOutput(dsh, 'FORKED')
  const removedId = await makeSessionWithOutput(dsh, 'LAST-HERE')
  await dsh.restart()
  await waitForRecord(dsh)
  const copy = await dsh.addHome('copy', dsh.home)
  // In the original, only a fork names one session's files, and nothing names another's.
  await fork(dsh, forked)
  await purge(dsh, forked)
  rmSync(getSessionDirectory(dsh, removedId), { recursive: true })
  const expected = hashFiles(dsh.tmp)

  // The original's DSH runs, and its record was copied.
  const { exit, result } = await runCommandJson(copy, ['delete', byCommand, '--yes'])
  await copy.start()
  const replies = [result.outcomes[0], await purge(copy, byRoute), await purge(copy, forked)]

  expect(hashFiles(dsh.tmp)).toMatchObject(expected)
  expect(exit).toBe(0)
  const kept = [{ reason: 'shared', cause: { path: expect.stringContaining(join(dsh.home, 'sessions')) } }]
  for (const reply of replies) {
    expect([getReceiptLine(reply, 'spill'), getReceiptLine(reply, 'command-output')]).toMatchObject([
      { kept },
      { kept },
    ])
  }
  expect(['FIRST', 'SECOND', byRoute, byCommand].flatMap((text) => searchHome(copy, text))).toEqual([])
  backdateFiles(listTempFiles(dsh))
  expect(await listStrayPaths(copy)).toEqual([])
  await purge(copy, removedId)
  expect(searchDisk(copy, 'LAST-HERE')).toEqual([])
})

test('a home that was moved is no copy', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'MOVED')
  await dsh.stop()
  const moved = { ...dsh, home: join(dsh.root, 'moved') }
  renameSync(dsh.home, moved.home)

  expect(await runCommandJson(moved, ['delete', id, '--yes'])).toMatchObject({ exit: 0 })

  expect(searchDisk(moved, 'MOVED')).toEqual([])
})

test("stray files are this home's, in any of its temp directories, and never another home's", async ({ dsh }) => {
  await makeSession(dsh)
  const id = await makeSessionWithOutput(dsh, 'OWN')
  await dsh.stop()
  rmSync(getSessionDirectory(dsh, id), { recursive: true })
  const ownFiles = listTempFiles(dsh).toSorted()
  const other = await dsh.addHome('other', process.env.TEMPLATE_HOME)
  await other.start()
  await makeSessionWithOutput(other, 'ANOTHER')
  const allFiles = listTempFiles(dsh)
  backdateFiles(allFiles)
  expect([ownFiles.length, allFiles.length]).toEqual([2, 4])

  await dsh.start()
  expect.soft(await listStrayPaths(dsh), 'while the other DSH runs').toEqual(ownFiles)
  await other.stop()
  dsh.env = { TMPDIR: join(dsh.root, 'new-tmp') }
  await dsh.restart(() => mkdirSync(dsh.env.TMPDIR))
  expect.soft(await listStrayPaths(dsh), 'with another TMPDIR').toEqual(ownFiles)
  await dsh.route('/remove-files', { paths: allFiles })

  expect(allFiles.filter(existsSync)).toEqual(allFiles.filter((path) => !ownFiles.includes(path)))
})

test("a sweep finds spill in DSH's temp directory, whatever the caller's TMPDIR", async ({ dsh }) => {
  await makeSession(dsh)
  const id = await makeSessionWithOutput(dsh, 'NO-LOG')
  await dsh.stop()
  rmSync(getSessionDirectory(dsh, id), { recursive: true })
  const env = { TMPDIR: join(dsh.root, 'caller-tmp') }
  mkdirSync(env.TMPDIR)
  expect(listTempFiles(dsh)).toHaveLength(2)

  expect(await runCommandJson(dsh, ['sweep', '--yes'], { env })).toMatchObject({ exit: 0 })

  expect(searchDisk(dsh, 'NO-LOG')).toEqual([])
})

test("a draft outlasts another home at its address, and goes once its own home's session does", async ({
  dsh,
  openTab,
}) => {
  const [id] = [await makeSession(dsh, { title: 'Deleted' }), await makeSession(dsh, { title: 'Surviving' })]
  const app = await openTab()
  for (const title of ['Deleted', 'Surviving']) {
    await app.openSession(title)
    await app.composer.fill(`draft of ${title}`)
    await expect.poll(() => app.readLocalStorage()).toContain(`draft of ${title}`)
  }
  await app.page.goto('about:blank')
  await dsh.stop()
  dsh.port = Number(new URL(dsh.url).port)

  // The other home has the same path too, as in a container with another volume.
  const other = await dsh.addHome('other', process.env.TEMPLATE_HOME)
  const swapHomes = () => {
    renameSync(dsh.home, `${dsh.home}-swap`)
    renameSync(other.home, dsh.home)
    renameSync(`${dsh.home}-swap`, other.home)
  }
  await dsh.restart(swapHomes)
  await makeSession(dsh, { title: 'Of the other home' })
  await makeSession(dsh, { title: 'Last of the other home' })
  await app.open(dsh.url)
  await app.openSession('Of the other home')
  await app.composer.fill('draft of the other home')
  await expect.poll(() => app.readLocalStorage()).toContain('draft of the other home')
  // Checks run in order, so the one at page load is over when this draft has gone.
  await app.deleteSession('Of the other home')
  await expect.poll(() => app.readLocalStorage()).not.toContain('draft of the other home')
  expect((await app.readLocalStorage()).match(/draft of \w+/g)?.toSorted()).toEqual([
    'draft of Deleted',
    'draft of Surviving',
  ])

  await app.page.goto('about:blank')
  await dsh.restart(swapHomes)
  await purge(dsh, id)
  await app.open(dsh.url)
  await expect.poll(() => app.readLocalStorage()).not.toContain('draft of Deleted')
  expect(await app.readLocalStorage()).toContain('draft of Surviving')
  expect(searchDisk(dsh, id)).toEqual([])
})

// Copies: other sessions that contain the text of the session to delete.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { getLogPath, searchDisk } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { archive, chat, fork, makeSession, png, waitUntilIdle } from '../../harness/sessions.ts'
import { listSessionIds, buildLongOutputCommand, purge, writeFixture } from '../../helpers.ts'

async function forkWithTitle(dsh, source, title) {
  const sessionId = await fork(dsh, source)
  await dsh.rpc('session.rename', { sessionId, title })
  await waitUntilIdle(dsh, sessionId)
  return sessionId
}

const buildMention = (id) => `See @[that chat](dsh-session:${Buffer.from(JSON.stringify(id)).toString('base64url')})`

async function listCopies(dsh, id) {
  const [{ copies }] = (await dsh.route('/preview', { sessionIds: [id], copies: true })).result.sessions
  return Object.fromEntries(copies.map(({ title, how }) => [title, how]))
}

const getCheckbox = (app, title) => app.dialog.root.getByRole('checkbox', { name: title })

test('forks at any depth, continued sessions and quotes are copies, and they are all that has the text', async ({
  dsh,
}) => {
  const id = await makeSession(dsh, { title: 'Original', prompt: 'A CONFIDED question' })
  const middle = await forkWithTitle(dsh, id, 'Middle')
  const deep = await forkWithTitle(dsh, middle, 'Deep')
  await forkWithTitle(dsh, id, 'Sibling')
  const { sessionId: continued } = (await dsh.route('/continue', { sessionId: id, presetId: 'minimal' })).result
  await dsh.rpc('session.rename', { sessionId: continued, title: 'Continued' })
  await makeSession(dsh, { title: 'Quoting', prompt: buildMention(id) })
  await makeSession(dsh, { title: 'Quoting a fork', prompt: buildMention(deep) })
  await makeSession(dsh, { title: 'Unrelated', prompt: `Only the id: ${id}` })
  await purge(dsh, middle)
  const quotes = { Quoting: 'quote', 'Quoting a fork': 'quote' }

  expect(await listCopies(dsh, id)).toEqual({ Deep: 'fork', Sibling: 'fork', Continued: 'continued', ...quotes })
  expect(await listCopies(dsh, deep)).toEqual({
    Original: 'source',
    Sibling: 'relative',
    Continued: 'relative',
    ...quotes,
  })
  expect(searchDisk(dsh, 'A CONFIDED question').filter((path) => path.endsWith('.zstd'))).toHaveLength(6)
})

test('the dialog offers each copy unchecked, says what it keeps, and deletes those that are checked', async ({
  dsh,
  openTab,
}) => {
  const id = await makeSession(dsh, {
    title: 'Original',
    images: [png('CONFIDED')],
    steps: [bash(buildLongOutputCommand('CONFIDED'))],
  })
  const [kept, checked] = [
    await makeSession(dsh, { title: 'Quoting', prompt: buildMention(id) }),
    await forkWithTitle(dsh, id, 'Forked'),
  ]
  await archive(dsh, checked)
  const app = await openTab()
  await app.openDeleteDialog('Original')

  await expect(getCheckbox(app, /Forked.*A fork of it.*Archived/)).not.toBeChecked()
  await expect(getCheckbox(app, /Quoting.*Quotes it/)).not.toBeChecked()
  await expect(app.dialog.root).toContainText(/frees \d\d?(\.\d)? kB.*Stays.*3 files that other sessions use\s+4\d\d/s)
  await expect(app.dialog.root).not.toContainText('Long command output')

  for (const title of ['Quoting', 'Forked', 'Quoting']) await getCheckbox(app, title).click()
  await expect(app.dialog.root).toContainText(/Delete 2 sessions\?.*frees \d.*Long command output \(2 files\)/s)
  await expect(app.dialog.root).not.toContainText('that other sessions use')
  const [, promised] = /frees ([\d.]+ kB)/.exec(await app.dialog.root.innerText())
  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText(`Deleted 2 sessions and freed ${promised}`)
  expect(await listSessionIds(dsh)).toContain(kept)
  expect([...searchDisk(dsh, checked), ...searchDisk(dsh, 'CONFIDED').filter((path) => !path.includes(kept))]).toEqual(
    [],
  )
})

test('a checked copy is skipped if it is used meanwhile, and can be deleted with its source from the Archived view', async ({
  dsh,
  openExample,
}) => {
  const id = await makeSession(dsh, { title: 'Original' })
  const [used, idle] = [await forkWithTitle(dsh, id, 'Used'), await forkWithTitle(dsh, id, 'Idle')]
  await archive(dsh, id)
  const app = await openExample()
  await app.page.locator('#confirm').evaluate((confirm, sessionId) => {
    Object.assign(confirm, { sessionId, archivedOnly: true }).show()
  }, id)
  for (const title of ['Used', 'Idle']) await getCheckbox(app, new RegExp(`^${title}`)).check()
  await chat(dsh, used)

  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText(/Deleted 2 sessions.*Kept .+Used/s)
  expect([await listSessionIds(dsh), searchDisk(dsh, idle)]).toEqual([[used], []])
})

test('the confirmation never waits for the copies, and says if some could not be checked', async ({ dsh, openTab }) => {
  for (const title of ['Impatient', 'Doubtful']) await makeSession(dsh, { title })
  const damaged = await makeSession(dsh)
  await dsh.restart()
  const app = await openTab()
  appendFileSync(getLogPath(dsh, damaged), 'Garbage, which may hide anything')
  await app.openDeleteDialog('Doubtful')
  await expect(app.dialog.root).toContainText('Any copy in a session that could not be checked')
  await app.dialog.confirm('Cancel')

  await app.page.route('**/preview', (route) => (route.request().postDataJSON().copies ? undefined : route.continue()))
  await app.openDeleteDialog('Impatient')
  await expect(app.dialog.root).toContainText('Looking for sessions that hold a copy')
  await app.dialog.confirm()
  await expect(app.getRow('Impatient')).toHaveCount(0)
})

test("another program's file that names the session is shown under Stays, and holds no dialog open", async ({
  dsh,
  openTab,
}) => {
  const id = await makeSession(dsh, { title: 'Mentioned' })
  const path = writeFixture(join(dsh.home, 'some-plugin', 'recent.json'), JSON.stringify([id]))
  const app = await openTab()
  await app.openDeleteDialog('Mentioned')
  await expect(app.dialog.root).toContainText(new RegExp(`Stays.*files that mention it:\\s+${path}`, 's'))

  await app.dialog.confirm()

  await expect(app.dialog.notice).toContainText('Other programs mention it in 1 file, which stayed.')
})

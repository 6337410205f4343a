// Every count and verb on screen must match the actual outcome.
import { AppDriver } from '../../drivers/app.ts'
import { EmbedderDriver, MANAGER, MENU_AND_DIALOG } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { purge } from '../../helpers.ts'

const listArchivedIds = async (dsh) =>
  (await dsh.route('/list')).result.groups.flatMap(({ sessions }) => sessions.map(({ sessionId }) => sessionId))

async function openWithArchive(dsh, page) {
  await page.exposeFunction('archiveOne', (id) => archive(dsh, id))
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
  await page.locator('#confirm').evaluate((confirm) => (confirm.archive = (ids) => Promise.all(ids.map(archiveOne))))
  return app
}

test('an id with no session is not counted as deleted', async ({ dsh, page }) => {
  const [real, raced] = [await makeSession(dsh, { title: 'Real' }), await makeSession(dsh, { title: 'Raced' })]
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)

  await app.showDialog(['no-such-id'])
  await expect(app.dialog.root).toContainText(/Nothing was deleted.*no longer exists.*no-such-id/s)
  await expect(app.dialog.root.getByRole('button')).toHaveText(['Close'])
  await app.dialog.confirm('Close')
  expect(await app.getEventNames()).toEqual(['open', 'error', 'close', 'cancel', 'resolved'])

  await app.showDialog([real, 'no-such-id'])
  await expect(app.dialog.root).toContainText('Delete this session?')
  await expect(app.dialog.root).not.toContainText('Untitled')
  await app.dialog.getButton('Delete').click()
  await expect(app.dialog.root).toContainText(/Deleted “.Real.” and freed.*1 session was already gone/s)
  await app.dialog.confirm('Close')

  await app.showDialog([raced])
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await purge(dsh, raced)
  await app.dialog.confirm()
  await expect(app.dialog.notice).toHaveText(/^“.Raced.” was already gone\.$/)
})

test('a restore counts what it restored, and fires an event either way', async ({ dsh, page }) => {
  const ids = {}
  for (const title of ['Mine', 'Theirs', 'Deleted', 'Stuck'])
    await archive(dsh, (ids[title] = await makeSession(dsh, { title })))
  const app = await EmbedderDriver.open(page, dsh.url, MANAGER)
  const { manager } = app
  await expect(manager.rows).toHaveCount(4)

  await purge(dsh, ids.Deleted)
  await manager.clickRowAction('Deleted', 'Restore')
  await expect.soft(manager.notice).toContainText(/“.Deleted.” was already gone/)
  await expect.soft(manager.notice).not.toContainText('Restored')

  await expect(manager.rows).toHaveCount(3)
  for (const title of ['Mine', 'Theirs']) await manager.getRow(title).getByRole('checkbox').check()
  await dsh.route('/restore', { sessionId: ids.Theirs })
  await manager.getButton('Restore selected').click()
  await expect.soft(manager.notice).toContainText(/Restored “.Mine.”\. “.Theirs.” had been restored already\./)

  await page.route('**/restore', (route) => route.fulfill({ status: 401 }))
  await manager.clickRowAction('Stuck', 'Restore')
  await expect
    .poll(() => app.getEvents())
    .toMatchObject([
      ['restore', { sessionIds: [ids.Mine] }],
      ['error', { code: 'unauthorized', sessionId: ids.Stuck }],
    ])
})

test('"Archive instead" counts what it archived, and gives the real reason when it fails', async ({ dsh, page }) => {
  const [already, fresh] = [await makeSession(dsh), await makeSession(dsh, { title: 'Fresh' })]
  const other = await makeSession(dsh)
  await archive(dsh, already)
  const app = await openWithArchive(dsh, page)
  await app.showDialog([already, fresh])
  await app.dialog.confirm('Archive instead')
  await expect.soft(app.dialog.notice).toHaveText(/^Archived “.Fresh.”\.$/)

  await app.showDialog([other])
  await dsh.injectFault({ code: 'ENOSPC', calls: ['rename'], path: 'storages' })
  await app.dialog.getButton('Archive instead').click()
  await expect(app.dialog.root.getByRole('alert')).toContainText('could not archive')
  await expect.soft(app.dialog.root.getByRole('alert')).not.toContainText('running work')
  await expect(app.dialog.getButton('Archive instead')).toBeEnabled()

  await dsh.stop()
  await app.dialog.getButton('Archive instead').click()
  await expect(app.dialog.root.getByRole('alert')).toContainText('DSH did not answer')
})

test('"Archive instead" never hides running work', async ({ dsh, page }) => {
  const id = await makeSession(dsh)
  const app = await openWithArchive(dsh, page)
  await app.showDialog([id])
  await expect(app.dialog.getButton('Archive instead')).toBeEnabled()
  await chat(dsh, id, { steps: [{ hang: true }], wait: false })
  await expect.poll(() => dsh.model.open.size).toBe(1)

  await app.dialog.getButton('Archive instead').click()

  await expect(app.dialog.root).toContainText('Still running: a reply')
  await expect(app.dialog.getButton('Archive instead')).toBeHidden()
  expect(await listArchivedIds(dsh)).toEqual([])
})

test('after a failed delete, the open chat goes on counting turns and showing its to-dos', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Locked' })
  const app = await openTab()
  await app.openSession('Locked')
  await expect(app.page.getByText(/^1 turn/)).toBeVisible()
  await dsh.injectFault({ code: 'EBUSY', calls: ['rename'], path: id })
  await app.openDeleteDialog('Locked')
  await app.dialog.getButton('Delete').click()
  await app.dialog.confirm('Close')
  await app.openSession('Locked')

  const todos = [{ content: 'Water the plants', status: 'in_progress' }]
  await chat(dsh, id, { steps: [{ tool: 'todo_write', args: { todos } }, { say: 'Noted.' }] })

  await expect(app.page.getByText('Noted.')).toBeVisible()
  await expect.soft(app.page.getByText(/^2 turns/)).toBeVisible()
  await expect(app.page.getByTestId('todo-panel')).toBeVisible()
})

test('a stopped batch counts only what went, and shows both lists', async ({ dsh, page }) => {
  const ids = await growHome(dsh, { count: 300, getAgeInDays: (index) => index, isArchived: () => true })
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await expect(dialog.getButton('Delete')).toBeEnabled()
  await dsh.route('/restore', { sessionIds: [ids[0], ids[3]] }) // The first two rows.
  await dsh.evaluate((ctx) => {
    let asked = 0
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    ctx.on('workspace/session-activity', (_session, next) => (++asked === 40 ? held.then(next) : next()))
  })

  await dialog.getButton('Delete').click()
  await expect.soft(dialog.root).toContainText(/Deleting… 3\d of 300 deleted, 2 kept/)
  const cancelled = page.waitForResponse('**/cancel')
  await dialog.getButton('Stop').click()
  await expect.soft(dialog.root).toContainText('Stopping…')
  await cancelled
  await dsh.evaluate(() => globalThis.letGo())

  await expect(dialog.getButton('Close')).toBeVisible()
  await expect.soft(dialog.root.getByText(/Deleted 40 sessions.*Kept 260 sessions/)).toBeInViewport()
  const deleted = dialog.root.getByRole('list', { name: 'Deleted sessions' })
  expect.soft((await deleted.boundingBox()).height).toBeGreaterThan(100)
  expect.soft(await dialog.root.locator('[part="body"]').evaluate((body) => body.scrollHeight)).toBeLessThan(1000)
  await dialog.confirm('Close')
  await expect(manager.root).toContainText('Select all 258')
  await expect(manager.root).not.toContainText(/retry/i)
})

test('tabs catch up with a large batch, also one that hears of no removal, and clear its drafts', async ({
  dsh,
  page,
  openTab,
}) => {
  const ids = await growHome(dsh, { count: 120 })
  await makeSession(dsh, { title: 'Survivor' })
  await page.routeWebSocket(/./, (socket) =>
    socket.connectToServer().onMessage((frame) => frame.includes('session-removed') || socket.send(frame)),
  )
  const tabs = [await openTab(), await new AppDriver(page).open(dsh.url)]
  await page.evaluate((id) => localStorage.setItem(`dsh.conversation.chat.${id}`, '{"draft":"too late"}'), ids.at(-1))

  await dsh.route('/delete', { sessionIds: ids })

  for (const [index, tab] of tabs.entries()) {
    const stale = tab.page.getByRole('treeitem', { name: /^Session \d|Ungrouped/ })
    await expect.soft(stale, `tab ${index}`).toHaveCount(0)
    await expect(tab.getRow('Survivor')).toBeVisible()
  }
  await expect.poll(() => tabs[0].readLocalStorage()).not.toContain('too late')
})

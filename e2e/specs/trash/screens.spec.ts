// The manager's trash, keep marks and rules.
import { writeFileSync } from 'node:fs'
import { EmbedderDriver } from '../../drivers/embedder.ts'
import { holdRequests } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, makeSession } from '../../harness/sessions.ts'
import { writeStrayUpload } from '../../harness/strays.ts'
import { listSessionIds, makeWorkingSession } from '../../helpers.ts'
import { DAY, goToDay, listTrashedIds, getPluginFilePath, startOnDay, moveToTrash } from '../../trash-helpers.ts'

const ON_ALL = '<session-purge-manager first-view="all"></session-purge-manager>'

async function makeTitled(dsh, ...titles) {
  const ids = {}
  for (const title of titles.toReversed()) ids[title] = await makeSession(dsh, { title })
  return ids
}

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

test('the Trash view shows what is still on the disk, and restores, deletes and empties', async ({ dsh, openTab }) => {
  const ids = await makeTitled(dsh, 'Back', 'Now', 'Stays')
  const secret = await makeWorkingSession(dsh, 'Pangolin')
  const app = await openTab()
  const { dialog } = app
  const manager = await app.openManagerFrom('Stays')
  await expect(manager.total).toHaveText(/\d/)
  const total = await manager.total.textContent()

  await manager.selectAll.check()
  await manager.getRow('Stays').getByRole('checkbox').uncheck()
  await manager.getButton('Move to trash (selected)').click()
  await expect(manager.titles).toHaveText(['Stays'])
  await dialog.undo.click()
  await expect(manager.rows).toHaveCount(4)
  await manager.clickRowAction('Back', 'Move to trash')
  await expect(manager.rows).toHaveCount(3)
  await manager.clickRowAction('Now', 'Delete')
  await dialog.confirm('Move to trash')
  await expect(manager.rows).toHaveCount(2)
  await moveToTrash(dsh, [secret])
  await manager.getButton('Refresh').click()
  await expect(manager.root).toContainText('In the trash: 3 sessions.')
  expect(Number.parseFloat(await manager.total.textContent())).toBeGreaterThanOrEqual(Number.parseFloat(total))

  await manager.search.fill('pangolin grandchild')
  await expect(manager.getRow('Pangolin title')).toContainText('In the trash · 30 days left')
  await manager.search.clear()
  await manager.getButton('Archived').click()
  await expect(manager.rows).toHaveCount(0)
  await manager.getButton('Trash').click()
  await expect(manager.root).toContainText('still on the disk')
  await expect(manager.getRow('Pangolin title').locator('.size')).toHaveText(/^[4-9]\d\d(\.\d)? kB$/)

  await manager.clickRowAction('Back', 'Restore')
  await expect(app.getRow('Back')).toHaveCount(1)
  await manager.clickRowAction('Now', 'Delete now')
  await expect(dialog.getButton('Delete')).toBeEnabled()
  await expect(dialog.getButton('Move to trash')).toHaveCount(0)
  await dialog.confirm()
  await manager.getButton('Empty trash…').click()
  await dialog.confirm()
  await expect(manager.root).toContainText('The trash is empty.')
  expect([ids.Now, secret, 'Pangolin'].flatMap((marker) => searchDisk(dsh, marker))).toEqual([])
  expect(await listSessionIds(dsh)).toEqual(expect.arrayContaining([ids.Back, ids.Stays]))
})

test('emptying the trash spares what left it while the dialog was open', async ({ dsh, page }) => {
  const ids = await makeTitled(dsh, 'Restored', 'Undone', 'Kept', 'Junk')
  await archive(dsh, ids.Undone)
  await moveToTrash(dsh, Object.values(ids))
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, ON_ALL.replace('all', 'trash'))
  await expect(manager.rows).toHaveCount(4)
  await manager.getButton('Empty trash…').click()
  await expect(dialog.getListItems('Sessions to delete')).toHaveCount(4)

  await dsh.route('/restore', { sessionId: ids.Restored })
  await dsh.route('/restore', { sessionId: ids.Undone, undo: true })
  await dsh.route('/keep', { sessionIds: [ids.Kept], keep: true })
  await dialog.getButton('Delete').click()

  await expect(dialog.root).toContainText(/Deleted “.Junk.”.*Kept 3 sessions/)
  expect((await listSessionIds(dsh)).toSorted()).toEqual([ids.Restored, ids.Undone, ids.Kept].toSorted())
})

test('time left, a failed delete and unreadable rules show in the Trash view', async ({ dsh, page }) => {
  const { Stuck: id } = await makeTitled(dsh, 'Stuck')
  const [{ dueAt }] = await moveToTrash(dsh, [id])
  await dsh.route('/rules', { dryRun: false })
  const { manager } = await EmbedderDriver.open(page, dsh.url, ON_ALL.replace('all', 'trash'))
  for (const [days, text] of [
    [1.9, '1 day left'],
    [0.5, 'less than a day left'],
    [-1, 'due now'],
  ]) {
    await page.clock.setFixedTime(dueAt - days * DAY)
    await manager.getButton('Refresh').click()
    await expect(manager.getRow('Stuck')).toContainText(text)
  }

  await goToDay(dsh, 29.5)
  await dsh.injectFault({ code: 'EACCES', calls: ['rename'], path: id })
  await goToDay(dsh, 31)
  await manager.getButton('Refresh').click()
  await expect(manager.getRow('Stuck').getByRole('alert')).toContainText(/tried again every hour.*EACCES/s)

  await dsh.clearFault()
  writeFileSync(getPluginFilePath(dsh, 'rules'), '{')
  await manager.getButton('Refresh').click()
  await expect(manager.root).toContainText('The saved rules cannot be read.')
  await manager.getButton('Rules').click()
  await manager.getButton('Review and save…').click()
  await manager.getButton('Save').click()
  await expect(manager.notice).toContainText('The rules are saved.')
  await expect(manager.root).not.toContainText('cannot be read')
  expect(searchDisk(dsh, id)).toEqual([])
})

test('Select all passes over a kept session, and deleting it by hand says that it is kept', async ({ dsh, page }) => {
  const ids = await makeTitled(dsh, 'Dear', 'Junk 1', 'Junk 2')
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, ON_ALL)
  await manager.selectAll.check()
  await manager.clickRowAction('Dear', 'Keep')
  await expect(manager.getRowControl('Dear', 'Keep')).toHaveAttribute('aria-pressed', 'true')
  await expect(manager.getRow('Dear').getByRole('checkbox')).not.toBeChecked()

  await manager.selectAll.uncheck()
  await expect(manager.root.locator('.bulk')).toContainText('Select all 2')
  await expect(manager.skipped).toHaveText('Select all skips 1 session: 1 kept.')
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await dialog.confirmBatch(2)
  expect(await listSessionIds(dsh)).toEqual([ids.Dear])

  await manager.clickRowAction('Dear', 'Delete')
  await expect(dialog.root).toContainText(/You marked “.Dear.” as kept/)
  await dialog.confirm()
  expect(searchDisk(dsh, ids.Dear)).toEqual([])
})

test('a Shift-click range asks before it moves a kept session, whose row then is not kept', async ({ dsh, page }) => {
  const ids = await makeTitled(dsh, 'First', 'Dear', 'Last')
  await dsh.route('/keep', { sessionIds: [ids.Dear], keep: true })
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, ON_ALL)
  const endKeepValues = []
  page.on(
    'request',
    (request) => request.url().endsWith('/trash') && endKeepValues.push(request.postDataJSON().endKeep),
  )
  await manager.getRow('First').getByRole('checkbox').click()
  await manager
    .getRow('Last')
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] })

  await manager.getButton('Move to trash (selected)').click()
  await expect(dialog.root).toContainText(/You marked “.Dear.” as kept.*Already moved: 2 sessions/s)
  await dialog.confirm('Skip')
  await expect(dialog.notice).toContainText('Moved 2 sessions to the trash.')
  expect(await listTrashedIds(dsh)).toEqual([ids.First, ids.Last].toSorted())
  await expect(manager.getRow('Dear').locator('.badge')).toHaveText(['Kept'])

  // The row must be right before the list is read again, too.
  await manager.getButton('Move to trash (selected)').click()
  await expect(dialog.root).toContainText('Move this session to the trash?')
  const releaseList = await holdRequests(page, 'list')
  await dialog.confirm('Move to trash')
  await manager.getButton('Trash').click()
  await expect(manager.getRow('Dear').locator('.badge')).toHaveText(['In the trash · 30 days left'])
  releaseList()
  expect(endKeepValues).toEqual([false, false, [ids.Dear]])

  await dialog.undo.click()
  await manager.getButton('All').click()
  await expect(manager.getRow('Dear').locator('.badge')).toContainText(['Kept'])
})

test("stray files are described as this DSH's own", async ({ dsh, page }) => {
  await makeSession(dsh)
  writeStrayUpload(dsh, 'stray')
  const { manager } = await EmbedderDriver.open(page, dsh.url, ON_ALL.replace('all', 'leftovers'))
  await expect(manager.root).toContainText('Files that no session names')
  await expect(manager.root).toContainText('Uploads and command output that this DSH left behind.')
  await expect(manager.root).not.toContainText('another home')
})

test('among 300 sessions, a rule and a shorter period act only on what was shown first', async ({ dsh, page }) => {
  const ids = await growHome(dsh, { count: 300, isArchived: (index) => index >= 290 })
  await goToDay(dsh, 40)
  await dsh.route('/keep', { sessionIds: [ids[299]], keep: true })
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, ON_ALL.replace('all', 'rules'))
  const [review, named] = [manager.getButton('Review and save…'), dialog.root.getByRole('listitem')]
  await expect(manager.root).toContainText('No rule is on.')
  await expect(manager.root).toContainText(
    'kept, pinned, running, scheduled, unreadable or restored in the last 7 days',
  )
  await expect(review).toBeDisabled()

  await manager.root.getByRole('checkbox', { name: 'Unused sessions' }).check()
  await manager.root.getByLabel('Days without use').fill('0')
  await expect(manager.root.getByRole('alert')).toHaveText('Enter a whole number of days from 1 to 3,650.')
  await expect(review).toBeDisabled()
  await manager.root.getByLabel('Days without use').fill('30')
  await manager.root.getByLabel('Only archived ones').check()
  await review.click()
  await expect(named).toHaveCount(9)
  await page.keyboard.press('Escape')
  await expect(dialog.root).toBeHidden()
  expect((await dsh.route('/rules')).result).toMatchObject({ unusedDays: null })

  await review.click()
  await expect(named).toHaveCount(9)
  await archive(dsh, ids[289])
  await dialog.getButton('Save').click()
  await expect(dialog.root).toContainText('more than you were shown')
  await expect(named).toHaveCount(10)
  expect(await listTrashedIds(dsh)).toEqual([])
  await dialog.confirm('Save')
  await expect(manager.root.locator('.last-run')).toContainText('The rules last ran on')
  await expect(manager.root.locator('.last-run li')).toHaveCount(10)
  expect(await listTrashedIds(dsh)).toEqual(ids.slice(289, 299).toSorted())

  await manager.root.getByRole('checkbox', { name: 'Unused sessions' }).uncheck()
  await review.click()
  await expect(dialog.root).toContainText('Nothing would be moved or deleted now.')
  await dialog.confirm('Save')
  await expect(manager.root).toContainText('No rule is on.')
  await goToDay(dsh, 48)
  await manager.root.getByLabel('Days in the trash').fill('7')
  await review.click()
  await expect(dialog.root).toContainText('This permanently deletes 10 sessions in the trash 24 hours after you save')
  await dialog.confirm('Save')
  await expect(manager.notice).toContainText('10 sessions in the trash will be permanently deleted within a day.')
  await goToDay(dsh, 48.9)
  expect(await listTrashedIds(dsh)).toHaveLength(10)
  await goToDay(dsh, 49.1)
  expect((await dsh.route('/gone', { sessionIds: ids })).result.sessionIds).toEqual(ids.slice(289, 299))
})

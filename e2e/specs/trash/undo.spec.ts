// Moving to the trash from the menu and the dialog, and Undo.
import { EmbedderDriver, MENU_AND_DIALOG, buildRowsMarkup } from '../../drivers/embedder.ts'
import { holdRequests, dropResponse, runWhileSuspended } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { readStore } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { subagent } from '../../harness/model.ts'
import { archive, chat, listSessions, makeSession } from '../../harness/sessions.ts'
import { makeWorkingSession, purge, readSessionState } from '../../helpers.ts'
import { readArchivedIds, listTrashedIds, getRow } from '../../trash-helpers.ts'

const WITH_TRASH = MENU_AND_DIALOG.replace('for=', 'trash for=')
const startWork = (dsh, id) => chat(dsh, id, { steps: [{ hang: true }], wait: false })
const movesHeard = async (app) => (await app.getEvents()).filter(([name]) => name === 'trash' || name === 'restore')

test('of 300 sessions, 15 adjacent ones reach the trash in four clicks, and come back in one', async ({
  dsh,
  openTab,
}) => {
  const ids = await growHome(dsh, { count: 300 })
  const app = await openTab()
  await app.showOneList()
  const rows = app.page.getByRole('treeitem').getByText(/^Session \d+$/)
  await expect(rows).toHaveCount(300)
  const titles = await rows.allTextContents()
  const seats = () => Object.values(readStore(dsh, 'workspace').tables.workspaces).map(({ sessionIds }) => sessionIds)
  const before = seats()

  await app.getRow(titles[10]).click()
  await app.selectRangeTo(titles[24])
  await app.getRow(titles[17]).click({ button: 'right' })
  await app.page.getByRole('menuitem', { name: 'Move 15 sessions to trash' }).click()

  await expect(app.dialog.notice).toContainText('Moved 15 sessions to the trash.')
  await expect(rows).toHaveText(titles.toSpliced(10, 15))
  await expect(app.dialog.root).toBeHidden()
  const chosen = titles.slice(10, 25).map((title) => ids[Number(title.replace('Session ', ''))])
  expect(await listTrashedIds(dsh)).toEqual(chosen.toSorted())

  await app.dialog.undo.click()
  await expect(app.dialog.notice).toHaveText('Restored 15 sessions.')
  await expect(rows).toHaveCount(300)
  expect(seats()).toEqual(before)
  expect([await listTrashedIds(dsh), readArchivedIds(dsh)]).toEqual([[], []])
})

test('the keyboard undoes a move until something is typed, and the session comes back whole', async ({
  dsh,
  openTab,
}) => {
  await makeSession(dsh, { title: 'Other' })
  const id = await makeWorkingSession(dsh, 'Whole')
  const [app, other] = [await openTab(), await openTab()]
  await app.openSession('Whole title')
  await app.composer.fill('Half a thought')
  const before = readSessionState(dsh, id, 'Whole')

  await app.getRow('Whole title').click({ button: 'right' })
  await expect(app.trashItem).toHaveAccessibleDescription('Can be undone')
  await expect(app.menuItem).toHaveAccessibleDescription('For good')
  await app.page.keyboard.press('Enter')
  await expect(app.dialog.notice).toContainText(/Moved “.Whole title.” to the trash/)
  await expect(app.page.getByRole('status').filter({ hasText: 'Press Ctrl+Z to undo.' })).toHaveCount(1)
  for (const tab of [app, other]) await expect(tab.getRow('Whole title')).toHaveCount(0)
  await expect(app.page.getByText('Whole prompt')).toHaveCount(0)

  await app.page.keyboard.press('Control+z')
  await expect(other.getRow('Whole title')).toBeVisible()
  await app.openSession('Whole title')
  await expect(app.composer).toHaveValue('Half a thought')
  expect(readSessionState(dsh, id, 'Whole')).toEqual(before)

  const rows = app.page.getByRole('treeitem').getByText(/^(Whole title|Other)$/)
  const order = await rows.allTextContents()
  await app.moveToTrash('Other')
  await expect(app.dialog.undo).toBeVisible()
  await app.composer.pressSequentially('!')
  await app.page.keyboard.press('Control+z')
  await expect(app.composer).toHaveValue('Half a thought')
  await expect(app.dialog.notice).toContainText('Moved')
  await app.dialog.undo.press('Enter')
  await expect(rows).toHaveText(order)
})

test('running work is asked about before anything moves, and only what was shown is stopped', async ({
  dsh,
  openTab,
}) => {
  const ids = {}
  for (const title of ['Later', 'Idle', 'Busy']) ids[title] = await makeSession(dsh, { title })
  await startWork(dsh, ids.Busy)
  const app = await openTab()
  await app.selectRows('Busy', 'Idle', 'Later')

  await app.moveToTrash('Idle')
  await expect(app.dialog.root).toContainText('Move 3 sessions to the trash?')
  await expect(app.dialog.root).toContainText('This stops a reply. Restoring does not start that again.')
  await app.dialog.confirm('Cancel')
  expect(readArchivedIds(dsh)).toEqual([])
  expect(await getRow(dsh, ids.Busy)).toMatchObject({ running: true })

  await app.moveToTrash('Idle')
  await expect(app.dialog.getListItems('Sessions to move')).toHaveCount(3)
  await startWork(dsh, ids.Later)
  await app.dialog.confirm('Stop and move to trash')
  await expect(app.dialog.notice).toContainText(/Moved 2 sessions.*Did not move “.Later.”\. It was used/s)
  expect(await listTrashedIds(dsh)).toEqual([ids.Busy, ids.Idle].toSorted())
  expect([(await getRow(dsh, ids.Busy)).running, (await getRow(dsh, ids.Later)).running]).toEqual([false, true])
})

test('kept sessions and running work get one question, from the sidebar and from the dialog', async ({
  dsh,
  openTab,
}) => {
  const ids = { Parent: await makeSession(dsh, { title: 'Parent', steps: [subagent('Help')] }) }
  const child = (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === ids.Parent)
  for (const title of ['Dear', 'Busy']) ids[title] = await makeSession(dsh, { title })
  await dsh.route('/keep', { sessionIds: [ids.Dear, child.sessionId], keep: true })
  await startWork(dsh, ids.Busy)
  const app = await openTab()

  await app.openDeleteDialog('Parent')
  await app.dialog.getButton('Move to trash').click()
  await expect(app.dialog.root).toContainText(/You marked “.Parent.”, or a subagent, as kept/)
  await app.dialog.confirm('Cancel')
  expect(readArchivedIds(dsh)).toEqual([])

  await app.selectRows('Busy', 'Dear', 'Parent')
  await app.moveToTrash('Dear')
  await expect(app.dialog.root).toContainText(/You marked 2 sessions, or a subagent, as kept.*This stops a reply/s)
  await app.dialog.confirm('Stop and move to trash')
  await expect(app.dialog.notice).toContainText('Moved 3 sessions to the trash.')
  expect(await listTrashedIds(dsh)).toEqual(Object.values(ids).toSorted())
})

test('moveToTrash() refuses a kept session if its dialog cannot ask', async ({ dsh, page }) => {
  const [kept, plain] = [await makeSession(dsh, { title: 'Dear' }), await makeSession(dsh, { title: 'Plain' })]
  await dsh.route('/keep', { sessionIds: [kept], keep: true })
  const app = await EmbedderDriver.open(page, dsh.url, `<div hidden>${WITH_TRASH}</div>`)

  const moved = await page
    .locator('#confirm')
    .evaluate((confirm, sessionIds) => confirm.moveToTrash({ sessionIds }), [kept, plain])

  expect([moved, await listTrashedIds(dsh)]).toEqual([[plain], [plain]])
  expect(await app.getEvents()).toContainEqual([
    'error',
    expect.objectContaining({ code: 'session-kept', sessionId: kept }),
  ])
  await expect(app.dialog.notice).toContainText(/Did not move “.Dear.”\. It or one of its subagents is kept/)
})

test('an embedded menu moves only if asked to, the dialog offers one way out, and the page hears', async ({
  dsh,
  page,
}) => {
  const ids = { One: await makeSession(dsh, { title: 'One' }), Old: await makeSession(dsh, { title: 'Old' }) }
  await archive(dsh, ids.Old)
  const app = await EmbedderDriver.open(page, dsh.url, buildRowsMarkup(ids) + MENU_AND_DIALOG)
  const waysOut = app.dialog.root.locator('[part="trash"], [part="archive"]')
  await app.getRow('One').click({ button: 'right' })
  await expect(page.getByRole('menuitem')).toHaveText(['Delete session…'])
  await page.keyboard.press('Escape')

  for (const [setting, offered] of [
    [{ noTrash: true }, []],
    [{ noTrash: false, archive: true }, ['Archive instead']],
    [{ archive: undefined }, ['Move to trash']],
  ]) {
    await page.locator('#confirm').evaluate((confirm, values) => void Object.assign(confirm, values), setting)
    await app.openDeleteDialog('One')
    await expect(app.dialog.getButton('Delete')).toBeEnabled()
    await expect(waysOut).toHaveText(offered)
    await app.dialog.confirm('Cancel')
  }

  await app.showDialog([ids.One, ids.Old])
  await app.dialog.confirm('Move to trash')
  await app.dialog.undo.click()
  await expect(app.dialog.notice).toHaveText('Restored 2 sessions.')
  const heard = (await movesHeard(app)).map(([name, { sessionIds }]) => [name, sessionIds.toSorted()])
  const both = [ids.One, ids.Old].toSorted()
  expect(heard).toEqual([
    ['trash', both],
    ['restore', both],
  ])
  expect(await app.getEventNames()).not.toContain('done')
  expect([await listTrashedIds(dsh), readArchivedIds(dsh)]).toEqual([[], [ids.Old]])
})

test('a move says what became of each session, and Undo takes back only its own', async ({ dsh, page }) => {
  const ids = {}
  for (const title of ['Mine', 'Theirs', 'Gone', 'Stuck', 'Late']) ids[title] = await makeSession(dsh, { title })
  await dsh.route('/trash', { sessionIds: [ids.Theirs] })
  await purge(dsh, ids.Gone)
  await dsh.injectFault({ code: 'ENOSPC', calls: ['rename'], path: `trash/${ids.Stuck}` })
  const app = await EmbedderDriver.open(page, dsh.url, WITH_TRASH)

  const moved = await page
    .locator('#confirm')
    .evaluate((confirm, sessionIds) => confirm.moveToTrash({ sessionIds }), Object.values(ids))

  expect(moved).toEqual([ids.Mine, ids.Late])
  await expect(app.dialog.notice.locator('p')).toHaveText([
    /“.Theirs.”\. It is in the trash already/,
    /1 session\. That session no longer exists/,
    /“.Stuck.”\. A file could not be moved or written.*ENOSPC/s,
  ])
  await dsh.clearFault()
  await purge(dsh, ids.Late)
  await app.dialog.undo.click()
  await expect(app.dialog.notice).toHaveText(/Restored “.Mine.”\. “.Late.” was already gone\./)
  expect([await listTrashedIds(dsh), readArchivedIds(dsh)]).toEqual([[ids.Theirs], [ids.Theirs]])
})

test('a frozen DSH and a lost reply are told as they are, and Undo is still offered', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { title: 'One' })
  const app = await EmbedderDriver.open(page, dsh.url, buildRowsMarkup({ One: id }) + WITH_TRASH)
  const { notice, undo } = app.dialog

  await page.route('**/preview', (route) => route.abort(), { times: 1 })
  await app.moveToTrash('One')
  await expect(notice).toContainText('Nothing was moved. DSH did not answer.')
  await notice.getByRole('button', { name: 'Dismiss' }).click()

  await dropResponse(page, 'trash')
  const letThrough = await holdRequests(page, 'gone')
  await runWhileSuspended(dsh, async () => {
    await app.moveToTrash('One')
    await expect(notice).toContainText("DSH isn't answering")
  })
  await expect(notice).toContainText("DSH's answer was lost")
  expect(await movesHeard(app)).toEqual([])
  letThrough()
  await expect(notice).toContainText(/Moved “.One.”/)

  await page.route('**/restore', (route) => route.abort(), { times: 1 })
  await undo.click()
  await expect(notice).toContainText('may have been done')
  expect(await listTrashedIds(dsh)).toEqual([id])
  await undo.click()
  await expect(notice).toContainText(/Restored “.One.”/)
  expect((await movesHeard(app)).map(([name]) => name)).toEqual(['trash', 'restore'])
})

test('what only the host knows to be at stake is asked about too', async ({ dsh, page }) => {
  const sessionId = await makeSession(dsh, { title: 'One' })
  const app = await EmbedderDriver.open(page, dsh.url, buildRowsMarkup({ One: sessionId }) + WITH_TRASH)
  // This release has neither, so the refusal is a later one's.
  const activity = [{ kind: 'schedule' }, { kind: 'worktree' }]
  const outcomes = [{ sessionId, outcome: 'refused', code: 'session-active', message: '', activity }]
  await page.route('**/trash', (route) => route.fulfill({ json: { ok: true, result: { outcomes } } }), { times: 1 })

  await app.moveToTrash('One')
  await expect(app.dialog.root).toContainText(/This stops a scheduled task.*DSH may remove the git worktree/)
  const agreed = page.waitForRequest('**/trash')
  await app.dialog.confirm('Stop and move to trash')

  expect((await agreed).postDataJSON().stop).toEqual([sessionId])
  await expect(app.dialog.undo).toBeVisible()
  expect(await listTrashedIds(dsh)).toEqual([sessionId])
})

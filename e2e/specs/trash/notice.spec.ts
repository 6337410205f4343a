// What DSH's tabs say when a rule has moved sessions, and when overdue sessions get their last day.
import { dropResponse, startOnSamePort } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { runAxe } from '../../harness/axe.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, makeSession } from '../../harness/sessions.ts'
import { readArchivedIds, goToDay, listTrashedIds, saveRules, startOnDay, moveToTrash } from '../../trash-helpers.ts'

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

/** "Session 0" was used today, and the others 60 days ago. Resolves with the ids of the others. */
async function makeUnusedSessions(dsh, count) {
  const ids = await growHome(dsh, { count: count + 1, getAgeInDays: (index) => (index === 0 ? 0 : 60) })
  return ids.slice(1)
}

test('each tab says once that a rule moved 300 sessions, and Undo survives a lost reply', async ({ dsh, openTab }) => {
  const ids = await makeUnusedSessions(dsh, 300)
  await archive(dsh, ids[0])
  await saveRules(dsh, { unusedDays: 90 })
  const [first, second, hidden] = [await openTab(), await openTab(), await openTab()]
  await hidden.trashNotice.setTabHidden(true)

  await goToDay(dsh, 40)
  for (const { trashNotice } of [first, second])
    await expect(trashNotice.root).toContainText('Rules moved 300 sessions to the trash.')
  await expect(hidden.trashNotice.root).toBeHidden()
  await hidden.trashNotice.setTabHidden(false)
  await hidden.trashNotice.getButton('Dismiss').click()
  await hidden.trashNotice.refresh()
  await expect(hidden.trashNotice.root).toBeHidden()
  await hidden.open(dsh.url)
  await hidden.trashNotice.refresh()
  await expect(hidden.trashNotice.root).toBeHidden()
  const stored = await first.page.evaluate(() => localStorage.getItem('session-purge.announced.v1'))
  expect(JSON.parse(stored)).toEqual({ moves: [expect.any(Number)], postponed: [] })

  await dropResponse(first.page, 'restore')
  await first.trashNotice.getButton('Undo').click()
  await expect(first.trashNotice.root).toContainText('may have been done')
  await first.trashNotice.getButton('Undo').click()
  await expect(first.trashNotice.root).toHaveText('300 sessions had been restored already.')
  expect([await listTrashedIds(dsh), readArchivedIds(dsh)]).toEqual([[], [ids[0]]])
  await expect(second.trashNotice.root).toBeHidden()
})

test("a rule's notice leaves the focus, Ctrl+Z and the user's own Undo alone", async ({ dsh, openTab }) => {
  const ids = await makeUnusedSessions(dsh, 2)
  await makeSession(dsh, { title: 'Mine' })
  const app = await openTab()
  await app.showOneList()
  await app.openSession('Session 0')
  await app.moveToTrash('Mine')
  await app.dialog.undo.hover()

  await saveRules(dsh, { unusedDays: 30 })
  await app.trashNotice.refresh()
  await expect(app.trashNotice.root).toBeHidden()
  await app.dialog.undo.click()
  await expect(app.dialog.notice).toContainText(/Restored “.Mine.”/)
  await app.composer.pressSequentially('Typing')

  await expect(app.trashNotice.root).toContainText('Rules moved 2 sessions to the trash.')
  await expect(app.composer).toBeFocused()
  await app.page.keyboard.press('Control+z')
  await expect(app.composer).not.toHaveValue('Typing')
  expect(await listTrashedIds(dsh)).toEqual(ids.toSorted())
  expect((await (await runAxe(app.page)).include('session-purge-trash-notice').analyze()).violations).toEqual([])

  await app.trashNotice.getButton('Undo').click()
  await expect(app.trashNotice.root).toHaveText('Restored 2 sessions.')
  await expect(app.composer).toBeFocused()
  expect(await listTrashedIds(dsh)).toEqual([])
})

test('the tab that saves a rule reports its move in the manager only', async ({ dsh, openTab }) => {
  await makeUnusedSessions(dsh, 2)
  const [app, other] = [await openTab(), await openTab()]
  const manager = await app.openManagerFrom('Session 0')
  const saveRule = async (days) => {
    await manager.getButton('Rules').click()
    await manager.root.getByRole('checkbox', { name: 'Unused sessions' }).check()
    await manager.root.getByLabel('Days without use').fill(days)
    await manager.getButton('Review and save…').click()
    await app.dialog.confirm('Save')
    await expect(manager.notice).toContainText('Rules moved 2 sessions to the trash.')
  }

  await saveRule('50')
  await expect(other.trashNotice.root).toContainText('Rules moved 2 sessions to the trash.')
  await manager.getButton('Undo move').click()
  await expect(manager.notice).toContainText('Restored 2 sessions.')
  expect(await listTrashedIds(dsh)).toEqual([])

  await app.page.keyboard.press('Escape')
  await app.openSession('Session 0')
  await goToDay(dsh, 40)
  await app.openManagerFrom('Session 0')
  await saveRule('30')
  await app.page.keyboard.press('Escape')
  await expect(manager.root).toBeHidden()
  await app.trashNotice.refresh()
  await expect(app.trashNotice.root).toBeHidden()
})

test('a move that no tab has reported is reported by the next tab to open', async ({ dsh, openTab }) => {
  await makeUnusedSessions(dsh, 1)
  await saveRules(dsh, { unusedDays: 30 })
  const app = await openTab()
  await expect(app.trashNotice.root).toContainText('Rules moved 1 session to the trash.')
})

test('after a month away, an open tab says once what goes within a day, and opens the trash', async ({
  dsh,
  openTab,
}) => {
  await moveToTrash(dsh, await makeUnusedSessions(dsh, 3))
  const app = await openTab()
  await dsh.stop()
  startOnDay(dsh, 45)
  await startOnSamePort(dsh)

  await expect(app.trashNotice.root).toContainText('3 sessions in the trash will be permanently deleted within a day.')
  await app.trashNotice.getButton('Open trash').click()
  await expect(app.manager.getButton('Trash')).toHaveAttribute('aria-pressed', 'true')
  await expect(app.manager.rows).toHaveCount(3)
  for (const title of ['Session 2', 'Session 3']) await app.manager.clickRowAction(title, 'Restore')
  await expect(app.manager.rows).toHaveCount(1)
  await app.page.keyboard.press('Escape')
  await expect(app.manager.root).toBeHidden()

  for (const { trashNotice } of [app, await openTab()]) {
    await trashNotice.refresh()
    await expect(trashNotice.root).toBeHidden()
  }
})

test('a tab that stays visible reports a move that changed no archived id', async ({ dsh, openTab }) => {
  const [id] = await makeUnusedSessions(dsh, 1)
  await archive(dsh, id)
  await saveRules(dsh, { unusedDays: 90, archivedOnly: true })
  const { page, trashNotice } = await openTab()
  await trashNotice.refresh()

  await goToDay(dsh, 40)
  await page.clock.setSystemTime(Date.now() + 61_000)
  await page.mouse.move(500, 300)

  await expect(trashNotice.root).toContainText('Rules moved 1 session to the trash.')
})

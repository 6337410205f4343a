// A delete applies only to the sessions that were shown, at the revisions that were shown.
import { EmbedderDriver, MANAGER, MENU_AND_DIALOG, buildRowsMarkup } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { growHome } from '../../harness/grow.ts'
import { bash } from '../../harness/model.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { listSessionIds } from '../../helpers.ts'

const listRemainingIds = async (dsh, ids) => {
  const listed = await listSessionIds(dsh)
  return ids.filter((id) => listed.includes(id))
}

test("the menu's session is not the one that the page's own button deletes", async ({ dsh, page }) => {
  const [a, b] = [await makeSession(dsh, { title: 'A' }), await makeSession(dsh, { title: 'B' })]
  const app = await EmbedderDriver.open(page, dsh.url, buildRowsMarkup({ A: a }) + MENU_AND_DIALOG)
  await app.deleteSession('A', 'Cancel')

  await page.locator('#confirm').evaluate((confirm, id) => {
    confirm.setAttribute('session-id', id)
    void confirm.show()
  }, b)
  await app.dialog.confirm()

  expect(await listRemainingIds(dsh, [a, b])).toEqual([a])
})

test('of two widgets, each menu serves its own rows', async ({ dsh, page }) => {
  const [first, second] = [await makeSession(dsh), await makeSession(dsh)]
  const buildWidgetMarkup = (name, id, attributes) => `${buildRowsMarkup({ [name]: id })}
    <session-purge-menu for="${name}"></session-purge-menu>
    <session-purge-confirm id="${name}" ${attributes}><p>Dialog of ${name}</p></session-purge-confirm>`
  const widgets = [buildWidgetMarkup('first', first, ''), buildWidgetMarkup('second', second, 'archived-only')]

  for (const wrap of [(widget) => `<section>${widget}</section>`, (widget) => widget]) {
    const app = await EmbedderDriver.open(page, dsh.url, widgets.map(wrap).join(''))
    await app.openDeleteDialog('first')
    await expect(page.getByText('Dialog of first')).toBeVisible()
    await app.dialog.confirm('Cancel')
    await app.openDeleteDialog('second')
    await expect(page.getByText('Dialog of second')).toBeVisible()
    await app.dialog.getButton('Delete').click()
    await expect(app.dialog.getButton('Close')).toBeVisible()
    expect(await listRemainingIds(dsh, [first, second])).toEqual([first, second])
  }
})

test('sessions that were prompted after the list, or after the preview, are skipped and named', async ({
  dsh,
  page,
}) => {
  const ids = await growHome(dsh, { count: 4, getAgeInDays: () => 60 })
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.getButton('All').click()
  await manager.days.fill('30')
  await expect(manager.rows).toHaveCount(4)
  await chat(dsh, ids[0])

  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await expect(dialog.getButton('Delete')).toBeEnabled()
  await expect.soft(dialog.root).toContainText(/Delete 3 sessions\?.*in the meantime.*Session 0/s)
  await chat(dsh, ids[1])
  await dialog.getButton('Delete').click()

  await expect(dialog.getButton('Close')).toBeVisible()
  expect(await listRemainingIds(dsh, ids)).toEqual([ids[0], ids[1]])
  await expect(dialog.root).toContainText(/Deleted 2 sessions.*Kept 2 sessions/s)
  await expect(dialog.getListItems('in the meantime')).toHaveText([/Session [01]/, /Session [01]/])
  await expect(dialog.getButton('Retry')).toBeHidden()
})

test('one session that is prompted while its dialog is open is asked about again', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'In use' })
  const app = await openTab()
  await app.openDeleteDialog('In use')
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await chat(dsh, id)

  await app.dialog.getButton('Delete').focus()
  await app.page.keyboard.down('Enter')
  await expect(app.dialog.root.getByRole('alert')).toContainText('has changed')
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await app.page.keyboard.down('Enter') // A key repeat must not confirm the new prompt.
  await app.page.keyboard.up('Enter')

  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  expect(await listRemainingIds(dsh, [id])).toEqual([id])
  await app.dialog.confirm()
  expect(await listRemainingIds(dsh, [id])).toEqual([])
})

test('the list is read again when the tab comes back, and a selection keeps the revision that was selected', async ({
  dsh,
  page,
}) => {
  const id = await makeSession(dsh, { title: 'Before' })
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.getButton('All').click()
  await manager.selectAll.check()
  await dsh.rpc('session.rename', { sessionId: id, title: 'After' })

  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))) // Headless tabs are never hidden.

  await expect(manager.titles).toHaveText(['After'])
  await manager.getButton('Delete selected').click()
  await expect(dialog.root).toContainText(/Nothing was deleted.*in the meantime/s)
  await dialog.confirm('Close')
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await dialog.confirm()
  expect(await listRemainingIds(dsh, [id])).toEqual([])
})

test('"Stop and delete" stops only the work that was shown', async ({ dsh, page }) => {
  const shown = await makeSession(dsh, { title: 'Shown running', steps: [{ hang: true }], wait: false })
  const idle = await makeSession(dsh, { title: 'Shown idle' })
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
  await app.showDialog([shown, idle])
  await expect(app.dialog.getButton('Stop and delete')).toBeEnabled()
  await chat(dsh, idle, { steps: [bash('exec sleep 600', true), { hang: true }], wait: false })
  await expect.poll(() => dsh.model.open.size).toBe(2)
  const request = page.waitForRequest('**/delete')

  await app.dialog.getButton('Stop and delete').click()

  await expect(app.dialog.getButton('Close')).toBeVisible()
  expect(await listRemainingIds(dsh, [shown, idle])).toEqual([idle])
  await expect.poll(() => dsh.model.open.size).toBe(1)
  expect((await request).postDataJSON().stop).toEqual([shown])
})

test('the days field keeps what is typed, and what is no number of days matches nothing', async ({ dsh, page }) => {
  const ages = [5, 50, 100]
  await growHome(dsh, { count: 3, getAgeInDays: (index) => ages[index], isArchived: () => true })
  const { manager } = await EmbedderDriver.open(page, dsh.url, MANAGER)

  for (const key of ['3', '0', 'ArrowLeft', 'Backspace', '9']) await manager.days.press(key)
  await expect.soft(manager.days).toHaveValue('90')
  await expect.soft(manager.titles).toHaveText(['Session 2'])

  for (const text of ['-30', '3e']) {
    await manager.days.clear()
    await manager.days.pressSequentially(text)
    await expect(manager.rows).toHaveCount(0)
    await expect(manager.root).toContainText('Enter a whole number of days')
  }
  await manager.getButton('Clear filters').click()
  await expect(manager.days).toHaveValue('')
  await expect(manager.rows).toHaveCount(3)
})

test('the bulk dialog tells sessions with one title apart, and counts the archived and running', async ({
  dsh,
  page,
}) => {
  const ids = [
    await makeSession(dsh, { title: 'New chat', workspace: 'shop' }),
    await makeSession(dsh, { title: 'New chat', workspace: 'blog' }),
    await makeSession(dsh, { title: 'New chat', workspace: 'docs', steps: [{ hang: true }], wait: false }),
  ]
  for (const id of ids.slice(0, 2)) await archive(dsh, id)
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)

  await app.showDialog(ids)

  await expect(app.dialog.getListItems('Sessions to delete')).toHaveText([
    /New chat.*shop.*\d{4}.*Archived/s,
    /New chat.*blog.*\d{4}.*Archived/s,
    /New chat.*docs.*\d{4}.*Running/s,
  ])
  await expect(app.dialog.root).toContainText('2 archived, 1 running')
})

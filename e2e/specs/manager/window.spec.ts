// The manager's window, and navigation among many sessions.
import { existsSync, rmSync } from 'node:fs'
import { EmbedderDriver, buildRowsMarkup } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { readStore, searchDisk } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, makeSession, makeWorkspace, getProjectPath } from '../../harness/sessions.ts'
import { listSessionIds } from '../../helpers.ts'

const embedManager = (page, dsh) => EmbedderDriver.open(page, dsh.url, '<session-purge-manager first-view="all">')
const readWorkspaceTitles = (dsh) =>
  Object.values(readStore(dsh, 'workspace').tables.workspaces).map(({ title }) => title)

test('on a phone it fills the screen, and Esc goes back one step at a time', async ({ dsh, openTab }) => {
  await archive(dsh, await makeSession(dsh, { title: 'Shelved' }))
  const app = await openTab()
  const { page, manager } = app
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.setViewportSize({ width: 390, height: 844 })
  await page.getByRole('button', { name: 'Session manager' }).click()
  const opener = page.getByRole('button', { name: 'Open the manager' })
  await expect(opener).toBeInViewport({ ratio: 1 })
  await opener.click()
  const window = page.getByRole('dialog', { name: 'Session manager' })
  expect(await window.boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 844 })
  await expect(manager.getRowControl('Shelved', 'Restore')).toBeInViewport({ ratio: 1 })
  await expect(manager.getRowControl('Shelved', 'Restore')).toHaveText('Restore')

  await manager.search.fill('shel')
  await manager.clickRowAction('Shelved', 'Read')
  await page.keyboard.press('Escape')
  await expect(manager.reader).toHaveCount(0)
  await window.getByRole('button', { name: 'Close' }).press('Escape')
  await expect(manager.search).toHaveValue('')
  await page.keyboard.press('Escape')
  await expect(window).toBeHidden()
  await expect(opener).toBeFocused()
})

test('an embedded menu offers the manager only if it is asked to', async ({ dsh, page }) => {
  const rows = buildRowsMarkup({ One: await makeSession(dsh, { title: 'One' }) })
  const app = await EmbedderDriver.open(
    page,
    dsh.url,
    `${rows}<session-purge-menu></session-purge-menu><session-purge-window id="w">`,
  )
  await app.getRow('One').click({ button: 'right' })
  await expect(page.getByRole('menuitem')).toHaveText(['Delete session…'])
  await page.keyboard.press('Escape')

  await page.locator('session-purge-menu').evaluate((menu) => menu.setAttribute('manager', 'w'))
  for (const key of ['Shift+F10', 'ArrowDown', 'Enter']) await page.keyboard.press(key)

  await expect(app.manager.titles).toHaveText(['One'])
  await page.keyboard.press('Escape')
  await expect(app.getRow('One')).toBeFocused()
})

test('a selection outlasts searches, and nothing is done to it until all of it is in the list', async ({
  dsh,
  page,
}) => {
  const ids = []
  for (const title of ['Apples', 'Pears', 'Plums']) ids.push(await makeSession(dsh, { title }))
  const { manager, dialog } = await embedManager(page, dsh)
  for (const title of ['Apples', 'Pears']) {
    await manager.search.fill(title)
    await manager.selectAll.check()
  }
  await expect(manager.root).toContainText('2 selected, 1 not in this list')
  await expect(manager.getButton('Delete selected')).toHaveCount(0)

  await manager.getButton('Show selection').dblclick()
  await expect(manager.titles).toHaveText(['Pears', 'Apples'])
  await expect(dialog.root).toBeHidden()
  await manager.getButton('Delete selected').click()
  await dialog.getButton('Delete').click()

  await expect(dialog.root).toContainText('Deleted 2 sessions')
  expect(await listSessionIds(dsh)).toEqual([ids[2]])
})

test('a selection is archived, except for running work, and the views follow', async ({ dsh, openTab }) => {
  const idle = await makeSession(dsh, { title: 'Idle' })
  await makeSession(dsh, { title: 'Working', steps: [{ hang: true }], wait: false })
  await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh, 'empty') })
  const app = await openTab()
  const manager = await app.openManager('All')
  await expect(manager.root).toContainText(/Not listed here: \d sessions? with no messages/)
  await manager.selectAll.check()
  await expect(manager.skipped).toHaveText('Select all skips 1 session: 1 running.')
  await manager.getRow('Working').getByRole('checkbox').check()

  await manager.getButton('Archive selected').click()

  await expect(manager.notice).toContainText(/Archived “.Idle.”\. Did not archive “.Working.”/)
  expect(readStore(dsh, 'workspace').global.archivedSessionIds).toEqual([idle])
  await manager.getButton('Not archived').click()
  await expect(manager.titles).toHaveText(['Working'])
  await manager.getButton('Blank').click()
  await expect(manager.rows.filter({ hasText: 'empty' })).toHaveText([/Blank/])
  await expect(manager.rows.filter({ hasText: /Idle|Working/ })).toHaveCount(0)
})

test('clearing a workspace takes its blank sessions too, and removes it from DSH only if asked', async ({
  dsh,
  page,
}) => {
  for (const workspace of ['kept', 'finished', 'other']) await makeSession(dsh, { workspace, title: `In ${workspace}` })
  const { sessionId: blank } = await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh, 'finished') })
  const { manager, dialog } = await embedManager(page, dsh)

  await manager.selectFilter('Workspace', 'kept')
  await manager.getButton('Clear workspace…').click()
  await dialog.confirm()
  await expect(manager.root).toContainText('This workspace has no sessions.')
  await expect(manager.root.getByLabel('Workspace', { exact: true }).locator(':checked')).toHaveText('kept')
  await expect(manager.rows).toHaveCount(0)

  await manager.selectFilter('Workspace', 'finished')
  await manager.getButton('Clear workspace…').click()
  await expect(dialog.root).toContainText('Delete 2 sessions?')
  await page.getByRole('checkbox', { name: 'Also remove the workspace' }).check()
  await dialog.getButton('Delete').click()
  await dialog.confirm('Close')

  await expect(manager.notice).toContainText(/Removed the workspace “.finished.” from DSH/)
  expect(readWorkspaceTitles(dsh).toSorted()).toEqual(['kept', 'other'])
  expect([searchDisk(dsh, blank), existsSync(getProjectPath(dsh, 'finished'))]).toEqual([[], true])
  await expect(manager.titles).toHaveText(['In other'])
})

test('rows can be told apart: by directory, by origin and by preset', async ({ dsh, page }) => {
  await makeSession(dsh, { workspace: 'work/app', title: 'At work' })
  await archive(dsh, await makeSession(dsh, { workspace: 'home/app', title: 'At home' }))
  await makeSession(dsh, { workspace: 'loose', title: 'Loose' })
  await makeSession(dsh, { workspace: 'unique', title: 'Alone' })
  await dsh.rpc('workspace.delete', { workspaceId: await makeWorkspace(dsh, 'loose') })
  const { manager } = await embedManager(page, dsh)
  await expect(manager.rows.locator('.location')).toHaveText([
    'unique',
    getProjectPath(dsh, 'loose'),
    `app (${getProjectPath(dsh, 'home/app')})`,
    `app (${getProjectPath(dsh, 'work/app')})`,
  ])

  await manager.clickRowAction('Alone', 'Continue with a preset')
  const presets = manager.root.getByLabel('Preset for the new session')
  await expect(presets.getByRole('option')).toHaveText([
    "Standard mode (this session's)",
    'PTC mode',
    'Minimal mode',
    'Creator mode',
  ])
  await presets.selectOption('minimal')
  await manager.getButton('Continue').click()
  await expect(manager.getRow('Alone').filter({ hasText: /Made from “.Alone.”, in Minimal mode/ })).toHaveCount(1)
  await expect(manager.getRow('Alone')).toHaveCount(2)

  rmSync(getProjectPath(dsh, 'home/app'), { recursive: true })
  await manager.clickRowAction('At home', 'Restore')
  await expect(manager.notice).toContainText(/Restored .*project folder that has gone.*home\/app/s)
})

test('a new page starts at its top, and the focus is never under the bulk bar', async ({ dsh, openTab }) => {
  await growHome(dsh, { count: 300, getAgeInDays: (index) => index })
  const app = await openTab()
  const manager = await app.openManager('All')
  const bar = manager.root.locator('.bulk')
  const isClearOfBar = async (control) => {
    const { y, height } = await bar.boundingBox()
    return (await control.boundingBox()).y >= y + height
  }
  await manager.rows.last().scrollIntoViewIfNeeded()
  await manager.getButton('Next page').click()
  await expect(manager.titles.first()).toHaveText('Session 100')
  await expect(manager.rows.first()).toBeInViewport()
  expect(await isClearOfBar(manager.rows.first())).toBe(true)

  await manager.getRow('Session 150').getByRole('checkbox').focus()
  for (let stop = 0; stop < 60; stop++) {
    await app.page.keyboard.press('Shift+Tab')
    await expect.poll(() => isClearOfBar(manager.focused)).toBe(true)
  }
})

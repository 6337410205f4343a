import { readFileSync, rmSync } from 'node:fs'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, readStore, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, listSessions, makeSession } from '../../harness/sessions.ts'
import { listSessionIds, makeWorkingSession, writePreset } from '../../helpers.ts'

const getSidebarTitles = (app) => app.page.getByRole('treeitem').filter({ hasText: /^Item/ })

test('archive and restore, twice over, hold in every tab and across a restart', async ({ dsh, openTab }) => {
  const ids = []
  for (const title of ['Item 3', 'Item 2', 'Item 1']) ids.push(await makeSession(dsh, { title }))
  const other = await makeSession(dsh, { title: 'Other' })
  const [app, otherTab] = [await openTab(), await openTab()]
  const manager = await app.openManager()
  await expect(manager.root).toContainText('Nothing is archived')

  for (let cycle = 0; cycle < 2; cycle++) {
    await archive(dsh, ids[1])
    await expect(getSidebarTitles(otherTab)).toHaveText([/Item 1/, /Item 3/])
    await manager.getButton('Refresh').click()
    await manager.clickRowAction('Item 2', 'Restore')
    await expect(manager.rows).toHaveCount(0)
    await expect(getSidebarTitles(otherTab)).toHaveText([/Item 1/, /Item 2/, /Item 3/])
  }
  await expect(manager.root.getByRole('status').filter({ hasText: /Restored “.Item 2.”/ })).toBeVisible()
  await manager.getButton(/^Open: .Item 2/).click()
  await expect(app.getRow('Item 2')).toHaveAttribute('aria-selected', 'true')
  await expect(manager.root).toHaveCount(0)

  await archive(dsh, other)
  await dsh.restart()
  expect(readStore(dsh, 'workspace').global.archivedSessionIds).toEqual([other])
  await expect(getSidebarTitles(await openTab())).toHaveText([/Item 1/, /Item 2/, /Item 3/])
})

test('a session whose preset was removed is flagged, and continues under another', async ({ dsh, openTab }) => {
  const preset = await writePreset(dsh, 'retired')
  const source = await makeSession(dsh, { title: 'Old work', prompt: 'The old question', agentPreset: 'retired' })
  await archive(dsh, source)
  await dsh.restart(() => rmSync(preset, { recursive: true }))
  const before = hashFiles(getSessionDirectory(dsh, source))
  const [app, otherTab] = [await openTab(), await openTab()]
  const manager = await app.openManager()
  await expect(manager.getRow('Old work')).toContainText('Preset missing: retired')

  await manager.clickRowAction('Old work', 'Continue with a preset')
  await manager.root.getByLabel('Preset for the new session').selectOption('standard')
  await manager.getButton('Continue').click()
  await expect(otherTab.getRow('Old work')).toBeVisible()
  await manager.getButton('Open').click()

  await expect(app.page.getByText('The old question')).toBeVisible()
  await app.composer.fill('A new question')
  await app.composer.press('Enter')
  await expect.poll(() => JSON.stringify(dsh.model.requests.at(-1))).toMatch(/The old question.*A new question/)
  await dsh.restart()
  const continued = (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === source)
  await dsh.rpc('session.models', { sessionId: continued.sessionId }) // This opens it.
  const mounted = await dsh.evaluate(
    (ctx, id) => ctx.get('agentPresets').composedPreset(ctx.get('agents').get(id).ctx),
    continued.sessionId,
  )
  expect([continued.agentPreset, mounted]).toEqual(['standard', 'standard'])
  expect(hashFiles(getSessionDirectory(dsh, source))).toEqual(before)
})

test('of 300 sessions, search, select all and delete removes exactly the matches', async ({ dsh, openTab }) => {
  const isScratch = (index) => index % 5 < 2
  const ids = await growHome(dsh, {
    count: 300,
    getTitle: (index) => `${isScratch(index) ? 'Scratch' : 'Real work'} ${index}`,
  })
  const app = await openTab()
  const manager = await app.openManager('All')
  await manager.selectAll.check() // What the search then hides must not be deleted unseen.
  await manager.search.fill('scratch')
  await expect(manager.root).toContainText('300 selected, 180 not in this list')
  await expect(manager.getButton('Delete selected')).toHaveCount(0)
  await manager.getButton('Clear selection').click()
  await manager.selectAll.check()
  await expect(manager.root).toContainText('120 selected')

  await manager.getButton('Delete selected').click()
  await expect(app.dialog.root).toContainText('Delete 120 sessions?')
  await expect(app.dialog.root.getByRole('list', { name: 'Sessions to delete' }).getByRole('listitem')).toHaveText(
    Array(120).fill(/^\s*Scratch/),
  )
  await expect(app.dialog.getButton('Delete')).toBeInViewport()
  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText('Deleted 120 sessions and freed')
  await app.dialog.confirm('Close')
  await expect(manager.root).toContainText('No session has this text any more.')
  const listed = new Set(await listSessionIds(dsh))
  expect(ids.map((id) => listed.has(id))).toEqual(ids.map((_, index) => !isScratch(index)))
  expect(searchDisk(dsh, '"Scratch ')).toEqual([])
})

test('filters, sorting and shift-click ranges', async ({ dsh, openTab }) => {
  await growHome(dsh, { count: 10, getAgeInDays: (index) => index * 10, mixedSizes: true })
  const manager = await (await openTab()).openManager('All')
  const buildTitles = (...numbers) => numbers.map((number) => `Session ${number}`)

  await manager.selectFilter('Workspace', 'alpha')
  await expect(manager.titles).toHaveText(buildTitles(0, 3, 6, 9))
  await manager.getRow('Session 0').getByRole('checkbox').click()
  await manager
    .getRow('Session 6')
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] })
  await expect(manager.rows.filter({ has: manager.root.page().getByRole('checkbox', { checked: true }) })).toHaveCount(
    3,
  )
  await manager.root.getByLabel('Not used for').fill('25')
  await manager.root.getByLabel('Sort').selectOption('oldest')
  await expect(manager.titles).toHaveText(buildTitles(9, 6, 3))
  await expect(manager.root).toContainText('3 selected, 1 not in this list')
  await manager.root.getByLabel('Sort').selectOption('largest')
  await expect(manager.titles.first()).toHaveText('Session 9')
})

test('a session restored elsewhere meanwhile is skipped, and the result says so', async ({ dsh, openTab }) => {
  const ids = [await makeSession(dsh, { title: 'Stays archived' }), await makeSession(dsh, { title: 'Wanted back' })]
  for (const id of ids) await archive(dsh, id)
  const app = await openTab()
  const manager = await app.openManager()
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await dsh.route('/restore', { sessionId: ids[1] })

  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText(
    /Deleted “.Stays archived.” and.*restored in the meantime.*Wanted back.*Deleted sessions.*Stays archived/s,
  )
  expect([searchDisk(dsh, ids[0]).length > 0, searchDisk(dsh, ids[1]).length > 0]).toEqual([false, true])
})

test('a bulk delete shows progress, and stops between sessions', async ({ dsh, openTab }) => {
  const ids = await growHome(dsh, { count: 60, isArchived: () => true })
  const app = await openTab()
  const manager = await app.openManager()
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  // Holds the batch at its 40th session.
  await dsh.evaluate((ctx) => {
    let asked = 0
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    ctx.on('workspace/session-activity', (_session, next) => (++asked === 40 ? held.then(next) : next()))
  })

  await app.dialog.getButton('Delete').click()
  await expect(app.dialog.root.getByRole('progressbar')).toHaveAttribute('value', '32')
  await app.page.keyboard.press('Escape')
  const cancelled = app.page.waitForResponse('**/cancel')
  await app.dialog.getButton('Stop').click()
  await cancelled
  // And then at the erasing of what they left, for which there is no count.
  await dsh.evaluate((ctx) => {
    globalThis.letGo()
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    void ctx
      .get('storageDomain')
      .get('session_projcache')
      .enqueue(() => held)
  })
  await expect(app.dialog.root.locator('progress:indeterminate')).toBeVisible()
  await dsh.evaluate(() => globalThis.letGo())

  await expect(app.dialog.root).toContainText(/Deleted 40 sessions.*You stopped before it was reached/s)
  expect((await listSessionIds(dsh)).filter((id) => ids.includes(id))).toHaveLength(20)
  await app.dialog.getButton('Retry').click()
  await expect(app.dialog.root).toContainText('Deleted 60 sessions')
})

test('after directories are removed by hand, the sweep lists the leftovers and clears them', async ({
  dsh,
  openTab,
}) => {
  const dead = await makeWorkingSession(dsh, 'By hand')
  await makeSession(dsh, { title: 'Alive' })
  await archive(dsh, dead)
  await dsh.restart()
  const app = await openTab()
  rmSync(getSessionDirectory(dsh, dead), { recursive: true })
  const manager = await app.openManager('Leftovers')
  await expect(manager.root.getByRole('list', { name: 'Leftovers' })).toHaveText(
    /By hand title\s+archive entry, workspace entry, saved title, ratings and notes/,
  )

  await manager.getButton('Clear 1 leftover').click()

  await expect(manager.root).toContainText('Cleared 1 leftover.')
  expect([...searchDisk(dsh, 'By hand title'), ...searchDisk(dsh, 'By hand note')]).toEqual([])
  expect(searchDisk(dsh, 'By hand').filter((path) => path.startsWith('tmp'))).toEqual([])
  await expect(manager.root).toContainText('The log was damaged or missing, so uploads')
  expect(searchDisk(dsh, 'By hand grandchild').filter((path) => path.endsWith('.zstd'))).toHaveLength(2)
  await expect(manager.rows).toHaveText([/1 subagent/])
  await manager.rows.getByRole('button', { name: /^Delete/ }).click()
  await app.dialog.confirm()
  await expect(manager.root).toContainText('No leftovers were found.')
  expect(searchDisk(dsh, dead)).toEqual([])
})

test('the page works by keyboard alone, and Esc in the dialog leaves the window open', async ({ dsh, openTab }) => {
  const ids = []
  for (const title of ['To restore', 'To delete', 'To continue']) ids.push(await makeSession(dsh, { title }))
  for (const id of ids) await archive(dsh, id)
  const app = await openTab()
  const { page, manager, dialog } = app
  const activateControl = async (control, key = 'Enter') => {
    await expect(control).toBeEnabled()
    for (let stops = 0; stops < 80 && !(await control.evaluate((element) => element.matches(':focus'))); stops++) {
      await page.keyboard.press('Tab')
    }
    await expect(control).toBeFocused()
    await page.keyboard.press(key)
  }
  await activateControl(page.getByRole('button', { name: 'Settings' }))
  await activateControl(page.getByRole('button', { name: 'Session manager' }))
  await activateControl(page.getByRole('button', { name: 'Open the manager' }))
  await expect(manager.search).toBeFocused()
  await activateControl(manager.getButton('Archived'))

  await activateControl(manager.getButton(/^Restore: .To restore/))
  await expect(manager.titles).toHaveText(['To continue', 'To delete'])
  await expect(manager.focused).toHaveCount(1)

  await activateControl(manager.getRow('To delete').getByRole('checkbox'), 'Space')
  await activateControl(manager.getButton('Delete selected'))
  await activateControl(dialog.getButton('Cancel'), 'Escape')
  await expect(dialog.root).toBeHidden()
  await expect(manager.getButton('Delete selected')).toBeFocused()
  await page.keyboard.press('Enter')
  await activateControl(dialog.getButton('Delete'))
  await expect(manager.titles).toHaveText(['To continue'])

  await activateControl(manager.getButton(/^More/))
  await activateControl(manager.getButton(/^Continue with a preset/))
  await expect(manager.root.getByLabel('Preset for the new session')).toBeFocused()
  await activateControl(manager.getButton('Continue'))
  await expect(manager.root).toContainText('A new session now has the whole history.')
  await activateControl(manager.getButton('All'))
  await activateControl(manager.search, 'r')
  await page.keyboard.type('estore')
  await expect(manager.titles).toHaveText(['To restore'])
  await activateControl(manager.getButton('Leftovers'))
  await expect(manager.root).toContainText('No leftovers were found.')
})

test('"Download log" gives DSH\'s own export', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Keepsake', sessionId: 'a&b c' })
  await archive(dsh, id)
  const app = await openTab()
  const manager = await app.openManager()
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    manager.clickRowAction('Keepsake', 'Download log'),
  ])
  expect(download.suggestedFilename()).toMatch(/\.zip$/)
  expect(readFileSync(await download.path(), 'latin1')).toMatch(/^PK.*session\.jsonl/s)
})

test('a stale reply brings no row back, a failed row stays, and a button fires once', async ({ dsh, openTab }) => {
  for (const title of ['Handled', 'Stubborn']) await archive(dsh, await makeSession(dsh, { title }))
  const app = await openTab()
  const manager = await app.openManager()
  await expect(manager.rows).toHaveCount(2)
  const [fetched, release] = [Promise.withResolvers(), Promise.withResolvers()]
  const holdReply = async (route) => {
    const response = await route.fetch()
    fetched.resolve()
    await release.promise
    await route.fulfill({ response })
  }
  await app.page.route('**/list?*', holdReply, { times: 1 })
  const staleLoad = manager.root.evaluate((element) => element.refresh())
  await fetched.promise
  const restores = []
  app.page.on('request', (request) => request.url().endsWith('/restore') && restores.push(request))

  await manager.getButton(/^Restore: .Handled/).evaluate((button) => [button.click(), button.click()])
  await expect(manager.titles).toHaveText(['Stubborn'])
  release.resolve()
  await staleLoad
  expect(await manager.titles.allTextContents()).toEqual(['Stubborn'])
  expect(restores).toHaveLength(1)

  await dsh.injectFault({ code: 'ENOSPC', calls: ['rename'] })
  await manager.clickRowAction('Stubborn', 'Restore')
  await expect(manager.getRow('Stubborn').getByRole('alert')).toContainText('Something went wrong')
  dsh.stderr = ''
})

test('with 5,000 sessions it draws one page, and remembers the last 20 restores', async ({ dsh, openExample }) => {
  await growHome(dsh, { count: 5000, isArchived: (index) => index < 25 })
  const { manager } = await openExample()
  await manager.selectAll.check()
  await dsh.injectFault({ calls: ['rename'], path: 'storages' })
  await manager.getButton('Restore selected').click()
  await expect(manager.root).toContainText('Restored 25 sessions.')
  expect(await dsh.clearFault()).toHaveLength(1)
  await expect(manager.root.locator('.recent li')).toHaveCount(20)

  await manager.getButton('All').click()
  await manager.selectAll.check()
  await manager.getButton('Next page').click()
  await expect(manager.root).toContainText(/5,000 selected.*2 \/ 50/s)
  await expect(manager.rows).toHaveCount(100)
})

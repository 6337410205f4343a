import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { chat, fork, makeSession, waitUntilIdle } from '../../harness/sessions.ts'
import { hashAllData, listSessionIds, purge, readSessionState } from '../../helpers.ts'

for (const state of ['open and idle', 'only on disk', 'on screen']) {
  test(`right-click deletes a session that is ${state}, in every tab and permanently`, async ({ dsh, openTab }) => {
    const target = await makeSession(dsh, { title: 'Doomed', prompt: 'A doomed question' })
    const kept = await makeSession(dsh, { title: 'Kept' })
    if (state === 'only on disk') await dsh.restart()
    const tabs = [await openTab(), await openTab()]
    for (const tab of state === 'on screen' ? tabs : []) {
      await tab.openSession('Doomed')
      await expect(tab.page.getByText('A doomed question')).toBeVisible()
    }
    await expect(tabs[1].getRow('Doomed')).toBeVisible()
    const isOpen = await dsh.evaluate((ctx, id) => ctx.get('sessions').get(id) !== undefined, target)
    expect(isOpen).toBe(state !== 'only on disk')

    await tabs[0].deleteSession('Doomed')

    await expect(tabs[0].dialog.notice).toContainText(/Deleted “.Doomed.” and freed [\d.]+ kB/)
    for (const tab of tabs) {
      await expect(tab.page.getByText(/doomed/i)).toHaveCount(0)
      await expect(tab.getRow('Kept')).toBeVisible()
      await expect(tab.page.getByText('Ungrouped')).toHaveCount(0)
      expect(tab.loadCount).toBe(1)
    }
    expect(searchDisk(dsh, target)).toEqual([])
    await dsh.restart()
    expect(await listSessionIds(dsh)).toContain(kept)
    expect(await listSessionIds(dsh)).not.toContain(target)
    expect(searchDisk(dsh, target)).toEqual([])
  })
}

test('of three sessions with one title, only the clicked one goes', async ({ dsh, openTab }) => {
  const ids = []
  for (const prompt of ['first', 'second', 'third']) ids.push(await makeSession(dsh, { title: 'Twin', prompt }))
  const app = await openTab()
  const before = [readSessionState(dsh, ids[0]), readSessionState(dsh, ids[2])]

  await app.deleteSession(app.getRow('Twin').nth(1))

  await expect(app.getRow('Twin')).toHaveCount(2)
  expect(searchDisk(dsh, ids[1])).toEqual([])
  expect([readSessionState(dsh, ids[0]), readSessionState(dsh, ids[2])]).toEqual(before)
})

test('Cancel, Enter on Cancel and Esc change nothing', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Spared' })
  const app = await openTab()
  const before = readSessionState(dsh, id)
  const { keyboard } = app.page
  for (const dismiss of [
    () => app.dialog.getButton('Cancel').click(),
    () => keyboard.press('Enter'),
    () => keyboard.press('Escape'),
  ]) {
    await app.openDeleteDialog('Spared')
    await expect(app.dialog.getButton('Delete')).toBeEnabled()
    await expect(app.dialog.getButton('Cancel')).toBeFocused()
    await dismiss()
    await expect(app.dialog.root).toBeHidden()
    await expect(app.getRow('Spared')).toBeFocused()
  }
  expect(readSessionState(dsh, id)).toEqual(before)
})

test('the menu serves flat rows and search results, but not a blank row', async ({ dsh, openTab }) => {
  const flat = await makeSession(dsh, { title: 'Flat one' })
  const found = await makeSession(dsh, { title: 'Needle' })
  const app = await openTab()
  await app.page.evaluate(() => addEventListener('contextmenu', (event) => (window.wasTaken = event.defaultPrevented)))
  await app.getRow('New Session').click({ button: 'right' })
  expect(await app.page.evaluate(() => window.wasTaken)).toBe(false)
  await expect(app.menuItem).toBeHidden()

  await app.page.getByRole('button', { name: 'View options' }).click()
  await app.page.getByText('In one list').click()
  await expect(app.getRow('app')).toHaveCount(0)
  await app.deleteSession('Flat one')
  expect(searchDisk(dsh, flat)).toEqual([])

  await app.page.getByRole('button', { name: 'Search sessions' }).click()
  await app.page.getByPlaceholder('Search sessions').fill('Need')
  await app.deleteSession(app.page.locator('button[role="treeitem"]'))
  await expect(app.getRow('Needle')).toHaveCount(0)
  expect(searchDisk(dsh, found)).toEqual([])
})

test('a fork is announced, stays, opens and chats', async ({ dsh, openTab }) => {
  const source = await makeSession(dsh, { title: 'Source', prompt: 'The first question' })
  const copy = await fork(dsh, source)
  await dsh.rpc('session.rename', { sessionId: copy, title: 'Copy' })
  await waitUntilIdle(dsh, copy)
  await dsh.restart()
  const app = await openTab()

  await app.openDeleteDialog('Source')
  await expect(app.dialog.root).toContainText(/Its text is also in these sessions.*Copy\s+A fork of it/s)
  await app.dialog.confirm()

  await app.openSession('Copy')
  await expect(app.page.getByText('The first question')).toBeVisible()
  await chat(dsh, copy, { steps: [{ say: 'Still here.' }] })
  await expect(app.page.getByText('Still here.')).toBeVisible()
  expect(JSON.stringify(dsh.model.requests.at(-1))).toContain('The first question')
})

test("another session's draft and stream go on", async ({ dsh, openTab }) => {
  await makeSession(dsh, { title: 'Doomed' })
  await makeSession(dsh, { title: 'Busy', steps: [{ hang: true }], wait: false })
  const app = await openTab()
  await app.openSession('Busy')
  await app.composer.fill('half a thought')
  await app.openSession('Doomed')

  await app.deleteSession('Doomed')

  await app.openSession('Busy')
  await expect(app.composer).toHaveValue('half a thought')
  expect(dsh.model.open.size).toBe(1)
})

test('a double click deletes once, and the focus moves to a neighbour', async ({ dsh, openTab }) => {
  await makeSession(dsh, { title: 'Neighbour' })
  await makeSession(dsh, { title: 'Doomed' })
  const app = await openTab()
  const deletes = []
  app.page.on('request', (request) => request.url().endsWith('/delete') && deletes.push(request.postDataJSON()))

  await app.openDeleteDialog('Doomed')
  await app.dialog.getButton('Delete').dblclick()

  await expect(app.getRow('Doomed')).toHaveCount(0)
  await expect(app.getRow('Neighbour')).toBeFocused()
  expect(deletes).toEqual([expect.objectContaining({ stop: [] })])
})

test('"Move to trash" in the dialog archives, and deletes nothing', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Undecided' })
  const app = await openTab()
  const before = readSessionState(dsh, id)

  await app.deleteSession('Undecided', 'Move to trash')

  await expect(app.getRow('Undecided')).toHaveCount(0)
  await expect(app.dialog.undo).toBeVisible()
  const { sessions } = (await dsh.route('/list?scope=trash')).result.groups[0]
  expect(sessions).toMatchObject([{ sessionId: id, archived: true }])
  const mark = [`home/session-purge/trash/${id}.json`, expect.any(String)]
  expect(readSessionState(dsh, id)).toEqual({ ...before, files: [mark, ...before.files] })
})

test('the reply lists what was removed, and a repeat succeeds with nothing removed', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const before = hashAllData(dsh)
  const [preview] = (await dsh.route('/preview', { sessionIds: [id] })).result.sessions
  expect(hashAllData(dsh)).toEqual(before)

  const { result } = await purge(dsh, id)
  expect(result).toEqual({
    sessionId: id,
    removedPaths: [expect.stringContaining(id)],
    residualPaths: [],
    projectionCache: true,
    detachedWorkspaces: [preview.workspace.id],
    detachedLive: true,
    liveAgent: true,
    searchReconciled: 'unavailable',
    activityStopped: [],
    elapsedMs: expect.any(Number),
    receipt: expect.any(Array),
  })
  const removed = result.receipt.filter(({ status }) => status === 'removed')
  expect(removed.map(({ kind }) => kind)).toEqual(['log', 'live', 'workspace', 'projection-cache'])
  expect(removed).toMatchObject(preview.traces)

  const repeat = await purge(dsh, id)
  expect(repeat).toMatchObject({ status: 200, result: { removedPaths: [] } })
  expect(new Set(repeat.result.receipt.map(({ status }) => status))).toEqual(new Set(['none']))
})

test('the audit line has ids and counts, and no title', async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'A private title' })
  await dsh.evaluate((ctx) => {
    globalThis.logged = []
    ctx.logger.exporter({ export: (message) => globalThis.logged.push(message.args.join(' ')) })
  })
  await purge(dsh, id)
  const lines = (await dsh.evaluate(() => globalThis.logged)).filter((line) => line.includes('session-purge'))
  expect(lines).toEqual([expect.stringContaining(`{"id":"${id}","outcome":"deleted","removed":{"log":1,`)])
  expect(lines[0]).not.toContain('private')
})

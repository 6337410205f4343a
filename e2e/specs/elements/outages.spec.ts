// What the screens say while DSH is frozen, killed or cut off, and once it is back.
import { EmbedderDriver, MANAGER, MENU_AND_DIALOG } from '../../drivers/embedder.ts'
import { holdRequests, dropResponse, startOnSamePort, runWhileSuspended } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { archive, makeSession } from '../../harness/sessions.ts'

const TIMEOUT_NOTICE = "DSH isn't answering"

test('a frozen DSH lets the reader leave a delete, whose result comes later', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { title: 'Frozen' })
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
  await app.showDialog([id])
  await expect(app.dialog.getButton('Delete')).toBeEnabled()

  await runWhileSuspended(dsh, async () => {
    await app.dialog.getButton('Delete').click()
    await expect(app.dialog.root).toContainText('Deleting…')
    await expect(app.dialog.root).toContainText(TIMEOUT_NOTICE)
    await app.dialog.confirm('Close')
    expect(await app.getEventNames()).toEqual(['open', 'close'])
  })

  await expect(app.dialog.notice).toContainText(/Deleted “.Frozen.” and freed/)
  expect(await app.getEventNames()).toEqual(['open', 'close', 'done', 'resolved'])
  expect(searchDisk(dsh, id)).toEqual([])
})

test('the preview and the manager say that DSH is frozen, and go on when it thaws', async ({ dsh, page }) => {
  for (const title of ['One', 'Two']) await archive(dsh, await makeSession(dsh, { title }))
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await expect(manager.rows).toHaveCount(2)

  await runWhileSuspended(dsh, async () => {
    await manager.clickRowAction('One', 'Restore')
    await manager.clickRowAction('Two', 'Delete')
    await expect.soft(dialog.root).toContainText(TIMEOUT_NOTICE)
    await expect.soft(manager.alert).toContainText(TIMEOUT_NOTICE)
  })

  await expect(dialog.getButton('Delete')).toBeEnabled()
  await expect(manager.titles).toHaveText(['Two'])
  await expect(page.getByText(TIMEOUT_NOTICE)).toHaveCount(0)
})

test('a slow call to a healthy DSH is not reported as unresponsive', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { title: 'Slow' })
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
  const timeoutNotice = await page.locator('#confirm').evaluateHandle(({ shadowRoot }, text) => {
    const wasShown = { value: false }
    const checkText = () => (wasShown.value ||= shadowRoot.textContent.includes(text))
    new MutationObserver(checkText).observe(shadowRoot, { subtree: true, childList: true, characterData: true })
    return wasShown
  }, TIMEOUT_NOTICE)
  await page.clock.install()
  const releaseRequests = await holdRequests(page, 'preview')
  await app.showDialog([id])

  // Each 1,500 ms cycle is below the heartbeat timeout, and their sum is far above it.
  for (let cycle = 0; cycle < 8; cycle++) {
    const ping = page.waitForEvent('requestfinished', (request) => request.url().includes('/status'))
    await page.clock.runFor(1500)
    await ping
  }
  releaseRequests()
  await expect(app.dialog.getButton('Delete')).toBeEnabled()

  // The delete waits for DSH to say what is running, for as long as it takes to send seven heartbeats.
  await dsh.evaluate((ctx) => {
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    ctx.on('workspace/session-activity', (_session, next) => held.then(next))
  })
  const devtools = await page.context().newCDPSession(page)
  let heartbeats = 0
  devtools.on('Network.dataReceived', () => heartbeats++)
  await devtools.send('Network.enable')
  await app.dialog.getButton('Delete').click()
  await expect.poll(() => heartbeats).toBeGreaterThanOrEqual(7)
  await dsh.evaluate(() => globalThis.letGo())

  await expect(app.dialog.notice).toContainText('Deleted')
  expect(await timeoutNotice.jsonValue()).toEqual({ value: false })
})

const LOSSES = {
  'a cut connection': undefined,
  'a 504': (route) => route.fulfill({ status: 504, body: 'Gateway Time-out' }),
  'half a stream': (route) => route.fulfill({ body: '{"progress":{"done":0,"spared":0,"total":1}}\n{"ok":tr' }),
}

test('a delete whose reply is lost is found to have happened', async ({ dsh, page }) => {
  for (const [title, instead] of Object.entries(LOSSES)) {
    const id = await makeSession(dsh, { title })
    const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
    await dropResponse(page, 'delete', instead)
    const releaseRequests = await holdRequests(page, 'gone')
    await app.showDialog([id])

    await app.dialog.getButton('Delete').click()

    await expect(app.dialog.root).toContainText('may have been deleted')
    await expect(app.dialog.root.getByRole('button')).toHaveText(['Close'])
    releaseRequests()
    await expect(app.dialog.notice).toHaveText(`Deleted “\u2068${title}\u2069”.`)
    expect(await app.getEventNames()).toEqual(['open', 'error', 'done', 'close', 'resolved'])
    expect((await app.getEvents()).at(-1)[1]).toMatchObject({ outcomes: [{ sessionId: id, outcome: 'deleted' }] })
  }
})

test('a delete that DSH was killed in is reported when DSH is back, and its draft goes', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Killed' })
  const app = await openTab()
  await app.openSession('Killed')
  await app.composer.fill('a doomed draft')
  await expect.poll(() => app.readLocalStorage()).toContain('a doomed draft')
  await app.openDeleteDialog('Killed')
  await dsh.injectFault({ code: 'SIGKILL', calls: ['rm', 'unlink'], path: '.session-purge' })

  await app.dialog.getButton('Delete').click()
  await expect(app.dialog.root).toContainText('may have been deleted')
  await app.dialog.confirm('Close')
  await dsh.stop()
  await startOnSamePort(dsh)

  await expect(app.dialog.notice).toContainText(/Deleted “.Killed.”/)
  await expect.poll(() => app.readLocalStorage()).not.toContain('a doomed draft')
  await expect(app.getRow('Killed')).toHaveCount(0)
  expect(searchDisk(dsh, id)).toEqual([])
})

test('after a restart, Retry asks again without the work that has ended', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { steps: [{ hang: true }], wait: false })
  const app = await EmbedderDriver.open(page, dsh.url, MENU_AND_DIALOG)
  await app.showDialog([id])
  await expect(app.dialog.root).toContainText('Deleting stops it')
  await dsh.stop('SIGKILL')

  await app.dialog.getButton('Stop and delete').click()
  await expect(app.dialog.root.getByRole('alert')).toBeVisible()
  await startOnSamePort(dsh)

  await expect(app.dialog.getButton('Retry')).toBeEnabled()
  await expect(app.dialog.root).not.toContainText('Deleting stops it')
  await expect(app.dialog.root).toContainText('Nothing was deleted')
  await app.dialog.getButton('Retry').click()
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await expect(app.dialog.root).not.toContainText('Deleting stops it')
  await app.dialog.confirm()
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a restore whose reply is lost is not called a failure', async ({ dsh, page }) => {
  await archive(dsh, await makeSession(dsh, { title: 'Lost' }))
  const { manager } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.getButton('All').click()
  await dropResponse(page, 'restore')

  await manager.clickRowAction('Lost', 'Restore')

  await expect(manager.getRow('Lost').getByRole('alert')).toContainText('may have been done')
  await expect(manager.getRow('Lost')).not.toContainText('Archived')
})

test('a dialog that the page removes or moves still reports its delete', async ({ dsh, page }) => {
  const openManager = async () => {
    const app = await EmbedderDriver.open(page, dsh.url, `<main>${MENU_AND_DIALOG}</main>`)
    await app.showDialog([await makeSession(dsh)])
    return app
  }
  const getResolvedOutcomes = async (app) =>
    (await app.getEvents()).find(([name]) => name === 'resolved')?.[1]?.outcomes

  let app = await openManager()
  await page.evaluate(() => document.addEventListener('session-purge-done', ({ target }) => target.remove()))
  await app.dialog.confirm()
  await expect.poll(() => app.getEventNames()).toEqual(['open', 'done', 'close', 'resolved'])
  expect.soft(await getResolvedOutcomes(app)).toMatchObject([{ outcome: 'deleted' }])

  for (const interfere of [(confirm) => document.body.append(confirm), (confirm) => confirm.parentNode.remove()]) {
    app = await openManager()
    const releaseRequests = await holdRequests(page, 'delete')
    await app.dialog.getButton('Delete').click()
    await page.locator('#confirm').evaluate(interfere)
    releaseRequests()
    await expect.poll(() => app.getEventNames()).toEqual(['open', 'close', 'done', 'resolved'])
    expect.soft(await getResolvedOutcomes(app)).toMatchObject([{ outcome: 'deleted' }])
  }
})

test('a result that comes while the manager is closed is shown when it is opened', async ({ dsh, page }) => {
  await archive(dsh, await makeSession(dsh, { title: 'Unwatched' }))
  const app = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await page.clock.install()
  const releaseRequests = await holdRequests(page, 'delete')
  await app.manager.clickRowAction('Unwatched', 'Delete')
  await app.dialog.getButton('Delete').click()
  const manager = await app.manager.root.elementHandle()
  await manager.evaluate((element) => element.remove())

  releaseRequests()
  await expect.poll(() => app.getEventNames()).toContain('done')
  await page.clock.fastForward(60_000)
  await manager.evaluate((element) => document.body.append(element))

  await expect(app.dialog.notice).toContainText(/Deleted “.Unwatched.”/)
  await expect(app.dialog.notice).toBeHidden()
})

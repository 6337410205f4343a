// Searching and reading, through the manager's screens.
import { appendFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { EmbedderDriver, MANAGER } from '../../drivers/embedder.ts'
import { holdRequests, runWhileSuspended } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { listFiles, getLogPath, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { makeSessionsWithKey, SAMPLE_KEY } from '../../harness/sample-sessions.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { hashAllData, buildLongOutputCommand, purge, writePreset } from '../../helpers.ts'

const NONE = 'No session has this text'
const embedManager = (page, dsh) => EmbedderDriver.open(page, dsh.url, '<session-purge-manager first-view="all">')

test('a pasted key is found in a chat, its fork and an archived tool output, and ends up nowhere', async ({
  dsh,
  openTab,
}) => {
  await makeSessionsWithKey(dsh)
  await makeSession(dsh, { workspace: 'shop', title: 'Innocent' })
  expect(searchDisk(dsh, SAMPLE_KEY).filter((path) => path.endsWith('.zstd'))).toHaveLength(3)
  const app = await openTab()
  const urls = []
  app.page.on('request', (request) => urls.push(request.url()))
  const manager = await app.openManagerFrom('Innocent')

  await expect(manager.search).toBeFocused()
  await app.page.keyboard.type(SAMPLE_KEY.toUpperCase())
  await expect(manager.searchStatus).toContainText('Found in 3 sessions.')
  await expect(manager.getRow('Payments, with refunds').locator('.snippet').first()).toHaveText(/You\s+Here is our key/)
  await expect(manager.getRow('Why is the port wrong?').locator('.snippet')).toHaveText([/Tool output.*PAYMENT_KEY=/s])
  await expect(manager.getRow('Set up payments').locator('mark').first()).toHaveText(SAMPLE_KEY)
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await app.dialog.getButton('Delete').click()
  await expect(app.dialog.root).toContainText('Deleted 3 sessions')
  await app.dialog.confirm('Close')

  await expect(manager.searchStatus).toContainText(`${NONE} any more.`)
  expect([...searchDisk(dsh, SAMPLE_KEY), ...searchDisk(dsh, SAMPLE_KEY.toUpperCase())]).toEqual([])
  const stored = await app.page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, location.href, history.state]),
  )
  expect(`${stored} ${urls}`.toLowerCase()).not.toContain(SAMPLE_KEY)
  await expect(manager.search).toHaveAttribute('autocomplete', 'off')
  await app.page.getByRole('button', { name: 'Close', exact: true }).click()
  await app.openManagerFrom('Innocent')
  await expect(manager.search).toHaveValue('')
  await expect(manager.titles).toHaveText(['Innocent'])
})

test('it never says that none remain while a view hides a match, or a log could not be searched', async ({
  dsh,
  page,
}) => {
  await archive(dsh, await makeSession(dsh, { title: 'Archived one', prompt: 'The word is zebra' }))
  await makeSession(dsh, { title: 'Open one', prompt: 'Another zebra' })
  const broken = await makeSession(dsh, { title: 'Broken' })
  await dsh.restart()
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.search.fill('zebra')
  await manager.clickRowAction('Archived one', 'Delete')
  await dialog.confirm()

  await expect(manager.searchStatus).toContainText(/Found in 1 session\.\s+This view and its filters hide 1 match\./)
  await manager.getButton('Show all matches').click()
  appendFileSync(getLogPath(dsh, broken), 'Garbage, which may hide a zebra')
  await manager.clickRowAction('Open one', 'Delete')
  await dialog.confirm()

  await expect(manager.searchStatus).toContainText('Not found in what could be searched.')
  await expect(manager.searchStatus.getByRole('alert')).toContainText(/1 place could not be searched.*Broken/s)
  await expect(manager.root).not.toContainText(NONE)
})

test('matches outside the list are shown: in a subagent, in one whose session is gone, and in stray output', async ({
  dsh,
  page,
}) => {
  for (const prompt of ['First task', 'Second task']) dsh.model.script(prompt, [{ say: 'I saw a quokka.' }])
  await makeSession(dsh, { title: 'Parent', steps: [bash('true'), subagent('First task')] })
  const dead = await makeSession(dsh, { steps: [subagent('Second task'), bash(buildLongOutputCommand('wombat'))] })
  await dsh.restart(() => rmSync(getSessionDirectory(dsh, dead), { recursive: true }))
  const { manager, dialog } = await embedManager(page, dsh)

  await manager.search.fill('quokka')
  await expect(manager.rows).toHaveCount(2)
  await manager.root.getByRole('button', { name: /^Model, in the subagent/ }).click()
  await expect(manager.reader).toContainText(/Subagent of “.Parent.”.*Prompt.*First task.*I saw a quokka/s)
  await page.keyboard.press('Escape')
  await manager.selectAll.check()
  await manager.getButton('Delete selected').click()
  await dialog.getButton('Delete').click()
  await dialog.confirm('Close')
  await expect(manager.searchStatus).toContainText(`${NONE} any more.`)
  expect(searchDisk(dsh, 'quokka')).toEqual([])

  await manager.search.fill('wombat')
  await expect(manager.searchStatus.getByRole('alert')).toContainText(/also in 2 files of command output.*dsh-spill/s)
})

test('titles match at once, an old search is aborted, and one that fails or stalls claims nothing', async ({
  dsh,
  page,
}) => {
  await makeSession(dsh, { title: 'Apple pie', prompt: 'BEGIN KEY\nabc123\nEND KEY' })
  await makeSession(dsh, { title: 'Dessert', prompt: 'An apple a day' })
  const { manager } = await embedManager(page, dsh)
  const releaseRequests = await holdRequests(page, 'search')
  const sent = page.waitForRequest('**/search')
  await manager.search.fill('apple')
  await expect(manager.titles).toHaveText(['Apple pie'])
  await sent
  const aborted = page.waitForEvent('requestfailed')
  await manager.search.fill('apple a')
  expect((await aborted).postDataJSON()).toEqual({ text: 'apple' })
  releaseRequests()
  await expect(manager.titles).toHaveText(['Dessert', 'Apple pie'])

  await page.route('**/search', (route) => route.fulfill({ body: '{"progress":{"done":1,"spared":0,"total":2}}\n' }), {
    times: 1,
  })
  await manager.search.fill('day')
  await expect(manager.searchStatus).toContainText('The search did not finish')
  await runWhileSuspended(dsh, async () => {
    await manager.getButton('Retry').click()
    await expect(manager.alert).toBeVisible()
    await expect(manager.searchStatus).toHaveText('Searching conversations…')
  })
  await expect(manager.titles).toHaveText(['Dessert'])

  await manager.search.fill('x'.repeat(1001))
  await expect(manager.searchStatus.or(manager.root.getByRole('alert'))).toContainText('the limit is 1,000 characters')
  await manager.search.clear()
  await page.context().grantPermissions(['clipboard-write'])
  await page.evaluate(() => navigator.clipboard.writeText('BEGIN KEY\r\nabc123\r\n'))
  await manager.search.press('ControlOrMeta+v')
  await expect(manager.titles).toHaveText(['Apple pie'])
})

test('a snippet opens the conversation at its hit, paged and as text, and no file changes', async ({ dsh, page }) => {
  const preset = await writePreset(dsh, 'retired')
  const markup = '<img src=x onerror="alert(1)"> **bold**'
  const id = await makeSession(dsh, { title: 'Long', prompt: markup, agentPreset: 'retired' })
  for (let turn = 1; turn < 45; turn++) {
    const steps = turn === 20 ? [bash('echo plain'), bash('echo pan""golin')] : []
    await chat(dsh, id, { prompt: `Question ${turn}`, steps })
  }
  await archive(dsh, id)
  await dsh.restart(() => rmSync(preset, { recursive: true }))
  const readModificationTimes = () => listFiles(join(dsh.home, 'sessions')).map((path) => statSync(path).mtimeMs)
  const before = [hashAllData(dsh), readModificationTimes()]
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)

  await manager.search.fill('PANGOLIN')
  const snippet = manager.root.locator('.snippet')
  await snippet.click()
  await expect(manager.reader.locator('mark')).toHaveText('pangolin')
  await expect(manager.reader.locator('mark')).toBeInViewport()
  await expect(manager.reader.locator('details[open]')).toHaveText([/Tool output\s+bash.*pangolin/s])
  await expect(manager.reader.locator('details:not([open])', { hasText: 'plain' })).toHaveCount(2)
  await manager.getButton('Earlier messages').click()
  await expect(manager.reader.locator('.person .text').first()).toHaveText(markup)
  await expect(manager.reader.locator('img')).toHaveCount(0)
  await expect(manager.reader.locator(':focus')).toHaveCount(1)
  await page.keyboard.press('Escape')
  await expect(snippet).toBeFocused()
  await page.keyboard.press('Escape')
  await manager.clickRowAction('Long', 'Read')
  await expect(manager.reader.getByText('Question 44')).toBeInViewport()
  await expect(manager.getButton('Later messages')).toHaveCount(0)
  expect([hashAllData(dsh), readModificationTimes()]).toEqual(before)

  await manager.reader.getByRole('button', { name: 'Restore' }).click()
  await expect(manager.reader).toContainText(/Restored “.Long.”/)
  await manager.reader.getByRole('button', { name: 'Delete' }).click()
  await dialog.confirm()
  await expect(manager.reader).toHaveCount(0)
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a damaged session can be read, and one that was deleted elsewhere no longer can', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { title: 'Torn', prompt: 'Still here' })
  await makeSession(dsh, { title: 'Sound' })
  await dsh.restart(() => appendFileSync(getLogPath(dsh, id), Buffer.alloc(300)))
  const { manager } = await embedManager(page, dsh)
  await manager.getButton('Damaged').click()
  await expect(manager.titles).toHaveText(['Torn'])

  await manager.clickRowAction('Torn', 'Read')
  await expect(manager.reader).toContainText(/messages may be missing.*Still here/s)
  await purge(dsh, id)
  await page.evaluate(() => dispatchEvent(new Event('focus')))

  await expect(manager.reader).toContainText('That session no longer exists.')
  await expect(manager.reader).not.toContainText('Still here')
})

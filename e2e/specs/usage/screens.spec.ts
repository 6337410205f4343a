// Disk use, through the manager's screens.
import { existsSync, statSync, utimesSync } from 'node:fs'
import { EmbedderDriver } from '../../drivers/embedder.ts'
import { holdRequests, dropResponse } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { listFiles, getLogPath, searchDisk } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { bash } from '../../harness/model.ts'
import { LARGE_SESSION, makeLargeSession } from '../../harness/sample-sessions.ts'
import { chat, makeSession } from '../../harness/sessions.ts'
import { writeStrayUpload } from '../../harness/strays.ts'
import { listSessionIds, buildLongOutputCommand, makeWorkingSession } from '../../helpers.ts'

const embedManager = (page, dsh) => EmbedderDriver.open(page, dsh.url, '<session-purge-manager first-view="all">')

const countBytesOnDisk = (dsh) =>
  [dsh.home, dsh.tmp].flatMap(listFiles).reduce((sum, path) => sum + statSync(path).size, 0)

async function readDisplayedBytes(locator) {
  await expect(locator).toHaveText(/^[\d.]+ [kM]B$/)
  const [amount, unit] = (await locator.textContent()).split(' ')
  return amount * { kB: 1e3, MB: 1e6 }[unit]
}

test('a session with 40 MB outside its log comes first, and its size is within 2% of what is freed', async ({
  dsh,
  openTab,
}) => {
  const id = await makeLargeSession(dsh)
  await makeSession(dsh, {
    title: 'Wordy',
    steps: [{ say: crypto.getRandomValues(Buffer.alloc(60_000)).toString('hex') }],
  })
  expect(statSync(getLogPath(dsh, id)).size).toBeLessThan(50_000)
  const app = await openTab()
  const manager = await app.openManager('All')

  await manager.selectFilter('Sort', 'Largest first')
  await expect(manager.titles).toHaveText([LARGE_SESSION, 'Wordy'])
  const shown = await readDisplayedBytes(manager.getRow(LARGE_SESSION).locator('.size'))
  expect(await readDisplayedBytes(manager.total)).toBeGreaterThanOrEqual(shown)
  const getLargestShare = (name) => manager.root.getByRole('list', { name }).getByRole('listitem').first()
  await expect(getLargestShare('By workspace')).toHaveText(/blog 40(\.\d)? MB/)
  await expect(getLargestShare('By kind')).toHaveText(/Long command output 40(\.\d)? MB/)
  const before = countBytesOnDisk(dsh)
  await manager.clickRowAction(LARGE_SESSION, 'Delete')
  await app.dialog.confirm()

  const freed = before - countBytesOnDisk(dsh)
  expect(freed).toBeGreaterThan(40e6)
  expect(Math.abs(shown - freed) / freed).toBeLessThan(0.02)
  expect(await readDisplayedBytes(manager.total)).toBeLessThan(1e6)
})

for (const width of [1280, 390]) {
  test(`at ${width} px, sizes fill in after the list, and neither they nor a selection move a row`, async ({
    dsh,
    page,
  }) => {
    for (const workspace of ['one', 'two']) await makeWorkingSession(dsh, workspace, { workspace })
    await page.setViewportSize({ width, height: 800 })
    const releaseRequests = await holdRequests(page, 'usage')
    const { manager } = await embedManager(page, dsh)
    await expect(manager.rows).toHaveCount(2)
    await expect(manager.root).not.toContainText(/\d [kM]B/)
    const bounds = await manager.rows.last().boundingBox()

    releaseRequests()
    expect(await readDisplayedBytes(manager.rows.last().locator('.size'))).toBeGreaterThan(400_000)
    await manager.selectAll.check()
    await expect(manager.root).toContainText('2 selected, at least')
    expect(await manager.rows.last().boundingBox()).toEqual(bounds)
  })
}

test('"Largest first" runs across workspaces, and a new order waits for the pointer to leave', async ({
  dsh,
  page,
}) => {
  const ids = await growHome(dsh, { count: 300 })
  for (const [index, times] of [
    [250, 3],
    [251, 2],
  ])
    await chat(dsh, ids[index], { steps: Array(times).fill(bash(buildLongOutputCommand('x'))) })
  const { manager } = await embedManager(page, dsh)
  await manager.selectFilter('Sort', 'Largest first')
  await expect(manager.titles.nth(0)).toHaveText('Session 250')
  await expect(manager.titles.nth(1)).toHaveText('Session 251')

  await manager.rows.first().hover()
  await chat(dsh, ids[251], { steps: Array(3).fill(bash(buildLongOutputCommand('x'))) })
  await manager.root.evaluate((element) => element.refresh())
  await expect(manager.getRow('Session 251').locator('.size')).toHaveText(/^2\.\d MB/)
  await expect(manager.titles.first()).toHaveText('Session 250')
  await manager.search.hover()
  await expect(manager.titles.first()).toHaveText('Session 251')

  await page.route('**/usage?*', (route) => route.abort())
  await manager.getButton('Refresh').click()
  await expect(manager.total).toHaveText('Not measured')
  await expect(manager.root).not.toContainText(/\d [kM]B/)
})

test('a row unfolds to its subagents, and one is deleted by itself', async ({ dsh, page }) => {
  const id = await makeWorkingSession(dsh, 'Family')
  const { manager, dialog } = await embedManager(page, dsh)
  await manager.clickRowAction('Family title', '2 subagents')
  await manager.getButton(/^1 subagent/).click()
  await expect(manager.rows).toHaveCount(3)
  expect(await readDisplayedBytes(manager.rows.last().locator('.size'))).toBeGreaterThan(0)

  await manager.rows
    .last()
    .getByRole('button', { name: /^Delete/ })
    .click()
  await dialog.confirm()

  await expect(manager.rows).toHaveCount(2)
  await expect(manager.getRow('Family title')).toContainText('1 subagent')
  expect(await listSessionIds(dsh)).toEqual(expect.arrayContaining([id]))
  expect(searchDisk(dsh, '"origin":"subagent"').filter((path) => path.endsWith('.zstd'))).toHaveLength(1)
})

test('stray files go only when checked and confirmed, and one that is in use again stays', async ({ dsh, page }) => {
  await makeSession(dsh)
  const [checked, touched, unchecked] = ['Ticked', 'Touched', 'Unticked'].map((text) => writeStrayUpload(dsh, text))
  const { manager, dialog } = await embedManager(page, dsh)
  const getCheckbox = (path) => manager.root.getByRole('checkbox', { name: path })
  await manager.getButton('Leftovers').click()
  await expect(manager.getButton('Delete selected files')).toBeDisabled()
  for (const path of [checked, touched]) await getCheckbox(path).check()
  await manager.getButton('Delete selected files').click()
  await expect(dialog.root).toContainText('Delete 2 files?')
  await page.keyboard.press('Escape')
  await expect(manager.getButton('Delete selected files')).toBeFocused()
  expect([checked, touched, unchecked].map(existsSync)).toEqual([true, true, true])

  utimesSync(touched, new Date(), new Date())
  await manager.getButton('Delete selected files').click()
  await dialog.confirm()
  await expect(manager.notice).toContainText(/Deleted 1 file and freed .* Kept 1 file/)
  expect([checked, touched, unchecked].map(existsSync)).toEqual([false, true, true])

  await dropResponse(page, 'remove-files')
  await getCheckbox(unchecked).check()
  await manager.getButton('Delete selected files').click()
  await dialog.confirm()
  await expect(manager.root.getByRole('alert')).toContainText('may have been done')
  await expect(getCheckbox(unchecked)).toHaveCount(0)
})

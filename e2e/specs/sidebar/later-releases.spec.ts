// The browser half in a stand-in for later releases' pages. The sessions and the host are the real DSH's.
import { join } from 'node:path'
import { bundleScript } from '../../../examples/bundle.js'
import { AppDriver } from '../../drivers/app.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { CHECKOUT } from '../../harness/install.ts'
import { makeSession } from '../../harness/sessions.ts'
import { listSessionIds, purge } from '../../helpers.ts'
import { listTrashedIds } from '../../trash-helpers.ts'

let reactBundle

test.beforeAll(async () => {
  reactBundle = await bundleScript(new URL('../../stand-ins/react-globals.js', import.meta.url))
})

async function openLaterPage(dsh, page, query = '') {
  await page.route('**/later.html*', (route) =>
    route.fulfill({ path: join(CHECKOUT, 'e2e/stand-ins/later-page.html') }),
  )
  await page.route('**/client.js', (route) => route.fulfill({ path: join(CHECKOUT, 'lib/client.js') }))
  await page.route('**/react-globals.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: reactBundle }),
  )
  await page.goto(`${dsh.url}/later.html${query}`)
  expect(await page.evaluate(() => window.React.version)).toMatch(/^19\./)
  return new AppDriver(page)
}

const getDeleteItems = (page) => page.getByRole('menuitem', { name: 'Delete session' })

test('with no menu of its own, keyed rows get ours, and "⋯" has the item too', async ({ dsh, page }) => {
  const ids = [
    await makeSession(dsh, { title: 'One', sessionId: 'session:a b' }),
    await makeSession(dsh, { title: 'Two' }),
  ]
  const app = await openLaterPage(dsh, page)
  for (const title of ['New Session', 'A workspace']) {
    await app.getRow(title).click({ button: 'right' })
    await expect(getDeleteItems(page)).toHaveCount(0)
  }

  await app.deleteSession('One')
  await app.getRow('Two').getByRole('button', { name: 'More' }).click()
  await page.locator('#dsh-menu').getByRole('menuitem', { name: 'Delete session' }).click()
  await expect(page.locator('#dsh-menu')).toHaveCount(0)
  await app.dialog.confirm()

  await expect(page.getByText(/One|Two/)).toHaveCount(0)
  expect(ids.flatMap((id) => searchDisk(dsh, id))).toEqual([])
})

test('where DSH has its own menu, ours stays shut and the item is in theirs once', async ({ dsh, page }) => {
  const ids = [await makeSession(dsh, { title: 'One' }), await makeSession(dsh, { title: 'Two' })]
  const app = await openLaterPage(dsh, page, '?native')

  await app.getRow('One').click({ button: 'right' })
  await expect(getDeleteItems(page)).toHaveCount(1)
  await expect(app.menuItem).toBeHidden()
  await getDeleteItems(page).click()
  await app.dialog.confirm()

  // A search result has no menu of DSH's.
  await app.deleteSession('Found: Two')
  expect(ids.flatMap((id) => searchDisk(dsh, id))).toEqual([])
})

test("in DSH's menu our items stand under our name, and one moves the selection to the trash", async ({
  dsh,
  page,
}) => {
  const ids = [await makeSession(dsh, { title: 'One' }), await makeSession(dsh, { title: 'Two' })]
  const app = await openLaterPage(dsh, page, '?native')
  await app.selectRows('One', 'Two')
  await app.getRow('One').click({ button: 'right' })
  await expect(page.locator('#dsh-menu')).toContainText(/Session Purge.*Move 2 sessions to trash.*Delete 2 sessions…/)
  await page.getByRole('menuitem', { name: 'Move 2 sessions to trash' }).click()
  await expect(app.dialog.undo).toBeVisible()
  expect(await listTrashedIds(dsh)).toEqual(ids.toSorted())
})

for (const [method, query, openMenu] of [
  ['right-click', '?native', (row) => row.click({ button: 'right' })],
  ['"⋯"', '', (row) => row.getByRole('button', { name: 'More' }).click()],
]) {
  test(`our item in DSH's menu, opened by ${method}, acts on the selection`, async ({ dsh, page }) => {
    const ids = {}
    for (const title of ['One', 'Two', 'Three', 'Four']) ids[title] = await makeSession(dsh, { title })
    const app = await openLaterPage(dsh, page, query)
    const item = page.locator('#dsh-menu').getByRole('menuitem', { name: /^Delete/ })

    await app.selectRows('One', 'Two')
    await openMenu(app.getRow('Four'))
    await expect(item).toHaveText('Delete session…')
    await expect(app.selectedRows).toHaveCount(0)

    await app.selectRows('One', 'Two', 'Three')
    await openMenu(app.getRow('One'))
    await expect(item).toHaveText('Delete 3 sessions…')
    await page.evaluate((id) => window.dropRow(id), ids.Two)
    await expect(item).toHaveText('Delete 2 sessions…')
    await expect(page.getByRole('main')).toHaveText('Nothing shown')
    await item.click()
    await app.dialog.confirmBatch(2)
    expect((await listSessionIds(dsh)).toSorted()).toEqual([ids.Two, ids.Four].toSorted())
  })
}

for (const [whose, query, menu] of [
  ['our', '', 'session-purge-menu'],
  ["DSH's", '?native', '#dsh-menu'],
]) {
  test(`a keyed workspace row has "Clean up…" in ${whose} menu`, async ({ dsh, page }) => {
    for (const workspace of ['app', 'site']) await makeSession(dsh, { title: `In ${workspace}`, workspace })
    const app = await openLaterPage(dsh, page, query)
    await app.getRow('site').click({ button: 'right' })
    await expect(page.getByRole('menuitem')).toHaveText(['Clean up…'])
    await page.locator(menu).getByRole('menuitem').click()
    await expect(app.manager.titles).toHaveText(['In site'])
  })
}

for (const method of ['clearMain', 'startSession']) {
  test(`a tab leaves a session deleted elsewhere by ${method}, and clears only its keys`, async ({ dsh, page }) => {
    const [id, released] = [await makeSession(dsh, { title: 'Shown' }), await makeSession(dsh, { title: 'Released' })]
    const app = await openLaterPage(dsh, page, '?native')
    const getStorageKeys = (owner) => [
      ...[
        'conversation',
        'user-questions.drafts.v1',
        'sidebar-right.v1',
        'sidebar-browser.v1',
        'schedule.task-tab.v1',
        'yet-unknown.v1',
      ].map((store) => `dsh.${store}.${owner}`),
      `dsh.terminal.binding.v1.["${owner}","t"]`,
    ]
    const kept = [...getStorageKeys(released), 'dsh.sessions.current', `dsh.terminal.close.v1.${id}`]
    await page.evaluate(
      ([keys, name]) => {
        for (const key of keys) localStorage.setItem(key, '{"draft":"text"}')
        localStorage.setItem('dsh.conversation.contentWidth', '800')
        window.services.uiWorkspace = { [name]: window.services.uiWorkspace.clearMain }
      },
      [[...getStorageKeys(id), ...kept], method],
    )
    await page.getByText('Shown', { exact: true }).click()
    await expect(page.getByRole('main')).toHaveText('Showing Shown')

    await purge(dsh, id)
    await page.evaluate((ids) => ids.forEach((each) => window.dropRow(each)), [id, released])

    await expect(page.getByRole('main')).toHaveText('Nothing shown')
    await expect(app.getRow('Released')).toBeVisible()
    await expect
      .poll(() =>
        page.evaluate(() =>
          Object.keys(localStorage)
            .filter((key) => key.startsWith('dsh.'))
            .toSorted(),
        ),
      )
      .toEqual([...kept, 'dsh.conversation.contentWidth'].toSorted())
  })
}

test('DSH sees a modal, and holds its shortcuts back, only while ours is open', async ({ dsh, page }) => {
  await makeSession(dsh, { title: 'One' })
  const app = await openLaterPage(dsh, page)
  // Desktop's shortcuts don't come as key events in the page, so they can't be stopped on their way.
  const pressShortcut = () => page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'F2' })))

  await app.getRow('One').click({ button: 'right' })
  await pressShortcut()
  await app.menuItem.click()
  await pressShortcut()
  await app.dialog.confirm('Cancel')
  await page.getByRole('button', { name: 'Open the manager' }).first().click()
  await app.manager.clickRowAction('One', 'Delete')
  await app.dialog.confirm('Cancel')
  await pressShortcut() // The window is still open.
  await page.keyboard.press('Escape')
  await expect(page.locator('output')).toHaveText('0')

  await pressShortcut()
  await expect(page.locator('output')).toHaveText('1')
})

test("the manager opens from DSH's menu and from either mount of its section, and opens a new session", async ({
  dsh,
  page,
}) => {
  await makeSession(dsh, { title: 'One' })
  const app = await openLaterPage(dsh, page, '?native')
  const { manager } = app
  const openFrom = (name) =>
    page.getByRole('region', { name }).getByRole('button', { name: 'Open the manager' }).click()
  for (const open of [() => app.openManagerFrom('One'), () => openFrom('Plugins')]) {
    await open()
    await expect(manager.titles).toHaveText(['One'])
    await page.keyboard.press('Escape')
    await expect(manager.root).toHaveCount(0)
  }

  await openFrom('Settings')
  await manager.clickRowAction('One', 'Continue with a preset')
  await manager.getButton('Continue').click()
  await expect(manager.rows).toHaveCount(2)
  await expect(app.getRow('One')).toHaveCount(1) // This page hasn't heard of the new one.
  await manager.getButton('Open').click()

  await expect(page.getByRole('main')).toHaveText('Showing One')
  await expect(manager.root).toHaveCount(0)
  await expect(page.getByRole('region', { name: 'Settings' })).toHaveCount(0)
  await expect(page.getByRole('region', { name: 'Plugins' })).toBeVisible()
})

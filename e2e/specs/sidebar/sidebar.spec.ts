// Selecting several of the sidebar's rows, and a workspace's menu.
import { AxeBuilder } from '@axe-core/playwright'
import { AppDriver } from '../../drivers/app.ts'
import { EmbedderDriver, MENU_AND_DIALOG, buildRowsMarkup } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, makeSession, makeWorkspace } from '../../harness/sessions.ts'
import { listSessionIds } from '../../helpers.ts'

/** Gives their ids by title. The sidebar has them in this order. */
async function makeRows(dsh, titles = ['A1', 'B2', 'C3', 'D4']) {
  const ids = {}
  for (const title of titles.toReversed()) ids[title] = await makeSession(dsh, { title })
  return ids
}

const expectSelected = (app, titles) =>
  expect(app.page.getByRole('treeitem', { checked: true })).toHaveText(titles.map((title) => new RegExp(title)))

const openRow = ({ page }) => page.getByRole('treeitem', { selected: true })

test('of 300 sessions, 15 adjacent ones are asked about in four clicks, and only they go', async ({ dsh, openTab }) => {
  test.slow()
  const ids = await growHome(dsh, { count: 300 })
  const app = await openTab()
  await app.showOneList()
  const rows = app.page.getByRole('treeitem').getByText(/^Session \d+$/)
  await expect(rows).toHaveCount(300)
  const titles = await rows.allTextContents()
  const inOrder = titles.map((title) => ids[Number(title.replace('Session ', ''))])
  const hashNeighbours = () => hashFiles(getSessionDirectory(dsh, inOrder[9]), getSessionDirectory(dsh, inOrder[25]))
  const before = hashNeighbours()

  await app.selectRows(titles[0])
  await app.selectRangeTo(titles[299])
  await expect(app.selectedRows).toHaveCount(300)

  await app.getRow(titles[10]).click()
  await app.selectRangeTo(titles[24])
  await app.getRow(titles[17]).click({ button: 'right' })
  await expect(app.menuItem).toHaveText('Delete 15 sessions…')
  await expect(app.getRow(titles[10])).toHaveAttribute('aria-selected', 'true')
  await app.menuItem.click()
  await app.dialog.confirmBatch(15)

  const left = new Set(await listSessionIds(dsh))
  expect(inOrder.filter((id) => !left.has(id))).toEqual(inOrder.slice(10, 25))
  expect([inOrder[10], inOrder[24]].flatMap((id) => searchDisk(dsh, id))).toEqual([])
  expect(hashNeighbours()).toEqual(before)
  await expect(app.selectedRows).toHaveCount(0)
})

test('clicks select without opening, and Esc, a plain click or the menu of another row ends it', async ({
  dsh,
  openTab,
}) => {
  const ids = await makeRows(dsh)
  const app = await openTab()
  const { page } = app
  await page.evaluate(() => {
    window.escapes = 0
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && window.escapes++, true)
  })
  await app.selectRows('A1', 'B2', 'D4', 'B2')
  await expectSelected(app, ['A1', 'D4'])
  await expect(page.locator('session-purge-menu [aria-live]')).toHaveText('2 selected')
  await expect(openRow(app)).toHaveText('New Session')

  // Leaving the menu or the dialog leaves the selection.
  await app.getRow('A1').click({ button: 'right' })
  await page.keyboard.press('Escape')
  await app.openDeleteDialog('D4')
  await app.dialog.confirm('Cancel')
  await expectSelected(app, ['A1', 'D4'])
  await page.evaluate(() => (window.escapes = 0))
  await page.keyboard.press('Escape')
  await expectSelected(app, [])
  await page.keyboard.press('Escape')
  expect(await page.evaluate(() => window.escapes)).toBe(1)

  for (const target of [app.composer, app.getRow('A1')]) {
    await app.selectRows('A1', 'B2')
    await expectSelected(app, ['A1', 'B2'])
    await target.click()
    await expectSelected(app, [])
  }
  await expect(openRow(app)).toContainText('A1')

  await app.selectRangeTo('C3')
  await expectSelected(app, ['A1', 'B2', 'C3'])
  await app.getRow('D4').click({ button: 'right' })
  await expectSelected(app, [])
  await expect(app.menuItem).toHaveText('Delete session…')
  await app.menuItem.click()
  await app.dialog.confirm()
  const left = await listSessionIds(dsh)
  expect(Object.keys(ids).filter((title) => !left.includes(ids[title]))).toEqual(['D4'])
})

test('the keyboard selects from the row that has the focus', async ({ dsh, openTab }) => {
  const ids = await makeRows(dsh)
  const app = await openTab()
  const pressKeys = async (...keys) => {
    for (const key of keys) await app.page.keyboard.press(key)
  }
  await app.selectRows('A1')
  await pressKeys('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowUp')
  await expectSelected(app, ['A1', 'B2'])
  await pressKeys('Control+ArrowDown', 'Control+ArrowDown', 'Control+ArrowDown', 'Control+Space')
  await expectSelected(app, ['A1', 'B2', 'D4'])
  await pressKeys('Shift+F10', 'ArrowDown', 'Enter')
  await app.dialog.confirmBatch(3)
  const left = await listSessionIds(dsh)
  expect(Object.keys(ids).filter((title) => left.includes(ids[title]))).toEqual(['C3'])
})

test('a row that another tab archives or deletes leaves the selection, also under an open menu', async ({
  dsh,
  openTab,
}) => {
  const ids = await makeRows(dsh, ['A1', 'B2', 'C3', 'D4'])
  const [other, app] = [await openTab(), await openTab()]
  await app.selectRows('A1')
  await app.selectRangeTo('D4')
  await other.deleteSession('D4')
  await expectSelected(app, ['A1', 'B2', 'C3'])

  await app.getRow('A1').click({ button: 'right' })
  await expect(app.menuItem).toHaveText('Delete 3 sessions…')
  await other.moveToTrash('B2')
  await expect(app.menuItem).toHaveText('Delete 2 sessions…')
  await other.moveToTrash('A1')
  await expect(app.menuItem).toBeHidden()

  await dsh.route('/restore', { sessionIds: [ids.A1, ids.B2] })
  await expect(app.getRow('B2')).toBeVisible()
  await expectSelected(app, ['C3'])
})

test('a row that is folded away or filtered out does not come back selected', async ({ dsh, openTab }) => {
  await makeRows(dsh)
  const app = await openTab()
  const { page } = app
  // With no click, which would end the selection by itself.
  const toggleWorkspace = () => app.getRow('app').click({ modifiers: ['Shift'] })
  await app.selectRows('A1', 'B2')
  await toggleWorkspace()
  await expect(app.getRow('A1')).toHaveCount(0)
  await toggleWorkspace()
  await expect(app.getRow('A1')).toBeVisible()
  await expectSelected(app, [])

  await page.getByRole('button', { name: 'Search sessions' }).click()
  await app.selectRows('A1', 'B2')
  await page.getByPlaceholder('Search sessions').fill('B2')
  await expect(app.getRow('A1')).toHaveCount(0)
  await expectSelected(app, ['B2'])
  await page.getByPlaceholder('Search sessions').fill('')
  await expect(app.getRow('A1')).toBeVisible()
  await expectSelected(app, ['B2'])
})

test('on a Mac, Cmd-click selects and Ctrl-click is left to the context menu', async ({ dsh, context, openTab }) => {
  await makeRows(dsh, ['A1', 'B2'])
  await context.addInitScript(() => Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }))
  const app = await openTab()
  for (const title of ['A1', 'B2']) await app.getRow(title).click({ modifiers: ['Meta'] })
  // What Safari sends for it.
  for (const type of ['mousedown', 'contextmenu', 'click'])
    await app.getRow('A1').dispatchEvent(type, { ctrlKey: true })
  await expect(app.menuItem).toHaveText('Delete 2 sessions…')
  await expectSelected(app, ['A1', 'B2'])
})

test('"Clean up…" opens the manager on that workspace, whatever it showed before', async ({ dsh, openTab }) => {
  await makeWorkspace(dsh, 'empty')
  await archive(dsh, await makeSession(dsh, { title: 'Shelved', workspace: 'site' }))
  await makeSession(dsh, { title: 'Landing page', workspace: 'site' })
  await makeRows(dsh, ['A1', 'B2'])
  const app = await openTab()
  const { page, manager } = app
  const openCleanUp = async (title) => {
    await app.getRow(title).click({ button: 'right' })
    await expect(page.getByRole('menuitem')).toHaveText(['Clean up…'])
    await expect(app.selectedRows).toHaveCount(0)
    await page.getByRole('menuitem').click()
  }

  await app.selectRows('A1', 'B2')
  await openCleanUp('site')
  await expect(manager.titles).toHaveText(['Landing page', 'Shelved'])
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/sidebar-clean-up.png` })
  await manager.getButton('Archived').click()
  await manager.days.fill('30')
  await page.keyboard.press('Escape')
  await expect(app.getRow('site')).toBeFocused()

  await openCleanUp('app')
  await expect(manager.titles).toHaveText(['A1', 'B2'])
  await page.keyboard.press('Escape')
  await openCleanUp('empty')
  await expect(manager.root).toContainText('This workspace has no sessions.')
})

test('an embedded menu selects only if it is asked to, and then selects no text', async ({ dsh, page }) => {
  const ids = await makeRows(dsh, ['A1', 'B2', 'C3'])
  const app = await EmbedderDriver.open(page, dsh.url, buildRowsMarkup(ids) + MENU_AND_DIALOG)
  const menu = page.locator('session-purge-menu')
  await menu.evaluate((element) => {
    element.append('Shred')
    window.clicks = 0
    document.querySelector('ul').addEventListener('click', () => window.clicks++)
    document.addEventListener('session-purge-select', ({ detail }) => (window.selected = detail.sessionIds))
  })
  await app.selectRows('A1', 'B2')
  await expect(app.selectedRows).toHaveCount(0)

  await menu.evaluate((element) => element.setAttribute('selectable', ''))
  await app.getRow('C3').click()
  await app.selectRangeTo('A1')
  const seen = await page.evaluate(() => [window.clicks, String(getSelection()), window.selected])
  expect(seen).toEqual([3, '', [ids.C3, ids.B2, ids.A1]])

  await app.getRow('B2').evaluate((row) => (row.hidden = true))
  await app.getRow('A1').click({ button: 'right' })
  await expect(app.menuItem).toHaveAccessibleName('Delete 2 sessions…')
  await menu.evaluate((element) => element.removeAttribute('selectable'))
  await expect(app.selectedRows).toHaveCount(0)
  await app.getRow('A1').click({ button: 'right' })
  await expect(app.menuItem).toHaveAccessibleName('Shred')
})

for (const [name, label, options] of [
  ['light', 'Delete 3 sessions…', { colorScheme: 'light' }],
  ['dark-zh', '删除 3 个会话…', { colorScheme: 'dark', locale: 'zh' }],
  ['narrow-zh', '删除 3 个会话…', { colorScheme: 'light', locale: 'zh' }],
  ['narrow-dark', 'Delete 3 sessions…', { colorScheme: 'dark' }],
  ['forced', 'Delete 3 sessions…', { colorScheme: 'dark', contextOptions: { forcedColors: 'active' } }],
]) {
  test.describe(() => {
    test.use(options)

    test(`selected rows stand out and pass axe: ${name}`, async ({ dsh, page }) => {
      await makeRows(dsh)
      const app = await new AppDriver(page).open(dsh.url)
      await app.getRow('D4').click()
      if (name.startsWith('narrow')) {
        await page.setViewportSize({ width: 390, height: 700 })
        await expect(app.getRow('A1')).toBeHidden() // DSH folds its sidebar away first.
        await page.getByRole('button', { name: /^(Open sidebar|打开侧边栏)$/ }).click()
      }
      await app.selectRows('A1')
      await app.selectRangeTo('C3')
      await app.getRow('B2').click({ button: 'right' })
      await expect(app.menuItem).toHaveText(label)
      await expect(app.menuItem).toBeInViewport({ ratio: 1 })
      const getBackgroundColor = (title) => app.getRow(title).evaluate((row) => getComputedStyle(row).backgroundColor)
      expect(await getBackgroundColor('A1')).not.toBe(await getBackgroundColor('D4'))
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/sidebar-${name}.png` })

      // The contrast of DSH's own faint dates is not ours to change.
      const axe = new AxeBuilder({ page }).setLegacyMode().disableRules('color-contrast')
      const { violations } = await axe.include('[data-session-purge-selected], session-purge-menu').analyze()
      expect(violations.map(({ id }) => id)).toEqual([])
    })
  })
}

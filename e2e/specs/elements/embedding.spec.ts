// The elements on pages that were not made for them. Nothing here deletes, so the tests share one DSH.
import { AxeBuilder } from '@axe-core/playwright'
import { EmbedderDriver, MANAGER, MENU_AND_DIALOG, buildRowsMarkup } from '../../drivers/embedder.ts'
import { test as base, expect } from '../../fixtures.ts'
import { Dsh } from '../../harness/dsh.ts'
import { archive, makeSession } from '../../harness/sessions.ts'

const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const dsh = await Dsh.create(process.env.TEMPLATE_HOME)
      await dsh.start()
      const ids = {}
      for (const title of ['One', 'Two', 'Three']) await archive(dsh, (ids[title] = await makeSession(dsh, { title })))
      await use({ url: dsh.url, ids, widget: buildRowsMarkup(ids) + MENU_AND_DIALOG }).finally(() => dsh.dispose())
    },
    { scope: 'worker' },
  ],
  embed: ({ page, site }, use) => use((body, headers) => EmbedderDriver.open(page, site.url, body, headers)),
})

async function findLowContrastText(page, selector) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .include(selector)
    .withRules('color-contrast')
    .analyze()
  return violations.flatMap(({ nodes }) => nodes.map(({ html }) => html))
}

test('the manager has a width in a flex row and in a native dialog, and still fits a narrow one', async ({ embed }) => {
  for (const [body, atLeast, atMost] of [
    [`<div style="display: flex">${MANAGER}</div>`, 500, 1280],
    [`<dialog open>${MANAGER}</dialog>`, 500, 1280],
    [`<div style="display: flex; width: 300px">${MANAGER}</div>`, 300, 300],
  ]) {
    const { manager } = await embed(body)
    await expect(manager.rows).toHaveCount(3)
    const { width } = await manager.root.boundingBox()
    expect.soft(width, body).toBeGreaterThanOrEqual(atLeast)
    expect.soft(width, body).toBeLessThanOrEqual(atMost)
  }
})

test("the elements keep their styles under CSP default-src 'self'", async ({ embed, page }) => {
  const violations = []
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()))
  const { manager, dialog } = await embed(MANAGER, { 'content-security-policy': "default-src 'self'" })
  await expect(manager.rows.first()).toHaveCSS('display', 'grid')
  await expect(manager.root.locator('.bar span').first()).not.toHaveCSS('flex-grow', '0')
  await manager.clickRowAction('One', 'Delete')
  await expect(dialog.root).toHaveCSS('display', 'flex')
  expect(violations).toEqual([])
})

test('the manager is styled inside a shadow root, also once another has gone', async ({ embed, page }) => {
  const { manager } = await embed(`<div><template shadowrootmode="open">${MANAGER}${MANAGER}</template></div>`)
  await manager.root.first().evaluate((element) => element.remove())
  await expect(manager.rows.first()).toHaveCSS('display', 'grid')
  expect(await page.evaluate(() => document.adoptedStyleSheets)).toEqual([])
})

test('the manager can be read on a dark page with no color-scheme', async ({ embed, page }) => {
  const { manager } = await embed(`<style>body { background: #222; color: #eee }</style>${MANAGER}`)
  await expect(manager.rows).toHaveCount(3)
  expect(await findLowContrastText(page, 'session-purge-manager')).toEqual([])
})

test('the manager takes no part in a surrounding form', async ({ embed, page }) => {
  const { manager } = await embed(
    `<form onsubmit="events.push(['submit']); return false">${MANAGER}<button>Save</button></form>`,
  )
  await page.route('**/continue', (route) => route.abort())
  for (const field of [manager.search, manager.days, manager.selectAll]) await field.press('Enter')
  await manager.clickRowAction('One', 'Continue with a preset')
  await manager.getButton('Continue').click()
  expect((await page.evaluate(() => window.events)).filter(([name]) => name === 'submit')).toEqual([])
  expect(
    await page.evaluate(() => [...document.forms[0].elements].filter(({ type }) => !/button/.test(type)).length),
  ).toBe(1)
})

test('a menu outside a modal dialog serves the rows inside it', async ({ embed, page, site }) => {
  const app = await embed(`<dialog id="modal">${buildRowsMarkup(site.ids)}</dialog>${MENU_AND_DIALOG}`)
  await page.locator('#modal').evaluate((modal) => modal.showModal())

  await app.getRow('Two').click({ button: 'right' })
  await expect(app.menuItem).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(app.getRow('Two')).toBeFocused()

  await app.openDeleteDialog('Two')
  await expect(app.dialog.root).toContainText('Two')
  await app.dialog.confirm('Cancel')
  await expect(app.getRow('Two')).toBeFocused()
})

test('a dialog under a hidden ancestor never blocks the page', async ({ embed, page, site }) => {
  const app = await embed(`<button>Outside</button><main hidden>${MENU_AND_DIALOG}</main>`)
  const setHidden = (value) => page.locator('main').evaluate((main, hidden) => (main.hidden = hidden), value)
  await page.locator('#confirm').evaluate((confirm, id) => {
    confirm.sessionId = id
    confirm.show().catch(({ name }) => window.events.push([name]))
  }, site.ids.One)
  await page.getByText('Outside').click()
  expect(await app.getEventNames()).toEqual(['InvalidStateError'])

  await setHidden(false)
  await app.showDialog([site.ids.One])
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await setHidden(true)
  await page.getByText('Outside').click()
  expect((await app.getEventNames()).slice(1)).toEqual(['open', 'close', 'cancel', 'resolved'])
})

test("an icon slot on its own line leaves the menu's label", async ({ embed, site }) => {
  const app = await embed(
    `${buildRowsMarkup(site.ids)}<session-purge-menu>\n  <i slot="icon"></i>\n</session-purge-menu>`,
  )
  await app.getRow('One').click({ button: 'right' })
  await expect(app.menuItem).toHaveAccessibleName('Delete session…')
})

test("the page's text styles stay out", async ({ embed, site }) => {
  const style = '<style>* { color: rgb(1, 255, 1); text-align: right; text-transform: uppercase }</style>'
  const app = await embed(style + site.widget + MANAGER)
  await app.openDeleteDialog('One')
  for (const text of [app.dialog.root.getByText('Stays'), app.manager.titles.first()]) {
    await expect.soft(text).toHaveCSS('color', 'rgb(22, 24, 29)')
    await expect.soft(text).toHaveCSS('text-align', 'start')
    await expect.soft(text).toHaveCSS('text-transform', 'none')
  }
})

/** Overrides browser defaults and styles bare elements, as utility and classless CSS frameworks do. */
const PAGE_RESET = `<style id="reset">
  *, ::before, ::after { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }
  html { font: 20px/2 serif; letter-spacing: 1px; tab-size: 2; text-rendering: geometricPrecision }
  h2, h3, h4, p, ul { margin-bottom: 1rem; color: teal }
  ul li { margin-bottom: 0.5rem; list-style: square }
  section { margin-bottom: 2rem }
  svg { display: block; vertical-align: middle }
  button, [role='group'] { width: 100%; box-shadow: 0 0 0 2px navy }
  input, select { width: 100%; height: 3rem; margin-bottom: 1rem; appearance: none }
  label { display: block; margin-bottom: 0.5rem }
  dialog { min-width: 100%; min-height: 100%; backdrop-filter: blur(4px) }
  [aria-busy='false']::before, .row::after { content: '*' }
</style>`

/** Runs in the page. Returns the computed properties, sizes among them, that differ when `#reset` is disabled. */
function findResetEffects(elements) {
  const readStyles = (isDisabled) => {
    document.querySelector('#reset').disabled = isDisabled
    return elements.map((element) => {
      const style = getComputedStyle(element)
      return new Map([...style].map((property) => [property, style.getPropertyValue(property)]))
    })
  }
  const [expected, actual] = [readStyles(true), readStyles(false)]
  const effects = elements.flatMap(({ localName }, index) =>
    [...actual[index]]
      .filter(([property, value]) => value !== expected[index].get(property))
      .map(([property]) => `${localName}: ${property}`),
  )
  return [...new Set(effects)]
}

test("a page's CSS reset does not change how the manager renders", async ({ embed, page }) => {
  const { manager, dialog } = await embed(
    `${PAGE_RESET}<div style="position: absolute; inset: 0 auto auto 0; width: 1000px">${MANAGER}</div>`,
  )
  const expectSameRendering = async (state) =>
    expect.soft(await manager.root.locator('*').evaluateAll(findResetEffects), state).toEqual([])

  await expect(manager.total).toHaveText(/\d/)
  await expectSameRendering('list')
  await manager.clickRowAction('One', 'Read')
  await expect(manager.entries.first()).toBeVisible()
  await expectSameRendering('reader')
  await page.keyboard.press('Escape')
  await manager.getButton('Rules').click()
  await expect(manager.getButton('Review and save…')).toBeVisible()
  await expectSameRendering('rules')
  await manager.getButton('All').click()
  await manager.clickRowAction('One', 'Delete')
  await expect(dialog.getButton('Delete')).toBeEnabled()
  await expect(dialog.root).not.toContainText('Looking for sessions')
  await expectSameRendering('dialog')
})

test("a page styles the manager's box and its dialog through parts", async ({ embed }) => {
  const { manager, dialog } = await embed(`<style>
    session-purge-manager { --session-purge-surface: rgb(250, 240, 230) }
    session-purge-manager::part(container) { padding: 3px }
    session-purge-manager::part(title) { display: none }
    session-purge-manager::part(delete) { order: 7 }
  </style>${MANAGER}`)
  const container = manager.root.locator('[part="container"]')
  await expect(container).toHaveCSS('padding', '3px')
  await expect(container).toHaveCSS('background-color', 'rgb(250, 240, 230)')
  await expect(manager.root.locator('[part="title"]')).toHaveCSS('display', 'none')
  await manager.clickRowAction('One', 'Delete')
  await expect(dialog.getButton('Delete')).toHaveCSS('order', '7')
})

test('the Delete button can be read in any danger colour', async ({ embed, page, site }) => {
  for (const [scheme, colour] of [
    ['light', 'gold'],
    ['dark', 'darkred'],
    ['light', '#777'],
  ]) {
    const style = `<style>:root { color-scheme: ${scheme}; --session-purge-danger: ${colour} }</style>`
    const app = await embed(style + site.widget)
    await app.openDeleteDialog('One')
    await expect(app.dialog.getButton('Delete')).toBeEnabled()
    expect.soft(await findLowContrastText(page, 'session-purge-confirm'), colour).toEqual([])
    await app.dialog.getButton('Delete').hover()
    expect.soft(await findLowContrastText(page, 'session-purge-confirm'), `${colour}, hovered`).toEqual([])
  }
})

test('in a shadow root, the focus goes from a removed row to its neighbour', async ({ embed, site }) => {
  const app = await embed(`<div><template shadowrootmode="open">${site.widget}</template></div>`)
  await app.deleteSession('Two', 'Cancel')
  await app.getRow('Two').evaluate((row) => row.remove())
  await expect(app.getRow('Three')).toBeFocused()
})

test('the focus keeps its position when the rows are rebuilt', async ({ embed, page, site }) => {
  const { One, Three } = site.ids
  const app = await embed(`<main>${buildRowsMarkup(site.ids)}</main>${MENU_AND_DIALOG}`)
  const replaceRows = (html) => page.locator('main').evaluate((main, markup) => (main.innerHTML = markup), html)

  await app.openDeleteDialog('Two')
  await replaceRows(buildRowsMarkup(site.ids))
  await app.dialog.confirm('Cancel')
  await expect(app.getRow('Two')).toBeFocused()

  await replaceRows('Loading')
  await replaceRows(buildRowsMarkup({ One, Three }))
  await expect(app.getRow('Three')).toBeFocused()
})

test('the focus stays on a Retry that fails', async ({ embed, page, site }) => {
  const app = await embed(site.widget)
  await page.route('**/delete', (route) => route.fulfill({ status: 401 }))
  await app.openDeleteDialog('One')
  await app.dialog.getButton('Delete').click()

  const refused = page.waitForResponse('**/delete')
  await app.dialog.getButton('Retry').press('Enter')
  await refused

  await expect(app.dialog.getButton('Retry')).toBeEnabled()
  await expect(app.dialog.getButton('Retry')).toBeFocused()
})

test.describe(() => {
  test.use({ hasTouch: true })

  test('the row of a long press is marked while its menu is open', async ({ embed, page, site }) => {
    const app = await embed(site.widget)
    const { x, y } = await app.getRow('Two').boundingBox()
    const touch = await page.context().newCDPSession(page)
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 20, y: y + 5 }] })
    await expect(app.menuItem).toBeVisible()
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })

    await expect(app.getRow('Two')).toHaveCSS('outline-style', 'solid')
    await page.touchscreen.tap(600, 600)
    await expect(app.getRow('Two')).not.toHaveCSS('outline-style', 'solid')
  })
})

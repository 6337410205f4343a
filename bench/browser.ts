import type { Browser, Page } from '@playwright/test'
import { AppDriver } from '../e2e/drivers/app.ts'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { measureResponse, type Condition } from './frames.ts'
import { type Figures, getMedian } from './measure.ts'

const RUN_COUNT = 5

type AddSample = (name: string, value: number) => void

const locateInMenu = (selector: string): Condition => ({ path: ['session-purge-menu', selector] })
const locateInDialog = (selector: string): Condition => ({ path: ['session-purge-confirm', selector] })
const locateInManager = (feature: string, selector: string, text?: string): Condition => ({
  path: ['session-purge-window', 'session-purge-manager', `session-purge-manager-${feature}`, selector],
  text,
})

export async function openApp(dsh: Dsh, browser: Browser): Promise<AppDriver> {
  const page = await browser.newPage({ locale: 'en-US' })
  page.setDefaultTimeout(600_000)
  await page.goto(dsh.url)
  await page.getByRole('treeitem', { selected: true }).waitFor()
  await page.waitForLoadState('networkidle')
  return new AppDriver(page)
}

/** Waits until neither the page nor DSH is busy with the last step. */
export async function waitForIdlePage(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await fetch('session-purge/gone', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"sessionIds":[]}',
    })
    await new Promise((resolve) => setTimeout(resolve, 200))
    await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 2000 }))
  })
}

export async function getFirstRow({ page }: AppDriver) {
  const title = await page
    .getByRole('treeitem')
    .getByText(/^Session \d+$/)
    .first()
    .innerText()
  return { title, condition: { path: ['[role=treeitem] span'], text: title } }
}

async function measureDelete(app: AppDriver, addSample: AddSample, index: number): Promise<void> {
  const { page, dialog, menuItem } = app
  const { title, condition } = await getFirstRow(app)
  const rightClick = () => app.getRow(title).click({ button: 'right' })
  addSample(
    'Right-click to menu, frames',
    (await measureResponse(page, 'contextmenu', rightClick, locateInMenu(':popover-open'))).frames,
  )
  const clickMenuItem = (shown: Condition) => measureResponse(page, 'click', () => menuItem.click(), shown)
  if (index % 2) addSample('Menu to dialog, frames', (await clickMenuItem(locateInDialog('dialog[open]'))).frames)
  else
    addSample(
      'Menu to filled-in preview',
      (await clickMenuItem(locateInDialog('[part=delete][aria-disabled=false]'))).ms,
    )
  const { ms } = await measureResponse(page, 'click', () => dialog.getButton('Delete').click(), {
    ...condition,
    isGone: true,
  })
  addSample(index === 0 ? 'Click on Delete to row gone, first after a start' : 'Click on Delete to row gone', ms)
  await dialog.root.waitFor({ state: 'hidden' })
}

async function measureUndo(app: AppDriver, addSample: AddSample): Promise<void> {
  const { page, dialog, trashItem } = app
  const { title, condition } = await getFirstRow(app)
  await app.getRow(title).click({ button: 'right' })
  const moved = await measureResponse(page, 'click', () => trashItem.click(), { ...condition, isGone: true })
  addSample('Click on "Move to trash" to row gone', moved.ms)
  await waitForIdlePage(page)
  addSample(
    'Click on Undo to row back',
    (await measureResponse(page, 'click', () => dialog.undo.click(), condition)).ms,
  )
}

async function measureManager(app: AppDriver, addSample: AddSample): Promise<void> {
  const { page, manager, dialog } = app
  const measureStep = async (name: string, event: string, action: () => Promise<unknown>, condition: Condition) => {
    addSample(`Manager: ${name}`, (await measureResponse(page, event, action, condition)).ms)
    await waitForIdlePage(page)
  }
  const measureClick = (name: string, button: string, condition: Condition) =>
    measureStep(name, 'click', () => manager.getButton(button).click(), condition)
  const openManager = () => page.getByRole('menuitem', { name: 'Session manager' }).click()
  const openMenu = async () => app.getRow((await getFirstRow(app)).title).click({ button: 'right' })

  await openMenu()
  await measureStep('open to rows, first time', 'click', openManager, locateInManager('list', '.row'))
  await manager.total.getByText(/\d/).waitFor()
  await page.keyboard.press('Escape')
  await openMenu()
  await measureStep('open again', 'click', openManager, locateInManager('list', '.row'))

  for (const title of (await manager.titles.allInnerTexts()).slice(0, RUN_COUNT)) {
    await measureStep(
      'title to conversation',
      'click',
      () => manager.getRowControl(title, 'Read').click(),
      locateInManager('reader', '.entry'),
    )
    await page.keyboard.press('Escape')
  }
  await measureStep('Select all', 'click', () => manager.selectAll.click(), locateInManager('list', '.rows :checked'))
  await manager.selectAll.click()
  for (const key of 'sion 1') {
    await measureStep(
      'keystroke in search',
      'input',
      () => manager.search.press(key),
      locateInManager('search', '.search-status'),
    )
  }
  await measureStep(
    'typing to first snippet',
    'input',
    () => manager.search.fill('Session 19'),
    locateInManager('list', '.snippet'),
  )
  await manager.search.clear()

  const [title = ''] = await manager.titles.allInnerTexts()
  await measureStep(
    'Keep',
    'click',
    () => manager.getRowControl(title, 'Keep').click(),
    locateInManager('list', '.actions [aria-pressed=true]'),
  )
  // Moving a kept session would ask first.
  await manager.getRowControl(title, 'Keep').click()
  await manager.getRow(title).locator('[aria-pressed=true]').waitFor({ state: 'detached' })
  await manager.clickRowAction(title, 'Move to trash')
  await dialog.undo.waitFor()
  await waitForIdlePage(page)
  await measureClick('Trash view', 'Trash', locateInManager('list', '.badge', 'days left'))
  await measureStep(
    'Restore',
    'click',
    () => manager.getRowControl(title, 'Restore').click(),
    locateInManager('list', '.empty'),
  )
  await measureClick('Leftovers view', 'Leftovers', locateInManager('leftovers', '.intro'))
  await manager.getButton('Rules').click()
  await manager.root.getByRole('checkbox').first().check()
  await measureClick('what a rule would take', 'Review and save…', locateInManager('rules', '.prompt'))
}

/** DSH must have just started, and nothing must have called the plugin yet. */
export async function measureBrowser(dsh: Dsh, browser: Browser): Promise<Figures> {
  const app = await openApp(dsh, browser)
  const samples: Record<string, number[]> = {}
  const addSample: AddSample = (name, value) => (samples[name] ??= []).push(value)
  for (const measure of [measureDelete, measureUndo]) {
    for (let index = 0; index < RUN_COUNT; index++) {
      await measure(app, addSample, index)
      await waitForIdlePage(app.page)
    }
  }
  await measureManager(app, addSample)
  await app.page.close()
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, getMedian(values)]))
}

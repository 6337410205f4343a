import { expect, type Locator, type Page } from '@playwright/test'
import { DialogDriver } from './dialog.ts'
import { ManagerDriver } from './manager.ts'
import { TrashNoticeDriver } from './trash-notice.ts'

/** One tab of DSH, or of a page that embeds the elements. */
export class AppDriver {
  readonly page: Page
  readonly dialog: DialogDriver
  readonly manager: ManagerDriver
  readonly trashNotice: TrashNoticeDriver
  /** The item that deletes. */
  readonly menuItem: Locator
  readonly trashItem: Locator
  readonly composer: Locator
  /** The rows that are selected for the menu. */
  readonly selectedRows: Locator
  loadCount = 0

  constructor(page: Page) {
    this.page = page
    this.dialog = new DialogDriver(page)
    this.manager = new ManagerDriver(page)
    this.trashNotice = new TrashNoticeDriver(page)
    this.menuItem = page.locator('session-purge-menu').locator('[part="item"]:visible')
    this.trashItem = page.locator('session-purge-menu').locator('[part="trash-item"]:visible')
    this.composer = page.locator('textarea')
    this.selectedRows = page.locator('[data-session-purge-selected]')
    page.on('load', () => this.loadCount++)
  }

  /** Waits until DSH has selected a session, by which time it has rendered its rows. */
  async open(url: string): Promise<this> {
    await this.page.goto(url)
    await expect(this.page.getByRole('treeitem', { selected: true })).toBeVisible()
    return this
  }

  getRow(title: string): Locator {
    return this.page.getByRole('treeitem').filter({ has: this.page.getByText(title, { exact: true }) })
  }

  async openSession(title: string): Promise<void> {
    await this.getRow(title).click()
    await expect(this.getRow(title)).toHaveAttribute('aria-selected', 'true')
    await expect(this.page.getByPlaceholder(/Message the agent/)).toBeVisible()
  }

  /** Ctrl- or Cmd-clicks each row. */
  async selectRows(...titles: string[]): Promise<void> {
    for (const title of titles) await this.getRow(title).click({ modifiers: ['ControlOrMeta'] })
  }

  async selectRangeTo(title: string): Promise<void> {
    await this.getRow(title).click({ modifiers: ['Shift'] })
  }

  async openDeleteDialog(row: string | Locator): Promise<void> {
    await (typeof row === 'string' ? this.getRow(row) : row).click({ button: 'right' })
    await this.menuItem.click()
  }

  async moveToTrash(title: string): Promise<void> {
    await this.getRow(title).click({ button: 'right' })
    await this.trashItem.click()
  }

  async showOneList(): Promise<void> {
    await this.page.getByRole('button', { name: 'View options' }).click()
    await this.page.getByText('In one list').click()
  }

  async deleteSession(row: string | Locator, label?: string): Promise<void> {
    await this.openDeleteDialog(row)
    await this.dialog.confirm(label)
  }

  /** From Settings. */
  async openManager(view: string | RegExp = /^(Archived|已归档)$/): Promise<ManagerDriver> {
    await this.page.getByRole('button', { name: /^(Settings|设置)$/ }).click()
    await this.page.getByRole('button', { name: /^(Session manager|会话管理)$/ }).click()
    await this.page.getByRole('button', { name: /^(Open the manager|打开会话管理)$/ }).click()
    await this.manager.getButton(view).click()
    return this.manager
  }

  /** From a row's menu. It starts on All. */
  async openManagerFrom(title: string): Promise<ManagerDriver> {
    await this.getRow(title).click({ button: 'right' })
    await this.page.getByRole('menuitem', { name: /^(Session manager|会话管理)$/ }).click()
    return this.manager
  }

  readLocalStorage(): Promise<string> {
    return this.page.evaluate(() => JSON.stringify(localStorage))
  }
}

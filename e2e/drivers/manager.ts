import type { Locator, Page } from '@playwright/test'

/** `<session-purge-manager>`, as a user drives it. */
export class ManagerDriver {
  readonly root: Locator
  readonly rows: Locator
  readonly titles: Locator
  readonly search: Locator
  readonly days: Locator
  readonly selectAll: Locator
  /** Says which sessions Select all or the "Not used for" filter skips. */
  readonly skipped: Locator
  readonly notice: Locator
  /** The alert that a request has stalled. */
  readonly alert: Locator
  readonly searchStatus: Locator
  readonly total: Locator
  /** The focused control. Each shadow host above it matches `:focus` too. */
  readonly focused: Locator
  readonly reader: Locator
  readonly entries: Locator

  constructor(page: Page) {
    this.root = page.locator('session-purge-manager')
    this.rows = this.root.locator('.row')
    this.titles = this.rows.locator('.name > bdi')
    this.search = this.root.getByRole('searchbox')
    this.days = this.root.getByLabel(/Not used for|天未使用/)
    this.skipped = this.root.locator('.skipped')
    this.notice = this.root.locator('.notice')
    this.alert = this.root.locator('.stall-alert')
    this.searchStatus = this.root.locator('.search-status')
    this.total = this.root.locator('.usage .total')
    this.focused = this.root.locator(':focus:not(:has(:focus))')
    this.reader = this.root.locator('.reader')
    this.entries = this.reader.locator('.entry')
    this.selectAll = this.root.getByRole('checkbox', { name: /^(Select all|全选)/ })
  }

  getButton(name: string | RegExp): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  getRow(title: string): Locator {
    return this.rows.filter({ has: this.root.page().locator('.name').getByText(title, { exact: true }) })
  }

  /** A row's button or link. It matches the start of the name, because the title that follows may contain `action`. */
  getRowControl(title: string, action: string): Locator {
    return this.getRow(title).getByLabel(new RegExp(`^${action}[:：]`))
  }

  /** Opens the row's "More" drawer first, if `action` is in it. */
  async clickRowAction(title: string, action: string): Promise<void> {
    await this.getRow(title).waitFor()
    if ((await this.getRowControl(title, action).count()) === 0) await this.getRowControl(title, '(More|更多)').click()
    await this.getRowControl(title, action).click()
  }

  selectFilter(filter: 'Workspace' | 'Sort', label: string): Promise<unknown> {
    return this.root.getByRole('combobox', { name: filter }).selectOption({ label })
  }
}

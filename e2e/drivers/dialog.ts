import { expect, type Locator, type Page } from '@playwright/test'

/** `<session-purge-confirm>`, as a user drives it. */
export class DialogDriver {
  readonly root: Locator
  readonly notice: Locator
  readonly undo: Locator

  constructor(page: Page) {
    this.root = page.getByRole('alertdialog')
    this.notice = page.locator('session-purge-confirm [part="notice"]:popover-open')
    this.undo = this.notice.locator('[part="undo"]')
  }

  getButton(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  getListItems(name: string): Locator {
    return this.root.getByRole('list', { name }).getByRole('listitem')
  }

  /** Confirms, and waits for the clean result that closes it. */
  async confirm(label = 'Delete'): Promise<void> {
    await this.getButton(label).click()
    await expect(this.root).toBeHidden()
  }

  /** Confirms a delete of several sessions, and closes its receipt. */
  async confirmBatch(count: number): Promise<void> {
    await this.getButton('Delete').click()
    await expect(this.root).toContainText(`Deleted ${count} sessions`)
    await this.confirm('Close')
  }
}

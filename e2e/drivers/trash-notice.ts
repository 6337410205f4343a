import type { Locator, Page } from '@playwright/test'

/** The notice of what the rules and the timer did. */
export class TrashNoticeDriver {
  readonly root: Locator
  readonly #page: Page

  constructor(page: Page) {
    this.#page = page
    this.root = page.locator('session-purge-trash-notice [part="notice"]:popover-open')
  }

  getButton(name: string | RegExp): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }

  /** Simulated, because a headless tab is never hidden. */
  setTabHidden(isHidden: boolean): Promise<void> {
    return this.#page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, isHidden)
  }

  /** Makes the tab request `/rules`, and waits until it has rendered the response. */
  async refresh(): Promise<void> {
    const response = this.#page.waitForResponse(/session-purge\/rules\?/)
    await this.setTabHidden(false)
    await response
    await this.#page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 150))))
  }
}

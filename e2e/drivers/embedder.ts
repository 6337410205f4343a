import { join } from 'node:path'
import type { Locator, Page } from '@playwright/test'
import { CHECKOUT } from '../harness/install.ts'
import { AppDriver } from './app.ts'

const EVENTS = ['done', 'cancel', 'error', 'toggle', 'trash', 'restore']

export const MENU_AND_DIALOG = `<session-purge-menu for="confirm"></session-purge-menu>
  <session-purge-confirm id="confirm"></session-purge-confirm>`

export const MANAGER = '<session-purge-manager></session-purge-manager>'

/** A list like the documented one, from titles and their ids. */
export const buildRowsMarkup = (ids: Record<string, string>): string =>
  `<ul>${Object.entries(ids)
    .map(([title, id]) => `<li data-session-id="${id}" tabindex="0">${title}</li>`)
    .join('')}</ul>`

/** A third-party page on DSH's origin, which uses the elements and records the events that reach its document. */
export class EmbedderDriver extends AppDriver {
  static async open(page: Page, origin: string, body: string, headers = {}): Promise<EmbedderDriver> {
    const head =
      '<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="elements.js"></script>'
    await page.route('**/elements.js', (route) => route.fulfill({ path: join(CHECKOUT, 'lib/elements.js') }))
    await page.route('**/embedder.html', (route) =>
      route.fulfill({ contentType: 'text/html', headers, body: `${head}<body>${body}` }),
    )
    await page.goto(new URL('embedder.html', origin).href)
    await page.evaluate((names) => {
      window.events = []
      for (const name of names)
        document.addEventListener(`session-purge-${name}`, ({ detail }) => window.events.push([name, detail]))
    }, EVENTS)
    return new EmbedderDriver(page)
  }

  override getRow(title: string): Locator {
    return this.page.locator('[data-session-id]', { hasText: title })
  }

  /** Opens `#confirm`. The result of `show()` is recorded as an event named "resolved". */
  async showDialog(sessionIds: string[]): Promise<void> {
    await this.page.locator('#confirm').evaluate((confirm, ids) => {
      confirm.sessionIds = ids
      void confirm.show().then((result) => window.events.push(['resolved', result]))
    }, sessionIds)
  }

  getEvents(): Promise<[name: string, detail: unknown][]> {
    return this.page.evaluate(() => window.events)
  }

  async getEventNames(): Promise<string[]> {
    return (await this.getEvents()).map(([name, detail]) =>
      name === 'toggle' ? (detail.open ? 'open' : 'close') : name,
    )
  }
}

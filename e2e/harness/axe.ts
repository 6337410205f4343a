import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'

/** For a page that is checked many times. By itself, the builder would load axe's megabyte twice for each check. */
export async function runAxe(page: Page): Promise<AxeBuilder> {
  const isLoaded = await page.evaluate(() => 'axe' in window)
  return new AxeBuilder({ page, axeSource: isLoaded ? ';' : undefined })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
}

import { test as base, expect } from '@playwright/test'
import { AppDriver } from './drivers/app.ts'
import { removeBlur } from './harness/browser.ts'
import { Dsh } from './harness/dsh.ts'
import { addExamples } from './harness/install.ts'

interface Fixtures {
  /** Not started yet, for a test that has to configure it first. */
  stoppedDsh: Dsh
  dsh: Dsh
  /** Opens another tab of DSH. */
  openTab(): Promise<AppDriver>
  /** Restarts DSH with the examples, and opens one of their pages. */
  openExample(name?: string): Promise<AppDriver>
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  stoppedDsh: async ({}, use) => {
    const dsh = await Dsh.create(process.env.TEMPLATE_HOME!)
    await use(dsh).finally(() => dsh.dispose())
    // A test that expects the plugin to report an error clears this.
    expect(dsh.stderr).not.toContain('[session-purge]')
  },

  dsh: async ({ stoppedDsh }, use) => {
    await stoppedDsh.start()
    await use(stoppedDsh)
  },

  context: async ({ context }, use) => {
    const errors: Error[] = []
    context.on('weberror', (error) => errors.push(error.error()))
    if (!process.env.SCREENSHOTS) await context.addInitScript(removeBlur)
    await use(context)
    expect(errors).toEqual([])
  },

  openTab: ({ context, stoppedDsh }, use) =>
    use(async () => new AppDriver(await context.newPage()).open(stoppedDsh.url)),

  openExample: ({ page, dsh }, use) =>
    use(async (name = 'plain') => {
      await dsh.restart(() => addExamples(dsh.home))
      await page.goto(`${dsh.url}/examples/${name}.html`)
      return new AppDriver(page)
    }),
})

export { expect }

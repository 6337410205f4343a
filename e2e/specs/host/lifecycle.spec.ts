import { AppDriver } from '../../drivers/app.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { makeSession } from '../../harness/sessions.ts'
import {
  listPluginListeners,
  makeWorkingSession,
  createPluginConfigPatch,
  purge,
  waitForRecovery,
} from '../../helpers.ts'

const setDisabled = (dsh, disabled) =>
  dsh.evaluate(async (ctx, value) => {
    const loader = ctx.get('loader')
    await [...loader.entries()].find(({ options }) => options.id === 'session-purge').update({ disabled: value })
    await loader.await()
    return ctx.get('webServer').prefixes.has('/session-purge')
  }, disabled)

test('disposing the host half removes its route and listeners, and it can be applied again', async ({ dsh }) => {
  await purge(dsh, await makeWorkingSession(dsh, 'BEFORE'))
  expect(await listPluginListeners(dsh)).not.toEqual([])

  expect(await setDisabled(dsh, true)).toBe(false)
  expect(await listPluginListeners(dsh)).toEqual([])

  expect(await setDisabled(dsh, false)).toBe(true)
  const id = await makeSession(dsh)
  await purge(dsh, id)
  expect(searchDisk(dsh, id)).toEqual([])
})

test('disposing the browser half removes all that it added, and it works when run again', async ({ dsh, page }) => {
  const id = await makeSession(dsh, { title: 'Second time' })
  // Keeps the bundle's factory, so that the test can apply and dispose it as a release that reloads plugins does.
  await page.route('**/dsh-session-purge/client.js*', async (route) => {
    const bundle = await (await route.fetch()).text()
    const body = `${bundle.replace('window.__ModuleLoader__.load(', 'window.bundle=(')}
      __ModuleLoader__.load({ id: bundle.id, factory: (require) => ({ apply(ctx) {
        window.ctx = ctx
        window.applyPlugin = async () => void (await (window.fiber = ctx.plugin(bundle.factory(require))))
      } }) })`
    await route.fulfill({ contentType: 'text/javascript', body })
  })
  const app = await new AppDriver(page).open(dsh.url)
  const devtools = await page.context().newCDPSession(page)
  const getRegistrations = async () => {
    const expression =
      '[window, document].flatMap((target) => Object.values(getEventListeners(target)).flat()).map(({ type }) => type).sort()'
    const { result } = await devtools.send('Runtime.evaluate', {
      expression,
      includeCommandLineAPI: true,
      returnByValue: true,
    })
    const inPage = await page.evaluate(() => ({
      entries: ['shell.overlay', 'settings.section'].flatMap((slot) =>
        window.ctx
          .get('slots')
          .entries(slot)
          .map(({ options }) => options.id),
      ),
      elements: document.querySelectorAll('session-purge-menu, session-purge-confirm, session-purge-window').length,
      hasService: window.ctx.get('sessionPurge') !== undefined,
    }))
    return { listeners: result.value, ...inPage }
  }
  await app.getRow('Second time').click({ button: 'right' }) // Playwright adds listeners of its own at its first click.
  const without = await getRegistrations()

  await page.evaluate(() => window.applyPlugin())
  await app.openDeleteDialog('Second time')
  await expect(app.dialog.root).toBeVisible()
  expect(await getRegistrations()).toMatchObject({
    elements: 3,
    hasService: true,
    entries: expect.arrayContaining(['session-purge.manager']),
  })
  await page.evaluate(() => window.fiber.dispose())
  await expect.poll(getRegistrations).toEqual(without)

  await page.evaluate(() => window.applyPlugin())
  await app.deleteSession('Second time')
  expect(searchDisk(dsh, id)).toEqual([])
  await expect((await app.openManager()).root).toContainText('Nothing is archived')
})

test('idle, the plugin has no timer, watcher or open file', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await dsh.evaluate(async () => {
    const { createHook } = await import('node:async_hooks')
    Error.stackTraceLimit = 30
    const made = (globalThis.madeByPlugin = new Map())
    const init = (asyncId, type) => {
      if (/Timeout|FSEVENT|STATWATCHER|WORKER/.test(type) && new Error().stack.includes('dsh-session-purge'))
        made.set(asyncId, type)
      globalThis.everMade ||= made.size > 0
    }
    createHook({ init, destroy: (asyncId) => made.delete(asyncId) }).enable()
  })
  await dsh.route('/list?scope=all')
  await purge(dsh, id)

  expect(await dsh.evaluate(() => globalThis.everMade)).toBe(true)
  await expect.poll(() => dsh.evaluate(() => [...globalThis.madeByPlugin.values()])).toEqual([])
  if (process.platform !== 'linux') return
  const openFiles = await dsh.evaluate(async () => {
    const { existsSync, readdirSync, readlinkSync } = await import('node:fs')
    return readdirSync('/proc/self/fd')
      .map((fd) => `/proc/self/fd/${fd}`)
      .filter(existsSync)
      .map((link) => readlinkSync(link))
  })
  expect(openFiles.filter((path) => path.startsWith(dsh.home))).toEqual([])
})

test('background work that a disposal cuts short ends quietly, and is finished at the next start', async ({
  stoppedDsh: dsh,
}) => {
  dsh.patch = [createPluginConfigPatch({ searchBudgetMs: 0 })]
  await dsh.start()
  await makeSession(dsh)
  const ids = [await makeWorkingSession(dsh, 'CUT-SHORT 1'), await makeWorkingSession(dsh, 'CUT-SHORT 2')]
  // Holds the first check for shared files, so that the second has not begun.
  await dsh.evaluate((ctx) => {
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    ctx.on('session/flush', () => held, { global: true })
  })
  for (const id of ids) await purge(dsh, id)

  await setDisabled(dsh, true)
  await dsh.evaluate(() => globalThis.letGo())
  await setDisabled(dsh, false)

  await waitForRecovery(dsh)
  expect(searchDisk(dsh, 'CUT-SHORT')).toEqual([])
  expect(dsh.stderr).not.toContain('[session-purge]')
})

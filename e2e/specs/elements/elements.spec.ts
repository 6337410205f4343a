import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { addExamples, CHECKOUT, run } from '../../harness/install.ts'
import { archive, makeSession } from '../../harness/sessions.ts'

const getRow = (app, title) => app.page.locator('[data-session-id]', { hasText: title })

const recordEvents = (page) =>
  page.evaluate(() => {
    window.events = []
    for (const name of ['request', 'done', 'cancel', 'error']) {
      document.addEventListener(`session-purge-${name}`, ({ detail }) => window.events.push([name, detail]))
    }
  })

for (const example of ['plain', 'react']) {
  test(`the ${example} example deletes a real session`, async ({ dsh, openExample }) => {
    const id = await makeSession(dsh, { title: 'Embedded' })
    await makeSession(dsh, { title: 'Neighbour' })
    const app = await openExample(example)
    await recordEvents(app.page)

    await app.deleteSession(getRow(app, 'Embedded'))

    await expect(getRow(app, 'Embedded')).toHaveCount(0)
    await expect(getRow(app, 'Neighbour')).toBeFocused()
    expect(searchDisk(dsh, id)).toEqual([])
    expect(await app.page.evaluate(() => window.events)).toMatchObject([
      ['request', { sessionIds: [id] }],
      ['done', { outcomes: [{ sessionId: id, outcome: 'deleted' }] }],
    ])
  })
}

test('another DSH plugin deletes through ctx.sessionPurge, with a second copy of the elements loaded', async ({
  dsh,
  openTab,
}) => {
  const id = await makeSession(dsh, { title: 'Borrowed' })
  await dsh.restart(() => addExamples(dsh.home))
  const app = await openTab()
  for (const copy of [1, 2]) await app.page.addScriptTag({ url: `/examples/elements.js?${copy}`, type: 'module' })
  const resolved = app.page.waitForEvent('console', (message) => message.text() === 'deleted')

  await app.page.getByRole('button', { name: 'Delete the newest session' }).click()
  await app.dialog.confirm()

  await resolved
  expect(searchDisk(dsh, id)).toEqual([])
})

test('show() fixes its ids as it opens, and resolves with the result or with undefined', async ({
  dsh,
  openExample,
}) => {
  const [first, second] = [await makeSession(dsh, { title: 'First' }), await makeSession(dsh, { title: 'Second' })]
  const app = await openExample()
  const confirm = app.page.locator('#confirm')
  const showDialog = () => confirm.evaluate((element) => element.show())
  const setId = (id) => confirm.evaluate((element, value) => element.setAttribute('session-id', value), id)
  await recordEvents(app.page)
  await expect(showDialog()).rejects.toThrow('Set sessionId')

  await setId(first)
  const [cancelled] = await Promise.all([showDialog(), app.dialog.confirm('Cancel')])
  expect(cancelled).toBeUndefined()
  expect(await app.page.evaluate(() => window.events)).toEqual([['cancel', { sessionIds: [first] }]])

  const deleted = showDialog()
  await expect(app.dialog.root).toContainText('First')
  await setId(second)
  await expect(showDialog()).rejects.toThrow('already open')
  await app.dialog.confirm()
  expect(await deleted).toMatchObject({ outcomes: [{ sessionId: first, outcome: 'deleted' }] })
  expect(searchDisk(dsh, second)).not.toEqual([])
})

test('slots, parts and CSS properties take effect, and a prevented request opens nothing', async ({
  dsh,
  openExample,
}) => {
  await makeSession(dsh, { title: 'Styled' })
  const app = await openExample()
  await app.page.addStyleTag({ content: ':root { --session-purge-surface: rgb(1, 2, 3) } ::part(delete) { order: 7 }' })
  await app.page.evaluate(() => {
    document.querySelector('session-purge-menu').textContent = 'Shred'
    document.querySelector('#confirm').innerHTML = '<span slot="heading">Shred it?</span>'
    addEventListener('session-purge-request', (event) => event.preventDefault(), { once: true })
  })
  await getRow(app, 'Styled').click({ button: 'right' })
  await app.page.getByRole('menuitem', { name: 'Shred' }).click()
  await expect(app.dialog.root).toBeHidden()

  await app.openDeleteDialog(getRow(app, 'Styled'))
  await expect(app.dialog.root).toHaveAccessibleName('Shred it?')
  await expect(app.dialog.root).toHaveCSS('background-color', 'rgb(1, 2, 3)')
  await expect(app.dialog.getButton('Delete')).toHaveCSS('order', '7')
})

test('a title made of markup shows as text', async ({ dsh, openTab }) => {
  const title = '<img src=x onerror="window.ran=1"><b>x</b>'
  await makeSession(dsh, { title, workspace: '<i>w' })
  const app = await openTab()
  await app.openDeleteDialog(title)
  await expect(app.dialog.root).toContainText(`${title} <i>w`)
  await app.dialog.confirm('Cancel')
  await expect((await app.openManager('All')).titles).toHaveText([title])
  await expect(app.page.locator('session-purge-manager, session-purge-confirm').locator('img, b, i')).toHaveCount(0)
})

const OUTAGES = {
  'is down': [(route) => route.abort('connectionrefused'), 'DSH did not answer'],
  'answers 401': [(route) => route.fulfill({ status: 401, body: 'Unauthorized' }), 'You are signed out of DSH'],
  'answers HTML': [
    (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Hi</h1>' }),
    'Something other than the plugin answered',
  ],
}

for (const [outage, [answer, message]] of Object.entries(OUTAGES)) {
  test(`a host that ${outage} gives a clear message and Retry`, async ({ dsh, openTab }) => {
    const id = await makeSession(dsh, { title: 'Patient' })
    const app = await openTab()
    for (const name of ['list?*', 'preview', 'delete'])
      await app.page.route(`**/session-purge/${name}`, answer, { times: 1 })

    const manager = await app.openManager('All')
    await expect(manager.root.getByRole('alert')).toContainText(message)
    await manager.getButton('Retry').click()
    await manager.clickRowAction('Patient', 'Delete')
    await expect(app.dialog.root.getByRole('alert')).toContainText(message)
    await app.dialog.getButton('Retry').click()
    await app.dialog.getButton('Delete').click()
    await expect(app.dialog.root.getByRole('alert')).toContainText(message)
    expect(searchDisk(dsh, id)).not.toEqual([])
    await app.dialog.confirm('Retry')
    expect(searchDisk(dsh, id)).toEqual([])
  })
}

test("DSH's language setting changes the menu, dialog and manager at once", async ({ dsh, openTab }) => {
  await makeSession(dsh, { title: 'Bilingual' })
  await archive(dsh, await makeSession(dsh))
  const [app, managerTab, settings] = [await openTab(), await openTab(), await openTab()]
  await app.openDeleteDialog('Bilingual')
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  const manager = await managerTab.openManager()

  await settings.page.getByRole('button', { name: 'Settings' }).click()
  await settings.page.getByRole('button', { name: 'English' }).click()
  await settings.page.getByRole('menuitem', { name: '中文' }).click()

  await expect(settings.page.getByRole('button', { name: '会话管理' })).toBeVisible()
  await expect(manager.root).toContainText(/会话管理.*共 2 个会话.*\d{4}年/s)
  await expect(app.dialog.root).toContainText(/删除这个会话？.*上次使用于 \d{4}年/s)
  await app.dialog.confirm('取消')
  await app.getRow('Bilingual').click({ button: 'right' })
  await expect(app.menuItem).toHaveText('删除会话…')
  expect([app.loadCount, managerTab.loadCount]).toEqual([1, 1])
})

test('elsewhere they follow <html lang>, and fall back to English', async ({ openExample }) => {
  const { page, manager } = await openExample()
  for (const [lang, title] of [
    ['zh-Hans', '会话管理'],
    ['fr', 'Session manager'],
    ['zh', '会话管理'],
    ['not a tag', 'Session manager'],
  ]) {
    await page.evaluate((value) => (document.documentElement.lang = value), lang)
    await expect(manager.root.getByRole('heading', { level: 2 })).toHaveText(title)
  }
})

test('the published types compile with no other package, and the manifest has each element', async ({
  stoppedDsh: { root },
}) => {
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(
    join(root, 'home/profiles/web/node_modules/dsh-session-purge'),
    join(root, 'node_modules/dsh-session-purge'),
  )
  writeFileSync(
    join(root, 'user.ts'),
    `import 'dsh-session-purge/elements'
    import type { SessionPurgeService } from 'dsh-session-purge/client'
    const shown: ReturnType<SessionPurgeService['confirm']> = document.createElement('session-purge-confirm').show()
    document.addEventListener('session-purge-done', ({ detail }) => detail.outcomes[0]?.sessionId.length)
    // @ts-expect-error
    document.createElement('session-purge-menu').for = 1`,
  )
  await run(join(CHECKOUT, 'node_modules/.bin/tsc'), ['--strict', '--noEmit', '--module', 'nodenext', 'user.ts'], {
    cwd: root,
  })

  const { modules } = JSON.parse(
    readFileSync(join(root, 'node_modules/dsh-session-purge/lib/custom-elements.json'), 'utf8'),
  )
  expect(
    modules[0].declarations.map(({ tagName, attributes }) => [tagName, ...attributes.map(({ name }) => name)]),
  ).toEqual([
    ['session-purge-confirm', 'endpoint', 'session-id', 'archived-only', 'no-trash'],
    ['session-purge-manager', 'endpoint', 'first-view', 'prefer-trash'],
    ['session-purge-menu', 'for', 'manager', 'trash', 'selectable'],
    ['session-purge-window', 'endpoint'],
  ])
})

test('the module can be imported in Node, as a server that renders a page does', async () => {
  const script = "await import('dsh-session-purge/elements'); console.log('imported')"
  const { stdout } = await run(process.execPath, ['--input-type=module', '--eval', script], { cwd: CHECKOUT })
  expect(stdout).toBe('imported\n')
})

test("the tags have types in React's JSX", async ({ stoppedDsh: { root, home } }) => {
  const profile = join(home, 'profiles/web')
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(join(CHECKOUT, 'node_modules/@types'), join(root, 'node_modules/@types'))
  writeFileSync(
    join(profile, 'user.tsx'),
    `import 'dsh-session-purge/elements/react'
    export const dialog = <session-purge-confirm id="c" session-id="a" archived-only="" ref={(tag) => void tag?.show()} />
    export const others = [<session-purge-menu for="c" />, <session-purge-manager endpoint="/x" />]
    // @ts-expect-error
    export const wrong = <session-purge-menu for={1} />`,
  )
  const options = ['--strict', '--noEmit', '--module', 'preserve', '--jsx', 'react-jsx']
  await run(join(CHECKOUT, 'node_modules/.bin/tsc'), [...options, 'user.tsx'], { cwd: profile })
})

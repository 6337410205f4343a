import { randomUUID } from 'node:crypto'
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { searchDisk, getStorePath } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { chat, leaveFeedback, listSessions, makeSession, png } from '../../harness/sessions.ts'
import {
  buildFinishedJobSteps,
  getReceiptLine,
  listSessionIds,
  buildLongOutputCommand,
  makeWorkingSession,
  createPluginConfigPatch,
  purge,
  waitForRecovery,
  createSearchIndexPatch,
  readSessionState,
} from '../../helpers.ts'

test('a marker in every kind of trace is found before, and nowhere after', async ({ dsh, openTab }) => {
  const images = [png('SHARED-IMAGE')]
  const neighbour = await makeWorkingSession(dsh, 'NEIGHBOUR', { images })
  const id = await makeWorkingSession(dsh, 'MARKER', { images })
  const app = await openTab()
  for (const marker of ['NEIGHBOUR', 'MARKER']) {
    await app.openSession(`${marker} title`)
    await app.composer.fill(`${marker} draft`)
    await expect.poll(() => app.readLocalStorage()).toContain(`${marker} draft`)
  }
  expect(
    searchDisk(dsh, 'MARKER').map((path) =>
      path
        .split('/')
        .slice(0, 2)
        .join('/')
        .replace(/-\w{6}$/, ''),
    ),
  ).toEqual([
    'home/attachments',
    ...Array(3).fill('home/sessions'),
    ...Array(2).fill('home/storages'),
    'tmp/dsh-spill',
    'tmp/dsh-subprocess',
  ])
  expect(searchDisk(dsh, 'MARKER title')).toContain('home/storages/session_projcache.json')
  expect(searchDisk(dsh, 'MARKER note')).toEqual(['home/storages/message_feedback.json'])
  const neighbourBefore = [readSessionState(dsh, neighbour, 'NEIGHBOUR'), searchDisk(dsh, 'SHARED-IMAGE')]

  await app.openDeleteDialog('MARKER title')
  for (const text of [
    '2 subagents',
    'Images and uploads (1 file)',
    '1 file that other sessions use',
    'Long command output (2 files)',
    'Your ratings and notes',
  ]) {
    await expect(app.dialog.root).toContainText(text)
  }
  await app.dialog.confirm()

  await expect(app.dialog.notice).toContainText('Kept 1 file that another session still uses.')
  expect([...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
  await expect.poll(() => app.readLocalStorage()).not.toContain('MARKER')
  await app.openSession('NEIGHBOUR title')
  await expect(app.composer).toHaveValue('NEIGHBOUR draft')
  expect([readSessionState(dsh, neighbour, 'NEIGHBOUR'), searchDisk(dsh, 'SHARED-IMAGE')]).toEqual(neighbourBefore)

  await dsh.restart()
  await app.open(dsh.url)
  expect([...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
  expect(await app.readLocalStorage()).not.toContain('MARKER')
})

test('a draft goes from another open tab, and from a browser that was closed', async ({ dsh, openTab }) => {
  const ids = [await makeSession(dsh, { title: 'One' }), await makeSession(dsh, { title: 'Two' })]
  await makeSession(dsh, { title: 'Three' })
  const app = await openTab()
  for (const title of ['Three', 'Two', 'One']) {
    await app.openSession(title)
    await app.composer.fill(`draft of ${title}`)
    await expect.poll(() => app.readLocalStorage()).toContain(`draft of ${title}`)
  }

  await purge(dsh, ids[0])
  await expect.poll(() => app.readLocalStorage()).not.toContain('draft of One')

  await app.page.goto('about:blank')
  await purge(dsh, ids[1])
  await app.open(dsh.url)
  await expect.poll(() => app.readLocalStorage()).not.toContain('draft of Two')
  expect(await app.readLocalStorage()).toContain('draft of Three')
})

test('spill and command output of an earlier DSH run go too, stderr included', async ({ dsh }) => {
  const both = `${buildLongOutputCommand('EARLIER')}; ${buildLongOutputCommand('EARLIER')} >&2`
  const id = await makeSession(dsh, { steps: [bash(both)] })
  await dsh.restart()
  const read = { tool: 'job_output', args: { job_id: 'bash-1' } }
  await chat(dsh, id, { steps: [...buildFinishedJobSteps(dsh, buildLongOutputCommand('EARLIER')), read] })
  await dsh.restart()

  const reply = await purge(dsh, id)

  expect(getReceiptLine(reply, 'spill')).toMatchObject({ status: 'removed', count: 2 })
  expect(getReceiptLine(reply, 'command-output')).toMatchObject({ status: 'removed', count: 3, bytes: 1_200_000 })
  expect(searchDisk(dsh, 'EARLIER')).toEqual([])
})

test('a subagent can be deleted by its own id, and its parent stays', async ({ dsh }) => {
  const parent = await makeWorkingSession(dsh, 'FAMILY')
  const child = (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === parent)
  expect(getReceiptLine(await purge(dsh, child.sessionId), 'subagents')).toMatchObject({ count: 1 })
  expect(await listSessionIds(dsh)).toEqual([parent])
})

test("a killed DSH's copy of a store goes only if it names the session", async ({ dsh }) => {
  await makeSession(dsh, { title: 'Older' })
  const copyStore = () => {
    const path = join(dsh.home, 'storages', `.${randomUUID()}.tmp`)
    cpSync(getStorePath(dsh, 'session_projcache'), path)
    return path
  }
  const without = copyStore()
  const id = await makeSession(dsh, { title: 'COPIED' })
  const truncated = copyStore()
  writeFileSync(truncated, readFileSync(truncated, 'utf8').replace(/(?<=COPIED).*/s, ''))

  expect(getReceiptLine(await purge(dsh, id), 'stale-copies')).toMatchObject({ status: 'removed', count: 1 })

  expect(searchDisk(dsh, 'COPIED')).toEqual([])
  expect(existsSync(without)).toBe(true)
})

test('a feedback note goes even with the feedback plugin switched off', async ({ dsh }) => {
  const [id, other] = [await makeSession(dsh), await makeSession(dsh)]
  await leaveFeedback(dsh, id, 'OWNERLESS')
  await leaveFeedback(dsh, other, 'OTHER NOTE')
  dsh.patch = [{ id: 'message-feedback', disabled: true }]
  await dsh.restart()
  expect(await dsh.evaluate((ctx) => ctx.get('storageDomain').get('message_feedback') === undefined)).toBe(true)

  await purge(dsh, id)

  expect(searchDisk(dsh, 'OWNERLESS')).toEqual([])
  expect(searchDisk(dsh, 'OTHER NOTE')).toHaveLength(1)
})

test("the project's directory in sessions/ goes with its last session", async ({ dsh }) => {
  const ids = [await makeSession(dsh), await makeSession(dsh)]
  const listProjectDirectories = () => readdirSync(join(dsh.home, 'sessions')).filter((name) => name.startsWith('--'))
  await purge(dsh, ids[0])
  expect(listProjectDirectories()).toHaveLength(1)
  await purge(dsh, ids[1])
  expect(listProjectDirectories()).toEqual([])
})

const INDEX_CASES = [
  { name: 'that is open', openAt: 'startup', searchBudgetMs: 60_000, reconciled: 'done' },
  { name: 'that has since been switched off', openAt: 'never', searchBudgetMs: 60_000, reconciled: 'done' },
  { name: 'in the background, past the budget', openAt: 'first-search', searchBudgetMs: 0, reconciled: 'background' },
]

for (const { name, openAt, searchBudgetMs, reconciled } of INDEX_CASES) {
  test(`the text leaves a search index file ${name}`, async ({ stoppedDsh: dsh }) => {
    const file = join(dsh.home, 'search.sqlite')
    const searchSessionIds = async (query) =>
      (await dsh.rpc('session.search', { query })).items.map(({ sessionId }) => sessionId)
    const searchIndexFiles = (text) => searchDisk(dsh, text).filter((path) => path.includes('search.sqlite'))
    dsh.patch = [createSearchIndexPatch(file)]
    await dsh.start()
    const id = await makeSession(dsh, { prompt: 'about the quixotry affair' })
    const other = await makeSession(dsh, { prompt: 'about the zymurgy affair' })
    await dsh.restart()
    expect(await searchSessionIds('quixotry')).toEqual([id])
    dsh.patch = [createSearchIndexPatch(file, openAt), createPluginConfigPatch({ searchBudgetMs })]
    await dsh.restart()
    expect(searchIndexFiles('quixotry')).not.toEqual([])

    expect((await purge(dsh, id)).result.searchReconciled).toBe(reconciled)

    await waitForRecovery(dsh)
    expect([...searchDisk(dsh, 'uixotry'), ...searchDisk(dsh, id)]).toEqual([])
    expect(searchIndexFiles('zymurgy')).not.toEqual([])
    if (openAt !== 'never')
      expect([await searchSessionIds('quixotry'), await searchSessionIds('affair')]).toEqual([[], [other]])
  })
}

test('an open session leaves an index that is in memory', async ({ stoppedDsh: dsh }) => {
  dsh.patch = [createSearchIndexPatch(':memory:')]
  await dsh.start()
  const id = await makeSession(dsh, { prompt: 'about the quixotry affair' })
  expect((await dsh.rpc('session.search', { query: 'quixotry' })).items).toHaveLength(1)
  expect(getReceiptLine(await purge(dsh, id), 'search-index')).toMatchObject({ status: 'removed', count: 1 })
  expect((await dsh.rpc('session.search', { query: 'quixotry' })).items).toEqual([])
})

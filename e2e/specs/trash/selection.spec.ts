// Rules, the command line and the manager share one definition of last use, and one of exemptions.
import { appendFileSync, existsSync } from 'node:fs'
import { EmbedderDriver, MANAGER } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { runCommandJson } from '../../harness/command.ts'
import { getLogPath, getStorePath } from '../../harness/disk.ts'
import { subagent } from '../../harness/model.ts'
import { archive, chat, listSessions, makeSession, waitUntilIdle } from '../../harness/sessions.ts'
import { writeFixture } from '../../helpers.ts'
import {
  DAY,
  getPluginFilePath,
  goToDay,
  listTrashedIds,
  makeSessions,
  restartOnDay,
  getRow,
  listRows,
  saveRules,
  getSortedIds,
  startOnDay,
  moveToTrash,
} from '../../trash-helpers.ts'

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

const findSubagent = async (dsh, parentId) =>
  (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === parentId).sessionId

/** Runs in DSH: answers each question of the model after the clock has moved to `shift`. */
function answerQuestionsLater(ctx, shift) {
  ctx.get('userQuestions').ask = async () => {
    Date.now = () => globalThis.realNow() + shift
    return { answers: [{ id: 'q', selected: ['Yes'] }] }
  }
}

/** A home on day 100, whose sessions were all last prompted on day 0. */
async function makeHome(dsh) {
  const names = ['unused', 'command', 'renamed', 'restored', 'restoredEarlier', 'kept', 'scheduled', 'unreadable']
  const ids = {}
  for (const title of names) ids[title] = await makeSession(dsh, { title })
  for (const title of ['subagentUsed', 'subagentKept']) {
    ids[title] = await makeSession(dsh, { title, steps: [subagent(`Help ${title}`)] })
  }
  await dsh.route('/keep', { sessionIds: [ids.kept, await findSubagent(dsh, ids.subagentKept)], keep: true })
  for (const id of [ids.restored, ids.restoredEarlier]) await archive(dsh, id)
  await goToDay(dsh, 50)
  await dsh.route('/restore', { sessionId: ids.restoredEarlier })

  await dsh.evaluate(answerQuestionsLater, 100 * DAY)
  await goToDay(dsh, 0)
  const questions = [{ id: 'q', question: 'Go on?', options: [{ label: 'Yes' }, { label: 'No' }] }]
  ids.answered = await makeSession(dsh, {
    title: 'answered',
    steps: [{ tool: 'ask_user_question', args: { questions } }],
  })

  await dsh.rpc('commands/execute', { args: { agentId: ids.command, line: '/goal', images: [] } })
  await dsh.rpc('session.rename', { sessionId: ids.renamed, title: 'renamed today' })
  for (const id of [ids.command, ids.renamed]) await waitUntilIdle(dsh, id)
  await dsh.route('/restore', { sessionId: ids.restored })
  const childId = await findSubagent(dsh, ids.subagentUsed)
  await dsh.evaluate(async (ctx, id) => {
    const persistence = ctx.get('sessionPersistence')
    const { events } = await persistence.load(id)
    const data = { id: 'typed', role: 'user', content: [{ type: 'text', text: 'More' }], source: { kind: 'user' } }
    await persistence.append(id, [
      { type: 'user/message', seq: events.length, time: Date.now(), data, surfaceOp: 'append' },
    ])
  }, childId)

  await dsh.restart(() => {
    const tasks = { 'task-1': { sessionId: ids.scheduled, prompt: 'Every morning' } }
    writeFixture(
      getStorePath(dsh, 'schedule'),
      JSON.stringify({ unit: { name: 'schedule', version: 1 }, tables: { tasks } }),
    )
    appendFileSync(getLogPath(dsh, ids.unreadable), 'no zstd frame')
    startOnDay(dsh, 100)
  })
  return ids
}

test('rules, the command line and the manager select the same sessions', async ({ dsh, page }) => {
  const ids = await makeHome(dsh)

  const selectedByRule = getSortedIds((await dsh.route('/rules', { unusedDays: 90 })).result.sessions)
  const rows = await listRows(dsh)

  await page.clock.setFixedTime(Date.now() + 100 * DAY)
  const { manager, dialog } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.getButton('All').click()
  await manager.days.fill('90')
  await expect(manager.titles).toHaveText(['unused'])
  await expect(manager.skipped).toHaveText('“Not used for” skips 4 sessions: 2 kept, 1 scheduled, 1 unreadable.')
  await manager.selectAll.check()
  const preview = page.waitForRequest('**/preview')
  await manager.getButton('Delete selected').click()
  const selectedByManager = (await preview).postDataJSON().sessionIds
  await dialog.confirm('Cancel')

  await manager.days.clear()
  await manager.selectAll.check()
  await expect(manager.root.locator('.bulk')).toContainText(/Select all 6\s+6 selected/)
  await expect(manager.skipped).toHaveText(
    'Select all skips 5 sessions: 2 kept, 1 scheduled, 1 recently restored, 1 unreadable.',
  )
  for (const [title, badge] of Object.entries({
    kept: 'Kept',
    subagentKept: 'Subagent kept',
    scheduled: 'Scheduled',
    restored: 'Recently restored',
    unreadable: /^(Unreadable|Log damaged)$/,
  })) {
    await expect(manager.getRow(title).locator('.badge')).toHaveText([badge])
    await expect(manager.getRow(title).getByRole('checkbox')).not.toBeChecked()
  }

  await dsh.stop()
  const before = `const now = Date.now; Date.now = () => now() + ${100 * DAY}`
  const { result } = await runCommandJson(dsh, ['delete', '--unused-days', '90', '--yes'], { before })

  expect({ rule: selectedByRule, command: getSortedIds(result.outcomes), manager: selectedByManager }).toEqual({
    rule: [ids.unused],
    command: [ids.unused],
    manager: [ids.unused],
  })
  const describeRow = ({ lastUsedAt, exemptions }) => [
    Math.abs(Math.round((lastUsedAt - Date.now()) / DAY)),
    ...exemptions,
  ]
  expect(Object.fromEntries(rows.map((row) => [row.title, describeRow(row)]))).toEqual({
    unused: [0],
    command: [100],
    'renamed today': [100],
    answered: [100],
    subagentUsed: [100],
    restored: [100, 'restored'],
    restoredEarlier: [50],
    kept: [0, 'kept'],
    subagentKept: [0, 'kept'],
    scheduled: [0, 'scheduled'],
    unreadable: [0, 'unreadable'],
  })
})

test('with a schedule store that cannot be read, every session is exempt', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await restartOnDay(dsh, 100)
  writeFixture(getStorePath(dsh, 'schedule'), '{"tables":')
  await saveRules(dsh, { unusedDays: 10 })
  expect(await getRow(dsh, id)).toMatchObject({ exemptions: ['unreadable'], dueAt: null })
})

test('Select all in the Trash view includes sessions that have an exemption', async ({ dsh, page }) => {
  await moveToTrash(dsh, (await makeSessions(dsh, 3)).slice(1))
  writeFixture(getStorePath(dsh, 'schedule'), '{"tables":')
  expect((await listRows(dsh, 'trash')).map(({ exemptions }) => exemptions)).toEqual([['unreadable'], ['unreadable']])
  const { manager } = await EmbedderDriver.open(page, dsh.url, MANAGER)
  await manager.getButton('All').click()
  await expect(manager.skipped).toHaveText('Select all skips 1 session: 1 unreadable.')
  await expect(manager.selectAll).toBeDisabled()

  await manager.getButton('Trash').click()
  await manager.selectAll.check()
  await expect(manager.root.locator('.bulk')).toContainText(/Select all 2\s+2 selected/)
  await expect(manager.skipped).toHaveCount(0)
})

test('a rule remembers across restarts that a session was opened', async ({ dsh, openTab }) => {
  const opened = await makeSession(dsh, { title: 'Opened' })
  const untouched = await makeSession(dsh, { title: 'Untouched' })
  await saveRules(dsh, { unusedDays: 30 })
  await restartOnDay(dsh, 29)
  const app = await openTab()
  await app.openSession('Opened')
  await app.composer.fill('An unsent draft')
  // DSH resumes the session in the background, after the tab already shows it.
  await expect.poll(() => existsSync(getPluginFilePath(dsh, 'opened', opened))).toBe(true)
  await app.page.close()

  await restartOnDay(dsh, 31)
  await saveRules(dsh, { unusedDays: 30 })
  expect(await listTrashedIds(dsh)).not.toContain(opened)

  await goToDay(dsh, 60)
  expect(await listTrashedIds(dsh)).toEqual(expect.arrayContaining([opened, untouched]))
})

test('a session that stayed open for longer than the rule allows is not taken at the next start', async ({ dsh }) => {
  await makeSession(dsh)
  await saveRules(dsh, { unusedDays: 30 })
  await goToDay(dsh, 50)
  await restartOnDay(dsh, 51)
  await saveRules(dsh, { unusedDays: 30 })
  expect(await listTrashedIds(dsh)).toEqual([])
})

test('moving a kept session to the trash ends its mark if the caller agrees, and Undo keeps it again', async ({
  dsh,
}) => {
  const [kept, plain] = await makeSessions(dsh, 2)
  const parent = await makeSession(dsh, { steps: [subagent('Help')] })
  await dsh.route('/keep', { sessionIds: [kept, await findSubagent(dsh, parent)], keep: true })

  expect(await moveToTrash(dsh, [kept])).toMatchObject([{ outcome: 'trashed' }])
  expect(await getRow(dsh, kept)).toMatchObject({ kept: false, exemptions: [], dueAt: expect.any(Number) })
  await dsh.route('/restore', { sessionId: kept, undo: true })
  expect(await getRow(dsh, kept)).toMatchObject({ kept: true, dueAt: null, archived: false })

  const outcomes = await moveToTrash(dsh, [kept, parent, plain], { endKeep: false })
  expect(outcomes.map(({ outcome, code }) => code ?? outcome)).toEqual(['session-kept', 'session-kept', 'trashed'])
  expect(await moveToTrash(dsh, [kept, parent], { endKeep: [parent] })).toMatchObject([
    { code: 'session-kept' },
    { outcome: 'trashed' },
  ])
  expect(await listTrashedIds(dsh)).toEqual([parent, plain].toSorted())
})

test('a slash command ends the time in the trash', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await chat(dsh, id)
  await moveToTrash(dsh, [id])
  await dsh.rpc('commands/execute', { args: { agentId: id, line: '/goal', images: [] } })
  expect(await listTrashedIds(dsh)).toEqual([])
})

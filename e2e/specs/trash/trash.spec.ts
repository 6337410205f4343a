import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from '../../fixtures.ts'
import { readStore, searchDisk, getSessionDirectory, getStorePath } from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { archive, chat, fork, listSessions, makeSession } from '../../harness/sessions.ts'
import {
  getReceiptLine,
  listSessionIds,
  buildLongOutputCommand,
  makeWorkingSession,
  listOutputFiles,
  purge,
  waitForRecovery,
  readSessionState,
} from '../../helpers.ts'
import {
  readArchivedIds,
  DAY,
  goToDay,
  listTrashedIds,
  makeSessions,
  getPluginFilePath,
  getRules,
  restartOnDay,
  runUntilDay,
  getRow,
  saveRules,
  startOnDay,
  countTimers,
  moveToTrash,
  unarchive,
} from '../../trash-helpers.ts'

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

for (const [when, advanceToDay] of Object.entries({ 'while DSH runs': goToDay, 'at the next start': restartOnDay })) {
  test(`a trashed session is whole on day 29, and has no trace on day 31, ${when}`, async ({ dsh }) => {
    const [id, neighbour] = [await makeWorkingSession(dsh, 'MARKER'), await makeWorkingSession(dsh, 'NEIGHBOUR')]
    await archive(dsh, neighbour)
    const earliest = Date.now()
    const [{ dueAt }] = await moveToTrash(dsh, [id])
    expect(dueAt - 30 * DAY).toBeGreaterThanOrEqual(earliest)
    expect(dueAt - 30 * DAY).toBeLessThanOrEqual(Date.now())
    await advanceToDay(dsh, 0)
    const before = [readSessionState(dsh, id, 'MARKER'), readSessionState(dsh, neighbour, 'NEIGHBOUR')]

    await advanceToDay(dsh, 29)
    await getRules(dsh)
    expect(readSessionState(dsh, id, 'MARKER')).toEqual(before[0])
    expect(await listTrashedIds(dsh)).toEqual([id])
    const [preview] = (await dsh.route('/preview', { sessionIds: [id] })).result.sessions
    expect((preview.dueAt - dueAt) / DAY).toBeCloseTo(0, 2)

    await advanceToDay(dsh, 31)
    await expect.poll(() => listSessionIds(dsh)).not.toContain(id)
    await waitForRecovery(dsh)
    expect([...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
    expect(readSessionState(dsh, neighbour, 'NEIGHBOUR')).toEqual(before[1])
  })
}

test('a session comes back whole, even if its fork was deleted meanwhile', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'MARKER')
  const before = readSessionState(dsh, id, 'MARKER')
  const copy = await fork(dsh, id)
  await moveToTrash(dsh, [id])
  await purge(dsh, copy)
  await waitForRecovery(dsh)

  expect((await dsh.route('/restore', { sessionId: id })).result).toMatchObject({ restored: [id], untrashed: [id] })
  await runUntilDay(dsh, 31)
  expect(readSessionState(dsh, id, 'MARKER')).toEqual(before)
  expect(await getRow(dsh, id)).toMatchObject({ archived: false, dueAt: null, subagents: 2 })
})

test('a batch is one write, and Undo puts each session back where it was', async ({ dsh }) => {
  const [archived, ...others] = await makeSessions(dsh, 4)
  await archive(dsh, archived)
  await dsh.injectFault({ calls: ['rename'], path: 'workspace.json' })
  const outcomes = await moveToTrash(dsh, [archived, ...others, 'unknown'])
  expect(await dsh.clearFault()).toHaveLength(1)
  expect(outcomes.map(({ outcome, code }) => code ?? outcome)).toEqual([
    ...Array(4).fill('trashed'),
    'session-not-found',
  ])
  await goToDay(dsh, 3)
  expect(await moveToTrash(dsh, [archived])).toEqual([outcomes[0]])

  const { result } = await dsh.route('/restore', { sessionIds: [archived, ...others], undo: true })
  expect(result).toMatchObject({ restored: others, untrashed: [archived, ...others] })
  expect([await listTrashedIds(dsh), readArchivedIds(dsh)]).toEqual([[], [archived]])
})

test('running work is stopped only with a go-ahead, and its output goes when the session is due', async ({ dsh }) => {
  dsh.model.script('Never finish', [{ hang: true }])
  const steps = [
    subagent('Never finish', true),
    bash('sleep 600', true),
    bash(`${buildLongOutputCommand('MARKER')}; sleep 600`),
  ]
  const id = await makeSession(dsh, { steps, wait: false })
  await expect.poll(() => listOutputFiles(dsh).length).toBe(1)
  const { revision } = await getRow(dsh, id)

  const [refusal] = await moveToTrash(dsh, [id], { stop: ['another'] })
  expect(refusal.code).toBe('session-active')
  expect(refusal.activity.map(({ kind }) => kind)).toEqual(['turn', 'job', 'subagent'])
  expect(await getRow(dsh, id)).toMatchObject({ running: true, archived: false })

  expect(await moveToTrash(dsh, [id], { stop: true, revisions: [revision] })).toMatchObject([{ outcome: 'trashed' }])
  expect(await getRow(dsh, id)).toMatchObject({ running: false, dueAt: expect.any(Number) })
  await goToDay(dsh, 29.5)
  await restartOnDay(dsh, 31)
  await expect.poll(() => [...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
})

test('a session that changed since it was shown is refused, and so is a subagent by itself', async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: [subagent('Help')] })
  const child = (await listSessions(dsh)).find(({ origin }) => origin === 'subagent').sessionId
  const { revision } = await getRow(dsh, id)
  await chat(dsh, id)

  expect(await moveToTrash(dsh, [id], { revisions: [revision] })).toMatchObject([{ code: 'session-changed' }])
  expect(await moveToTrash(dsh, [child])).toMatchObject([{ code: 'invalid-field' }])
  expect(readArchivedIds(dsh)).toEqual([])
})

test('an old mark never takes a session that was un-archived, used, kept or replaced', async ({ dsh }) => {
  const ids = await makeSessions(dsh, 7)
  const [control, restored, used, kept, replaced, usedThenClosed, byPlugin] = ids
  await moveToTrash(dsh, ids)

  await unarchive(dsh, byPlugin) // It is the last in DSH's list, so its index there does not reveal the change.
  await archive(dsh, byPlugin)
  await dsh.route('/restore', { sessionId: restored })
  await archive(dsh, restored)
  await dsh.route('/keep', { sessionIds: [kept], keep: true })
  await chat(dsh, usedThenClosed)
  await dsh.restart(() => rmSync(getSessionDirectory(dsh, replaced), { recursive: true }))
  await expect.poll(() => countTimers(dsh)).toBe(1)
  await makeSession(dsh, { sessionId: replaced })
  await chat(dsh, used)

  expect(await listTrashedIds(dsh)).toEqual([control])
  await runUntilDay(dsh, 31)
  expect((await listSessionIds(dsh)).toSorted()).toEqual(ids.slice(1).toSorted())
})

test('nor one that left the archive, or was replaced, while the plugin was not running', async ({ dsh }) => {
  const ids = await makeSessions(dsh, 4)
  const [archivedAgain, control, replaced, unarchived] = ids
  await moveToTrash(dsh, ids)
  // With no session for it, the plugin removes a mark, so this one is put back under the newcomer's id.
  const oldMark = readFileSync(getPluginFilePath(dsh, 'trash', replaced))
  await purge(dsh, replaced)
  await makeSession(dsh, { sessionId: replaced })

  await dsh.restart(() => {
    writeFileSync(getPluginFilePath(dsh, 'trash', replaced), oldMark)
    const store = readStore(dsh, 'workspace')
    store.global.archivedSessionIds = [control, replaced, archivedAgain]
    writeFileSync(getStorePath(dsh, 'workspace'), JSON.stringify(store))
  })
  await archive(dsh, unarchived)
  await expect.poll(() => countTimers(dsh)).toBe(1)
  await runUntilDay(dsh, 31)
  expect((await listSessionIds(dsh)).toSorted()).toEqual([archivedAgain, replaced, unarchived].toSorted())
})

test("marks go with their session or by a sweep, and count neither as a revision nor as another program's file", async ({
  dsh,
}) => {
  const [id, vanished] = await makeSessions(dsh, 2)
  const { revision } = await getRow(dsh, id)
  await dsh.route('/keep', { sessionIds: [vanished], keep: true })
  await moveToTrash(dsh, [id])
  await goToDay(dsh, 29.5)

  const reply = await purge(dsh, id, { revision })
  expect(getReceiptLine(reply, 'marks')).toMatchObject({ status: 'removed', count: 2 })
  expect(getReceiptLine(reply, 'other-files').status).toBe('none')

  await dsh.restart(() => rmSync(getSessionDirectory(dsh, vanished), { recursive: true }))
  expect((await dsh.route('/sweep', { dryRun: false })).result.byKind.marks).toBe(1)
  expect([...searchDisk(dsh, id), ...searchDisk(dsh, vanished)]).toEqual([])
})

test('there is one timer at most, and none with an empty trash and no rule', async ({ dsh }) => {
  const [first, second] = await makeSessions(dsh, 2)
  const waysOut = [
    () => dsh.route('/restore', { sessionId: first }),
    () => unarchive(dsh, first),
    () => dsh.route('/keep', { sessionIds: [first], keep: true }),
    () => purge(dsh, first),
  ]
  expect(await countTimers(dsh)).toBe(0)
  for (const leave of waysOut) {
    await moveToTrash(dsh, [first])
    expect(await countTimers(dsh)).toBe(1)
    await leave()
    await expect.poll(() => countTimers(dsh)).toBe(0)
  }

  await moveToTrash(dsh, [await makeSession(dsh)])
  await runUntilDay(dsh, 31)
  await expect.poll(() => countTimers(dsh)).toBe(0)

  await saveRules(dsh, { blanks: true })
  await moveToTrash(dsh, [second])
  await dsh.route('/restore', { sessionId: second })
  expect(await countTimers(dsh)).toBe(1)
  await saveRules(dsh, {})
  expect(await countTimers(dsh)).toBe(0)
})

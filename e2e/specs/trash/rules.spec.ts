import { existsSync } from 'node:fs'
import * as fc from 'fast-check'
import { histories, playHistory } from '../../contracts/trash-property.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { archive, chat, makeSession, makeWorkspace, waitUntilIdle } from '../../harness/sessions.ts'
import { listSessionIds, purge } from '../../helpers.ts'
import {
  DAY,
  goToDay,
  listTrashedIds,
  makeSessions,
  getPluginFilePath,
  restartOnDay,
  getRow,
  saveRules,
  getSortedIds,
  startOnDay,
  moveToTrash,
  unarchive,
} from '../../trash-helpers.ts'

const previewRules = async (dsh, rules) => getSortedIds((await dsh.route('/rules', rules)).result.sessions)

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

test('rules are off at first, preview what they would move, and skip what is kept, open, used or restored', async ({
  dsh,
}) => {
  const ids = await makeSessions(dsh, 7)
  const [old, archived, kept, open, used, restored, unarchived] = ids
  const { sessionId: blank } = await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh) })
  await waitUntilIdle(dsh, blank)
  for (const id of [archived, restored, unarchived]) await archive(dsh, id)
  await dsh.route('/keep', { sessionIds: [kept], keep: true })
  await dsh.restart()
  expect(await previewRules(dsh, { blanks: true, unusedDays: 1 })).toEqual([])
  await goToDay(dsh, 15)
  await chat(dsh, used)
  await dsh.route('/restore', { sessionId: restored })
  await unarchive(dsh, unarchived)
  await expect.poll(() => existsSync(getPluginFilePath(dsh, 'restored', unarchived))).toBe(true)
  await restartOnDay(dsh, 20)
  await dsh.rpc('session.models', { sessionId: open })

  const off = {
    trashDays: 30,
    unusedDays: null,
    archivedOnly: false,
    blanks: false,
    lastRunAt: null,
    lastMove: null,
    moves: [],
    postponed: null,
  }
  expect(await previewRules(dsh, { blanks: true })).toEqual([blank])
  expect(await previewRules(dsh, { unusedDays: 10, archivedOnly: true })).toEqual([archived])
  const taken = [old, archived, blank].toSorted()
  expect(await previewRules(dsh, { unusedDays: 10 })).toEqual(taken)
  expect([(await dsh.route('/rules')).result, await listTrashedIds(dsh)]).toEqual([off, []])

  await saveRules(dsh, { unusedDays: 10 })
  expect(await listTrashedIds(dsh)).toEqual(taken)
  const { lastRunAt, lastMove } = (await dsh.route('/rules')).result
  expect([lastMove.at, lastMove.sessionIds.toSorted()]).toEqual([lastRunAt, taken])
  expect(lastRunAt).toBeGreaterThan(Date.now() + 19 * DAY)
  await purge(dsh, old)
  expect(searchDisk(dsh, old)).toEqual([])

  await goToDay(dsh, 26)
  expect(await listTrashedIds(dsh)).toEqual([archived, blank, used, restored, unarchived].toSorted())
})

test('a shorter period shows what it would take in a day, and a period that is left out stays', async ({ dsh }) => {
  const [early, late] = [await makeSession(dsh), await makeSession(dsh)]
  await saveRules(dsh, { trashDays: 90 })
  await moveToTrash(dsh, [early])
  await goToDay(dsh, 40)
  await moveToTrash(dsh, [late])
  expect(await saveRules(dsh, { blanks: true })).toMatchObject({ trashDays: 90, due: [] })

  expect(getSortedIds((await dsh.route('/rules', { trashDays: 7 })).result.due)).toEqual([early])
  expect(await listTrashedIds(dsh)).toHaveLength(2)
  await saveRules(dsh, { trashDays: 7 })
  await goToDay(dsh, 41.1)
  expect(await listSessionIds(dsh)).toEqual([late])
})

test('bad input is refused by name', async ({ dsh }) => {
  for (const body of [
    { trashDays: 0 },
    { trashDays: null },
    { unusedDays: 1.5 },
    { unusedDays: '7' },
    { blank: true },
  ]) {
    expect(await dsh.route('/rules', body)).toMatchObject({ status: 400, field: Object.keys(body)[0] })
  }
  expect(await dsh.route('/keep', { sessionIds: [] })).toMatchObject({ status: 400, field: 'keep' })
  const response = await fetch(new URL('/session-purge/rules', dsh.url), { method: 'PUT' })
  expect([response.status, response.headers.get('allow')]).toEqual([405, 'GET, POST'])
})

test('a clock that jumps either way deletes nothing outside the trash, and nothing early', async ({ dsh }) => {
  const ids = [await makeSession(dsh), await makeSession(dsh), await makeSession(dsh)]
  const [, archived, trashedInThePast] = ids
  await archive(dsh, archived)
  await saveRules(dsh, { unusedDays: 10, blanks: true })

  await restartOnDay(dsh, -3650)
  await moveToTrash(dsh, [trashedInThePast])
  await goToDay(dsh, 0)
  expect(await listTrashedIds(dsh)).toEqual([trashedInThePast])
  expect((await getRow(dsh, trashedInThePast)).dueAt).toBeGreaterThan(Date.now() + 29 * DAY)
  await dsh.route('/restore', { sessionId: trashedInThePast })

  for (const day of [3650, 3651, 0, -3650, 3650]) {
    await goToDay(dsh, day)
    expect(await listTrashedIds(dsh)).toEqual(ids.toSorted())
  }
})

for (const [run, steps] of (await fc.sample(histories, { seed: 14_031, numRuns: 3 })).entries()) {
  test(`a timer only ever deletes what sat in the trash, unused, for the whole period: run ${run}`, async ({ dsh }) => {
    const host = {
      dsh,
      make: () => makeSession(dsh),
      archive: (id) => archive(dsh, id),
      unarchive: (id) => unarchive(dsh, id),
      open: (sessionId) => dsh.rpc('session.models', { sessionId }),
      prompt: (id) => chat(dsh, id),
      rename: (sessionId) => dsh.rpc('session.rename', { sessionId, title: crypto.randomUUID() }),
      command: (agentId) => dsh.rpc('commands/execute', { args: { agentId, line: '/goal', images: [] } }),
      goToDay: (day) => goToDay(dsh, day),
      restartOnDay: (day) => restartOnDay(dsh, day),
    }
    const seen = { deleted: 0, movedByRule: 0 }
    await playHistory(
      host,
      [...steps, { kind: 'restart' }, { kind: 'time', days: 2000 }, { kind: 'time', days: 1 }],
      seen,
    )
    expect(seen.deleted + seen.movedByRule).toBeGreaterThan(0)
  })
}

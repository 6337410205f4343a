import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { listSessionIds, purge, waitForRecovery, shiftClock, readSessionState } from '../../helpers.ts'
import {
  readArchivedIds,
  goToDay,
  listTrashedIds,
  makeSessions,
  getPluginFilePath,
  getRow,
  runUntilDay,
  saveRules,
  startOnDay,
  moveToTrash,
  unarchive,
} from '../../trash-helpers.ts'

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

test('a mark or rules that cannot be read delete nothing', async ({ dsh }) => {
  const ids = await makeSessions(dsh, 4)
  const [control, torn, newer, dateless] = ids
  await moveToTrash(dsh, ids)
  const editMark = (id, change) => {
    const path = getPluginFilePath(dsh, 'trash', id)
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...change }))
  }
  writeFileSync(getPluginFilePath(dsh, 'trash', torn), '{"format":1,')
  editMark(newer, { format: 2 })
  editMark(dateless, { at: null })
  writeFileSync(getPluginFilePath(dsh, 'rules'), '{"format":1,"trashDays":0}')

  await goToDay(dsh, 400)
  expect((await getRow(dsh, control)).failure).toMatchObject({
    code: 'storage-unreadable',
    path: getPluginFilePath(dsh, 'rules'),
  })
  expect((await dsh.route('/rules')).result.unreadable.path).toBe(getPluginFilePath(dsh, 'rules'))
  expect(await dsh.route('/rules', { dryRun: false })).toMatchObject({ status: 400, field: 'trashDays' })

  await saveRules(dsh, { trashDays: 30 })
  await goToDay(dsh, 401.1)
  expect((await listSessionIds(dsh)).toSorted()).toEqual([torn, newer, dateless].toSorted())
  await purge(dsh, torn)
  expect(searchDisk(dsh, torn)).toEqual([])
})

test('a failure shows on its row and is tried again, before the commit or after it', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await moveToTrash(dsh, [id])
  await goToDay(dsh, 29.5)
  await dsh.injectFault({ code: 'EACCES', calls: ['rename'], path: id })
  await goToDay(dsh, 31)
  expect((await getRow(dsh, id)).failure).toMatchObject({ code: 'commit-failed', errno: 'EACCES' })

  await dsh.injectFault({ code: 'EACCES', calls: ['rm'], path: 'session.jsonl' })
  await goToDay(dsh, 31.1)
  expect((await dsh.route('/status')).result.pending).toEqual([id])

  await dsh.clearFault()
  await goToDay(dsh, 31.2)
  expect(searchDisk(dsh, id)).toEqual([])
})

test('if the mark cannot be written, the session stays where it was', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await dsh.injectFault({
    code: 'ENOSPC',
    calls: ['writeFile'],
    path: getPluginFilePath(dsh, 'trash').slice(0, -'.json'.length),
  })
  expect(await moveToTrash(dsh, [id])).toMatchObject([{ code: 'commit-failed', errno: 'ENOSPC' }])
  expect(readArchivedIds(dsh)).toEqual([])
})

/** Runs `act` on a new session again and again: killed at its first change to the disk, then at its second, and so on. */
async function killAtEachStep(dsh, { prepare, act, check }) {
  test.slow()
  const finalStates = new Set()
  // DSH writes a session's cache row anew as it closes it.
  const readSessionFiles = (id, marker) => ({ ...readSessionState(dsh, id, marker), rows: undefined })
  const neighbour = await makeSession(dsh, { title: 'NEIGHBOUR' })
  const neighbourBefore = readSessionFiles(neighbour, 'NEIGHBOUR')
  for (let skip = 0, wasKilled = true; wasKilled; skip++) {
    const marker = `MARKER-${skip}-`
    const id = await makeSession(dsh, { title: marker })
    const before = readSessionFiles(id, marker)
    await prepare?.(id)
    await dsh.injectFault({ code: 'SIGKILL', calls: ['rename', 'unlink', 'rm', 'rmdir'], skip })
    try {
      await act(id)
      await dsh.clearFault()
      wasKilled = false
    } catch {
      // DSH was killed.
    }
    await dsh.restart()
    await saveRules(dsh, {}) // It waits for the first scheduler cycle.
    await waitForRecovery(dsh)

    const row = await getRow(dsh, id)
    const finalState = !row ? 'gone' : row.dueAt !== null ? 'in the trash' : row.archived ? 'archived' : 'active'
    finalStates.add(finalState)
    await check?.(id, finalState)
    if (row) expect(readSessionFiles(id, marker)).toEqual(before)
    else expect([...searchDisk(dsh, marker), ...searchDisk(dsh, id)]).toEqual([])
    expect(readSessionFiles(neighbour, 'NEIGHBOUR')).toEqual(neighbourBefore)
    await purge(dsh, id)
  }
  return [...finalStates]
}

test('a kill at each step of a move and a restore loses nothing, and leaves no stray mark', async ({ dsh }) => {
  const finalStates = await killAtEachStep(dsh, {
    act: (id) => moveToTrash(dsh, [id]).then(() => dsh.route('/restore', { sessionId: id })),
    async check(id, finalState) {
      await archive(dsh, id)
      await runUntilDay(dsh, finalState === 'in the trash' ? 29 : 400)
      await shiftClock(dsh, 0)
    },
  })
  expect(finalStates).toEqual(['active', 'archived', 'in the trash'])
})

test('a kill at each step of emptying the trash leaves a session in it, or gone', async ({ dsh }) => {
  const finalStates = await killAtEachStep(dsh, {
    prepare: (id) => moveToTrash(dsh, [id]),
    act: () => runUntilDay(dsh, 31),
  })
  expect(finalStates).toEqual(['in the trash', 'gone'])
})

test('two DSH processes on one home see what the other did, and lose nothing', async ({ dsh }) => {
  const ids = await makeSessions(dsh, 5)
  const [control, used, archivedAgain, kept, later] = ids
  for (const id of [control, used, kept, archivedAgain]) await archive(dsh, id)
  await dsh.restart()
  const other = await dsh.startAnother()
  await moveToTrash(dsh, [control, used, kept, archivedAgain])

  await chat(other, used)
  await other.route('/keep', { sessionIds: [kept], keep: true })
  await unarchive(other, archivedAgain)
  await archive(other, archivedAgain)
  await saveRules(other, { trashDays: 60 })
  await runUntilDay(dsh, 31)
  expect([await listTrashedIds(dsh), await listTrashedIds(other)]).toEqual([[control], [control]])

  // The other's list of archived sessions is now out of date. It must neither write it back, nor go by it.
  await moveToTrash(dsh, [later])
  expect(await other.route('/trash', { sessionIds: [kept] })).toMatchObject({ code: 'stale-registry' })
  await saveRules(other, {})
  await runUntilDay(dsh, 61.1)
  expect(await listTrashedIds(dsh)).toEqual([later])
  expect((await listSessionIds(dsh)).toSorted()).toEqual(ids.slice(1).toSorted())
})

// The scheduler deletes a session only when a running DSH has known for 24 hours that it is coming due.
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { getLogPath, readFrames, searchDisk } from '../../harness/disk.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { listSessionIds } from '../../helpers.ts'
import {
  DAY,
  getRules,
  goToDay,
  listTrashedIds,
  makeSessions,
  getPluginFilePath,
  restartOnDay,
  getRow,
  runUntilDay,
  saveRules,
  startOnDay,
  moveToTrash,
} from '../../trash-helpers.ts'

test.beforeEach(({ stoppedDsh }) => startOnDay(stoppedDsh, 0))

/** Replaces the home's files with copies, as a restore from a backup does. */
function restoreFromBackup({ home, root }) {
  for (const name of ['sessions', 'storages', 'session-purge']) {
    renameSync(join(home, name), join(root, 'backup'))
    cpSync(join(root, 'backup'), join(home, name), { recursive: true, preserveTimestamps: true })
    rmSync(join(root, 'backup'), { recursive: true })
  }
}

/** Each leaves a session in the trash that is long past its date on day 100. */
const OVERDUE_CAUSES = {
  async 'a start months later'(dsh, id) {
    await moveToTrash(dsh, [id])
    await restartOnDay(dsh, 100)
  },
  async 'a clock that is set forward'(dsh, id) {
    await moveToTrash(dsh, [id])
    await goToDay(dsh, 100)
  },
  async 'a clock that is set forward, corrected, and set forward again'(dsh, id) {
    await moveToTrash(dsh, [id])
    for (const day of [50, 0, 100]) await goToDay(dsh, day)
  },
  async "a rule's move, and then a month with DSH off"(dsh) {
    await saveRules(dsh, { unusedDays: 10 })
    await restartOnDay(dsh, 20)
    await expect.poll(() => listTrashedIds(dsh)).toHaveLength(1)
    await restartOnDay(dsh, 100)
  },
  async "a restored backup from the session's last day"(dsh, id) {
    await moveToTrash(dsh, [id])
    await goToDay(dsh, 29.5)
    await dsh.restart(() => [restoreFromBackup(dsh), startOnDay(dsh, 100)])
  },
  async 'a second move under a clock that was set back'(dsh, id) {
    await restartOnDay(dsh, -400)
    await moveToTrash(dsh, [id])
    await dsh.route('/restore', { sessionId: id })
    await moveToTrash(dsh, [id])
    await goToDay(dsh, 100)
  },
  async 'a shorter period'(dsh, id) {
    await saveRules(dsh, { trashDays: 365 })
    await moveToTrash(dsh, [id])
    await goToDay(dsh, 100)
    await saveRules(dsh, { trashDays: 7 })
  },
}

for (const [cause, makeOverdue] of Object.entries(OVERDUE_CAUSES)) {
  test(`after ${cause}, a session gets one more day`, async ({ dsh }) => {
    const id = await makeSession(dsh, { title: 'MARKER' })
    await makeOverdue(dsh, id)
    await saveRules(dsh, {}) // It waits for a cycle.
    expect(await listTrashedIds(dsh)).toEqual([id])
    expect((await getRules(dsh)).postponed.sessionIds).toEqual([id])
    const { dueAt } = await getRow(dsh, id)
    expect((dueAt - Date.now()) / DAY).toBeCloseTo(101, 2)

    await restartOnDay(dsh, 100.9)
    await getRules(dsh)
    expect(await getRow(dsh, id)).toMatchObject({ dueAt })

    await goToDay(dsh, 101.1)
    expect([...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
  })
}

test('with DSH running, a session goes on its date, and nothing is announced as postponed', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await moveToTrash(dsh, [id])
  for (const day of [28.99, 29.001, 29.99]) await goToDay(dsh, day)
  expect([await listTrashedIds(dsh), (await getRules(dsh)).postponed]).toEqual([[id], null])
  await goToDay(dsh, 30.002)
  expect(await listSessionIds(dsh)).toEqual([])
})

test('a session whose last day cannot be recorded stays, and its row says why', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await moveToTrash(dsh, [id])
  await dsh.injectFault({ code: 'ENOSPC', calls: ['writeFile'], path: join('session-purge', 'due') })
  await runUntilDay(dsh, 40)
  expect((await getRow(dsh, id)).failure).toMatchObject({ errno: 'ENOSPC' })
})

test('an omitted field never widens a rule', async ({ dsh }) => {
  const [archived] = await makeSessions(dsh, 2)
  await archive(dsh, archived)
  await saveRules(dsh, { unusedDays: 300, archivedOnly: true })
  await restartOnDay(dsh, 200)

  expect(await saveRules(dsh, { unusedDays: 120 })).toMatchObject({ archivedOnly: true })
  expect(await listTrashedIds(dsh)).toEqual([archived])

  writeFileSync(getPluginFilePath(dsh, 'rules'), '{')
  const reply = await dsh.route('/rules', { trashDays: 30, unusedDays: 120, dryRun: false })
  expect(reply).toMatchObject({ status: 400, field: 'archivedOnly' })
})

test('a log that is rewritten with other offsets stays in the trash, unless it is used', async ({ dsh }) => {
  const ids = await makeSessions(dsh, 3)
  const [smaller, larger, used] = ids
  await moveToTrash(dsh, ids)
  await dsh.restart(() => {
    for (const id of ids) {
      const [header, ...rest] = readFrames(getLogPath(dsh, id))
      const events = Buffer.concat(rest)
      const contents = id === smaller ? [events] : String(events).split(/(?<=\n)/)
      const { length } = readFileSync(getLogPath(dsh, id))
      writeFileSync(
        getLogPath(dsh, id),
        Buffer.concat([header, ...contents].map((content) => zstdCompressSync(content))),
      )
      expect(readFileSync(getLogPath(dsh, id)).length < length).toBe(id === smaller)
    }
    startOnDay(dsh, -5)
  })
  await chat(dsh, used)

  expect(await listTrashedIds(dsh)).toEqual([smaller, larger].toSorted())
  await runUntilDay(dsh, 31)
  expect(await listSessionIds(dsh)).toEqual([used])
})

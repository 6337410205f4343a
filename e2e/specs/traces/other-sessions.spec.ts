// A purge and concurrent work on other sessions must not affect each other.
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, getLogPath, readStore, searchDisk, getSessionDirectory, getStorePath } from '../../harness/disk.ts'
import { subagent } from '../../harness/model.ts'
import { archive, chat, leaveFeedback, listSessions, makeSession, png } from '../../harness/sessions.ts'
import {
  leaveStaleCopy,
  getReceiptLine,
  listSessionIds,
  makeWorkingSession,
  purge,
  waitForRecovery,
  shiftClock,
  writeFixture,
} from '../../helpers.ts'

const HOUR_MS = 3_600_000

const getRow = async (dsh, id) =>
  (await dsh.route('/list?scope=all')).result.groups
    .flatMap(({ sessions }) => sessions)
    .find((row) => row.sessionId === id)

for (const [call, target] of [
  ['readdir', 'project directory'],
  ['open', 'log'],
]) {
  test(`DSH's own calls go on if a delete takes the ${target} that they are about to read`, async ({ dsh }) => {
    const [id, other] = [await makeSession(dsh, { workspace: 'finished' }), await makeSession(dsh)]
    await dsh.restart()
    const project = dirname(getSessionDirectory(dsh, id))
    writeFixture(join(project, '.DS_Store'), 'Finder')
    await dsh.evaluate(
      async (_ctx, [name, path]) => {
        const { default: fs } = await import('node:fs')
        const { syncBuiltinESMExports } = await import('node:module')
        const [original, reached, held] = [fs.promises[name], Promise.withResolvers(), Promise.withResolvers()]
        let opens = 0
        fs.promises[name] = async (...args) => {
          // DSH opens a log once to see that it is there, and then again to read it.
          if (args[0] === path && (name === 'readdir' || ++opens === 2)) await (reached.resolve(), held.promise)
          return original(...args)
        }
        syncBuiltinESMExports()
        globalThis.walk = { reached: reached.promise, goOn: held.resolve }
      },
      [call, call === 'open' ? getLogPath(dsh, id) : project],
    )
    const listing = listSessionIds(dsh)
    await dsh.evaluate(() => globalThis.walk.reached)
    const history = dsh.rpc('session.history', { sessionId: other })

    expect(await purge(dsh, id)).toMatchObject({ status: 200 })
    await dsh.evaluate(() => globalThis.walk.goOn())

    expect(await listing).toEqual([other])
    expect((await history).events).not.toEqual([])
    expect(existsSync(project)).toBe(false)
  })
}

for (const state of ['open', 'closed', 'killed after the commit']) {
  test(`with the clock set back, the subagents of a session that is ${state} go with it`, async ({ dsh }) => {
    const id = await makeSession(dsh)
    await shiftClock(dsh, -HOUR_MS)
    dsh.model.script('EARLY child', [subagent('EARLY grandchild')])
    await chat(dsh, id, { steps: [subagent('EARLY child')] })
    if (state !== 'open') await dsh.restart()
    expect(await getRow(dsh, id)).toMatchObject({ subagents: 2 })

    if (state.startsWith('killed')) {
      await dsh.injectFault({ code: 'SIGKILL', calls: ['rename'], path: '.session-purge', skip: 1 })
      await expect(purge(dsh, id)).rejects.toThrow('fetch failed')
      await dsh.restart()
      await waitForRecovery(dsh)
    } else {
      expect(getReceiptLine(await purge(dsh, id), 'subagents').count).toBe(2)
    }

    expect(searchDisk(dsh, 'EARLY')).toEqual([])
  })
}

test("a new session with an old id doesn't take the earlier one's subagents", async ({ dsh }) => {
  await makeWorkingSession(dsh, 'ORPHANED', { sessionId: 'reused' })
  await dsh.restart(() => rmSync(getSessionDirectory(dsh, 'reused'), { recursive: true }))
  await makeSession(dsh, { sessionId: 'reused', steps: [subagent('Its own task')] })

  expect(getReceiptLine(await purge(dsh, 'reused'), 'subagents').count).toBe(1)

  expect(await listSessions(dsh)).toHaveLength(2)
  expect(searchDisk(dsh, 'Its own task')).toEqual([])
})

test("an unfinished purge doesn't take a new session's subagents, even with the clock set back", async ({ dsh }) => {
  const sessionId = await makeSession(dsh)
  await dsh.injectFault({ code: 'EACCES', calls: ['rename'], path: 'storages' })
  expect(await purge(dsh, sessionId)).toMatchObject({ code: 'partial' })
  await dsh.clearFault()
  await shiftClock(dsh, HOUR_MS)
  await makeSession(dsh, { sessionId })
  await shiftClock(dsh, 0)
  await chat(dsh, sessionId, { steps: [subagent('A task of the new one')] })

  await dsh.restart()
  await waitForRecovery(dsh)

  expect(await listSessions(dsh)).toHaveLength(2)
})

for (const [name, cut] of [
  ['a whole frame', 0],
  ['a torn frame', 9],
]) {
  test(`zeros after ${name} of a neighbour's log hold up no file, and what it names stays`, async ({ dsh }) => {
    const images = [png('IN-BOTH')]
    const id = await makeSession(dsh, { images: [...images, png('ONLY-MINE')] })
    const damagedId = await makeSession(dsh, { images })
    await chat(dsh, damagedId)
    await dsh.restart()
    const log = getLogPath(dsh, damagedId)
    const intact = readFileSync(log)
    writeFileSync(log, Buffer.concat([intact.subarray(0, intact.length - cut), Buffer.alloc(300)]))

    const reply = await purge(dsh, id)

    expect(getReceiptLine(reply, 'attachments')).toMatchObject({ count: 1, kept: [{ reason: 'shared' }] })
    expect(Object.keys(hashFiles(join(dsh.home, 'attachments')))).toHaveLength(1)
    expect(await getRow(dsh, damagedId)).toMatchObject({ damaged: true })
  })
}

test('purges that wait on a damaged log are finished when it goes', async ({ dsh }) => {
  const [id, damagedId] = [await makeSession(dsh, { images: [png('WAITING')] }), await makeSession(dsh)]
  await dsh.restart()
  appendFileSync(getLogPath(dsh, damagedId), 'Garbage, which may hide anything')
  expect(getReceiptLine(await purge(dsh, id), 'attachments').kept).toMatchObject([{ reason: 'unchecked' }])
  expect(await getRow(dsh, damagedId)).toMatchObject({ damaged: true })

  await purge(dsh, damagedId)

  await waitForRecovery(dsh)
  expect(searchDisk(dsh, 'WAITING')).toEqual([])
})

for (const method of ['a sweep', 'deleting it again']) {
  test(`what a second DSH writes back is cleared by ${method}, and its other rows stay`, async ({ dsh }) => {
    await makeSession(dsh)
    const id = await makeSession(dsh, { title: 'WRITTEN-BACK' })
    await leaveFeedback(dsh, id, 'WRITTEN-BACK note')
    await archive(dsh, id)
    const second = await dsh.startAnother()
    await purge(dsh, id)
    await leaveFeedback(second, await makeSession(second, { title: 'OF-THE-SECOND' }), 'OF-THE-SECOND note')
    await second.stop()
    const stores = ['message_feedback', 'session_projcache', 'workspace'].map((name) => `home/storages/${name}.json`)
    expect(searchDisk(dsh, id)).toEqual(stores)

    await (method === 'a sweep' ? dsh.route('/sweep', { dryRun: false }) : purge(dsh, id))

    expect([...searchDisk(dsh, id), ...searchDisk(dsh, 'WRITTEN-BACK')]).toEqual([])
    expect(searchDisk(dsh, 'OF-THE-SECOND note')).toEqual([stores[0]])
  })
}

test('a copy of a store that is still being written is left, and that is no success', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const copy = leaveStaleCopy(dsh, 'session_projcache')
  appendFileSync(copy, ' ')
  const writer = setInterval(() => appendFileSync(copy, ' '), 50)

  const reply = await purge(dsh, id).finally(() => clearInterval(writer))

  expect(reply).toMatchObject({ code: 'partial', stage: 'stale-copies' })
  expect(readFileSync(copy, 'utf8')).toContain(id)
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(existsSync(copy)).toBe(false)
})

test('a purge that a newer release began is left wholly alone', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'FUTURE')
  await makeSession(dsh)
  const entry = join(dsh.home, 'sessions', '.session-purge', 'purge-0', id)
  await dsh.restart()
  renameSync(getSessionDirectory(dsh, id), entry)
  writeFileSync(join(entry, 'purge-manifest.json'), '{"format":2}')
  const readState = () => [
    searchDisk(dsh, 'FUTURE'),
    searchDisk(dsh, id),
    readStore(dsh, 'session_projcache').tables.sessions[id],
  ]
  const before = readState()
  expect(before[0]).toContain(getStorePath({ home: 'home' }, 'session_projcache'))

  await dsh.restart()
  const { result } = await dsh.route('/sweep', { dryRun: false })

  expect(result).toMatchObject({ outcomes: [{ outcome: 'refused', code: 'unsupported-host' }], orphanedSubagents: [] })
  expect(await purge(dsh, id)).toMatchObject({ status: 409, code: 'unsupported-host' })
  expect(readState()).toEqual(before)
})

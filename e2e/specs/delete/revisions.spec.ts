// A delete applies only to the sessions that were shown, at the revisions that were shown.
import { appendFileSync } from 'node:fs'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { getLogPath, searchDisk } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { subagent } from '../../harness/model.ts'
import { archive, chat, listSessions, makeSession, waitUntilIdle } from '../../harness/sessions.ts'
import { listSessionIds, purge } from '../../helpers.ts'

const HANG = { steps: [{ hang: true }], wait: false }

const previewSessions = async (dsh, sessionIds, revisions) =>
  (await dsh.route('/preview', { sessionIds, revisions })).result.sessions

async function getListedRevisions(dsh, ids) {
  const rows = (await dsh.route('/list?scope=all')).result.groups.flatMap(({ sessions }) => sessions)
  return ids.map((id) => rows.find(({ sessionId }) => sessionId === id).revision)
}

const getPreviewedRevisions = async (dsh, ids) => (await previewSessions(dsh, ids)).map(({ revision }) => revision)

const getOutcomeCodes = ({ result }) => result.outcomes.map(({ code, outcome }) => code ?? outcome)

const CHANGES = {
  prompted: (dsh, id) => chat(dsh, id),
  renamed: (dsh, sessionId) => dsh.rpc('session.rename', { sessionId, title: 'Keep me' }),
  restored: (dsh, sessionId) => dsh.route('/restore', { sessionId }),
  replaced: (dsh, sessionId) => purge(dsh, sessionId).then(() => makeSession(dsh, { sessionId })),
}
const NO_CHANGES = {
  'left alone': () => {},
  opened: (dsh, sessionId) => dsh.rpc('session.models', { sessionId }),
  archived: archive,
}

for (const [source, getRevisions] of Object.entries({ listed: getListedRevisions, previewed: getPreviewedRevisions })) {
  for (const restart of ['never', 'before the read', 'after the change']) {
    test(`only a session that is as it was ${source} goes, with a restart ${restart}`, async ({ dsh }) => {
      const actions = { ...CHANGES, ...NO_CHANGES }
      const sessionIds = Object.keys(actions)
      for (const sessionId of sessionIds) await makeSession(dsh, { sessionId })
      await archive(dsh, 'restored')
      if (restart === 'before the read') await dsh.restart()
      const revisions = await getRevisions(dsh, sessionIds)
      for (const id of sessionIds) await actions[id](dsh, id)
      if (restart === 'after the change') await dsh.restart()
      const isChanged = sessionIds.map((id) => id in CHANGES)

      expect((await previewSessions(dsh, sessionIds, revisions)).map(({ changed }) => changed)).toEqual(isChanged)
      const reply = await dsh.route('/delete', { sessionIds, revisions })

      expect(getOutcomeCodes(reply)).toEqual(isChanged.map((changed) => (changed ? 'session-changed' : 'deleted')))
      expect((await listSessionIds(dsh)).toSorted()).toEqual(Object.keys(CHANGES).toSorted())
    })
  }
}

test('a turn that was shown may be stopped, but not once a prompt is queued behind it', async ({ dsh }) => {
  const sessionIds = [await makeSession(dsh, HANG), await makeSession(dsh, HANG)]
  await expect.poll(() => dsh.model.open.size).toBe(2)
  const revisions = await getPreviewedRevisions(dsh, sessionIds)
  await chat(dsh, sessionIds[1], { wait: false })

  expect(getOutcomeCodes(await dsh.route('/delete', { sessionIds, revisions }))).toEqual(['deleted', 'session-changed'])

  await expect.poll(() => dsh.model.open.size).toBe(1)
})

test('a prompt that arrives while the session is being stopped skips it', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const [revision] = await getPreviewedRevisions(dsh, [id])
  await dsh.evaluate((ctx) => {
    const asked = Promise.withResolvers()
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    globalThis.asked = asked.promise
    ctx.on('workspace/session-activity', (_session, next) => (asked.resolve(), held.then(next)))
  })
  const reply = purge(dsh, id, { revision })
  await dsh.evaluate(() => globalThis.asked)
  await chat(dsh, id, { prompt: 'AT THE LAST MOMENT' })
  await dsh.evaluate(() => globalThis.letGo())

  expect(await reply).toMatchObject({ status: 409, code: 'session-changed' })
  expect(searchDisk(dsh, 'AT THE LAST MOMENT')).toHaveLength(1)
})

test('a prompt by another process, a prompt to a subagent, and a new session under a free id count too', async ({
  dsh,
}) => {
  const elsewhere = await makeSession(dsh)
  await dsh.restart()
  const parent = await makeSession(dsh, { steps: [subagent('A task', true)] })
  const { sessionId: child } = (await listSessions(dsh)).find(({ origin }) => origin === 'subagent')
  await expect.poll(async () => (await previewSessions(dsh, [parent]))[0].activity).toEqual([])
  await waitUntilIdle(dsh, parent)
  const sessionIds = [elsewhere, parent, 'free']
  const revisions = await getPreviewedRevisions(dsh, sessionIds)
  expect(revisions[2]).toBeNull()

  const prompt = { type: 'user/message', seq: 99, time: 1, data: { content: [], source: { kind: 'user' } } }
  for (const id of [elsewhere, child])
    appendFileSync(getLogPath(dsh, id), zstdCompressSync(`${JSON.stringify(prompt)}\n`))
  await makeSession(dsh, { sessionId: 'free' })

  expect(getOutcomeCodes(await dsh.route('/delete', { sessionIds, revisions }))).toEqual(
    Array(3).fill('session-changed'),
  )
})

test('`stop` as a list stops only those sessions', async ({ dsh }) => {
  const sessionIds = [await makeSession(dsh, HANG), await makeSession(dsh, HANG)]
  await expect.poll(() => dsh.model.open.size).toBe(2)

  const reply = await dsh.route('/delete', { sessionIds, stop: [sessionIds[0]] })

  expect(getOutcomeCodes(reply)).toEqual(['deleted', 'session-active'])
  await expect.poll(() => dsh.model.open.size).toBe(1)
})

test('revisions that are malformed, or too few, are refused by name', async ({ dsh }) => {
  const id = await makeSession(dsh)
  for (const [revisions, field] of [
    [['yesterday'], 'revisions.0'],
    [[], 'revisions'],
  ]) {
    expect(await dsh.route('/delete', { sessionIds: [id], revisions })).toMatchObject({ status: 400, field })
  }
  expect(await listSessionIds(dsh)).toEqual([id])
})

test('replies say what was really deleted or restored', async ({ dsh }) => {
  const sessionIds = [await makeSession(dsh), await makeSession(dsh), 'unknown']
  await archive(dsh, sessionIds[0])
  expect((await dsh.route('/restore', { sessionIds })).result).toEqual({
    sessionIds: sessionIds.slice(0, 2),
    restored: [sessionIds[0]],
    missingFolders: [],
    untrashed: [],
  })
  const { result } = await dsh.route('/delete', { sessionIds })
  expect(result.outcomes.map(({ existed }) => existed)).toEqual([true, true, false])
})

test('a streamed batch sends heartbeats while it waits, and counts what it skipped', async ({ dsh }) => {
  const sessionIds = await growHome(dsh, { count: 3, isArchived: (index) => index > 0 })
  await dsh.evaluate((ctx) => {
    const held = new Promise((resolve) => (globalThis.letGo = resolve))
    ctx.on('workspace/session-activity', (_session, next) => held.then(next))
  })
  const response = await fetch(`${dsh.url}/session-purge/delete`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
    body: JSON.stringify({ sessionIds, archivedOnly: true }),
    signal: AbortSignal.timeout(30_000),
  })

  let text = ''
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    text += piece
    if (text.split('\n').length > 2) await dsh.evaluate(() => globalThis.letGo())
  }

  const progress = text.split('\n').flatMap((line) => (line && JSON.parse(line).progress) || [])
  expect(progress.slice(0, 2)).toEqual(Array(2).fill({ done: 0, spared: 0, total: 3 }))
  expect(progress.at(-1)).toEqual({ done: 3, spared: 1, total: 3 })
})

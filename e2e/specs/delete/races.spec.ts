import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from '../../fixtures.ts'
import { readStore, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { chat, makeSession } from '../../harness/sessions.ts'
import {
  getReceiptLine,
  listSessionIds,
  listPluginListeners,
  makeWorkingSession,
  purge,
  waitForRecovery,
} from '../../helpers.ts'

test('a purge that races a resume never lets the session come back', async ({ dsh }) => {
  const ids = await growHome(dsh, { count: 40, getTitle: () => 'RACED' })
  const resumed = []
  for (const [index, sessionId] of ids.entries()) {
    const resume = dsh.rpc('session.rename', { sessionId, title: 'RACED again' }).then(
      () => true,
      () => false,
    )
    // The delay before the purge decreases to 0, so that purges overlap every phase of a resume.
    await (index === 0 ? resume : setTimeout((ids.length - index - 1) * 2))
    expect(await purge(dsh, sessionId)).toMatchObject({ status: 200 })
    resumed.push(await resume)
    expect(await listSessionIds(dsh)).not.toContain(sessionId)
  }
  expect(new Set(resumed)).toEqual(new Set([true, false]))
  await dsh.restart()
  expect(searchDisk(dsh, 'RACED')).toEqual([])
})

test('a resume that is halfway through is waited for', async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'HALFWAY' })
  await dsh.restart()
  await dsh.evaluate(async (ctx, resumeSessionId) => {
    const started = Promise.withResolvers()
    const setup = () => new Promise((resolve) => void (started.resolve(), globalThis.setTimeout(resolve, 300)))
    void ctx.get('agents').resume({ resumeSessionId, setup })
    await started.promise
  }, id)

  expect(getReceiptLine(await purge(dsh, id), 'live')).toMatchObject({ status: 'removed' })

  await dsh.restart()
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a write that DSH has not flushed yet does not make the directory again', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await dsh.rpc('session.rename', { sessionId: id, title: 'UNFLUSHED' })
  await purge(dsh, id)
  await dsh.restart()
  expect([...searchDisk(dsh, id), ...searchDisk(dsh, 'UNFLUSHED')]).toEqual([])
})

test('late work is stopped: a row written back, and the same session opened again', async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'LATE' })
  const row = readStore(dsh, 'session_projcache').tables.sessions[id]
  expect((await listPluginListeners(dsh)).toSorted()).toEqual(['domain/changed', 'session/created']) // For the trash and rules.
  await purge(dsh, id)
  expect(await listPluginListeners(dsh)).toContain('agent/pre-step')

  await dsh.evaluate(
    (ctx, [key, value]) => ctx.get('storageDomain').get('session_projcache').table('sessions').put(key, value),
    [id, row],
  )
  await expect.poll(() => searchDisk(dsh, 'LATE')).toEqual([])

  const requests = dsh.model.requests.length
  await dsh.evaluate(
    async (ctx, [sessionId, meta]) => {
      const agentOptions = ctx.get('agentDefaultModel').currentSelection()
      const { agent } = await ctx.get('agents').create({ sessionId, meta, agentOptions })
      agent.followup({ id: 'late', role: 'user', content: [{ type: 'text', text: 'LATE' }], source: { kind: 'user' } })
    },
    [id, row.identity],
  )
  await expect.poll(() => listSessionIds(dsh)).toEqual([])
  await waitForRecovery(dsh)
  expect(dsh.model.requests).toHaveLength(requests)
  expect(searchDisk(dsh, id)).toEqual([])
})

test('an id can be used again, even while its first purge is unfinished', async ({ dsh }) => {
  const sessionId = await makeWorkingSession(dsh, 'FIRST-LIFE')
  await dsh.injectFault({ code: 'EACCES', calls: ['rename'], path: 'storages' })
  expect(await purge(dsh, sessionId)).toMatchObject({ code: 'partial' })
  await dsh.clearFault()

  await makeSession(dsh, { sessionId, title: 'Second life' })
  await dsh.restart()
  await waitForRecovery(dsh)

  expect(searchDisk(dsh, 'FIRST-LIFE')).toEqual([])
  const [group] = (await dsh.route('/list?scope=all')).result.groups
  expect(group).toMatchObject({ workspace: { title: 'app' }, sessions: [{ sessionId, title: 'Second life' }] })
  await chat(dsh, sessionId, { steps: [{ say: 'STILL TALKING' }] })
  expect(searchDisk(dsh, 'STILL TALKING')).toHaveLength(1)
})

test('purges of one session at the same time all succeed, and one does the work', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'CROWDED')
  const replies = await Promise.all([purge(dsh, id), purge(dsh, id), purge(dsh, id)])
  expect(replies.map((reply) => getReceiptLine(reply, 'log').status).toSorted()).toEqual(['none', 'none', 'removed'])
  await waitForRecovery(dsh)
  expect(searchDisk(dsh, 'CROWDED')).toEqual([])
})

test('a directory that exists again at verification fails the purge, and a repeat removes it', async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'WRITTEN-BACK' })
  const copy = join(dsh.root, 'copy')
  cpSync(getSessionDirectory(dsh, id), copy, { recursive: true })
  // As a second DSH process might, at the moment that the purge writes to a store.
  await dsh.evaluate(
    async (ctx, [from, to]) => {
      const fs = await import('node:fs')
      ctx.once('domain/changed', () => fs.cpSync(from, to, { recursive: true }))
    },
    [copy, getSessionDirectory(dsh, id)],
  )

  expect(await purge(dsh, id)).toMatchObject({ status: 500, code: 'partial', stage: 'log' })

  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'WRITTEN-BACK')).toEqual([])
})

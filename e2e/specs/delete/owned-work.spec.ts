// Resources of a session that DSH's teardown does not release, or that DSH does not report.
import { join } from 'node:path'
import { hideHostMember } from '../../contracts/missing-parts.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { chat, makeSession } from '../../harness/sessions.ts'
import { getReceiptLine, listSessionIds, purge, waitForRecovery, createSearchIndexPatch } from '../../helpers.ts'

const listDynamicPlugins = (dsh) => dsh.evaluate((ctx) => ctx.get('dynamicCordisRunner').inventory())

async function makePlugin(dsh, sessionId, name, run) {
  const route = `{ kind: 'exact', path: '/${name}', handler: (_request, response) => response.end('alive') }`
  const host = `return { inject: ['webServer'], apply: (ctx) => void ctx.effect(() => ctx.webServer.register(${route})) }`
  const args = { plugin: { kind: 'new', idPrefix: name }, name, purpose: 'Serves a route.', code: { host } }
  await chat(dsh, sessionId, { steps: [{ tool: 'cordis_define', args }] })
  const { pluginId, packages } = (await listDynamicPlugins(dsh)).at(-1)
  const start = { tool: 'cordis_run', args: { pluginId, packageId: packages[0].packageId, mode: 'run' } }
  if (run) await chat(dsh, sessionId, { steps: [start] })
}

test("a plugin that the session made is running work, and goes with it, but not a neighbour's", async ({ dsh }) => {
  const [id, other] = [
    await makeSession(dsh, { agentPreset: 'cordis' }),
    await makeSession(dsh, { agentPreset: 'cordis' }),
  ]
  await makePlugin(dsh, id, 'mine', true)
  await makePlugin(dsh, id, 'draft', false)
  await makePlugin(dsh, other, 'theirs', true)
  const isServed = async (name) => (await (await fetch(`${dsh.url}/${name}`)).text()) === 'alive'

  expect(await purge(dsh, id, { stop: false })).toMatchObject({
    code: 'session-active',
    activity: [{ kind: 'plugin' }],
  })
  expect(await isServed('mine')).toBe(true)
  const reply = await purge(dsh, id)

  expect(reply.result.activityStopped).toMatchObject([{ kind: 'plugin' }])
  expect(getReceiptLine(reply, 'made-plugins')).toMatchObject({ status: 'removed', count: 2 })
  expect([await isServed('mine'), await isServed('theirs')]).toEqual([false, true])
  expect(await listDynamicPlugins(dsh)).toMatchObject([{ agentId: other }])
})

test("no map in DSH's services still has the session's or a running subagent's id", async ({ dsh }) => {
  dsh.model.script('Never finish', [{ hang: true }])
  const id = await makeSession(dsh, { steps: [bash('exec sleep 600', true), subagent('Never finish', true)] })
  await expect.poll(() => dsh.model.open.size).toBe(1)
  const ids = await listSessionIds(dsh)
  const findReferencingMaps = () =>
    dsh.evaluate((ctx, targetIds) => {
      const [found, seen] = [[], new Set()]
      const visitValue = (value, path, depth) => {
        if (typeof value !== 'object' || value === null || seen.has(value)) return
        seen.add(value)
        if (value instanceof Map || value instanceof Set) {
          if ([...value.keys()].some((key) => targetIds.some((each) => typeof key === 'string' && key.includes(each))))
            found.push(path)
        } else if (depth > 0) {
          for (const [key, { value: member }] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
            if (key !== 'ctx') visitValue(member, `${path}.${key}`, depth - 1)
          }
        }
      }
      const { store } = ctx.root.reflect
      for (const key of Object.getOwnPropertySymbols(store)) visitValue(store[key].value, store[key].name, 3)
      return found
    }, ids)
  expect(await findReferencingMaps()).toContain('sessions.store')

  await purge(dsh, id)

  await expect.poll(findReferencingMaps).toEqual([])
})

for (const [part, work] of [
  ['agents', { steps: [{ hang: true }], wait: false }],
  ['jobs', { steps: [bash('exec sleep 600', true)] }],
]) {
  test(`without "${part}", a session that may be busy is not taken for idle`, async ({ dsh }) => {
    const id = await makeSession(dsh, work)
    await expect.poll(() => dsh.model.requests.length).toBeGreaterThan(0)
    await dsh.evaluate(hideHostMember, part)

    expect(await purge(dsh, id, { stop: false })).toMatchObject({ status: 409, activity: [{ kind: 'unknown' }] })

    expect(await purge(dsh, id)).toMatchObject({ status: 200 })
    await expect.poll(() => dsh.model.open.size).toBe(0)
    expect(searchDisk(dsh, id)).toEqual([])
  })
}

for (const part of ['sessionQuery', 'sessionQuery.config']) {
  test(`without "${part}", the text still leaves an index file`, async ({ stoppedDsh: dsh }) => {
    const file = join(dsh.tmp, 'search.sqlite')
    dsh.patch = [createSearchIndexPatch(file)]
    await dsh.start()
    const id = await makeSession(dsh, { prompt: 'about the quixotry affair' })
    await dsh.restart()
    await dsh.rpc('session.search', { query: 'quixotry' })
    dsh.patch = [createSearchIndexPatch(file, 'never')]
    await dsh.restart()
    expect(searchDisk(dsh, 'uixotry')).toContain('tmp/search.sqlite')
    await dsh.evaluate(hideHostMember, part)

    await purge(dsh, id)

    await waitForRecovery(dsh)
    expect(searchDisk(dsh, 'uixotry')).toEqual([])
  })
}

import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { growHome } from '../../harness/grow.ts'
import { archive, makeSession } from '../../harness/sessions.ts'
import { hashAllData, listSessionIds, createPluginConfigPatch, purge } from '../../helpers.ts'

/** `fetch` won't send a Host header of our choosing. */
async function sendRequest(dsh, { path = '/session-purge', method = 'POST', headers = {}, body }) {
  const outgoing = request(dsh.url + path, {
    method,
    agent: false,
    headers: { 'content-type': 'application/json', ...headers },
  })
  const [response] = await once(outgoing.end(body), 'response')
  return { status: response.statusCode, headers: response.headers, ...(await json(response)) }
}

test('every refusal names its cause, and changes nothing', async ({ dsh }) => {
  const sessionId = await makeSession(dsh)
  const valid = JSON.stringify({ sessionId })
  const buildInvalidFieldCase = (name, fields, path) => [
    { path, body: JSON.stringify(fields) },
    { status: 400, code: 'invalid-field', field: name },
  ]
  const buildForbiddenCase = (headers) => [
    { headers, body: valid },
    { status: 403, code: 'forbidden' },
  ]
  const buildTooLargeCase = (sent) => [sent, { status: 413, code: 'payload-too-large' }]
  const cases = [
    [{ body: '{"sessionId":' }, { status: 400, code: 'invalid-json' }],
    [{ body: '' }, { status: 400, code: 'invalid-json' }],
    [{ body: Buffer.from('{"sessionId":"\xff"}', 'latin1') }, { status: 400, code: 'invalid-json' }],
    buildInvalidFieldCase('body', null),
    buildInvalidFieldCase('body', [sessionId]),
    buildInvalidFieldCase('sessionId', {}),
    buildInvalidFieldCase('sessionId', { sessionId: '' }),
    buildInvalidFieldCase('sessionId', { sessionId: 7 }),
    buildInvalidFieldCase('sessionId', { sessionId: 'x'.repeat(201) }),
    buildInvalidFieldCase('stop', { sessionId, stop: 'false' }),
    buildInvalidFieldCase('Stop', { sessionId, Stop: false }),
    buildInvalidFieldCase('sessionIds.1', { sessionIds: [sessionId, null] }, '/session-purge/delete'),
    buildInvalidFieldCase('sessionId', {}, '/session-purge/restore'),
    buildInvalidFieldCase('archiveOnly', { sessionIds: [sessionId], archiveOnly: true }, '/session-purge/delete'),
    [
      { method: 'GET', path: '/session-purge/list?scope=some' },
      { status: 400, field: 'scope' },
    ],
    buildForbiddenCase({ host: 'rebound.example' }),
    buildForbiddenCase({ host: '127.0.0.1.rebound.example' }),
    buildForbiddenCase({ origin: 'http://other.example' }),
    buildForbiddenCase({ origin: 'http://127.0.0.1:1' }),
    buildForbiddenCase({ origin: 'null' }),
    buildForbiddenCase({ 'sec-fetch-site': 'cross-site' }),
    buildForbiddenCase({ 'sec-fetch-site': 'same-site' }),
    [
      { path: '/session-purge/nothing', body: valid },
      { status: 404, code: 'not-found' },
    ],
    [
      { path: '/session-purge/restore', body: '{"sessionId":"x"}' },
      { status: 404, code: 'session-not-found' },
    ],
    [{ method: 'GET' }, { status: 405, code: 'method-not-allowed', headers: { allow: 'POST' } }],
    [{ method: 'OPTIONS' }, { status: 405 }],
    [
      { path: '/session-purge/status', body: '{}' },
      { status: 405, headers: { allow: 'GET' } },
    ],
    buildTooLargeCase({ body: valid.padEnd(8193) }),
    buildTooLargeCase({ body: valid.padEnd(8193), headers: { 'transfer-encoding': 'chunked' } }),
    buildTooLargeCase({ path: '/session-purge/delete', headers: { 'content-length': 2 ** 20 + 1 } }),
    buildTooLargeCase({ path: '/session-purge/delete', body: JSON.stringify({ sessionIds: Array(10_001).fill('a') }) }),
    [
      { body: valid, headers: { 'content-type': 'text/plain' } },
      { status: 415, code: 'unsupported-media-type' },
    ],
  ]
  const before = hashAllData(dsh)
  for (const [sent, expected] of cases) {
    const reply = await sendRequest(dsh, sent)
    expect(reply, JSON.stringify(sent).slice(0, 200)).toMatchObject({
      ok: false,
      message: expect.any(String),
      ...expected,
    })
    expect(reply.headers).toMatchObject({ vary: 'Origin', 'cache-control': 'no-store' })
    expect(Object.keys(reply.headers).filter((name) => name.startsWith('access-control'))).toEqual([])
  }
  expect(hashAllData(dsh)).toEqual(before)
  expect(await sendRequest(dsh, { body: valid.padEnd(8192) })).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, sessionId)).toEqual([])
})

test('a host that DSH trusts is admitted, on the terms that DSH gives it', async ({ stoppedDsh: dsh }) => {
  dsh.args = ['--trusted-host', 'nas.example', '--trusted-host', 'pinned.example:8080']
  await dsh.start()
  const sessionId = await makeSession(dsh)
  const sendFromHost = (host) =>
    sendRequest(dsh, { headers: { host, origin: `http://${host}` }, body: JSON.stringify({ sessionId }) })

  expect(await sendFromHost('pinned.example:9090')).toMatchObject({ status: 403 })
  expect(await sendFromHost('nas.example:3080')).toMatchObject({ status: 200, result: { detachedLive: true } })
  expect(await sendFromHost('pinned.example:8080')).toMatchObject({ status: 200 })
})

test("an unexpected error gives a generic 500, with the detail on DSH's standard error", async ({ dsh }) => {
  await dsh.evaluate((ctx) => {
    ctx.get('agentPresets').list = () => Promise.reject(new Error('a secret detail'))
  })
  const reply = await dsh.route('/presets')
  expect(reply).toMatchObject({ status: 500, code: 'internal' })
  expect(JSON.stringify(reply)).not.toContain('secret')
  await expect.poll(() => dsh.stderr).toContain('a secret detail')
  dsh.stderr = ''
})

test('a bad config is refused by name, and DSH still boots', async ({ stoppedDsh: dsh }) => {
  dsh.patch = [createPluginConfigPatch({ settleMs: 'soon' })]
  await dsh.start()
  const id = await makeSession(dsh)
  expect(await purge(dsh, id)).toMatchObject({
    status: 409,
    code: 'invalid-config',
    message: expect.stringContaining('settleMs'),
  })
  expect(await listSessionIds(dsh)).toEqual([id])
  dsh.stderr = ''
})

test('a batch gives an outcome for each id, and one refusal stops no other', async ({ dsh }) => {
  const ids = [await makeSession(dsh), await makeSession(dsh), await makeSession(dsh)]
  await archive(dsh, ids[0])
  await archive(dsh, ids[2])

  const { result } = await dsh.route('/delete', { sessionIds: [...ids, ids[0]], archivedOnly: true })

  expect(result.outcomes).toMatchObject([
    { sessionId: ids[0], outcome: 'deleted' },
    { sessionId: ids[1], outcome: 'refused', code: 'not-archived' },
    { sessionId: ids[2], outcome: 'deleted' },
  ])
  expect(await listSessionIds(dsh)).toEqual([ids[1]])
  expect([...searchDisk(dsh, ids[0]), ...searchDisk(dsh, ids[2])]).toEqual([])
})

test('a batch streams its progress, and writes each store once', async ({ dsh }) => {
  const sessionIds = await growHome(dsh, { count: 70 })
  for (const sessionId of sessionIds.slice(0, 5)) await dsh.rpc('session.models', { sessionId }) // This opens it.
  await dsh.injectFault({ calls: ['rename'], path: 'storages' })

  const response = await fetch(`${dsh.url}/session-purge/delete`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
    body: JSON.stringify({ sessionIds }),
  })

  expect(response.headers.get('content-type')).toBe('application/x-ndjson')
  const lines = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(lines.pop().result.outcomes.filter(({ outcome }) => outcome === 'deleted')).toHaveLength(70)
  // The last progress line is repeated as a heartbeat.
  const steps = [...new Map(lines.map(({ progress }) => [progress.done, progress])).values()]
  expect(steps.filter(({ done }) => done > 0)).toEqual([32, 64, 70].map((done) => ({ done, spared: 0, total: 70 })))
  expect(await dsh.clearFault()).toHaveLength(2)
  await dsh.restart()
  expect(await listSessionIds(dsh)).toEqual([])
})

test('10,000 ids that are already gone succeed', async ({ dsh }) => {
  const sessionIds = Array.from({ length: 10_000 }, (_, index) => `gone-${index}`)
  const { result } = await dsh.route('/delete', { sessionIds })
  expect(result.outcomes.filter(({ outcome }) => outcome === 'deleted')).toHaveLength(10_000)
})

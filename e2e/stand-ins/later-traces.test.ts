// What later releases, and Windows, keep for a session. These tests run on real storage packages and stand-ins.
import { createHash } from 'node:crypto'
import { chmodSync, existsSync, mkdtempSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { listFiles, searchDisk } from '../harness/disk.ts'
import { listKeptPaths, getReceiptLine, purge } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import {
  appendEvent,
  appendPrompt,
  buildToolResult,
  openSession,
  openSideChat,
  storeUpload,
  writeFixture,
  writeOutput,
} from './later-sessions.ts'
import { RELEASES } from './releases.ts'

const test = createTest(RELEASES[2])

const listTitles = async (later) =>
  (await later.route('/list?scope=all')).result.groups.flatMap(({ sessions }) => sessions.map(({ title }) => title))

/** Appends an event as of some other time. */
function appendAt(session, time, type, data) {
  vi.spyOn(Date, 'now').mockReturnValueOnce(time)
  appendEvent(session, type, data)
  vi.restoreAllMocks()
}

test('side chats have no row and go with their parent, but one with no parent has a row', async ({ later }) => {
  const { id } = (await openSession(later, 'Parent')).agent
  const sideChatId = await openSideChat(later, 'SIDE', { isSeeded: true, parentSession: id })
  await openSideChat(later, 'SIDE of a side', { parentSession: sideChatId, createdAt: 5 })
  await openSideChat(later, 'Parentless', { isSeeded: true })
  expect((await listTitles(later)).toSorted()).toEqual(['Parent', 'Parentless'])

  expect(getReceiptLine(await purge(later, id), 'subagents').count).toBe(2)

  expect([searchDisk(later, 'SIDE'), await listTitles(later)]).toEqual([[], ['Parentless']])
})

const JOB_ENDS = {
  'a notice': [
    'agent/inbox/spliced',
    { inserted: [{ content: [{ text: 'background job bash-a1\nDone; job_output.' }], source: { kind: 'tool-jobs' } }] },
  ],
  'job/settled': ['job/settled', { jobId: 'bash-a1' }],
}

for (const [name, [type, data]] of Object.entries(JOB_ENDS)) {
  test(`a job that ended with ${name} is not suspected of later output`, async ({ later }) => {
    const { agent, close } = await openSession(later, 'Had a job')
    const start = Date.now() - 5000
    appendAt(agent.session, start, 'tool/call', { callId: 'c', name: 'bash' })
    appendAt(agent.session, start, 'tool/result', buildToolResult('c', 'started background job bash-a1'))
    appendAt(agent.session, start + 1000, type, data)
    await close()
    writeOutput(later, "Someone else's")
    expect(getReceiptLine(await purge(later, agent.id), 'command-output').status).toBe('none')
  })
}

test('a job that only job/registered tells of is suspected of output from its time', async ({ later }) => {
  const { agent, close } = await openSession(later, 'Had a job')
  agent.session.append('job/registered', { jobId: 'bash-a1', kind: 'bash', owner: agent.id })
  const output = writeOutput(later, 'Perhaps its own')
  await close()
  expect(listKeptPaths(await purge(later, agent.id), 'command-output')).toEqual([['owner-unknown', output]])
})

test("a log's times may trail the disk's by a tick of Windows' clock", async ({ later }) => {
  const { session, id } = (await openSession(later, 'Coarse clock')).agent
  const output = writeOutput(later, 'TRAILING')
  const time = Math.floor(statSync(output).birthtimeMs) - 15
  appendAt(session, time, 'tool/call', { callId: 'c', name: 'bash' })
  appendAt(session, time, 'tool/result', buildToolResult('c', `[output truncated; full output: ${output}]`))
  await purge(later, id)
  expect(searchDisk(later, 'TRAILING')).toEqual([])
})

test('with snapshotEvents() in place of events, a session that opens with a deleted image gets it back', async ({
  later,
}) => {
  const { session, id } = (await openSession(later, 'Target')).agent
  const content = [storeUpload(later, 'image', 'REFERENCED')]
  appendPrompt(session, content)
  await purge(later, id)
  expect(searchDisk(later, 'REFERENCED')).toEqual([])

  const header = { id: 'latecomer', createdAt: 1 }
  later.cordis.emit('session/created', { id: header.id, header, snapshotEvents: () => [{ data: { content } }] })

  expect(searchDisk(later, 'REFERENCED')).toHaveLength(1)
})

test('deleted uploads are held in 64 MB in all, so one that no longer fits waits', async ({ later }) => {
  const lines = []
  for (const letter of 'ab') {
    const { session, id } = (await openSession(later, 'Heavy')).agent
    appendPrompt(session, [storeUpload(later, 'file', letter.repeat(40 * 2 ** 20))])
    writeFixture(join(later.services.attachments.root, 'tmp', '.keep'), '')
    lines.push(getReceiptLine(await purge(later, id), 'attachments'))
  }
  expect(lines).toMatchObject([{ status: 'removed' }, { kept: [{ reason: 'unchecked' }] }])
})

test('an open terminal is running work', async ({ later }) => {
  const { id } = (await openSession(later, 'With a terminal')).agent
  const terminals = [
    { id: 't1', title: 'npm run dev', state: 'running' },
    { id: 't2', title: 'ls', state: 'exited' },
  ]
  later.cordis.provide('terminalController', { list: (sessionId) => (sessionId === id ? terminals : []) })
  const activity = [{ kind: 'terminal', items: [{ id: 't1', label: 'npm run dev' }] }]

  expect((await later.route('/preview', { sessionIds: [id] })).result.sessions).toMatchObject([{ activity }])
  expect(await purge(later, id, { stop: false })).toMatchObject({ status: 409, activity })
  expect((await purge(later, id)).result.activityStopped).toEqual(activity)
})

test("its office documents go, and not a neighbour's", async ({ later }) => {
  const [target, other] = [await openSession(later, 'Writer'), await openSession(later, 'Other')]
  for (const [{ agent }, text] of [
    [target, 'TARGET'],
    [other, 'OTHER'],
  ]) {
    const directory = `session-${createHash('sha256').update(agent.id).digest('hex').slice(0, 24)}`
    writeFixture(join(later.home, 'office-kit', 'outputs', directory, crypto.randomUUID(), 'report.docx'), text)
  }
  const { result } = await purge(later, target.agent.id)
  expect([getReceiptLine(result, 'documents').bytes, result.residualPaths]).toEqual([6, []])
  expect([searchDisk(later, 'TARGET').length, searchDisk(later, 'OTHER').length]).toEqual([0, 1])
})

test("an image's copy at the provider is reported, and DSH's record of it stays", async ({ later }) => {
  const { session, id } = (await openSession(later, 'Uploader')).agent
  const image = storeUpload(later, 'image', 'SENT')
  appendPrompt(session, [image])
  const records = [{ attachmentId: image.attachment.attachmentId, fileId: 'file-1' }]
  const index = writeFixture(
    join(later.home, 'llm-deepseek', 'files-v3.json'),
    JSON.stringify({ formatVersion: 3, records }),
  )
  const plain = (await openSession(later, 'No image')).agent.id

  expect(listKeptPaths(await purge(later, plain), 'provider-uploads')).toEqual([])
  expect(listKeptPaths(await purge(later, id), 'provider-uploads')).toEqual([['at-provider', index]])

  expect(searchDisk(later, 'file-1')).toHaveLength(1)
})

test('a read-only attachment goes', async ({ later }) => {
  const { session, id } = (await openSession(later, 'Read-only')).agent
  appendPrompt(session, [storeUpload(later, 'file', 'READ-ONLY')])
  for (const path of listFiles(later.services.attachments.root)) chmodSync(path, 0o400)
  await purge(later, id)
  expect(searchDisk(later, 'READ-ONLY')).toEqual([])
})

test("its directory in the Windows sandbox goes, with DSH's grant, and not a neighbour's", async ({ later }) => {
  const ids = [(await openSession(later, 'Sandboxed')).agent.id, (await openSession(later, 'Other')).agent.id]
  const revoked = []
  const tempCapabilities = new Map(
    ids.map((id) => {
      const dir = mkdtempSync(join(later.tmp, 'dsh-'))
      writeFixture(join(dir, 'scratch.txt'), id)
      return [JSON.stringify([id, later.project]), { dir, grant: { dispose: () => revoked.push(id) } }]
    }),
  )
  later.cordis.provide('sandbox', { tempCapabilities })

  expect(getReceiptLine(await purge(later, ids[0]), 'temp-folders')).toMatchObject({ status: 'removed', count: 1 })

  expect([searchDisk(later, ids[0]), revoked, tempCapabilities.size]).toEqual([[], [ids[0]], 1])
  expect(searchDisk(later, ids[1]).filter((path) => path.startsWith('tmp'))).toHaveLength(1)
})

test('temp directories that a killed DSH left from the time of the session are reported', async ({ later }) => {
  const [earlier, during] = [await openSession(later, 'Earlier', { createdAt: 5 }), await openSession(later, 'During')]
  const directories = ['dsh-', 'dsh-workspace-changes-'].map((prefix) => mkdtempSync(join(later.tmp, prefix)))
  for (const directory of directories) writeFixture(join(directory, 'file'), 'A copy of a project file')
  during.agent.session.append('turn/end', { turn: 2, reason: { kind: 'completed' } })
  await later.closeAllSessions()
  const log = listFiles(later.home).find((path) => path.endsWith('.zstd') && path.includes(earlier.agent.id))
  utimesSync(log, 1, 1)
  vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(Date.now() + 1000)

  const kept = [await purge(later, earlier.agent.id), await purge(later, during.agent.id)].map((reply) =>
    listKeptPaths(reply, 'temp-folders').toSorted(),
  )

  vi.restoreAllMocks()
  expect(kept).toEqual([[], directories.toSorted().map((directory) => ['owner-unknown', directory])])
  expect(directories.map(existsSync)).toEqual([true, true])
})

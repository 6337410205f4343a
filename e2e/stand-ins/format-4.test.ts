// From 0.1.7, DSH migrates a log to format 4 and keeps the earlier generations. 0.1.5 can't write it, so it is a fixture.
import { appendFileSync } from 'node:fs'
import { expect } from 'vitest'
import { runCommandJson } from '../harness/command.ts'
import { searchDisk } from '../harness/disk.ts'
import { getReceiptLine, purge } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import { addFormat4Log, makeClosedWorkingSession, openSession, writeLog, writeOutput } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

const test = createTest(RELEASES[2])

const DELETERS = {
  'the route': (later, sessionId) => purge(later, sessionId),
  'the command': (later, sessionId) => runCommandJson(later, ['delete', sessionId, '--yes']),
}

for (const [name, deleteSession] of Object.entries(DELETERS)) {
  test(`${name} deletes every generation, and the files that they name`, async ({ later }) => {
    const sessionId = await makeClosedWorkingSession(later, 'MARKER')
    await addFormat4Log(later, sessionId)
    expect(searchDisk(later, 'MARKER').filter((path) => path.includes(`/${sessionId}/`))).toHaveLength(4)

    expect(await deleteSession(later, sessionId)).toMatchObject({ ok: true })

    expect([...searchDisk(later, 'MARKER'), ...searchDisk(later, sessionId)]).toEqual([])
  })
}

test('a tool result that only the format 4 log has is read, and its output file is deleted', async ({ later }) => {
  const { agent, close } = await openSession(later, 'Migrated')
  await close()
  const { header, events } = await later.readSession(agent.id)
  const startTime = Date.now()
  const text = `[output truncated; full output: ${writeOutput(later, 'OUTPUT')}]`
  const message = { role: 'tool', source: { kind: 'tool', callId: 'c' }, content: [{ type: 'text', text }] }
  writeLog(later, 4, header, [
    ...events,
    { type: 'tool/call', seq: events.length, time: startTime, data: { callId: 'c', name: 'bash', arguments: '{}' } },
    { type: 'tool/result', seq: events.length + 1, time: Date.now(), data: { message } },
  ])

  const { passages } = (await later.route('/read', { sessionId: agent.id })).result
  expect(passages.at(-1)).toMatchObject({ speaker: 'tool-output', tool: 'bash', text })
  expect(getReceiptLine(await purge(later, agent.id), 'command-output')).toMatchObject({ status: 'removed', count: 1 })
  expect(searchDisk(later, 'OUTPUT')).toEqual([])
})

test('the doctor reports a format 4 log only after it is damaged', async ({ later }) => {
  const path = await addFormat4Log(later, await makeClosedWorkingSession(later, 'BROKEN'))
  expect(await runCommandJson(later, ['doctor'])).toMatchObject({ exit: 0, result: { findings: [] } })
  appendFileSync(path, Buffer.alloc(300))
  expect((await runCommandJson(later, ['doctor'])).result.findings).toMatchObject([{ path, stops: 'session' }])
})

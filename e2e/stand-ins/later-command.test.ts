// The command line on the files of later releases. The stand-in runs in this process, with every session closed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, closeSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { runCommand, runCommandJson } from '../harness/command.ts'
import { hashFiles, readStore, searchDisk, getSessionDirectory } from '../harness/disk.ts'
import { createTest } from './fixtures.ts'
import { LOG_NAME, makeClosedWorkingSession, openSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'
import { lockInOtherProcess } from './session-lock.ts'

describe.each(RELEASES)('the command on the files of $name', (release) => {
  const test = createTest(release)

  test('leaves nothing of a session, and keeps its neighbour and unknown fields', async ({ later }) => {
    const [neighbour, id] = [
      await makeClosedWorkingSession(later, 'NEIGHBOUR'),
      await makeClosedWorkingSession(later, 'MARKER'),
    ]
    const snapshotNeighbour = () => [
      searchDisk(later, 'NEIGHBOUR').filter((path) => !path.includes('request-images')),
      hashFiles(getSessionDirectory(later, neighbour)),
    ]
    const before = snapshotNeighbour()

    expect((await runCommand(later, ['delete', id, '--yes'])).code).toBe(0)

    expect([...searchDisk(later, 'MARKER'), ...searchDisk(later, id)]).toEqual([])
    expect(snapshotNeighbour()).toEqual(before)
    expect(readStore(later, 'message_feedback').global).toEqual({ unknownField: 'kept' })
    expect(readStore(later, 'workspace').global.pinnedSessionIds).toEqual([neighbour])
  })

  test('skips pinned and scheduled sessions in a filter', async ({ later }) => {
    const makeSession = async () => (await openSession(later, 'A session')).agent.session.id
    const [pinned, scheduled, plain] = [await makeSession(), await makeSession(), await makeSession()]
    await later.services.workspaceRegistry.pinSession(pinned)
    await later.schedule.add(scheduled, 'A task', 'active')
    await later.closeAllSessions()

    const { result } = await runCommandJson(later, ['delete', '--workspace', 'app', '--yes'])

    expect(result.outcomes).toMatchObject([{ sessionId: plain }])
    expect(result.spared.toSorted()).toEqual([pinned, scheduled].toSorted())
  })
})

const test = createTest(RELEASES[2])

test('the doctor finds nothing in a later home until a log breaks', async ({ later }) => {
  await makeClosedWorkingSession(later, 'SOUND')
  const sessionId = await makeClosedWorkingSession(later, 'BROKEN')
  expect(await runCommandJson(later, ['doctor'])).toMatchObject({ exit: 0, result: { findings: [], askedDsh: false } })
  const path = join(getSessionDirectory(later, sessionId), LOG_NAME)
  appendFileSync(path, Buffer.alloc(300))
  expect((await runCommandJson(later, ['doctor'])).result.findings).toMatchObject([
    { path, title: 'BROKEN title', stops: 'session' },
  ])
})

test.runIf(process.platform === 'linux')(
  "any program that holds a session's lock blocks a delete",
  async ({ later }) => {
    const id = await makeClosedWorkingSession(later, 'LOCKED')
    const lock = openSync(join(getSessionDirectory(later, id), 'session.lock'), 'a')
    const holder = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore', lock] })
    closeSync(lock)
    const reply = await runCommandJson(later, ['delete', id, '--yes'])
    holder.stdin.end()
    await once(holder, 'exit')
    expect(reply).toMatchObject({ exit: 1, message: expect.stringContaining(`process ${holder.pid} (cat)`) })
    expect(searchDisk(later, 'LOCKED')).toContainEqual(expect.stringContaining(`${id}/${LOG_NAME}`))
  },
)

test.runIf(process.platform === 'linux')(
  'a session that the real persistence has open blocks a delete',
  async ({ later }) => {
    const id = await makeClosedWorkingSession(later, 'LOCKED')
    await using holder = await lockInOtherProcess(later, id)
    expect(await runCommandJson(later, ['delete', id, '--yes'])).toMatchObject({
      exit: 1,
      message: expect.stringContaining(`process ${holder.pid} `),
    })

    await holder.release()
    expect(await runCommandJson(later, ['delete', id, '--yes'])).toMatchObject({ exit: 0 })
    expect(searchDisk(later, 'LOCKED')).toEqual([])
  },
)

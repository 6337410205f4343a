import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { chat, makeSession, getProjectPath, waitUntilIdle } from '../../harness/sessions.ts'
import {
  buildFinishedJobSteps,
  isAlive,
  getReceiptLine,
  listSessionIds,
  buildLongOutputCommand,
  listOutputFiles,
  createPluginConfigPatch,
  purge,
} from '../../helpers.ts'

const HANG = { hang: true }

async function readPidFile(dsh, name = 'pid') {
  const file = join(getProjectPath(dsh), name)
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toMatch(/\d\n/)
  return Number(readFileSync(file, 'utf8'))
}

const pollStreamCount = (dsh) => expect.poll(() => dsh.model.open.size)

/** Each starts some work, and returns a check of whether it still runs. */
const WORK = {
  async turn(dsh, title) {
    const id = await makeSession(dsh, { title, steps: [HANG], wait: false })
    await pollStreamCount(dsh).toBe(1)
    return { id, isRunning: () => dsh.model.open.size > 0 }
  },
  async job(dsh, title) {
    const id = await makeSession(dsh, { title, steps: [bash('echo $$ > pid; exec sleep 600', true)] })
    const pid = await readPidFile(dsh)
    return { id, isRunning: () => isAlive(pid) }
  },
  async subagent(dsh, title) {
    dsh.model.script('Never finish', [HANG])
    const id = await makeSession(dsh, { title, steps: [subagent('Never finish', true)] })
    await pollStreamCount(dsh).toBe(1)
    return { id, isRunning: () => dsh.model.open.size > 0 }
  },
}

for (const [kind, start] of Object.entries(WORK)) {
  test(`a running ${kind} blocks a purge with stop: false, and "Stop and delete" ends it`, async ({ dsh, openTab }) => {
    const { id, isRunning } = await start(dsh, 'Busy')
    const app = await openTab()
    const listed = await listSessionIds(dsh)

    const refusal = await purge(dsh, id, { stop: false })
    expect(refusal).toMatchObject({ status: 409, ok: false, code: 'session-active' })
    expect(refusal.activity.map((activity) => activity.kind)).toContain(kind)
    expect(isRunning()).toBe(true)
    expect(await listSessionIds(dsh)).toEqual(listed)
    expect(searchDisk(dsh, id)).toEqual(
      expect.arrayContaining([expect.stringContaining(`${id}/session`), 'home/storages/workspace.json']),
    )

    await app.deleteSession('Busy', 'Stop and delete')

    await expect.poll(isRunning).toBe(false)
    await expect(chat(dsh, id)).rejects.toThrow('session-not-found')
    await dsh.restart()
    expect(searchDisk(dsh, id)).toEqual([])
  })
}

test('work that starts while the dialog is open asks for confirmation again', async ({ dsh, openTab }) => {
  const id = await makeSession(dsh, { title: 'Sleeper' })
  const app = await openTab()
  await app.openDeleteDialog('Sleeper')
  await expect(app.dialog.getButton('Delete')).toBeEnabled()
  await chat(dsh, id, { steps: [HANG], wait: false })
  await pollStreamCount(dsh).toBe(1)

  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText('Still running: a reply')
  expect(dsh.model.open.size).toBe(1)
  await app.dialog.confirm('Stop and delete')
  expect(searchDisk(dsh, id)).toEqual([])
})

test('work that will not stop gives 409, and no file is touched', async ({ stoppedDsh: dsh }) => {
  dsh.patch = [createPluginConfigPatch({ settleMs: 100 })]
  await dsh.start()
  const id = await makeSession(dsh, { steps: [bash('trap "" TERM; echo $$ > pid; while :; do sleep 0.1; done', true)] })
  const pid = await readPidFile(dsh)

  expect(await purge(dsh, id)).toMatchObject({ status: 409, code: 'session-active', activity: [{ kind: 'job' }] })

  expect(existsSync(getSessionDirectory(dsh, id))).toBe(true)
  expect(await listSessionIds(dsh)).toEqual([id])
  process.kill(pid, 'SIGKILL')
})

const buildPrintAndSleepCommand = (marker, pidFile) =>
  `${buildLongOutputCommand(marker)}; echo $$ > ${pidFile}; exec sleep 600`

for (const background of [true, false]) {
  test(`the unread output of a stopped ${background ? 'job' : 'command'} goes, and a busy neighbour's stays`, async ({
    dsh,
  }) => {
    const startCommandSession = async (marker) => {
      const id = await makeSession(dsh, {
        steps: [bash(buildPrintAndSleepCommand(marker, marker), background)],
        wait: false,
      })
      return { id, pid: await readPidFile(dsh, marker) }
    }
    const [target, neighbour] = [await startCommandSession('DOOMED'), await startCommandSession('NEIGHBOUR')]
    await expect.poll(() => listOutputFiles(dsh)).toHaveLength(2)

    const reply = await purge(dsh, target.id)

    expect(getReceiptLine(reply, 'command-output')).toMatchObject({ count: 1, bytes: 400_000 })
    expect(searchDisk(dsh, 'DOOMED')).toEqual([])
    expect(listOutputFiles(dsh)).toHaveLength(1)
    expect([isAlive(target.pid), isAlive(neighbour.pid)]).toEqual([false, true])
  })
}

test('the unread output of a finished job goes', async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('NEVER-READ')) })
  expect(listOutputFiles(dsh)).toHaveLength(1)
  expect(getReceiptLine(await purge(dsh, id), 'command-output')).toMatchObject({ status: 'removed', count: 1 })
  expect(searchDisk(dsh, 'NEVER-READ')).toEqual([])
})

test('output that nothing ties to the session any more is reported as kept', async ({ dsh, openTab }) => {
  await makeSession(dsh, {
    title: 'Forgetful',
    steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('NEVER-READ')),
  })
  await dsh.restart()
  const [file] = listOutputFiles(dsh)
  const app = await openTab()

  await app.openDeleteDialog('Forgetful')
  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText("Kept 1 file that may be this session's or another's")
  await expect(app.dialog.root).toContainText(file)
  expect(existsSync(file)).toBe(true)
})

for (const hasBusyNeighbour of [false, true]) {
  const expectedOutcome = hasBusyNeighbour ? 'is kept if another session had a command going too' : 'goes'
  test(`the output of a command that the user interrupted ${expectedOutcome}`, async ({ dsh }) => {
    await makeSession(dsh, { steps: hasBusyNeighbour ? [bash('exec sleep 600', true)] : [] })
    const sessionId = await makeSession(dsh, {
      steps: [bash(buildPrintAndSleepCommand('INTERRUPTED', 'pid'))],
      wait: false,
    })
    await readPidFile(dsh)
    await dsh.rpc('session.cancel', { sessionId })
    await waitUntilIdle(dsh, sessionId)

    const line = getReceiptLine(await purge(dsh, sessionId), 'command-output')

    expect(line).toMatchObject(hasBusyNeighbour ? { kept: [{ reason: 'owner-unknown' }] } : { status: 'removed' })
    expect(listOutputFiles(dsh)).toHaveLength(hasBusyNeighbour ? 1 : 0)
  })
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { readStore, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { linkTree } from '../../harness/link-tree.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import {
  getReceiptLine,
  listSessionIds,
  makeWorkingSession,
  listOutputFiles,
  purge,
  waitForRecovery,
  readSessionState,
} from '../../helpers.ts'

/**
 * Makes some sessions, then deletes them again and again from the same start, with the fault at the first change that
 * the purge makes to the disk, then at the second, and so on until a purge gets through without meeting it.
 */
async function injectFaultAtEveryStep(dsh, markers, fault) {
  const neighbour = await makeWorkingSession(dsh, 'NEIGHBOUR')
  const ids = []
  for (const marker of markers) ids.push(await makeWorkingSession(dsh, marker))
  await archive(dsh, ids[0])
  await dsh.stop()
  const neighbourBefore = readSessionState(dsh, neighbour, 'NEIGHBOUR')
  const before = ids.map((id, index) => readSessionState(dsh, id, markers[index]))
  // A copy has a new creation time, which would disown command output. A hard link keeps it.
  const directories = [dsh.tmp, ...['sessions', 'storages', 'attachments'].map((name) => join(dsh.home, name))]
  const saved = directories.map((directory, index) => linkTree(directory, join(dsh.root, `saved-${index}`)))
  const finalStates = new Set()

  for (let skip = 0, wasHit = true; wasHit; skip++) {
    await dsh.start()
    await dsh.injectFault({ ...fault, skip })
    const reply = await dsh.route('/delete', { sessionIds: ids }).catch(() => undefined)
    wasHit = !reply || (await dsh.clearFault()).length > skip
    const mustRestart = !reply || (await dsh.route('/status')).result.pending.length > 0
    if (mustRestart) await dsh.restart()
    await waitForRecovery(dsh)

    const listed = await listSessionIds(dsh)
    for (const [index, id] of ids.entries()) {
      const step = `${markers[index]}, with the fault at step ${skip}`
      const outcome = reply?.result.outcomes[index].outcome
      if (listed.includes(id)) expect(readSessionState(dsh, id, markers[index]), step).toEqual(before[index])
      else expect([...searchDisk(dsh, markers[index]), ...searchDisk(dsh, id)], step).toEqual([])
      if (outcome) expect(listed.includes(id), step).toBe(outcome === 'refused')
      finalStates.add(outcome ?? (listed.includes(id) ? 'whole' : 'gone'))
    }
    expect(readSessionState(dsh, neighbour, 'NEIGHBOUR')).toEqual(neighbourBefore)
    await dsh.stop()
    for (const [index, directory] of directories.entries()) linkTree(saved[index], directory)
  }
  return [...finalStates].toSorted()
}

test.describe(() => {
  test.slow()

  for (const markers of [['SINGLE'], ['BATCH-ONE', 'BATCH-TWO']]) {
    test(`a SIGKILL at any step of purging ${markers.length} leaves each whole or gone`, async ({ dsh }) => {
      expect(await injectFaultAtEveryStep(dsh, markers, { code: 'SIGKILL' })).toEqual(['deleted', 'gone', 'whole'])
    })
  }

  for (const code of ['ENOSPC', 'EACCES']) {
    test(`${code} from any step on leaves the session whole, or gone after a restart`, async ({ dsh }) => {
      expect(await injectFaultAtEveryStep(dsh, ['FAULTY'], { code })).toEqual(['deleted', 'partial', 'refused'])
    })
  }

  test('EBUSY for a moment, at any step, is retried', async ({ dsh }) => {
    expect(await injectFaultAtEveryStep(dsh, ['BUSY-ONE'], { code: 'EBUSY', times: 1 })).toEqual(['deleted'])
  })
})

test('a kill just after an open session is released leaves it whole', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'RELEASED')
  const before = readSessionState(dsh, id, 'RELEASED')
  await dsh.injectFault({ code: 'SIGKILL', calls: ['rename'], path: id })
  await expect(purge(dsh, id)).rejects.toThrow('fetch failed')
  await dsh.restart()
  expect(readSessionState(dsh, id, 'RELEASED')).toEqual(before)
})

test('on a full disk the log still goes, and the freed space lets the purge finish', async ({ dsh }) => {
  await purge(dsh, await makeSession(dsh))
  const id = await makeWorkingSession(dsh, 'NO-ROOM')
  await dsh.injectFault({ code: 'ENOSPC', calls: ['mkdir', 'writeFile'] })
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'NO-ROOM')).toEqual([])
})

for (const [domain, stage] of [
  ['workspace', 'workspace'],
  ['session_projcache', 'projection-cache'],
  ['message_feedback', 'feedback'],
]) {
  test(`a rejected write to ${domain} is partial, and a repeat finishes it`, async ({ dsh }) => {
    const id = await makeWorkingSession(dsh, 'REJECTED')
    await dsh.evaluate((ctx, name) => {
      ctx.get('storageDomain').get(name).unit.publish = () => Promise.reject(new Error('The write was rejected'))
    }, domain)

    const reply = await purge(dsh, id)

    expect(reply).toMatchObject({ status: 500, ok: false, code: 'partial', committed: true, stage })
    expect(reply.receipt.filter(({ status }) => status === 'failed')).toMatchObject([{ kind: stage }])
    expect(await listSessionIds(dsh)).toEqual([])
    expect((await dsh.route('/status')).result.pending).toContain(id)

    await dsh.evaluate((ctx, name) => delete ctx.get('storageDomain').get(name).unit.publish, domain)
    expect(getReceiptLine(await purge(dsh, id), stage)).toMatchObject({ status: 'removed' })
    expect((await dsh.route('/status')).result.pending).toEqual([])
    expect([...searchDisk(dsh, 'REJECTED'), ...searchDisk(dsh, id)]).toEqual([])
    dsh.stderr = ''
  })
}

test('a locked directory names its path, the session comes back working, and Retry deletes it', async ({
  dsh,
  openTab,
}) => {
  const id = await makeSession(dsh, { title: 'Locked' })
  const [app, otherTab] = [await openTab(), await openTab()]
  await otherTab.openSession('Locked')
  await otherTab.composer.fill('an unsent draft')
  await dsh.injectFault({ code: 'EBUSY', calls: ['rename'], path: id })

  await app.openDeleteDialog('Locked')
  await app.dialog.getButton('Delete').click()

  await expect(app.dialog.root).toContainText('could not be moved or written, so this was not done')
  await expect(app.dialog.root).toContainText(`EBUSY ${getSessionDirectory(dsh, id)}`)
  await otherTab.openSession('Locked')
  await expect(otherTab.composer).toHaveValue('an unsent draft')
  await chat(dsh, id, { steps: [{ say: 'Back again.' }] })
  await expect(otherTab.page.getByText('Back again.')).toBeVisible()

  await dsh.clearFault()
  await app.dialog.getButton('Retry').click()
  await app.dialog.confirm() // It was used meanwhile, so it is asked about again.
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a quarantine in format 1 is finished at start, and a newer one is left alone', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'FORMAT-ONE')
  const hash = searchDisk(dsh, 'FORMAT-ONE')[0].split('/').at(-1)
  const { createdAt } = readStore(dsh, 'session_projcache').tables.sessions[id].identity
  const writeQuarantine = (name, manifest) => {
    const directory = join(dsh.home, 'sessions', '.session-purge', 'purge-0', name)
    mkdirSync(directory, { recursive: true })
    writeFileSync(join(directory, 'purge-manifest.json'), JSON.stringify(manifest))
  }
  await dsh.restart(() => {
    rmSync(getSessionDirectory(dsh, id), { recursive: true })
    const claims = [
      { kind: 'attachments', ref: hash },
      { kind: 'command-output', ref: listOutputFiles(dsh)[0] },
    ]
    writeQuarantine(id, { format: 1, createdAt, claims })
    writeQuarantine('future', { format: 2 })
  })
  await expect.poll(async () => (await dsh.route('/status')).result.pending).toEqual(['future'])
  expect(searchDisk(dsh, 'FORMAT-ONE')).toEqual([])
})

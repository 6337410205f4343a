// This build reads the files that a released build stored, and finishes its incomplete purges.
import { readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { listFiles, getLogPath, readFrames, searchDisk } from '../../harness/disk.ts'
import { CHECKOUT, run } from '../../harness/install.ts'
import { archive, chat } from '../../harness/sessions.ts'
import { listSessionIds, makeWorkingSession, purge, waitForRecovery, readSessionState } from '../../helpers.ts'
import {
  getRules,
  goToDay,
  listTrashedIds,
  makeSessions,
  restartOnDay,
  getRow,
  saveRules,
  startOnDay,
  moveToTrash,
} from '../../trash-helpers.ts'

/** The commits that released each stored format. */
const RELEASES = { quarantine: '61fa510', marks: 'e83ff67' }

/** Starts DSH with a released build. Returns the function that puts this one back. */
async function startReleasedBuild(dsh, commit) {
  const installed = join(dsh.home, 'profiles/web/node_modules/dsh-session-purge/lib/index.js')
  const current = readFileSync(installed)
  writeFileSync(installed, (await run('git', ['show', `${commit}:lib/index.js`], { cwd: CHECKOUT })).stdout)
  await dsh.start()
  return () => writeFileSync(installed, current)
}

const LOG = 'session.jsonl.zstd'
const MANIFEST = 'purge-manifest.json'

const KILLS = {
  'only logs': [{ calls: ['writeFile'], path: MANIFEST }, [LOG]],
  'logs and manifests': [{ calls: ['rm'], path: '.session-purge' }, [MANIFEST, LOG]],
  'only manifests': [{ calls: ['rename'], path: 'storages' }, [MANIFEST]],
}

for (const [name, [fault, contents]] of Object.entries(KILLS)) {
  test(`a quarantine with ${name} that the released build left is finished`, async ({ stoppedDsh: dsh }) => {
    const upgrade = await startReleasedBuild(dsh, RELEASES.quarantine)
    const [neighbour, id] = [await makeWorkingSession(dsh, 'NEIGHBOUR'), await makeWorkingSession(dsh, 'UPGRADED')]
    await dsh.restart()
    const before = readSessionState(dsh, neighbour, 'NEIGHBOUR')
    await dsh.injectFault({ code: 'SIGKILL', ...fault })
    await expect(purge(dsh, id)).rejects.toThrow('fetch failed')
    const quarantined = listFiles(join(dsh.home, 'sessions', '.session-purge')).map((path) => basename(path))
    expect([...new Set(quarantined)].toSorted()).toEqual(contents)

    await dsh.restart(upgrade)

    await waitForRecovery(dsh)
    expect([...searchDisk(dsh, 'UPGRADED'), ...searchDisk(dsh, id)]).toEqual([])
    expect(readSessionState(dsh, neighbour, 'NEIGHBOUR')).toEqual(before)
  })
}

test('marks and rules that the released build wrote keep working', async ({ stoppedDsh: dsh }) => {
  startOnDay(dsh, 0)
  const upgrade = await startReleasedBuild(dsh, RELEASES.marks)
  const [trashed, undone, used, migrated, kept, keptAndTrashed, restored, movedByRule] = await makeSessions(dsh, 8)
  await dsh.route('/keep', { sessionIds: [kept, keptAndTrashed], keep: true })
  const [{ dueAt }] = await moveToTrash(dsh, [trashed, undone, used, migrated, keptAndTrashed])
  for (const id of [kept, restored, movedByRule]) await archive(dsh, id)
  await restartOnDay(dsh, 10)
  await dsh.route('/restore', { sessionId: restored })
  const rules = { trashDays: 30, unusedDays: 5, archivedOnly: true, blanks: false }
  await saveRules(dsh, rules)

  await dsh.restart(() => {
    upgrade()
    // As a later DSH does: a new generation with other offsets, beside the old one.
    const [header, ...events] = readFrames(getLogPath(dsh, migrated))
    const frames = [header, Buffer.concat(events)].map((content) => zstdCompressSync(content))
    writeFileSync(getLogPath(dsh, migrated).replace('session.jsonl', 'session.v2.jsonl'), Buffer.concat(frames))
  })
  await chat(dsh, used)

  expect(await getRules(dsh)).toMatchObject({ ...rules, lastMove: { sessionIds: [movedByRule] } })
  expect(await listTrashedIds(dsh)).toEqual([trashed, undone, migrated, movedByRule].toSorted())
  expect(await getRow(dsh, trashed)).toMatchObject({ dueAt })
  expect(await getRow(dsh, restored)).toMatchObject({ exemptions: ['restored'] })
  for (const id of [kept, keptAndTrashed]) expect(await getRow(dsh, id)).toMatchObject({ kept: true, archived: true })
  expect((await dsh.route('/restore', { sessionId: undone, undo: true })).result.restored).toEqual([undone])
  for (const day of [29.5, 31]) await goToDay(dsh, day)
  expect((await listSessionIds(dsh)).toSorted()).toEqual(
    [undone, used, kept, keptAndTrashed, restored, movedByRule].toSorted(),
  )
})

import { expect } from 'vitest'
import { countHiddenReads, expectWorkOrRefusal, hideHostMember, WORKS } from '../contracts/missing-parts.ts'
import { createTest } from './fixtures.ts'
import { makeWorkingSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

const PURGE_CASES = {
  sessionController: WORKS,
  fileUploads: WORKS,
  'attachments.cacheRoot': WORKS,
  'sessionPersistence.acquireLease': WORKS,
  'sessionPersistence.coldLogMemo': WORKS,
  'storageDomain.get.table.deleteMany': WORKS,
  'storageDomain.get.table.host': WORKS,
  'workspaceRegistry.enqueueOperation': WORKS,
  'sessionQuery.observeSession': [WORKS, 'continue'],
  schedule: ['unsupported-host', 'schedules'],
}

for (const [part, expected] of Object.entries(PURGE_CASES)) {
  createTest(RELEASES[2])(`on a stand-in, without ${part}`, async ({ later }) => {
    const id = await makeWorkingSession(later, 'MARKER')
    await later.services.workspaceRegistry.archiveSession(id)
    hideHostMember(later.cordis, part)
    await expectWorkOrRefusal(expect, later, id, 'MARKER', expected)
    expect(countHiddenReads()).toBeGreaterThan(0)
  })
}

createTest(RELEASES[2])('without unarchiveSession, a restore writes the registry state', async ({ later }) => {
  const { workspaceRegistry } = later.services
  const sessionId = await makeWorkingSession(later, 'MARKER')
  await workspaceRegistry.archiveSession(sessionId)
  hideHostMember(later.cordis, 'workspaceRegistry.unarchiveSession')

  expect(await later.route('/restore', { sessionId })).toMatchObject({ status: 200 })

  expect(workspaceRegistry.archivedSessionIds).toEqual([])
  expect(countHiddenReads()).toBeGreaterThan(0)
})

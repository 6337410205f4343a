import { countHiddenReads, expectWorkOrRefusal, hideHostMember, WORKS } from '../../contracts/missing-parts.ts'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { archive, makeSession } from '../../harness/sessions.ts'
import { listSessionIds, makeWorkingSession, purge } from '../../helpers.ts'
import { getRow } from '../../trash-helpers.ts'

/** For each hidden member: the error code of purging an open, archived session, and the capability reported missing. */
const PURGE_CASES = {
  agents: [WORKS, 'continue'],
  jobs: WORKS,
  spillStore: WORKS,
  attachments: WORKS,
  'attachments.root': WORKS,
  storage: WORKS,
  sessionQuery: WORKS,
  'sessionQuery.config': WORKS,
  sessionProjectionCache: WORKS,
  'sessionProjectionCache.dirty': WORKS,
  'sessions.store': WORKS,
  'sessions.prepare': WORKS,
  agentPresets: [WORKS, 'continue'],
  'sessionPersistence.root': WORKS,
  'sessionPersistence.inspect': [WORKS, 'continue'],
  'sessionPersistence.coordinator.live': WORKS,
  'workspaceRegistry.headers': WORKS,
  'storageDomain.get.table.host': [WORKS, 'batch-write'],
  'storageDomain.get.table.records': [WORKS, 'batch-write'],
  'storageDomain.get.table.host.unit.state': [WORKS, 'batch-write'],
  registry: ['restart-required', 'release'],
  'sessionPersistence.coordinator': ['restart-required', 'release'],
  'sessionPersistence.coordinator.retirements': ['restart-required', 'release'],
  'sessionPersistence.coordinator.states': ['restart-required', 'release'],
  'sessionPersistence.coordinator.preparations.entries': ['restart-required', 'release'],
  sessionPersistence: ['unsupported-backend', 'storage'],
  sessions: ['unsupported-host', 'storage'],
  storageDomain: ['unsupported-host', 'workspace'],
  'storageDomain.get': ['unsupported-host', 'storage'],
  workspaceRegistry: ['unsupported-host', 'workspace'],
  'workspaceRegistry.list.record': ['unsupported-host', 'workspace'],
  'workspaceRegistry.enqueueOperation': ['unsupported-host', 'restore'],
  'workspaceRegistry.setState': ['unsupported-host', 'restore'],
}

test('without a member of DSH that it reads, a purge completes or is refused with a reason', async ({ dsh }) => {
  test.slow()
  for (const [part, expected] of Object.entries(PURGE_CASES)) {
    const marker = `WITHOUT ${part};`
    const id = await makeWorkingSession(dsh, marker)
    await archive(dsh, id)
    await dsh.evaluate(hideHostMember, part)
    await expectWorkOrRefusal(expect, dsh, id, marker, expected)
    expect.soft(await dsh.evaluate(countHiddenReads), `reads of ${part}`).toBeGreaterThan(0)
    await dsh.evaluate(hideHostMember, 'nothing')
    await purge(dsh, id)
  }
})

test('without an optional member of DSH, listing, continuing and stopping a job still work', async ({ dsh }) => {
  const runWithout = async (part, action) => {
    await dsh.evaluate(hideHostMember, part)
    const result = await action()
    expect(await dsh.evaluate(countHiddenReads), `reads of ${part}`).toBeGreaterThan(0)
    await dsh.evaluate(hideHostMember, 'nothing')
    return result
  }
  const sessionId = await makeSession(dsh, { title: 'Listed' })

  for (const part of ['sessionPersistence.locate', 'sessionProjections']) {
    expect(await runWithout(part, () => getRow(dsh, sessionId)), part).toMatchObject({
      title: 'Listed',
      damaged: false,
    })
  }

  const continueSession = () => dsh.route('/continue', { sessionId, presetId: 'minimal' })
  const { result } = await runWithout('agentDefaultModel', continueSession)
  expect(await listSessionIds(dsh)).toContain(result.sessionId)

  for (const part of ['subprocess', 'subprocess.live']) {
    const id = await makeSession(dsh, { steps: [bash('exec sleep 600', true)] })
    const reply = await runWithout(part, () => purge(dsh, id))
    expect(reply, part).toMatchObject({ status: 200, result: { activityStopped: [{ kind: 'job' }] } })
    expect(searchDisk(dsh, id), part).toEqual([])
  }
})

test('an open session that cannot be released is refused with the reason, and goes after a restart', async ({
  dsh,
  openTab,
}) => {
  const id = await makeWorkingSession(dsh, 'STUCK')
  await dsh.evaluate(hideHostMember, 'registry')
  const app = await openTab()
  const manager = await app.openManager('All')
  await expect(manager.root).toContainText(
    /Not available on this version of DSH\s+Deleting an open session\s+DSH's agent teardown/,
  )
  await manager.clickRowAction('STUCK title', 'Delete')
  await app.dialog.getButton('Delete').click()
  await expect(app.dialog.root).toContainText('Restart DSH, then delete it without opening it.')

  await dsh.restart()
  await dsh.evaluate(hideHostMember, 'registry')
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'STUCK')).toEqual([])
})

test('without the bulk shortcut a batch still goes, and with it a failed write loses no row', async ({ dsh }) => {
  const sessionIds = [
    await makeWorkingSession(dsh, 'BULK'),
    await makeWorkingSession(dsh, 'BULK', { workspace: 'other' }),
  ]
  await dsh.injectFault({ code: 'ENOSPC', calls: ['rename'], path: 'storages' })
  expect((await dsh.route('/delete', { sessionIds })).result.outcomes).toMatchObject([
    { code: 'partial' },
    { code: 'partial' },
  ])
  await dsh.clearFault()
  const rows = await dsh.evaluate((ctx) => {
    const { records, host } = ctx.get('storageDomain').get('session_projcache').table('sessions')
    return [records.size, host.unit.state.tables.get('sessions').size]
  })
  expect(rows).toEqual([6, 6])

  await dsh.evaluate(hideHostMember, 'storageDomain.get.table.host')
  await dsh.route('/delete', { sessionIds })
  expect(searchDisk(dsh, 'BULK')).toEqual([])
})

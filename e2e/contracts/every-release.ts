// The contract of every release. It runs on the real DSH, and on a stand-in for each later release.
import { rmSync } from 'node:fs'
import { hashFiles, readStore, searchDisk, getSessionDirectory } from '../harness/disk.ts'
import { getReceiptLine, purge, waitForRecovery } from '../helpers.ts'

// prettier-ignore
const KINDS = ['log', 'subagents', 'live', 'workspace', 'marks', 'projection-cache', 'feedback', 'schedules', 'stale-copies',
  'search-index', 'spill', 'command-output', 'attachments', 'worktree']

const getAmounts = (lines) => lines.flatMap(({ kind, count, bytes }) => (count > 0 ? { kind, count, bytes } : []))

/** `test` and `expect` are Playwright's or Vitest's. Each test gets a `host` that drives one release. */
export function defineHostContractTests(test, expect) {
  for (const state of ['open', 'closed', 'archived']) {
    test(`nothing is left of a session that is ${state}, and its neighbour is intact`, async ({ host }) => {
      const { dsh } = host
      const [neighbour, id] = [await host.make('NEIGHBOUR'), await host.make('MARKER')]
      if (state === 'closed') await host.closeAll()
      if (state === 'archived') await host.archive(id)
      const readNeighbourFiles = () => [
        searchDisk(dsh, 'NEIGHBOUR').filter((path) => !path.includes('request-images')),
        hashFiles(getSessionDirectory(dsh, neighbour)),
      ]
      const before = readNeighbourFiles()

      const reply = await purge(dsh, id, { stop: false })

      expect(reply.result.detachedLive).toBe(state !== 'closed')
      // From 0.1.1, DSH lists the images that the provider holds. That list stays, and is reported.
      expect(reply.result.residualPaths.filter((path) => !path.endsWith('files-v3.json'))).toEqual([])
      expect([...searchDisk(dsh, 'MARKER'), ...searchDisk(dsh, id)]).toEqual([])
      expect(readNeighbourFiles()).toEqual(before)
      expect(await host.isOpen(id)).toBe(false)
    })
  }

  test('running work is refused, or stopped', async ({ host }) => {
    const id = await host.make('BUSY-ONE')
    await host.startTurn(id)
    expect(await purge(host.dsh, id, { stop: false })).toMatchObject({ status: 409, activity: [{ kind: 'turn' }] })
    expect((await purge(host.dsh, id)).result.activityStopped).toEqual([{ kind: 'turn' }])
    expect(searchDisk(host.dsh, 'BUSY-ONE')).toEqual([])
  })

  test('a fork keeps the shared files until it is deleted too', async ({ host }) => {
    const id = await host.make('FORKED')
    const copy = await host.fork(id)
    const reply = await purge(host.dsh, id)
    for (const kind of ['spill', 'command-output', 'attachments'])
      expect(getReceiptLine(reply, kind)).toMatchObject({ status: 'kept', count: 0 })
    await purge(host.dsh, copy)
    expect(searchDisk(host.dsh, 'FORKED')).toEqual([])
  })

  test('list, restore and continue', async ({ host }) => {
    const { dsh } = host
    const sessionId = await host.make('Listed')
    await host.archive(sessionId)
    await host.closeAll()
    const before = hashFiles(getSessionDirectory(dsh, sessionId))
    expect((await dsh.route('/list')).result.groups).toMatchObject([
      { workspace: { title: 'app' }, sessions: [{ sessionId, title: 'Listed title', preset: { state: 'ok' } }] },
    ])

    await dsh.route('/restore', { sessionId })
    expect(readStore(dsh, 'workspace').global).toMatchObject({ initialized: true, archivedSessionIds: [] })

    const { result } = await dsh.route('/continue', { sessionId, presetId: 'minimal' })
    expect(result.workspaceAttached).toBe(true)
    expect(await host.getPreset(result.sessionId)).toBe('minimal')
    expect(searchDisk(dsh, 'Listed title').filter((path) => path.includes(`${result.sessionId}/`))).toHaveLength(1)
    expect(hashFiles(getSessionDirectory(dsh, sessionId))).toEqual(before)
  })

  test('a sweep clears an id that has no log, and only lists its subagent', async ({ host }) => {
    const { dsh } = host
    const id = await host.make('SWEPT')
    await host.closeAll()
    rmSync(getSessionDirectory(dsh, id), { recursive: true })
    const { result } = await dsh.route('/sweep', { dryRun: false })
    expect(result).toMatchObject({ leftovers: [{ sessionId: id }], outcomes: [{ outcome: 'deleted' }] })
    expect(searchDisk(dsh, id)).toEqual([expect.stringContaining(`${result.orphanedSubagents[0].sessionId}/`)])
    expect((await dsh.route('/sweep', {})).result.leftovers).toEqual([])
  })

  for (const state of ['open', 'closed']) {
    test(`the preview of a session that is ${state} equals its receipt, kind by kind`, async ({ host }) => {
      const { dsh } = host
      await host.make('NEIGHBOUR')
      const sessionIds = [await host.make('FIRST'), await host.make('SECOND')]
      await host.addExtras(sessionIds[0], state)
      await dsh.route('/keep', { sessionIds, keep: true })
      const { sessions } = (await dsh.route('/preview', { sessionIds })).result

      const { outcomes } = (await dsh.route('/delete', { sessionIds })).result

      expect(sessions.map(({ traces }) => getAmounts(traces))).toEqual(
        outcomes.map(({ receipt }) => getAmounts(receipt)),
      )
      const absent = [...(state === 'closed' ? ['live'] : []), ...host.unsupportedKinds]
      const tested = outcomes[0].receipt.filter(({ status }) => status !== 'none').map(({ kind }) => kind)
      expect(tested).toEqual(expect.arrayContaining(KINDS.filter((kind) => !absent.includes(kind))))
    })
  }

  test('a sweep finds each kind that is left under an id that has no log', async ({ host }) => {
    const { dsh } = host
    const id = await host.make('DEAD')
    await host.make('NEIGHBOUR')
    await host.addExtras(id, 'closed')
    await host.archive(id)
    rmSync(getSessionDirectory(dsh, id), { recursive: true })

    const [{ kinds }] = (await dsh.route('/sweep', {})).result.leftovers
    const [{ receipt }] = (await dsh.route('/sweep', { dryRun: false })).result.outcomes

    const toTraceKind = (kind) => (['archive-mark', 'seat', 'pin'].includes(kind) ? 'workspace' : kind)
    const stored = ['workspace', 'projection-cache', 'feedback', 'schedules', 'stale-copies', 'search-index']
    const expected = [...stored, 'spill', 'command-output'].filter(
      (kind) => !host.unsupportedKinds.includes(kind) && !host.logOnlyKinds?.includes(kind),
    )
    expect([...new Set(kinds.map(toTraceKind))]).toEqual(expected)
    expect(getAmounts(receipt).map(({ kind }) => kind)).toEqual(expected)
    await waitForRecovery(dsh)
    expect((await dsh.route('/sweep', {})).result.leftovers).toEqual([])
  })

  test('every capability is found', async ({ host }) => {
    const { capabilities } = (await host.dsh.route('/status')).result
    expect(capabilities.map(({ available }) => available)).toEqual(Array(8).fill(true))
  })
}

import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, getLogPath, readStore, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { makeSession, getProjectPath } from '../../harness/sessions.ts'
import { getReceiptLine, listSessionIds, makeWorkingSession, purge, readSessionState } from '../../helpers.ts'

/** Moves a directory out of the home, and replaces it with a link. */
function moveBehindLink(dsh, path) {
  const target = join(dsh.root, 'elsewhere')
  renameSync(path, target)
  symlinkSync(target, path)
  return target
}

for (const state of ['open', 'closed']) {
  test(`a missing log blocks nothing for a session that is ${state}`, async ({ dsh }) => {
    const id = await makeWorkingSession(dsh, 'MISSING')
    if (state === 'closed') await dsh.restart()
    rmSync(getSessionDirectory(dsh, id), { recursive: true })

    const reply = await purge(dsh, id)

    expect([
      getReceiptLine(reply, 'log').status,
      getReceiptLine(reply, 'subagents').count,
      getReceiptLine(reply, 'spill').count,
    ]).toEqual(['none', 2, 1])
    expect(searchDisk(dsh, 'MISSING')).toEqual([expect.stringContaining('attachments')])
    expect(getReceiptLine(reply, 'attachments').kept).toMatchObject([{ reason: 'log-damaged' }])
    expect(searchDisk(dsh, id)).toEqual([])
    expect(await listSessionIds(dsh)).toEqual([])
  })
}

test('a log whose header is corrupted while DSH runs goes, with all that the rest of it names', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'CORRUPT')
  await dsh.restart()
  const log = getLogPath(dsh, id)
  writeFileSync(log, readFileSync(log).fill('x', 0, 40))
  expect((await dsh.route('/list?scope=all')).result.groups[0].sessions).toMatchObject([
    { sessionId: id, damaged: true },
  ])

  const reply = await purge(dsh, id)

  expect(getReceiptLine(reply, 'attachments')).toMatchObject({ count: 1, kept: [{ reason: 'log-damaged' }] })
  await dsh.restart()
  expect(searchDisk(dsh, 'CORRUPT')).toEqual([])
})

test('odd ids are deleted exactly, and name nothing else', async ({ dsh }) => {
  const odd = ['a:b c', '..', '.', '../x', 'Case', '会话~0041', '<b>"\n', 'v'.repeat(200), 'purge-0', 'toString']
  const unrelatedIds = [await makeSession(dsh, { sessionId: 'case' }), await makeSession(dsh, { sessionId: 'a' })]
  for (const sessionId of odd) await makeSession(dsh, { sessionId, title: 'ODD-ONE' })
  await dsh.restart()
  const before = unrelatedIds.map((id) => hashFiles(getSessionDirectory(dsh, id)))

  for (const id of [
    'A',
    '~0061',
    '*',
    'a/',
    '../../storages',
    '\0',
    '会'.repeat(200),
    '__proto__',
    'session.jsonl.zstd',
  ]) {
    expect(await purge(dsh, id), id).toMatchObject({ status: 200, result: { removedPaths: [] } })
  }
  for (const id of odd) expect(getReceiptLine(await purge(dsh, id), 'log'), id).toMatchObject({ status: 'removed' })

  await dsh.restart()
  expect((await listSessionIds(dsh)).toSorted()).toEqual(unrelatedIds.toSorted())
  expect(unrelatedIds.map((id) => hashFiles(getSessionDirectory(dsh, id)))).toEqual(before)
  expect(searchDisk(dsh, 'ODD-ONE')).toEqual([])
})

test('DSH boots with a session named like a log left in the quarantine', async ({ dsh }) => {
  const id = await makeSession(dsh, { sessionId: 'session.jsonl', title: 'LOG-LIKE' })
  await dsh.injectFault({ code: 'SIGKILL', calls: ['rm'], path: '.session-purge' })
  await expect(purge(dsh, id)).rejects.toThrow('fetch failed')
  await dsh.restart()
  expect(await listSessionIds(dsh)).toEqual([])
  await expect.poll(() => searchDisk(dsh, 'LOG-LIKE')).toEqual([])
})

test('links in the session directory are unlinked, never followed', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const file = join(getProjectPath(dsh), 'notes.txt')
  writeFileSync(file, 'precious')
  mkdirSync(join(getSessionDirectory(dsh, id), 'nested'))
  symlinkSync(getProjectPath(dsh), join(getSessionDirectory(dsh, id), 'nested', 'project'))
  symlinkSync(file, join(getSessionDirectory(dsh, id), 'purge-manifest.json'))

  const reply = await purge(dsh, id)

  expect(getReceiptLine(reply, 'log').kept).toMatchObject([{ reason: 'outside-dsh', paths: [getProjectPath(dsh)] }])
  expect(readFileSync(file, 'utf8')).toBe('precious')
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a session directory that is a link is unlinked, and its target reported', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const directory = getSessionDirectory(dsh, id)
  const target = moveBehindLink(dsh, directory)
  const before = hashFiles(target)

  expect(getReceiptLine(await purge(dsh, id), 'log')).toMatchObject({
    status: 'kept',
    kept: [{ reason: 'outside-dsh', paths: [target] }],
  })

  expect(existsSync(directory)).toBe(false)
  expect(hashFiles(target)).toEqual(before)
})

test('a session behind a linked project directory is refused', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const project = dirname(getSessionDirectory(dsh, id))
  moveBehindLink(dsh, project)
  const before = readSessionState(dsh, id)
  expect(await purge(dsh, id)).toMatchObject({ status: 409, code: 'linked-folder', path: project })
  expect(readSessionState(dsh, id)).toEqual(before)
})

test('the sessions root may be a link, but must be reachable', async ({ dsh }) => {
  const id = await makeSession(dsh)
  let target
  await dsh.restart(() => (target = moveBehindLink(dsh, join(dsh.home, 'sessions'))))

  renameSync(target, `${target}-unplugged`)
  expect(await purge(dsh, id)).toMatchObject({ status: 409, code: 'storage-unreadable' })
  expect((await dsh.route('/gone', { sessionIds: [id] })).result.sessionIds).toEqual([])
  renameSync(`${target}-unplugged`, target)

  expect(getReceiptLine(await purge(dsh, id), 'log')).toMatchObject({ status: 'removed' })
  expect(hashFiles(target)).toEqual({})
})

test('a session that is in two project directories goes from both', async ({ dsh }) => {
  const id = await makeSession(dsh)
  cpSync(getSessionDirectory(dsh, id), join(dsh.home, 'sessions', '--other--', id), { recursive: true })
  expect(getReceiptLine(await purge(dsh, id), 'log')).toMatchObject({ count: 2 })
  expect(searchDisk(dsh, id)).toEqual([])
})

test('a session whose project directory is absent leaves its neighbours in their workspace', async ({ dsh }) => {
  const ids = [await makeSession(dsh), await makeSession(dsh), await makeSession(dsh)]
  await dsh.restart(() => renameSync(getProjectPath(dsh), getProjectPath(dsh, 'unplugged')))

  expect((await purge(dsh, ids[1])).result.detachedWorkspaces).toHaveLength(1)

  expect(Object.values(readStore(dsh, 'workspace').tables.workspaces)[0].sessionIds).toEqual([ids[2], ids[0]])
})

// Files outside every trace kind: other plugins' copies, and the data of an unknown DSH release.
import { createHash } from 'node:crypto'
import { cpSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { hashFiles, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { addExamples } from '../../harness/install.ts'
import { listSessions, makeSession } from '../../harness/sessions.ts'
import {
  listKeptPaths,
  getReceiptLine,
  makeWorkingSession,
  purge,
  waitForRecovery,
  writeFixture,
} from '../../helpers.ts'

test('whatever else in the home names the session is reported, and never edited', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'LOOKED-FOR')
  const { sessionId: child } = (await listSessions(dsh)).find(({ origin }) => origin === 'subagent')
  const neighbour = await makeSession(dsh)
  const writeHomeFile = (path, contents = '') => writeFixture(join(dsh.home, path), contents)
  writeHomeFile(`plugin-data/${id}/notes.txt`)
  const naming = [
    join(dsh.home, 'plugin-data', id),
    writeHomeFile('storages/im_sessions.json', JSON.stringify({ deliveries: { [`${id}|1`]: 'text' } })),
    writeHomeFile('liveshare/owner-shares.json', `${' '.repeat(65_530)}${id}${' '.repeat(400_000)}`),
    writeHomeFile(
      'backups/one.jsonl.zstd',
      Buffer.concat([zstdCompressSync('x\n'), zstdCompressSync(`{"id":"${child}"}\n`)]),
    ),
    writeHomeFile(`hashed/${createHash('sha256').update(id).digest('hex').slice(0, 16)}.md`),
    writeHomeFile('sessions/index.json', `["${id}"]`),
    writeHomeFile('storages/workspace.json.bak', id),
    `${getSessionDirectory(dsh, id)} copy`,
  ]
  cpSync(getSessionDirectory(dsh, id), naming.at(-1), { recursive: true })
  writeHomeFile('profiles/web/node_modules/some-package/fixture.json', id)
  writeHomeFile('plugin-data/other.json', neighbour)
  symlinkSync(join(writeFixture(join(dsh.root, 'outside', 'file'), id), '..'), join(dsh.home, 'link'))
  const hashOtherFiles = () => hashFiles(...['plugin-data', 'liveshare', 'backups'].map((name) => join(dsh.home, name)))
  const before = hashOtherFiles()
  const expected = naming.toSorted().map((path) => ['unrecognised', path])

  const [preview] = (await dsh.route('/preview', { sessionIds: [id] })).result.sessions
  const reply = await purge(dsh, id)

  expect(listKeptPaths({ receipt: preview.traces }, 'other-files').toSorted()).toEqual(expected)
  expect(listKeptPaths(reply, 'other-files').toSorted()).toEqual(expected)
  expect(hashOtherFiles()).toEqual(before)
  await waitForRecovery(dsh)
})

test('a short id counts only where it stands by itself', async ({ dsh }) => {
  await makeSession(dsh, { sessionId: 'web' })
  writeFixture(join(dsh.home, 'notes', 'prose.txt'), 'A cobweb on the web site.')
  const list = writeFixture(join(dsh.home, 'notes', 'list.json'), '{"sessionId":"web"}')
  expect(listKeptPaths(await purge(dsh, 'web'), 'other-files').filter(([, path]) => path.includes('notes'))).toEqual([
    ['unrecognised', list],
  ])
})

test('what is past the bound, or unreadable, is reported as not searched', async ({ dsh }) => {
  const id = await makeSession(dsh)
  const huge = writeFixture(join(dsh.home, 'plugin-data', 'huge.db'), '')
  truncateSync(huge, 2 ** 30)
  const locked = join(writeFixture(join(dsh.home, 'locked', 'file'), id), '..')
  await dsh.injectFault({ code: 'EACCES', calls: ['readdir'], path: locked })

  expect(listKeptPaths(await purge(dsh, id), 'other-files').toSorted()).toEqual([
    ['unsearched', locked],
    ['unsearched', huge],
  ])
})

test.describe('another plugin', () => {
  test.beforeEach(({ stoppedDsh }) => addExamples(stoppedDsh.home))

  test('erases its own copy, which shows in the preview, the receipt and a sweep', async ({ dsh }) => {
    const id = await makeSession(dsh, { prompt: 'COPIED-PROMPT' })
    await makeSession(dsh, { prompt: 'NEIGHBOUR' })
    writeFixture(join(dsh.home, 'prompt-history', 'long-gone.txt'), 'An old prompt')
    expect(searchDisk(dsh, 'COPIED-PROMPT')).toContain(`home/prompt-history/${id}.txt`)
    const line = { kind: 'plugin:prompt-history', count: 1, bytes: 14 }

    const [preview] = (await dsh.route('/preview', { sessionIds: [id] })).result.sessions
    const reply = await purge(dsh, id)

    expect(preview.traces).toContainEqual(line)
    expect(preview.traces.map(({ kind }) => kind)).not.toContain('other-files')
    expect(getReceiptLine(reply, line.kind)).toEqual({ ...line, status: 'removed' })
    expect([searchDisk(dsh, 'COPIED-PROMPT').length, searchDisk(dsh, 'NEIGHBOUR').length]).toEqual([0, 2])
    expect((await dsh.route('/sweep', {})).result.leftovers).toMatchObject([
      { sessionId: 'long-gone', kinds: [line.kind] },
    ])
  })

  const FAULTS = {
    'cannot look': 'find',
    'fails to erase': 'erase',
    'only says that it has erased': 'pretend',
    'answers nonsense': 'nonsense',
  }

  test('that fails stops no delete, and is no success either', async ({ dsh }) => {
    for (const [name, fault] of Object.entries(FAULTS)) {
      const id = await makeSession(dsh, { title: 'DOOMED' })
      await dsh.evaluate((ctx, how) => {
        const rejectCall = () => Promise.reject(new Error('It broke'))
        const findTraces = (ids) => (how === 'nonsense' ? 'yes' : ids.map((sessionId) => ({ sessionId })))
        globalThis.withdraw = ctx.get('sessionPurge').addTrace({
          name: 'faulty',
          find: how === 'find' ? rejectCall : findTraces,
          erase: how === 'erase' ? rejectCall : () => {},
        })
      }, fault)

      expect((await dsh.route('/preview', { sessionIds: [id] })).status, name).toBe(200)
      expect(await purge(dsh, id), name).toMatchObject({ code: 'partial', stage: 'plugin:faulty' })

      expect(searchDisk(dsh, 'DOOMED')).toEqual([])
      await dsh.evaluate(() => globalThis.withdraw())
      expect(await purge(dsh, id)).toMatchObject({ status: 200 })
    }
    await expect(dsh.evaluate((ctx) => ctx.get('sessionPurge').addTrace({ name: 'x' }))).rejects.toThrow('"find"')
  })
})

// Disk use, stray files and what the list says of a session, through the routes.
import {
  appendFileSync,
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import {
  listFiles,
  getLogPath,
  readFrames,
  readStore,
  searchDisk,
  getSessionDirectory,
  getStorePath,
} from '../../harness/disk.ts'
import { bash, subagent } from '../../harness/model.ts'
import { archive, fork, listSessions, makeSession, makeWorkspace, png, getProjectPath } from '../../harness/sessions.ts'
import {
  hashAllData,
  buildFinishedJobSteps,
  buildLongOutputCommand,
  makeWorkingSession,
  purge,
  writeFixture,
} from '../../helpers.ts'

const sumNumbers = (numbers) => numbers.reduce((total, each) => total + each, 0)
const getUsage = async (dsh) => (await dsh.route('/usage')).result
const getStrayFiles = async (dsh) => (await dsh.route('/stray-files')).result
const listRows = async (dsh, query = '') =>
  (await dsh.route(`/list?scope=all${query}`)).result.groups.flatMap(({ sessions }) => sessions)

const listDataFiles = (dsh) => [
  ...['sessions', 'attachments'].flatMap((name) => listFiles(join(dsh.home, name))),
  ...listFiles(dsh.tmp).filter((path) => /dsh-(spill|subprocess)-/.test(path)),
]
const countBytesOnDisk = (dsh) => sumNumbers(listDataFiles(dsh).map((path) => statSync(path).size))
const makeOld = (dsh) => listDataFiles(dsh).forEach((path) => utimesSync(path, 1, 1))

test("each session's size is what deleting it frees, and the total is what is on the disk", async ({ dsh }) => {
  const images = [png('SHARED')]
  const source = await makeWorkingSession(dsh, 'SOURCE', { images })
  dsh.model.script('Print a lot', [bash(buildLongOutputCommand('CHILD'))])
  const parent = await makeSession(dsh, { workspace: 'other', images, steps: [subagent('Print a lot')] })
  const copy = await fork(dsh, source)
  const child = (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === parent).sessionId
  await dsh.restart()
  const unread = await makeSession(dsh, { steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('UNREAD')) })
  const before = hashAllData(dsh)

  const usage = await getUsage(dsh)

  expect(hashAllData(dsh)).toEqual(before)
  const inStores = usage.byKind['projection-cache'] + usage.byKind.feedback
  expect([usage.totalBytes - inStores, usage.unread]).toEqual([countBytesOnDisk(dsh), []])
  expect(sumNumbers(Object.values(usage.byKind))).toBe(usage.totalBytes)
  expect([usage.byWorkspace.length, sumNumbers(usage.byWorkspace.map(({ bytes }) => bytes))]).toEqual([
    2,
    usage.totalBytes,
  ])
  const large = []
  for (const id of [child, source, parent, unread, copy]) {
    const { bytes } = (await getUsage(dsh)).sessions.find(({ sessionId }) => sessionId === id)
    expect(sumNumbers((await purge(dsh, id)).result.receipt.map((line) => line.bytes))).toBe(bytes)
    large.push(bytes > 400_000)
  }
  expect(large).toEqual([true, false, false, true, true])
  expect(await getUsage(dsh)).toMatchObject({ totalBytes: 0, sessions: [] })
})

test.describe('files that no session names', () => {
  /** Another tool has removed one session's directory and rows. Returns the files that it left. */
  async function createStrayFiles(dsh) {
    const id = await makeSession(dsh, { images: [png('LEFT')], steps: [bash(buildLongOutputCommand('LEFT'))] })
    const neighbour = await makeWorkingSession(dsh, 'NEIGHBOUR')
    await dsh.restart(() => rmSync(getSessionDirectory(dsh, id), { recursive: true }))
    const paths = searchDisk(dsh, 'LEFT').map((path) => join(dsh.root, path))
    return { neighbour, paths: paths.filter((path) => listDataFiles(dsh).includes(path)) }
  }

  test('are offered once they are old, and only those that are asked for go', async ({ dsh }) => {
    const { paths } = await createStrayFiles(dsh)
    const truncated = writeFixture(join(dsh.home, 'attachments/v1/tmp', crypto.randomUUID()), 'Half an upload')
    expect(await getStrayFiles(dsh)).toEqual({ files: [] })
    const name = `dsh-subprocess-${process.pid}-1-0123456789ab-stdout.log`
    const beingWritten = writeFixture(join(dsh.tmp, 'dsh-subprocess-AAAAAA', name), "A live process's")
    makeOld(dsh)

    const { files } = await getStrayFiles(dsh)
    expect(files.map(({ path }) => path).toSorted()).toEqual([...paths, truncated].toSorted())
    expect(files.map(({ kind }) => kind)).toEqual(['command-output', 'spill', 'attachments', 'attachments'])

    const others = [
      beingWritten,
      writeFixture(join(getProjectPath(dsh), 'notes.txt'), 'precious'),
      ...listDataFiles(dsh),
    ]
    const asked = [...new Set(others)].filter((path) => path !== paths[0])
    const { result } = await dsh.route('/remove-files', { paths: asked })

    const gone = [...paths.slice(1), truncated].toSorted()
    expect(result.removed.map(({ path }) => path).toSorted()).toEqual(gone)
    expect([...new Set(others)].filter((path) => !existsSync(path)).toSorted()).toEqual(gone)
    expect(result.kept.map(({ reason }) => reason)).toEqual(Array(asked.length - gone.length).fill('not-stray'))
  })

  test('stay if a session has named one since, or if any log cannot be read', async ({ dsh }) => {
    const { neighbour, paths } = await createStrayFiles(dsh)
    makeOld(dsh)
    expect((await getStrayFiles(dsh)).files).toHaveLength(3)
    await makeSession(dsh, { images: [png('LEFT')] })
    expect((await dsh.route('/remove-files', { paths: [paths[0]] })).result.removed).toEqual([])

    const log = getLogPath(dsh, neighbour)
    appendFileSync(log, 'Garbage, which may hide anything')

    expect(await getStrayFiles(dsh)).toMatchObject({ files: [], withheld: { path: log } })
    expect((await dsh.route('/remove-files', { paths })).result.removed).toEqual([])
    expect(paths.filter(existsSync)).toEqual(paths)
  })
})

test("a session is damaged exactly if DSH can't open it", async ({ dsh }) => {
  const createLogRewriter = (edit) => (log) =>
    writeFileSync(
      log,
      Buffer.concat(readFrames(log).map((frame, index) => zstdCompressSync(edit(String(frame), index)))),
    )
  const getNextSeq = (log) => JSON.parse(String(readFrames(log).at(-1)).trim().split('\n').at(-1)).seq + 1
  const createEventAppender = (event) => (log) =>
    appendFileSync(
      log,
      zstdCompressSync(`${JSON.stringify({ type: 'x', seq: getNextSeq(log), time: 1, data: {}, ...event })}\n`),
    )
  const edits = {
    'fine: untouched': () => {},
    'fine: a torn last frame': (log) => appendFileSync(log, zstdCompressSync('{"type":"x"}\n').subarray(0, 7)),
    'fine: an unknown event that may be ignored': createEventAppender({ type: 'other-plugin/note', ignorable: true }),
    'zeros at the end': (log) => appendFileSync(log, Buffer.alloc(300)),
    'an unknown event': createEventAppender({ type: 'other-plugin/note' }),
    'a gap in its numbers': createEventAppender({ type: 'turn/end', seq: 9999 }),
    'a line that is no JSON': createLogRewriter((text) => text.replace('{"type":"step/start"', 'oops')),
    'a newer format': createLogRewriter((text, index) => (index ? text : text.replace('"version":0', '"version":9'))),
    'a header without its depth': createLogRewriter((text, index) =>
      index ? text : text.replace(/,"delegationDepth":\d+/, ''),
    ),
    'an empty log': (log) => writeFileSync(log, ''),
  }
  const names = Object.keys(edits)
  const ids = []
  for (const title of names)
    ids.push(await makeSession(dsh, { title, steps: [{ stream: 'A reply in many small pieces.' }] }))
  await dsh.restart()
  for (const [index, name] of names.entries()) edits[name](getLogPath(dsh, ids[index]))
  const filterNames = (flags) => names.filter((_, index) => flags[index])
  const getDamagedFlags = (sessions) => ids.map((id) => sessions.find(({ sessionId }) => sessionId === id).damaged)

  const { sessions } = await getUsage(dsh)

  const failsToOpen = (id) =>
    dsh.evaluate(
      (ctx, key) =>
        ctx
          .get('sessionPersistence')
          .inspect(key)
          .then(
            () => false,
            () => true,
          ),
      id,
    )
  const refused = await Promise.all(ids.map(failsToOpen))
  expect(filterNames(refused)).toEqual(names.filter((name) => !name.startsWith('fine')))
  expect(filterNames(getDamagedFlags(sessions))).toEqual(filterNames(refused))
  expect(filterNames(getDamagedFlags(await listRows(dsh)))).toEqual(filterNames(refused))

  cpSync(
    getSessionDirectory(dsh, ids[0]),
    join(dirname(dirname(getSessionDirectory(dsh, ids[0]))), '--other--', ids[0]),
    {
      recursive: true,
    },
  )
  expect(getDamagedFlags(await listRows(dsh))[0]).toBe(true)
})

test("the list has a headless run's title, blank sessions if asked, and a session's subagents", async ({ dsh }) => {
  const headless = await makeSession(dsh, { title: 'Nightly run' })
  const parent = await makeWorkingSession(dsh, 'Parent')
  const copy = await fork(dsh, parent)
  const { sessionId: blank } = await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh) })
  // A headless DSH keeps no cache of titles.
  await dsh.restart(() => {
    const cache = readStore(dsh, 'session_projcache')
    delete cache.tables.sessions[headless]
    writeFileSync(getStorePath(dsh, 'session_projcache'), JSON.stringify(cache))
  })
  const getRowsById = async (query) =>
    Object.fromEntries((await listRows(dsh, query)).map((row) => [row.sessionId, row]))

  expect(await getRowsById()).not.toHaveProperty([blank])
  expect(await getRowsById('&blanks=true')).toMatchObject({
    [headless]: { title: 'Nightly run', blank: false, folder: getProjectPath(dsh), sourceId: null },
    [copy]: { sourceId: parent },
    [blank]: { blank: true },
  })
  expect(await listRows(dsh, `&parent=${parent}`)).toMatchObject([
    { subagents: 1, title: expect.any(String), sourceId: null },
  ])
  expect((await dsh.route('/preview', { sessionIds: [headless] })).result.sessions[0].title).toBe('Nightly run')
})

test('a workspace can be removed only once it has no conversation, and its directory stays', async ({ dsh }) => {
  const [id, workspaceId] = [await makeSession(dsh), await makeWorkspace(dsh)]
  await dsh.rpc('session.create', { workspaceId })
  const file = writeFixture(join(getProjectPath(dsh), 'notes.txt'), 'precious')
  await archive(dsh, id)
  expect(await dsh.route('/remove-workspace', { workspaceId })).toMatchObject({ status: 409, code: 'workspace-in-use' })

  await purge(dsh, id)

  for (const removed of [true, false])
    expect((await dsh.route('/remove-workspace', { workspaceId })).result).toEqual({ removed })
  expect([readStore(dsh, 'workspace').tables.workspaces, readFileSync(file, 'utf8')]).toEqual([{}, 'precious'])
})

test('a restore says if the project directory has gone', async ({ dsh }) => {
  const sessionId = await makeSession(dsh)
  await archive(dsh, sessionId)
  renameSync(getProjectPath(dsh), getProjectPath(dsh, 'moved'))
  expect((await dsh.route('/restore', { sessionId })).result.missingFolders).toEqual([
    { sessionId, path: getProjectPath(dsh) },
  ])
})

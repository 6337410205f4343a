import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from '../../fixtures.ts'
import { runCommand, runCommandJson } from '../../harness/command.ts'
import {
  hashFiles,
  getLogPath,
  readDecoded,
  readFrames,
  getSessionDirectory,
  getStorePath,
} from '../../harness/disk.ts'
import { archive, chat, fork, makeSession, makeWorkspace } from '../../harness/sessions.ts'
import { hashAllData, listSessionIds, makeWorkingSession, writeFixture } from '../../helpers.ts'

const encodeFrame = (record) => zstdCompressSync(`${JSON.stringify(record)}\n`)
const getPlainLogPath = (log) => log.replace(/\.zstd$/, '')

function editHeader(log, fields) {
  const [header, ...rest] = readFrames(log)
  writeFileSync(
    log,
    Buffer.concat([encodeFrame({ ...JSON.parse(header), ...fields }), ...rest.map((frame) => zstdCompressSync(frame))]),
  )
}

function appendEvent(log, fields, skip = 0) {
  const { seq } = JSON.parse(readDecoded(log).toString().trim().split('\n').at(-1))
  appendFileSync(log, encodeFrame({ type: 'session/title', seq: seq + 1 + skip, time: 1, data: {}, ...fields }))
}

function flipByte(log, position) {
  const bytes = readFileSync(log)
  bytes[position < 0 ? bytes.length + position : position] ^= 0xff
  writeFileSync(log, bytes)
}

function copyDirectory(log, to) {
  cpSync(dirname(log), to, { recursive: true, preserveTimestamps: true })
  return join(to, basename(log))
}

/** Each returns the file that the finding must name, if that isn't the log. */
const STOPS_DSH = {
  'a log of zeros': (log) => writeFileSync(log, Buffer.alloc(500)),
  'a corrupt header frame': (log) => flipByte(log, 40),
  'a log compressed again in one frame': (log) => writeFileSync(log, zstdCompressSync(readDecoded(log))),
  'a retired header': (log) => editHeader(log, { sandboxMode: 'read-only' }),
  'a copied directory': (log) => copyDirectory(log, `${dirname(log)} copy`),
  "a directory in another project's": (log) =>
    copyDirectory(log, join(log, '..', '..', '..', '--x--', basename(dirname(log)))),
  'one id in two projects'(log) {
    const copy = copyDirectory(log, join(log, '..', '..', '..', '--x--', basename(dirname(log))))
    editHeader(copy, { cwd: '/x' })
  },
  'an uncompressed copy of the log': (log) => writeFixture(getPlainLogPath(log), readDecoded(log)),
  'a log outside any session directory': (log) => writeFixture(`${dirname(log)}.jsonl`, readDecoded(log)),
  'a directory instead of the log'(log) {
    rmSync(log)
    writeFixture(join(log, 'inside'), 'bytes')
  },
}

const STOPS_SESSION = {
  'zeros at the end': (log) => appendFileSync(log, Buffer.alloc(300)),
  'a bad checksum': (log) => flipByte(log, -1),
  'a line that is no JSON': (log) => appendFileSync(log, zstdCompressSync('{"type":\n')),
  'a frame that ends in mid-line': (log) => appendFileSync(log, zstdCompressSync('{"type":')),
  'a gap in the numbering': (log) => appendEvent(log, {}, 5),
  'an unknown kind of event': (log) => appendEvent(log, { type: 'other-plugin/event' }),
  'a retired kind of event': (log) => appendEvent(log, { type: 'mode/set' }),
  'an unknown key in an event': (log) => appendEvent(log, { extra: 1 }),
  'a message without an id': (log) => appendEvent(log, { type: 'user/message', surfaceOp: 'append' }),
  'a misplaced surface mark': (log) => appendEvent(log, { surfaceOp: 'append' }),
  'another format version': (log) => editHeader(log, { version: 1 }),
  'a bad seed length': (log) => editHeader(log, { seedLength: -1 }),
  'a header without a depth': (log) => editHeader(log, { delegationDepth: undefined }),
  'an empty log': (log) => truncateSync(log),
  'a torn header': (log) => truncateSync(log, 20),
}

/** DSH may print its address before a plugin fails, so it only works if it also lists its sessions. */
const canBoot = (dsh) =>
  dsh
    .start()
    .then(() => listSessionIds(dsh))
    .then(
      () => true,
      () => false,
    )
const canOpenSession = (dsh, sessionId) =>
  dsh.rpc('session.history', { sessionId }).then(
    () => true,
    () => false,
  )

/** Moves what the doctor finds, and checks that each byte is either where it was or in the new directory. */
async function moveFindings(dsh, options) {
  const before = hashAllData(dsh)
  const { exit, result } = await runCommandJson(dsh, ['doctor', '--move-to', 'rescued/', '--yes'], options)
  expect([exit, result.findings]).toEqual([0, []])
  const moved = result.moved.flatMap(({ from, to }) => {
    expect(existsSync(from)).toBe(false)
    const files = Object.entries(hashFiles(dirname(to))).filter(([path]) => path === to || path.startsWith(`${to}/`))
    return files.map(([path, hash]) => [join(from, relative(to, path)), hash])
  })
  expect(moved).not.toEqual([])
  expect({ ...hashAllData(dsh), ...Object.fromEntries(moved) }).toEqual(before)
}

test('each file that stops DSH is named, and DSH works once it is moved', async ({ dsh }) => {
  test.slow()
  const neighbour = await makeSession(dsh)
  for (const [kind, damage] of Object.entries(STOPS_DSH)) {
    await test.step(kind, async () => {
      const sessionId = await makeSession(dsh, { title: kind })
      await dsh.stop()
      const log = getLogPath(dsh, sessionId)
      const path = damage(log) ?? log
      expect(await canBoot(dsh)).toBe(false)
      await dsh.stop()

      const { exit, result } = await runCommandJson(dsh, ['doctor'])
      const named = path.endsWith(`${sessionId}.jsonl`) ? {} : { sessionId, title: kind }
      expect([exit, result.findings]).toMatchObject([4, [{ path, stops: 'dsh', ...named }]])
      await moveFindings(dsh)
      expect(await canBoot(dsh)).toBe(true)
    })
  }
  await chat(dsh, neighbour)
})

test("each log that DSH won't open is named, and moved whole, also to another device", async ({ dsh }) => {
  const neighbour = await makeSession(dsh)
  const ids = {}
  for (const kind of Object.keys(STOPS_SESSION)) ids[kind] = await makeSession(dsh, { title: kind })
  await dsh.restart(() => Object.entries(STOPS_SESSION).forEach(([kind, damage]) => damage(getLogPath(dsh, ids[kind]))))
  for (const [kind, id] of Object.entries(ids)) expect(await canOpenSession(dsh, id), kind).toBe(false)

  const { result } = await runCommandJson(dsh, ['doctor'])

  expect(Object.fromEntries(result.findings.map(({ title, path, stops }) => [title, [path, stops]]))).toEqual(
    Object.fromEntries(Object.entries(ids).map(([kind, id]) => [kind, [getLogPath(dsh, id), 'session']])),
  )
  expect((await runCommand(dsh, ['doctor', '--move-to', 'rescued', '--yes'])).stderr).toContain(
    'DSH is using this home',
  )
  await dsh.stop()
  await moveFindings(dsh, { fault: { code: 'EXDEV', calls: ['rename'] } })
  await dsh.start()
  expect(await listSessionIds(dsh)).toEqual([neighbour])
  await chat(dsh, neighbour)
})

test('a damaged store or setting stops DSH, and is named but never touched', async ({ dsh }) => {
  test.slow()
  const id = await makeWorkingSession(dsh, 'STORED')
  await dsh.stop()
  const createJsonEditor = (change) => (text) => {
    const store = JSON.parse(text)
    change(store)
    return JSON.stringify(store)
  }
  const getHomePath = (...names) => join(dsh.home, ...names)
  const cases = [
    [getStorePath(dsh, 'workspace'), (text) => text.slice(0, 50)],
    [getStorePath(dsh, 'workspace'), createJsonEditor((store) => store.global.workspaceIds.push('missing'))],
    [getStorePath(dsh, 'session_projcache'), createJsonEditor((store) => (store.unit.version = 2))],
    [
      getStorePath(dsh, 'message_feedback'),
      createJsonEditor((store) => (store.tables.sessions[id].items[0].rating = 'fine')),
    ],
    [getHomePath('cordis.patch.yml'), () => 'id: no-list'],
    [getHomePath('settings.yaml'), () => 'key: [SECRET'],
    [getHomePath('.credentials.yaml'), () => 'A_KEY: SECRET', 0o644],
    [getHomePath('.env'), () => 'HTTPS_PROXY=SECRET'],
    [
      getHomePath('profiles', 'web', 'package.json'),
      createJsonEditor(({ dsh: { profile } }) => profile.bundles.push('absent')),
    ],
  ]
  for (const [path, damage, mode = 0o600] of cases) {
    const intact = existsSync(path) && readFileSync(path, 'utf8')
    chmodSync(writeFixture(path, damage(intact)), mode)
    expect(await canBoot(dsh), path).toBe(false)
    await dsh.stop()
    const before = hashFiles(dsh.home)

    const { exit, result } = await runCommandJson(dsh, ['doctor', '--move-to', 'rescued', '--yes'])

    expect([exit, result]).toMatchObject([4, { findings: [{ path, stops: 'dsh' }], moved: [] }])
    expect(JSON.stringify(result)).not.toContain('SECRET')
    expect(hashFiles(dsh.home)).toEqual(before)
    if (intact) writeFileSync(path, intact)
    else rmSync(path)
  }
  // The fix that the findings recommend.
  for (const name of ['workspace', 'session_projcache', 'message_feedback'])
    renameSync(getStorePath(dsh, name), join(dsh.root, name))
  await dsh.start()
  expect(await canOpenSession(dsh, id)).toBe(true)
})

test('a healthy home gives no finding, also after a kill, and stays as it is', async ({ dsh }) => {
  expect(await runCommandJson(dsh, ['doctor'])).toMatchObject({ exit: 0, result: { findings: [], sessions: 0 } })
  const id = await makeWorkingSession(dsh, 'HEALTHY')
  await archive(dsh, await fork(dsh, id))
  await dsh.rpc('session.create', { workspaceId: await makeWorkspace(dsh) })
  await dsh.route('', { sessionId: await makeSession(dsh) })
  const odd = await makeSession(dsh, { workspace: '项目 ~ a:b', sessionId: 'odd id/一' })
  const [torn, stray] = [await makeSession(dsh), await makeSession(dsh)]
  await dsh.stop('SIGKILL')
  truncateSync(getLogPath(dsh, torn), readFileSync(getLogPath(dsh, torn)).length - 9)
  appendFileSync(getLogPath(dsh, stray), 'ab')
  writeFixture(join(getSessionDirectory(dsh, id), '..', '.DS_Store'), '')
  const before = hashAllData(dsh)

  expect(await runCommandJson(dsh, ['doctor'])).toMatchObject({ exit: 0, result: { findings: [], askedDsh: true } })

  expect(hashAllData(dsh)).toEqual(before)
  await dsh.start()
  for (const each of [odd, torn, stray]) expect(await canOpenSession(dsh, each)).toBe(true)
})

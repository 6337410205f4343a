import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { runCommand, runCommandJson, startUntilPrompt } from '../../harness/command.ts'
import { listFiles, readStore, searchDisk, getStorePath } from '../../harness/disk.ts'
import { createIsolatedEnv } from '../../harness/environment.ts'
import { addPlugin, buildDshCommand, packPlugin, run } from '../../harness/install.ts'
import { linkTree } from '../../harness/link-tree.ts'
import { archive, chat, fork, listSessions, makeSession, getProjectPath } from '../../harness/sessions.ts'
import {
  hashAllData,
  leaveStaleCopy,
  listSessionIds,
  makeWorkingSession,
  waitForRecovery,
  readSessionState,
  writeFixture,
} from '../../helpers.ts'

const getRemovedKinds = ({ receipt }) => receipt.filter(({ status }) => status === 'removed').map(({ kind }) => kind)
const listQuarantinedFiles = (dsh) => listFiles(join(dsh.home, 'sessions', '.session-purge'))
const findTraces = (dsh, ...texts) => texts.flatMap((text) => searchDisk(dsh, text))

test('the command alone leaves no marker, and DSH then boots and the neighbour chats', async ({ stoppedDsh: dsh }) => {
  const index = "- id: session-query-sqlite\n  config:\n    path: !!js dshHomePath('index.db')\n    openAt: startup\n"
  writeFixture(join(dsh.home, 'cordis.patch.yml'), index)
  await dsh.start()
  const [neighbour, id] = [await makeWorkingSession(dsh, 'NEIGHBOUR'), await makeWorkingSession(dsh, 'MARKER')]
  await archive(dsh, id)
  await dsh.restart()
  await dsh.evaluate((ctx) => ctx.get('sessionQuery').searchSessions({ query: 'MARKER', limit: 1 }).then(Boolean))
  await dsh.stop()
  leaveStaleCopy(dsh, 'session_projcache')
  const omitSearchIndex = (state) => ({ ...state, files: state.files.filter(([path]) => !path.includes('index.db')) })
  const before = omitSearchIndex(readSessionState(dsh, neighbour, 'NEIGHBOUR'))
  expect(searchDisk(dsh, 'MARKER')).toContainEqual(expect.stringContaining('index.db'))
  const { result: found } = await runCommandJson(dsh, ['search', '-'], { input: 'marker grandchild\n' })
  expect(found.sessions).toMatchObject([{ sessionId: id, title: 'MARKER title' }])

  const { exit, result } = await runCommandJson(dsh, ['delete', id, '--yes'])

  expect(exit).toBe(0)
  // prettier-ignore
  expect(getRemovedKinds(result.outcomes[0])).toEqual(['log', 'subagents', 'workspace', 'projection-cache', 'feedback',
    'stale-copies', 'search-index', 'spill', 'command-output', 'attachments'])
  expect(findTraces(dsh, 'MARKER', id)).toEqual([])
  expect(omitSearchIndex(readSessionState(dsh, neighbour, 'NEIGHBOUR'))).toEqual(before)
  await dsh.start()
  await chat(dsh, neighbour, { prompt: 'Still here?' })
  expect(searchDisk(dsh, 'Still here?')).toContainEqual(expect.stringContaining(neighbour))
  expect(await listSessionIds(dsh)).not.toContain(id)
})

test('a SIGKILL at any step leaves the session whole or gone, and either program finishes it', async ({ dsh }) => {
  test.slow()
  const [neighbour, id] = [await makeWorkingSession(dsh, 'NEIGHBOUR'), await makeWorkingSession(dsh, 'KILLED')]
  await dsh.stop()
  const before = { own: readSessionState(dsh, id, 'KILLED'), neighbour: readSessionState(dsh, neighbour, 'NEIGHBOUR') }
  const directories = [dsh.tmp, ...['sessions', 'storages', 'attachments'].map((name) => join(dsh.home, name))]
  const saved = directories.map((directory, index) => linkTree(directory, join(dsh.root, `saved-${index}`)))
  const endings = new Set()

  for (let skip = 0, wasKilled = true; wasKilled; skip++) {
    const { signal } = await runCommand(dsh, ['delete', id, '--yes'], { fault: { code: 'SIGKILL', skip } })
    wasKilled = signal === 'SIGKILL'
    const recoveryProgram = skip % 8 === 7 ? 'DSH' : 'sweep'
    if (recoveryProgram === 'sweep') expect((await runCommand(dsh, ['sweep', '--yes'])).code).toBe(0)
    else
      await dsh
        .start()
        .then(() => waitForRecovery(dsh))
        .then(() => dsh.stop())

    const isWhole = searchDisk(dsh, id).some((path) => path.includes(`--/${id}/`))
    if (isWhole) expect(readSessionState(dsh, id, 'KILLED'), `step ${skip}`).toEqual(before.own)
    else expect([...findTraces(dsh, 'KILLED', id), ...listQuarantinedFiles(dsh)], `step ${skip}`).toEqual([])
    expect(readSessionState(dsh, neighbour, 'NEIGHBOUR')).toEqual(before.neighbour)
    endings.add(isWhole ? 'whole' : `gone after ${recoveryProgram}`)
    for (const [index, directory] of directories.entries()) linkTree(saved[index], directory)
  }
  expect([...endings].toSorted()).toEqual(['gone after DSH', 'gone after sweep', 'whole'])
})

test('the command finishes a purge that a killed DSH began', async ({ dsh }) => {
  await makeSession(dsh)
  const id = await makeWorkingSession(dsh, 'BEGUN')
  await dsh.injectFault({ code: 'SIGKILL', calls: ['rm', 'unlink'], path: '.session-purge' })
  await expect(dsh.route('', { sessionId: id })).rejects.toThrow('fetch failed')
  await dsh.stop()
  expect(searchDisk(dsh, 'BEGUN')).toContainEqual(expect.stringContaining('.session-purge'))

  const { exit, result } = await runCommandJson(dsh, ['sweep', '--yes'])

  expect([exit, result.pending]).toEqual([0, []])
  expect(getRemovedKinds(result.outcomes.find(({ sessionId }) => sessionId === id))).toContain('log')
  expect(findTraces(dsh, 'BEGUN', id)).toEqual([])
})

test("a store that only DSH can find is pending, and DSH's next start clears it", async ({ stoppedDsh: dsh }) => {
  const patch = "- id: storage-json\n  config:\n    root: !!js process.env.TMPDIR + '/stores'\n"
  writeFixture(join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'), patch)
  await dsh.start()
  await makeSession(dsh)
  const id = await makeWorkingSession(dsh, 'HIDDEN')
  await dsh.stop()

  const { exit, result } = await runCommandJson(dsh, ['delete', id, '--yes'])

  expect([exit, result.pending]).toEqual([3, expect.arrayContaining([id])])
  expect(result.outcomes[0].receipt).toContainEqual(expect.objectContaining({ kind: 'feedback', status: 'pending' }))
  expect(searchDisk(dsh, 'HIDDEN').toSorted()).toEqual([
    'tmp/stores/message_feedback.json',
    'tmp/stores/session_projcache.json',
  ])
  await dsh.start()
  await waitForRecovery(dsh)
  expect(findTraces(dsh, 'HIDDEN', id)).toEqual([])
})

test('it follows patches that move the sessions and the stores', async ({ stoppedDsh: dsh }) => {
  const createRootPatch = (id, name) => ({ id, config: { root: join(dsh.tmp, name) } })
  writeFixture(
    join(dsh.home, 'cordis.patch.yml'),
    JSON.stringify([createRootPatch('session-persistence-jsonl', 'logs')]),
  )
  dsh.patch = [createRootPatch('storage-json', 'stores')]
  writeFixture(join(dsh.root, 'extra.yml'), JSON.stringify(dsh.patch))
  await dsh.start()
  const id = await makeWorkingSession(dsh, 'RELOCATED')
  await dsh.stop()

  expect((await runCommand(dsh, ['--patch', 'extra.yml', 'delete', id, '--yes'])).code).toBe(0)
  expect(findTraces(dsh, 'RELOCATED', id)).toEqual([])
})

test('while a DSH without the plugin uses the home, it reads, but changes nothing', async ({ stoppedDsh: dsh }) => {
  symlinkSync(dsh.home, join(dsh.root, 'alias'))
  dsh.env = { DSH_HOME: 'alias/' }
  dsh.patch = [{ id: 'session-purge', disabled: true }]
  await dsh.start()
  const id = await makeSession(dsh, { title: 'In use' })
  const pid = await dsh.evaluate(() => process.pid)
  const before = readSessionState(dsh, id)

  expect(await runCommandJson(dsh, ['delete', id, '--yes'])).toMatchObject({
    exit: 1,
    message: expect.stringContaining(`DSH is using this home: process ${pid} `),
  })
  expect(readSessionState(dsh, id)).toEqual(before)
  expect((await runCommandJson(dsh, ['list'])).result.sessions).toMatchObject([{ sessionId: id, title: 'In use' }])

  // A DSH on another home does not block the command.
  const other = { ...dsh, home: join(dsh.root, 'other') }
  for (const name of ['sessions', 'storages']) linkTree(join(dsh.home, name), join(other.home, name))
  expect((await runCommand(other, ['delete', id, '--yes'])).code).toBe(0)
})

test('a DSH that starts, or uses the session, while the prompt is open stops the delete', async ({ dsh }) => {
  const id = await makeSession(dsh)
  await dsh.stop()
  const [first, second] = [await startUntilPrompt(dsh, ['delete', id]), await startUntilPrompt(dsh, ['delete', id])]
  await dsh.start()
  expect(await first.answer('y')).toMatchObject({ code: 1, stderr: expect.stringContaining('DSH is using this home') })
  await chat(dsh, id)
  await dsh.stop()
  const before = hashAllData(dsh)
  expect(await second.answer('y')).toMatchObject({ code: 1, stdout: expect.stringContaining('was used') })
  expect(hashAllData(dsh)).toEqual(before)
})

test('the filters skip kept sessions, and select only what matches them all', async ({ dsh }) => {
  const [kept, taken, active] = [await makeSession(dsh), await makeSession(dsh), await makeSession(dsh)]
  const parent = await makeWorkingSession(dsh, 'PARENT')
  const child = (await listSessions(dsh)).find(({ parentSessionId }) => parentSessionId === parent).sessionId
  const elsewhere = await makeSession(dsh, { workspace: 'other' })
  for (const id of [kept, taken, parent, elsewhere]) await archive(dsh, id)
  await dsh.route('/keep', { sessionIds: [kept, child], keep: true })
  const [{ dueAt: due }] = (await dsh.route('/trash', { sessionIds: [taken] })).result.outcomes
  await dsh.route('/rules', { unusedDays: 1, dryRun: false })
  await dsh.stop()
  symlinkSync(getProjectPath(dsh), join(dsh.root, 'link'))
  const inTenDays = { before: 'const now = Date.now; Date.now = () => now() + 10 * 86_400_000' }
  const runDelete = async (args, options) => {
    const { result } = await runCommandJson(dsh, ['delete', '--yes', ...args], options)
    return { deleted: result.outcomes.map(({ sessionId }) => sessionId).toSorted(), spared: result.spared.toSorted() }
  }
  const spared = [kept, parent].toSorted()
  const preview = (await runCommand(dsh, ['delete', '--archived'])).stderr
  const day = new Date(due).toLocaleDateString('sv')

  expect(preview).toMatch(new RegExp(`^${kept} .* kept$`, 'm'))
  expect(preview).toMatch(new RegExp(`^${parent} .* a subagent is kept$`, 'm'))
  expect(preview).toMatch(new RegExp(`^${taken} .* trash until ${day} `, 'm'))
  expect((await runCommand(dsh, ['show', taken])).stderr).toContain(`in the trash, and will be deleted on ${day}`)
  expect((await runCommand(dsh, ['delete', kept])).stderr).toContain(`Marked as kept, but will be deleted: ${kept}`)
  expect(await runDelete(['--unused-days', '11'], inTenDays)).toEqual({ deleted: [], spared: [] })
  expect(await runDelete(['--archived', '--workspace', 'link/'], inTenDays)).toEqual({ deleted: [taken], spared })
  const { sessions } = (await runCommandJson(dsh, ['list'])).result
  expect(
    sessions.map(({ dueAt }) => dueAt),
    'no rule has run',
  ).toEqual([null, null, null, null])
  expect(await runDelete(['--unused-days', '9'], inTenDays)).toEqual({
    deleted: [active, elsewhere].toSorted(),
    spared,
  })
  expect(await runDelete([kept])).toEqual({ deleted: [kept], spared: [] })
  expect(searchDisk(dsh, kept)).toEqual([])
})

test("a title and a date come from the log, whatever DSH's cache says", async ({ dsh }) => {
  const sessionId = await makeSession(dsh, { title: 'Old title' })
  await dsh.stop()
  const [stale, between] = [readStore(dsh, 'session_projcache'), Date.now()]
  await dsh.start()
  await dsh.rpc('session.rename', { sessionId, title: 'New title' })
  await chat(dsh, sessionId)
  const [{ lastUsedAt }] = (await dsh.route('/list?scope=all')).result.groups[0].sessions
  await dsh.stop()
  const inOneDay = { before: `Date.now = () => ${between + 86_400_000}` }

  for (const cache of [JSON.stringify(stale), '{"tables":']) {
    writeFixture(getStorePath(dsh, 'session_projcache'), cache)
    const { sessions } = (await runCommandJson(dsh, ['list'])).result
    expect(sessions).toMatchObject([{ sessionId, title: 'New title', lastUsedAt }])
    expect((await runCommandJson(dsh, ['delete', '--unused-days', '1', '--yes'], inOneDay)).result.outcomes).toEqual([])
  }
})

test("a fork's files stay, and the preview names the fork", async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'FORKED')
  const copy = await fork(dsh, id)
  await dsh.stop()
  const { stdout, stderr } = await runCommand(dsh, ['delete', id, '--yes'])
  expect(stderr).toContain(`Stays, with some of the same text (fork): ${copy}`)
  expect(stdout).toContain('Stays (attachments): another session uses it')
  await runCommand(dsh, ['delete', copy, '--yes'])
  expect(searchDisk(dsh, 'FORKED')).toEqual([])
})

test('it runs from the installed plugin, with paths relative to the caller, and from the tarball', async ({ dsh }) => {
  const [first, second] = [await makeSession(dsh), await makeSession(dsh, { workspace: 'other' })]
  await dsh.stop()
  // In a profile that was copied, as this one was, pnpm would install again before it ran anything.
  const tarball = await packPlugin(dsh.root)
  rmSync(join(dsh.home, 'profiles', 'web'), { recursive: true })
  await addPlugin(dsh.home, tarball)
  const options = {
    cwd: getProjectPath(dsh),
    env: { ...createIsolatedEnv(dsh.home, dsh.root), pnpm_config_offline: 'true' },
  }
  const runInstalledCommand = (...args) =>
    run(...buildDshCommand('plugin', '--profile', 'web', 'exec', 'dsh-session-purge', ...args), options)

  expect((await runInstalledCommand('--help')).stdout).toMatch(/^Usage: dsh-session-purge/)
  const { stdout } = await runInstalledCommand('delete', '--workspace', '.', '--yes', '--json')
  expect(JSON.parse(stdout).result.outcomes).toMatchObject([{ sessionId: first, outcome: 'deleted' }])
  await expect(runInstalledCommand('delete')).rejects.toMatchObject({ code: 2 })

  await run('tar', ['-xzf', tarball], { cwd: dsh.root })
  await run(join(dsh.root, 'package', 'lib', 'cli.js'), ['delete', second, '--yes'], options)
  expect(findTraces(dsh, first, second)).toEqual([])
})

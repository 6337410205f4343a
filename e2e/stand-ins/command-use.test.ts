// How the command line treats people and scripts. None of it depends on the release that made the home.
import { once } from 'node:events'
import { appendFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import stringWidth from 'string-width'
import { expect } from 'vitest'
import { runCommand, runCommandJson, waitForExit, startUntilPrompt, startCommand } from '../harness/command.ts'
import { hashFiles, searchDisk, getSessionDirectory } from '../harness/disk.ts'
import { createTest } from './fixtures.ts'
import { appendPrompt, LOG_NAME, makeClosedWorkingSession, openSession, writeFixture } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

const test = createTest(RELEASES[2])

async function makeConversation(later, title, ...prompts) {
  const { agent, close } = await openSession(later, title)
  for (const [index, text] of prompts.entries()) appendPrompt(agent.session, [{ type: 'text', text }], `${index}`)
  await close()
  return agent.id
}

function addProfile({ home }, name, patch, bundles = []) {
  writeFixture(join(home, 'profiles', name, 'package.json'), JSON.stringify({ dsh: { profile: { bundles } } }))
  return writeFixture(
    join(home, 'profiles', name, 'cordis.patch.yml'),
    typeof patch === 'string' ? patch : JSON.stringify(patch),
  )
}

test('misuse, refusals and a missing "yes" each name their cause, and change nothing', async ({ later }) => {
  const id = await makeClosedWorkingSession(later, 'SAFE')
  const before = hashFiles(later.root)
  for (const [args, code, cause] of [
    [['delete', id], 1, 'Add --yes'],
    [['delete', id, 'mistyped', '--yes'], 1, 'No session has the id "mistyped"'],
    [['delete', id.slice(0, 14), '--yes'], 1, 'No session has the id'],
    [['delete', '--workspace', 'tmp', '--yes'], 1, 'No session ran in that folder'],
    [['delete', '--yes'], 2, 'Give either ids'],
    [['delete', id, '--archived', '--yes'], 2, 'Give either ids'],
    [['delete', '--unused-days', '0', '--yes'], 2, 'whole number of days'],
    [['delete', '--workspace', '', '--yes'], 2, 'must be a path'],
    [['delete', '--archive', '--yes'], 2, "unknown option '--archive'"],
    [['--home', '', 'sweep', '--yes'], 2, 'must be a path'],
    [['show', 'mistyped'], 1, 'No session has the id "mistyped"'],
    [['search', ' '], 2, 'must not be blank'],
    [['doctor', '--move-to', 'home/inside', '--yes'], 2, 'must be outside'],
  ]) {
    expect(await runCommand(later, args), args.join(' ')).toMatchObject({
      code,
      stdout: '',
      stderr: expect.stringContaining(cause),
    })
  }
  expect(await runCommandJson(later, ['list', '--nonsense'])).toMatchObject({
    exit: 2,
    ok: false,
    code: 'invalid-field',
  })
  expect(hashFiles(later.root)).toEqual(before)
})

test('it shows its preview, and deletes by the short id only after a yes', async ({ later }) => {
  const id = await makeClosedWorkingSession(later, 'ASKED')
  const args = ['delete', id.slice(8, 16)]
  const before = hashFiles(later.root)
  const question = await startUntilPrompt(later, args)
  expect(question.preview).toMatch(/ASKED title.*subagents +1.*Delete 1 session for good\?/s)
  expect((await question.answer('')).code).toBe(1)
  expect(hashFiles(later.root)).toEqual(before)
  expect(await (await startUntilPrompt(later, args)).answer('y')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Deleted 1 session'),
  })
  expect(searchDisk(later, 'ASKED')).toEqual([])
})

test('a directory that is no home is refused, and a home is found however it is typed', async ({ later }) => {
  const sessionId = await makeConversation(later, 'Found')
  mkdirSync(join(later.project, 'sessions'))
  for (const home of ['app', 'absent']) {
    expect(await runCommandJson(later, ['--home', home, 'sweep', '--yes'])).toMatchObject({
      exit: 1,
      path: join(later.root, home),
    })
  }
  expect(readdirSync(later.project, { recursive: true })).toEqual(['sessions'])
  expect(readdirSync(later.root)).not.toContain('absent')

  symlinkSync(later.home, join(later.root, '.dsh'))
  for (const args of [[], ['--home', './home/'], ['--home=~/.dsh']]) {
    const { result } = await runCommandJson(later, ['list', ...args], { env: { DSH_HOME: '' } })
    expect(result.sessions).toMatchObject([{ sessionId }])
  }
})

test('tables fit the terminal, and no control character reaches it', async ({ later }) => {
  const id = await makeConversation(later, '\x1b[2J\x9b1m\u202eevil\nline\x07', 'needle \x1b]0;title\x07')
  await makeConversation(later, '请帮我重构这个非常长的中文标题的登录模块并且补上全部的单元测试', 'needle')
  for (const columns of [30, 61, 120]) {
    for (const args of [['list'], ['usage'], ['search', 'needle']]) {
      const { stdout } = await runCommand(later, args, { columns })
      expect(stdout).toContain('请帮我')
      expect(Math.max(...stdout.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(columns)
    }
  }
  for (const args of [['list'], ['list', '--json'], ['search', 'needle'], ['show', id], ['delete', id]]) {
    const { stdout, stderr } = await runCommand(later, args)
    expect(stdout + stderr).toContain('evil')
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
  }
})

test('show prints the whole of a conversation of many pages, as Markdown', async ({ later }) => {
  const prompts = Array.from({ length: 120 }, (_, index) => `Prompt ${index}\n\n- more`)
  const { stdout } = await runCommand(later, ['show', await makeConversation(later, 'Long', ...prompts)])
  expect(stdout).toBe(`# Long\n${prompts.map((prompt) => `\n## You\n\n${prompt}\n`).join('')}`)
})

test('search puts the session that was used last first, whichever was made first', async ({ later }) => {
  const { session } = (await openSession(later, 'needle, made first')).agent
  const madeLast = await makeConversation(later, 'Made last', 'needle')
  await setTimeout(5)
  appendPrompt(session, [{ type: 'text', text: 'needle' }])
  await later.flushSession(session)
  const { result } = await runCommandJson(later, ['search', 'needle'])
  expect(result.sessions).toMatchObject([{ sessionId: session.id }, { sessionId: madeLast }])
})

test('a second copy is refused while the first works, and a killed one blocks nothing', async ({ later }) => {
  const [first, second] = [await makeConversation(later, 'First'), await makeConversation(later, 'SECOND')]
  const waitAtFirstWrite = `
    import fs from 'node:fs'
    fs.promises.rename = () => (console.log('working'), new Promise(() => process.stdin.resume()))`
  const holder = startCommand(later, ['delete', first, '--yes'], { before: waitAtFirstWrite, keepStdinOpen: true })
  await once(holder.stdout, 'data')
  const refused = await runCommandJson(later, ['delete', second, '--yes'])
  holder.kill('SIGKILL')
  await waitForExit(holder)

  expect(refused).toMatchObject({ exit: 1, message: expect.stringContaining(`has the home: process ${holder.pid} `) })
  expect(await runCommandJson(later, ['delete', second, '--yes'])).toMatchObject({
    exit: 0,
    result: { finishedEarlier: [first] },
  })
  expect(readdirSync(later.home).filter((name) => name.endsWith('.lock'))).toEqual([])
})

test('Ctrl-C skips the sessions that have not been reached', async ({ later }) => {
  const ids = [await makeConversation(later, 'FIRST'), await makeConversation(later, 'SECOND')]
  const before = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { renameSync } = fs
    fs.renameSync = (...paths) => (process.emit('SIGINT'), renameSync(...paths))
    syncBuiltinESMExports()`
  expect(await runCommandJson(later, ['delete', ...ids, '--yes'], { before })).toMatchObject({
    exit: 3,
    result: { outcomes: [{ outcome: 'deleted' }, { outcome: 'refused', code: 'cancelled' }] },
  })
  expect(searchDisk(later, 'FIRST')).toEqual([])
  expect(searchDisk(later, 'SECOND')).toContainEqual(expect.stringContaining(`${ids[1]}/${LOG_NAME}`))
})

test('a DSH that starts during a delete is reported, and the delete is not called done', async ({ later }) => {
  const id = await makeConversation(later, 'A session')
  const program = writeFixture(join(later.root, 'bin', 'dsh'), 'process.stdin.resume()')
  // It ends with the command, which holds the other end of its standard input.
  const before = `
    import { spawn } from 'node:child_process'
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { renameSync } = fs
    fs.renameSync = (...paths) => {
      const dsh = spawn(process.execPath, [${JSON.stringify(program)}, 'web'], { stdio: ['pipe', 'ignore', 'ignore'] })
      for (const handle of [dsh, dsh.stdin]) handle.unref()
      renameSync(...paths)
    }
    syncBuiltinESMExports()`
  expect(await runCommand(later, ['delete', id, '--yes'], { before })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('DSH started meanwhile'),
  })
})

test('a log that is too damaged to date is never called unused', async ({ later }) => {
  const [damaged, intact] = [
    await makeConversation(later, 'Damaged', 'Hello'),
    await makeConversation(later, 'Sound', 'Hello'),
  ]
  appendFileSync(join(getSessionDirectory(later, damaged), LOG_NAME), 'not a frame')
  const before = 'const now = Date.now; Date.now = () => now() + 10 * 86_400_000'
  const { result } = await runCommandJson(later, ['delete', '--unused-days', '5', '--yes'], { before })
  expect(result).toMatchObject({ outcomes: [{ sessionId: intact }], spared: [damaged] })
})

test('a step that fails gives the partial code, and a sweep finishes it', async ({ later }) => {
  await makeConversation(later, 'Neighbour')
  const id = await makeClosedWorkingSession(later, 'FAULTY')
  const fault = { code: 'EACCES', calls: ['rename'], path: 'message_feedback' }
  expect(await runCommand(later, ['delete', id, '--yes'], { fault })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Failed (feedback)'),
  })
  expect((await runCommand(later, ['sweep', '--yes'])).code).toBe(0)
  expect(searchDisk(later, 'FAULTY')).toEqual([])
})

test('a configuration that hides where things are stops a delete', async ({ later }) => {
  const id = await makeConversation(later, 'Safe')
  const createSessionRootPatch = (root) => [{ id: 'session-persistence-jsonl', config: { root } }]
  addProfile(later, 'web', [])
  for (const [patch, cause] of [
    ['- [', "can't be read"],
    [createSessionRootPatch('relative'), 'a relative path or an expression'],
  ]) {
    addProfile(later, 'headless', patch)
    const before = hashFiles(later.root)
    const reply = await runCommandJson(later, ['--as-profile', 'web', 'delete', id, '--yes'])
    expect(reply).toMatchObject({ exit: 1, message: expect.stringContaining(cause) })
    expect(hashFiles(later.root)).toEqual(before)
  }
  expect((await runCommandJson(later, ['list'])).message).toContain('--as-profile: headless, web')
  expect((await runCommandJson(later, ['--as-profile', 'web', 'list'])).result.sessions).toHaveLength(1)
})

test('a store that is absent, of another kind, or not the only one is pending', async ({ later }) => {
  const createStoreRootPatch = (root) => [{ id: 'storage-json', config: { root } }]
  addProfile(later, 'web', [])
  for (const [patch, reason] of [
    [createStoreRootPatch(join(later.root, 'unplugged')), 'which is absent'],
    [createStoreRootPatch(later.tmp), 'in different places'],
    [[{ id: 'storage-domain', config: { backend: 'json', routes: { workspace: 'sqlite' } } }], 'Only DSH can'],
  ]) {
    addProfile(later, 'other', patch)
    const id = await makeConversation(later, 'A session')
    const filtered = await runCommandJson(later, ['delete', '--workspace', 'app', '--yes'])
    expect(filtered).toMatchObject({ exit: 1, message: expect.stringContaining('Delete by id') })
    expect(await runCommandJson(later, ['delete', id, '--yes'])).toMatchObject({
      exit: 3,
      result: { pending: expect.arrayContaining([id]), unreached: [{ reason: expect.stringContaining(reason) }] },
    })
  }
})

test("another plugin's copies are pending, but only if it uses the service", async ({ later }) => {
  const [first, second] = [await makeConversation(later, 'First'), await makeConversation(later, 'Second')]
  addProfile(later, 'web', [{ insert: [{ name: 'dsh-session-purge' }] }], ['notes'])
  const pluginDirectory = join(later.home, 'profiles', 'web', 'node_modules', 'notes')
  writeFixture(join(pluginDirectory, 'package.json'), JSON.stringify({ dsh: { bundle: { patch: 'patch.yml' } } }))
  writeFixture(join(pluginDirectory, 'patch.yml'), '- insert: [{ id: notes, name: notes }]')
  writeFixture(join(pluginDirectory, 'lib', 'index.js'), 'export function apply() {}')
  expect(await runCommandJson(later, ['delete', first, '--yes'])).toMatchObject({ exit: 0, result: { pending: [] } })

  writeFixture(join(pluginDirectory, 'lib', 'index.js'), "export const inject = ['sessionPurge']")
  const { code, stdout } = await runCommand(later, ['delete', second, '--yes'])
  expect([code, stdout]).toEqual([
    3,
    expect.stringContaining('Pending until DSH next starts (plugins): The plugin "notes"'),
  ])
})

test('on a Node that is too old it says so', async ({ later }) => {
  const before = `Object.defineProperty(process.versions, 'node', { value: '22.20.0' })`
  expect(await runCommand(later, ['list'], { before })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs Node 24 or later'),
  })
})

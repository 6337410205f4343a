// The instance record, and how the command tells who else uses a home: a running DSH, or another user.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  copyFileSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { COMMAND, runCommand, runCommandJson, waitForExit } from '../../harness/command.ts'
import { getLogPath, searchDisk, getSessionDirectory, getStorePath } from '../../harness/disk.ts'
import { createIsolatedEnv, RUNTIME_NODE } from '../../harness/environment.ts'
import { getPid, getRecordDirectory, listRecordPaths, readRecords, waitForRecord } from '../../harness/instances.ts'
import { makeSession } from '../../harness/sessions.ts'
import { makeWorkingSession, purge, writeFixture } from '../../helpers.ts'

test('a run is recorded, and a record stays only while its process or temp files exist', async ({ dsh }) => {
  const first = await waitForRecord(dsh)
  expect(first).toMatchObject({
    format: 1,
    home: dsh.home,
    profile: 'web',
    sessions: join(dsh.home, 'sessions'),
    temp: dsh.tmp,
    url: new URL(dsh.url).origin,
  })
  const id = await makeWorkingSession(dsh, 'RECORDED')
  await dsh.restart()
  await waitForRecord(dsh)
  await dsh.stop('SIGKILL')
  await dsh.start()
  const [third, fourth] = [await waitForRecord(dsh), await waitForRecord(await dsh.startAnother())]

  // The first run still has temp files, and the second has none.
  await expect.poll(() => readRecords(dsh)).toEqual([first, third, fourth])
  expect(fourth.homeId).toBe(first.homeId)
  await purge(dsh, id)
  await dsh.restart()
  const fifth = await waitForRecord(dsh)
  await expect.poll(() => readRecords(dsh)).toEqual([fourth, fifth])
})

test("DSH boots and deletes when its record can't be written", async ({ stoppedDsh: dsh }) => {
  writeFixture(getRecordDirectory(dsh), 'A file in place of the directory')
  await dsh.start()
  const id = await makeWorkingSession(dsh, 'UNRECORDED')

  expect(await purge(dsh, id)).toMatchObject({ status: 200 })

  expect(searchDisk(dsh, 'UNRECORDED')).toEqual([])
  expect(dsh.stderr).toContain('ENOTDIR')
  dsh.stderr = ''
})

const START_METHODS = {
  '--disable-warning X': () => ({ options: ['--disable-warning', 'DEP0040'] }),
  '--title': () => ({ options: ['--title', 'assistant'] }),
  '--env-file': (dsh) => {
    dsh.env = { DSH_HOME: undefined }
    return { options: ['--env-file', writeFixture(join(dsh.root, 'dsh.env'), `DSH_HOME=${dsh.home}\n`)] }
  },
  'a link with another name': (dsh) => {
    symlinkSync(RUNTIME_NODE, join(dsh.root, 'runtime'))
    return { program: join(dsh.root, 'runtime') }
  },
}

for (const [name, configureNode] of Object.entries(START_METHODS)) {
  test(`a DSH started with ${name} is found by its record, and without one`, async ({ stoppedDsh: dsh }) => {
    dsh.node = configureNode(dsh)
    await dsh.start()
    const id = await makeSession(dsh)
    const refusal = { exit: 1, message: expect.stringContaining(`using this home: process ${await getPid(dsh)} `) }

    expect(await runCommandJson(dsh, ['delete', id, '--yes'])).toMatchObject(refusal)
    if (process.platform !== 'linux') return
    rmSync(getRecordDirectory(dsh), { recursive: true })
    expect(await runCommandJson(dsh, ['delete', id, '--yes'])).toMatchObject(refusal)
  })
}

test('a DSH that only its record reveals is found, and a process that reuses its pid is not', async ({
  stoppedDsh: dsh,
}) => {
  const setHome = writeFixture(join(dsh.root, 'set-home.cjs'), `process.env.DSH_HOME = ${JSON.stringify(dsh.home)}`)
  dsh.node = { options: ['--require', setHome] }
  dsh.env = { DSH_HOME: undefined }
  await dsh.start()
  const id = await makeSession(dsh)
  expect(await runCommandJson(dsh, ['delete', id, '--yes'])).toMatchObject({ exit: 1, code: 'session-locked' })

  await dsh.stop('SIGKILL')
  const successor = spawn(RUNTIME_NODE, ['--eval', 'process.stdin.resume()'], { stdio: ['pipe', 'ignore', 'ignore'] })
  const [[path], [record]] = [listRecordPaths(dsh), readRecords(dsh)]
  const startedAt = record.process.startedAt - 60_000
  writeFileSync(path, JSON.stringify({ ...record, process: { ...record.process, pid: successor.pid, startedAt } }))
  const reply = await runCommandJson(dsh, ['delete', id, '--yes']).finally(() => successor.stdin.end())
  expect(reply).toMatchObject({ exit: 0 })
})

test("an imitation of Desktop's launcher is no running DSH, and its host is", async ({ dsh }) => {
  const [first, second] = [await makeSession(dsh), await makeSession(dsh)]
  await dsh.stop()
  // As apps/desktop/cli/dsh and apps/desktop-host/src/cli.ts do: the app's executable runs the launcher, pnpm and the command.
  const contents = join(dsh.root, 'DeepSeek Harness.app', 'Contents')
  const executable = join(contents, 'MacOS', 'DeepSeek Harness')
  mkdirSync(dirname(executable), { recursive: true })
  copyFileSync(RUNTIME_NODE, executable)
  const writeStarter = (path, script, skippedCount) =>
    writeFixture(
      path,
      `const args = ['--expose-internals', ${JSON.stringify(script)}, ...process.argv.slice(${2 + skippedCount})]
      const { spawnSync } = process.getBuiltinModule('node:child_process')
      process.exit(spawnSync(process.execPath, args, { stdio: 'inherit' }).status)`,
    )
  const hostPackage = join(contents, 'Resources/app.asar/dsh/node_modules/@deepseek-ai/dsh-desktop-host/lib')
  const pnpm = writeStarter(
    join(contents, 'Resources/runtime/primary-runtime/dependencies/pnpm/bin/pnpm.mjs'),
    COMMAND,
    2,
  )
  const launcher = writeStarter(join(hostPackage, 'cli.js'), pnpm, 3)
  // A copy of Node may not find its shared libraries by a relative path.
  const env = { ...createIsolatedEnv(dsh.home, dsh.root), LD_LIBRARY_PATH: join(dirname(RUNTIME_NODE), '..', 'lib') }
  const spawnExecutable = (...args) => spawn(executable, ['--expose-internals', ...args], { cwd: dsh.root, env })
  const deleteThroughLauncher = (id) =>
    waitForExit(
      spawnExecutable(launcher, 'plugin', '--profile', 'desktop', 'exec', 'dsh-session-purge', 'delete', id, '--yes'),
    )

  expect(await deleteThroughLauncher(first)).toMatchObject({ code: 0 })

  const host = spawnExecutable(
    writeFixture(join(hostPackage, 'index.js'), "console.log('ready'); process.stdin.resume()"),
  )
  await once(host.stdout, 'data')
  const refused = await deleteThroughLauncher(second).finally(() => host.stdin.end())
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`using this home: process ${host.pid} `) })
  await once(host, 'exit')
})

test("as root, the command keeps owners and modes, and erases the owner's temp files", async ({ dsh }) => {
  test.skip(process.getuid?.() !== 0, 'Only root can give files to another user.')
  const [damaged, id] = [await makeSession(dsh), await makeWorkingSession(dsh, 'OF-THE-USER')]
  await makeSession(dsh)
  await dsh.stop()
  rmSync(join(dsh.home, 'sessions', '.session-purge'), { recursive: true })
  const owner = { uid: 12_345, gid: 23_456 }
  const rescued = join(dsh.root, 'rescued')
  const listTree = (top) => [top, ...readdirSync(top, { recursive: true }).map((name) => join(top, name))]
  const listPaths = () => [
    dsh.home,
    ...[
      ...readdirSync(dsh.home)
        .filter((name) => name !== 'profiles')
        .map((name) => join(dsh.home, name)),
      dsh.tmp,
    ].flatMap((path) => (lstatSync(path).isDirectory() ? listTree(path) : path)),
  ]
  for (const path of listPaths()) lchownSync(path, owner.uid, owner.gid)
  const sharedStore = getStorePath(dsh, 'workspace')
  lchownSync(sharedStore, owner.uid, 777)
  chmodSync(sharedStore, 0o660)
  const hasOtherOwner = (path) => lstatSync(path).uid !== owner.uid
  const env = { TMPDIR: join(dsh.root, 'root-tmp') }
  mkdirSync(env.TMPDIR)

  // The kill leaves the quarantine's directories, manifests and a store's temp file to be examined.
  const fault = { code: 'SIGKILL', calls: ['rename'], path: 'storages' }
  expect(await runCommand(dsh, ['delete', id, '--yes'], { env, fault })).toMatchObject({ signal: 'SIGKILL' })
  expect.soft(listPaths().filter(hasOtherOwner)).toEqual([])
  expect(await runCommandJson(dsh, ['sweep', '--yes'], { env })).toMatchObject({ exit: 0 })

  expect.soft(listPaths().filter(hasOtherOwner)).toEqual([])
  expect.soft(lstatSync(sharedStore)).toMatchObject({ uid: owner.uid, gid: 777, mode: 0o100660 })
  expect.soft([...searchDisk(dsh, 'OF-THE-USER'), ...searchDisk(dsh, id)]).toEqual([])

  const damagedDirectory = getSessionDirectory(dsh, damaged)
  writeFileSync(getLogPath(dsh, damaged), 'Not a log')
  const crossDevice = { code: 'EXDEV', calls: ['rename'], path: damagedDirectory }
  await runCommand(dsh, ['doctor', '--move-to', rescued, '--yes'], { fault: crossDevice })
  expect(listTree(rescued)).toContainEqual(expect.stringContaining(join(damaged, 'session.jsonl.zstd')))
  expect(listTree(rescued).filter(hasOtherOwner)).toEqual([])
})

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { hostname, tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { listPsProcesses, hasIdentity } from '../../util/processes.ts'
import { findDshProcess, getProcessRole } from './dsh-processes.ts'

const root = mkdtempSync(join(tmpdir(), 'purge-processes '))
const home = join(root, '.dsh')
const paths = { home, sessions: join(home, 'sessions') }
mkdirSync(home, { mode: 0o700 })
writeFileSync(join(root, 'package.json'), '{ "name": "@deepseek-ai/dsh" }')
afterAll(() => rmSync(root, { recursive: true }))

const DESKTOP = '/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness'
const RESOURCES = '/Applications/DeepSeek Harness.app/Contents/Resources'
const LAUNCHER = `${RESOURCES}/app.asar/dsh/node_modules/@deepseek-ai/dsh-desktop-host/lib/cli.js`

test.each([
  [[DESKTOP], 'host'],
  [[DESKTOP, '--expose-internals', LAUNCHER, '--profile', 'web'], 'host'],
  [[DESKTOP, '--expose-internals', LAUNCHER, 'plugin', '--profile', 'desktop', 'exec', 'x'], 'plugin-command'],
  [[DESKTOP, '--expose-internals', `${RESOURCES}/runtime/pnpm/bin/pnpm.mjs`, 'exec', 'dsh-session-purge'], undefined],
  [[DESKTOP, '--expose-internals', '/Users/me/.dsh/node_modules/dsh-session-purge/lib/cli.js', 'sweep'], undefined],
  [[`${RESOURCES}/runtime/node/bin/node`, '/code/server.js'], undefined],
])('%j is %s, also as ps splits it', (args, expectedRole) => {
  expect(getProcessRole({ pid: 1, args })).toBe(expectedRole)
  expect(getProcessRole({ pid: 1, args: args.join(' ').split(' ') })).toBe(expectedRole)
})

test.each([
  [['node', '--disable-warning', 'X', '--stack-trace-limit', '9', '/usr/local/bin/dsh', 'web'], 'host'],
  [['node', '--no-warnings', '/usr/local/bin/dsh', 'plugin', '--profile', 'web', 'list'], 'plugin-command'],
  [['C:\\Apps\\DeepSeek Harness.exe', '--type=renderer', '/prefetch:1'], 'host'],
  [['node', '/usr/local/bin/dsh', 'web'], 'host'],
  [['node', '--import', 'tsx', join(root, 'src', 'bin.ts'), '--profile', 'headless'], 'host'],
  [['C:\\Program Files\\nodejs\\node.exe', 'C:\\npm\\node_modules\\@deepseek-ai\\dsh\\lib\\bin.js', 'web'], 'host'],
  [['/Applications/DeepSeek', 'Harness.app/Contents/MacOS/DeepSeek', 'Harness'], 'host'],
  [['node', '/usr/local/bin/dsh', '--profile', 'headless', 'plugin'], 'host'],
  [['node', '/usr/local/bin/dsh', 'plugin', '--profile', 'web', 'exec', 'dsh-session-purge'], 'plugin-command'],
  [['node', '/usr/bin/pnpm', 'exec', 'dsh-session-purge', 'delete', '--workspace', '/code/dsh'], undefined],
  [['vim', '/usr/local/bin/dsh'], undefined],
])('%j is %s', (args, expectedRole) => {
  expect(getProcessRole({ pid: 1, args })).toBe(expectedRole)
})

test("a DSH's home comes from its environment, and is uncertain without one", () => {
  const getCertainty = (fields) => findDshProcess([{ pid: 1, args: ['dsh', 'web'], ...fields }], paths)?.isCertain
  expect(getCertainty({ env: { HOME: root } })).toBe(true)
  expect(getCertainty({ env: { HOME: root, DSH_HOME: '~/.dsh' } })).toBe(true)
  expect(getCertainty({ env: { HOME: root, DSH_HOME: '/elsewhere' } })).toBe(undefined)
  expect(getCertainty({ env: { HOME: '/', DSH_HOME: '/.dsh' }, root })).toBe(true)
  expect(getCertainty({ env: { HOME: root, DSH_HOME: 'relative' } })).toBe(false)
  expect(getCertainty({})).toBe(false)
  expect(getCertainty({ uid: statSync(home).uid + 1 })).toBe(undefined)
})

test('without /proc, ps shows a DSH and its home, even with spaces in the paths', async ({ skip }) => {
  skip(!existsSync('/bin/ps'))
  const script = join(root, 'node_modules', '@deepseek-ai', 'dsh', 'bin.js')
  mkdirSync(join(script, '..'), { recursive: true })
  writeFileSync(script, "console.log('up'); process.stdin.resume()")
  const child = spawn(process.execPath, [script, 'web'], { env: { DSH_HOME: home, HOME: '/nowhere' } })
  await once(child.stdout, 'data')
  const matchingProcesses = listPsProcesses().filter(({ pid }) => pid === child.pid)
  child.stdin.end()
  expect(findDshProcess(matchingProcesses, paths)).toMatchObject({ process: { pid: child.pid }, isCertain: true })
})

test('without /proc, the start time distinguishes a recorded process from a later one with its pid', ({ skip }) => {
  skip(!existsSync('/bin/ps'))
  const currentProcess = listPsProcesses().find(({ pid }) => pid === process.pid)
  const identity = { pid: process.pid, startedAt: performance.timeOrigin, startToken: hostname() }
  expect(hasIdentity(currentProcess, identity)).toBe(true)
  expect(hasIdentity(currentProcess, { ...identity, startedAt: identity.startedAt - 60_000 })).toBe(false)
  expect(hasIdentity(currentProcess, { ...identity, startToken: 'another-host' })).toBe(false)
})

import { exec, execFile } from 'node:child_process'
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { CHECKOUT, createIsolatedEnv, makeUserDirectories, RUNTIME_NODE } from './environment.ts'

export { CHECKOUT }
export const run = promisify(execFile)
const runInShell = promisify(exec)

/** Set `DSH_BIN` to run everything against another DSH: its executable or, on any system, its `lib/bin.js`. */
export const DSH_BIN = process.env.DSH_BIN ?? join(CHECKOUT, 'e2e/dsh/node_modules/@deepseek-ai/dsh/lib/bin.js')

/** The program and arguments that run DSH. On Windows its shim is a `.cmd` file, which only a shell can start. */
export function buildDshCommand(...args: string[]): [program: string, args: string[]] {
  if (!/\.[cm]?js$/.test(DSH_BIN)) return [DSH_BIN, args]
  const preload = process.env.START_CACHE ? ['--import', new URL('quick-start.mjs', import.meta.url).href] : []
  return [RUNTIME_NODE, [...preload, DSH_BIN, ...args]]
}

export const getProfileDirectory = (home: string) => join(home, 'profiles', 'web')

/** Gives npm or pnpm a home that lasts for one task, since both write caches and logs there. */
async function withInstallerEnv<Result>(
  dshHome: string,
  task: (env: NodeJS.ProcessEnv) => Promise<Result>,
): Promise<Result> {
  const root = await mkdtemp(join(tmpdir(), 'purge-installer-'))
  try {
    await makeUserDirectories(root)
    return await task({
      ...createIsolatedEnv(dshHome, root),
      // With a new home, each would ask its registry for a newer version every time.
      npm_config_update_notifier: 'false',
      pnpm_config_update_notifier: 'false',
      // pnpm refuses to add to a profile that was installed from another store.
      pnpm_config_store_dir: join(CHECKOUT, '.cache', 'pnpm-store'),
    })
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 10 })
  }
}

export async function packPlugin(destination: string): Promise<string> {
  // Only a shell can start npm on Windows. The path goes in a variable, where it needs no quoting.
  const { stdout } = await withInstallerEnv(destination, (env) =>
    runInShell('npm pack --silent', { cwd: CHECKOUT, env: { ...env, npm_config_pack_destination: destination } }),
  )
  return join(destination, stdout.trim())
}

/** Installs a tarball, directory or git URL the way a user does. */
export async function addPlugin(home: string, source: string): Promise<void> {
  // On Windows, DSH hands its arguments to pnpm through cmd.exe without quoting them, so a space would split a path.
  const argument = process.platform === 'win32' ? `"${source}"` : source
  await withInstallerEnv(home, (env) => run(...buildDshCommand('plugin', '--profile', 'web', 'add', argument), { env }))
}

/** Makes a home with the plugin installed, for instances to copy. Packs this checkout unless given a source. */
export async function makeTemplateHome(directory: string, source?: string): Promise<string> {
  const home = join(directory, 'template')
  await addPlugin(home, source ?? (await packPlugin(directory)))
  await writeFile(join(home, 'settings.yaml'), 'ui-onboarding: { welcomeNoticeVersion: 2026-08-13.1 }\n')
  return home
}

/** In a test run they are installed once, in `EXAMPLES_HOME`, and other homes get a copy of what that changed. */
export async function addExamples(home: string): Promise<void> {
  const installed = process.env.EXAMPLES_HOME
  if (!installed) return addPlugin(home, join(CHECKOUT, 'examples'))
  for (const name of ['package.json', 'pnpm-lock.yaml']) {
    await cp(join(getProfileDirectory(installed), name), join(getProfileDirectory(home), name))
  }
  const link = join('node_modules', 'dsh-session-purge-examples')
  await rm(join(getProfileDirectory(home), link), { force: true })
  await cp(join(getProfileDirectory(installed), link), join(getProfileDirectory(home), link))
}

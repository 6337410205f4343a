// The demo must also run on Windows. These are the conditions for that which any system can check.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { CHECKOUT } from '../../harness/install.ts'
import { shell } from '../../harness/model.ts'

const HOME_VARIABLES = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA']
const TEMP_VARIABLES = ['TMPDIR', 'TEMP', 'TMP']

const buildVariables = (directory, names) => Object.fromEntries(names.map((name) => [name, directory]))

function copyCheckout(destination) {
  const { files } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'))
  for (const path of [...files, 'package.json', 'e2e/demo.ts', 'e2e/harness']) {
    cpSync(join(CHECKOUT, path), join(destination, path), { recursive: true })
  }
  for (const path of ['node_modules', 'e2e/dsh']) symlinkSync(join(CHECKOUT, path), join(destination, path))
}

test("the demo runs from an awkward path, uses none of the user's directories, and cleans up", async ({
  stoppedDsh,
}) => {
  // A "#" breaks a path that is taken for a URL, as a drive letter does.
  const [checkout, home, temp] = ['C# 项目', 'Zoë 王', 'Zoë 王 temp'].map((name) => join(stoppedDsh.root, name))
  copyCheckout(checkout)
  for (const directory of [home, temp]) mkdirSync(directory)
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))
  const env = {
    ...Object.fromEntries(inherited),
    ...buildVariables(home, [...HOME_VARIABLES, 'XDG_CACHE_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME']),
    ...buildVariables(temp, TEMP_VARIABLES),
  }

  const demo = spawn(process.execPath, ['e2e/demo.ts'], { cwd: checkout, env })
  const closed = once(demo, 'close')
  let output = ''
  for (const stream of [demo.stdout, demo.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  try {
    await expect.poll(() => demo.exitCode !== null || output.includes('Ctrl+C'), { timeout: 90_000 }).toBe(true)
    expect(output).toContain('A throwaway DSH is running')
    const [url] = /http:\S+/.exec(output)
    const [, root] = /Its files are in (.+)\. Ctrl/.exec(output)
    expect((await fetch(new URL('/session-purge/status', url))).status).toBe(200)
    const directories = { root, home: join(root, 'home'), tmp: join(root, 'tmp') }
    expect(searchDisk(directories, 'ok 9000 - checkout')).toContainEqual(expect.stringContaining('tmp/dsh-subprocess-'))
  } finally {
    demo.kill('SIGINT')
    await closed
  }

  expect(demo.exitCode).toBe(0)
  expect(readdirSync(home)).toEqual([])
  expect(readdirSync(temp)).toEqual([])
})

test("every home and temp directory that DSH is given is the instance's own", async ({ dsh }) => {
  const env = await dsh.evaluate(() => process.env)
  const directories = { ...env, 'HOMEDRIVE and HOMEPATH': env.HOMEDRIVE + env.HOMEPATH }
  for (const name of ['DSH_HOME', 'HOMEDRIVE and HOMEPATH', ...HOME_VARIABLES, ...TEMP_VARIABLES]) {
    expect(`${directories[name]}/`, name).toContain(`${dsh.root}/`)
    expect(existsSync(directories[name]), name).toBe(true)
  }
})

test('the template home has no link, which Windows lets only some users copy', () => {
  const entries = readdirSync(process.env.TEMPLATE_HOME, { recursive: true, withFileTypes: true })
  expect(entries.map(({ name }) => name)).toContain('dsh-session-purge')
  // On Windows, pnpm fills `.bin` with scripts.
  expect(entries.filter((entry) => entry.isSymbolicLink() && !entry.parentPath.endsWith('.bin'))).toEqual([])
})

for (const name of ['bash', 'pwsh']) {
  test(`the stub model runs a command with ${name}, if that is what DSH offers`, async ({ stoppedDsh: { model } }) => {
    model.script('Run it', [shell('node --version')])
    const tools = ['read', name].map((tool) => ({ type: 'function', function: { name: tool } }))
    const body = JSON.stringify({ tools, messages: [{ role: 'user', content: 'Run it' }] })

    const reply = await fetch(`${model.url}/chat/completions`, { method: 'POST', body })

    expect(await reply.text()).toContain(`"name":"${name}"`)
  })
}

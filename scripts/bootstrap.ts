// Usage: bootstrap.ts [--test-tools] <command> [arguments]
// Installs the missing dependencies, then runs the command. It imports no package until they are installed.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'

/** Each directory has a pnpm lockfile, and packages that npm can't resolve in reasonable time. */
const PNPM_PROJECTS = ['e2e/dsh-storage', ...(process.env.DSH_BIN ? [] : ['e2e/dsh'])]
/** The Debian packages that provide each program. The headless shell opens pages much faster than full Chromium. */
const DEBIAN_PACKAGES = {
  'chromium-headless-shell': ['chromium-headless-shell', 'fonts-noto-cjk'],
  zstd: ['zstd'],
}

const root = dirname(import.meta.dirname)
const isWindows = process.platform === 'win32'
const spawnOptions = { cwd: root, stdio: 'inherit' } as const

const runProgram = (program: string, ...args: string[]) => spawnSync(program, args, spawnOptions).status === 0

function findProgram(...names: string[]): string | undefined {
  const directories = process.env.PATH?.split(delimiter) ?? []
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync)
}

function exitWithError(message: string): never {
  console.error(message)
  process.exit(1)
}

function installPackages(directory: string, lockfile: string, commandLine: string): void {
  const installedLockfile = join(root, directory, 'node_modules', '.installed-lockfile')
  const expected = readFileSync(join(root, directory, lockfile), 'utf8')
  if (existsSync(installedLockfile) && readFileSync(installedLockfile, 'utf8') === expected) return
  // On Windows, npm and pnpm are .cmd files, which only a shell can start. Nothing quotes the command line.
  const { status } = spawnSync(commandLine, { ...spawnOptions, shell: true })
  if (status !== 0) exitWithError(`"${commandLine}" failed; its output is above.`)
  writeFileSync(installedLockfile, expected)
}

/** Only as root on Debian. Other users install the programs themselves. */
function installDebianPackages(): void {
  const missing = Object.entries(DEBIAN_PACKAGES).flatMap(([program, names]) => (findProgram(program) ? [] : names))
  if (missing.length === 0 || process.getuid?.() !== 0 || !findProgram('apt-get')) return
  if (runProgram('apt-get', 'update', '-qq')) runProgram('apt-get', 'install', '-qqy', ...missing)
}

async function resolveChromium(): Promise<string> {
  const { chromium } = await import('@playwright/test')
  const findChromium = () =>
    findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome') ??
    [chromium.executablePath()].find(existsSync)
  if (!findChromium()) runProgram('playwright', 'install', '--no-shell', 'chromium')
  return (
    findChromium() ??
    exitWithError('Install Chromium (Debian: "apt-get install chromium-headless-shell"), or set CHROMIUM to its path.')
  )
}

/** Installing Debian's package would start a system service, so it is only unpacked. Needs no root. */
function unpackDebianNginx(directory: string): void {
  rmSync(directory, { recursive: true, force: true })
  mkdirSync(directory, { recursive: true })
  const options = { ...spawnOptions, cwd: directory }
  const downloadPackage = () => spawnSync('apt-get', ['download', '-qq', 'nginx'], options).status === 0
  // The package lists may be absent or stale, and only root can update them.
  if (!downloadPackage() && process.getuid?.() === 0 && runProgram('apt-get', 'update', '-qq')) downloadPackage()
  for (const archive of readdirSync(directory)) spawnSync('dpkg', ['-x', archive, '.'], options)
}

function resolveNginx(): string {
  const cacheDirectory = join(root, '.cache', 'nginx')
  const candidates = ['nginx', '/usr/sbin/nginx', join(cacheDirectory, 'usr', 'sbin', 'nginx')]
  // An unpacked nginx may lack a shared library, so it is not enough that the file exists.
  const findNginx = () => candidates.find((program) => spawnSync(program, ['-v']).status === 0)
  if (!findNginx() && findProgram('apt-get')) unpackDebianNginx(cacheDirectory)
  return (
    findNginx() ??
    exitWithError(
      'Install nginx (Debian: "apt-get install nginx"; macOS: "brew install nginx"), or set NGINX to its path.',
    )
  )
}

const needsTestTools = process.argv[2] === '--test-tools'
const [command = exitWithError('Usage: bootstrap.ts [--test-tools] <command>'), ...commandArguments] =
  process.argv.slice(needsTestTools ? 3 : 2)

if (needsTestTools && isWindows) exitWithError('The tests and the benchmark need a POSIX system. On Windows, use WSL.')
installPackages('.', 'package-lock.json', 'npm ci')
process.env.PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH
for (const directory of PNPM_PROJECTS) {
  installPackages(directory, 'pnpm-lock.yaml', `pnpm --dir ${directory} install --frozen-lockfile`)
}
if (needsTestTools) {
  installDebianPackages()
  if (!findProgram('zstd')) exitWithError('Install the zstd program (Debian: "apt-get install zstd").')
  process.env.CHROMIUM ??= await resolveChromium()
  process.env.NGINX ??= resolveNginx()
}

const child = spawn(command, commandArguments, spawnOptions)
// Outlive the command, so that the shell's prompt returns only after the command's clean-up.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => {
    // A Windows console signals the command itself, and `kill` there would end it with no clean-up.
    if (!isWindows) child.kill(signal)
  })
}
child.on('error', (error) => exitWithError(`Could not run "${command}": ${error.message}`))
child.on('exit', (status) => process.exit(status ?? 1))

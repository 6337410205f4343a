// Finds a DSH that uses a given home in the process table.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { parseEnv } from 'node:util'
import { type InstanceRecord, readInstanceRecords } from '../../home/instances/records.ts'
import type { Paths } from '../../home/layout.ts'
import { resolveHomePath } from '../../home/setup/locations.ts'
import { listProfileNames, PATCH_FILE, readPackage } from '../../home/setup/profiles.ts'
import { getFileIdentity, isInside, readIfExists, resolveRealPath } from '../../util/files.ts'
import { hasIdentity, type ProcessInfo } from '../../util/processes.ts'

const INTERPRETER = /(?:^|[\\/])(?:node|nodejs|bun|electron)[\d.]*(?:\.exe)?$/i
const SCRIPT_FILE = /\.[cm]?[jt]s$/
const DSH_PROGRAM = /(?:^|[\\/])(?:dsh|dsh-jsonrpc-agent[\w-]*)(?:\.\w+)?$/i
const DSH_DIRECTORY = /@deepseek-ai[\\/]dsh[\w-]*[\\/]/
const DESKTOP_PROGRAM = /(?:^|[\\/])deepseek[ -]harness(?:\.\w+)?$|DeepSeek Harness\.app\//i
/** `dsh plugin` only runs pnpm, and is how an installed copy of this command is started. */
const PLUGIN_COMMAND = / plugin (?:.* )?--profile[ =]/
const WRITABLE_BY_OTHERS = 0o022

/** Rejoins "DeepSeek Harness": `ps` output is split at each space, and DSH Desktop's path always contains one. */
const getArguments = ({ args }: ProcessInfo): string[] =>
  args.join('\0').replaceAll('DeepSeek\0Harness', 'DeepSeek Harness').split('\0')

/** DSH Desktop's executable also acts as Node: it runs the `dsh` launcher, pnpm, and any script that pnpm starts. */
export function isScriptInterpreter(process: ProcessInfo): boolean {
  const [program = '', ...programArgs] = getArguments(process)
  if (DESKTOP_PROGRAM.test(program) && programArgs.some((arg) => SCRIPT_FILE.test(arg))) return true
  return INTERPRETER.test(program) || INTERPRETER.test(process.executable ?? '')
}

/**
 * The indexes in `args` that may hold the script path. Any Node option may take a value, so an argument after an option
 * may be either its value or the script.
 */
function listScriptIndexes(args: string[]): number[] {
  const indexes: number[] = []
  for (const [index, arg] of args.entries()) {
    if (index === 0 || arg.startsWith('-')) continue
    indexes.push(index)
    if (!/^-[^=]+$/.test(args[index - 1] ?? '')) break
  }
  return indexes
}

/** Checks the enclosing package, because `script` may be a symlink or a path relative to its own directory. */
function isInDshPackage(script: string, { cwd }: ProcessInfo): boolean {
  try {
    let directory = resolveRealPath(resolve(cwd ?? '/', script))
    if (!SCRIPT_FILE.test(directory)) return false
    while (!existsSync(join(directory, 'package.json')) && dirname(directory) !== directory)
      directory = dirname(directory)
    return readPackage(directory).name?.startsWith('@deepseek-ai/dsh') ?? false
  } catch {
    return false // The script has no readable `package.json`.
  }
}

/** Returns `host` for DSH, `plugin-command` for `dsh plugin`, and `undefined` for any other program. */
export function getProcessRole(process: ProcessInfo): 'host' | 'plugin-command' | undefined {
  const args = getArguments(process)
  const isInterpreter = isScriptInterpreter(process)
  const isDsh = (path = '') =>
    DSH_PROGRAM.test(path) ||
    DSH_DIRECTORY.test(path) ||
    (isInterpreter ? isInDshPackage(path, process) : DESKTOP_PROGRAM.test(path))
  const index = (isInterpreter ? listScriptIndexes(args) : [0]).find((candidate) => isDsh(args[candidate]))
  if (index !== undefined) return args[index + 1] === 'plugin' ? 'plugin-command' : 'host'
  if (process.root) return undefined
  // Without /proc, a path that contains spaces is split across `args`, so match the whole command line.
  const commandLine = args.join(' ')
  const isDesktopApp = DESKTOP_PROGRAM.test(commandLine) && !isInterpreter && !args.some((arg) => SCRIPT_FILE.test(arg))
  if (!(isDesktopApp || DSH_DIRECTORY.test(commandLine) || /^\S*node .*\/bin\/dsh(?: |$)/.test(commandLine)))
    return undefined
  return PLUGIN_COMMAND.test(commandLine) ? 'plugin-command' : 'host'
}

/** Setting a process title overwrites its arguments. DSH is then detected by its watch on a profile's patch file. */
function isRetitledHost(process: ProcessInfo, { home }: Paths): boolean {
  if (process.args.length > 1 || !isScriptInterpreter(process)) return false
  const watchedInodes = process.listWatchedInodes?.() ?? []
  return listProfileNames(home)
    .flatMap((name) => [join(home, 'profiles', name), join(home, 'profiles', name, PATCH_FILE)])
    .some((path) => watchedInodes.includes(readIfExists(() => statSync(path, { bigint: true }))?.ino ?? -1n))
}

function lacksWriteAccess({ uid }: ProcessInfo, home: string): boolean {
  const stats = statSync(home)
  return uid !== undefined && uid !== 0 && uid !== stats.uid && (stats.mode & WRITABLE_BY_OTHERS) === 0
}

/**
 * Adds the variables from Node's `--env-file` options, which the process table omits. Throws if a file is unreadable.
 */
function readEnvironment({ args, env, cwd, root = '' }: ProcessInfo): ProcessInfo['env'] {
  const envFileVariables = args.map((arg, index) => {
    const [option, isOptional, path = args[index + 1]] = /^--env-file(-if-exists)?(?:=(.*))?$/s.exec(arg) ?? []
    if (!option || !path || env?.DSH_HOME !== undefined) return {}
    const readEnvFile = () => readFileSync(root + resolve(cwd ?? '/', path), 'utf8')
    return parseEnv((isOptional ? readIfExists(readEnvFile) : readEnvFile()) ?? '')
  })
  return env && Object.assign({}, ...envFileVariables, env)
}

/** Compares file identities, not paths: a symlink or a container mount gives one directory several paths. */
function isSameDirectory({ root = '' }: ProcessInfo, processPath: string | undefined, localPath: string): boolean {
  const identity = getFileIdentity(localPath)
  return identity !== undefined && processPath !== undefined && getFileIdentity(root + processPath) === identity
}

/** Returns `undefined` if the home of `process` can't be determined. */
function usesHome(process: ProcessInfo, { home, sessions }: Paths): boolean | undefined {
  try {
    const [env, { cwd }] = [readEnvironment(process), process]
    if (!env) return lacksWriteAccess(process, home) ? false : undefined
    const configuredHome = resolveHomePath(env.DSH_HOME, env.HOME ?? '')
    const dependsOnUnknownUserHome = !env.HOME && !isAbsolute(configuredHome)
    if (dependsOnUnknownUserHome || !(isAbsolute(configuredHome) || cwd)) return undefined
    const processHome = resolve(cwd ?? '/', configuredHome)
    return (
      isSameDirectory(process, processHome, home) || isSameDirectory(process, join(processHome, 'sessions'), sessions)
    )
  } catch {
    return undefined
  }
}

/** False for a record that was copied with the home: its DSH uses the original. */
function usesRecordedPaths(process: ProcessInfo, record: InstanceRecord, paths: Paths): boolean {
  return (['home', 'sessions', 'storages'] as const).some((key) => {
    try {
      return isSameDirectory(process, record[key], paths[key])
    } catch {
      return record[key] === paths[key] // The root of another user's process is not accessible.
    }
  })
}

/** Later releases keep `session.lock` open while they may write to a session, whichever program embeds them. */
const holdsSessionLock = ({ listOpenFiles }: ProcessInfo, { sessions }: Paths): boolean =>
  listOpenFiles?.().some((path) => path.endsWith('/session.lock') && isInside(path, sessions)) ?? false

interface DshProcessMatch {
  process: ProcessInfo
  /** False if the process is a DSH whose home can't be determined. */
  isCertain: boolean
  /** Present only if that DSH has this plugin. Contains the URL of its routes. */
  record?: InstanceRecord
}

/** Finds a DSH that is or may be using the home: by its instance record, or else by its command line. */
export function findDshProcess(processes: ProcessInfo[], paths: Paths): DshProcessMatch | undefined {
  for (const record of readInstanceRecords(paths.home).records) {
    const process = processes.find((candidate) => hasIdentity(candidate, record.process))
    if (process && usesRecordedPaths(process, record, paths)) return { process, isCertain: true, record }
  }
  for (const process of processes.filter(({ pid }) => pid !== globalThis.process.pid)) {
    const isHost = () => getProcessRole(process) === 'host' || isRetitledHost(process, paths)
    const isUsingHome = holdsSessionLock(process, paths) || (isHost() && usesHome(process, paths))
    if (isUsingHome !== false) return { process, isCertain: isUsingHome === true }
  }
  return undefined
}

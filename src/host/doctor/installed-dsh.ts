// Access to the DSH packages that DSH links into each home that it boots. Its validation rules for logs are many and
// change with each release, so the doctor calls DSH's own reader where possible instead of duplicating them.
import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { readPackage } from '../home/setup/profiles.ts'
import type { Setup } from '../home/setup/setup.ts'
import { getErrno } from '../util/errors.ts'

const EARLY_RELEASE = /^0\.1\.[01]\b/

interface Persistence {
  inspect?(id: string): Promise<unknown>
  findLog?(id: string): Promise<string | undefined>
  rootEncodingCheck?: Promise<void>
}

interface CordisContext {
  plugin(plugin: unknown, config?: object): PromiseLike<unknown>
  get(name: 'sessionPersistence'): Persistence | undefined
}

/** Returns DSH's reason for rejecting the session, or `undefined` if it opens. Throws on I/O errors. Read-only. */
export type DshLogReader = (id: string, log: string) => Promise<string | undefined>

export const getLinksDirectory = (home: string): string => join(home, 'profiles', 'node_modules')

/** Whether the DSH that last booted this home is 0.1.0 or 0.1.1. Returns `undefined` if it is not found. */
export function isEarlyRelease(home: string): boolean | undefined {
  try {
    return EARLY_RELEASE.test(readPackage(join(getLinksDirectory(home), '@deepseek-ai', 'dsh')).version ?? '')
  } catch {
    return undefined
  }
}

/**
 * Finds a failed system call or allocation in the `cause` chain. Such an error does not mean that the log is invalid.
 */
function findSystemError(error: unknown): Error | undefined {
  if (!(error instanceof Error)) return undefined
  return getErrno(error) || error instanceof RangeError ? error : findSystemError(error.cause)
}

async function startPersistence(home: string, config: object): Promise<Persistence | undefined> {
  const { resolve } = createRequire(join(getLinksDirectory(home), 'any.js'))
  const importPackage = (name: string) => import(/* @vite-ignore */ pathToFileURL(resolve(`@deepseek-ai/${name}`)).href)
  const cordis: CordisContext = new (await importPackage('cordis')).Context()
  await cordis.plugin((await importPackage('dsh-session')).default)
  await cordis.plugin((await importPackage('dsh-session-persistence-jsonl')).default, config)
  return cordis.get('sessionPersistence')
}

/**
 * Loads the reader only for early releases, whose reads are known to have no side effects, and only if the current user
 * owns the home, so that another user's code is never executed.
 */
export async function loadDshLogReader({ paths, compressesLogs }: Setup): Promise<DshLogReader | undefined> {
  const { uid } = statSync(paths.home)
  const isOwnedByUser = uid === (process.getuid?.() ?? uid)
  if (!isOwnedByUser || !isEarlyRelease(paths.home) || compressesLogs === undefined) return undefined
  const config = { root: paths.sessions, compression: compressesLogs ? 'zstd' : 'none' }
  // A load failure is reported through `Diagnosis.askedDsh`.
  const persistence = await startPersistence(paths.home, config).catch(() => undefined)
  if (!persistence?.inspect || !persistence.findLog) return undefined
  // Skip the root check: one stray file would fail every session. `checkListing` reports those files.
  persistence.rootEncodingCheck = Promise.resolve()
  // DSH's `findLog` scans every project for each session, and fails a valid log on errors from unrelated paths.
  const logPathById = new Map<string, string>()
  persistence.findLog = async (id) => logPathById.get(id)
  return async (id, log) => {
    logPathById.set(id, log)
    try {
      await persistence.inspect?.(id)
      return undefined
    } catch (error) {
      const systemError = findSystemError(error)
      if (systemError) throw systemError
      return error instanceof Error ? error.message : String(error)
    }
  }
}

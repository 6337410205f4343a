import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { name as ownName } from '../../../../package.json'
import type { Fault } from '../../../protocol/receipt.ts'
import { memoize } from '../../util/collections.ts'
import { describeError, StepError } from '../../util/errors.ts'
import { listNames } from '../../util/files.ts'
import { parseJsonObject, toList } from '../../util/json.ts'
import { StatCache } from '../../util/stat-cache.ts'
import { applyPatches, type PatchRow, readPatches } from './patches.ts'

export const PATCH_FILE = 'cordis.patch.yml'

/** These bundles use the default locations. */
const STANDARD_BUNDLES = new Set(['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app'])

const SERVICE_NAME = 'sessionPurge'
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/

interface PackageManifest {
  name: string
  version: string
  dsh: { profile?: { bundles?: unknown }; bundle?: { patch?: string | string[] } }
}

export interface Profile {
  name: string
  directory: string
  rows: PatchRow[]
  /** One for each file that couldn't be read, and so may change any setting. */
  errors: Fault[]
  missingBundles: string[]
}

function parsePackage(path: string): Partial<PackageManifest> {
  const manifest = parseJsonObject<PackageManifest>(readFileSync(path, 'utf8'))
  if (!manifest) throw new StepError('The file is not valid JSON.', path)
  return manifest
}

const getPackageFile = memoize((path: string) => new StatCache(path, parsePackage))

export const readPackage = (directory: string): Partial<PackageManifest> =>
  getPackageFile(join(directory, 'package.json')).get()

/** Beside the profiles, DSH keeps a link to each package of its own. */
const findPackageDirectory = (profileDirectory: string, name: string): string | undefined =>
  [profileDirectory, join(profileDirectory, '..')]
    .map((directory) => join(directory, 'node_modules', name))
    .find((directory) => existsSync(join(directory, 'package.json')))

const isPartOfDsh = (packageName: string): boolean => /^(@deepseek-ai\/|cordis:)/.test(packageName)

function readBundlePatches(directory: string): PatchRow[] {
  const files = readPackage(directory).dsh?.bundle?.patch
  if (!files) throw new StepError('A profile lists the package as a bundle, but it declares no patch file.', directory)
  return [files].flat().flatMap((file) => readPatches(join(directory, file)))
}

/**
 * Applies patches in DSH's order: the bundles, the profile's patch, the home's patch, then `overlay` from `--patch`.
 */
function readProfile(home: string, name: string, overlay: PatchRow[]): Profile {
  const directory = join(home, 'profiles', name)
  const errors: Fault[] = []
  const readOrRecordError = <Item>(read: () => Item[]): Item[] => {
    try {
      return read()
    } catch (error) {
      errors.push(describeError(error))
      return []
    }
  }
  const listedBundles = existsSync(directory)
    ? readOrRecordError(() => toList(readPackage(directory).dsh?.profile?.bundles))
    : []
  const bundles = listedBundles.map(String).filter((bundle) => !STANDARD_BUNDLES.has(bundle))
  const patches = [
    ...bundles
      .flatMap((bundle) => findPackageDirectory(directory, bundle) ?? [])
      .flatMap((bundleDirectory) => readOrRecordError(() => readBundlePatches(bundleDirectory))),
    ...[join(directory, PATCH_FILE), join(home, PATCH_FILE)]
      .filter((path) => existsSync(path))
      .flatMap((path) => readOrRecordError(() => readPatches(path))),
    ...overlay,
  ]
  const missingBundles = bundles.filter((bundle) => !isPartOfDsh(bundle) && !findPackageDirectory(directory, bundle))
  return { name, directory, rows: applyPatches(patches), errors, missingBundles }
}

export const listProfileNames = (home: string): string[] =>
  listNames(join(home, 'profiles')).filter((name) => existsSync(join(home, 'profiles', name, 'package.json')))

/** A home without a profile gets the one that DSH would make. */
export function readProfiles(home: string, patchFiles: string[]): Profile[] {
  const overlay = patchFiles.flatMap(readPatches)
  const names = listProfileNames(home)
  return (names.length > 0 ? names : ['web']).map((name) => readProfile(home, name, overlay))
}

function mayUseService(profile: Profile, specifier: string): boolean {
  const [packageName] = PACKAGE_NAME.exec(specifier) ?? []
  const directory = packageName && findPackageDirectory(profile.directory, packageName)
  if (!directory) return true // A plugin that is loaded from a path has no package to search.
  try {
    const cwd = realpathSync(directory)
    const sources = globSync('**/*.{js,mjs,cjs,ts}', { cwd, exclude: ['**/node_modules'] })
    return sources.some((file) => readFileSync(join(cwd, file)).includes(SERVICE_NAME))
  } catch {
    return true
  }
}

/** The plugins that may offer to erase copies of their own. They can do that only inside a running DSH. */
export function listPluginsWithTraces(profile: Profile): string[] {
  const names = profile.rows.flatMap(({ name, disabled }) =>
    typeof name === 'string' && disabled !== true ? name : [],
  )
  if (!names.includes(ownName)) return []
  return names.filter((name) => name !== ownName && !isPartOfDsh(name) && mayUseService(profile, name))
}

// Finds a home's other sessions roots and their sessions. This DSH doesn't list them, but they may share its files and
// rows.
import { distinctBy, memoize } from '../../util/collections.ts'
import { RequestError, toRequestError } from '../../util/errors.ts'
import { isInside, resolveRealPath, statPath } from '../../util/files.ts'
import { Catalog, type CatalogSnapshot, type SessionDirectory } from '../catalog.ts'
import type { Paths } from '../layout.ts'
import { getSessionsRoot } from '../setup/locations.ts'
import { UNKNOWN } from '../setup/patches.ts'
import { type Profile, readProfiles } from '../setup/profiles.ts'
import { isFromOriginalHome, readInstanceRecords, rebaseRecord, type StoredRecord } from './records.ts'

/** Every sessions root of a home, from its instance records and its profiles' patch files. */
export interface HomeRoots {
  /** Real paths. */
  roots: Set<string>
  /** Newest first, and rebased to the home. */
  records: StoredRecord[]
  /** Why the home may have sessions that are in none of `roots`. */
  errors: RequestError[]
}

/** A record without a profile name matches only if the home has a single profile. */
export const findNewestRecord = (records: StoredRecord[], name: string, profiles: Profile[]) =>
  records.find(({ profile }) => profile === name || (profile === undefined && profiles.length === 1))

function createUnknownRootError(
  { name, directory, errors: [configError] }: Profile,
  keepsDirectories: boolean,
): RequestError {
  const reason = configError
    ? `Its configuration can't be read. ${configError.message}`
    : keepsDirectories
      ? 'It sets its sessions root by a relative path or an expression. Start it once with this plugin installed.'
      : 'It does not keep each session in a directory.'
  const message = `The sessions of the profile "${name}" can't be found, and may share data with these. ${reason}`
  return new RequestError('invalid-config', message, { path: configError?.path ?? directory })
}

/** `home` is a real path. `ownProfile` is the caller's, whose root it knows. Never throws. */
export function findHomeRoots(home: string, ownProfile?: string): HomeRoots {
  const stored = readInstanceRecords(home)
  const records = stored.records.map((record) => rebaseRecord(record, home))
  const result: HomeRoots = { roots: new Set(), records, errors: [...stored.errors] }
  try {
    for (const root of new Set(records.flatMap(({ sessions }) => sessions ?? [])))
      result.roots.add(resolveRealPath(root))
    const profiles = readProfiles(home, [])
    for (const profile of profiles) {
      const { sessions, keepsDirectories } = getSessionsRoot(profile, home)
      if (sessions !== UNKNOWN) result.roots.add(sessions)
      if (profile.name === ownProfile) continue
      const record = findNewestRecord(records, profile.name, profiles)
      const usesDirectories = record ? record.sessions !== undefined : keepsDirectories
      const isKnown = usesDirectories && (record || (sessions !== UNKNOWN && profile.errors.length === 0))
      if (!isKnown) result.errors.push(createUnknownRootError(profile, usesDirectories))
    }
  } catch (error) {
    result.errors.push(toRequestError('storage-unreadable', error))
  }
  return result
}

/** The sessions of some other roots at one moment. */
export class OtherSessions {
  /** Real paths. */
  readonly roots: string[] = []
  readonly snapshots: CatalogSnapshot[] = []
  /** If there is any, a session may exist that `snapshots` lack. */
  readonly errors: RequestError[] = []
  #byId?: Map<string | undefined, SessionDirectory[]>

  get directories(): SessionDirectory[] {
    return this.snapshots.flatMap(({ directories }) => directories)
  }

  /** With `createdAt`, it skips a session that is known to have been created at another time. */
  findDirectory(id: string, createdAt?: number): SessionDirectory | undefined {
    // A directory that was renamed by hand still has its session's header.
    this.#byId ??= Map.groupBy(this.directories, (directory) => directory.id ?? directory.header?.id)
    return this.#byId
      .get(id)
      ?.find(({ header }) => createdAt === undefined || !header || header.createdAt === createdAt)
  }

  /** Also true if any root couldn't be read. */
  mayHaveSession(id: string): boolean {
    return this.errors.length > 0 || this.findDirectory(id) !== undefined
  }
}

export interface OtherSessionsByScope {
  /** In this home's other roots. They share its stores, marks and attachments, and its temp files. */
  home: OtherSessions
  /** In the homes that this one is a copy of. They share only its temp files. */
  originals: OtherSessions
}

/** An absent or empty root outside its home is indistinguishable from one on an unmounted drive. */
function mayBeUnmounted(root: string, home: string, { records }: HomeRoots): boolean {
  if (isInside(root, home)) return statPath(root)?.isSymbolicLink() === true
  return !records.find(({ sessions }) => sessions === root)?.isRootUnused
}

function createUnmountedError(root: string, { records }: HomeRoots): RequestError {
  const recordPaths = records.filter(({ sessions }) => sessions === root).map(({ path }) => path)
  const remedy = recordPaths.length > 0 ? `remove ${recordPaths.join(', ')}` : 'remove it from the patch file'
  const message = `Another sessions root is absent or empty. Mount its drive or, if it is no longer used, ${remedy}.`
  return new RequestError('storage-unreadable', message, { path: root })
}

export class OtherRoots {
  readonly #paths: Paths
  readonly #getCatalog = memoize((root: string) => new Catalog({ sessions: root }))

  constructor(paths: Paths) {
    this.#paths = paths
  }

  /** Never throws. In a home with one root it lists no session. */
  async read(): Promise<OtherSessionsByScope> {
    const result = { home: new OtherSessions(), originals: new OtherSessions() }
    try {
      const home = resolveRealPath(this.#paths.home)
      const visited = new Set([resolveRealPath(this.#paths.sessions)])
      const homeRoots = findHomeRoots(home, this.#paths.profile)
      await this.#addRoots(result.home, home, homeRoots, visited)
      const copiedRecords = homeRoots.records.some((record) => record.home !== home)
        ? readInstanceRecords(home).records
        : []
      for (const original of distinctBy(copiedRecords, (record) => record.home)) {
        if (!isFromOriginalHome(original, home)) continue
        // A patch with an absolute path makes a copy share the original's stores or attachments.
        const sharesStorage =
          original.storages === resolveRealPath(this.#paths.storages) ||
          original.attachments === resolveRealPath(this.#paths.attachments)
        const target = sharesStorage ? result.home : result.originals
        await this.#addRoots(target, original.home, findHomeRoots(original.home), visited)
      }
    } catch (error) {
      result.home.errors.push(toRequestError('storage-unreadable', error))
    }
    return result
  }

  async #addRoots(target: OtherSessions, home: string, homeRoots: HomeRoots, visited: Set<string>): Promise<void> {
    target.errors.push(...homeRoots.errors)
    for (const root of homeRoots.roots.difference(visited)) {
      visited.add(root)
      const snapshot = await this.#getCatalog(root).takeSnapshot()
      if (snapshot.isEmpty) {
        if (mayBeUnmounted(root, home, homeRoots)) target.errors.push(createUnmountedError(root, homeRoots))
        continue
      }
      target.roots.push(root)
      target.snapshots.push(snapshot)
      target.errors.push(...snapshot.listingErrors)
      if (!snapshot.hasDatabase) continue
      const message = "Another sessions root has sessions in DSH's SQLite store, which can't be read."
      target.errors.push(new RequestError('unsupported-backend', message, { path: root }))
    }
  }
}

/**
 * Returns a predicate: whether an id has a session in another root of this home. It is true if a root is unreadable.
 */
export async function readOtherRootFilter(home: { otherRoots: OtherRoots }): Promise<(id: string) => boolean> {
  const { home: sessions } = await home.otherRoots.read()
  return (id) => sessions.mayHaveSession(id)
}

import { dirname, isAbsolute, join, resolve } from 'node:path'
import { resolveRealPath } from '../../util/files.ts'
import { toFields } from '../../util/json.ts'
import type { InstanceRecord } from '../instances/records.ts'
import { getSetting, UNKNOWN } from './patches.ts'
import type { Profile } from './profiles.ts'

export type Location = string | typeof UNKNOWN

/** The storage locations of one profile. */
export interface ProfileLocations {
  profile: string
  sessions: Location
  keepsDirectories: boolean
  compression: unknown
  storages: Location
  /** The directory that holds `attachments`. */
  attachmentHome: Location
  spill: Location | undefined
  searchIndex: Location | undefined
}

/** A relative path is `UNKNOWN`: DSH resolves it against its working directory at startup, which nothing records. */
const toLocation = (value: unknown): Location =>
  typeof value === 'string' && isAbsolute(value) ? resolveRealPath(resolve(value)) : UNKNOWN

/** A standard row is patched by its id, which is also the end of its package's name. */
const findRow = ({ rows }: Profile, id: string) =>
  rows.findLast((row) => (row.id === id || row.name === `@deepseek-ai/dsh-${id}`) && row.disabled !== true) ??
  rows.find((row) => row.id === id)

export function getSessionsRoot(
  profile: Profile,
  home: string,
): Pick<ProfileLocations, 'sessions' | 'keepsDirectories'> {
  const row = findRow(profile, 'session-persistence-jsonl')
  return {
    sessions: toLocation(getSetting(row, 'root', home) ?? join(home, 'sessions')),
    keepsDirectories: row?.disabled !== true,
  }
}

export function resolveLocations(profile: Profile, home: string): ProfileLocations {
  const getRowSetting = (id: string, key: string) => getSetting(findRow(profile, id), key, home)

  const backends = [getRowSetting('storage-domain', 'backend'), getRowSetting('storage-domain', 'routes')].flatMap(
    (value) => (typeof value === 'object' ? Object.values(toFields(value)) : (value ?? [])),
  )
  const storages =
    getRowSetting('session-purge', 'storageRoot') ?? getRowSetting('storage-json', 'root') ?? join(home, 'storages')
  const spill = getRowSetting('spill-local', 'root')
  const indexPath = getRowSetting('session-query-sqlite', 'path')
  return {
    profile: profile.name,
    ...getSessionsRoot(profile, home),
    compression: getRowSetting('session-persistence-jsonl', 'compression') ?? 'zstd',
    storages: backends.every((backend) => backend === 'json') ? toLocation(storages) : UNKNOWN,
    attachmentHome: toLocation(getRowSetting('attachment-local', 'dshHome') ?? home),
    spill: spill === undefined ? undefined : toLocation(spill),
    searchIndex: indexPath === undefined || indexPath === ':memory:' ? undefined : toLocation(indexPath),
  }
}

/** Overrides `locations` with those that a run of the profile actually used, including the effect of any `--patch`. */
export function applyRecord(
  locations: ProfileLocations,
  { sessions, storages, attachments, searchIndex }: InstanceRecord,
): ProfileLocations {
  return {
    ...locations,
    sessions: sessions ?? UNKNOWN,
    // A record doesn't say how logs are compressed, or whether the stores are JSON.
    compression: UNKNOWN,
    storages: locations.storages === UNKNOWN ? UNKNOWN : storages,
    attachmentHome: attachments ? dirname(dirname(attachments)) : UNKNOWN,
    searchIndex,
  }
}

/** Expands a leading `~` in a path that the shell did not expand, such as the one in `--home=~/x`. */
export const expandTilde = (path: string, userDirectory: string): string =>
  /^~(?:[\\/]|$)/.test(path) ? join(userDirectory, path.slice(1)) : path

/** The home that a DSH with this `DSH_HOME` uses. It may be relative. */
export const resolveHomePath = (dshHome: string | undefined, userDirectory: string): string =>
  dshHome?.trim() ? expandTilde(dshHome, userDirectory) : join(userDirectory, '.dsh')

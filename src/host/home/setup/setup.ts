// Resolves a home's storage locations from its patch files and instance records.
import { existsSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Unreached } from '../../../protocol/home.ts'
import type { TraceKind } from '../../../protocol/receipt.ts'
import { RequestError } from '../../util/errors.ts'
import { isInside, listNames } from '../../util/files.ts'
import { findHomeRoots, findNewestRecord } from '../instances/other-sessions.ts'
import { readInstanceRecords, rebaseRecord } from '../instances/records.ts'
import type { Paths } from '../layout.ts'
import { applyRecord, type Location, type ProfileLocations, resolveLocations } from './locations.ts'
import { UNKNOWN } from './patches.ts'
import { listPluginsWithTraces, listProfileNames, PATCH_FILE, type Profile, readProfiles } from './profiles.ts'

const STORE_TRACE_KINDS = ['workspace', 'projection-cache', 'feedback', 'schedules', 'stale-copies']
const PROJECT_DIRECTORY = /^(--.*--|_no-cwd)$/

export interface Setup {
  paths: Paths
  profiles: Profile[]
  /** Missing if only a running DSH can determine it. */
  compressesLogs: boolean | undefined
  unreached: Unreached[]
  /** Why nothing may be deleted here, if that is so. */
  preconditionError: RequestError | undefined
}

export interface SetupOptions {
  profile?: string
  patchFiles: string[]
}

const isDshHome = (home: string): boolean =>
  listProfileNames(home).some((name) => existsSync(join(home, 'profiles', name, PATCH_FILE))) ||
  existsSync(join(home, 'storages', 'workspace.json')) ||
  listNames(join(home, 'sessions')).some((name) => PROJECT_DIRECTORY.test(name))

/** Returns the distinct locations that exist or are `UNKNOWN`. If there is none, returns the first. */
function selectLocationsInUse(locations: (Location | undefined)[]): Location[] {
  const distinct = [...new Set(locations)].filter((location) => location !== undefined)
  const usedLocations = distinct.filter((location) => location === UNKNOWN || existsSync(location))
  return usedLocations.length > 0 ? usedLocations : distinct.slice(0, 1)
}

const mayBeUnmounted = (location: Location | undefined, home: string): boolean =>
  typeof location === 'string' && !isInside(location, home) && !existsSync(location)

function getUnreachableReason(
  label: string,
  usedLocations: Location[],
  absentLocation: Location | undefined,
): string | undefined {
  if (usedLocations.includes(UNKNOWN)) return `Only DSH can determine where it keeps ${label}.`
  if (usedLocations.length > 1) return `The profiles keep ${label} in different places.`
  return absentLocation && `DSH is set to keep ${label} in ${String(absentLocation)}, which is absent.`
}

function selectProfile(
  candidates: ProfileLocations[],
  requestedName: string | undefined,
): ProfileLocations & { sessions: string } {
  const names = candidates.map(({ profile }) => profile).join(', ')
  const roots = selectLocationsInUse(candidates.map(({ sessions }) => sessions))
  if (requestedName === undefined && roots.length > 1) {
    const message = `The profiles keep their sessions in different folders. Choose one with --as-profile: ${names}.`
    throw new RequestError('invalid-config', message)
  }
  const selected = candidates.find(({ profile, sessions }) =>
    requestedName === undefined ? sessions === roots[0] : profile === requestedName,
  )
  if (!selected)
    throw new RequestError('invalid-field', `The home has no profile "${requestedName}". It has: ${names}.`)
  const { sessions, profile } = selected
  if (sessions !== UNKNOWN) return { ...selected, sessions }
  throw new RequestError(
    'invalid-config',
    `The profile "${profile}" sets its sessions directory by a relative path or an expression, which only DSH can ` +
      'resolve. Give --patch a file that sets the "root" of session-persistence-jsonl to the full path.',
  )
}

function findPreconditionError(profiles: Profile[], selected: ProfileLocations): RequestError | undefined {
  const [configError] = profiles.flatMap(({ errors }) => errors)
  if (configError) {
    const message = `Part of DSH's configuration can't be read, so its storage locations are unknown. ${configError.message}`
    return new RequestError('invalid-config', message, { path: configError.path })
  }
  if (selected.keepsDirectories) return undefined
  return new RequestError('unsupported-backend', 'This DSH does not keep each session in a directory of its own.')
}

/** `home` is a real path. Throws if it is not a DSH home, or if its sessions can't be found. */
export function readSetup(home: string, { profile, patchFiles }: SetupOptions): Setup {
  if (!isDshHome(home)) {
    throw new RequestError('not-found', 'The directory is not a DSH home. Give one with --home or DSH_HOME.', {
      path: home,
    })
  }
  const profiles = readProfiles(home, patchFiles)
  const records = readInstanceRecords(home).records.map((record) => rebaseRecord(record, home))
  const configured = profiles.map((homeProfile) => resolveLocations(homeProfile, home))
  // Fall back to the last run's root if the configured one is unknown or does not exist.
  const candidates = configured.map((locations) => {
    const record = findNewestRecord(records, locations.profile, profiles)
    const isRootUsable = locations.sessions !== UNKNOWN && (patchFiles.length > 0 || existsSync(locations.sessions))
    return !isRootUsable && record?.sessions && existsSync(record.sessions) ? applyRecord(locations, record) : locations
  })
  const selected = selectProfile(candidates, profile)
  const recordsOfRoot = records.filter(({ sessions }) => sessions === selected.sessions)
  const locationsSharingRoot = [
    ...candidates.filter(({ sessions }) => sessions === selected.sessions),
    ...configured.flatMap((locations) => {
      const record = findNewestRecord(recordsOfRoot, locations.profile, profiles)
      return record ? applyRecord(locations, record) : []
    }),
  ]
  const [rootError] = findHomeRoots(home, selected.profile).errors
  const unreached: Unreached[] = profiles
    .flatMap(listPluginsWithTraces)
    .map((name) => ({ kinds: ['plugins'], reason: `The plugin "${name}" may keep copies, which only it can erase.` }))

  const resolveLocation = (
    key: 'storages' | 'attachmentHome' | 'spill' | 'searchIndex',
    label: string,
    kinds: TraceKind[],
  ) => {
    const candidateLocations = [selected, ...locationsSharingRoot].map((profileLocations) => profileLocations[key])
    // DSH makes a spill directory only when it first needs one.
    const absentLocation =
      key === 'spill' ? undefined : candidateLocations.find((location) => mayBeUnmounted(location, home))
    const locations = selectLocationsInUse(candidateLocations)
    const reason = getUnreachableReason(label, locations, absentLocation)
    if (reason) unreached.push({ kinds, reason })
    return locations.find((location) => location !== UNKNOWN)
  }
  const storages = resolveLocation('storages', 'its stores', STORE_TRACE_KINDS) ?? join(home, 'storages')
  const attachmentHome = resolveLocation('attachmentHome', 'uploads', ['attachments']) ?? home
  const spill = resolveLocation('spill', 'long output', ['spill'])
  const searchIndex = resolveLocation('searchIndex', 'the search index', ['search-index'])
  return {
    paths: {
      home,
      profile: selected.profile,
      sessions: selected.sessions,
      storages,
      attachments: join(attachmentHome, 'attachments', 'v1'),
      attachmentCache: join(attachmentHome, 'cache', 'attachments'),
      temp: tmpdir(),
      spill,
      searchIndex,
      unreachedKinds: [...new Set(unreached.flatMap(({ kinds }) => kinds))],
    },
    profiles,
    compressesLogs: selected.compression === UNKNOWN ? undefined : selected.compression !== 'none',
    unreached,
    preconditionError: findPreconditionError(profiles, selected) ?? rootError,
  }
}

// The files in a session's directory. Lists, disk usage and the shared-file check read those of every session, so the
// file names of catalog directories are cached. Sizes and timestamps never are.
import { readlinkSync, type Stats } from 'node:fs'
import { dirname, resolve, sep } from 'node:path'
import { filterLogNames, type Header, listLogs, parseHeader } from '../log/format.ts'
import { readLogStart } from '../log/lines.ts'
import { listEntries, statPath } from '../util/files.ts'
import { StatCache } from '../util/stat-cache.ts'
import { OWN_FILE_NAMES } from './layout.ts'

/** A directory from the catalog. Its cached listing is released when the catalog evicts it. */
export interface ListedDirectory {
  path: string
}

interface Listing {
  logs: string[]
  paths: string[]
  hasOnlyFiles: boolean
}

export interface DirectoryContents {
  /** The direct children of the directory: each generation of the log, its lock, and temp files. */
  paths: string[]
  bytes: number
  /** The generation that DSH uses. */
  log?: { path: string; stats: Stats }
  /** The targets of its symlinks. */
  linkTargets: string[]
}

export interface SessionFiles extends DirectoryContents {
  /** One for each generation of the log, newest first. */
  generations: Stats[]
}

const listings = new WeakMap<ListedDirectory, StatCache<Listing>>()

const listDshEntries = (directory: string) =>
  listEntries(directory).filter(({ name }) => !OWN_FILE_NAMES.includes(name))

function readListing(directory: string): Listing {
  const entries = listDshEntries(directory)
  const names = entries.map(({ name }) => name)
  const logNames = filterLogNames(names)
  const paths = [...new Set([...logNames, ...names])].map((name) => directory + sep + name)
  return { paths, logs: paths.slice(0, logNames.length), hasOnlyFiles: entries.every((entry) => entry.isFile()) }
}

function getListing(directory: ListedDirectory): Listing {
  let listing = listings.get(directory)
  if (!listing) listings.set(directory, (listing = new StatCache(directory.path, readListing)))
  return listing.get()
}

/** Like `listLogs`, from the cached listing. */
export const listSessionLogs = (directory: ListedDirectory): readonly string[] => getListing(directory).logs

export const resolveLinkTarget = (link: string): string => resolve(dirname(link), readlinkSync(link))

/** Measures what DSH keeps in a session's directory, without following any link. */
export function readDirectoryContents(directory: string): DirectoryContents {
  const contents: DirectoryContents = { paths: [], bytes: 0, linkTargets: [] }
  const entries = listDshEntries(directory)
  const [logName] = filterLogNames(entries.map(({ name }) => name))
  for (const entry of entries) {
    const path = entry.parentPath + sep + entry.name
    if (entry.parentPath === directory) contents.paths.push(path)
    if (entry.isDirectory()) {
      for (const child of listEntries(path)) entries.push(child)
    } else if (entry.isSymbolicLink()) {
      contents.linkTargets.push(resolveLinkTarget(path))
    } else {
      const stats = statPath(path)
      contents.bytes += stats?.size ?? 0
      if (stats && entry.name === logName && entry.parentPath === directory) contents.log = { path, stats }
    }
  }
  return contents
}

/**
 * Like `readDirectoryContents`, from the cached listing. It falls back to that if there are links or subdirectories.
 */
export function statSessionFiles(directory: ListedDirectory): SessionFiles {
  const { paths, logs, hasOnlyFiles } = getListing(directory)
  if (!hasOnlyFiles)
    return { ...readDirectoryContents(directory.path), generations: logs.flatMap((log) => statPath(log) ?? []) }
  const files: SessionFiles = { paths, bytes: 0, log: undefined, generations: [], linkTargets: [] }
  for (const path of paths) {
    const stats = statPath(path)
    if (!stats) continue
    files.bytes += stats.size
    if (path === logs[0]) files.log = { path, stats }
    if (logs.includes(path)) files.generations.push(stats)
  }
  return files
}

/** Only a `ListedDirectory` uses the cached listing. */
const findNewestLog = (directory: string | ListedDirectory) =>
  (typeof directory === 'string' ? listLogs(directory) : listSessionLogs(directory))[0]

export function readHeader(directory: string | ListedDirectory): Header | undefined {
  try {
    const log = findNewestLog(directory)
    const start = log && readLogStart(log)
    return typeof start === 'object' ? parseHeader(start.text.split('\n', 1).join()) : undefined
  } catch {
    return undefined // A directory that can't be read is still a session's directory.
  }
}

import { type Dirent, readdirSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { Header } from '../log/format.ts'
import { append } from '../util/collections.ts'
import { getErrno, RequestError, toRequestError } from '../util/errors.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { StatCache } from '../util/stat-cache.ts'
import { DATABASE_DIRECTORY, decodeId, type Paths, QUARANTINE_DIRECTORY } from './layout.ts'
import { readHeader } from './session-files.ts'

export interface SessionDirectory {
  path: string
  project: string
  /** Missing if DSH would never generate the directory's name, as for a manual copy. */
  id: string | undefined
  /** The header of its log. In a copied directory, `header.id` differs from `id`. */
  header: Header | undefined
  /** Which part of the path is a link, if any. */
  link: 'session' | 'project' | undefined
}

/** The session directories on disk at one moment. */
export class CatalogSnapshot {
  readonly directories: SessionDirectory[] = []
  readonly projects: string[] = []
  /** Files directly in the root or in a project directory, where DSH creates none. */
  readonly looseFiles: string[] = []
  /** One for each directory that couldn't be listed. If there is any, a session may exist that the snapshot lacks. */
  readonly listingErrors: RequestError[] = []
  /** The sessions directory is absent or empty, as in a new home. */
  isEmpty = false
  /** The SQLite backend has been in use here. */
  hasDatabase = false
  readonly #byId = new Map<string, SessionDirectory[]>()
  readonly #byParent = new Map<string, Header[]>()

  add(directory: SessionDirectory): void {
    this.directories.push(directory)
    const { id, header } = directory
    if (id === undefined) return
    append(this.#byId, id, directory)
    if (header?.id === id && header.parentSession) append(this.#byParent, header.parentSession, header)
  }

  get ids(): Iterable<string> {
    return this.#byId.keys()
  }

  /** The sessions that any header names as its parent. */
  get parentIds(): Iterable<string> {
    return this.#byParent.keys()
  }

  getDirectories(id: string): SessionDirectory[] {
    return this.#byId.get(id) ?? []
  }

  /** Subagents and forks. */
  getChildren(id: string): Header[] {
    return this.#byParent.get(id) ?? []
  }

  getHeader(id: string): Header | undefined {
    return this.getDirectories(id).find(({ header }) => header?.id === id)?.header
  }

  assertComplete(): void {
    if (this.listingErrors[0]) throw this.listingErrors[0]
  }
}

const mayBeDirectory = (entry: Dirent) => entry.isDirectory() || entry.isSymbolicLink()

const readEntries = (directory: string) => readdirSync(directory, { withFileTypes: true })

/** One traversal of the sessions directory. */
interface Scan {
  root: string
  snapshot: CatalogSnapshot
  listings: Map<StatCache<Dirent[]>, Dirent[]>
  /**
   * The scan finished with no listing error, missing header or linked project, so its snapshot is valid until a listing
   * changes.
   */
  isReusable: boolean
}

const isScanCurrent = ({ isReusable, listings }: Scan) =>
  isReusable && [...listings].every(([listing, entries]) => listing.isCurrent(entries))

/**
 * Lists sessions from the disk, because DSH's own list reads every header each time and leaves out what it can't
 * read. Headers never change, so each is read at most once.
 */
export class Catalog {
  readonly #paths: Pick<Paths, 'sessions'>
  /** The cached listings of the sessions directory and of each project directory. */
  readonly #listings = new Map<string, StatCache<Dirent[]>>()
  /** For each project, its session directories by name. */
  readonly #directoriesByProject = new Map<string, Map<string, SessionDirectory>>()
  #lastScan?: Scan

  constructor(paths: Pick<Paths, 'sessions'>) {
    this.#paths = paths
  }

  /** Headers in `knownHeaders` are not read from disk. Callers may share the returned snapshot. */
  async takeSnapshot(knownHeaders?: ReadonlyMap<string, Header>): Promise<CatalogSnapshot> {
    const root = this.#paths.sessions
    if (this.#lastScan?.root === root && isScanCurrent(this.#lastScan)) return this.#lastScan.snapshot
    const snapshot = new CatalogSnapshot()
    const scan: Scan = { root, snapshot, listings: new Map(), isReusable: false }
    this.#lastScan = scan

    const rootEntries = this.#listDirectory(scan, root)
    const projects = rootEntries.filter(mayBeDirectory)
    for (const entry of rootEntries) if (entry.isFile()) snapshot.looseFiles.push(join(root, entry.name))
    if (projects.length === 0) {
      snapshot.isEmpty = snapshot.listingErrors.every(({ problem }) => problem.errno === 'ENOENT')
      // Also an error, because the mount point of an unmounted drive is empty too.
      snapshot.listingErrors.push(
        new RequestError('storage-unreadable', "DSH's sessions directory is empty.", { path: root }),
      )
    }
    for (const entry of projects) {
      if (entry.name === QUARANTINE_DIRECTORY) continue
      snapshot.hasDatabase ||= entry.name === DATABASE_DIRECTORY
      await this.#addProject(scan, entry, knownHeaders)
      await yieldIfDue()
    }
    scan.isReusable =
      projects.every((entry) => entry.isDirectory()) &&
      snapshot.listingErrors.length === 0 &&
      snapshot.directories.every(({ header }) => header)
    return snapshot
  }

  /** Call this before a delete that relies on the header: another process may have reused the id. */
  rereadHeader(directory: SessionDirectory): void {
    directory.header = readHeader(directory.path) ?? directory.header
    this.#lastScan = undefined
  }

  evict(directory: SessionDirectory): void {
    this.#directoriesByProject.get(directory.project)?.delete(directory.path.slice(directory.project.length + 1))
    this.#lastScan = undefined
  }

  /** Forces the next snapshot to list every project, even one that appears unchanged. */
  evictListings(): void {
    this.#listings.clear()
    this.#lastScan = undefined
  }

  /** Records a failure in `snapshot.listingErrors` instead of throwing. */
  #listDirectory({ snapshot, listings }: Scan, directory: string): Dirent[] {
    const listing = this.#listings.get(directory) ?? new StatCache(directory, readEntries)
    this.#listings.set(directory, listing)
    try {
      const entries = listing.get()
      listings.set(listing, entries)
      return entries
    } catch (error) {
      if (getErrno(error) !== 'ENOTDIR') snapshot.listingErrors.push(toRequestError('storage-unreadable', error))
      return []
    }
  }

  async #addProject(scan: Scan, projectEntry: Dirent, knownHeaders?: ReadonlyMap<string, Header>): Promise<void> {
    const { root, snapshot } = scan
    const project = join(root, projectEntry.name)
    const previous = this.#directoriesByProject.get(project)
    const current = new Map<string, SessionDirectory>()
    if (projectEntry.isDirectory()) snapshot.projects.push(project)
    for (const entry of this.#listDirectory(scan, project)) {
      if (entry.isFile()) snapshot.looseFiles.push(join(project, entry.name))
      if (!mayBeDirectory(entry)) continue
      const link = projectEntry.isSymbolicLink() ? 'project' : entry.isSymbolicLink() ? 'session' : undefined
      let directory = previous?.get(entry.name)
      if (!directory?.header || directory.link !== link) {
        const path = project + sep + entry.name
        const id = decodeId(entry.name)
        directory = { path, project, id, link, header: knownHeaders?.get(id ?? '') }
        directory.header ??= readHeader(directory)
        await yieldIfDue()
      }
      current.set(entry.name, directory)
      snapshot.add(directory)
    }
    this.#directoriesByProject.set(project, current)
  }
}

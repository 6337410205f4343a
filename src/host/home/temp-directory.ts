import { realpathSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import type { TimeSpan, UnreportedSpan } from '../log/calls.ts'
import { getErrno, tryRead } from '../util/errors.ts'
import { isFileManagerArtifact, listNames, readIfExists, statPath } from '../util/files.ts'
import { type InstanceRecord, readInstanceRecords, rebaseRecord } from './instances/records.ts'
import { hashSha256, type Paths } from './layout.ts'

const SPILL_ROOT = /^dsh-spill-\w{6}$/
const SPILL_DIRECTORY = /^session-([0-9a-f]{12})$/
const SPILL_FILE = /^([0-9a-f]{12})-/
const OUTPUT_DIRECTORY = /^dsh-subprocess-\w{6}$/
const OUTPUT_FILE = /^dsh-subprocess-\d+-\d+-([0-9a-f]{12})-\w+\.log$/
/** The directories of the Windows sandbox and of a turn's diffs. */
const SCRATCH_DIRECTORY = /^dsh-(?:workspace-changes-)?\w{6}$/

/** Log times and file timestamps have different resolutions. Either may be the coarser, by up to 16 ms. */
const CLOCK_TOLERANCE_MS = 20
/** The permissions of a directory that `mkdtemp` made. */
const MKDTEMP_MODE = 0o700

/** A network path is never accessed: even `stat` would contact a host that is named in a log's text. */
const isLocal = (path: string) => isAbsolute(path) && !/^[\\/]{2}|\0/.test(path)

export const getBirthTime = (stats: Stats): number => stats.birthtimeMs || stats.mtimeMs

/** Returns the birth time of a regular file. Throws if the file may exist but `lstat` fails. */
export function readBirthTime(path: string): number | undefined {
  const stats = isLocal(path) ? statPath(path) : undefined
  return stats?.isFile() ? getBirthTime(stats) : undefined
}

export const isWithin = (time: number | undefined, { from, to }: TimeSpan): boolean =>
  time !== undefined && time >= from - CLOCK_TOLERANCE_MS && time <= to + CLOCK_TOLERANCE_MS

/** Also true if `lstat` fails, so call `readBirthTime` again before relying on the result. */
export function mayBeCreatedWithin(path: string, span: TimeSpan): boolean {
  try {
    return isWithin(readBirthTime(path), span)
  } catch {
    return true
  }
}

/** The random part of a file's name, by which any mention of it is found. */
export const getOutputToken = (path: string): string | undefined => OUTPUT_FILE.exec(basename(path))?.[1]

export const isCurrentRunOutput = (path: string): boolean =>
  basename(path).startsWith(`dsh-subprocess-${process.pid}-`) &&
  mayBeCreatedWithin(path, { from: performance.timeOrigin, to: Infinity })

const getWriterPid = (path: string) => Number(getOutputToken(path) && basename(path).split('-')[2])

/** Whether that run of DSH made the spill or output file. Each run has its own spill root, and its pid in output names. */
export function isCreatedByRun(path: string, { spill, temp, process: { pid, startedAt } }: InstanceRecord): boolean {
  if (getWriterPid(path) !== pid) return dirname(dirname(path)) === spill
  return dirname(dirname(path)) === temp && mayBeCreatedWithin(path, { from: startedAt, to: Infinity })
}

/**
 * Whether the DSH process whose pid is in the output file's name is alive. It writes the file while the command runs.
 */
export function mayStillBeWritten(path: string): boolean {
  const pid = getWriterPid(path)
  if (!pid) return false
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return getErrno(error) !== 'ESRCH'
  }
}

export const getSpillToken = (path: string): string | undefined =>
  (SPILL_FILE.exec(basename(path)) ?? SPILL_DIRECTORY.exec(basename(dirname(path))))?.[1]

export const getSpillDirectoryName = (id: string): string => `session-${hashSha256(id).slice(0, 12)}`

/** The current uid and, under root, that of the home's owner, whose DSH created the files. Windows has no uids. */
function listOwnerIds(home: string): number[] | undefined {
  const uid = process.getuid?.()
  if (uid === undefined) return undefined
  return uid === 0 ? [uid, readIfExists(() => statSync(home))?.uid ?? uid] : [uid]
}

// Avoids `realpathSync.native`, which throws on some Windows RAM disks.
const resolveIfExists = (path: string) => readIfExists(() => realpathSync(path)) ?? path

export const listFiles = (directory: string): string[] =>
  listNames(directory).flatMap((name) => (isFileManagerArtifact(name) ? [] : join(directory, name)))

/** DSH's directories in this process's temp directory and in those that the instance records name, at one moment. */
export class TempDirectory {
  readonly spillRoots: ReadonlySet<string>
  readonly outputDirectories: ReadonlySet<string>
  /** Their names don't identify a session. */
  readonly scratchDirectories: ReadonlySet<string>
  readonly #listings = new Map<string, Set<string> | undefined>()
  #spillRootsInUse?: string[]
  readonly #ownerIds: number[] | undefined

  constructor({ home, temp, spill }: Paths) {
    this.#ownerIds = listOwnerIds(home)
    const realHome = resolveIfExists(home)
    const records = readInstanceRecords(realHome).records.map((record) => rebaseRecord(record, realHome))
    const ownTemp = resolveIfExists(temp)
    // An unlistable recorded directory does not block a delete: its spill root and the files that logs name report the
    // error.
    const recordedTemps = new Set(records.map((record) => record.temp)).difference(new Set([ownTemp]))
    const listings = [ownTemp, ...recordedTemps].map((directory) => {
      return {
        directory,
        names: directory === ownTemp ? listNames(directory) : (tryRead(() => listNames(directory)) ?? []),
      }
    })
    const findMatching = (pattern: RegExp) =>
      listings
        .flatMap(({ directory, names }) =>
          names.filter((name) => pattern.test(name)).map((name) => join(directory, name)),
        )
        .filter((path) => this.#isOwnDirectory(path))
    const listedRoots = new Set(findMatching(SPILL_ROOT))
    const configuredRoots = new Set(
      [spill && resolveIfExists(spill), ...records.map((record) => record.spill)].flatMap((path) => path ?? []),
    )
    const unlistedRoots = [...configuredRoots.difference(listedRoots)].filter(
      (path) => tryRead(() => this.#isOwnDirectory(path)) ?? true,
    )
    this.spillRoots = new Set([...listedRoots, ...unlistedRoots])
    this.outputDirectories = new Set(findMatching(OUTPUT_DIRECTORY))
    this.scratchDirectories = new Set(findMatching(SCRATCH_DIRECTORY))
  }

  /** Includes a path under each root that can't be listed, since the directory may exist there. */
  listSpillDirectories(id: string): string[] {
    this.#spillRootsInUse ??= [...this.spillRoots].filter((root) => this.#getListing(root)?.size !== 0)
    if (this.#spillRootsInUse.length === 0) return []
    const name = getSpillDirectoryName(id)
    return this.#spillRootsInUse.flatMap((root) => {
      const directory = join(root, name)
      return (this.#getListing(root)?.has(directory) ?? true) ? directory : []
    })
  }

  /** Lists the spill files of all sessions. Throws if a directory can't be listed. */
  listSpills(): string[] {
    const directories = [...this.spillRoots]
      .flatMap(listFiles)
      .flatMap((directory) => this.resolveSpillDirectory(directory) ?? [])
    return directories.flatMap(listFiles).filter((path) => readBirthTime(path) !== undefined)
  }

  /** Lists the output files of all sessions. Throws if a directory can't be listed. */
  listOutputs(): string[] {
    return [...this.outputDirectories]
      .flatMap(listFiles)
      .filter((path) => getOutputToken(path) && readBirthTime(path) !== undefined)
  }

  /**
   * Lists the output files that may have been created during `span`. An unlistable directory is returned instead of its
   * files.
   */
  listOutputsDuring(span: UnreportedSpan): string[] {
    return [...this.outputDirectories].flatMap((directory) => {
      // Each run of DSH creates its directory at its first command, so a newer directory belongs to a later run.
      const birthTime = statPath(directory)?.birthtimeMs
      if (birthTime && !isWithin(birthTime, { from: 0, to: span.startedBy })) return []
      const files = this.#getListing(directory)
      return files ? [...files].filter((path) => getOutputToken(path) && mayBeCreatedWithin(path, span)) : directory
    })
  }

  /** The canonical path, if it is a session's directory in one of DSH's spill roots. */
  resolveSpillDirectory(directory: string): string | undefined {
    if (!isLocal(directory) || !SPILL_DIRECTORY.test(basename(directory))) return undefined
    const root = resolveIfExists(dirname(directory))
    const canonicalDirectory = join(root, basename(directory))
    const isDshDirectory = this.spillRoots.has(root) || this.#isUnrecordedDshDirectory(root, SPILL_ROOT)
    return isDshDirectory && this.#isOwnDirectory(canonicalDirectory) ? canonicalDirectory : undefined
  }

  /** The canonical path, if it is directly inside a session's spill directory. */
  resolveSpill(path: string): string | undefined {
    const directory = basename(path).startsWith('.') ? undefined : this.resolveSpillDirectory(dirname(path))
    return directory && join(directory, basename(path))
  }

  /** The canonical path, if it is a regular file with DSH's name pattern in one of DSH's directories. */
  resolveOutput(path: string): string | undefined {
    if (!getOutputToken(path) || readBirthTime(path) === undefined) return undefined
    const directory = resolveIfExists(dirname(path))
    const isDshDirectory =
      this.outputDirectories.has(directory) || this.#isUnrecordedDshDirectory(directory, OUTPUT_DIRECTORY)
    return isDshDirectory ? join(directory, basename(path)) : undefined
  }

  /**
   * Rejects a symlink or another user's directory: the temp directory is shared, and anyone can create a link in it.
   */
  #isOwnDirectory(path: string): boolean {
    const stats = statPath(path)
    return stats !== undefined && stats.isDirectory() && (this.#ownerIds?.includes(stats.uid) ?? true)
  }

  /** Whether DSH created `directory` in a temp directory that no instance record names. */
  #isUnrecordedDshDirectory(directory: string, namePattern: RegExp): boolean {
    if (!namePattern.test(basename(directory)) || !this.#isOwnDirectory(directory)) return false
    return ((statPath(directory)?.mode ?? 0) & 0o777) === MKDTEMP_MODE
  }

  /** Returns `undefined` if the directory can't be listed. */
  #getListing(directory: string): Set<string> | undefined {
    if (!this.#listings.has(directory)) {
      const files = tryRead(() => listFiles(directory))
      this.#listings.set(directory, files && new Set(files))
    }
    return this.#listings.get(directory)
  }
}

import { mkdirSync, unlinkSync } from 'node:fs'
import { rmdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { SessionDirectory } from '../home/catalog.ts'
import { decodeId, encodeId, OWN_FILE_NAMES, type Paths, QUARANTINE_DIRECTORY } from '../home/layout.ts'
import { readHeader } from '../home/session-files.ts'
import { isSubagent } from '../sessions/families.ts'
import { getErrno, reportUnexpected } from '../util/errors.ts'
import {
  listEntries,
  makeDirectory,
  removeIfEmpty,
  removePathSync,
  retryWhileBusy,
  statPath,
  syncDirectory,
  trySetOwner,
} from '../util/files.ts'
import { hasNewerFormat, type Manifest, readManifest } from './manifest.ts'
import { moveDirectory, recoverMove } from './move.ts'

const BATCH_NAME_PATTERN = /^(purge|sweep)-\d+$/
/**
 * Matches the `s` of an id such as `session.jsonl`, to be escaped as `~0073`. That id is valid, but DSH would treat
 * `<batch>/session.jsonl` as a log, even though it is a directory.
 */
const LOG_NAME_INITIAL = /^s(?=ession.*\.jsonl)/

/** A session that is committed to deletion. Its directory in the quarantine is the durable record of that. */
export interface QuarantineEntry extends Readonly<Manifest> {
  readonly id: string
  readonly directory: string
  /** Stored in the batch directory's name: true for `purge-<n>`, false for `sweep-<n>`. */
  readonly includesSubagents: boolean
  /** Set only if this purge committed it: its original directory, if any, and whether DSH had it open. */
  readonly moved?: { from: SessionDirectory | undefined; wasOpen: boolean }
}

export interface OwnedEntry extends QuarantineEntry {
  /** The session whose receipt includes this entry: itself, or the requested ancestor. */
  readonly ownerId: string
  /** One of its subagents could not be committed, so the entry must stay for a retry. */
  readonly hasUncommittedSubagents: boolean
}

/**
 * Holds committed sessions in `<sessions>/.session-purge/<batch>/<id>/`. DSH scans for logs two levels below its root,
 * so it never lists these. The first batch directory is never removed, because it could not be recreated on a full
 * disk.
 */
export class Quarantine {
  readonly #paths: Paths
  /** How many purges are using each entry directory. Its path isn't reused until all have released it. */
  readonly #referenceCounts = new Map<string, number>()

  constructor(paths: Paths) {
    this.#paths = paths
  }

  get #root(): string {
    return join(this.#paths.sessions, QUARANTINE_DIRECTORY)
  }

  /**
   * Creates the first batch directory. Returns false, and creates nothing, if the sessions directory is empty: it may
   * be a mount point, and a sweep must still see it as empty.
   */
  prepare(): boolean {
    try {
      if (!listEntries(this.#paths.sessions).some((entry) => !entry.isFile())) return false
      this.#ensureBatchDirectory('purge-0')
    } catch {
      // The first purge retries, and reports the error.
    }
    return true
  }

  /** Finishes or rolls back the moves that a killed process left incomplete. */
  recoverMoves(): void {
    for (const entry of this.listEntries()) {
      if (!this.#referenceCounts.has(entry.directory) && !isNewerFormatEntry(entry)) {
        recoverMove(entry.directory, this.#paths.sessions)
      }
    }
  }

  listEntries(): QuarantineEntry[] {
    const batchDirectories = listEntries(this.#root).filter(
      (entry) => entry.isDirectory() && BATCH_NAME_PATTERN.test(entry.name),
    )
    return batchDirectories.flatMap(({ name: batchName }) =>
      listEntries(join(this.#root, batchName)).flatMap((entry) => {
        const id = entry.isDirectory() && decodeId(entry.name.replace(/^~0073/, 's'))
        const directory = join(entry.parentPath, entry.name)
        return id ? { id, directory, includesSubagents: batchName.startsWith('purge'), claims: [] } : []
      }),
    )
  }

  /** Retains and returns the unfinished entries of `ids` and of their subagents, each after its parent. */
  resumeEntries(ids: ReadonlySet<string>): { entries: QuarantineEntry[]; newerFormatIds: Set<string> } {
    const unfinishedEntries = this.listEntries()
    const newerFormatIds = new Set<string>()
    const supportedEntries: QuarantineEntry[] = []
    for (const entry of unfinishedEntries.some(({ id }) => ids.has(id)) ? unfinishedEntries : []) {
      if (isNewerFormatEntry(entry)) newerFormatIds.add(entry.id)
      else supportedEntries.push({ ...entry, ...readLineage(entry) })
    }
    const entriesByParentId = Map.groupBy(supportedEntries, ({ parentId }) => parentId)
    const resumedEntries = new Set(supportedEntries.filter(({ id }) => ids.has(id)))
    for (const { id } of resumedEntries) {
      for (const child of entriesByParentId.get(id) ?? []) resumedEntries.add(child)
    }
    for (const { directory } of resumedEntries) this.#retainDirectory(directory)
    return { entries: [...resumedEntries], newerFormatIds }
  }

  /** The commit: one rename, which is also the journal record. A session without a log gets an empty directory. */
  commitSession(session: Omit<QuarantineEntry, 'directory'>): QuarantineEntry {
    const name = encodeId(session.id).replace(LOG_NAME_INITIAL, '~0073')
    const prefix = session.includesSubagents ? 'purge' : 'sweep'
    const prepareEntryPath = (batchIndex: number) => join(this.#ensureBatchDirectory(`${prefix}-${batchIndex}`), name)
    let directory = prepareEntryPath(0)
    for (let batchIndex = 1; this.#referenceCounts.has(directory) || statPath(directory); batchIndex++) {
      directory = prepareEntryPath(batchIndex)
    }

    const from = session.moved?.from
    if (from && !from.link) moveDirectory(from.path, directory)
    else createPlaceholder(directory, from?.path)
    this.#retainDirectory(directory)
    return { ...session, directory }
  }

  releaseEntries(entries: QuarantineEntry[]): void {
    for (const { directory } of entries) {
      const remainingCount = (this.#referenceCounts.get(directory) ?? 1) - 1
      if (remainingCount > 0) this.#referenceCounts.set(directory, remainingCount)
      else this.#referenceCounts.delete(directory)
    }
  }

  #retainDirectory(directory: string): void {
    this.#referenceCounts.set(directory, (this.#referenceCounts.get(directory) ?? 0) + 1)
  }

  #ensureBatchDirectory(name: string): string {
    const batchDirectory = join(this.#root, name)
    makeDirectory(batchDirectory)
    return batchDirectory
  }
}

/** Creates an empty entry for a session that has no directory to move, and removes its link if it has one. */
function createPlaceholder(directory: string, linkPath: string | undefined): void {
  try {
    mkdirSync(directory, { mode: 0o700 })
    trySetOwner(directory)
    if (linkPath) unlinkSync(linkPath)
  } catch (error) {
    if (getErrno(error) === 'ENAMETOOLONG') return // DSH can't have stored a log under such an id either.
    removeIfEmpty(directory)
    throw error
  }
}

function isNewerFormatEntry({ directory }: QuarantineEntry): boolean {
  try {
    return hasNewerFormat(directory)
  } catch {
    return false // `finishPurge` reports an unreadable manifest when it processes the entry.
  }
}

function readLineage({ directory }: QuarantineEntry): Pick<QuarantineEntry, 'parentId' | 'createdAt'> {
  const header = readHeader(directory)
  if (header) return { parentId: isSubagent(header) ? header.parentSession : undefined, createdAt: header.createdAt }
  try {
    const { parentId, createdAt } = readManifest(directory) ?? {}
    return { parentId, createdAt }
  } catch {
    return {} // `finishPurge` reports an unreadable manifest when it processes the entry.
  }
}

/** Flushes the batch directories, so that the commits survive a power failure. An error doesn't undo them. */
export async function syncEntries(entries: QuarantineEntry[]): Promise<void> {
  const batchDirectories = new Set(entries.map(({ directory }) => dirname(directory)))
  await Promise.all(
    [...batchDirectories].map((batchDirectory) => syncDirectory(batchDirectory).catch(reportUnexpected)),
  )
}

/** Removes the entry's directory, which is the last step of a purge. */
export function closeEntry({ directory }: QuarantineEntry): Promise<void> {
  return retryWhileBusy(async () => {
    for (const name of OWN_FILE_NAMES) removePathSync(join(directory, name))
    // `rmdir` blocks on the disk, so use the asynchronous form, which a batch can run concurrently.
    await rmdir(directory).catch(() => removeIfEmpty(directory))
  })
}

import { randomUUID } from 'node:crypto'
import { dirname } from 'node:path'
import { distinctBy } from '../../util/collections.ts'
import {
  isInside,
  listEntries,
  removeAbandonedTempFiles,
  removePathSync,
  resolveRealPath,
  statPath,
} from '../../util/files.ts'
import { getOwnIdentity, mayBeRunning } from '../../util/processes.ts'
import { Queue } from '../../util/scheduling.ts'
import { hashSha256, type Paths } from '../layout.ts'
import { isCreatedByRun, TempDirectory } from '../temp-directory.ts'
import {
  getRecordDirectory,
  isFromOriginalHome,
  readInstanceRecords,
  rebaseRecord,
  type StoredRecord,
  writeInstanceRecord,
} from './records.ts'

/** The limit on records of ended runs that are retained only to locate their temp files. */
const MAX_TEMP_RECORDS = 100

/** Reading a member of `Paths` throws if DSH keeps that part in an unknown way. */
function resolveIfKnown(getPath: () => string | undefined): string | undefined {
  try {
    const path = getPath()
    return path && resolveRealPath(path)
  } catch {
    return undefined
  }
}

function mayExist(path: string): boolean {
  try {
    return statPath(path) !== undefined
  } catch {
    return true
  }
}

/** Returns one file from each run's directories, or `undefined` if a directory can't be listed. */
function sampleTempFiles(paths: Paths): string[] | undefined {
  try {
    const temp = new TempDirectory(paths)
    return [
      ...distinctBy(temp.listSpills(), (path) => dirname(dirname(path))),
      ...distinctBy(temp.listOutputs(), dirname),
    ]
  } catch {
    return undefined
  }
}

/** The records that no newer one replaces. Each process sees the same order, so concurrent pruning is safe. */
function selectRetained(records: StoredRecord[], paths: Paths, home: string): Set<StoredRecord> {
  const getOrigin = (record: StoredRecord) => (isFromOriginalHome(record, home) ? record.home : home)
  const selectNewest = (candidates: StoredRecord[], getKey: (record: StoredRecord) => unknown) =>
    distinctBy(candidates, (record) => JSON.stringify([getOrigin(record), record.profile, getKey(record)]))
  const getRoot = (record: StoredRecord) => rebaseRecord(record, home).sessions
  const mayHaveSessions = (record: StoredRecord) => {
    const root = getRoot(record)
    return root !== undefined && (mayExist(root) || !(record.isRootUnused || isInside(root, home)))
  }

  const tempFiles = sampleTempFiles(paths)
  const newestPerTemp = new Set(distinctBy(records, (record) => record.temp))
  const mayHaveTempFiles = (record: StoredRecord) =>
    (newestPerTemp.has(record) && mayExist(record.temp)) ||
    (tempFiles?.some((path) => isCreatedByRun(path, record)) ?? true)
  return new Set([
    ...selectNewest(records, () => undefined),
    ...selectNewest(records.filter(mayHaveSessions), getRoot),
    ...records.filter(mayHaveTempFiles).slice(0, MAX_TEMP_RECORDS),
  ])
}

/** This process's own instance record. */
export class Registration {
  readonly #paths: Paths
  readonly #writes = new Queue()
  #homeId?: string

  constructor(paths: Paths) {
    this.#paths = paths
  }

  /** Random, so it reveals nothing. A home keeps it when it is moved, and a copy gets its own. */
  getHomeId(): string {
    if (this.#homeId) return this.#homeId
    const home = resolveRealPath(this.#paths.home)
    const previous = readInstanceRecords(home).records.find((record) => !isFromOriginalHome(record, home))
    return (this.#homeId = previous?.homeId ?? randomUUID())
  }

  /** Resolves to the record's `isRootUnused`. Call it again with `hasSessions` once DSH has a session. */
  write(url: string | undefined, hasSessions = false): Promise<boolean> {
    return this.#writes.run(async () => {
      const paths = this.#paths
      const home = resolveRealPath(paths.home)
      const sessions = resolveIfKnown(() => paths.sessions)
      const { records } = readInstanceRecords(home)
      const isRootUnused =
        !hasSessions &&
        sessions !== undefined &&
        !isInside(sessions, home) &&
        listEntries(sessions).every((entry) => entry.isFile()) &&
        records.every((record) => record.sessions !== sessions || record.isRootUnused)
      const identity = getOwnIdentity()
      // The same name after a reload of the plugin, unless the sessions root has changed.
      const name = `${identity.startedAt}-${identity.pid}-${hashSha256(sessions ?? '').slice(0, 8)}`
      await writeInstanceRecord(name, {
        sequence: (records[0]?.sequence ?? 0) + 1,
        homeId: this.getHomeId(),
        home,
        profile: paths.profile,
        sessions,
        isRootUnused: isRootUnused || undefined,
        storages: resolveRealPath(paths.storages),
        attachments: resolveIfKnown(() => paths.attachments),
        searchIndex: resolveIfKnown(() => paths.searchIndex),
        temp: resolveRealPath(paths.temp),
        spill: resolveIfKnown(() => paths.spill),
        process: identity,
        url,
      })
      return isRootUnused
    })
  }

  /** Whether a second DSH may be using this home. Its events don't reach this process. */
  hasRunningPeer(): boolean {
    const home = resolveRealPath(this.#paths.home)
    const { records } = readInstanceRecords(home)
    return records.some(
      (record) =>
        record.process.pid !== process.pid && mayBeRunning(record.process) && !isFromOriginalHome(record, home),
    )
  }

  /** Resolves when no write is in progress. */
  waitForWrites(): Promise<void> {
    return this.#writes.run(() => {})
  }

  /** Removes the obsolete records of ended runs. An unreadable record is never removed. */
  pruneRecords(): void {
    const home = resolveRealPath(this.#paths.home)
    const { records } = readInstanceRecords(home)
    const endedRecords = records.filter((record) => !mayBeRunning(record.process))
    const retained = endedRecords.length > 0 ? selectRetained(records, this.#paths, home) : new Set()
    for (const record of endedRecords) if (!retained.has(record)) removePathSync(record.path)

    removeAbandonedTempFiles(getRecordDirectory(home))
  }
}

import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { listEntriesIfExists, isFileManagerArtifact, statPath } from '../util/files.ts'
import { readAt } from '../util/reading.ts'
import type { Paths } from './layout.ts'
import { getBirthTime } from './temp-directory.ts'

const SHA256_HEX = /^[0-9a-f]{64}$/

/** The longest delay between an upload's arrival in the store and its record in the session's log. */
export const UPLOAD_GRACE_MS = 30_000
const UPLOAD_POLL_MS = 250
const COMPARED_BYTES = 64 * 1024

export interface AbandonedUpload {
  path: string
  bytes: number
  birthTime: number
  /** Whether it was already hard-linked into the store when DSH was killed. */
  isPublished: boolean
}

/** Whether no process is writing the file: it predates this process, or is unchanged for `UPLOAD_GRACE_MS`. */
const isAbandoned = (path: string) =>
  (statPath(path)?.mtimeMs ?? Infinity) < Math.max(performance.timeOrigin, Date.now() - UPLOAD_GRACE_MS)

const readPrefix = (path: string, bytes: number) => readAt(path, Buffer.alloc(Math.min(bytes, COMPARED_BYTES)), 0)

const listRegularFiles = (directory: string) =>
  listEntriesIfExists(directory).flatMap((entry) =>
    entry.isFile() && !isFileManagerArtifact(entry.name) ? join(directory, entry.name) : [],
  )

/** The content-addressed store of uploads, which all sessions share. */
export class Attachments {
  readonly #paths: Paths

  constructor(paths: Paths) {
    this.#paths = paths
  }

  get #root(): string {
    return this.#paths.attachments
  }

  /**
   * Lists the files of one upload: an image or, on later DSH releases, a file and a hard link for each of its names,
   * followed by any interrupted upload of the same content.
   */
  listFiles(hash: string): string[] {
    if (!SHA256_HEX.test(hash)) return []
    const getBucketPaths = (store: string) => {
      const bucket = join(this.#root, store, hash.slice(0, 2))
      return statPath(bucket)?.isDirectory() ? [join(bucket, hash)] : []
    }
    const namedLinks = getBucketPaths('files').flatMap((directory) =>
      statPath(directory)?.isDirectory() ? listRegularFiles(directory) : [],
    )
    const stored = [...namedLinks, ...getBucketPaths('file-objects'), ...getBucketPaths('objects')].filter(statPath)
    const [completeFile] = stored
    const partialUploads = this.listAbandonedUploads().filter(
      ({ path, bytes }) => completeFile && readPrefix(path, bytes).equals(readPrefix(completeFile, bytes)),
    )
    return [...stored, ...partialUploads.map(({ path }) => path)]
  }

  /** Lists the hash of every upload in the store. */
  listHashes(): string[] {
    const buckets = ['objects', 'file-objects'].flatMap((store) => listEntriesIfExists(join(this.#root, store)))
    const files = buckets.flatMap((bucket) =>
      bucket.isDirectory() ? listRegularFiles(join(bucket.parentPath, bucket.name)) : [],
    )
    return files.map((path) => basename(path)).filter((name) => SHA256_HEX.test(name))
  }

  /** Lists the files that interrupted uploads left in the staging directory. */
  listAbandonedUploads(): AbandonedUpload[] {
    return listRegularFiles(join(this.#root, 'tmp'))
      .filter(isAbandoned)
      .flatMap((path) => {
        const stats = statPath(path)
        return stats?.size
          ? { path, bytes: stats.size, birthTime: getBirthTime(stats), isPublished: stats.nlink > 1 }
          : []
      })
  }

  isImage(path: string): boolean {
    return path.startsWith(join(this.#root, 'objects'))
  }

  /** Copies of images, resized for a model. Nothing on disk says which image one came from. */
  listDerivedImages(): string[] {
    return [this.#paths.attachmentCache, this.#root]
      .flatMap((root) => listEntriesIfExists(join(root, 'request-images')))
      .filter((bucket) => bucket.isDirectory())
      .flatMap((bucket) => listRegularFiles(join(bucket.parentPath, bucket.name)))
      .filter((path) => !path.endsWith('.tmp') || isAbandoned(path))
  }

  get wasUsed(): boolean {
    return this.getLastUploadTime() > 0
  }

  /** Whether an upload may be in the store, and not yet in its session's log. */
  hasRecentUpload(): boolean {
    return Date.now() - this.getLastUploadTime() < UPLOAD_GRACE_MS
  }

  /** Resolves when `hasRecentUpload` is false, or after `UPLOAD_GRACE_MS`. */
  async waitForUploads(): Promise<void> {
    const deadline = performance.now() + UPLOAD_GRACE_MS + UPLOAD_POLL_MS
    while (this.hasRecentUpload() && performance.now() < deadline) await setTimeout(UPLOAD_POLL_MS)
  }

  /** Every upload passes through the staging directory, even one whose content the store already has. */
  getLastUploadTime(): number {
    return statPath(join(this.#root, 'tmp'))?.mtimeMs ?? 0
  }
}

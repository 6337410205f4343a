import { lstatSync, type Stats, statfsSync } from 'node:fs'
import { tryRead } from './errors.ts'

/** File timestamps are coarse: two changes that are less than this apart may get the same `ctime`. */
const TIMESTAMP_RESOLUTION_MS = 100

/**
 * The `statfs` types of the Linux file systems that update `ctime` on every change, including one to a directory's
 * entries: ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. FAT, network shares and FUSE may not.
 */
const RELIABLE_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630])

type FileVersion = Pick<Stats, 'dev' | 'ino' | 'ctimeMs'>

const isSameVersion = (cached: FileVersion | undefined, current: FileVersion | undefined) =>
  current !== undefined &&
  cached?.dev === current.dev &&
  cached.ino === current.ino &&
  cached.ctimeMs === current.ctimeMs

/** Ignores any error: the read that follows fails with the same one, and its caller handles it. */
const tryStat = (path: string) => tryRead(() => lstatSync(path, { throwIfNoEntry: false }))

const hasReliableTimestamps = (path: string) => tryRead(() => RELIABLE_FILE_SYSTEMS.has(statfsSync(path).type)) ?? false

/** Whether any later change will produce a different `ctime`, which no program can set back. */
function isChangeDetectable(stats: Stats): boolean {
  const hasWholeSeconds = stats.ctimeMs % 1000 === 0
  return !stats.isSymbolicLink() && !hasWholeSeconds && Date.now() - stats.ctimeMs >= TIMESTAMP_RESOLUTION_MS
}

/**
 * Caches a value read from a file or a directory listing. Each `get` validates it with `lstat`, which takes a quarter
 * of the time of a listing. If validity is uncertain, the value is read again.
 */
export class StatCache<Value> {
  readonly #path: string
  readonly #read: (path: string) => Value
  #cached?: FileVersion & { value: Value }
  /** Once false, `get` skips the `lstat` and always reads. */
  #isCacheable = process.platform === 'linux'

  constructor(path: string, read: (path: string) => Value) {
    this.#path = path
    this.#read = read
  }

  /** Whether `value` is the cached value and is still valid. It never calls `read`. */
  isCurrent(value: Value): boolean {
    return this.#cached?.value === value && isSameVersion(this.#cached, tryStat(this.#path))
  }

  get(): Value {
    const stats = this.#isCacheable ? tryStat(this.#path) : undefined
    if (this.#cached && isSameVersion(this.#cached, stats)) return this.#cached.value
    this.#cached = undefined
    if (!stats || !isChangeDetectable(stats)) return this.#read(this.#path)
    this.#isCacheable = hasReliableTimestamps(this.#path)
    const value = this.#read(this.#path)
    if (this.#isCacheable) this.#cached = { dev: stats.dev, ino: stats.ino, ctimeMs: stats.ctimeMs, value }
    return value
  }
}

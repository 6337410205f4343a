import { randomUUID } from 'node:crypto'
import {
  chmodSync,
  type Dirent,
  lchownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { open, rename, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { getErrno, isMissing } from './errors.ts'

const RETRY_DELAYS_MS = [10, 40, 150, 300]
/** A write takes far less than this, so an older temp file was left by a killed process. */
const ABANDONED_WRITE_MS = 60_000

type Owner = Pick<Stats, 'uid' | 'gid'>

/** Returns `undefined` if the path does not exist. Any other error is rethrown, since it does not prove absence. */
export function readIfExists<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    return ignoreMissing(error)
  }
}

export function ignoreMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error
}

/** Describes the path itself, never the target of a link. */
export const statPath = (path: string): Stats | undefined =>
  readIfExists(() => lstatSync(path, { throwIfNoEntry: false }))

export const listEntries = (directory: string): Dirent[] =>
  readIfExists(() => readdirSync(directory, { withFileTypes: true })) ?? []

export const listNames = (directory: string): string[] => readIfExists(() => readdirSync(directory)) ?? []

/** For a directory that is usually absent: an `lstat` costs a tenth of a `readdir` that throws. */
export const listEntriesIfExists = (directory: string): Dirent[] => (statPath(directory) ? listEntries(directory) : [])

export const listNamesIfExists = (directory: string): string[] => listEntriesIfExists(directory).map(({ name }) => name)

/** Changes whenever the file is written or replaced. */
export const getFileRevision = (stats: Stats): string => `${stats.ino}:${stats.size}:${stats.mtimeMs}`

export function getPathSize(path: string): number {
  const stats = statPath(path)
  if (!stats?.isDirectory()) return stats?.size ?? 0
  return listNames(path).reduce((bytes, name) => bytes + getPathSize(join(path, name)), 0)
}

/** Retries on EBUSY and EPERM: virus scanners and indexers lock files briefly, mostly on Windows. */
export async function retryWhileBusy<Value>(operation: () => Value | Promise<Value>): Promise<Value> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await operation()
    } catch (error) {
      if (!['EBUSY', 'EPERM'].includes(getErrno(error) ?? '')) throw error
      await setTimeout(delay)
    }
  }
  return operation()
}

/** Removes a file or a tree. A link is unlinked, never followed. */
export const removePath = (path: string): Promise<void> =>
  retryWhileBusy(() => rm(path, { recursive: true, force: true }))

/** Synchronous `removePath`. It avoids `rmSync`, which on Windows does nothing, or aborts, on some Node releases. */
export function removePathSync(path: string): void {
  const stats = statPath(path)
  if (!stats) return
  if (stats.isDirectory()) {
    for (const name of listNames(path)) removePathSync(join(path, name))
    return readIfExists(() => rmdirSync(path))
  }
  // On Windows, some file systems reject unlinking a read-only file.
  if (process.platform === 'win32' && stats.isFile()) chmodSync(path, 0o600)
  readIfExists(() => unlinkSync(path))
}

/** Metadata files that Finder and Explorer create in any directory that they display. */
export const isFileManagerArtifact = (name: string): boolean => ['.DS_Store', 'Thumbs.db', 'desktop.ini'].includes(name)

export function removeIfEmpty(directory: string): void {
  try {
    rmdirSync(directory)
  } catch (error) {
    if (!['ENOTEMPTY', 'EEXIST'].includes(getErrno(error) ?? '')) return ignoreMissing(error)
    const names = listNames(directory)
    if (names.length === 0 || !names.every(isFileManagerArtifact)) return
    for (const name of names) removePathSync(join(directory, name))
    removeIfEmpty(directory)
  }
}

/** Makes the renames in `directory` durable across a power failure. */
export async function syncDirectory(directory: string): Promise<void> {
  if (process.platform === 'win32') return // Windows can't open a directory.
  const handle = await open(directory, 'r')
  await handle.sync().finally(() => handle.close())
}

/**
 * Ownership matters only under root: no other user can change it, or create a file that the directory's owner can't
 * read.
 */
const isRoot = () => process.geteuid?.() === 0

function setOwner(path: string, { uid, gid }: Owner): void {
  const current = isRoot() ? lstatSync(path) : undefined
  if (current && (current.uid !== uid || current.gid !== gid)) lchownSync(path, uid, gid)
}

/** Sets the owner of a new file or directory. `owner` defaults to the owner of its parent directory. */
export function trySetOwner(path: string, owner?: Owner): void {
  try {
    if (isRoot()) setOwner(path, owner ?? statSync(dirname(path)))
  } catch (error) {
    // A network share, FAT or a user namespace may reject `chown`. The mount then determines the owner.
    if (!['EPERM', 'EINVAL', 'ENOTSUP'].includes(getErrno(error) ?? '')) throw error
  }
}

/** Gives each file in the tree `copy` the owner of its counterpart in `source`. */
export function copyOwners(source: string, copy: string): void {
  const stats = lstatSync(source)
  trySetOwner(copy, stats)
  for (const name of stats.isDirectory() ? listNames(source) : []) copyOwners(join(source, name), join(copy, name))
}

/** Creates a directory and its missing ancestors with mode 0700. `owner` defaults to the owner of each one's parent. */
export function makeDirectory(path: string, owner?: Owner): void {
  if (statPath(path)) return
  // Stop at the root, which does not exist either if the drive is absent.
  if (dirname(path) !== path) makeDirectory(dirname(path), owner)
  // Recursive, so that it is no error if another process has just made it.
  mkdirSync(path, { recursive: true, mode: 0o700 })
  trySetOwner(path, owner)
}

/**
 * Call it before writing a new file. Under root it creates the file empty, with `owner` or else its directory's owner,
 * so that a kill during the write leaves nothing that the owner can't read.
 */
export function prepareFile(path: string, owner?: Owner): void {
  const expected = isRoot() ? (owner ?? statSync(dirname(path))) : undefined
  if (!expected || (expected.uid === 0 && expected.gid === process.getegid?.())) return
  writeFileSync(path, '', { mode: 0o600 })
  if (owner) setOwner(path, owner)
  else trySetOwner(path)
}

/**
 * Replaces a file atomically, and preserves its owner and mode. The temp file is named like DSH's own, so one that a
 * kill leaves behind is handled as any other stale copy.
 */
export async function replaceFile(path: string, text: string): Promise<void> {
  const tempPath = join(dirname(path), `.${randomUUID()}.tmp`)
  try {
    const stats = statPath(path)
    const replaced = stats?.isFile() ? stats : undefined
    prepareFile(tempPath, replaced)
    await writeFile(tempPath, text, { mode: 0o600, flush: true })
    if (replaced && replaced.mode !== statPath(tempPath)?.mode) chmodSync(tempPath, replaced.mode & 0o777)
    await retryWhileBusy(() => rename(tempPath, path))
  } catch (error) {
    await removePath(tempPath)
    throw error
  }
  await syncDirectory(dirname(path))
}

/** Removes the temp files that an interrupted `replaceFile` left in `directory`. */
export function removeAbandonedTempFiles(directory: string): void {
  for (const name of listNamesIfExists(directory).filter((name) => name.endsWith('.tmp'))) {
    const path = join(directory, name)
    if (Date.now() - (statPath(path)?.mtimeMs ?? 0) > ABANDONED_WRITE_MS) removePathSync(path)
  }
}

/** Resolves the symlinks in an absolute path, even if its last segments don't exist. */
export function resolveRealPath(path: string): string {
  const realPath = readIfExists(() => realpathSync(path))
  return realPath ?? (dirname(path) === path ? path : join(resolveRealPath(dirname(path)), basename(path)))
}

/** Returns `device:inode`, which is equal for every path to one file, even through a link or a mount. */
export function getFileIdentity(path: string): string | undefined {
  const stats = readIfExists(() => statSync(path, { bigint: true }))
  return stats && `${stats.dev}:${stats.ino}`
}

/** Also true if `path` is `directory` itself. */
export function isInside(path: string, directory: string): boolean {
  const relativePath = relative(directory, path)
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath)
}

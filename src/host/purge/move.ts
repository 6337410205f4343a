// Moves a session's directory into the quarantine, normally with one rename. A directory in a lower layer of overlayfs,
// or on another device, can't be renamed (EXDEV), and is moved file by file. Until that finishes, a marker file in the
// quarantine entry holds the relative path of the source directory.
import { copyFileSync, mkdirSync, readFileSync, renameSync, unlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { MOVE_MARKER_NAME } from '../home/layout.ts'
import { readHeader } from '../home/session-files.ts'
import { listLogs } from '../log/format.ts'
import { getErrno } from '../util/errors.ts'
import { listNames, prepareFile, removePathSync, statPath, trySetOwner } from '../util/files.ts'
import { readManifest } from './manifest.ts'

/** If it throws, the session is intact. */
export function moveDirectory(from: string, to: string): void {
  try {
    return renameSync(from, to)
  } catch (error) {
    if (getErrno(error) !== 'EXDEV') throw error
  }
  mkdirSync(to, { mode: 0o700 })
  try {
    trySetOwner(to)
    prepareFile(join(to, MOVE_MARKER_NAME))
    writeFileSync(join(to, MOVE_MARKER_NAME), relative(to, from), { mode: 0o600, flush: true })
    // Moving the log that DSH reads is the commit.
    const [logPath] = listLogs(from)
    if (logPath) moveFile(logPath, to)
  } catch (error) {
    if (listLogs(to).length === 0) {
      removePathSync(to)
      throw error
    }
  }
  moveRemainingFiles(from, to)
}

/** Recovers an interrupted move: finishes it if it reached the commit, and otherwise rolls it back. */
export function recoverMove(entryDirectory: string, sessionsRoot: string): void {
  const markerPath = join(entryDirectory, MOVE_MARKER_NAME)
  if (!statPath(markerPath)?.isFile()) return
  const manifest = readManifest(entryDirectory)
  if (listLogs(entryDirectory).length === 0 && !manifest) return removePathSync(entryDirectory)
  const from = join(entryDirectory, readFileSync(markerPath, 'utf8'))
  const { createdAt } = readHeader(from) ?? {}
  const isSameSession = createdAt === undefined || createdAt === (readHeader(entryDirectory) ?? manifest)?.createdAt
  if (dirname(dirname(from)) === sessionsRoot && basename(from) === basename(entryDirectory) && isSameSession) {
    moveRemainingFiles(from, entryDirectory)
  }
}

function moveFile(path: string, directory: string): void {
  const targetPath = join(directory, basename(path))
  try {
    renameSync(path, targetPath)
  } catch (error) {
    if (getErrno(error) !== 'EXDEV' || !statPath(path)?.isFile()) throw error
    const tempPath = join(directory, 'arriving')
    prepareFile(tempPath, statPath(path))
    copyFileSync(path, tempPath)
    renameSync(tempPath, targetPath)
    unlinkSync(path)
  }
}

function moveRemainingFiles(from: string, to: string): void {
  try {
    for (const name of listNames(from)) {
      try {
        moveFile(join(from, name), to)
      } catch {
        // The file is moved only so that the receipt counts it. It is removed with `from` below.
      }
    }
    removePathSync(from)
    unlinkSync(join(to, MOVE_MARKER_NAME))
  } catch {
    // The commit is still valid, and the recreated-logs trace reports the remaining directory.
  }
}

// Reads a DSH's files without any of the plugin's code, so that the tests don't share its bugs.
import { createHash } from 'node:crypto'
import { type Dirent, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { constants, zstdDecompressSync } from 'node:zlib'

export interface Directories {
  root: string
  home: string
  tmp: string
}

function readEntries(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
  } catch (error) {
    if (existsSync(directory)) throw error
    return [] // It was never made, or a purge in the background has just removed it.
  }
}

export function listFiles(directory: string): string[] {
  return readEntries(directory).flatMap((entry) => {
    const path = join(directory, entry.name)
    return entry.isDirectory() ? listFiles(path) : entry.isFile() ? [path] : []
  })
}

/** The compressed frames of a zstd log (RFC 8878, section 3.1.1). The last may be truncated, as DSH is writing it. */
export function splitFrames(path: string): Buffer[] {
  const log = readFileSync(path)
  const frames = []
  for (let start = 0, end = 0; start < log.length; start = end) {
    if (log.readUInt32BE(start) !== 0x28b52ffd) throw new Error(`No zstd frame starts at byte ${start} of ${path}`)
    const flags = log[start + 4]!
    const contentSizeBytes = flags >> 6 ? 2 ** (flags >> 6) : 0
    end = start + 5 + [0, 1, 2, 4][flags & 3]! + (flags & 0x20 ? contentSizeBytes || 1 : contentSizeBytes + 1)
    for (let isLastBlock = false; !isLastBlock;) {
      const blockHeader = end + 3 <= log.length ? log.readUIntLE(end, 3) : 1
      isLastBlock = blockHeader % 2 === 1
      end += 3 + ((blockHeader & 6) === 2 ? 1 : blockHeader >> 3)
    }
    if (flags & 4) end += 4
    frames.push(log.subarray(start, end))
  }
  return frames
}

/** The decoded frames of a zstd log. */
export const readFrames = (path: string): Buffer[] =>
  splitFrames(path).map((frame) => zstdDecompressSync(frame, { finishFlush: constants.ZSTD_e_flush }))

export const readDecoded = (path: string): Buffer =>
  path.endsWith('.zstd') ? Buffer.concat(readFrames(path)) : readFileSync(path)

/** The plugin's own code has many of the words that tests use as markers. */
const INSTALLED_CODE = join('node_modules', 'dsh-session-purge', 'lib')

const listDataFiles = ({ home, tmp }: Directories) =>
  [...listFiles(home), ...listFiles(tmp)].filter((path) => !path.includes(INSTALLED_CODE))

/** Every file in the home and the temp directory whose path or content has the text, relative to `root`. */
export function searchDisk(directories: Directories, text: string): string[] {
  const containsText = (path: string) => {
    try {
      return path.includes(text) || readDecoded(path).includes(text)
    } catch (error) {
      if (existsSync(path)) throw error
      return false // One of DSH's temp files, renamed since it was listed.
    }
  }
  return listDataFiles(directories)
    .filter(containsText)
    .map((path) => relative(directories.root, path))
}

/** The SHA-256 of each file under these directories. */
export function hashFiles(...directories: string[]): Record<string, string> {
  const hashFile = (path: string) => createHash('sha256').update(readFileSync(path)).digest('hex')
  return Object.fromEntries(directories.flatMap(listFiles).map((path) => [path, hashFile(path)]))
}

export function getSessionDirectory({ home }: Directories, name: string): string {
  const root = join(home, 'sessions')
  const directory = readdirSync(root)
    .map((project) => join(root, project, name))
    .find(existsSync)
  if (!directory) throw new Error(`No session directory is named ${name}`)
  return directory
}

export const getLogPath = (directories: Directories, name: string) =>
  join(getSessionDirectory(directories, name), 'session.jsonl.zstd')

export const getStorePath = ({ home }: Directories, name: string) => join(home, 'storages', `${name}.json`)

export const readStore = (directories: Directories, name: string) =>
  JSON.parse(readFileSync(getStorePath(directories, name), 'utf8'))

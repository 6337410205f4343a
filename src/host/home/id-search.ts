// Searches files of unknown format for session ids.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readLog } from '../log/lines.ts'
import { isCompressed } from '../log/zstd.ts'
import { append } from '../util/collections.ts'
import { listEntries, statPath } from '../util/files.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { encodeId, hashSha256 } from './layout.ts'

const MAX_ENTRIES = 5000
const MAX_BYTES = 32 * 1024 * 1024
/** A file up to this size is read synchronously, which is faster than a stream. */
const SMALL_FILE_BYTES = 256 * 1024

/** Directories of installed code and models, by name. */
const PACKAGE_DIRECTORIES = new Set([
  'node_modules',
  '.plugin-manager',
  '.plugin-market',
  'dsh-runtimes',
  'speech-to-text',
])

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g
const HASH_PREFIX = /(?<![0-9a-f])[0-9a-f]{12}/g
/** A shorter id could be any word, so it counts only in quotes, or as a whole name. */
const MIN_DISTINCTIVE_LENGTH = 12
/** More than the longest id, escaped. */
const OVERLAP_BYTES = 2048

export interface IdSearchResult {
  /** The ids found in each file or directory, by path. */
  idsByPath: Map<string, Set<string>>
  /** The paths that exceeded `MAX_ENTRIES` or `MAX_BYTES`, or couldn't be read. */
  unsearchedPaths: string[]
}

/** Finds any number of ids in one pass, since nearly all of them end in a UUID. */
class IdMatcher {
  readonly #ids: string[]
  readonly #byUuid = new Map<string, string[]>()
  readonly #nonUuidIds: { id: string; quoted: Buffer; name: string }[] = []
  #byHash?: Map<string, string>

  constructor(ids: string[]) {
    this.#ids = ids
    for (const id of ids) {
      const uuid = id.match(UUID)?.at(-1)
      const json = JSON.stringify(id)
      const quoted = Buffer.from(id.length < MIN_DISTINCTIVE_LENGTH ? json : json.slice(1, -1))
      if (uuid && [uuid, `session-${uuid}`].includes(id)) append(this.#byUuid, uuid, id)
      else this.#nonUuidIds.push({ id, quoted, name: encodeId(id) })
    }
  }

  findInBytes(bytes: Buffer): string[] {
    const nonUuidMatches = this.#nonUuidIds.filter(({ quoted }) => bytes.includes(quoted)).map(({ id }) => id)
    return [...this.#findByUuid(bytes.toString('latin1')), ...nonUuidMatches]
  }

  /** Also matches a prefix of an id's SHA-256, which DSH uses in some file names. */
  findInName(fileName: string): string[] {
    const stem = fileName.replace(/\.\w+$/, '')
    const nonUuidMatches = this.#nonUuidIds.filter(({ name }) =>
      name.length < MIN_DISTINCTIVE_LENGTH ? name === stem || name === fileName : fileName.includes(name),
    )
    const hashMatches = (fileName.match(HASH_PREFIX) ?? []).flatMap((prefix) => {
      this.#byHash ??= new Map(this.#ids.map((id) => [hashSha256(id).slice(0, prefix.length), id]))
      return this.#byHash.get(prefix) ?? []
    })
    return [...this.#findByUuid(fileName), ...nonUuidMatches.map(({ id }) => id), ...hashMatches]
  }

  #findByUuid(text: string): string[] {
    return (text.match(UUID) ?? []).flatMap((uuid) => this.#byUuid.get(uuid) ?? [])
  }
}

/** Searches names breadth-first, then contents with the smallest files first. It follows no link. */
export async function searchForIds(
  ids: string[],
  roots: string[],
  skippedPaths: ReadonlySet<string>,
): Promise<IdSearchResult> {
  const matcher = new IdMatcher(ids)
  const { idsByPath: naming, unsearchedPaths: unsearched, files } = await searchNames(matcher, roots, skippedPaths)
  let remainingBytes = MAX_BYTES
  for (const { path, size } of files.toSorted((a, b) => a.size - b.size)) {
    const result = size <= remainingBytes ? await searchBytes(matcher, path, size, remainingBytes) : undefined
    if (result?.ids.size) naming.set(path, result.ids)
    else if (!result?.isComplete) unsearched.push(path)
    remainingBytes -= result?.byteCount ?? 0
    await yieldIfDue()
  }
  return { idsByPath: naming, unsearchedPaths: unsearched }
}

async function searchNames(matcher: IdMatcher, roots: string[], skippedPaths: ReadonlySet<string>) {
  const result: IdSearchResult = { idsByPath: new Map(), unsearchedPaths: [] }
  const files: { path: string; size: number }[] = []
  const paths = [...roots]
  for (const path of paths) {
    const name = basename(path)
    if (skippedPaths.has(path) || PACKAGE_DIRECTORIES.has(name)) continue
    try {
      const matchedIds = matcher.findInName(name)
      const stats = statPath(path)
      if (stats && matchedIds.length > 0) result.idsByPath.set(path, new Set(matchedIds))
      else if (stats?.isFile()) files.push({ path, size: stats.size })
      else if (stats?.isDirectory()) {
        const entries = listEntries(path)
        if (paths.length + entries.length > MAX_ENTRIES) result.unsearchedPaths.push(path)
        else paths.push(...entries.map((entry) => join(path, entry.name)))
      }
    } catch {
      result.unsearchedPaths.push(path)
    }
    await yieldIfDue()
  }
  return { ...result, files }
}

async function searchBytes(matcher: IdMatcher, path: string, size: number, remainingBytes: number) {
  const result = { ids: new Set<string>(), byteCount: 0, isComplete: true }
  let tail: Buffer = Buffer.alloc(0)
  try {
    const isSmall = size <= SMALL_FILE_BYTES && !isCompressed(path)
    for await (const chunk of isSmall ? [readFileSync(path)] : readLog(path, () => (result.isComplete = false))) {
      const bytes = Buffer.concat([tail, chunk])
      for (const id of matcher.findInBytes(bytes)) result.ids.add(id)
      tail = bytes.subarray(-OVERLAP_BYTES)
      result.byteCount += chunk.length
      if (result.byteCount > remainingBytes) return { ...result, isComplete: false }
    }
    return result
  } catch {
    return { ...result, isComplete: statPath(path) === undefined } // A file that was removed meanwhile contains no id.
  }
}

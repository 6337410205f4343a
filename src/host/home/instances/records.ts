// The instance records, `<home>/session-purge/instances/*.json`: the paths that each run of DSH actually used. Only its
// own process writes a record, and only by an atomic replace, so two DSH processes need no lock.
import { readFileSync } from 'node:fs'
import { isAbsolute, join, relative } from 'node:path'
import * as z from 'zod/mini'
import { getErrno, isMissing, RequestError, toRequestError } from '../../util/errors.ts'
import { getFileIdentity, isInside, listNamesIfExists, makeDirectory, replaceFile, statPath } from '../../util/files.ts'
import { parseJsonObject } from '../../util/json.ts'
import { StatCache } from '../../util/stat-cache.ts'
import { PLUGIN_DIRECTORY } from '../layout.ts'

const FORMAT_VERSION = 1
const MAX_RECORD_BYTES = 64 * 1024
const MAX_READ_ATTEMPTS = 5

const absolutePathSchema = z.string().check(z.refine((value) => isAbsolute(value) && !value.includes('\0')))

const recordSchema = z.object({
  /** One more than the highest that its writer saw. Unlike a timestamp, it survives a clock that was set back. */
  sequence: z.int(),
  homeId: z.string(),
  home: absolutePathSchema,
  profile: z.optional(z.string()),
  /** Missing if that DSH didn't keep each session in a directory. */
  sessions: z.optional(absolutePathSchema),
  /** The sessions root has never had a session, so its absence doesn't mean an unmounted drive. */
  isRootUnused: z.optional(z.boolean()),
  storages: absolutePathSchema,
  attachments: z.optional(absolutePathSchema),
  searchIndex: z.optional(absolutePathSchema),
  temp: absolutePathSchema,
  spill: z.optional(absolutePathSchema),
  process: z.object({ pid: z.int().check(z.minimum(1)), startedAt: z.number(), startToken: z.string() }),
  url: z.optional(z.string()),
})

export type InstanceRecord = z.infer<typeof recordSchema>

export interface StoredRecord extends InstanceRecord {
  path: string
}

export interface InstanceRecords {
  /** Newest first. */
  records: StoredRecord[]
  /** One for each unreadable record. If there is any, `records` may lack a directory or a process. */
  errors: RequestError[]
}

export const getRecordDirectory = (home: string): string => join(home, PLUGIN_DIRECTORY, 'instances')

function parseRecordFile(path: string): StoredRecord {
  const stats = statPath(path)
  const isReadable = !stats || (stats.isFile() && stats.size <= MAX_RECORD_BYTES)
  const stored = isReadable ? parseJsonObject<{ format: number }>(readFileSync(path, 'utf8')) : undefined
  const record = stored?.format === FORMAT_VERSION ? recordSchema.safeParse(stored).data : undefined
  if (record) return { ...record, path }
  const message =
    Number(stored?.format) > FORMAT_VERSION
      ? 'A newer release of the plugin wrote an instance record, which may name other sessions. Update the plugin.'
      : 'An instance record is damaged, and may name other sessions. Remove it, then start each profile once.'
  throw new RequestError('storage-unreadable', message, { path })
}

/** By path, for the files of the last listing. */
let cachedFiles = new Map<string, StatCache<StoredRecord>>()

function readListedRecords(directory: string): InstanceRecords {
  const paths = listNamesIfExists(directory).flatMap((name) =>
    /^[^.].*\.json$/.test(name) ? join(directory, name) : [],
  )
  cachedFiles = new Map(paths.map((path) => [path, cachedFiles.get(path) ?? new StatCache(path, parseRecordFile)]))
  const result: InstanceRecords = { records: [], errors: [] }
  for (const file of cachedFiles.values()) {
    try {
      result.records.push(file.get())
    } catch (error) {
      if (isMissing(error)) throw error
      result.errors.push(toRequestError('storage-unreadable', error))
    }
  }
  result.records.sort((a, b) => b.sequence - a.sequence || (a.path < b.path ? 1 : -1))
  return result
}

/** Never throws. Includes the records that were copied or moved here with the home: see `rebaseRecord`. */
export function readInstanceRecords(home: string): InstanceRecords {
  for (let attempt = 1; ; attempt++) {
    try {
      return readListedRecords(getRecordDirectory(home))
    } catch (error) {
      // A record is pruned after its successor is written, and the listing may predate that successor.
      if (getErrno(error) === 'ENOENT' && attempt < MAX_READ_ATTEMPTS) continue
      return { records: [], errors: [toRequestError('storage-unreadable', error)] }
    }
  }
}

export async function writeInstanceRecord(name: string, record: InstanceRecord): Promise<void> {
  const directory = getRecordDirectory(record.home)
  makeDirectory(directory)
  await replaceFile(join(directory, `${name}.json`), `${JSON.stringify({ format: FORMAT_VERSION, ...record })}\n`)
}

/** The record as it applies to `home`: what was inside the recorded home was copied or moved with it. */
export function rebaseRecord<Stored extends InstanceRecord>(record: Stored, home: string): Stored {
  if (record.home === home) return record
  const rebased = { ...record }
  for (const key of ['sessions', 'storages', 'attachments', 'searchIndex', 'spill'] as const) {
    const path = record[key]
    if (path && isInside(path, record.home)) rebased[key] = join(home, relative(record.home, path))
  }
  return rebased
}

/** Whether the record was copied from another home that still exists. Also true if that can't be checked. */
export function isFromOriginalHome(record: InstanceRecord, home: string): boolean {
  if (record.home === home) return false
  try {
    const identity = getFileIdentity(record.home)
    return identity !== undefined && identity !== getFileIdentity(home)
  } catch {
    return true
  }
}

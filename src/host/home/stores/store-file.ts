// Reads and edits DSH's JSON store files, and finds their temp copies. DSH replaces a store by writing a temp file
// beside it and renaming that, so a kill in between leaves the copy behind.
import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { StepError } from '../../util/errors.ts'
import { ignoreMissing, listEntriesIfExists, readIfExists, replaceFile } from '../../util/files.ts'
import { parseJsonObject } from '../../util/json.ts'
import { yieldIfDue } from '../../util/scheduling.ts'
import type { Paths } from '../layout.ts'
import { PROJECTION_CACHE } from './tables.ts'

const TEMP_FILE = /^\.[0-9a-f-]{36}\.tmp$/

// A temp copy may be truncated anywhere, so it is matched rather than parsed. A per-record file has `createdAt` but no
// id.
const NAME_PATTERN = /^ *"createdAt": (\d+)|(?:^( *)|: )("(?:[^"\\\n]|\\.){1,1200}")/gm
const SESSION_LIST_KEY = /^"(?:sessions|sessionIds|archivedSessionIds|pinnedSessionIds)"$/

export interface StoreDocument<Row, Global = unknown> {
  global: Global
  tables: Record<string, Record<string, Row> | undefined>
}

function parseStoreFile<Row, Global>(path: string, text: string | undefined) {
  if (text === undefined) return undefined
  const document = parseJsonObject<StoreDocument<Row, Global>>(text)
  if (!document) throw new StepError("One of DSH's storage files is not valid JSON.", path)
  return document
}

/** Returns `undefined` if the file does not exist. */
export const readStoreFile = async <Row, Global>(path: string) =>
  parseStoreFile<Row, Global>(path, await readFile(path, 'utf8').catch(ignoreMissing))

/** For a store that is always small, where a synchronous read is faster than the thread pool. */
export function readSmallStoreFile<Row, Global>(path: string) {
  const text = readIfExists(() => readFileSync(path, 'utf8'))
  return parseStoreFile<Row, Global>(path, text)
}

/** Keeps every other row and field as it is. While DSH has the store open, call it in that store's write queue. */
export async function editStoreFile<Row, Global>(
  path: string,
  edit: (document: Partial<StoreDocument<Row, Global>>) => void,
): Promise<void> {
  const document = await readStoreFile<Row, Global>(path)
  if (!document) return
  const before = JSON.stringify(document, null, 2)
  edit(document)
  const after = JSON.stringify(document, null, 2)
  if (after !== before) await replaceFile(path, `${after}\n`)
}

export const deleteFromStoreFile = (path: string, table: string, keys: string[]): Promise<void> =>
  editStoreFile(path, ({ tables }) => {
    for (const key of keys) delete tables?.[table]?.[key]
  })

export interface TempCopy {
  path: string
  bytes: number
  /** Every key and string in it, JSON-encoded, and every `createdAt` value. */
  names: Set<string>
  /** The names that are members of one of DSH's session lists. */
  sessionNames: Set<string>
}

/** Lists the temp copies beside the stores and, on later DSH releases, among the projection cache's record files. */
export function listTempCopies({ storages }: Paths): string[] {
  return [storages, join(storages, PROJECTION_CACHE.domain, PROJECTION_CACHE.table)]
    .flatMap(listEntriesIfExists)
    .filter((entry) => entry.isFile() && TEMP_FILE.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
}

export async function readTempCopy(path: string): Promise<TempCopy> {
  const contents = await readFile(path).catch(ignoreMissing)
  const copy: TempCopy = { path, bytes: contents?.length ?? 0, names: new Set(), sessionNames: new Set() }
  const lastKeyByIndent = new Map<number, string>()
  for (const [, createdAt, indent, quoted] of contents?.toString().matchAll(NAME_PATTERN) ?? []) {
    copy.names.add(quoted ?? createdAt ?? '')
    if (indent !== undefined && quoted) {
      if (SESSION_LIST_KEY.test(lastKeyByIndent.get(indent.length - 2) ?? '')) copy.sessionNames.add(quoted)
      lastKeyByIndent.set(indent.length, quoted)
    }
    await yieldIfDue()
  }
  return copy
}

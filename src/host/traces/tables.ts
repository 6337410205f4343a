// The traces of DSH's tables of per-session rows: the projection cache, feedback and schedules.
import { deleteFromStoreFile } from '../home/stores/store-file.ts'
import {
  FEEDBACK,
  PROJECTION_CACHE,
  type RowSummary,
  SCHEDULES,
  summarizeRow,
  type TableSpec,
} from '../home/stores/tables.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { getPathSize, removePath, statPath } from '../util/files.ts'
import { forEachConcurrently } from '../util/scheduling.ts'
import type { Finding, Trace, TraceContext } from './trace.ts'

interface StoredRow extends RowSummary {
  /** `open` is a table that DSH has loaded. The others are a whole-store file and a per-record file, not loaded. */
  location: 'open' | 'store-file' | 'record-file'
  path?: string
}

interface RowFinding extends Finding {
  row: StoredRow
}

/**
 * Reads the rows of `ids`, or all rows, from every location and format that any DSH release uses. `ownRevision` is the
 * revision of a store file that this DSH has just written from memory.
 */
async function readRows<Row>(
  dsh: HomeAndStores,
  spec: TableSpec<Row>,
  ids?: ReadonlySet<string>,
  ownRevision?: string,
): Promise<StoredRow[]> {
  const { rowFiles } = dsh.home
  const table = dsh.stores.getTable(spec)
  await table?.waitForWrites()
  const isSelected = (id: string | undefined) => id !== undefined && id !== '' && (!ids || ids.has(id))

  const rows: StoredRow[] = []
  const loadedEntries =
    ids && !spec.getOwner ? [...ids].map((id) => [id, table?.get(id)] as const) : (table?.entries() ?? [])
  for (const [key, row] of loadedEntries) {
    if (!row || !isSelected(spec.getOwner ? spec.getOwner(row) : key)) continue
    rows.push({ location: 'open', ...summarizeRow(spec, key, row) })
  }
  for (const { key, path, isCopy } of spec.getOwner ? [] : rowFiles.listRecordFiles(spec)) {
    if (!isSelected(key) || (!isCopy && table?.get(key))) continue
    rows.push({ sessionId: key, key, bytes: getPathSize(path), location: 'record-file', path })
  }
  // An open table writes the single store file, unless it has migrated to one file per record.
  const writesStoreFile = table && (table.isSingleFile ?? !statPath(rowFiles.getRecordDirectory(spec)))
  // A second DSH may have written rows to that file that this one lacks. It can be large, so read it only if needed.
  const hasAllRows = ids && !spec.getOwner && [...ids].every((id) => table?.get(id))
  if (writesStoreFile && (hasAllRows || rowFiles.getRevision(spec) === ownRevision)) return rows
  for (const row of await rowFiles.readStoreRows(spec)) {
    if (isSelected(row.sessionId) && !(writesStoreFile && table.get(row.key))) {
      rows.push({ ...row, location: 'store-file' })
    }
  }
  return rows
}

interface RowTraceOptions {
  requiredCapability?: Finding['requiredCapability']
  /** Replaces `table.delete`, for a table whose owning service must be notified. */
  deleteOpenRows?(rows: RowSummary[]): Promise<void>
}

/** Creates the trace for one table of per-session rows. */
function createRowTrace<Row>(
  kind: string,
  dsh: HomeAndStores,
  spec: TableSpec<Row>,
  { requiredCapability, deleteOpenRows }: RowTraceOptions = {},
): Trace<RowFinding> {
  const getKeys = (rows: StoredRow[]) => rows.map(({ key }) => key)
  const { rowFiles } = dsh.home
  let ownRevision: string | undefined
  return {
    kind,
    stage: 'stores',
    isKeyedById: true,

    listCoveredPaths: () => [rowFiles.getStoreFile(spec), rowFiles.getRecordDirectory(spec)],

    listOwners: async () => (await readRows(dsh, spec)).map(({ sessionId }) => sessionId),

    find: async ({ ids, ownsId }) =>
      (await readRows(dsh, spec, ids, ownRevision))
        .filter(({ sessionId, createdAt }) => ownsId(sessionId, createdAt))
        .map((row) => {
          const { sessionId, createdAt, location, key, bytes, path } = row
          return {
            row,
            sessionId,
            createdAt,
            key: path ?? `${location}#${key}`,
            bytes,
            paths: path ? [path] : [],
            requiredCapability,
          }
        }),

    async erase(findings) {
      const rows = findings.map(({ row }) => row)
      const {
        open: openRows,
        'store-file': storeFileRows,
        'record-file': recordFileRows = [],
      } = Object.groupBy(rows, ({ location }) => location)
      const table = dsh.stores.getTable(spec)
      if (openRows) {
        await (deleteOpenRows ? deleteOpenRows(openRows) : table?.delete(getKeys(openRows)))
        ownRevision = rowFiles.getRevision(spec)
      }
      if (storeFileRows) {
        const editStoreFile = () => deleteFromStoreFile(rowFiles.getStoreFile(spec), spec.table, getKeys(storeFileRows))
        await (table ? table.runExclusively(editStoreFile) : editStoreFile())
      }
      await forEachConcurrently(
        recordFileRows.flatMap(({ path }) => path ?? []),
        removePath,
      )
    },
  }
}

/** The title, to-dos and other values that DSH derives from a log, with their backups and old-format copies. */
export const createProjectionCacheTrace = (dsh: TraceContext) =>
  createRowTrace('projection-cache', dsh, PROJECTION_CACHE)

/** Ratings and notes. Later releases keep them in the log, but leave the old store on disk. */
export const createFeedbackTrace = (dsh: TraceContext) => createRowTrace('feedback', dsh, FEEDBACK)

/** Scheduled tasks that belong to the session alone. Paused and ended ones still hold their prompt. */
export const createSchedulesTrace = (dsh: TraceContext) =>
  createRowTrace('schedules', dsh, SCHEDULES, {
    requiredCapability: 'schedules',
    deleteOpenRows: dsh.stores.deleteSchedules,
  })

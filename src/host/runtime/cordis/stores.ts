// The state in a running DSH that outlives a session's teardown: table rows, schedules, the search index, plugins that
// the session wrote, and sandbox directories.
import type { RowSummary, TableSpec } from '../../home/stores/tables.ts'
import { RequestError, StepError } from '../../util/errors.ts'
import { parseJsonObject } from '../../util/json.ts'
import { waitWithTimeout } from '../../util/scheduling.ts'
import type { DynamicPlugin, OpenSearchIndex, OpenTable, SandboxDirectory } from '../runtime.ts'
import { getScheduleDeleter, getSingleFileInternals, isSingleFile, peekService } from './probes.ts'
import type { Context, Table } from './shapes.ts'

const PLUGIN_START_TIMEOUT_MS = 4000

/** For each row key, a function that updates the row, or `null` to delete it. */
type RowEdits<Row> = Map<string, ((row: Row) => Row) | null>

/** A table of a storage domain, if DSH has that domain open. */
export function getDomainTable<Row>(
  ctx: Context,
  { domain, table }: { domain: string; table: string },
): Table<Row> | undefined {
  const domains = ctx.get('storageDomain')
  if (domains && !domains.get) throw new RequestError('unsupported-host', "DSH's storage domains can't be looked up.")
  return domains?.get?.(domain)?.table<Row>(table)
}

/** Applies the edits through DSH's own write queue: as one write where that can be done, or else one by one. */
export async function editTable<Row>(table: Table<Row>, edits: RowEdits<Row>): Promise<void> {
  const internals = edits.size > 1 && getSingleFileInternals(table)
  if (!internals) {
    if (table.deleteMany && edits.values().every((edit) => !edit)) await table.deleteMany([...edits.keys()])
    else for (const [key, edit] of edits) await (edit ? table.update(key, edit) : table.delete(key))
    return
  }

  const { name, records, host, unit, storedRows } = internals
  const setRow = (rows: Map<string, Row>, key: string, row?: Row) => (row ? rows.set(key, row) : rows.delete(key))
  await host.enqueue(async () => {
    const changes = [...edits].flatMap(([key, edit]) => {
      const row = records.get(key)
      return row ? [{ key, before: storedRows.get(key), after: edit?.(row) }] : []
    })
    const [lastChange, ...otherChanges] = changes
    if (!lastChange) return
    // DSH rewrites the whole file for any change, so writing `lastChange` also persists the staged `otherChanges`.
    for (const { key, after } of otherChanges) setRow(storedRows, key, after)
    try {
      await (lastChange.after
        ? unit.putRecord(name, lastChange.key, lastChange.after)
        : unit.deleteRecord(name, lastChange.key))
    } catch (error) {
      for (const { key, before } of otherChanges) setRow(storedRows, key, before)
      throw error
    }
    for (const { key, after } of changes) setRow(records, key, after)
    for (const { key, after: value } of changes) {
      host.emitChanged({ domain: host.domainName, table: name, key, operation: value ? 'put' : 'deleted', value })
    }
  })
}

/** Runs `operation` in the write queue of the table's domain, or directly if the queue is not accessible. */
export const runInWriteQueue = <Row>(table: Table<Row> | undefined, operation: () => Promise<void>): Promise<void> =>
  table?.host?.enqueue ? table.host.enqueue(operation) : operation()

/** DSH closes its tables as it quits, which can be during our background work. The next start resumes that work. */
function rethrowTableError(error: unknown): never {
  const isClosed = error instanceof Error && 'code' in error && error.code === 'closed'
  throw isClosed ? new RequestError('storage-unreadable', 'DSH has closed its storage.') : error
}

function readTable<Value>(read: () => Value): Value {
  try {
    return read()
  } catch (error) {
    return rethrowTableError(error)
  }
}

export function openTable<Row>(ctx: Context, spec: TableSpec<Row>): OpenTable<Row> | undefined {
  const table = getDomainTable<Row>(ctx, spec)
  return (
    table && {
      get: (key) => readTable(() => table.get(key)),
      entries: () => readTable(() => table.entries()),
      async waitForWrites() {
        await table.delete('').catch(rethrowTableError) // Deleting a nonexistent key goes through the write queue, and writes nothing.
      },
      delete: (keys) => editTable(table, new Map(keys.map((key) => [key, null]))).catch(rethrowTableError),
      runExclusively: (operation) => runInWriteQueue(table, operation),
      isSingleFile: isSingleFile(table),
    }
  )
}

export async function deleteSchedules(ctx: Context, tasks: RowSummary[]): Promise<void> {
  const deleteTask = getScheduleDeleter(ctx)
  for (const { key, sessionId } of tasks) await deleteTask?.(key, sessionId)
}

export function openSearchIndex(ctx: Context): OpenSearchIndex {
  const engine = ctx.get('sessionQuery')
  return {
    get database() {
      return engine?._db
    },
    runExclusively: (operation) => (engine?._serialized ? engine._serialized(undefined, operation) : operation()),
  }
}

export function listDynamicPlugins(ctx: Context): DynamicPlugin[] {
  const runner = peekService(ctx, 'dynamicCordisRunner')
  return (runner?.inventory?.() ?? []).map(({ pluginId, agentId, activeRun }) => ({
    id: pluginId,
    sessionId: agentId,
    isRunning: activeRun !== undefined || runner?.starting?.has(pluginId) === true,
    async remove() {
      // A plugin that is removed while starting would keep running, and DSH could no longer stop it.
      const startSettled = Promise.allSettled([runner?.starting?.get(pluginId)])
      if (!(await waitWithTimeout(PLUGIN_START_TIMEOUT_MS, startSettled)))
        throw new StepError("The session's plugin is still starting.")
      await ctx.get('dynamicCordisRunner')?.undefine?.({ id: agentId }, pluginId)
    },
  }))
}

/** Only DSH's Windows sandbox has these directories. It holds each until DSH exits. */
export function listSandboxDirectories(ctx: Context): SandboxDirectory[] {
  const capabilities = peekService(ctx, 'sandbox')?.tempCapabilities
  return [...(capabilities ?? [])].map(([key, { dir, grant }]) => ({
    sessionId: parseJsonObject<string[]>(key)?.[0] ?? '',
    path: dir,
    revoke() {
      grant?.dispose()
      capabilities?.delete(key)
    },
  }))
}

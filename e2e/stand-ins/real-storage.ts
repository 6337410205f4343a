// Mounts the real packages of e2e/dsh-storage, with the configuration that DSH's bundles give them.
import { join } from 'node:path'
import { z } from 'zod'
import type { CacheRow } from '../../src/host/home/stores/tables.ts'
import type { Table } from '../../src/host/runtime/cordis/shapes.ts'
import * as real from '../dsh-storage/index.ts'
import type { Release } from './releases.ts'

export interface WritableTable<Row> extends Table<Row> {
  readonly size: number
  put(key: string, row: Row): Promise<void>
}

export interface Domain<Row, State = never> {
  table: WritableTable<Row>
  global: { get(): State; set(state: State): Promise<void> }
}

/** In place of dsh-session-title's projection. */
const TITLE_PROJECTION = {
  key: 'title',
  stateVersion: 1,
  stateSchema: z.string().nullable(),
  init: () => null,
  apply: (title: string | null, { type, data }: { type: string; data: { title: string } }) =>
    type === 'session/title' ? data.title : title,
}

export async function mountStorage(context: real.Context, home: string, { hasDeleteMany }: Release) {
  const fibers = [
    await context.plugin(real.SessionStore),
    await context.plugin(real.JsonlPersistence, { root: join(home, 'sessions') }),
    await context.plugin(real.Storage),
    await context.plugin(real.storageJson, { root: join(home, 'storages') }),
    await context.plugin(real.storageDomain, { backend: 'json' }),
    await context.plugin(real.SessionProjectionRegistry),
    await context.plugin(real.SessionProjectionCache, { writeEveryEvents: 200, writeIntervalMs: 5000 }),
  ]
  context.sessionProjections.register(TITLE_PROJECTION as never)

  function getTable<Row>(domainName: string, tableName: string): WritableTable<Row> {
    const table = context.storageDomain.get(domainName)!.table(tableName) as WritableTable<Row>
    // 0.1.5 lacks this method. It follows packages/storage/storage-domain/src/domain.ts.
    if (hasDeleteMany) table.deleteMany = (keys) => Promise.all(keys.map((key) => table.delete(key)))
    return table
  }

  return {
    cacheTable: getTable<CacheRow>(real.projectionCacheDomainSpec.name, 'sessions'),
    /** Opens a single-file domain with one table, for a stand-in service. Its schemas accept any object. */
    async openDomain<Row, State = never>(name: string, version: number, tableName: string, initialState?: State) {
      const schema = z.looseObject({}) as never
      const domain = await context.storageDomain.open({
        name,
        version,
        tables: { [tableName]: { valueSchema: schema } },
        ...(initialState && { global: { schema, initial: initialState } }),
      })
      return { table: getTable<Row>(name, tableName), global: initialState && domain.global } as unknown as Domain<
        Row,
        State
      >
    },
    async unmount() {
      for (const fiber of fibers.toReversed()) await fiber.dispose()
    },
  }
}

import { join } from 'node:path'
import { listNamesIfExists, getFileRevision, statPath } from '../../util/files.ts'
import type { Paths } from '../layout.ts'
import { readStoreFile } from './store-file.ts'
import { type RowSummary, summarizeRow, type TableSpec } from './tables.ts'

const RECORD_FILE = /^(.+)\.json(\.deleting|\.bak\.[\w-]+)?$/

export interface RecordFile {
  key: string
  path: string
  /** A backup, or one that was being deleted. DSH never loads it. */
  isCopy: boolean
}

/** A table on disk: one file for the whole store or, on later releases, a file for each record. */
export class RowFiles {
  readonly #paths: Paths
  /** Only summaries are kept between reads, so that no session's text stays in memory. */
  readonly #cache = new Map<string, { revision: string; rows: RowSummary[] }>()

  constructor(paths: Paths) {
    this.#paths = paths
  }

  getStoreFile({ domain }: { domain: string }): string {
    return join(this.#paths.storages, `${domain}.json`)
  }

  getRecordDirectory({ domain, table }: { domain: string; table: string }): string {
    return join(this.#paths.storages, domain, table)
  }

  /** Changes whenever anyone writes the store's file. */
  getRevision(spec: { domain: string }): string | undefined {
    const stats = statPath(this.getStoreFile(spec))
    return stats && getFileRevision(stats)
  }

  async readStoreRows<Row>(spec: TableSpec<Row>): Promise<RowSummary[]> {
    const path = this.getStoreFile(spec)
    const revision = this.getRevision(spec)
    if (!revision) return []
    const cached = this.#cache.get(path)
    if (cached?.revision === revision) return cached.rows
    const stored = (await readStoreFile<Row, unknown>(path))?.tables?.[spec.table] ?? {}
    const rows = Object.entries(stored).map(([key, row]) => summarizeRow(spec, key, row))
    this.#cache.set(path, { revision, rows })
    return rows
  }

  listRecordFiles<Row>(spec: TableSpec<Row>): RecordFile[] {
    const directory = this.getRecordDirectory(spec)
    return listNamesIfExists(directory).flatMap((name) => {
      const [, key, suffix] = RECORD_FILE.exec(name) ?? []
      return key === undefined ? [] : { key, path: join(directory, name), isCopy: suffix !== undefined }
    })
  }
}

// DSH's full-text index, which is an SQLite database. Open sessions are in its temp tables, and never in the file.
import { once } from 'node:events'
import type { DatabaseSync } from 'node:sqlite'
import { Worker } from 'node:worker_threads'

export type IndexPart = 'persisted' | 'temp.live'

const IN_IDS = 'IN (SELECT value FROM json_each(?))'

const buildDeleteStatements = (part: IndexPart) => [
  `DELETE FROM ${part}_docs WHERE session_id ${IN_IDS}`,
  `DELETE FROM ${part}_sessions WHERE id ${IN_IDS}`,
]

// Deleted rows stay in the full-text segments, in free pages and in the write-ahead log, until each is rewritten.
const SCRUB_SQL = "INSERT INTO persisted_docs (persisted_docs) VALUES ('optimize'); VACUUM"

// SQLite calls block, and rewriting a large index takes seconds, so that happens on a thread of its own.
const SCRUB_WORKER = `
  const { workerData: { path, ids, deletions, scrub } } = process.getBuiltinModule('node:worker_threads')
  const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 5000 })
  try {
    for (const statement of deletions) db.prepare(statement).run(ids)
    db.exec(scrub)
    if (db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy) throw new Error('The search index is in use.')
  } finally {
    db.close()
  }`

export function findIndexed(database: DatabaseSync, part: IndexPart): string[] {
  const rows = database.prepare(`SELECT id FROM ${part}_sessions`).all()
  return rows.map(({ id }) => String(id))
}

export function findIndexedInFile(path: string): string[] {
  // Loaded only here, because Node prints a warning for it on some versions.
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path)
  try {
    return findIndexed(database, 'persisted')
  } finally {
    database.close()
  }
}

export function deleteFromIndex(database: DatabaseSync, part: IndexPart, ids: string[]): void {
  for (const statement of buildDeleteStatements(part)) database.prepare(statement).run(JSON.stringify(ids))
}

/** Deletes the sessions' rows, and rewrites the file without their bytes. */
export async function scrubIndexFile(path: string, ids: string[]): Promise<void> {
  const workerData = { path, ids: JSON.stringify(ids), deletions: buildDeleteStatements('persisted'), scrub: SCRUB_SQL }
  await once(new Worker(SCRUB_WORKER, { eval: true, workerData, execArgv: ['--no-warnings'] }), 'exit')
}

// What DSH writes to disk. A member is optional if some release lacks it. "Early" is 0.1.0 and 0.1.1; "later" is 0.1.7
// and after.

export interface WorkspaceRecord {
  title: string
  path: string
  sessionIds: readonly string[]
  updatedAt?: string
}

export interface WorkspaceState {
  archivedSessionIds: readonly string[]
  pinnedSessionIds?: readonly string[]
}

export interface Projections {
  title?: { val?: string | null }
  sessionListMetadata?: { val?: { blank?: boolean; lastPromptAt?: number | null } }
}

export interface CacheRow {
  identity?: { createdAt?: number }
  rows?: Projections
}

export interface FeedbackRow {
  session?: { createdAt?: number }
}

export interface ScheduleRow {
  sessionId?: string
  target?: { sessionId?: string }
}

/** A table of one of DSH's storage domains, whose rows each belong to a session. */
export interface TableSpec<Row> {
  domain: string
  table: string
  /** Returns the id of the session that owns the row, for a table whose keys aren't session ids. */
  getOwner?(row: Row): string | undefined
  getCreatedAt?(row: Row): number | undefined
}

export interface RowSummary {
  /** Empty for a row that no single session owns. */
  sessionId: string
  /** When its session was created, if the row says. */
  createdAt?: number
  key: string
  bytes: number
}

/** DSH replaces a row rather than changing it, so each is measured once. */
const rowSizes = new WeakMap<WeakKey, number>()

function getRowSize(row: unknown): number {
  const key: object = Object(row)
  let bytes = rowSizes.get(key)
  if (bytes === undefined) rowSizes.set(key, (bytes = Buffer.byteLength(JSON.stringify(row))))
  return bytes
}

export function summarizeRow<Row>({ getOwner, getCreatedAt }: TableSpec<Row>, key: string, row: Row): RowSummary {
  const bytes = getRowSize(row)
  return { sessionId: getOwner ? (getOwner(row) ?? '') : key, createdAt: getCreatedAt?.(row), key, bytes }
}

export const PROJECTION_CACHE: TableSpec<CacheRow> = {
  domain: 'session_projcache',
  table: 'sessions',
  getCreatedAt: (row) => row.identity?.createdAt,
}

export const FEEDBACK: TableSpec<FeedbackRow> = {
  domain: 'message_feedback',
  table: 'sessions',
  getCreatedAt: (row) => row.session?.createdAt,
}

/** A task that opens a new session each time it runs has no single owner, and is never deleted. */
export const SCHEDULES: TableSpec<ScheduleRow> = {
  domain: 'schedule',
  table: 'tasks',
  getOwner: (row) => row.sessionId ?? row.target?.sessionId,
}

export const WORKSPACES = { domain: 'workspace', table: 'workspaces' }

// The interface to a DSH that may be running, the same for every release. `cordis/` and `offline/` implement it.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { DatabaseSync } from 'node:sqlite'
import type { Activity } from '../../protocol/activity.ts'
import type { PluginTrace } from '../../protocol/plugin-trace.ts'
import type { CapabilityName, Preset, Workspace } from '../../protocol/results.ts'
import type { Home } from '../home/home.ts'
import type { Membership } from '../home/stores/membership.ts'
import type { Projections, RowSummary, TableSpec } from '../home/stores/tables.ts'
import type { Header, SessionEvent } from '../log/format.ts'
import type { RequestError } from '../util/errors.ts'

export interface Runtime {
  stores: Stores
  control: SessionControl
  work: RunningWork
  presets: Presets
  /** Resolves when every plugin has loaded, and so has opened its stores. */
  waitForBoot(): Promise<void>
  getCapabilityErrors(): Promise<CapabilityErrors>
  writeAuditLine(line: string): void
}

/** A DSH's home, and the runtime of the process that may be using it. */
export interface Dsh extends Runtime {
  home: Home
}

/** All of DSH's state, on disk and in memory, without the operations that stop or release a session. */
export type HomeAndStores = Pick<Dsh, 'home' | 'stores'>

/** For each capability, the error that makes it unavailable, or `undefined` if it is available. */
export type CapabilityErrors = Record<CapabilityName, RequestError | undefined>

/** DSH's in-memory state. After the commit, a purge needs no other part of the runtime. */
export interface Stores {
  sessions: OpenSessions
  signals: Signals
  workspaces: Workspaces
  /** Returns `undefined` unless DSH has the table open. */
  getTable<Row>(spec: TableSpec<Row>): OpenTable<Row> | undefined
  /** Deletes loaded tasks through DSH's schedule service, not its table, because the service holds their timers. */
  deleteSchedules(tasks: RowSummary[]): Promise<void>
  getSearchIndex(): OpenSearchIndex
  listDynamicPlugins(): DynamicPlugin[]
  listSandboxDirectories(): SandboxDirectory[]
  /** The traces that other plugins have registered with `sessionPurge.addTrace`. */
  pluginTraces: ReadonlySet<PluginTrace>
}

/** A plugin that a session wrote. */
export interface DynamicPlugin {
  id: string
  sessionId: string
  isRunning: boolean
  /** Stops the plugin and removes its definition from DSH. */
  remove(): Promise<void>
}

export interface SandboxDirectory {
  sessionId: string
  path: string
  /** Revokes the sandbox's grant and removes DSH's record of it. Does not delete the directory. */
  revoke(): void
}

export interface OpenSession {
  id: string
  header: Header
}

export interface OpenSessions {
  get(id: string): OpenSession | undefined
  list(): OpenSession[]
  /** Returns `undefined` if this release exposes the events through no known member. */
  getEvents(session: OpenSession): readonly SessionEvent[] | undefined
  getProjections(session: OpenSession): Projections | undefined
  /** Writes the buffered events of `sessions` to their logs. */
  flush(sessions: OpenSession[]): Promise<void>
  /** The path at which DSH writes and looks up the session's log. */
  getLogPath(header: Header): string | undefined
  /** Returns false if DSH is known to reject a log with this `header` and these `eventTypes`. */
  canOpen(header: Header | undefined, eventTypes: readonly string[]): boolean
  /** The headers that DSH has cached, by session id. */
  getKnownHeaders(): ReadonlyMap<string, Header> | undefined
  /** The hashes of files that were uploaded to `sessions` but not yet sent, so that no log references them. */
  listUnsentUploads(sessions: OpenSession[]): string[]
  /** The output paths in the session's job records, on releases that store them there. */
  listRecordedOutputs(session: OpenSession): string[]
  /** Whether releasing the session may reveal output files that can't be attributed to it yet. */
  mayHoldOutputs(session: OpenSession): boolean
}

export type Unsubscribe = () => void

/** Subscriptions to DSH's events. */
export interface Signals {
  onEvent(listener: (event: SessionEvent) => void): Unsubscribe
  /** A session was created or resumed. Its existing events are not replayed through `onEvent`. */
  onOpened(listener: (session: OpenSession) => void): Unsubscribe
  /** A row was written to one of the tables that are keyed by session id. */
  onRowWritten(listener: (id: string) => void): Unsubscribe
  /** This DSH process has written its set of archived sessions, for any caller. */
  onArchiveChanged(listener: (archivedIds: ReadonlySet<string>) => void): Unsubscribe
}

export interface OpenTable<Row> {
  get(key: string): Row | undefined
  entries(): Iterable<[string, Row]>
  /** Resolves when the writes that DSH has queued so far are done. */
  waitForWrites(): Promise<void>
  delete(keys: string[]): Promise<void>
  /** Runs `operation` in the table's write queue, so that no write by DSH overlaps it. */
  runExclusively(operation: () => Promise<void>): Promise<void>
  /** True if the table is stored as one file, false if as one file per record, `undefined` if unknown. */
  isSingleFile: boolean | undefined
}

export interface OpenSearchIndex {
  database: DatabaseSync | undefined
  /** Waits for any search in progress, and blocks new searches until `operation` settles. */
  runExclusively(operation: () => Promise<void>): Promise<void>
}

export interface Workspaces {
  getMembership(sessionIds?: ReadonlySet<string>): Promise<Membership>
  isArchived(id: string): boolean
  attachSession(id: string, workspace: Workspace): Promise<void>
  detachSessions(ids: ReadonlySet<string>): Promise<void>
  /** Removes archive marks and pins. */
  clearArchiveAndPins(ids: ReadonlySet<string>): Promise<void>
  /** Archiving unpins a session. If this rejects, some of `ids` may still have been archived. */
  archive(ids: ReadonlySet<string>): Promise<void>
  /** Whether archiving a session may remove a git worktree that it made. */
  removesWorktrees(): boolean
  unarchive(ids: ReadonlySet<string>): Promise<void>
  pin(ids: ReadonlySet<string>): Promise<void>
  /** Removes a workspace from DSH's registry. Returns false if `workspaceId` is not in it. */
  remove(workspaceId: string): Promise<boolean>
  /** Runs `operation` in the workspace store's write queue, so that no write by DSH overlaps it. */
  runExclusively(operation: () => Promise<void>): Promise<void>
  /** Throws if another writer, such as a second DSH, has changed the archive set on disk. */
  assertArchiveCurrent(): Promise<void>
}

export type Unlock = () => Promise<void>

/** Operations that release a session from DSH and prevent further use of it. */
export interface SessionControl {
  /** Acquires the session's inter-process lock, on releases that have one. */
  lock(id: string, directory: string): Promise<Unlock>
  canRelease(session: OpenSession): boolean
  /** Runs DSH's own teardown. Call `undo` if the session is then not deleted. */
  release(session: OpenSession): { released: Promise<void>; undo(): void }
  /** DSH's pending operations on a closed session: its final write, or a resume that would reopen it. */
  listPendingOperations(id: string): Promise<unknown>[]
  /** Evicts a deleted session from DSH's caches, which also frees its id. */
  evictSession(id: string, releasedSession: OpenSession | undefined): void
  /** Removes a session's row from every open tab. DSH does that itself only for a session that it releases. */
  announceRemoval(id: string): void
  blockModelSteps(isBlocked: (header: Header) => boolean): Unsubscribe
}

/** Turns, jobs and schedules. `familyIds` holds the root session's id first, then those of its subagents. */
export interface RunningWork {
  /** The activity right now. It is synchronous, so the result can't go stale during an `await`. */
  getCurrentActivity(familyIds: string[]): Activity[]
  /** Adds the activity that later releases report themselves, such as an active schedule. */
  getAllActivity(familyIds: string[]): Promise<Activity[]>
  /** Cancels turns and jobs. Resolves when they have ended, with the output paths of the interrupted commands. */
  interrupt(familyIds: string[], timeoutMs: number): Promise<string[]>
  /** Asks DSH to stop all other work. Call it last: it deletes active schedules permanently. */
  stopRemaining(familyIds: string[]): Promise<void>
  /** The output paths that are known only by reading a job's output. Reading consumes that output. */
  drainOutputs(familyIds: string[]): string[]
}

export interface SessionHistory {
  header: Header
  events: readonly SessionEvent[]
}

export interface Presets {
  /** Returns `undefined` on a DSH without presets. */
  list(): Promise<Preset[] | undefined>
  /** Reads without opening the session, so its log is not touched. */
  readHistory(id: string): Promise<SessionHistory>
  /** Stores a new session `id` with `history`, under `presetId`. Calls `whileOpen` before closing it. */
  createSessionFromHistory(
    history: SessionHistory,
    id: string,
    presetId: string,
    whileOpen: () => Promise<void>,
  ): Promise<void>
}

/**
 * DSH's authorization result for a request or, on a release without a login, its trusted hosts. `unsupported` means
 * that DSH may have a login, but no known API to query it.
 */
export type Admission = 'owner' | 'signed-out' | 'rejected' | 'unsupported' | { trustedHosts: readonly string[] }

export type RouteHandler = (
  request: IncomingMessage,
  response: ServerResponse,
  getAdmission: () => Admission,
) => Promise<void>

// Every shape of a running DSH that the plugin relies on. A member is optional if it is private, or if some release
// lacks it, so the compiler makes each use check for it. "Early" is 0.1.0 and 0.1.1; "later" is 0.1.7 and after.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { DatabaseSync } from 'node:sqlite'
import type { Activity } from '../../../protocol/activity.ts'
import type { SessionPurgeHost } from '../../../protocol/plugin-trace.ts'
import type { Projections, WorkspaceRecord, WorkspaceState } from '../../home/stores/tables.ts'
import type { Header, SessionEvent } from '../../log/format.ts'

export interface Session {
  id: string
  header: Header
  /** Later releases may have only `snapshotEvents`. */
  events?: readonly SessionEvent[]
  snapshotEvents?(): readonly SessionEvent[]
  append(type: string, data: object): unknown
}

export interface Agent {
  id: string
  status: string
  session: Session
  cancel(cause: { kind: 'user' }): void
  whenIdle(): Promise<void>
}

export const EFFECT = Symbol.for('cordis.effect')
export const FILTER = Symbol.for('cordis.filter')

export type Disposer = (() => Promise<void> | undefined) & { [EFFECT]?: { label: string } }

/** The `this` of an emit. Its filter selects the listeners that receive the event. */
export interface Carrier {
  [FILTER]?: (listener: { fiber: { name: string } }) => boolean
}

type WalkMethod = (this: unknown, ...args: unknown[]) => Promise<unknown>

export interface Persistence {
  listSessionDirs?: WalkMethod
  readFirstZstdLine?: WalkMethod
  readFirstLine?: WalkMethod
  root?: string
  config?: { root?: string }
  sqlite?: unknown
  locate?(header: Pick<Header, 'id' | 'cwd'>): { kind: string; path: string } | undefined
  // Early releases only.
  inspect?(id: string): Promise<{ meta: Header; events: readonly SessionEvent[] }>
  coordinator?: {
    assertEventsSupported?(header: Header, events: { type: string }[]): void
    retirements?: Map<string, Promise<void>>
    states?: Map<string, unknown>
    live?: Map<Session, unknown>
    preparations?: {
      entries?: Map<string, { phase: string; result: Promise<unknown>; reservationSettled?: Promise<void> }>
      invalidate?(id: string): void
    }
  }
  // Later releases only.
  open?(id: string, access: 'write'): Promise<{ close(): Promise<void> }>
  acquireLease?(id: string, cwd: undefined, directory: string): Promise<{ release(): Promise<void> }>
  coldLogMemo?: Map<string, unknown>
}

export interface Change {
  domain: string
  table: string
  key: string
  operation: 'put' | 'deleted'
  value?: unknown
}

export interface Table<Row> {
  get(key: string): Row | undefined
  entries(): Iterable<[string, Row]>
  delete(key: string): Promise<unknown>
  update(key: string, change: (row: Row) => Row): Promise<Row>
  deleteMany?(keys: string[]): Promise<unknown>
  tableName?: string
  records?: Map<string, Row>
  host?: {
    domainName?: string
    enqueue?(job: () => Promise<void>): Promise<void>
    emitChanged?(change: Change): void
    unit?: {
      /** Only a store that is one file has this. */
      state?: { tables?: Map<string, Map<string, Row>> }
      /** Only a store with a file for each record has this. */
      dir?: string
      putRecord?(table: string, key: string, row: Row): Promise<void>
      deleteRecord?(table: string, key: string): Promise<void>
    }
  }
}

export interface WorkspaceEntity extends WorkspaceRecord {
  id: string
  record?: WorkspaceRecord
  attachSession(id: string): Promise<void>
}

export interface WorkspaceRegistry extends WorkspaceState {
  list(): WorkspaceEntity[]
  delete?(workspaceId: string): Promise<boolean>
  enqueueOperation?(operation: () => Promise<void>): Promise<void>
  requireState?(): WorkspaceState
  setState?(state: WorkspaceState): Promise<void>
  sessionPaths?: Map<string, unknown>
  headers?: Map<string, Header>
  archiveSession?(id: string): Promise<unknown>
  // Later releases only.
  pinSession?(id: string): Promise<unknown>
  unarchiveSession?(id: string): Promise<unknown>
  unpinSession?(id: string): Promise<unknown>
}

export interface Job {
  id: string
  label: string
  status: string
  startedAt: number
  /** Early releases name the owner `ownerSession`. */
  ownerSession?: string
  owner?: string
  output?: { spillPaths?: readonly string[] }
}

/** Early releases take the agent, and later ones its id. */
export type JobCaller = Agent | string

export interface ChildProcess {
  done: Promise<unknown>
  collected?: Record<string, { readFrom?(offset: number): { spillPath?: string } }>
}

export interface Peer {
  id?: string
  principal?: { kind: string }
}

export type RequestHandler = (request: IncomingMessage, response: ServerResponse, peer?: Peer) => Promise<void>

export interface AgentCreation {
  sessionId: string
  seed: readonly SessionEvent[]
  inheritedEventCount?: number
  meta: Omit<Header, 'id' | 'createdAt'>
  agentOptions?: { provider: string; model: string }
  setup(agentContext: unknown, agent?: Agent): Promise<void>
}

export interface LoaderEntry {
  /** A value in a profile may be an expression. */
  options: { id?: string; config?: Record<string, string | { __jsExpr?: string } | null | undefined> }
  disabled?: boolean
  evaluate?(expression: string): unknown
}

export interface Services {
  loader: { await?(): Promise<unknown>; entries?(): Iterable<LoaderEntry> }
  dshHomePath: (...segments: string[]) => string
  dynamicCordisRunner: {
    inventory?(): { pluginId: string; agentId: string; activeRun?: unknown }[]
    undefine?(agent: { id: string }, pluginId: string): Promise<unknown>
    starting?: Map<string, Promise<unknown>>
  }
  terminalController: { list?(sessionId: string): { id: string; title?: string; state: string }[] }
  /** Each key is the JSON of a session's id and a workspace's path. */
  sandbox: { tempCapabilities?: Map<string, { dir: string; grant?: { dispose(): void } }> }
  webServer: {
    host?: string
    port?: number
    register(route: { kind: 'prefix'; path: string; handler: RequestHandler }): () => void
  }
  webRuntime: { trustedHosts?: readonly string[] }
  /** Only releases without a login have it. */
  apiProxy: object
  authentication: object
  connection: {
    trustedHosts?: readonly string[]
    operator?: Peer
    browserAuth?: unknown
    admit?(request: IncomingMessage): { peer?: Peer; rejection?: number }
    requestRejection?(request: IncomingMessage): number | undefined
  }
  sessions: {
    get(id: string): Session | undefined
    list(): Session[]
    flush(session: Session): Promise<unknown>
    prepare?(id: string, options: { meta: Pick<Header, 'createdAt'> }): Session
    store?: Map<string, { carrier?: Carrier }>
  }
  agents: {
    get(id: string): Agent | undefined
    create(options: AgentCreation): Promise<{ agent: Agent; dispose(): Promise<void> }>
  }
  sessionController: {
    agents?: Partial<Record<'resumes' | 'creations' | 'claims', Map<string, Promise<unknown>>>>
  }
  sessionPersistence: Persistence
  sessionProjections: { checkpoint?(session: Session): Projections }
  sessionProjectionCache: {
    write?(session: Session): Promise<void>
    markClean?(session: Session): void
    dirty?: Map<Session, unknown>
  }
  sessionQuery: {
    config?: { path?: string; openAt?: string }
    searchSessions?(request: { query: string; limit: number }): Promise<unknown>
    observeSession?(id: string): Promise<{ header: Header; events: readonly SessionEvent[] } & Disposable>
    _db?: DatabaseSync
    _serialized?(signal: undefined, operation: () => Promise<void>): Promise<void>
    _observations?: { cache?: Map<string, unknown> }
  }
  storage: { backend?: { get?(name: 'json'): { root?: string } | undefined } }
  storageDomain: { get?(name: string): { table<Row>(name: string): Table<Row> } | undefined }
  workspaceRegistry: WorkspaceRegistry
  /** An optional part of later releases, which removes a session's worktree when that is archived. */
  worktrees: object
  jobs: {
    list(caller: JobCaller): Job[]
    kill(id: string, caller: JobCaller): unknown
    wait(id: string, timeoutMs: number, caller: JobCaller): Promise<unknown>
    read(id: string, caller: JobCaller): { text?: string }
  }
  subprocess: { live?: Set<ChildProcess> }
  spillStore: { root?: string }
  attachments: { root?: string; cacheRoot?: string }
  fileUploads: { stagedFiles?: WeakMap<Session, Map<string, unknown>> }
  schedule: {
    edit?(request: { id: string; action: 'delete' }, actorSessionId: string): Promise<unknown>
    delete?(request: { id: string; sessionId: string }): Promise<unknown>
  }
  agentPresets: {
    list(): Promise<{ id: string; name?: string; trust?: string; broken?: string }[]>
    mount(agentContext: unknown, id: string): Promise<unknown>
  }
  agentDefaultModel: { currentSelection(): { provider: string; model: string } }
}

export interface Events {
  'session/created'(session: Session): void
  'session/disposed'(session: Session): void
  'session/event'(session: Session, event: SessionEvent): void
  'domain/changed'(change: Change): void
  'agent/pre-step'(step: { agent: Agent }, next: () => unknown): unknown
}

/** The plugin's Cordis context. Call `get` on each use of a service: any of them may be absent, or reload. */
export interface Context {
  /** The URL of the profile's directory. */
  baseUrl?: string
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void
  inject(services: (keyof Services)[], apply: (scope: Context) => void): unknown
  provide(name: 'sessionPurge', service: SessionPurgeHost): unknown
  effect(setUp: () => () => unknown): unknown
  emit(name: 'api-session/removed', id: string): void
  emit(carrier: Carrier, name: 'session/disposed', session: Session): void
  parallel(name: 'workspace/session-stop', request: { sessionId: string }): Promise<void>
  waterfall(
    name: 'workspace/session-activity',
    request: { sessionId: string },
    fallback: () => Promise<Activity[]>,
  ): Promise<Activity[]>
  logger: { info(format: string, line: string): void }
  registry?: { values(): Iterable<{ fibers?: Iterable<{ _disposables?: Iterable<Disposer> }> }> }
}

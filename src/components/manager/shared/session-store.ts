import { TaskStatus } from '@lit/task'
import type { ReactiveController } from 'lit'
import type { Preset, SessionGroup, SessionRow, Status, Workspace } from '../../../protocol/results.ts'
import type { RulesState } from '../../../protocol/retention.ts'
import type { SessionUsage, Usage } from '../../../protocol/usage.ts'
import type { Failure } from '../../contract.ts'
import { type ApiClient, createReadTask, getTaskFailure, type ManagerHost } from './api-client.ts'

export interface Row extends Omit<SessionRow, 'bytes' | 'createdAt'> {
  workspace: Workspace | null
}

export interface IndexedUsage extends Usage {
  byId: ReadonlyMap<string, SessionUsage>
}

/** The hooks through which the manager reaches a feature element. A feature implements those that it needs. */
export interface Feature {
  /** Rows that it has loaded and `/list` does not return, such as subagents. */
  readonly extraRows?: Row[]
  /** Loads its own data. Called when it is connected, on refresh, and after every mutation. */
  reload?(): Promise<void> | void
  /** The user has clicked a view in the navigation. */
  handleViewSelected?(): void
  /** These sessions were deleted. */
  handleDeleted?(sessionIds: ReadonlySet<string>): void
  /** These sessions were moved to the trash. */
  handleTrashed?(sessionIds: ReadonlySet<string>): void
  /** These sessions' selected revisions no longer apply. */
  deselect?(sessionIds: string[]): void
  /** Closes its modal dialog. Returns false if none was open. */
  closeModal?(): boolean
  /** Handles Esc while no modal is open. Returns false if there was nothing to close or clear. */
  stepBack?(): boolean
}

export const isTrashed = ({ dueAt }: Row): boolean => dueAt !== null

export const flattenGroups = (groups: SessionGroup[]): Row[] =>
  groups.flatMap(({ workspace, sessions }) => sessions.map((row) => ({ ...row, workspace })))

export const omitRows = (rows: Row[], sessionIds: ReadonlySet<string>): Row[] =>
  rows.filter(({ sessionId }) => !sessionIds.has(sessionId))

/** The server data that several features read. It reloads whenever the user returns to the tab. */
export class SessionStore implements ReactiveController {
  /** The connected features, in order of connection. */
  readonly features = new Set<Feature>()
  rows?: Row[]
  /** `rows` and every feature's `extraRows`. For a duplicate id, `rows` wins. */
  byId: ReadonlyMap<string, Row> = new Map()
  usage?: IndexedUsage
  rules?: RulesState
  #connection?: AbortController
  readonly #host: ManagerHost
  readonly #tasks

  constructor(host: ManagerHost, api: ApiClient) {
    this.#host = host
    const readUsage = (signal: AbortSignal) =>
      api.call('usage', {}, { signal }).catch((error: unknown) => {
        if (!signal.aborted) this.usage = undefined
        throw error
      })
    this.#tasks = {
      list: createReadTask(
        host,
        (signal) => api.call('list', { scope: 'all', blanks: 'true' }, { signal }),
        ({ groups }) => (this.rows = flattenGroups(groups)),
      ),
      status: createReadTask(host, (signal) => api.call('status', {}, { signal })),
      presets: createReadTask(host, (signal) => api.call('presets', {}, { signal })),
      rules: createReadTask<RulesState>(
        host,
        (signal) => api.call('rules', {}, { signal, isGet: true }),
        (rules) => (this.rules = rules),
      ),
      usage: createReadTask(host, readUsage, (usage) => {
        this.usage = { ...usage, byId: new Map(usage.sessions.map((session) => [session.sessionId, session])) }
      }),
    }
    host.addController(this)
  }

  get status(): Status | undefined {
    return this.#tasks.status.value
  }

  get presets(): Preset[] {
    return this.#tasks.presets.value?.presets ?? []
  }

  get isLoading(): boolean {
    return [this.#tasks.list, this.#tasks.status].some(({ status }) => status === TaskStatus.PENDING)
  }

  getFailure(route: 'list' | 'rules' | 'usage'): Failure | undefined {
    return getTaskFailure(this.#tasks[route])
  }

  getBytes({ sessionId }: Row): number | undefined {
    return this.usage?.byId.get(sessionId)?.bytes
  }

  isDamaged({ sessionId, damaged }: Row): boolean {
    return damaged || this.usage?.byId.get(sessionId)?.damaged === true
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController())
    const reloadIfVisible = () => document.hidden || this.reload()
    document.addEventListener('visibilitychange', reloadIfVisible, { signal })
    addEventListener('focus', reloadIfVisible, { signal }) // Switching between visible windows fires only this.
    if (this.#host.hasUpdated) void this.reload()
  }

  hostDisconnected(): void {
    this.#connection?.abort()
  }

  /** Rebuilds `byId`. The manager calls it before each render. */
  indexRows(): void {
    const extraRows = [...this.features].flatMap((feature) => feature.extraRows ?? [])
    this.byId = new Map([...extraRows, ...(this.rows ?? [])].map((row) => [row.sessionId, row]))
  }

  /** Resolves once the rows have loaded. `/usage` scans every changed log, so it starts afterwards. */
  async reload(): Promise<void> {
    const { usage, ...tasks } = this.#tasks
    await Promise.all([
      ...Object.values(tasks).map((task) => task.run()),
      ...[...this.features].map((feature) => feature.reload?.()),
    ])
    if (this.#host.isConnected) void usage.run()
  }

  /** Updates rows optimistically, before the next reload. */
  patchRows(sessionIds: string[], patch: Partial<Row>): void {
    const ids = new Set(sessionIds)
    this.rows = this.rows?.map((row) => (ids.has(row.sessionId) ? { ...row, ...patch } : row))
  }

  /** Removes deleted sessions from the store and from every feature, before the next reload. */
  evict(sessionIds: ReadonlySet<string>): void {
    this.rows &&= omitRows(this.rows, sessionIds)
    this.usage = undefined // Any size may change: a file that two sessions shared now counts for one of them.
    for (const feature of this.features) feature.handleDeleted?.(sessionIds)
  }
}

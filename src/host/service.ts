import { randomUUID } from 'node:crypto'
import { version } from '../../package.json'
import type { Fault } from '../protocol/receipt.ts'
import type { ParsedRouteRequest } from '../protocol/requests.ts'
import type { CapabilityName, Results, SessionRow } from '../protocol/results.ts'
import type { SessionService } from '../protocol/service.ts'
import { continueSession } from './commands/continue.ts'
import { removeStrayFiles } from './commands/remove-files.ts'
import { removeWorkspace } from './commands/remove-workspace.ts'
import { restoreSessions } from './commands/restore.ts'
import type { Config } from './config.ts'
import { type DeleteRequest, type ProgressOptions, Purger } from './purge/purger.ts'
import { buildPurgeDetails, type PurgeReport } from './purge/receipt.ts'
import { findLeftovers } from './queries/leftovers.ts'
import { classifySessionIds, listSessions, RowReader } from './queries/list.ts'
import { previewDeletion } from './queries/preview.ts'
import { listQuarantinedLogs, type SearchOptions, searchSessions } from './queries/search/search.ts'
import { listStrayFiles } from './queries/stray-files.ts'
import { readConversation, type ReadRequest } from './queries/transcript.ts'
import { measureUsage } from './queries/usage.ts'
import type { Dsh } from './runtime/runtime.ts'
import { FamilyIndex, getIds, sessionExists } from './sessions/families.ts'
import { TrashStore } from './sessions/trash-store.ts'
import { hasSearchIndex } from './traces/search-index.ts'
import { TrashService } from './trash/trash-service.ts'
import { describeError, reportUnexpected, RequestError, throwUnreadable } from './util/errors.ts'
import { Queue } from './util/scheduling.ts'

const getOutcomes = (reports: PurgeReport[]) => reports.map(({ outcome }) => outcome)

/** The plugin's use cases. Writes are serialized in one queue; reads bypass it. */
export class Service implements SessionService {
  readonly #dsh: Dsh
  readonly #changeQueue = new Queue()
  readonly #purger: Purger
  readonly #trashStore: TrashStore
  readonly #rows: RowReader
  readonly #trashService: TrashService
  readonly #continuations = new Map<string, Promise<Results['continue']>>()

  constructor(dsh: Dsh, config: Config) {
    this.#dsh = dsh
    this.#purger = new Purger(dsh, this.#changeQueue, config)
    this.#trashStore = new TrashStore(dsh)
    this.#rows = new RowReader(dsh, this.#trashStore)
    this.#trashService = new TrashService({
      dsh,
      trash: this.#trashStore,
      changeQueue: this.#changeQueue,
      purger: this.#purger,
      readRows: (...args) => this.#rows.readRows(...args),
      settleMs: config.settleMs,
    })
  }

  /** For a running DSH: recovers, and from then on empties the trash and runs the rules. Nothing else starts a timer. */
  start(): Promise<void> {
    return this.#trashService.scheduler.start(this.recover())
  }

  /** Finishes the purges that a kill or an error interrupted. */
  recover(): Promise<void> {
    return this.#purger.recover()
  }

  async finishPurges(sessionIds: string[]): Promise<string[]> {
    const unfinishedIds = (await this.getStatus()).pending.filter((id) => sessionIds.includes(id))
    if (unfinishedIds.length === 0) return []
    await this.recover()
    const { pending } = await this.getStatus()
    return unfinishedIds.filter((id) => !pending.includes(id))
  }

  dispose(): void {
    this.#trashService.scheduler.stop()
    this.#purger.dispose()
  }

  /** Deletes sessions, with their subagents. */
  async delete(request: DeleteRequest, options?: ProgressOptions) {
    return getOutcomes(await this.#delete(request, options))
  }

  async deleteOne({ sessionId, revision, stop }: ParsedRouteRequest<'purge'>) {
    const revisions = revision === undefined ? undefined : [revision]
    const [report] = await this.#delete({ sessionIds: [sessionId], revisions, stop })
    if (!report) throw new Error('A purge gave no report.')
    return { outcome: report.outcome, details: buildPurgeDetails(report, hasSearchIndex(this.#dsh)) }
  }

  preview(request: ParsedRouteRequest<'preview'>, signal: AbortSignal) {
    return previewDeletion(this.#dsh, this.#trashStore, request, signal)
  }

  list(request: ParsedRouteRequest<'list'>) {
    return listSessions(this.#dsh, this.#rows, request)
  }

  async listSessionIds(): Promise<string[]> {
    return [...(await this.#dsh.home.catalog.takeSnapshot()).ids]
  }

  async listUnreadDirectories(): Promise<Fault[]> {
    const { isEmpty, listingErrors } = await this.#dsh.home.catalog.takeSnapshot()
    // A new home has no sessions directory yet, which is not a read error.
    return isEmpty ? [] : listingErrors.filter(({ problem }) => problem.errno).map(describeError)
  }

  async getSessionRow(sessionId: string): Promise<SessionRow> {
    const families = await FamilyIndex.read(this.#dsh)
    const [row] = await this.#rows.readRows([families.getMember(sessionId)].filter(sessionExists), families)
    if (!row) throw new RequestError('session-not-found', `No session has the id "${sessionId}".`)
    return row
  }

  async getSessionRows(sessionIds: string[]): Promise<SessionRow[]> {
    if (sessionIds.length === 0) return []
    const families = await FamilyIndex.read(this.#dsh)
    const members = sessionIds.map((id) => families.getMember(id))
    return this.#rows.readRows(members, families)
  }

  getUsage(signal: AbortSignal) {
    return measureUsage(this.#dsh, signal)
  }

  listStrayFiles(signal: AbortSignal) {
    return listStrayFiles(this.#dsh, signal)
  }

  /** Not queued: like a purge's background work, it checks each file's references just before removing it. */
  removeStrayFiles(paths: string[], signal: AbortSignal) {
    return removeStrayFiles(this.#dsh, paths, signal)
  }

  removeWorkspace(workspaceId: string) {
    return this.#changeQueue.run(() => removeWorkspace(this.#dsh, this.#rows, workspaceId))
  }

  async search(text: string, options: SearchOptions): Promise<Results['search']> {
    const result = await searchSessions(this.#dsh, text, options)
    return { ...result, unread: [...result.unread, ...listQuarantinedLogs(this.#purger.listUnfinished())] }
  }

  read(request: ReadRequest, signal: AbortSignal) {
    return readConversation(this.#dsh, request, signal)
  }

  /** Queued, because a tab is notified of a session's release before the purge that caused it has committed. */
  findGone(sessionIds: string[]) {
    return this.#changeQueue.run(() => classifySessionIds(this.#dsh, sessionIds))
  }

  restore(sessionIds: string[], undo = false) {
    return this.#trashService.runChange(() => restoreSessions(this.#dsh, this.#trashStore, sessionIds, undo))
  }

  moveToTrash(request: ParsedRouteRequest<'trash'>) {
    return this.#trashService.moveToTrash(request)
  }

  setKept(request: ParsedRouteRequest<'keep'>) {
    return this.#trashService.setKept(request)
  }

  getRules() {
    return this.#trashService.getRules()
  }

  setRules(request: ParsedRouteRequest<'rules'>) {
    return this.#trashService.setRules(request)
  }

  async listPresets() {
    return (await this.#dsh.presets.list()) ?? []
  }

  /** Identical requests that overlap share one new session. */
  continue(sourceId: string, presetId: string): Promise<Results['continue']> {
    const key = JSON.stringify([sourceId, presetId])
    const continuation =
      this.#continuations.get(key) ??
      this.#continueOrRollBack(sourceId, presetId).finally(() => this.#continuations.delete(key))
    this.#continuations.set(key, continuation)
    return continuation
  }

  async sweep({ dryRun, sessionIds }: ParsedRouteRequest<'sweep'>): Promise<Results['sweep']> {
    const idFilter = sessionIds && new Set(sessionIds)
    const found = await this.#changeQueue
      .run(() => findLeftovers(this.#dsh, this.#rows, this.#purger.listUnfinished(), idFilter))
      .catch(throwUnreadable)
    const ids = dryRun ? [] : found.leftovers.map(({ sessionId }) => sessionId)
    return { dryRun, ...found, outcomes: ids.length > 0 ? getOutcomes(await this.#purger.clearLeftovers(ids)) : [] }
  }

  async getStatus(): Promise<Results['status']> {
    const errors = await this.#dsh.getCapabilityErrors()
    const capabilities = Object.entries(errors).map(([name, error]) => {
      return { name: name as CapabilityName, available: !error, reason: error?.message }
    })
    const pending = errors.storage ? [] : getIds(this.#purger.listUnfinished())
    return { version, capabilities, pending: [...new Set(pending)] }
  }

  /** Resets the scheduler's timer afterwards, because the delete may have emptied the trash. */
  #delete(request: DeleteRequest, options?: ProgressOptions): Promise<PurgeReport[]> {
    const assertStillSelected = this.#trashStore.createGuard(request.sessionIds, request.revisions)
    return this.#purger
      .delete({ ...request, assertStillSelected }, options)
      .finally(() => this.#trashService.scheduler.resetTimer())
  }

  async #continueOrRollBack(sourceId: string, presetId: string): Promise<Results['continue']> {
    const sessionId = `session-${randomUUID()}`
    try {
      return await this.#changeQueue.run(() => continueSession(this.#dsh, { sourceId, presetId, sessionId }))
    } catch (error) {
      if (!(error instanceof RequestError))
        await this.delete({ sessionIds: [sessionId], stop: true }).catch(reportUnexpected)
      throw error
    }
  }
}

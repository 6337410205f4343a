// The entry point of every purge. One delete runs `Purger.delete`, `#purge` and `purgeSessions`, in four steps:
// 1. plan.ts reads what is stored under the ids, and changes nothing.
// 2. commit.ts renames each session's directory into the quarantine. The rename can't be undone.
// 3. finish.ts erases every trace of the committed sessions, and then removes their quarantine entries.
// 4. receipt.ts builds a report for each id.
import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Progress } from '../../protocol/results.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { getIds, type Member, sessionExists } from '../sessions/families.ts'
import { createRevisionGuards } from '../sessions/revision.ts'
import { reportUnlessRequestError, RequestError } from '../util/errors.ts'
import { BackgroundQueue, type Queue, waitWithTimeout } from '../util/scheduling.ts'
import { commitSessions } from './commit.ts'
import { finishPurge } from './finish.ts'
import { LateWorkGuard } from './late-work.ts'
import { planPurge, type PurgeRequest } from './plan.ts'
import { Quarantine, type QuarantineEntry } from './quarantine.ts'
import { buildReports, formatAuditLine, type PurgeReport } from './receipt.ts'
import { createConsentFilter } from './work-stopper.ts'

/** The plugin's configuration options of the same names. */
export interface Timeouts {
  /** The timeout for running work to stop. */
  settleMs: number
  /** How long a purge waits for the slow traces before it reports them as `pending`. */
  searchBudgetMs: number
}

export interface ProgressOptions {
  /** Aborting it skips the sessions that haven't been processed yet. */
  signal?: AbortSignal
  onProgress?(progress: Progress): void
}

export interface DeleteRequest extends Pick<ParsedRouteRequest<'delete'>, 'sessionIds' | 'revisions' | 'stop'> {
  archivedOnly?: boolean
  /** Throws to skip the session. It is called repeatedly, up to the moment of the commit. */
  assertStillSelected?(root: Member): void
}

type PurgeOptions = Pick<PurgeRequest, 'mode' | 'mayStop' | 'assertStillSelected' | 'revisionGuards'>

function createIdReusedError(): RequestError {
  return new RequestError('cancelled', 'A session has this id now.')
}

const hadDamagedLog = ({ results }: PurgeReport) => results.some(({ reason }) => reason === 'log-damaged')

/** Runs every purge: for a delete, a sweep, recovery at startup, or a write that arrives after a commit. */
export class Purger {
  readonly #dsh: Dsh
  readonly #changeQueue: Queue
  readonly #timeouts: Timeouts
  readonly #backgroundQueue = new BackgroundQueue()
  readonly #quarantine: Quarantine
  readonly #lateWorkGuard: LateWorkGuard
  readonly #lateRowIds = new Set<string>()

  constructor(dsh: Dsh, changeQueue: Queue, timeouts: Timeouts) {
    this.#dsh = dsh
    this.#changeQueue = changeQueue
    this.#timeouts = timeouts
    this.#quarantine = new Quarantine(dsh.home.paths)
    this.#lateWorkGuard = new LateWorkGuard(dsh, {
      onReopened: ({ id, createdAt }) => this.#purgeReopenedSession(id, createdAt),
      onRowWritten: (id) => this.#clearLateRow(id),
    })
  }

  /** Aborts background work. Its entries stay in the quarantine, and the next start resumes them. */
  dispose(): void {
    this.#backgroundQueue.dispose()
  }

  listUnfinished(): QuarantineEntry[] {
    return this.#quarantine.listEntries()
  }

  /** Deletes sessions, with their subagents. */
  async delete(request: DeleteRequest, progressOptions: ProgressOptions = {}): Promise<PurgeReport[]> {
    const { sessionIds, revisions, stop, archivedOnly } = request
    const { stores } = this.#dsh
    progressOptions.onProgress?.({ done: 0, spared: 0, total: new Set(sessionIds).size })
    if (archivedOnly) await stores.workspaces.assertArchiveCurrent()
    const options: PurgeOptions = {
      mode: 'sessions',
      mayStop: createConsentFilter(stop),
      revisionGuards: createRevisionGuards(stores, sessionIds, revisions),
      assertStillSelected(root) {
        request.assertStillSelected?.(root)
        if (!archivedOnly || stores.workspaces.isArchived(root.id)) return
        throw new RequestError('not-archived', 'The session is no longer archived.')
      },
    }
    const reports = await this.#purge(sessionIds, options, progressOptions)
    // An earlier purge may have kept shared files as `unchecked` because the damaged log might reference them.
    if (reports.some(hadDamagedLog)) void this.#resumeUnfinished(new Set(sessionIds))
    return reports
  }

  async #purge(
    ids: string[],
    options: PurgeOptions,
    { signal, onProgress }: ProgressOptions = {},
  ): Promise<PurgeReport[]> {
    const request: PurgeRequest = {
      ...options,
      ids: new Set(ids),
      stopTimeoutMs: this.#timeouts.settleMs,
      signal: signal ? AbortSignal.any([signal, this.#backgroundQueue.signal]) : this.#backgroundQueue.signal,
      onCommit: ({ id, createdAt }) => this.#lateWorkGuard.recordPurge(id, createdAt),
      onProgress,
    }
    const handle = await this.#changeQueue.run(async () => {
      await this.#dsh.waitForBoot()
      return purgeSessions(request, this.#dsh, this.#quarantine, this.#backgroundQueue)
    })
    // Wait outside the change queue, so that a long scan blocks no other delete.
    await waitWithTimeout(this.#timeouts.searchBudgetMs, handle.done)
    const reports = await handle.buildReports()
    this.#dsh.writeAuditLine(formatAuditLine(reports.map(({ outcome }) => outcome)))
    return reports
  }

  /** Erases the data under ids that no session has, and finishes their purges. It never deletes a session. */
  clearLeftovers(ids: string[]): Promise<PurgeReport[]> {
    const assertStillSelected = (root: Member) => {
      if (sessionExists(root)) throw createIdReusedError()
    }
    return this.#purge(ids, { mode: 'leftovers', mayStop: () => true, assertStillSelected })
  }

  /** Finishes the purges that a killed process or an error left in the quarantine. */
  async recover(): Promise<void> {
    await this.#dsh.waitForBoot()
    await this.#resumeUnfinished(new Set())
    this.#prepareQuarantine()
  }

  async #resumeUnfinished(excludedIds: ReadonlySet<string>): Promise<void> {
    try {
      await this.#changeQueue.run(() => this.#quarantine.recoverMoves())
      const ids = getIds(this.listUnfinished()).filter((id) => !excludedIds.has(id))
      if (ids.length > 0) await this.clearLeftovers(ids)
    } catch (error) {
      reportUnlessRequestError(error)
    }
  }

  /** In a new home the quarantine can't be created until DSH writes its first session, so retry on each event. */
  #prepareQuarantine(): void {
    if (this.#quarantine.prepare() || this.#backgroundQueue.signal.aborted) return
    const stopListening = this.#dsh.stores.signals.onEvent(() => {
      if (this.#quarantine.prepare()) stopListening()
    })
  }

  #purgeReopenedSession(id: string, createdAt: number): void {
    const assertStillSelected = ({ header }: Member) => {
      if (header && header.createdAt !== createdAt) throw createIdReusedError()
    }
    this.#purge([id], { mode: 'sessions', mayStop: () => true, assertStillSelected }).catch(reportUnlessRequestError)
  }

  /** Clears a row that DSH wrote after the purge. Ids that arrive before the job runs share one purge. */
  #clearLateRow(id: string): void {
    const isScheduled = this.#lateRowIds.size > 0
    this.#lateRowIds.add(id)
    if (isScheduled) return
    void this.#changeQueue.run(() => {
      this.clearLeftovers([...this.#lateRowIds]).catch(reportUnlessRequestError)
      this.#lateRowIds.clear()
    })
  }
}

interface PurgeHandle {
  /** Resolves when the slow traces are erased too. That work continues whether or not it is awaited. */
  done: Promise<void>
  /** Builds one report for each requested id, from the results so far. */
  buildReports(): Promise<PurgeReport[]>
}

/** Deletes sessions or their leftovers. Calls must not overlap: run it in the change queue. */
async function purgeSessions(
  request: PurgeRequest,
  dsh: Dsh,
  quarantine: Quarantine,
  backgroundQueue: BackgroundQueue,
): Promise<PurgeHandle> {
  const plan = await planPurge(request, dsh)
  // No stored data is lost before this step. After it, a session with a quarantine entry can't be restored.
  const commits = await commitSessions(plan, dsh, quarantine)
  const { getResults, done } = await finishPurge(commits, dsh, backgroundQueue)
  return {
    done: done.finally(() => quarantine.releaseEntries(commits.entries)),
    buildReports: () => buildReports(plan, commits, getResults()),
  }
}

import { type Activity, needsStopping } from '../../protocol/activity.ts'
import { resolveLinkTarget } from '../home/session-files.ts'
import type { Dsh, OpenSession, Unlock } from '../runtime/runtime.ts'
import { type FamilyIndex, type Family, getIds, type Member } from '../sessions/families.ts'
import type { RevisionGuard } from '../sessions/revision.ts'
import { createTraces } from '../traces/registry.ts'
import type { TraceResult } from '../traces/results.ts'
import type { Claim } from '../traces/trace.ts'
import { RequestError, toRequestError, reportUnexpected } from '../util/errors.ts'
import { retryWhileBusy } from '../util/files.ts'
import { waitWithTimeout, yieldIfDue } from '../util/scheduling.ts'
import { addClaims } from './manifest.ts'
import { assertErasable, type PurgePlan } from './plan.ts'
import type { QuarantineEntry, Quarantine } from './quarantine.ts'
import { WorkStopper } from './work-stopper.ts'

/** The timeout for DSH to release an idle session and finish its writes. */
const RELEASE_TIMEOUT_MS = 4000

export interface FamilyCommitOptions {
  includesSubagents: boolean
  mayStop: boolean
  /** Set for a subagent whose parent is already committed. */
  parentId?: string
  assertStillSelected?(root: Member): void
  revisionGuard?: RevisionGuard
}

interface FamilyCommitContext {
  dsh: Dsh
  quarantine: Quarantine
  plan: PurgePlan
  getFamilies(): FamilyIndex
  refreshFamilies(): Promise<void>
}

export interface FamilyCommitResult {
  entries: QuarantineEntry[]
  stoppedActivity: Activity[]
  results: TraceResult[]
}

/**
 * Commits one session and its subagents: locks them, stops their work, releases them from DSH's memory, and moves their
 * directories into the quarantine. If `run` throws, no stored data was lost.
 */
export class FamilyCommit {
  readonly #rootId: string
  readonly #options: FamilyCommitOptions
  readonly #context: FamilyCommitContext
  readonly #stopper: WorkStopper
  readonly #deadline: number
  readonly #unlockById = new Map<string, Unlock>()
  readonly #releasedSessions = new Map<string, { session: OpenSession; undo(): void }>()
  /** Claims on the files that only DSH's memory associated with the family. */
  readonly #claims: Claim[] = []
  #isReportedIdle = false

  constructor(rootId: string, options: FamilyCommitOptions, context: FamilyCommitContext) {
    const { stopTimeoutMs } = context.plan.request
    this.#rootId = rootId
    this.#options = options
    this.#context = context
    this.#stopper = new WorkStopper(context.dsh.work, stopTimeoutMs)
    this.#deadline = performance.now() + stopTimeoutMs + RELEASE_TIMEOUT_MS
  }

  async run(): Promise<FamilyCommitResult> {
    try {
      return await retryWhileBusy(async () => {
        // Any state can change during an `await`, so every check is repeated after each step.
        for (;;) {
          const family = this.#getValidatedFamily()
          const step = this.#startNextStep(family)
          if (!step) return this.#moveFamily(family)
          await step
          await yieldIfDue()
        }
      })
    } catch (error) {
      for (const { undo } of this.#releasedSessions.values()) undo()
      throw toRequestError('commit-failed', error)
    } finally {
      for (const unlock of this.#unlockById.values()) await unlock().catch(reportUnexpected)
    }
  }

  #getValidatedFamily(): Family {
    const { dsh, plan, getFamilies } = this.#context
    const family: Family = this.#options.includesSubagents
      ? getFamilies().getFamily(this.#rootId)
      : [getFamilies().getMember(this.#rootId)]
    this.#options.assertStillSelected?.(family[0])
    for (const member of family) assertErasable(member, plan, dsh)
    return family
  }

  /** Starts the next step that must precede the move. Returns `undefined` if the family can be moved now. */
  #startNextStep(family: Family): Promise<unknown> | undefined {
    const { control, work } = this.#context.dsh
    const closedMembers = family.filter(({ session }) => !session)

    const pendingOperations = closedMembers.flatMap(({ id }) => control.listPendingOperations(id))
    if (pendingOperations.length > 0) return this.#waitWithinDeadline(Promise.allSettled(pendingOperations))

    const revisionCheck = this.#options.revisionGuard?.assertUnchanged(family)
    if (revisionCheck) return this.#waitWithinDeadline(revisionCheck)

    const unlockedMembers = closedMembers.filter(
      ({ id, directories }) => directories[0] && !directories[0].link && !this.#unlockById.has(id),
    )
    if (unlockedMembers.length > 0) return this.#lockSessions(unlockedMembers)

    const blocksCommit = (activity: Activity) => !this.#options.mayStop || needsStopping(activity)
    if (!this.#isReportedIdle || work.getCurrentActivity(getIds(family)).some(blocksCommit)) {
      return this.#stopWork(getIds(family))
    }
    return closedMembers.length < family.length ? this.#waitWithinDeadline(this.#releaseSessions(family)) : undefined
  }

  async #waitWithinDeadline(operation: Promise<unknown>): Promise<void> {
    const remainingMs = this.#deadline - performance.now()
    if ((await waitWithTimeout(remainingMs, operation)) && remainingMs > 0) return
    throw new RequestError('session-active', 'DSH is still opening or closing the session.', { activity: [] })
  }

  /** Locks sequentially and without a timeout, so that every acquired lock is recorded and later released. */
  async #lockSessions(members: Member[]): Promise<void> {
    const { control, stores } = this.#context.dsh
    for (const { id, directories } of members) {
      try {
        this.#unlockById.set(id, await control.lock(id, directories[0]?.path ?? ''))
      } catch (error) {
        const isResumedByThisProcess = stores.sessions.get(id) ?? control.listPendingOperations(id)[0]
        if (!isResumedByThisProcess) throw error
      }
    }
  }

  async #stopWork(ids: string[]): Promise<void> {
    const activity = await this.#context.dsh.work.getAllActivity(ids)
    if (activity.length > 0 && !this.#options.mayStop) {
      throw new RequestError('session-active', 'The session has running work.', { activity })
    }
    this.#stopper.recordActivity(activity)
    this.#isReportedIdle = !activity.some(needsStopping)
    if (this.#isReportedIdle) return
    await this.#stopper.stop(ids, activity)
    await this.#context.refreshFamilies() // The work may have started subagents since the plan was built.
  }

  /** Closes the family's open sessions, subagents first, and saves the claims that only DSH's memory holds. */
  async #releaseSessions(family: Family): Promise<void> {
    const { dsh, refreshFamilies } = this.#context
    const sessions = family.flatMap(({ session }) => session ?? []).toReversed()
    const outputs = [...this.#stopper.drainOutputs(), ...dsh.work.drainOutputs(getIds(family))]
    const claims = [
      ...outputs.map((ref) => ({ kind: 'command-output', ref })),
      ...createTraces(dsh).flatMap(({ findClaimsInMemory }) =>
        sessions.flatMap((session) => findClaimsInMemory?.(session) ?? []),
      ),
    ]
    const releases = sessions.map((session) => {
      const { released, undo } = dsh.control.release(session)
      this.#releasedSessions.set(session.id, { session, undo })
      return released
    })
    this.#claims.push(...claims)
    await Promise.all([...releases, addClaims(family[0].directories[0], claims)])
    if (family.every(({ directories }) => directories.length > 0)) return
    // DSH creates a new session's directory on its first write, which may be the write on release.
    await Promise.allSettled(family.flatMap(({ id }) => dsh.control.listPendingOperations(id)))
    await refreshFamilies()
  }

  /** The root moves first, and that is the commit. A subagent that fails to move is retried as an orphan. */
  #moveFamily(family: Family): FamilyCommitResult {
    const committed: FamilyCommitResult = { entries: [], stoppedActivity: this.#stopper.stoppedActivity, results: [] }
    try {
      for (const member of family) {
        for (const { entry, results } of this.#moveDirectories(member)) {
          committed.entries.push(entry)
          committed.results.push(...results)
        }
      }
    } catch (error) {
      if (committed.entries.length === 0) throw error
    }
    return committed
  }

  /** Yields after each rename, so that the caller has that entry even if the next rename throws. */
  *#moveDirectories({ id, header, directories, parentId = this.#options.parentId }: Member) {
    const { dsh, quarantine, getFamilies } = this.#context
    const released = this.#releasedSessions.get(id)?.session
    const session: Omit<QuarantineEntry, 'directory'> = {
      id,
      parentId,
      includesSubagents: this.#options.includesSubagents,
      createdAt: (released?.header ?? header)?.createdAt,
      claims: id === this.#rootId ? this.#claims : [],
    }
    for (const [index, from] of (directories.length > 0 ? directories : [undefined]).entries()) {
      const results: TraceResult[] = []
      if (released && index === 0) results.push({ sessionId: id, kind: 'live', status: 'removed' })
      if (from?.link) {
        results.push({
          sessionId: id,
          kind: 'log',
          status: 'kept',
          reason: 'outside-dsh',
          paths: [resolveLinkTarget(from.path)],
        })
      }
      const entry = quarantine.commitSession({ ...session, moved: { from, wasOpen: released !== undefined } })
      if (from) dsh.home.catalog.evict(from)
      yield { entry, results }
    }
    getFamilies().markMoved(id)
    dsh.control.evictSession(id, released)
  }
}

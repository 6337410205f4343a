// Runs the periodic cycle that deletes due sessions and applies the rules, and tracks changes to DSH's archive. There
// is no timer and no subscription until `start`.
import { listMarkedIds, removeAbandonedWrites } from '../home/marks.ts'
import { hasActiveRule, readRules } from '../home/rules.ts'
import type { Dsh, OpenSession, Unsubscribe } from '../runtime/runtime.ts'
import { getNextCycleTime } from '../sessions/due-dates.ts'
import { FamilyIndex } from '../sessions/families.ts'
import type { TrashStore } from '../sessions/trash-store.ts'
import { excludeAll } from '../util/collections.ts'
import { reportUnlessRequestError, RequestError } from '../util/errors.ts'
import { Queue } from '../util/scheduling.ts'
import type { DueSessionPurger } from './due.ts'
import { markOpened, needsOpenedMark } from './rules.ts'

/** The interval at which the rules run and failed deletes are retried. */
const CYCLE_INTERVAL_MS = 60 * 60 * 1000

const CLOCK_CHECK_INTERVAL_MS = 60_000

interface SchedulerDependencies {
  dsh: Dsh
  trash: TrashStore
  duePurger: DueSessionPurger
  changeQueue: Queue
  runRules(): Promise<void>
}

export class TrashScheduler {
  readonly #dependencies: SchedulerDependencies
  readonly #cycleQueue = new Queue()
  readonly #timer = new CycleTimer(() => this.runCycle())
  #unsubscribe?: Unsubscribe
  #lastCycleAt = 0
  /** The archived ids that DSH last reported. Undefined until it has booted. */
  #archivedIds?: ReadonlySet<string>

  constructor(dependencies: SchedulerDependencies) {
    this.#dependencies = dependencies
  }

  get #isRunning(): boolean {
    return this.#unsubscribe !== undefined
  }

  /**
   * Subscribes immediately, even if the trash is empty, because another process may fill it. The first cycle waits for
   * `ready`.
   */
  async start(ready: Promise<void>): Promise<void> {
    const { dsh } = this.#dependencies
    const { signals } = dsh.stores
    const subscriptions = [
      signals.onArchiveChanged((archived) => this.#handleArchiveChange(archived)),
      signals.onOpened((session) => void (needsOpenedMark(dsh, session) && this.#markOpened([session]))),
    ]
    this.#unsubscribe = () => subscriptions.forEach((unsubscribe) => unsubscribe())
    const initializeState = async () => {
      await dsh.waitForBoot()
      const { archived } = await dsh.stores.workspaces.getMembership()
      this.#archivedIds ??= archived
      removeAbandonedWrites(dsh.home.paths)
    }
    // An error here is ignored: it recurs in the cycle, which reports it if there is work to do.
    this.#cycleQueue.run(initializeState).catch(() => {})
    this.#cycleQueue.run(() => ready).catch(reportUnlessRequestError)
    await this.runCycle()
  }

  stop(): void {
    this.#unsubscribe?.()
    this.#unsubscribe = undefined
    this.#timer.clear()
  }

  /** Deletes the due sessions, and runs the rules. It never rejects. */
  runCycle(): Promise<void> {
    return this.#cycleQueue.run(async () => {
      const { duePurger, runRules } = this.#dependencies
      this.#lastCycleAt = Date.now()
      if (this.#isRunning) await duePurger.deleteDue().catch(reportUnlessRequestError)
      if (this.#isRunning) await this.#markOpenSessions().catch(reportUnlessRequestError)
      if (this.#isRunning) await runRules().catch(reportUnlessRequestError)
      this.resetTimer()
    })
  }

  /** Runs a cycle if one is overdue, as after system sleep, and waits for any cycle in progress. */
  async waitForCycle(): Promise<void> {
    await this.#timer.checkDeadline()
    await this.#cycleQueue.run(() => {})
  }

  /** Refreshes `opened` marks, so that a session that was open for months does not count as unused after a restart. */
  async #markOpenSessions(): Promise<void> {
    const { home, stores } = this.#dependencies.dsh
    if (hasActiveRule(readRules(home.paths))) await this.#markOpened(stores.sessions.list())
  }

  #markOpened(sessions: OpenSession[]): Promise<void> {
    const { dsh, changeQueue } = this.#dependencies
    return changeQueue
      .run(() => (this.#isRunning ? markOpened(dsh, sessions) : undefined))
      .catch(reportUnlessRequestError)
  }

  /** Schedules the next cycle. Call it after any change to the contents of the trash. */
  resetTimer(): void {
    if (!this.#isRunning) return
    const { dsh, trash, duePurger } = this.#dependencies
    const now = Date.now()
    try {
      const rules = readRules(dsh.home.paths)
      const cycleTimes = trash.getDueDates(rules).map(getNextCycleTime)
      if (cycleTimes.length === 0 && !hasActiveRule(rules) && duePurger.listUnfinishedIds().length === 0)
        return this.#timer.clear()
      // Work that the last cycle could not do is retried in an hour, not every minute.
      const upcomingTimes = cycleTimes.filter((time) => time > Math.min(now, this.#lastCycleAt))
      this.#timer.schedule(upcomingTimes.reduce((earliest, time) => Math.min(earliest, time), now + CYCLE_INTERVAL_MS))
    } catch (error) {
      reportUnlessRequestError(error)
      if (!(error instanceof RequestError)) this.#timer.schedule(now + CYCLE_INTERVAL_MS)
    }
  }

  /** Removes the marks of unarchived sessions synchronously, so that archiving one again immediately finds no mark. */
  #handleArchiveChange(archived: ReadonlySet<string>): void {
    const { dsh, trash, changeQueue } = this.#dependencies
    const previousIds = this.#archivedIds ?? archived
    const unarchivedIds = excludeAll(previousIds, archived)
    this.#archivedIds = archived
    try {
      // A mark is written after its session is archived, so the mark of a newly archived session is stale.
      for (const id of listMarkedIds(dsh.home.paths, 'trash'))
        if (!archived.has(id) || !previousIds.has(id)) unarchivedIds.add(id)
      trash.invalidateMarks([...unarchivedIds])
    } catch (error) {
      reportUnlessRequestError(error)
    }
    if (unarchivedIds.size === 0) return
    const recordRestores = async () => {
      if (!this.#isRunning) return
      const families = await FamilyIndex.read(dsh)
      // A session may have been deleted, or moved to the trash again, while this job was queued.
      const members = families.getExistingMembers(unarchivedIds)
      await trash.markRestored(members.filter((member) => !trash.readActiveMark(member)))
      this.resetTimer()
    }
    changeQueue.run(recordRestores).catch(reportUnlessRequestError)
  }
}

/**
 * The plugin's only timer. It compares the clock with the deadline every minute, because a long timeout does not
 * advance during system sleep.
 */
class CycleTimer {
  readonly #onDeadline: () => Promise<void>
  #interval?: NodeJS.Timeout
  #scheduledAt = 0
  #deadline = Infinity

  constructor(onDeadline: () => Promise<void>) {
    this.#onDeadline = onDeadline
  }

  /** Sets the deadline to `time`, unless an earlier deadline is already set. */
  schedule(time: number): void {
    this.#scheduledAt = Date.now()
    this.#deadline = Math.min(this.#deadline, time)
    this.#interval ??= setInterval(() => this.checkDeadline(), CLOCK_CHECK_INTERVAL_MS).unref()
  }

  clear(): void {
    clearInterval(this.#interval)
    this.#interval = undefined
    this.#deadline = Infinity
  }

  async checkDeadline(): Promise<void> {
    const now = Date.now()
    const clockWasSetBack = now < this.#scheduledAt
    if (!this.#interval || (now < this.#deadline && !clockWasSetBack)) return
    this.clear()
    await this.#onDeadline()
  }
}

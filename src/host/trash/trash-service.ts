import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Results, SessionRow } from '../../protocol/results.ts'
import type { RulesState } from '../../protocol/retention.ts'
import { removeMark } from '../home/marks.ts'
import { hasActiveRule, mergeRules, readLastRun, readRules, saveLastRun, saveRules } from '../home/rules.ts'
import type { Purger } from '../purge/purger.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { isPostponed } from '../sessions/due-dates.ts'
import { FamilyIndex, getIds, type Member } from '../sessions/families.ts'
import type { TrashStore } from '../sessions/trash-store.ts'
import { toRequestError } from '../util/errors.ts'
import type { Queue } from '../util/scheduling.ts'
import { DueSessionPurger } from './due.ts'
import { moveToTrash } from './move.ts'
import { selectByRules } from './rules.ts'
import { TrashScheduler } from './scheduler.ts'

interface TrashServiceDependencies {
  dsh: Dsh
  trash: TrashStore
  changeQueue: Queue
  purger: Purger
  readRows(members: Member[], families: FamilyIndex): Promise<SessionRow[]>
  settleMs: number
}

function throwCommitFailed(error: unknown): never {
  throw toRequestError('commit-failed', error)
}

/** The service's use cases for the trash, keep marks and rules. */
export class TrashService {
  readonly #dependencies: TrashServiceDependencies
  readonly scheduler: TrashScheduler

  constructor(dependencies: TrashServiceDependencies) {
    const { dsh, trash, changeQueue, purger } = dependencies
    const duePurger = new DueSessionPurger(dsh, trash, changeQueue, purger)
    this.#dependencies = dependencies
    this.scheduler = new TrashScheduler({
      dsh,
      trash,
      duePurger,
      changeQueue,
      runRules: () => this.#runRules(),
    })
  }

  /** Runs `job` in the service's queue, and then resets the timer, because the job may have changed the trash. */
  async runChange<Value>(job: () => Promise<Value>): Promise<Value> {
    const { dsh, changeQueue } = this.#dependencies
    try {
      return await changeQueue.run(() => dsh.waitForBoot().then(job))
    } finally {
      this.scheduler.resetTimer()
    }
  }

  moveToTrash(request: ParsedRouteRequest<'trash'>) {
    const { dsh, trash, settleMs } = this.#dependencies
    return this.runChange(() => moveToTrash(dsh, trash, request, settleMs)).catch(throwCommitFailed)
  }

  setKept(request: ParsedRouteRequest<'keep'>) {
    const { dsh, trash } = this.#dependencies
    return this.runChange(() => setKept(dsh, trash, request)).catch(throwCommitFailed)
  }

  /** Waits for the scheduler first, so that a client that saw the archive change gets the cycle's results. */
  async getRules(): Promise<RulesState> {
    await this.scheduler.waitForCycle()
    return this.#getRulesState()
  }

  /** Derives the scheduler's history from the trash marks, so that no stored list of ids outlives its sessions. */
  #getRulesState(): RulesState {
    const { dsh, trash } = this.#dependencies
    const rules = readRules(dsh.home.paths)
    const moves = [...Map.groupBy(trash.listMarks(), ([, { ruleRunAt }]) => ruleRunAt)]
      .flatMap(([at, marks]) => (at === undefined ? [] : { at, sessionIds: marks.map(([id]) => id) }))
      .sort((a, b) => a.at - b.at)
    const postponedDates = trash.getDueDates(rules).filter((date) => date.recordedAt !== undefined && isPostponed(date))
    const postponedAt = postponedDates.reduce((latest, { recordedAt = 0 }) => Math.max(latest, recordedAt), 0)
    const postponed = postponedDates.length > 0 ? { at: postponedAt, sessionIds: getIds(postponedDates) } : null
    return { ...rules, lastRunAt: readLastRun(dsh.home.paths), lastMove: moves.at(-1) ?? null, moves, postponed }
  }

  async setRules({ dryRun, ...request }: ParsedRouteRequest<'rules'>): Promise<Results['rules']> {
    const { dsh, trash, readRows } = this.#dependencies
    const rules = mergeRules(readRules(dsh.home.paths), request)
    const families = await FamilyIndex.read(dsh)
    const sessions = await readRows(await selectByRules(dsh, trash, families, rules), families)
    const overdue = trash.getDueDates(rules).filter(({ periodEndsAt }) => periodEndsAt <= Date.now())
    const overdueRows = await readRows(families.getExistingMembers(getIds(overdue)), families)
    if (!dryRun) {
      await this.runChange(() => saveRules(dsh.home.paths, rules)).catch(throwCommitFailed)
      await this.scheduler.runCycle()
    }
    const due = overdueRows.filter(({ dueAt }) => dueAt !== null)
    return { ...this.#getRulesState(), ...rules, dryRun, sessions, due }
  }

  async #runRules(): Promise<void> {
    const { dsh, trash, settleMs } = this.#dependencies
    const { paths } = dsh.home
    if (!hasActiveRule(readRules(paths))) return
    const ruleRunAt = Date.now()
    const selectSessions = async () => selectByRules(dsh, trash, await FamilyIndex.read(dsh), readRules(paths))
    // The first pass may read many logs, so it is outside the queue. The second sees what has changed since.
    if ((await selectSessions()).length > 0) {
      await this.runChange(async () => {
        const selected = await selectSessions()
        const request = { sessionIds: getIds(selected), revisions: selected.map(({ revision }) => revision) }
        await moveToTrash(dsh, trash, { ...request, stop: false, endKeep: false, ruleRunAt }, settleMs)
      })
    }
    await saveLastRun(paths, ruleRunAt)
  }
}

/** Sets or removes keep marks. Returns those of `sessionIds` that have a session. */
async function setKept(dsh: Dsh, trash: TrashStore, { sessionIds, keep }: ParsedRouteRequest<'keep'>) {
  const { paths } = dsh.home
  const families = await FamilyIndex.read(dsh)
  const members = families.getExistingMembers(new Set(sessionIds))
  if (keep) {
    // Take the sessions and their ancestors out of the trash, so that the scheduler cannot delete a kept session.
    const lineageIds = new Set(members.flatMap(({ id }) => families.getLineage(id)))
    const lineageMembers = [...lineageIds].map((id) => families.getMember(id))
    await trash.markRestored(lineageMembers.filter((member) => trash.readMark('trash', member)))
    await trash.markKept(members)
  } else for (const { id } of members) removeMark(paths, 'kept', id)
  return getIds(members)
}

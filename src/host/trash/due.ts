// Deletes the sessions that have been in the trash for the whole retention period.
import type { ErrorCode, Problem } from '../../protocol/errors.ts'
import type { Rules } from '../../protocol/retention.ts'
import { readOtherRootFilter } from '../home/instances/other-sessions.ts'
import { readRules } from '../home/rules.ts'
import type { Purger } from '../purge/purger.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { getDueDate, updateDueMark } from '../sessions/due-dates.ts'
import { FamilyIndex, getIds, type Member, sessionExists } from '../sessions/families.ts'
import { buildRevision, statSession } from '../sessions/revision.ts'
import type { TrashMark, TrashStore } from '../sessions/trash-store.ts'
import { RequestError, toRequestError } from '../util/errors.ts'
import { mapConcurrently, type Queue } from '../util/scheduling.ts'

/** These codes mean that a session was correctly skipped, so they are not recorded as failures. */
const SKIP_CODES: ErrorCode[] = ['session-changed', 'not-archived', 'cancelled']

export class DueSessionPurger {
  readonly #dsh: Dsh
  readonly #trash: TrashStore
  readonly #changeQueue: Queue
  readonly #purger: Purger
  /** Sessions whose purge this class committed, but that ended as `partial`. */
  #partiallyPurgedIds = new Set<string>()

  constructor(dsh: Dsh, trash: TrashStore, changeQueue: Queue, purger: Purger) {
    this.#dsh = dsh
    this.#trash = trash
    this.#changeQueue = changeQueue
    this.#purger = purger
  }

  listUnfinishedIds(): string[] {
    return this.#partiallyPurgedIds.size > 0
      ? getIds(this.#purger.listUnfinished()).filter((id) => this.#partiallyPurgedIds.has(id))
      : []
  }

  /** Purges the due sessions. An error is recorded in `TrashStore.failures` for each session that it blocks. */
  async deleteDue(): Promise<void> {
    const problems = new Map<string, Problem>()
    const unfinishedIds = this.listUnfinishedIds()
    try {
      await this.#purgeSessions(await this.#changeQueue.run(() => this.#updateMarks(problems)), problems)
      if (unfinishedIds.length > 0) await this.#purger.clearLeftovers(unfinishedIds)
    } catch (error) {
      const { problem } = toRequestError('storage-unreadable', error)
      for (const { id, periodEndsAt } of this.#trash.getDueDates())
        if (periodEndsAt <= Date.now()) problems.set(id, problem)
    }
    this.#trash.failures = new Map([...problems].map(([id, problem]) => [id, { ...problem, at: Date.now() }]))
  }

  #readRules(): Rules {
    const rules = readRules(this.#dsh.home.paths)
    if (rules.unreadable) throw new RequestError('storage-unreadable', rules.unreadable.message, rules.unreadable)
    return rules
  }

  #isDue(id: string, mark: TrashMark, rules = this.#readRules()): boolean {
    return getDueDate(this.#dsh.home.paths, id, mark, rules).dueAt <= Date.now()
  }

  /** Removes invalid trash marks and updates `due` marks. Returns the revision of each session that is due. */
  async #updateMarks(problems: Map<string, Problem>): Promise<Map<string, string>> {
    const { home, stores } = this.#dsh
    // Read marks before the archive set: writers archive first and mark second.
    const ids = [...this.#trash.listMarks().keys()]
    const revisions = new Map<string, string>()
    if (ids.length === 0) return revisions
    await stores.workspaces.assertArchiveCurrent()
    const families = await FamilyIndex.read(this.#dsh)
    const archiveIndexes = await this.#trash.getArchiveIndexes()
    const rules = this.#readRules()
    const isInOtherRoot = await readOtherRootFilter(home)
    const updateSessionMarks = async (id: string) => {
      const family = families.getFamily(id)
      // A home's profiles share the marks. A session in another root is left to that profile's scheduler.
      if (isInOtherRoot(id) && !(sessionExists(family[0]) && this.#trash.readMark('trash', family[0]))) return
      // If the listing is incomplete, a missing session may still be in the trash.
      if (!sessionExists(family[0])) families.snapshot.assertComplete()
      // Build the revision before validating the mark, so that a use during validation fails the revision check.
      const revision = buildRevision(stores, family[0], {
        archived: true,
        running: false,
        stats: family.map(statSession),
      })
      const mark = await this.#trash.readValidMark(family, archiveIndexes)
      if (!mark) return this.#trash.markRestored([family[0]])
      await updateDueMark(home.paths, id, mark, rules)
      if (this.#isDue(id, mark, rules)) revisions.set(id, revision)
    }
    await mapConcurrently(ids, (id) =>
      updateSessionMarks(id).catch((error: unknown) =>
        problems.set(id, toRequestError('storage-unreadable', error).problem),
      ),
    )
    return revisions
  }

  async #purgeSessions(revisions: Map<string, string>, problems: Map<string, Problem>): Promise<void> {
    if (revisions.size === 0) return
    const reports = await this.#purger.delete({
      sessionIds: [...revisions.keys()],
      revisions: [...revisions.values()],
      stop: false,
      archivedOnly: true,
      // Until the commit, any process may restore the session or extend the retention period.
      assertStillSelected: (root: Member) => {
        const mark = sessionExists(root) && this.#trash.readActiveMark(root)
        if (!mark || !this.#isDue(root.id, mark)) throw new RequestError('cancelled', 'The session is no longer due.')
      },
    })
    this.#partiallyPurgedIds = new Set(this.listUnfinishedIds())
    for (const { outcome } of reports) {
      if (outcome.outcome === 'partial') this.#partiallyPurgedIds.add(outcome.sessionId)
      if (outcome.outcome !== 'refused' || SKIP_CODES.includes(outcome.code)) continue
      const { code, message, path, errno, activity } = outcome
      problems.set(outcome.sessionId, { code, message, path, errno, activity })
    }
  }
}

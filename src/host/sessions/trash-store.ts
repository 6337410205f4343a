import type { Marks } from '../../protocol/retention.ts'
import type { Paths } from '../home/layout.ts'
import {
  type Mark,
  listMarkedIds,
  type MarkKind,
  getMarkPath,
  readMark,
  readSessionMark,
  removeMark,
  writeMark,
} from '../home/marks.ts'
import { readRules } from '../home/rules.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { reportUnexpected } from '../util/errors.ts'
import { forEachConcurrently, mapConcurrently } from '../util/scheduling.ts'
import { StatCache } from '../util/stat-cache.ts'
import { type DueDate, getDueDate } from './due-dates.ts'
import { sessionExists, type Family, getIds, type Member } from './families.ts'
import { createChangedError, getIdsSeenInTrash, RevisionGuard } from './revision.ts'
import { readMemberState } from './summary.ts'

/**
 * A `restored` mark this recent is not rewritten: DSH also signals the plugin's own restores, which are already marked.
 */
const RESTORE_DEDUPLICATION_MS = 60_000

export type TrashMark = Mark<'trash'>

type MarkCache = StatCache<TrashMark | 'unreadable' | undefined>

/** Each archived session's index in DSH's archive list. */
export type ArchiveIndexes = ReadonlyMap<string, number>

/** Writes a mark of `kind` with the current time for each of `members`. */
export function writeTimestampMarks(
  paths: Paths,
  kind: 'kept' | 'restored' | 'opened',
  members: Member[],
): Promise<void> {
  return forEachConcurrently(members, ({ id, header }) =>
    writeMark(paths, kind, id, { createdAt: header?.createdAt, at: Date.now() }),
  )
}

/** Reads and writes the trash state. A trash mark is valid only while its session stays archived and unused. */
export class TrashStore {
  readonly #dsh: HomeAndStores
  /** Sessions that have left the trash, but whose marks could not be removed yet. */
  readonly #invalidatedIds = new Set<string>()
  /** The marks that the last `listMarks` could read. They are cached because each timer reset lists them all. */
  #markCaches = new Map<string, MarkCache>()
  /** Why each due session was not deleted. It is not persisted, because the next start retries. */
  failures = new Map<string, Marks['failure']>()

  constructor(dsh: HomeAndStores) {
    this.#dsh = dsh
  }

  /** Every readable trash mark, valid or not. */
  listMarks(): Map<string, TrashMark> {
    const { paths } = this.#dsh.home
    const marks = new Map<string, TrashMark>()
    const caches = new Map<string, MarkCache>()
    for (const id of listMarkedIds(paths, 'trash')) {
      const cache =
        this.#markCaches.get(id) ?? new StatCache(getMarkPath(paths, 'trash', id), () => readMark(paths, 'trash', id))
      const mark = cache.get()
      if (typeof mark !== 'object') continue
      marks.set(id, mark)
      caches.set(id, cache)
    }
    this.#markCaches = caches
    return marks
  }

  readMark<Kind extends MarkKind>(kind: Kind, member: Member): Mark<Kind> | 'unreadable' | undefined {
    return readSessionMark(this.#dsh.home.paths, kind, member)
  }

  /** The due date of every readable trash mark, valid or not. */
  getDueDates(rules = readRules(this.#dsh.home.paths)): (DueDate & { id: string })[] {
    return [...this.listMarks()].map(([id, mark]) => ({ id, ...getDueDate(this.#dsh.home.paths, id, mark, rules) }))
  }

  /** The trash mark of `root`, unless it is known to have left the trash. Synchronous, and reads no log. */
  readActiveMark(root: Member): TrashMark | undefined {
    const mark = this.readMark('trash', root)
    return typeof mark !== 'object' || this.#invalidatedIds.has(root.id) || this.readMark('restored', root)
      ? undefined
      : mark
  }

  async getArchiveIndexes(): Promise<ArchiveIndexes> {
    const { archived } = await this.#dsh.stores.workspaces.getMembership()
    return new Map([...archived].map((id, index) => [id, index]))
  }

  /** The trash mark of the family's root, if the session is still in the trash. */
  async readValidMark(family: Family, archiveIndexes: ArchiveIndexes): Promise<TrashMark | undefined> {
    const [root] = family
    const index = archiveIndexes.get(root.id)
    if (index === undefined || !sessionExists(root)) return undefined
    const mark = this.readActiveMark(root)
    // DSH appends to its archive list, so an index grows only if the session was unarchived and archived again.
    if (!mark || index > mark.place) return undefined
    // A kill during a move can leave both a trash mark and a keep mark. The keep mark takes precedence.
    if (family.some((member) => this.readMark('kept', member))) return undefined
    return (await this.#wasUsedSince(mark, family)) ? undefined : mark
  }

  async #wasUsedSince({ at, revision, activityTimes }: TrashMark, family: Family): Promise<boolean> {
    const members = await mapConcurrently(family, (member) => readMemberState(this.#dsh, member))
    const times = members.flatMap(({ activity }) => activity.map(({ lastActivityAt }) => lastActivityAt))
    const isReadable = members.every(({ isUnreadable, digest }) => !isUnreadable && !digest?.isBroken)
    if (isReadable && activityTimes) return !new Set(times).isSubsetOf(new Set(activityTimes))
    // DSH keeps the older generation when it upgrades a log, so the offsets in `revision` may be that one's.
    if (isReadable && members.some(({ stats }) => stats.generations.length > 1)) return times.some((time) => time > at)
    return new RevisionGuard(this.#dsh.stores, revision).hasChanged(family)
  }

  /** Returns a reader of the trash fields of rows and previews. */
  async createStateReader(): Promise<(family: Family) => Promise<Pick<Marks, 'dueAt' | 'failure'>>> {
    const { paths } = this.#dsh.home
    const rules = readRules(paths)
    const archiveIndexes = await this.getArchiveIndexes()
    return async (family) => {
      const [{ id }] = family
      const mark = await this.readValidMark(family, archiveIndexes)
      return mark
        ? { dueAt: getDueDate(paths, id, mark, rules).dueAt, failure: this.failures.get(id) }
        : { dueAt: null }
    }
  }

  markKept(members: Member[]): Promise<void> {
    return writeTimestampMarks(this.#dsh.home.paths, 'kept', members)
  }

  /**
   * Returns a check that throws if a session's revision has the trash flag but the session has left the trash, even if
   * it is still archived.
   */
  createGuard(ids: string[], revisions: (string | null)[] | undefined): (root: Member) => void {
    const idsSeenInTrash = getIdsSeenInTrash(ids, revisions)
    return (root) => {
      if (idsSeenInTrash.has(root.id) && sessionExists(root) && !this.readActiveMark(root)) throw createChangedError()
    }
  }

  /** Removes the `trash` and `due` marks, so that archiving the session cannot make an old mark valid again. */
  removeMarks(id: string): void {
    removeMark(this.#dsh.home.paths, 'trash', id)
    removeMark(this.#dsh.home.paths, 'due', id)
    this.#invalidatedIds.delete(id)
  }

  async writeMark(id: string, mark: TrashMark): Promise<void> {
    const { paths } = this.#dsh.home
    removeMark(paths, 'restored', id)
    await writeMark(paths, 'trash', id, mark)
    this.failures.delete(id)
  }

  /** Takes the sessions out of the trash synchronously. It takes effect in this process even if it throws. */
  invalidateMarks(ids: string[]): void {
    for (const id of ids) this.#invalidatedIds.add(id)
    for (const id of ids) this.removeMarks(id)
  }

  /** Takes the sessions out of the trash, and writes `restored` marks so that no rule moves them back at once. */
  async markRestored(members: Member[]): Promise<void> {
    const { paths } = this.#dsh.home
    const needsRestoredMark = (member: Member) => {
      const mark = this.readMark('restored', member)
      return (
        sessionExists(member) && (typeof mark !== 'object' || Math.abs(Date.now() - mark.at) > RESTORE_DEDUPLICATION_MS)
      )
    }
    try {
      this.invalidateMarks(getIds(members))
    } finally {
      // A `restored` mark also overrides a trash mark that could not be removed. A failed write, as on a full disk,
      // must not fail the restore.
      await writeTimestampMarks(paths, 'restored', members.filter(needsRestoredMark)).catch(reportUnexpected)
    }
  }
}

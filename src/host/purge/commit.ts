// Step 2 of a purge: commits each requested family in turn (see family-commit.ts), and then any orphaned subagents.
import type { Problem } from '../../protocol/errors.ts'
import type { Dsh } from '../runtime/runtime.ts'
import {
  createOwnerResolver,
  FamilyIndex,
  getIds,
  isOfEarlierSession,
  isSubagent,
  sessionExists,
} from '../sessions/families.ts'
import { buildFailureResults, type TraceResult } from '../traces/results.ts'
import { RequestError, toProblem } from '../util/errors.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { FamilyCommit, type FamilyCommitOptions, type FamilyCommitResult } from './family-commit.ts'
import { NEWER_FORMAT_MESSAGE } from './manifest.ts'
import { isKnownId, type PurgePlan } from './plan.ts'
import type { OwnedEntry, Quarantine, QuarantineEntry } from './quarantine.ts'

/** The number of sessions between two progress reports. */
const PROGRESS_STEP = 32
/** DSH re-renders every tab for each announced removal. After this many, a tab queries for the other removals. */
const MAX_ANNOUNCED_FAMILIES = 2

export interface CommitResult {
  /** The entries created by this purge, and those that an earlier purge of the same ids left unfinished. */
  entries: OwnedEntry[]
  /** The families committed by this purge, by root session id. */
  families: ReadonlyMap<string, FamilyCommitResult>
  /** The sessions that remain, if they have been listed since the last commit. */
  remainingFamilies: FamilyIndex | undefined
  /** Why each skipped id was not committed. */
  rejections: ReadonlyMap<string, Problem>
  results: TraceResult[]
}

/** Commits each requested session that meets its preconditions. A rejected session doesn't affect the others. */
export async function commitSessions(plan: PurgePlan, dsh: Dsh, quarantine: Quarantine): Promise<CommitResult> {
  const { ids, signal, onProgress } = plan.request
  const batch = new BatchCommit(plan, dsh, quarantine)
  let done = 0
  for (const id of ids) {
    if (signal.aborted) batch.skipSession(id)
    else await batch.commitSession(id)
    done++
    if (done % PROGRESS_STEP === 0 || done === ids.size) {
      onProgress?.({ done, spared: batch.skippedCount, total: ids.size })
    }
    await yieldIfDue()
  }
  const orphanFailures = await batch.commitOrphanedSubagents()
  return batch.buildResult(orphanFailures)
}

class BatchCommit {
  readonly #plan: PurgePlan
  readonly #dsh: Dsh
  readonly #quarantine: Quarantine
  readonly #entries: QuarantineEntry[]
  readonly #newerFormatIds: ReadonlySet<string>
  readonly #quarantinedIds: Set<string>
  readonly #committedFamilies = new Map<string, FamilyCommitResult>()
  readonly #rejections = new Map<string, Problem>()
  #families: FamilyIndex
  #remainingFamilies?: FamilyIndex

  constructor(plan: PurgePlan, dsh: Dsh, quarantine: Quarantine) {
    this.#plan = plan
    this.#dsh = dsh
    this.#quarantine = quarantine
    this.#families = plan.families
    const { entries, newerFormatIds } = quarantine.resumeEntries(plan.request.ids)
    this.#entries = entries
    this.#newerFormatIds = newerFormatIds
    this.#quarantinedIds = new Set(this.#entries.map(({ id }) => id))
  }

  get skippedCount(): number {
    return this.#rejections.size
  }

  skipSession(id: string): void {
    if (!this.#quarantinedIds.has(id)) {
      this.#rejections.set(id, { code: 'cancelled', message: 'The batch was stopped first.' })
    }
  }

  async commitSession(id: string): Promise<void> {
    const { mode, mayStop, assertStillSelected, revisionGuards } = this.#plan.request
    try {
      const root = this.#families.getMember(id)
      if (this.#newerFormatIds.has(id) && !sessionExists(root)) {
        throw new RequestError('unsupported-host', NEWER_FORMAT_MESSAGE)
      }
      // An id that has a quarantine entry needs a second one only if a session has the id again.
      const needsCommit = this.#quarantinedIds.has(id)
        ? mode === 'sessions' && sessionExists(root)
        : isKnownId(root, this.#plan, this.#dsh)
      if (!needsCommit) return
      await this.#commitFamily(id, {
        includesSubagents: mode === 'sessions',
        mayStop: mayStop(id),
        assertStillSelected,
        revisionGuard: revisionGuards?.get(id),
      })
    } catch (error) {
      this.#rejections.set(id, toProblem(error))
    }
  }

  /**
   * Commits the subagents of committed parents that a killed process or an error left behind, or that started after the
   * plan was built. Returns the failures.
   */
  async commitOrphanedSubagents(): Promise<TraceResult[]> {
    const failures: TraceResult[] = []
    if (this.#entries.length === 0) return failures
    try {
      await this.#refreshFamilies()
      this.#remainingFamilies = this.#families
    } catch (error) {
      return buildFailureResults('subagents', this.#quarantinedIds, error)
    }
    // `#commitFamily` appends to `#entries` during the loop, so the orphans of an orphan are found too.
    for (const entry of this.#entries) {
      for (const childId of entry.includesSubagents ? await this.#findOrphanIds(entry) : []) {
        await this.#commitFamily(childId, { includesSubagents: true, mayStop: true, parentId: entry.id }).catch(
          (error: unknown) => failures.push(...buildFailureResults('subagents', [entry.id], error)),
        )
      }
      await yieldIfDue()
    }
    return failures
  }

  buildResult(failures: TraceResult[]): CommitResult {
    const getOwnerId = createOwnerResolver(this.#entries, this.#plan.request.ids)
    const idsWithOrphans = new Set(failures.map(({ sessionId }) => sessionId))
    return {
      entries: this.#entries.map((entry) => {
        return { ...entry, ownerId: getOwnerId(entry.id), hasUncommittedSubagents: idsWithOrphans.has(entry.id) }
      }),
      families: this.#committedFamilies,
      remainingFamilies: this.#remainingFamilies,
      rejections: this.#rejections,
      results: [...[...this.#committedFamilies.values()].flatMap(({ results }) => results), ...failures],
    }
  }

  /** The entry's uncommitted subagents, except those of an earlier or later session with the same id. */
  async #findOrphanIds({ id, createdAt, directory }: QuarantineEntry): Promise<string[]> {
    const children = this.#families.getChildren(id)
    if (children.length === 0) return []
    const successorFamily = this.#families.getFamily(id)
    const successorIds = new Set(sessionExists(successorFamily[0]) ? getIds(successorFamily) : [])
    const orphanIds: string[] = []
    for (const { id: childId, header } of children) {
      if (!header || !isSubagent(header) || successorIds.has(childId)) continue
      if (!(await isOfEarlierSession(header, { createdAt, directories: [directory] }))) orphanIds.push(childId)
    }
    return orphanIds
  }

  async #commitFamily(id: string, options: FamilyCommitOptions): Promise<void> {
    this.#remainingFamilies = undefined
    const committed = await new FamilyCommit(id, options, {
      dsh: this.#dsh,
      quarantine: this.#quarantine,
      plan: this.#plan,
      getFamilies: () => this.#families,
      refreshFamilies: () => this.#refreshFamilies(),
    }).run()
    this.#committedFamilies.set(id, committed)
    for (const entry of committed.entries) {
      this.#entries.push(entry)
      this.#quarantinedIds.add(entry.id)
      // A subagent that was rejected as a requested id is still deleted with its parent.
      this.#rejections.delete(entry.id)
      this.#plan.request.onCommit(entry)
    }
    if (this.#committedFamilies.size > MAX_ANNOUNCED_FAMILIES) return
    for (const entry of committed.entries) {
      if (!entry.moved?.wasOpen) this.#dsh.control.announceRemoval(entry.id)
    }
  }

  async #refreshFamilies(): Promise<void> {
    this.#families = await FamilyIndex.read(this.#dsh)
  }
}

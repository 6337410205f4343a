// Moves sessions to the trash: stop the work, archive, and only then write the mark. A kill in between leaves a session
// that is only archived, and never a mark that archiving it later would make valid.
import { existsSync } from 'node:fs'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { type Activity, needsStopping } from '../../protocol/activity.ts'
import type { ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Results } from '../../protocol/results.ts'
import { removeMark } from '../home/marks.ts'
import { readRules } from '../home/rules.ts'
import { getWorkspaceFile } from '../home/stores/membership.ts'
import { readEvidence } from '../log/evidence.ts'
import { addClaims } from '../purge/manifest.ts'
import { createConsentFilter, WorkStopper } from '../purge/work-stopper.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { getDueDate } from '../sessions/due-dates.ts'
import {
  createNotFoundError,
  type Family,
  FamilyIndex,
  getIds,
  isSubagent,
  sessionExists,
} from '../sessions/families.ts'
import { buildRevision, createChangedError, createRevisionGuards, statSession } from '../sessions/revision.ts'
import { readMemberState } from '../sessions/summary.ts'
import type { TrashMark, TrashStore } from '../sessions/trash-store.ts'
import { reportUnexpected, RequestError, throwUnreadable, toRequestError } from '../util/errors.ts'
import { statPath } from '../util/files.ts'
import { forEachConcurrently, mapConcurrently, yieldIfDue } from '../util/scheduling.ts'

const POLL_INTERVAL_MS = 10
const SUBAGENT_CLOSE_TIMEOUT_MS = 1000

interface MoveRequest extends ParsedRouteRequest<'trash'> {
  ruleRunAt?: number
}

type MoveOutcome = Results['trash']['outcomes'][number]
type MarkDraft = Omit<TrashMark, 'place'> & { keptIds: string[] }

/** Moves each session independently, so one error does not affect the others. Call it in the service's queue. */
export async function moveToTrash(
  dsh: Dsh,
  trash: TrashStore,
  request: MoveRequest,
  settleMs: number,
): Promise<MoveOutcome[]> {
  const { workspaces } = dsh.stores
  const capabilityErrors = await dsh.getCapabilityErrors()
  const capabilityError = capabilityErrors.storage ?? capabilityErrors.restore
  if (capabilityError) throw capabilityError
  await workspaces.assertArchiveCurrent().catch(throwUnreadable)

  const rules = readRules(dsh.home.paths)
  const outcomes = new Map<string, MoveOutcome>()
  const recordTrashed = (sessionId: string, mark: TrashMark) =>
    outcomes.set(sessionId, {
      sessionId,
      outcome: 'trashed',
      dueAt: getDueDate(dsh.home.paths, sessionId, mark, rules).dueAt,
    })
  const recordError = (sessionId: string, error: unknown) =>
    outcomes.set(sessionId, { sessionId, outcome: 'refused', ...toRequestError('commit-failed', error).problem })

  const ids = [...new Set(request.sessionIds)]
  const prepareMark = await createMarkPreparer(dsh, trash, request, settleMs)
  const drafts = new Map<string, MarkDraft>()
  for (const id of ids) {
    try {
      const draft = await prepareMark(id)
      if ('place' in draft) recordTrashed(id, draft)
      else drafts.set(id, draft)
    } catch (error) {
      recordError(id, error)
    }
    await yieldIfDue()
  }

  const archiveError = await workspaces.archive(new Set(drafts.keys())).catch((error: unknown) => error)
  const archiveIndexes = await trash.getArchiveIndexes()
  await forEachConcurrently(drafts, async ([id, { keptIds, ...draft }]) => {
    const archiveIndex = archiveIndexes.get(id)
    if (archiveIndex === undefined)
      return recordError(
        id,
        archiveError ?? new RequestError('not-archived', 'The session was unarchived during the move.'),
      )
    try {
      await trash.writeMark(id, { ...draft, place: archiveIndex })
      for (const keptId of keptIds) removeMark(dsh.home.paths, 'kept', keptId)
      recordTrashed(id, { ...draft, place: archiveIndex })
    } catch (error) {
      recordError(id, error)
    }
  })

  const unmarkedDrafts = [...drafts].filter(([id]) => archiveIndexes.has(id) && outcomes.get(id)?.outcome === 'refused')
  await rollBackArchiving(dsh, trash, unmarkedDrafts).catch(reportUnexpected)
  return ids.flatMap((id) => outcomes.get(id) ?? [])
}

/**
 * Returns a function that validates one session and stops its work. That function returns a draft of the session's
 * trash mark, or the existing mark if it is already in the trash.
 */
async function createMarkPreparer(
  dsh: Dsh,
  trash: TrashStore,
  { sessionIds, revisions, stop, endKeep, ruleRunAt }: MoveRequest,
  settleMs: number,
) {
  const { stores, home } = dsh
  const revisionGuards = createRevisionGuards(stores, sessionIds, revisions)
  const mayStop = createConsentFilter(stop)
  const mayEndKeep = createConsentFilter(endKeep)
  const { archived, pinned } = await stores.workspaces.getMembership()
  const archiveIndexes = await trash.getArchiveIndexes()
  const workspaceFileModifiedAt = statPath(getWorkspaceFile(home.paths))?.mtimeMs ?? 0
  let families = await FamilyIndex.readVerified(dsh, sessionIds)

  return async (id: string): Promise<MarkDraft | TrashMark> => {
    let family = families.getFamily(id)
    if (!sessionExists(family[0])) throw createNotFoundError()
    if (isSubagent(family[0].header)) {
      throw new RequestError('invalid-field', 'A subagent goes to the trash only with its parent.', {
        field: 'sessionIds',
      })
    }
    await revisionGuards.get(id)?.assertUnchanged(family)
    const existingMark = await trash.readValidMark(family, archiveIndexes)
    if (existingMark) return existingMark

    const keptIds = getIds(family.filter((member) => trash.readMark('kept', member)))
    if (keptIds.length > 0 && !mayEndKeep(id))
      throw new RequestError('session-kept', 'The session or a subagent is kept.')
    const activity = await getIrreversibleEffects(dsh, family)
    if (activity.length > 0 && !mayStop(id)) {
      throw new RequestError('session-active', 'The session has running work, or a worktree that would go.', {
        activity,
      })
    }
    if (activity.length > 0) families = await stopWork(dsh, id, settleMs)
    await stores.sessions.flush(families.getFamily(id).flatMap(({ session }) => session ?? []))
    // A new session's directory is made by its first write.
    if (families.getFamily(id).some(({ directories }) => directories.length === 0))
      families = await FamilyIndex.read(dsh)

    family = families.getFamily(id)
    const stats = family.map(statSession)
    const revision = buildRevision(stores, family[0], { archived: true, running: false, stats })
    const members = await mapConcurrently(family, (member) => readMemberState(dsh, member))
    const activityTimes = [...new Set(members.flatMap(({ activity }) => activity.map((times) => times.lastActivityAt)))]
    assertIdle(dsh, family)
    if (ruleRunAt !== undefined && family.some((member) => stores.sessions.get(member.id))) throw createChangedError()
    await revisionGuards.get(id)?.assertUnchanged(family)
    trash.removeMarks(id)
    // If the clock was set back, correcting it must not shorten the period. File modification times give a lower bound.
    const at = Math.floor(
      Math.max(Date.now(), workspaceFileModifiedAt, ...stats.map(({ log }) => log?.stats.mtimeMs ?? 0)),
    )
    const createdAt = family[0].header?.createdAt
    const previousState = { wasArchived: archived.has(id), wasPinned: pinned.has(id), wasKept: keptIds.length > 0 }
    return { createdAt, at, revision, activityTimes, ...previousState, ruleRunAt, keptIds }
  }
}

function assertIdle({ work }: Dsh, family: Family): void {
  const activity = work.getCurrentActivity(getIds(family)).filter(needsStopping)
  if (activity.length > 0)
    throw new RequestError('session-active', 'The session started new work during the move.', { activity })
}

/** Restores the archive and pin state of sessions that were archived, but whose mark could not be written. */
async function rollBackArchiving(
  { stores: { workspaces } }: Dsh,
  trash: TrashStore,
  drafts: [string, MarkDraft][],
): Promise<void> {
  const selectIds = (predicate: (draft: MarkDraft) => boolean) =>
    new Set(drafts.filter(([, draft]) => predicate(draft)).map(([id]) => id))
  trash.invalidateMarks(drafts.map(([id]) => id))
  const newlyArchivedIds = selectIds(({ wasArchived }) => !wasArchived)
  if (newlyArchivedIds.size > 0) await workspaces.unarchive(newlyArchivedIds)
  await workspaces.pin(selectIds(({ wasPinned }) => wasPinned))
}

/** The work and worktrees that a move to the trash would stop or remove, and that a restore cannot recover. */
export async function getIrreversibleEffects({ work, stores }: Dsh, family: Family): Promise<Activity[]> {
  const activity = await work.getAllActivity(getIds(family))
  const [{ id, directories, session }] = family
  if (!stores.workspaces.removesWorktrees() || stores.workspaces.isArchived(id) || !directories[0]) return activity

  if (session) await stores.sessions.flush([session])
  const { worktrees } = await readEvidence(directories[0].path)
  const items = [...worktrees].filter(existsSync).map((path) => ({ id: path }))
  return items.length > 0 ? [...activity, { kind: 'worktree', items }] : activity
}

/** Stops a family's work, but leaves it open. Returns a new index, which includes any subagents created meanwhile. */
async function stopWork(dsh: Dsh, id: string, settleMs: number): Promise<FamilyIndex> {
  const stopper = new WorkStopper(dsh.work, settleMs)
  for (;;) {
    const families = await FamilyIndex.read(dsh)
    const family = families.getFamily(id)
    // No log references the output of an interrupted command, so it is claimed now for the later purge.
    const claims = stopper.drainOutputs().map((ref) => ({ kind: 'command-output', ref }))
    await addClaims(family[0].directories[0], claims)
    const activity = await dsh.work.getAllActivity(getIds(family))
    if (!activity.some(needsStopping)) return families
    await stopper.stop(getIds(family), activity)
    await waitForSubagentsToClose(dsh, getIds(family), activity)
  }
}

/**
 * DSH closes a stopped subagent, and only then resumes its parent with the result. Until then the family appears idle.
 */
async function waitForSubagentsToClose(
  { stores, control, work }: Dsh,
  familyIds: string[],
  stoppedActivity: Activity[],
) {
  const subagents = stoppedActivity.flatMap(({ kind, items = [] }) => (kind === 'subagent' ? items : []))
  const isClosing = ({ id }: { id: string }) => stores.sessions.get(id) ?? control.listPendingOperations(id)[0]
  const deadline = performance.now() + SUBAGENT_CLOSE_TIMEOUT_MS
  while (
    subagents.some(isClosing) &&
    !work.getCurrentActivity(familyIds).some(needsStopping) &&
    performance.now() < deadline
  ) {
    await setTimeout(POLL_INTERVAL_MS)
  }
  await setImmediate()
}

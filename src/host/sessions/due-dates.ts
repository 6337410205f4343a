import type { Rules } from '../../protocol/retention.ts'
// The 24-hour rule: a session is deleted only when a running DSH has known for a day that it is coming due. The first
// cycle that finds it within a day of the end of its period, or past that, records the time in a `due` mark.
import { DAY_MS } from '../../protocol/selection.ts'
import type { Paths } from '../home/layout.ts'
import { type Mark, getMarkPath, readMark, removeMark, writeMark } from '../home/marks.ts'
import { statPath } from '../util/files.ts'

/** A shorter postponement is not reported: a cycle runs up to a minute late, and DSH may be restarting. */
const MIN_POSTPONEMENT_MS = 60 * 60 * 1000

export interface DueDate {
  /** When the scheduler deletes the session. Until `recordedAt` is set, it is always at least a day away. */
  dueAt: number
  periodEndsAt: number
  /** When a cycle found that the session is coming due. */
  recordedAt: number | undefined
}

/** Identifies the trash mark by inode and birth time, so a `due` mark restored from a backup does not match. */
function getTrashFileId(paths: Paths, id: string): string {
  const stats = statPath(getMarkPath(paths, 'trash', id))
  return `${stats?.ino}:${stats?.birthtimeMs}`
}

export function getDueDate(paths: Paths, id: string, { at }: Mark<'trash'>, { trashDays }: Rules): DueDate {
  const now = Date.now()
  const periodEndsAt = at + trashDays * DAY_MS
  const mark = periodEndsAt - DAY_MS <= now ? readMark(paths, 'due', id) : undefined
  const isValid =
    typeof mark === 'object' &&
    mark.at <= now &&
    mark.periodEndsAt === periodEndsAt &&
    mark.trashFileId === getTrashFileId(paths, id)
  const recordedAt = isValid ? mark.at : undefined
  return { dueAt: Math.max(periodEndsAt, (recordedAt ?? now) + DAY_MS), periodEndsAt, recordedAt }
}

export const isPostponed = ({ dueAt, periodEndsAt }: DueDate): boolean => dueAt - periodEndsAt >= MIN_POSTPONEMENT_MS

/** When a cycle must next write the session's `due` mark, or delete the session. */
export const getNextCycleTime = ({ dueAt, periodEndsAt, recordedAt }: DueDate): number =>
  recordedAt === undefined ? periodEndsAt - DAY_MS : dueAt

/**
 * Writes the `due` mark once the period ends within a day. Before that, removes a `due` mark that a clock correction or
 * a changed period has invalidated.
 */
export async function updateDueMark(paths: Paths, id: string, trashMark: Mark<'trash'>, rules: Rules): Promise<void> {
  const { periodEndsAt, recordedAt } = getDueDate(paths, id, trashMark, rules)
  const at = Date.now()
  if (recordedAt !== undefined) return
  if (at < periodEndsAt - DAY_MS) return removeMark(paths, 'due', id)
  const { createdAt } = trashMark
  await writeMark(paths, 'due', id, { createdAt, at, periodEndsAt, trashFileId: getTrashFileId(paths, id) })
}

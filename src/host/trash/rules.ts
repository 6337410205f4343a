import type { Rules } from '../../protocol/retention.ts'
// Selects the sessions that the retention rules move to the trash; a rule never deletes. Rules count opening a session
// as a use. DSH does not record that, so this module writes an `opened` mark.
import { isExempt, isUnusedFor } from '../../protocol/selection.ts'
import { readSessionMark } from '../home/marks.ts'
import { hasActiveRule } from '../home/rules.ts'
import type { Dsh, HomeAndStores, OpenSession } from '../runtime/runtime.ts'
import { FamilyIndex, getIds, isSubagent, type Member } from '../sessions/families.ts'
import { createSummarizer, type SessionSummary } from '../sessions/summary.ts'
import { type TrashStore, writeTimestampMarks } from '../sessions/trash-store.ts'
import { mapConcurrently } from '../util/scheduling.ts'
import { getIrreversibleEffects } from './move.ts'

const BLANK_RETENTION_DAYS = 1

/**
 * The minimum interval between a session's `opened` marks. It is precise enough, because a rule's shortest period is a
 * day.
 */
const OPENED_MARK_INTERVAL_MS = 60 * 60 * 1000

/** The number of days without use after which a rule selects the session. */
function getRetentionDays({ archived, blank }: SessionSummary, { unusedDays, archivedOnly, blanks }: Rules): number {
  if (blanks && blank) return BLANK_RETENTION_DAYS
  return unusedDays !== null && (archived || !archivedOnly) ? unusedDays : Infinity
}

/** Returns the selected family roots, each with its revision at the time of selection. */
export async function selectByRules(dsh: Dsh, trash: TrashStore, families: FamilyIndex, rules: Rules) {
  if (!hasActiveRule(rules)) return []
  const summarizeFamily = await createSummarizer(dsh)
  const now = Date.now()

  async function selectFamily(root: Member) {
    if (trash.readMark('trash', root)) return []
    const family = families.getFamily(root.id)
    const summary = await summarizeFamily(family)
    const lastUsedAt = Math.max(summary.lastUsedAt, summary.lastOpenedAt)
    if (isExempt(summary) || !isUnusedFor({ lastUsedAt }, getRetentionDays(summary, rules), now)) return []
    return (await getIrreversibleEffects(dsh, family)).length > 0 ? [] : [{ ...root, revision: summary.revision }]
  }

  const roots = families.listMembers().filter(({ header }) => !isSubagent(header))
  // A session whose state cannot be read is skipped.
  return (await mapConcurrently(roots, (root) => selectFamily(root).catch(() => []))).flat()
}

export function needsOpenedMark({ home }: HomeAndStores, session: OpenSession): boolean {
  const isRecent = (time: number) => Math.abs(Date.now() - time) < OPENED_MARK_INTERVAL_MS
  if (isRecent(session.header.createdAt)) return false
  const mark = readSessionMark(home.paths, 'opened', session)
  return typeof mark !== 'object' || mark.at + OPENED_MARK_INTERVAL_MS <= Date.now()
}

/** Call it in the service's queue, so that no mark is written for a purged session. */
export async function markOpened(dsh: HomeAndStores, sessions: OpenSession[]): Promise<void> {
  const unmarked = sessions.filter((session) => needsOpenedMark(dsh, session))
  if (unmarked.length === 0) return
  const families = await FamilyIndex.read(dsh)
  await writeTimestampMarks(dsh.home.paths, 'opened', families.getExistingMembers(getIds(unmarked)))
}

// A revision encodes a session's state at the time that it was shown to a client. It holds log sizes and event counts,
// not modification times, so comparing it does not depend on the clock.
import type { Marks } from '../../protocol/retention.ts'
import { type SessionFiles, statSessionFiles } from '../home/session-files.ts'
import { isUserAction } from '../log/activity.ts'
import type { SessionEvent } from '../log/format.ts'
import { parseRawRecord, readRecords } from '../log/records.ts'
import type { Stores } from '../runtime/runtime.ts'
import { sumBy } from '../util/collections.ts'
import { RequestError } from '../util/errors.ts'
import { type Family, type Member, sessionExists } from './families.ts'

const RADIX = 36

/** A revision's second field is 0 if the session is not archived, 1 if it is, and this if it is in the trash. */
const TRASH_FLAG = '2'

/** `bytes` covers all of a session's directories. `log` and `generations` are those of the first, which DSH uses. */
export type SessionStats = Pick<SessionFiles, 'bytes' | 'log' | 'generations'>

/** A symlinked directory adds nothing to `bytes`, because its target is not deleted. */
export function statSession({ directories }: Member): SessionStats {
  const directoryStats = directories.map(statSessionFiles)
  const bytes = directoryStats.reduce((sum, files, index) => sum + (directories[index]?.link ? 0 : files.bytes), 0)
  return { bytes, log: directoryStats[0]?.log, generations: directoryStats[0]?.generations ?? [] }
}

interface RevisionFields {
  createdAt: number
  archived: boolean
  running: boolean
  logBytes: number
  /** The number of events in memory, which may be ahead of the log. Zero if the session was not open. */
  eventCount: number
  subagentBytes: number
}

const getCreatedAt = ({ header }: Member) => header && Math.max(0, Math.floor(header.createdAt))
const sumLogBytes = (stats: SessionStats[]) => sumBy(stats, ({ log }) => log?.stats.size ?? 0)

/** `stats` has one entry for each member of the family, in the family's order. */
export function buildRevision(
  stores: Stores,
  root: Member,
  { archived, running, stats }: { archived: boolean; running: boolean; stats: SessionStats[] },
): string {
  const eventCount = (root.session && stores.sessions.getEvents(root.session)?.length) ?? 0
  const logBytes = sumLogBytes(stats.slice(0, 1))
  const subagentBytes = sumLogBytes(stats.slice(1))
  const fields = [getCreatedAt(root) ?? 0, Number(archived), Number(running), logBytes, eventCount, subagentBytes]
  return fields.map((field) => field.toString(RADIX)).join('.')
}

/** Adds the trash state to a revision that is returned to a client. */
export const withTrashFlag = (revision: string, { dueAt }: Pick<Marks, 'dueAt'>): string =>
  dueAt === null ? revision : revision.split('.').with(1, TRASH_FLAG).join('.')

/** The ids whose revision, at the same index, has the trash flag. */
export const getIdsSeenInTrash = (ids: string[], revisions: (string | null)[] = []): Set<string> =>
  new Set(ids.filter((_, index) => revisions[index]?.split('.')[1] === TRASH_FLAG))

function parseRevision(revision: string): RevisionFields {
  const fields = revision.split('.').map((field) => Number.parseInt(field, RADIX))
  const [createdAt = 0, archived, running, logBytes = 0, eventCount = 0, subagentBytes = 0] = fields
  return { createdAt, archived: archived !== 0, running: running === 1, logBytes, eventCount, subagentBytes }
}

/** Whether `event` counts as a use: any user action, or a new turn in a session that was idle at the revision. */
const isUseEvent = (event: Partial<SessionEvent>, { running }: RevisionFields): boolean =>
  event.type === 'turn/start' ? !running : isUserAction(event)

export const createChangedError = () =>
  new RequestError('session-changed', 'The session was used, renamed, restored or replaced meanwhile.')

/** Checks a session against the revision that the caller sent. */
export class RevisionGuard {
  readonly #stores: Stores
  /** Advances past records that are not a use. Undefined if the caller expects no session to exist. */
  readonly #expected: RevisionFields | undefined

  constructor(stores: Stores, revision: string | null) {
    this.#stores = stores
    this.#expected = revision === null ? undefined : parseRevision(revision)
  }

  /** Throws if the session has changed. Returns a promise if it must read the log: await it, then call this again. */
  assertUnchanged([root, ...subagents]: Family): Promise<void> | undefined {
    const expected = this.#expected
    if (!sessionExists(root)) return undefined
    if (!expected || (getCreatedAt(root) ?? expected.createdAt) !== expected.createdAt) throw createChangedError()
    if (expected.archived && !this.#stores.workspaces.isArchived(root.id)) throw createChangedError()
    if (!expected.running && sumLogBytes(subagents.map(statSession)) > expected.subagentBytes)
      throw createChangedError()

    const events = root.session && this.#stores.sessions.getEvents(root.session)
    if (events?.length && expected.eventCount === 0) return this.#assertNoAppendedUse(root, expected, events.length)
    if (events?.slice(expected.eventCount).some((event) => isUseEvent(event, expected))) throw createChangedError()
    // A running turn keeps writing, so its log is read only after the session has been released.
    if (root.session && expected.running) return undefined
    return sumLogBytes([statSession(root)]) === expected.logBytes
      ? undefined
      : this.#assertNoAppendedUse(root, expected, expected.eventCount)
  }

  async hasChanged(family: Family): Promise<boolean> {
    try {
      await this.assertUnchanged(family)
      return false
    } catch {
      return true
    }
  }

  /** Checks the records appended since `expected`. A read error counts as a change, because it may hide a prompt. */
  async #assertNoAppendedUse(root: Member, expected: RevisionFields, currentEventCount: number): Promise<void> {
    try {
      if (root.session && currentEventCount > expected.eventCount) await this.#stores.sessions.flush([root.session])
      const { path = '', stats } = statSession(root).log ?? {}
      const size = stats?.size ?? 0
      if (size < expected.logBytes) throw createChangedError()
      for await (const { records } of size > expected.logBytes ? readRecords(path, { start: expected.logBytes }) : []) {
        for (const record of records) {
          const event = parseRawRecord<SessionEvent>(record)
          if (event && (event.seq ?? Infinity) >= expected.eventCount && isUseEvent(event, expected))
            throw createChangedError()
        }
      }
      expected.logBytes = size
      expected.eventCount = currentEventCount
    } catch {
      throw createChangedError()
    }
  }
}

export function createRevisionGuards(
  stores: Stores,
  ids: string[],
  revisions: (string | null)[] = [],
): Map<string, RevisionGuard> {
  return new Map(revisions.map((revision, index) => [ids[index] ?? '', new RevisionGuard(stores, revision)]))
}

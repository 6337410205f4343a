// The one definition of a session's title, last use, exemptions and damage, for rows, previews, rules and filters.
import { sep } from 'node:path'
import { DAY_MS, type Exemption, RESTORED_EXEMPTION_DAYS } from '../../protocol/selection.ts'
import type { SessionDirectory } from '../home/catalog.ts'
import { createMarkFilter, type Mark, type MarkKind, readSessionMark } from '../home/marks.ts'
import { PROJECTION_CACHE, SCHEDULES } from '../home/stores/tables.ts'
import { type ActivityTimes, getActivityTimes } from '../log/activity.ts'
import type { Digest } from '../log/digest.ts'
import { isFork } from '../log/format.ts'
import { isCompressed } from '../log/zstd.ts'
import type { Dsh, HomeAndStores, OpenSessions, Stores } from '../runtime/runtime.ts'
import { type Family, getIds, type Member } from './families.ts'
import { buildRevision, type SessionStats, statSession } from './revision.ts'

interface ListedSummary {
  title: string | null
  lastPromptAt: number | null
}

/** Returns a reader of the fields that DSH's own list shows. It opens no log, so the values may be stale. */
export function createListedSummaryReader(stores: Stores): (member: Member) => ListedSummary {
  const cache = stores.getTable(PROJECTION_CACHE)
  const getCachedProjections = ({ id, header }: Member) => {
    const row = cache?.get(id)
    return !header || row?.identity?.createdAt === header.createdAt ? row?.rows : undefined
  }
  return (member) => {
    const liveProjections = member.session && stores.sessions.getProjections(member.session)
    const { title, sessionListMetadata } = liveProjections ?? getCachedProjections(member) ?? {}
    return {
      title: typeof title?.val === 'string' ? title.val : null,
      lastPromptAt: sessionListMetadata?.val?.lastPromptAt ?? null,
    }
  }
}

/** The title that DSH lists takes precedence over the one in the log. */
const resolveTitle = (listed: ListedSummary, digest?: Digest): string | null => listed.title ?? digest?.title ?? null

/** Returns a reader of titles for callers that open no log, such as the lists of subagents, forks and leftovers. */
export function createTitleReader(stores: Stores): (member: Member) => string | null {
  const getListedSummary = createListedSummaryReader(stores)
  return (member) => resolveTitle(getListedSummary(member))
}

/** The state of one session, from its logs and its in-memory events. */
export interface MemberState {
  member: Member
  stats: SessionStats
  /** The digest of the first directory, which DSH uses. */
  digest: Digest | undefined
  /** One entry for each log, and one for the events in memory. */
  activity: ActivityTimes[]
  /** Early releases keep a session's reminders only in its log. */
  hasReminder: boolean
  /** Whether a log could not be read or decoded in full, so that it may contain anything. */
  isUnreadable: boolean
}

export async function readMemberState(
  { home, stores }: HomeAndStores,
  member: Member,
  stats = statSession(member),
): Promise<MemberState> {
  const digests: (Digest | undefined)[] = []
  for (const [index, directory] of member.directories.entries()) {
    const cachedDigest =
      index === 0 && !directory.link ? home.digests.getCached(directory, stats.generations) : undefined
    // A read error is reported as `isUnreadable`.
    digests.push(cachedDigest ?? (await home.digests.read(directory).catch(() => undefined)))
  }
  const events = member.session && stores.sessions.getEvents(member.session)
  return {
    member,
    stats,
    digest: digests[0],
    activity: [...digests.filter((digest) => digest !== undefined), ...(events ? [getActivityTimes(events)] : [])],
    hasReminder: digests.some((digest) => digest?.types.includes('schedule/change')),
    isUnreadable: digests.some((digest) => !digest || digest.undecodableLog !== undefined),
  }
}

export interface SessionSummary {
  title: string | null
  revision: string
  /** The time of the latest user action anywhere in the family. */
  lastUsedAt: number
  /** When a member was last open in DSH, which only rules count as a use. */
  lastOpenedAt: number
  exemptions: Exemption[]
  /** Whether the root itself has a keep mark, as opposed to a subagent. */
  kept: boolean
  archived: boolean
  running: boolean
  blank: boolean
  damaged: boolean
  presetId: string | undefined
  /** In the family's order. */
  members: MemberState[]
}

/** Reads the store's file too: DSH's schedule service may not be loaded, and another process may have written it. */
async function listScheduledIds({ home, stores }: HomeAndStores): Promise<Set<string | undefined>> {
  const loadedIds = [...(stores.getTable(SCHEDULES)?.entries() ?? [])].map(([, row]) => SCHEDULES.getOwner?.(row))
  const storedRows = await home.rowFiles.readStoreRows(SCHEDULES)
  return new Set([...loadedIds, ...storedRows.map(({ sessionId }) => sessionId)])
}

function getLastUseInLog({ member, stats, digest, activity }: MemberState): number {
  const actionTimes = activity.flatMap(({ lastUserActionAt }) => lastUserActionAt ?? [])
  // A line that can't be parsed may be a prompt. The log's modification time is then the only upper bound.
  const isUndated = actionTimes.length === 0 || digest?.isBroken
  return Math.max(member.header?.createdAt ?? 0, ...actionTimes, (isUndated && stats.log?.stats.mtimeMs) || 0)
}

const findMax = (values: number[]) => Math.floor(values.reduce((max, value) => Math.max(max, value), 0))

/** Reads the shared stores once. Each summary then reads only the logs that changed since their last digest. */
export async function createSummarizer(dsh: Dsh): Promise<(family: Family) => Promise<SessionSummary>> {
  const { home, stores, work } = dsh
  const { archived, pinned } = await stores.workspaces.getMembership()
  const scheduledIds = await listScheduledIds(dsh).catch(() => undefined) // Every session is then `unreadable`.
  const getListedSummary = createListedSummaryReader(stores)
  const createMarkReader = <Kind extends MarkKind>(kind: Kind) => {
    const mayHaveMark = createMarkFilter(home.paths, kind)
    return (member: Member) => (mayHaveMark(member.id) ? readSessionMark(home.paths, kind, member) : undefined)
  }
  const readKeptMark = createMarkReader('kept')
  const readRestoredMark = createMarkReader('restored')
  const readOpenedMark = createMarkReader('opened')
  /** An unreadable mark may be recent, so it counts as written now. */
  const getMarkTime = (mark: Mark<'restored'> | 'unreadable' | undefined) =>
    mark === 'unreadable' ? Date.now() : (mark?.at ?? 0)

  return async (family) => {
    const [root] = family
    // The revision is taken before any `await`, so that it covers no more than the summary shows.
    const stats = family.map(statSession)
    const isOpen = family.some(({ session }) => session)
    const running = isOpen && work.getCurrentActivity(getIds(family)).length > 0
    const revision = buildRevision(stores, root, { archived: archived.has(root.id), running, stats })

    const members: MemberState[] = []
    for (const [index, member] of family.entries()) members.push(await readMemberState(dsh, member, stats[index]))
    const digest = members[0]?.digest
    const listed = getListedSummary(root)
    const restoredAt = findMax(family.map(readRestoredMark).map(getMarkTime))
    const exemptions: Record<Exemption, boolean> = {
      kept: family.some(readKeptMark),
      pinned: family.some(({ id }) => pinned.has(id)),
      running,
      scheduled: members.some(({ member, hasReminder }) => hasReminder || scheduledIds?.has(member.id)),
      restored: restoredAt > 0 && Date.now() - restoredAt < RESTORED_EXEMPTION_DAYS * DAY_MS,
      unreadable: !scheduledIds || members.some(({ isUnreadable }) => isUnreadable),
    }
    const damaged =
      (root.directories.length > 0 && !digest) || isDamaged(root, stats[0]?.log?.path, digest, stores.sessions)
    const hasTurn = digest?.types.includes('turn/start') || listed.lastPromptAt !== null
    return {
      title: resolveTitle(listed, digest),
      revision,
      lastUsedAt: findMax([...members.map(getLastUseInLog), listed.lastPromptAt ?? 0, restoredAt]),
      lastOpenedAt: isOpen ? Date.now() : findMax(family.map(readOpenedMark).map(getMarkTime)),
      exemptions: (Object.keys(exemptions) as Exemption[]).filter((name) => exemptions[name]),
      kept: exemptions.kept && readKeptMark(root) !== undefined,
      archived: archived.has(root.id),
      running,
      blank: !damaged && !running && !hasTurn && !(root.header && isFork(root.header)),
      damaged,
      presetId: digest?.presetId ?? root.header?.agentPreset,
      members,
    }
  }
}

/**
 * Caches whether each directory's log is at the path that DSH expects. `getLogPath` costs more than the rest of a row.
 */
const logPathChecks = new WeakMap<SessionDirectory, { log: string; isExpected: boolean }>()

/** Whether a session is not at the path that DSH expects, has two directories, or has another session's header. */
function hasInvalidLocation({ id, directories }: Member, log: string | undefined, sessions: OpenSessions): boolean {
  const [directory, duplicate] = directories
  const header = directory?.header
  if (!directory || !log || duplicate || header?.id !== id) return true
  const cachedCheck = logPathChecks.get(directory)
  if (cachedCheck?.log === log) return !cachedCheck.isExpected
  const expectedPath = sessions.getLogPath(header) ?? log
  const isExpected = expectedPath.startsWith(directory.path + sep) && isCompressed(expectedPath) === isCompressed(log)
  logPathChecks.set(directory, { log, isExpected })
  return !isExpected
}

/** Whether DSH would refuse to open the session. Without `digest`, only its location and header are checked. */
export function isDamaged(
  member: Member,
  log: string | undefined,
  digest: Digest | undefined,
  sessions: OpenSessions,
): boolean {
  if (member.directories.length === 0) return false
  if (hasInvalidLocation(member, log, sessions)) return true
  return digest !== undefined && (digest.isBroken || !sessions.canOpen(digest.header, digest.types))
}

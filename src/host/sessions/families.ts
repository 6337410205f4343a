// Groups sessions into families: a session and its subagents. A subagent's header names its parent only by id, and an
// id can be reused. So a subagent belongs to the session that has the id now, unless that session's log disproves it.
import type { CatalogSnapshot, SessionDirectory } from '../home/catalog.ts'
import { type Header, listLogs, type SessionEvent } from '../log/format.ts'
import { readRecords } from '../log/records.ts'
import type { HomeAndStores, OpenSession, OpenSessions } from '../runtime/runtime.ts'
import { RequestError } from '../util/errors.ts'
import { yieldIfDue } from '../util/scheduling.ts'

const EVENT_TIME_PATTERN = /^\{"type":"[^"]*","seq":\d+,"time":(\d+)/
/** The `ralph` tool starts subagents for as long as it runs, and does not record them in its session's log. */
const RALPH_CALL_PATTERN = /^\{"type":"tool\/call".*"name":"ralph"/

/** A session's current state, on disk and in memory. */
export interface Member {
  id: string
  /** Set only for a subagent that is deleted with its parent. */
  parentId?: string
  header: Header | undefined
  directories: SessionDirectory[]
  session: OpenSession | undefined
}

/** A session, then its subagents at any depth, each after its parent. */
export type Family = [root: Member, ...subagents: Member[]]

export const sessionExists = ({ directories, session }: Member): boolean =>
  directories.length > 0 || session !== undefined

/** Includes the side chats of later DSH releases, which have no row of their own and are deleted with their parent. */
export const isSubagent = (header: Header | undefined): boolean =>
  header?.origin === 'subagent' || (header?.origin === 'side' && header.parentSession !== undefined)

export const createNotFoundError = () => new RequestError('session-not-found', 'No session has this id.')

export const getIds = (members: { id: string }[]): string[] => members.map(({ id }) => id)

/**
 * The parent-child relations of sessions. A child that is not a subagent is a fork, and is never part of the family.
 */
export class FamilyIndex {
  /** The directories at the time of construction. Open sessions are looked up on each call. */
  readonly snapshot: CatalogSnapshot
  readonly #openSessions: Pick<OpenSessions, 'get' | 'list'>
  /** Ids of subagents created by an earlier session that had their parent's id. */
  readonly #staleSubagentIds = new Set<string>()
  readonly #movedIds = new Set<string>()

  constructor(snapshot: CatalogSnapshot, openSessions: Pick<OpenSessions, 'get' | 'list'>) {
    this.snapshot = snapshot
    this.#openSessions = openSessions
  }

  static async read({ home, stores: { sessions } }: HomeAndStores): Promise<FamilyIndex> {
    const families = new FamilyIndex(await home.catalog.takeSnapshot(sessions.getKnownHeaders()), sessions)
    for (const id of families.snapshot.parentIds) {
      const { header, directories, session } = families.getMember(id)
      for (const child of families.snapshot.getChildren(id)) {
        if (!header || !predatesParent(child, header)) continue
        const parent = {
          ...header,
          directories: directories.map(({ path }) => path),
          events: session && sessions.getEvents(session),
        }
        if (await isOfEarlierSession(child, parent)) families.#staleSubagentIds.add(child.id)
      }
    }
    return families
  }

  /** Like `read`, but rereads these families' headers from disk. Use it when the headers decide what is deleted. */
  static async readVerified(dsh: HomeAndStores, rootIds: Iterable<string>): Promise<FamilyIndex> {
    const families = await FamilyIndex.read(dsh)
    for (const rootId of rootIds) {
      const family = families.getFamily(rootId)
      const directories = family.length > 1 ? family.flatMap((member) => member.directories) : []
      for (const directory of directories) dsh.home.catalog.rereadHeader(directory)
      await yieldIfDue()
    }
    return families
  }

  getMember(id: string): Member {
    return this.#buildMember(id, this.#openSessions.get(id))
  }

  /** The members for those of `ids` that have a session. */
  getExistingMembers(ids: Iterable<string>): Member[] {
    return [...ids].map((id) => this.getMember(id)).filter(sessionExists)
  }

  /** Every session that is on disk or open. */
  listMembers(): Member[] {
    const openSessions = new Map(this.#openSessions.list().map((session) => [session.id, session]))
    const unwrittenIds = [...openSessions.keys()].filter((id) => this.snapshot.getDirectories(id).length === 0)
    return [...this.snapshot.ids, ...unwrittenIds]
      .map((id) => this.#buildMember(id, openSessions.get(id)))
      .filter(sessionExists)
  }

  /** The subagents and forks whose `parentSession` is `id`, including those of an earlier session with that id. */
  getChildren(id: string): Member[] {
    const openSessions = this.#openSessions.list().filter(({ header }) => header.parentSession === id)
    const children = [...this.snapshot.getChildren(id), ...openSessions]
    if (children.length === 0) return []
    return [...new Set(getIds(children))]
      .map((childId) => this.getMember(childId))
      .filter(({ header }) => header?.parentSession === id)
  }

  /** `id`, then each ancestor whose deletion would include it, up to the family root. */
  getLineage(id: string): string[] {
    const lineage = [id]
    for (const childId of lineage) {
      const { header } = this.getMember(childId)
      const parentId = isSubagent(header) && !this.#staleSubagentIds.has(childId) ? header?.parentSession : undefined
      if (parentId && !lineage.includes(parentId) && sessionExists(this.getMember(parentId))) lineage.push(parentId)
    }
    return lineage
  }

  getFamily(rootId: string): Family {
    const family: Family = [this.getMember(rootId)]
    const visitedIds = new Set([rootId])
    for (const parent of family) {
      for (const child of this.getChildren(parent.id)) {
        if (!isSubagent(child.header) || this.#staleSubagentIds.has(child.id) || visitedIds.has(child.id)) continue
        visitedIds.add(child.id)
        family.push({ ...child, parentId: parent.id })
      }
    }
    return family
  }

  /** Records that the session's directories were moved, so that `getMember` no longer returns them. */
  markMoved(id: string): void {
    this.#movedIds.add(id)
  }

  #buildMember(id: string, session: OpenSession | undefined): Member {
    if (this.#movedIds.has(id)) return { id, session, directories: [], header: session?.header }
    return {
      id,
      session,
      directories: this.snapshot.getDirectories(id),
      header: session?.header ?? this.snapshot.getHeader(id),
    }
  }
}

/**
 * Returns a function that maps a session id to the id it is reported under: its own if it is in `requestedIds`,
 * otherwise that of its nearest requested ancestor. `sessions` must list each session after its parent.
 */
export function createOwnerResolver(
  sessions: { id: string; parentId?: string }[],
  requestedIds: ReadonlySet<string>,
): (id: string) => string {
  const ownerIds = new Map<string, string>()
  for (const { id, parentId } of sessions) {
    if (parentId !== undefined && !requestedIds.has(id)) ownerIds.set(id, ownerIds.get(parentId) ?? parentId)
  }
  return (id) => ownerIds.get(id) ?? id
}

interface ParentSession {
  createdAt: number | undefined
  directories: string[]
  /** The in-memory events of an open session, which may be ahead of its log. */
  events?: readonly SessionEvent[]
}

const predatesParent = (child: Header, { createdAt = 0 }: Pick<ParentSession, 'createdAt'>): boolean =>
  child.origin === 'subagent' && child.createdAt < createdAt

/**
 * Whether `child` was created by an earlier session that had the id of `parent`. Creation times alone don't prove it,
 * because the clock can be set back; but then the call that created the subagent is also dated before the parent's
 * `createdAt`. If the parent has no log left, every subagent that predates it counts as an earlier session's.
 */
export async function isOfEarlierSession(child: Header, parent: ParentSession): Promise<boolean> {
  if (!predatesParent(child, parent)) return false
  const isBeforeCreation = (time: number) => time < (parent.createdAt ?? 0)
  if (parent.events?.some(({ time }) => isBeforeCreation(time))) return false
  try {
    for (const log of parent.directories.flatMap((directory) => listLogs(directory))) {
      for await (const { records, bytes } of readRecords(log)) {
        if (bytes.includes(child.id)) return false
        for (const { line } of records) {
          if (RALPH_CALL_PATTERN.test(line) || isBeforeCreation(Number(EVENT_TIME_PATTERN.exec(line)?.[1])))
            return false
        }
      }
    }
    return true
  } catch {
    return false // An unreadable log proves nothing.
  }
}

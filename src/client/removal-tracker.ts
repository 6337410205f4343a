import { callRoute, DEFAULT_ENDPOINT } from '../components/common/api.ts'
import { MAX_BATCH_BODY_BYTES, MAX_ID_LENGTH } from '../protocol/limits.ts'
import type { Results } from '../protocol/results.ts'
import { removeSessionKeys, listSessionKeys } from './browser-keys.ts'
import { closeSessionIfActive, resyncRemovedSession } from './navigation.ts'
import { SeenSessions } from './seen-sessions.ts'
import type { Context, SessionList } from './shapes.ts'

const IDS_PER_REQUEST = Math.floor(MAX_BATCH_BODY_BYTES / (MAX_ID_LENGTH + '"",'.length)) - 1

/** The ids, and every subagent below them that is in this tab's list. */
function includeSubagents(ids: Iterable<string>, { byId }: SessionList): Set<string> {
  const subagents = Object.keys(byId).filter((id) => byId[id]?.origin === 'subagent')
  const byParent = Map.groupBy(subagents, (id) => byId[id]?.parentId)
  const family = new Set(ids)
  for (const id of family) for (const child of byParent.get(id) ?? []) family.add(child)
  return family
}

async function queryExistence(ids: string[]): Promise<Results['gone']> {
  const replies: Results['gone'][] = []
  for (let start = 0; start < ids.length; start += IDS_PER_REQUEST) {
    replies.push(await callRoute(DEFAULT_ENDPOINT, 'gone', { sessionIds: ids.slice(start, start + IDS_PER_REQUEST) }))
  }
  const homeId = replies[0]?.homeId ?? ''
  if (replies.some((reply) => reply.homeId !== homeId))
    throw new Error('The /gone responses have different homeId values.')
  return {
    homeId,
    sessionIds: replies.flatMap(({ sessionIds }) => sessionIds),
    otherRootIds: replies.flatMap(({ otherRootIds }) => otherRootIds),
    existingIds: replies.flatMap(({ existingIds }) => existingIds),
  }
}

const listKnownIds = ({ ids, byId }: SessionList) => [...ids, ...Object.keys(byId)]

/**
 * Synchronizes this tab with the host when sessions are deleted. DSH also drops a row when it only releases a session,
 * so the host is queried first. For a deleted session, the tab closes it, and removes its draft if this home is known
 * to have had it; for an existing one, it restores the row.
 *
 * DSH re-renders its whole list for each removal, so the host emits events for only the first few of a batch. Any
 * removal therefore queries every listed session, and one refresh of the list then drops all that were deleted.
 */
export class RemovalTracker {
  readonly #ctx: Context
  /** The sessions that may have been deleted. */
  readonly #candidateIds = new Set<string>()
  readonly #seen = new SeenSessions()
  /** The sessions in the last query. Any other has yet to be recorded as this home's. */
  #queriedIds = new Set<string>()
  /** The sessions that were in a workspace at the last snapshot. */
  #memberIds = new Set<string>()
  #listedIds?: readonly string[]
  #checkQueue = Promise.resolve()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  /** Returns the function that unsubscribes. */
  watch(): () => void {
    const stores = [this.#ctx.get('sessions')?.list, this.#ctx.get('workspaces')?.list]
    const subscriptions = stores.map((store) => store?.subscribe(() => this.#compareSnapshots()))
    this.#compareSnapshots()
    return () => subscriptions.forEach((unsubscribe) => unsubscribe?.())
  }

  scheduleCheck(ids: string[]): void {
    for (const id of ids) this.#candidateIds.add(id)
    // If the request fails, no draft is removed, and the next check retries.
    this.#checkQueue = this.#checkQueue.then(() => this.#checkCandidates()).catch(() => {})
  }

  #compareSnapshots(): void {
    const list = this.#ctx.get('sessions')?.list.getSnapshot()
    if (list?.phase !== 'ready') return
    const listed = new Set(list.ids)
    const previousIds =
      this.#listedIds ?? listSessionKeys().flatMap(([, owners]) => (owners.some((id) => listed.has(id)) ? [] : owners))
    this.#listedIds = list.ids
    const workspaces = this.#ctx.get('workspaces')?.list.getSnapshot().items ?? []
    const [memberIds, previousMemberIds] = [
      new Set(workspaces.flatMap(({ sessionIds }) => sessionIds)),
      this.#memberIds,
    ]
    this.#memberIds = memberIds
    const changedIds = [
      ...previousIds.filter((id) => !listed.has(id)),
      // A listed session that left its workspace is the only sign of a removal that had no event.
      ...[...previousMemberIds].filter((id) => !memberIds.has(id) && listed.has(id)),
      // A session that was continued and released at once can first appear as an unlisted workspace member.
      ...[...memberIds].filter((id) => !previousMemberIds.has(id) && !listed.has(id)),
    ]
    if (changedIds.length > 0 || this.#hasUnqueriedIds(list)) this.scheduleCheck(changedIds)
  }

  #hasUnqueriedIds(list: SessionList): boolean {
    return listKnownIds(list).some((id) => !this.#queriedIds.has(id))
  }

  async #checkCandidates(): Promise<void> {
    const sessions = this.#ctx.get('sessions')
    const list = sessions?.list.getSnapshot()
    if (!sessions || !list || (this.#candidateIds.size === 0 && !this.#hasUnqueriedIds(list))) return
    const candidateIds = includeSubagents(this.#candidateIds, list)
    const otherOwners = listSessionKeys().flatMap(([, owners]) =>
      owners.some((id) => candidateIds.has(id)) ? owners : [],
    )
    this.#candidateIds.clear() // An id that is added again during the request needs a newer response.
    const ids = new Set([...candidateIds, ...otherOwners, ...listKnownIds(list)])
    const { homeId, existingIds, sessionIds, otherRootIds } = await queryExistence([...ids]).catch((error: unknown) => {
      for (const id of candidateIds) this.#candidateIds.add(id)
      throw error
    })
    this.#queriedIds = ids
    const [gone, goneFromHome] = [new Set([...sessionIds, ...otherRootIds]), new Set(sessionIds)]

    // The others become candidates later, once DSH's own list has dropped them.
    const isGone = (id: string) => gone.has(id)
    closeSessionIfActive(this.#ctx, [...candidateIds].filter(isGone))
    await new Promise((resolve) => setTimeout(resolve)) // The view may save its draft once more as it closes.
    const goneOwners = [...candidateIds, ...otherOwners].filter((id) => goneFromHome.has(id))
    removeSessionKeys(new Set(goneOwners), this.#seen.filter(homeId, goneOwners))
    this.#seen.add(homeId, existingIds)

    const survivingIds = [...candidateIds].filter((id) => !isGone(id))
    const isListStale = () => {
      const listed = new Set(sessions.list.getSnapshot().ids)
      return [...listed].some(isGone) || survivingIds.some((id) => !listed.has(id))
    }
    // The first call may only join a request that began before the change.
    for (let attempt = 0; attempt < 2 && isListStale(); attempt++) await sessions.refresh?.()
    await Promise.all(survivingIds.map((id) => resyncRemovedSession(this.#ctx, id)))
  }
}

import type { Usage } from '../../protocol/usage.ts'
import { parseToken } from '../log/tokens.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { type AllDigests, readAllDigests } from '../sessions/references.ts'
import { isDamaged } from '../sessions/summary.ts'
import type { TraceFinding } from '../traces/scan.ts'
import { append, distinctBy, memoize, sumBy } from '../util/collections.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { readTraceInventory } from './inventory.ts'

const addBytes = <Key>(totals: Map<Key, number>, key: Key, bytes: number) =>
  totals.set(key, (totals.get(key) ?? 0) + bytes)

/**
 * Maps each shared file's token to the sessions whose logs reference it. A directory with no session has the id `''`.
 */
function indexReferences({ byDirectory }: AllDigests): Map<number, string[]> {
  const referrersByToken = new Map<number, string[]>()
  for (const [{ id = '' }, { tokens }] of byDirectory) for (const token of tokens) append(referrersByToken, token, id)
  return referrersByToken
}

/**
 * The sessions whose deletion would free a finding: their family has one of its owners, and every session that
 * references it.
 */
function findFreeingSessionIds(
  { sessionId, coOwnerIds = [], tokens = [] }: TraceFinding,
  referrersByToken: Map<number, string[]>,
  getLineage: (id: string) => string[],
) {
  if (coOwnerIds.length === 0 && tokens.length === 0) return getLineage(sessionId)
  let candidateIds = [...new Set([sessionId, ...coOwnerIds].flatMap(getLineage))]
  for (const referrerId of tokens.flatMap((token) => referrersByToken.get(parseToken(token)) ?? [])) {
    const lineage = getLineage(referrerId)
    candidateIds = candidateIds.filter((id) => lineage.includes(id))
    if (candidateIds.length === 0) break
  }
  return candidateIds
}

/** Measures the disk usage of all sessions, and the bytes that deleting each one alone would free. */
export async function measureUsage(dsh: Dsh, signal: AbortSignal): Promise<Usage> {
  const { families, digests, findings, errors } = await readTraceInventory(dsh, signal)
  const { workspaceBySessionId } = await dsh.stores.workspaces.getMembership()
  const referrersByToken = indexReferences(digests)
  const { home: otherSessions } = await dsh.home.otherRoots.read()
  const otherDigests = await readAllDigests(
    dsh.home,
    { directories: otherSessions.directories, listingErrors: [] },
    signal,
  )
  for (const { tokens } of otherDigests.byDirectory.values())
    for (const token of tokens) append(referrersByToken, token, '')
  const getLineage = memoize((id: string) => families.getLineage(id))
  // Data that another root's session also uses counts towards the totals, but no delete in this root frees it.
  const countedFindings = findings.filter(({ kept, bytes }) => (!kept || kept.reason === 'shared') && bytes > 0)
  const bySession = new Map<string, number>()
  const byKind = new Map<string, number>()
  const byWorkspace = new Map<string | null, number>()
  for (const finding of countedFindings) {
    const rootId = getLineage(finding.sessionId).at(-1) ?? ''
    addBytes(byKind, finding.kind, finding.bytes)
    addBytes(byWorkspace, workspaceBySessionId.get(rootId)?.id ?? null, finding.bytes)
    for (const id of finding.kept ? [] : findFreeingSessionIds(finding, referrersByToken, getLineage))
      addBytes(bySession, id, finding.bytes)
    await yieldIfDue()
  }

  const sessions: Usage['sessions'] = []
  for (const member of families.listMembers()) {
    const digest = member.directories[0] && digests.byDirectory.get(member.directories[0])
    const damaged = isDamaged(member, digest?.log, digest, dsh.stores.sessions)
    sessions.push({ sessionId: member.id, bytes: bySession.get(member.id) ?? 0, damaged })
    await yieldIfDue()
  }
  const uncheckedErrors = findings.flatMap(({ kept }) => (kept?.reason === 'unchecked' && kept.fault) || [])
  return {
    totalBytes: sumBy(countedFindings, ({ bytes }) => bytes),
    byKind: Object.fromEntries(byKind),
    byWorkspace: [...byWorkspace].map(([workspaceId, bytes]) => ({ workspaceId, bytes })),
    sessions,
    // A new home has no sessions directory, which is not a read error.
    unread: [
      ...(families.snapshot.isEmpty ? [] : digests.readErrors),
      ...errors,
      ...distinctBy(uncheckedErrors, (error) => JSON.stringify(error)),
    ],
  }
}

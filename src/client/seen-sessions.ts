// Which home had which sessions. All homes that are served at one address share its localStorage, so a session's
// absence from this home says nothing about a draft unless this home once had that session. The host can't keep that
// evidence, since it would be a trace of the deleted session.
import { listSessionKeys } from './browser-keys.ts'

/** Followed by the home's id. The value is the hashes of session ids, separated by spaces. */
const KEY_PREFIX = 'session-purge.seen.v1.'

/** 64-bit FNV-1a. `crypto.subtle` is missing on a page that is served over plain HTTP to another machine. */
function hashId(id: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of new TextEncoder().encode(id)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return hash.toString(36)
}

const readHashes = (key: string) => localStorage.getItem(key)?.split(' ') ?? []

/** Stores the sessions that the home has now. Any other entry, of any home, lasts only while its session has a key. */
function saveHashes(homeId: string, existingIds: string[]): void {
  const withKeys = new Set(listSessionKeys().flatMap(([, owners]) => owners.map(hashId)))
  const ownKey = KEY_PREFIX + homeId
  for (const key of new Set([...Object.keys(localStorage).filter((name) => name.startsWith(KEY_PREFIX)), ownKey])) {
    const retained = readHashes(key).filter((hash) => withKeys.has(hash))
    const hashes = new Set(key === ownKey ? [...retained, ...existingIds.map(hashId)] : retained)
    try {
      if (hashes.size > 0) localStorage.setItem(key, [...hashes].join(' '))
      else localStorage.removeItem(key)
    } catch {
      // The quota is exceeded. Without the evidence, no draft is removed.
    }
  }
}

export class SeenSessions {
  /** A tab may save a draft again after another tab has removed both it and the stored evidence. */
  readonly #seenByTab = new Set<string>()

  add(homeId: string, existingIds: string[]): void {
    for (const id of existingIds) this.#seenByTab.add(`${homeId} ${id}`)
    saveHashes(homeId, existingIds)
  }

  /** Those of `ids` that this browser has seen in the home. */
  filter(homeId: string, ids: string[]): Set<string> {
    const stored = new Set(readHashes(KEY_PREFIX + homeId))
    return new Set(ids.filter((id) => this.#seenByTab.has(`${homeId} ${id}`) || stored.has(hashId(id))))
  }
}

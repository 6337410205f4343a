// Reads the digests of all logs, and indexes the shared files (uploads, spill, command output) that they reference.
import type { Fault } from '../../protocol/receipt.ts'
import type { CatalogSnapshot, SessionDirectory } from '../home/catalog.ts'
import type { Home } from '../home/home.ts'
import type { OtherSessions } from '../home/instances/other-sessions.ts'
import type { SessionFiles } from '../home/session-files.ts'
import type { Digest } from '../log/digest.ts'
import { parseToken, TOKEN_LENGTH, TokenCollector } from '../log/tokens.ts'
import type { HomeAndStores, Unsubscribe } from '../runtime/runtime.ts'
import { describeError } from '../util/errors.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { FamilyIndex } from './families.ts'

/** `refresh` repeats a scan that started longer ago than this: other DSH processes write logs without notifying us. */
const MAX_SCAN_AGE_MS = 200

export const describeDamagedLog = (path: string | undefined): Fault => ({
  message: "A session's log is damaged.",
  path,
})

export interface AllDigests {
  byDirectory: ReadonlyMap<SessionDirectory, Digest>
  /** The paths that could not be read in full. If there is one, a file that is in no digest may still be referenced. */
  readErrors: Fault[]
}

/**
 * Returns the digest of every directory in `snapshot`, reading only the logs that have changed. A caller that stats
 * every directory anyway passes `getFiles`, which avoids a second stat of unchanged logs. Such a caller also needs the
 * evidence, so it is collected in the same read.
 */
export async function readAllDigests(
  home: Home,
  snapshot: Pick<CatalogSnapshot, 'directories' | 'listingErrors'>,
  signal?: AbortSignal,
  getFiles?: (directory: SessionDirectory) => SessionFiles,
): Promise<AllDigests> {
  const byDirectory = new Map<SessionDirectory, Digest>()
  const readErrors: Fault[] = []
  for (const directory of snapshot.directories) {
    try {
      const cachedDigest =
        getFiles && !directory.link ? home.digests.getCached(directory, getFiles(directory).generations) : undefined
      const digest =
        cachedDigest ?? (await home.digests.read(directory, signal, { needsEvidence: getFiles !== undefined }))
      if (digest) byDirectory.set(directory, digest)
      if (digest?.undecodableLog) readErrors.push(describeDamagedLog(digest.undecodableLog))
    } catch (error) {
      signal?.throwIfAborted()
      readErrors.push(describeError(error))
    }
    signal?.throwIfAborted()
    await yieldIfDue()
  }
  return { byDirectory, readErrors: [...readErrors, ...snapshot.listingErrors.map(describeError)] }
}

/**
 * The shared files that a surviving session still references. Any occurrence of a file's token in any log counts. From
 * the first scan on, it also subscribes to the events of open sessions, so `has` is current when it is called.
 */
export class ReferenceIndex implements Disposable {
  readonly #dsh: HomeAndStores
  readonly #signal: AbortSignal
  readonly #excludedIds: ReadonlySet<string>
  readonly #referencedTokens = new Set<number>()
  /** For each token, the directory of a session that references it. */
  readonly #otherRootReferences = new Map<number, string>()
  readonly #originalHomeReferences = new Map<number, string>()
  #subscriptions?: Unsubscribe[]
  #pendingScan?: Promise<void>
  #scanStartedAt = -Infinity
  /** Set when a session has opened since the last scan started, because its history has not been read. */
  #isStale = true
  /** Why the last scan is incomplete. While it is set, a file that the scan did not find may still be referenced. */
  error: Fault | undefined
  /** Like `error`, for the homes that this home is a copy of. It affects only temp files. */
  originalsError: Fault | undefined

  /** `excludedIds` are the sessions that a pending commit will delete. Their references don't count. */
  constructor(dsh: HomeAndStores, signal: AbortSignal, excludedIds: ReadonlySet<string> = new Set()) {
    this.#excludedIds = excludedIds
    this.#dsh = dsh
    this.#signal = signal
  }

  [Symbol.dispose](): void {
    for (const unsubscribe of this.#subscriptions ?? []) unsubscribe()
  }

  get isCurrent(): boolean {
    return !this.#isStale && !this.#pendingScan
  }

  has(token: string): boolean {
    const { sessions } = this.#dsh.stores
    const unsentHashes = sessions.listUnsentUploads(sessions.list().filter(({ id }) => !this.#excludedIds.has(id)))
    return (
      this.#referencedTokens.has(parseToken(token)) ||
      unsentHashes.some((hash) => hash.slice(0, TOKEN_LENGTH) === token)
    )
  }

  /** The directory of a session outside this DSH's sessions root that references `token`. */
  findInOtherRoots(token: string, isTempFile: boolean): string | undefined {
    const parsedToken = parseToken(token)
    return (
      this.#otherRootReferences.get(parsedToken) ??
      (isTempFile ? this.#originalHomeReferences.get(parsedToken) : undefined)
    )
  }

  /** Scans, or waits for the scan in progress, unless the index is current. */
  async scanIfStale(): Promise<void> {
    if (this.isCurrent) return
    this.#pendingScan ??= this.#scanLogs().finally(() => (this.#pendingScan = undefined))
    await this.#pendingScan
  }

  /** Scans if the index is stale, or if the last scan is older than `MAX_SCAN_AGE_MS`. */
  async refresh(): Promise<void> {
    if (performance.now() - this.#scanStartedAt > MAX_SCAN_AGE_MS) this.#isStale = true
    await this.scanIfStale()
  }

  async #scanLogs(): Promise<void> {
    const { home, stores } = this.#dsh
    this.#isStale = false
    this.#scanStartedAt = performance.now()
    try {
      this.#subscriptions ??= this.#subscribe()
      const flushError = await stores.sessions.flush(stores.sessions.list()).then(() => undefined, describeError)
      const { snapshot } = await FamilyIndex.read(this.#dsh)
      const survivingDirectories = snapshot.directories.filter(
        ({ id }) => id === undefined || !this.#excludedIds.has(id),
      )
      const { byDirectory, readErrors } = await readAllDigests(
        home,
        { ...snapshot, directories: survivingDirectories },
        this.#signal,
      )
      for (const { tokens } of byDirectory.values()) for (const token of tokens) this.#referencedTokens.add(token)
      const otherRoots = await home.otherRoots.read()
      const otherRootsError = await this.#scanOtherSessions(otherRoots.home, this.#otherRootReferences)
      this.originalsError = await this.#scanOtherSessions(otherRoots.originals, this.#originalHomeReferences)
      this.error = flushError ?? readErrors[0] ?? otherRootsError
    } catch (error) {
      this.error = describeError(error)
    }
  }

  async #scanOtherSessions(
    { directories, errors }: OtherSessions,
    references: Map<number, string>,
  ): Promise<Fault | undefined> {
    const listing = { directories, listingErrors: errors }
    const { byDirectory, readErrors } = await readAllDigests(this.#dsh.home, listing, this.#signal)
    for (const [{ path }, { tokens }] of byDirectory) for (const token of tokens) references.set(token, path)
    return readErrors[0]
  }

  #subscribe(): Unsubscribe[] {
    const { signals } = this.#dsh.stores
    return [
      signals.onOpened(() => (this.#isStale = true)),
      signals.onEvent((event) => {
        const collector = new TokenCollector()
        collector.read(Buffer.from(JSON.stringify(event)))
        for (const token of collector.tokens) this.#referencedTokens.add(token)
      }),
    ]
  }
}

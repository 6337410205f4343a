import { type Stats, statSync } from 'node:fs'
import { type Digest, readDigest } from '../log/digest.ts'
import { type Evidence, collectEvidence, createEmptyEvidence, readEvidence } from '../log/evidence.ts'
import { isMissing } from '../util/errors.ts'
import { statPath } from '../util/files.ts'
import type { SessionDirectory } from './catalog.ts'
import { listSessionLogs } from './session-files.ts'

/** Numbers rather than a string, because formatting them takes as long as the `stat` call. */
type Revision = Pick<Stats, 'ino' | 'size' | 'mtimeMs'>

interface CacheEntry {
  /** One for each generation of the log, newest first. */
  revisions: Revision[]
  digest: Digest
  evidence?: Evidence
}

const isSameRevision = (cached: Revision | undefined, current: Revision) =>
  cached?.ino === current.ino && cached.size === current.size && cached.mtimeMs === current.mtimeMs

const dropBusySpans = (evidence: Evidence): Evidence => ({ ...evidence, busy: [] })

/** Includes the evidence only if that needs no further decoding. */
async function readEntry(
  logs: readonly string[],
  needsEvidence: boolean,
  signal?: AbortSignal,
): Promise<Omit<CacheEntry, 'revisions'>> {
  const { digest, records } = await readDigest(logs, signal)
  if (!needsEvidence || !digest.mayHaveFiles || !records) return { digest }
  // Ignore an error: the digest is valid without evidence, and `readEvidence` will report the error to its caller.
  return { digest, evidence: await collectEvidence(logs, records).then(dropBusySpans, () => undefined) }
}

/**
 * Caches each digest for one revision of its log, until the catalog evicts the session. It is in memory only, since a
 * file would be one more trace.
 */
export class DigestCache {
  readonly #entries = new WeakMap<SessionDirectory, CacheEntry>()

  /** Returns the cached digest if the log is unchanged. It does no I/O. */
  getCached(directory: SessionDirectory, generations: Revision[]): Digest | undefined {
    const entry = this.#entries.get(directory)
    if (entry?.revisions.length !== generations.length) return undefined
    return generations.every((current, index) => isSameRevision(entry.revisions[index], current))
      ? entry.digest
      : undefined
  }

  /**
   * Returns `undefined` if the log was removed after it was listed. Set `needsEvidence` if `readEvidence` is called
   * next.
   */
  async read(
    directory: SessionDirectory,
    signal?: AbortSignal,
    { needsEvidence = false } = {},
  ): Promise<Digest | undefined> {
    if (directory.link) statSync(directory.path) // Throws for a link to an unmounted drive, which may hold a log.
    const logs = listSessionLogs(directory)
    try {
      const generations = logs.map((log) => statSync(log))
      const cached = this.getCached(directory, generations)
      if (cached) return cached
      const { digest, evidence } = await readEntry(logs, needsEvidence, signal)
      const revisions = generations.map(({ ino, size, mtimeMs }) => ({ ino, size, mtimeMs }))
      this.#entries.set(directory, { revisions, digest, evidence })
      return digest
    } catch (error) {
      if (isMissing(error) && !logs.some(statPath)) return undefined
      throw error
    }
  }

  /** The evidence as of the directory's last digest. Most logs name no file, and are not read again. */
  async readEvidence(directory: SessionDirectory): Promise<Evidence> {
    const entry = this.#entries.get(directory)
    if (!entry) return readEvidence(directory.path)
    if (!entry.digest.mayHaveFiles) return { ...createEmptyEvidence(), header: entry.digest.header }
    return (entry.evidence ??= dropBusySpans(await readEvidence(directory.path)))
  }
}

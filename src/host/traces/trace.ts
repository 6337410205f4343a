// The contract that every trace implements, and the helpers that implementations share.
import type { Fault, KeptReason, TraceKind } from '../../protocol/receipt.ts'
import type { CapabilityName, LeftoverKind } from '../../protocol/results.ts'
import type { SessionDirectory } from '../home/catalog.ts'
import type { OtherSessionsByScope } from '../home/instances/other-sessions.ts'
import type { DirectoryContents } from '../home/session-files.ts'
import type { TempDirectory } from '../home/temp-directory.ts'
import type { TimeSpan } from '../log/calls.ts'
import type { Evidence } from '../log/evidence.ts'
import type { HomeAndStores, OpenSession } from '../runtime/runtime.ts'
import type { FamilyIndex } from '../sessions/families.ts'
import type { ReferenceIndex } from '../sessions/references.ts'
import { retryWhileBusy } from '../util/files.ts'
import { forEachConcurrently, yieldIfDue } from '../util/scheduling.ts'

/**
 * A location that stores session data. Preview, purge, recovery and sweep are all built from its three operations:
 * `find`, `erase` and `listOwners`.
 */
export interface Trace<TFinding extends Finding = Finding> {
  kind: TraceKind
  stage: Stage
  /** Read-only. Throws if the location can't be read, so an empty result means that nothing is stored. */
  find(scope: Scope): Promise<TFinding[]>
  /**
   * Idempotent. Receives no finding that is `kept`. It may throw, or return an error for each finding that failed.
   * Absent in a report-only trace.
   */
  erase?(findings: TFinding[], scope: Scope): Promise<EraseErrors<TFinding> | void>
  /** Lists every session id that it has data for, for a sweep. Absent if the data doesn't identify its session. */
  listOwners?(): Promise<Iterable<string>>

  /** The values that its findings use for `part`. */
  parts?: LeftoverKind[]
  /** Finds the files that only the log associates with the session. They are saved before the log is erased. */
  findClaimsInLog?(subject: Subject): Promise<Claim[]>
  /** Finds the files that only DSH's memory associates with the session. They are saved before it is released. */
  findClaimsInMemory?(session: OpenSession): Claim[]
  /** Claims every file of this kind, regardless of owner, so that unreferenced files can be found. */
  claimAllFiles?(): Claim[]
  /** For a slow trace: the sessions that it may have work for, without a scan. Defaults to all ids in `scope`. */
  listAffectedIds?(scope: Scope): string[]
  /** The paths in the home that this trace handles. The `other-files` trace searches all other paths. */
  listCoveredPaths?(): string[]
  /** If `find` throws, the purge still proceeds, and the receipt reports the error. */
  isOptional?: true
  /** Its data is keyed by session id, in a location that all sessions roots share. See `guardSharedIds`. */
  isKeyedById?: true
  /** Its `erase` is called even if nothing was found. */
  alwaysErases?: true
}

/**
 * The order in which traces are erased. Traces of one stage are erased concurrently.
 * - `log` comes first, because it frees the disk space that the other writes need.
 * - `stores` is for DSH's shared files and tables.
 * - `after-stores` is for data that DSH's own writes could recreate until `stores` is done.
 * - `slow` may have to read every log or rewrite a large file, so it can outlast the request.
 */
export type Stage = 'log' | 'stores' | 'after-stores' | 'slow'

/** One item that is stored for a session. */
export interface Finding {
  sessionId: string
  /** Unique among the session's findings of this kind, and stable between calls of `find`. */
  key: string
  bytes: number
  paths?: string[]
  part?: LeftoverKind
  /** The session's creation time, if the stored item records it. */
  createdAt?: number
  /** Set if the item must not be erased. */
  kept?: { reason: KeptReason; fault?: Fault }
  /** Other sessions that own it too. Their receipts list it only if it isn't removed, so freed bytes count once. */
  coOwnerIds?: string[]
  /** For a shared file: it is kept while any other session references one of these tokens. */
  tokens?: string[]
  /** The capability that erasing it requires. Without it, the session is rejected before anything changes. */
  requiredCapability?: CapabilityName
}

export type EraseErrors<TFinding> = Map<TFinding, unknown>

/** A reference to a file that a session created or inherited. Claims are saved in the manifest, and outlive the log. */
export interface Claim {
  kind: TraceKind
  /** A file, a directory of files, or an attachment's hash. */
  ref: string
  /**
   * The token of the file that references this one, if the log doesn't. A reference to that file keeps this one too.
   */
  via?: string
  /** The file may be the session's, but ownership is not proven. */
  uncertain?: boolean
  /** The claim applies only to a file that was created within this time span. */
  during?: TimeSpan
}

/** A session whose data is searched for. A session with two directories is two subjects. */
export interface Subject {
  id: string
  createdAt: number | undefined
  /** It is deleted because its parent is. */
  isDeletedWithParent?: boolean
  /** The directory that holds its log now: the original one, or the quarantine entry. */
  directory?: string
  /** Returns the contents of `directory`, if the caller has a faster source than the disk. */
  getContents?(): DirectoryContents
  /** Before a commit: the session, if it is open. */
  session?: OpenSession
  /** After a commit by this purge: its original directory, if it had one. */
  moved?: { from: SessionDirectory | undefined }
  evidence: Evidence
  /** An earlier attempt read its log and saved its claims. */
  wasLogRead?: boolean
  claims: Claim[]
}

/** The sessions to search for. An id can be reused, so check `ownsId` for any data stored under one. */
export interface Scope {
  subjects: Subject[]
  ids: ReadonlySet<string>
  /** The ids that are still among DSH's sessions: all of `ids` before a commit, and none after it. */
  liveIds: ReadonlySet<string>
  families: FamilyIndex
  /** Whether data under `id` is the subject's. Pass `createdAt` if the data records its session's creation time. */
  ownsId(id: string, createdAt?: number): boolean
  /** If absent, references from other sessions are not checked, and shared files count in full. */
  references?: ReferenceIndex
}

/** The dependencies of a trace. Traces are created for each operation, so they may cache what they list. */
export interface TraceContext extends HomeAndStores {
  getTempDirectory(): TempDirectory
  readOtherSessions(): Promise<OtherSessionsByScope>
  /** The covered paths of all traces. */
  listCoveredPaths(): string[]
}

/** The ids in `scope` that no new session has reused. */
export const listOwnedIds = ({ ids, ownsId }: Scope): string[] => [...ids].filter((id) => ownsId(id))

/** Erases each finding separately, so that each failure has its own error. */
export async function eraseEach<TFinding>(
  findings: TFinding[],
  erase: (finding: TFinding) => unknown,
): Promise<EraseErrors<TFinding>> {
  const errors: EraseErrors<TFinding> = new Map()
  await forEachConcurrently(findings, async (finding) => {
    await yieldIfDue()
    await retryWhileBusy(() => erase(finding)).catch((error: unknown) => errors.set(finding, error))
  })
  return errors
}

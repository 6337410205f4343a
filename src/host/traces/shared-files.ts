// The logic that spill files, command output and attachments share: a file that a session created or inherited is
// erased, unless a remaining session, in any sessions root, still references it.
import type { Fault } from '../../protocol/receipt.ts'
import type { OtherSessions } from '../home/instances/other-sessions.ts'
import { isWithin, readBirthTime } from '../home/temp-directory.ts'
import { getIds } from '../sessions/families.ts'
import type { ReferenceIndex } from '../sessions/references.ts'
import { describeError } from '../util/errors.ts'
import { getPathSize, removePathSync } from '../util/files.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { type Claim, eraseEach, type Finding, type Subject, type Trace, type TraceContext } from './trace.ts'

/** How often a removal updates the reference index before it postpones the file. */
const MAX_RESCANS = 20

export interface SharedFile {
  /** Twelve hex digits of its name, which every reference to it contains. */
  token: string
  /** The first is the file itself. Any others are hard links to it, or parts of it. */
  paths: string[]
  isOutsideDsh?: boolean
}

/** A kind of file that several logs can reference. `createSharedFileTrace` builds a trace from it. */
export interface SharedFileSpec extends Pick<
  Trace,
  'kind' | 'findClaimsInLog' | 'findClaimsInMemory' | 'claimAllFiles' | 'listCoveredPaths'
> {
  /** Set if the files are in a temp directory, which a copied home shares with the original. */
  tempFiles?: Pick<TraceContext, 'readOtherSessions'>
  /**
   * Returns the existing files for a claim. A claim is untrusted text, so it validates the path, and throws if it
   * can't.
   */
  resolveClaim(claim: Claim): SharedFile[]
  /**
   * Given files with only uncertain claims, returns those that the session provably owns. `liveIds` are the subjects
   * that are not committed, and so are still listed among the other sessions.
   */
  resolveOwners?(files: SharedFile[], liveIds: ReadonlySet<string>): Promise<SharedFile[]>
  /** Runs before the last check for references. Returns the files that are not yet safe to remove. */
  prepareRemoval?(files: SharedFile[]): Promise<SharedFile[]>
  /** Runs after a file is removed, for example to remove its empty directory. */
  cleanUpPath?(path: string): void
}

interface ResolvedFile extends SharedFile {
  key: string
  bytes: number
  /** Set if the file couldn't be examined, so its existence is unknown. */
  error?: Fault
}

/** An existing file, with all claims on it merged. */
interface ClaimedFile extends ResolvedFile {
  /** The sessions with a certain claim on it. `possibleOwners` are those with an uncertain claim. */
  owners: Set<string>
  possibleOwners: Set<string>
  /** Its own token, and those of the files that reference it. */
  tokens: Set<string>
}

interface FileFinding extends Finding {
  file: ClaimedFile
}

function resolveClaim(spec: SharedFileSpec, claim: Claim): ResolvedFile[] {
  try {
    return spec.resolveClaim(claim).flatMap((file) => {
      const [key] = file.paths
      if (!key || (claim.during && !isWithin(readBirthTime(key), claim.during))) return []
      return { ...file, key, bytes: getPathSize(key) }
    })
  } catch (error) {
    return [{ token: '', paths: [claim.ref], key: claim.ref, bytes: 0, error: describeError(error) }]
  }
}

async function collectClaimedFiles(spec: SharedFileSpec, subjects: Subject[]): Promise<ClaimedFile[]> {
  const files = new Map<string, ClaimedFile>()
  for (const { id, claims } of subjects) {
    for (const claim of claims.filter(({ kind }) => kind === spec.kind)) {
      await yieldIfDue()
      for (const resolvedFile of resolveClaim(spec, claim)) {
        const unclaimedFile = { ...resolvedFile, owners: new Set<string>(), possibleOwners: new Set<string>() }
        const file = files.get(resolvedFile.key) ?? { ...unclaimedFile, tokens: new Set([resolvedFile.token]) }
        files.set(file.key, file)
        if (claim.uncertain) file.possibleOwners.add(id)
        else file.owners.add(id)
        if (claim.via) file.tokens.add(claim.via)
      }
    }
  }
  return [...files.values()]
}

const describeExternalReference = (path: string): Fault => ({
  message: 'A session in another sessions root, or in the home that this one was copied from, uses it.',
  path,
})

export function createSharedFileTrace(spec: SharedFileSpec): Trace<FileFinding> {
  const { kind, findClaimsInLog, findClaimsInMemory, claimAllFiles, listCoveredPaths } = spec
  /** For each file with only uncertain claims, the cached result of `spec.resolveOwners`. */
  const isOwnedByKey = new Map<string, boolean>()
  /** For each file that `erase` postponed, the reason. */
  const postponeReasons = new Map<string, string>()

  const isTemporary = spec.tempFiles !== undefined
  /**
   * Only for temp files. A log doesn't reference all of them, so another session with the owner's id keeps them all.
   */
  let otherSessions: OtherSessions[] = []

  function findOtherReference(
    { tokens, owners }: ClaimedFile,
    references: ReferenceIndex | undefined,
  ): Finding['kept'] {
    if ([...tokens].some((token) => references?.has(token))) return { reason: 'shared' }
    const [path] = [
      ...otherSessions.flatMap((others) => [...owners].flatMap((id) => others.findDirectory(id)?.path ?? [])),
      ...[...tokens].flatMap((token) => references?.findInOtherRoots(token, isTemporary) ?? []),
    ]
    return path ? { reason: 'shared', fault: describeExternalReference(path) } : undefined
  }

  async function resolveOwners(files: ClaimedFile[], liveIds: ReadonlySet<string>): Promise<void> {
    const uncertainFiles = files.filter(
      ({ key, owners, error }) => owners.size === 0 && !error && !isOwnedByKey.has(key),
    )
    if (uncertainFiles.length === 0) return
    // If the check throws, ownership stays uncertain, and the receipt lists the files.
    const ownedFiles = new Set(await spec.resolveOwners?.(uncertainFiles, liveIds).catch(() => []))
    for (const file of uncertainFiles) isOwnedByKey.set(file.key, ownedFiles.has(file))
  }

  function getReasonToKeep(
    file: ClaimedFile,
    isCertain: boolean,
    references: ReferenceIndex | undefined,
  ): Finding['kept'] {
    if (file.error) return { reason: 'unchecked', fault: file.error }
    const otherReference = findOtherReference(file, references)
    if (otherReference) return otherReference
    if (!isCertain) return { reason: 'owner-unknown' }
    if (file.isOutsideDsh) return { reason: 'outside-dsh' }
    const indexError = references?.error ?? (isTemporary ? references?.originalsError : undefined)
    if (indexError) return { reason: 'unchecked', fault: indexError }
    const message = postponeReasons.get(file.key)
    return message ? { reason: 'unchecked', fault: { message } } : undefined
  }

  /** There is no `await` between the last check and the removal. The next `find` reports why a file was kept. */
  async function removeIfUnreferenced(file: ClaimedFile, references: ReferenceIndex): Promise<void> {
    for (let scanCount = 0; !references.isCurrent && scanCount < MAX_RESCANS; scanCount++)
      await references.scanIfStale()
    if (!references.isCurrent) postponeReasons.set(file.key, 'Other sessions kept changing.')
    if (getReasonToKeep(file, true, references)) return
    // Remove the first path last, since the other paths are found through it.
    for (const path of file.paths.toReversed()) {
      removePathSync(path)
      spec.cleanUpPath?.(path)
    }
  }

  return {
    kind,
    stage: 'slow',
    findClaimsInLog,
    findClaimsInMemory,
    claimAllFiles,
    listCoveredPaths,

    listAffectedIds: ({ subjects }) =>
      getIds(subjects.filter(({ claims }) => claims.some((claim) => claim.kind === kind))),

    async find({ subjects, liveIds, references }) {
      const files = await collectClaimedFiles(spec, subjects)
      await resolveOwners(files, liveIds)
      if (files.length === 0) return []
      const others = await spec.tempFiles?.readOtherSessions()
      otherSessions = others ? [others.home, others.originals] : []
      await references?.scanIfStale()
      return files.flatMap((file) => {
        const { key, bytes, paths, owners, possibleOwners } = file
        const isCertain = owners.size > 0 || isOwnedByKey.get(key) === true
        const kept = getReasonToKeep(file, isCertain, references)
        // A file with only uncertain claims that another session references belongs to that session.
        if (!isCertain && kept?.reason === 'shared') return []
        const [sessionId = '', ...coOwnerIds] = owners.size > 0 ? owners : possibleOwners
        return { file, sessionId, coOwnerIds, key, bytes, paths, kept, tokens: [...file.tokens] }
      })
    },

    async erase(findings, { references }) {
      if (!references) throw new Error('Erasing a shared file requires scope.references.')
      const files = findings.map(({ file }) => file)
      const unsafeFiles = new Set(await spec.prepareRemoval?.(files))
      for (const { key } of files.filter((file) => unsafeFiles.has(file))) {
        postponeReasons.set(key, 'Another session may be uploading the same file.')
      }
      await references.refresh()
      return eraseEach(findings, ({ file }) => removeIfUnreferenced(file, references))
    },
  }
}

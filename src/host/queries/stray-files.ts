// Finds stray files: uploads, spill and command output that no session references. Homes share the temp directory, so a
// file there counts only if an instance record shows that this home's DSH created it.
import type { Fault } from '../../protocol/receipt.ts'
import type { StrayFile, StrayFiles } from '../../protocol/usage.ts'
import { isFromOriginalHome, readInstanceRecords, rebaseRecord } from '../home/instances/records.ts'
import { isCreatedByRun, mayStillBeWritten } from '../home/temp-directory.ts'
import { createEmptyEvidence } from '../log/evidence.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { FamilyIndex } from '../sessions/families.ts'
import { ReferenceIndex } from '../sessions/references.ts'
import { createTraces } from '../traces/registry.ts'
import { buildLiveScope, buildLiveSubjects, scanTraces, type TraceFinding } from '../traces/scan.ts'
import type { Finding, Scope, Trace } from '../traces/trace.ts'
import { describeError } from '../util/errors.ts'
import { isInside, resolveRealPath, statPath } from '../util/files.ts'
import { readTraceInventory } from './inventory.ts'

/** A file that was modified more recently is never stray. */
const MIN_STRAY_AGE_MS = 3_600_000

interface StrayScan {
  /** Each finds, and so erases, only its stray files. The checks for erasing a shared file still apply. */
  traces: Trace[]
  scope: Scope
  /** Why the scan is incomplete. While it is set, no file counts as stray. */
  error: Fault | undefined
}

const getModifiedAt = ({ key }: Finding) => statPath(key)?.mtimeMs ?? Infinity

/** The files that the sessions of other roots own. Their logs don't reference all of them. */
async function findOwnedByOtherRoots(dsh: HomeAndStores, traces: Trace[]): Promise<TraceFinding[]> {
  const { home, originals } = await dsh.home.otherRoots.read()
  const findings: TraceFinding[][] = []
  for (const snapshot of [...home.snapshots, ...originals.snapshots]) {
    const families = new FamilyIndex(snapshot, { get: () => undefined, list: () => [] })
    const subjects = await buildLiveSubjects(traces, families.listMembers(), () => false)
    findings.push(await scanTraces(traces, buildLiveScope(subjects, families)))
  }
  return findings.flat()
}

/**
 * Returns a predicate for paths that belong to this home: in it, in its attachment store, or created by a recorded run.
 */
function createHomeFilter({ home: { paths } }: HomeAndStores): (path: string) => boolean {
  const home = resolveRealPath(paths.home)
  const instanceRecords = readInstanceRecords(home)
    .records.filter((record) => !isFromOriginalHome(record, home))
    .map((record) => rebaseRecord(record, home))
  return (path) =>
    isInside(path, home) ||
    isInside(path, paths.attachments) ||
    instanceRecords.some((record) => isCreatedByRun(path, record))
}

/** Builds the traces and the scope that find stray files. `isSelected` limits them to certain paths. */
export async function prepareStrayScan(
  dsh: HomeAndStores,
  references: ReferenceIndex,
  signal: AbortSignal,
  isSelected: (path: string) => boolean = () => true,
): Promise<StrayScan> {
  const { families, digests, findings, errors } = await readTraceInventory(dsh, signal)
  const fileTraces = createTraces(dsh).filter(({ claimAllFiles }) => claimAllFiles)
  const claimedFiles = [...findings, ...(await findOwnedByOtherRoots(dsh, fileTraces))]
  const belongsToHome = createHomeFilter(dsh)
  const ownedPaths = new Set(claimedFiles.filter(({ kept }) => kept?.reason !== 'owner-unknown').map(({ key }) => key))
  const isStray = (finding: Finding) =>
    isSelected(finding.key) &&
    !finding.kept &&
    !ownedPaths.has(finding.key) &&
    belongsToHome(finding.key) &&
    getModifiedAt(finding) < Date.now() - MIN_STRAY_AGE_MS &&
    !mayStillBeWritten(finding.key)

  const claims = fileTraces.flatMap((trace) => trace.claimAllFiles?.() ?? [])
  const placeholderSubject = { id: '', createdAt: undefined, evidence: createEmptyEvidence(), claims }
  const [firstError] = [...digests.readErrors, ...errors]
  return {
    traces: fileTraces.map((trace) => ({ ...trace, find: async (scope) => (await trace.find(scope)).filter(isStray) })),
    scope: { ...buildLiveScope([placeholderSubject], families), references },
    error: claims.length > 0 ? firstError : undefined,
  }
}

export async function findStrayFiles({ traces, scope }: StrayScan): Promise<StrayFile[]> {
  const findings = await scanTraces(traces, scope)
  const files = findings.map((file) => ({
    kind: file.kind,
    path: file.key,
    bytes: file.bytes,
    modifiedAt: getModifiedAt(file),
  }))
  return files.sort((a, b) => b.bytes - a.bytes)
}

export async function listStrayFiles(dsh: HomeAndStores, signal: AbortSignal): Promise<StrayFiles> {
  using references = new ReferenceIndex(dsh, signal)
  try {
    const scan = await prepareStrayScan(dsh, references, signal)
    const files = scan.error ? [] : await findStrayFiles(scan)
    return { files, withheld: scan.error ?? references.error ?? references.originalsError }
  } catch (error) {
    signal.throwIfAborted()
    return { files: [], withheld: describeError(error) }
  }
}

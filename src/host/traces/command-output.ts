import { listSessionLogs } from '../home/session-files.ts'
import {
  getOutputToken,
  getSpillToken,
  isCurrentRunOutput,
  isWithin,
  listFiles,
  mayBeCreatedWithin,
  readBirthTime,
  type TempDirectory,
} from '../home/temp-directory.ts'
import { findOutputPaths, type Notices, type TimeSpan } from '../log/calls.ts'
import { readEvidence } from '../log/evidence.ts'
import { readLineBlocks } from '../log/lines.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { FamilyIndex } from '../sessions/families.ts'
import { getErrno } from '../util/errors.ts'
import { statPath } from '../util/files.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { createSharedFileTrace, type SharedFile } from './shared-files.ts'
import { listSpillDirectories } from './spill.ts'
import type { Claim, TraceContext } from './trace.ts'

const kind = 'command-output'

/** The maximum delay between the end of a command and the creation of its spill file. */
const SPILL_DELAY_MS = 2000

/** A long result is truncated in the log, so an output notice from its middle is only in its spill file. */
async function findClaimsInSpill(spillPath: string): Promise<Claim[]> {
  const claims: Claim[] = []
  for await (const block of readLineBlocks(spillPath)) {
    for (const ref of findOutputPaths(block.toString())) claims.push({ kind, ref, via: getSpillToken(spillPath) })
  }
  return claims
}

/** Ignores I/O errors: the spill trace reports an unreadable spill file, and a retry reads it again. */
async function readClaimsIfReadable(readClaims: () => Promise<Claim[][]>): Promise<Claim[]> {
  try {
    return (await readClaims()).flat()
  } catch (error) {
    if (!getErrno(error)) throw error
    return []
  }
}

async function findClaimsInCall(
  { outputs, spills, ...during }: Notices,
  tempDirectory: TempDirectory,
): Promise<Claim[]> {
  const spillClaims = await readClaimsIfReadable(() =>
    Promise.all(
      spills
        .filter((spillPath) => tempDirectory.resolveSpill(spillPath) && mayBeCreatedWithin(spillPath, during))
        .map(findClaimsInSpill),
    ),
  )
  // A command can print a forged notice, but can't give another session's file a birth time within its own run.
  return [...outputs.map((ref): Claim => ({ kind, ref })), ...spillClaims]
    .filter(({ ref }) => getOutputToken(ref) && mayBeCreatedWithin(ref, during))
    .map((claim) => ({ ...claim, during }))
}

/** Without the log there are no call times, so the spill file's birth time serves as the end of its command. */
async function findClaimsBySpillTime(spillPath: string): Promise<Claim[]> {
  const to = readBirthTime(spillPath)
  if (to === undefined) return []
  const claims = (await findClaimsInSpill(spillPath)).filter(({ ref }) => readBirthTime(ref) !== undefined)
  const isOwned = ({ ref }: Claim) => isWithin(statPath(ref)?.mtimeMs, { from: to - SPILL_DELAY_MS, to })
  return claims.map((claim) => (isOwned(claim) ? claim : { ...claim, uncertain: true }))
}

/**
 * The time spans in which other sessions ran a call or a job in this DSH process. Returns an unbounded span if a log or
 * a directory can't be read.
 */
async function listOtherSessionsBusySpans(dsh: HomeAndStores, liveIds: ReadonlySet<string>): Promise<TimeSpan[]> {
  const allTime = [{ from: 0, to: Infinity }]
  // Flush only after a commit: a read-only scan must write nothing.
  if (liveIds.size === 0) await dsh.stores.sessions.flush(dsh.stores.sessions.list())
  const { directories, listingErrors } = (await FamilyIndex.read(dsh)).snapshot
  const spans = listingErrors.length > 0 ? [allTime] : []
  for (const directory of directories.filter(({ id }) => id === undefined || !liveIds.has(id))) {
    await yieldIfDue()
    const logStats = listSessionLogs(directory).map(statPath)
    if (logStats.every((stats) => stats?.isFile() && stats.mtimeMs < performance.timeOrigin)) continue
    const { header, damaged, busy } = await readEvidence(directory.path)
    spans.push(header && !damaged ? busy.filter(({ from }) => from > performance.timeOrigin) : allTime)
  }
  return spans.flat()
}

function resolveOutputFile(ref: string, tempDirectory: TempDirectory): SharedFile[] {
  const token = getOutputToken(ref)
  if (!token || readBirthTime(ref) === undefined) return []
  const path = tempDirectory.resolveOutput(ref)
  return [{ token, paths: [path ?? ref], isOutsideDsh: !path }]
}

/** The full output of commands whose output was truncated. A file's name doesn't identify its session. */
export const createCommandOutputTrace = ({ home, stores, getTempDirectory, readOtherSessions }: TraceContext) =>
  createSharedFileTrace({
    kind,
    tempFiles: { readOtherSessions },

    async findClaimsInLog({ id, session, evidence }) {
      // `session` is set only in a preview. Its jobs' files can be distinguished from other sessions' only on release,
      // so until then they count in full.
      const isResolvedOnRelease = session !== undefined && stores.sessions.mayHoldOutputs(session)
      const claims = evidence.unreported.map((span) =>
        getTempDirectory()
          .listOutputsDuring(span)
          .map((ref): Claim => {
            const during = { from: span.from, to: Math.min(span.to, Number.MAX_SAFE_INTEGER) } // JSON has no infinity.
            return { kind, ref, during, uncertain: !(isResolvedOnRelease && isCurrentRunOutput(ref)) }
          }),
      )
      for (const call of evidence.notices) claims.push(await findClaimsInCall(call, getTempDirectory()))
      const isLogUnreadable = !evidence.header || evidence.damaged
      for (const directory of isLogUnreadable ? listSpillDirectories(id, evidence, getTempDirectory()) : []) {
        const listSpills = () => (getTempDirectory().resolveSpillDirectory(directory) ? listFiles(directory) : [])
        claims.push(await readClaimsIfReadable(() => Promise.all(listSpills().map(findClaimsBySpillTime))))
      }
      return claims.flat()
    },

    findClaimsInMemory: (session) => stores.sessions.listRecordedOutputs(session).map((ref) => ({ kind, ref })),

    claimAllFiles: () =>
      getTempDirectory()
        .listOutputs()
        .map((ref) => ({ kind, ref })),

    // This process created the file while the session ran a command. If no other session ran one then, the session owns
    // the file.
    async resolveOwners(files, liveIds) {
      const currentRunFiles = files.filter(({ paths }) => paths.every(isCurrentRunOutput))
      const busySpans = currentRunFiles.length > 0 ? await listOtherSessionsBusySpans({ home, stores }, liveIds) : []
      return currentRunFiles.filter(({ paths }) =>
        paths.map(readBirthTime).every((birthTime) => !busySpans.some((span) => isWithin(birthTime, span))),
      )
    },

    resolveClaim: ({ ref }) =>
      (getTempDirectory().outputDirectories.has(ref) ? listFiles(ref) : [ref]).flatMap((path) =>
        resolveOutputFile(path, getTempDirectory()),
      ),
  })

// Read-only scanning of traces, shared by the plan, the preview and the sweep.
import type { SessionDirectory } from '../home/catalog.ts'
import { statSessionFiles, type SessionFiles } from '../home/session-files.ts'
import { type Evidence, createEmptyEvidence, readEvidence } from '../log/evidence.ts'
import { type FamilyIndex, getIds, type Member } from '../sessions/families.ts'
import { mapConcurrently } from '../util/scheduling.ts'
import type { Claim, Finding, Scope, Subject, Trace } from './trace.ts'

export interface TraceFinding extends Finding {
  kind: Trace['kind']
}

/** How a scan reads a session's directory. */
interface DirectoryReader {
  statFiles(directory: SessionDirectory): SessionFiles
  readEvidence(directory: SessionDirectory): Promise<Evidence>
}

const DISK_READER: DirectoryReader = { statFiles: statSessionFiles, readEvidence: ({ path }) => readEvidence(path) }

/** A subject without evidence or claims, so only data keyed by its id is found. */
const buildIdOnlySubject = ({ id, header }: Member): Subject => ({
  id,
  createdAt: header?.createdAt,
  evidence: createEmptyEvidence(),
  claims: [],
})

/** Builds the subjects for uncommitted sessions, with the claims from their logs and from DSH's memory. */
export function buildLiveSubjects(
  traces: Trace[],
  members: Member[],
  isDeletedWithParent: (id: string) => boolean,
  reader: DirectoryReader = DISK_READER,
): Promise<Subject[]> {
  const memberDirectories = members.flatMap((member) => {
    const directories = member.directories.map((directory) => (directory.link ? undefined : directory))
    return (directories.length > 0 ? directories : [undefined]).map((directory) => ({ member, directory }))
  })
  return mapConcurrently(memberDirectories, async ({ member, directory }) => {
    const { id, header, session } = member
    // An unreadable log must not prevent the dialog from offering to delete the session.
    const evidence = directory ? await reader.readEvidence(directory).catch(createEmptyEvidence) : createEmptyEvidence()
    const subject: Subject = {
      id,
      createdAt: header?.createdAt,
      isDeletedWithParent: isDeletedWithParent(id),
      directory: directory?.path,
      getContents: directory && (() => reader.statFiles(directory)),
      session,
      evidence,
      claims: [],
    }
    const memoryClaims = session ? traces.flatMap((trace) => trace.findClaimsInMemory?.(session) ?? []) : []
    subject.claims = [...(await findClaimsInLog(traces, subject)), ...memoryClaims]
    return subject
  })
}

async function findClaimsInLog(traces: Trace[], subject: Subject): Promise<Claim[]> {
  let claims: Claim[] = []
  for (const trace of traces) if (trace.findClaimsInLog) claims = claims.concat(await trace.findClaimsInLog(subject))
  return claims
}

/** Before a commit the sessions still exist, so they own all data under their ids. */
export function buildLiveScope(subjects: Subject[], families: FamilyIndex): Scope {
  const ids = new Set(getIds(subjects))
  return { subjects, ids, liveIds: ids, families, ownsId: () => true }
}

export async function scanTraces(traces: Trace[], scope: Scope): Promise<TraceFinding[]> {
  const findings = await Promise.all(
    traces.map(async (trace) => (await trace.find(scope)).map((finding) => ({ kind: trace.kind, ...finding }))),
  )
  return findings.flat()
}

/**
 * Finds the data keyed by these sessions' ids. An optional trace that throws yields a placeholder finding for each id,
 * since it may hold data for any of them.
 */
export async function findBySessionIds(
  traces: Trace[],
  members: Member[],
  families: FamilyIndex,
): Promise<TraceFinding[]> {
  const scope = buildLiveScope(members.map(buildIdOnlySubject), families)
  const findInTrace = (trace: Trace) =>
    scanTraces([trace], scope).catch((error: unknown) => {
      if (!trace.isOptional) throw error
      return members.map(({ id }): TraceFinding => ({ kind: trace.kind, sessionId: id, key: 'unknown', bytes: 0 }))
    })
  const findings = await Promise.all(
    traces.filter(({ listOwners, isOptional }) => listOwners ?? isOptional).map(findInTrace),
  )
  // Data that is kept for another root's session is no evidence that this root had a session with the id.
  return findings.flat().filter(({ kept }) => kept?.reason !== 'shared')
}

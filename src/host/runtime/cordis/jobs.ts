// A session's jobs and their output files. Only DSH's memory associates those files with the session, and releasing the
// session discards that association.
import { mayBeCreatedWithin } from '../../home/temp-directory.ts'
import { findOutputPaths } from '../../log/calls.ts'
import { getEvents, getJobOwner, peekService } from './probes.ts'
import type { ChildProcess, Context, Job, JobCaller } from './shapes.ts'

interface OwnedJob {
  job: Job
  caller: JobCaller
}

export const isUnfinished = ({ job }: OwnedJob): boolean => job.status === 'running' || job.status === 'stopping'

export function listJobs(ctx: Context, id: string): OwnedJob[] {
  const agent = peekService(ctx, 'agents')?.get(id)
  const jobs = agent && ctx.get('jobs')
  if (!jobs) return []
  // A release accepts either the agent or its id, and lists no owned job for the other, so each job appears once.
  return [agent, id].flatMap((caller) =>
    jobs
      .list(caller)
      .filter((job) => getJobOwner(job) === id)
      .map((job) => ({ job, caller })),
  )
}

export const isInTurn = (ctx: Context, id: string): boolean => peekService(ctx, 'agents')?.get(id)?.status === 'running'

/** The output paths in the job records, on releases that store them there. Has no side effects. */
export const listRecordedOutputs = (ctx: Context, familyIds: string[]): string[] =>
  familyIds.flatMap((id) => listJobs(ctx, id)).flatMap(({ job }) => job.output?.spillPaths ?? [])

/** Early releases expose the path only in the job's output, and reading that output consumes it. */
export const drainOutputs = (ctx: Context, familyIds: string[]): string[] =>
  familyIds
    .flatMap((id) => listJobs(ctx, id))
    .filter(({ job }) => !job.output)
    .flatMap(({ job, caller }) =>
      findOutputPaths(ctx.get('jobs')?.read(job.id, caller).text ?? '').filter((path) =>
        mayBeCreatedWithin(path, { from: job.startedAt, to: Date.now() }),
      ),
    )

/**
 * Call this before stopping the family, and the returned function afterwards, to get the output paths of the child
 * processes that exited. A child process has no owner field, so they are attributed to the family only if no other
 * session's command ended in between.
 */
export function watchProcesses(ctx: Context, familyIds: string[]): () => string[] {
  const exitedProcesses: ChildProcess[] = []
  for (const child of ctx.get('subprocess')?.live ?? []) {
    const recordExit = () => exitedProcesses.push(child)
    child.done.then(recordExit, recordExit)
  }
  const keysBefore = listOtherCommandKeys(ctx, familyIds)
  return () => {
    const keysAfter = new Set(listOtherCommandKeys(ctx, familyIds))
    if (!keysBefore.every((key) => keysAfter.has(key))) return []
    return exitedProcesses
      .flatMap(({ collected = {} }) => Object.values(collected))
      .flatMap((stream) => stream.readFrom?.(Number.MAX_SAFE_INTEGER).spillPath ?? [])
  }
}

/** Returns a key for each unfinished job and each running step outside `familyIds`. */
function listOtherCommandKeys(ctx: Context, familyIds: string[]): string[] {
  const otherSessions = (ctx.get('sessions')?.list() ?? []).filter(({ id }) => !familyIds.includes(id))
  return otherSessions.flatMap((session) => {
    const { id } = session
    const jobs = listJobs(ctx, id).filter(isUnfinished)
    const keys = jobs.map(({ job }) => `${job.id} ${job.status}`)
    if (!isInTurn(ctx, id)) return keys
    const events = getEvents(session)
    // Without the events, the command may have ended undetected, so use a random key that never matches.
    const lastToolEventIndex = events
      ? events.findLastIndex(({ type }) => type.startsWith('tool/'))
      : crypto.randomUUID()
    return [...keys, `${id} ${lastToolEventIndex}`]
  })
}

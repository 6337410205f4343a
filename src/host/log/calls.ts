import { collectObjects, type SessionEvent } from './format.ts'

/**
 * For a call with no logged result: the longest that it may have waited, as for an approval, before its command
 * started.
 */
const MAX_START_DELAY_MS = 600_000

const OUTPUT_NOTICE = /^\[(?:output truncated|some output was dropped from memory); full output: (.{1,4096})\]$/gm
const SPILL_NOTICE = /Full \w+ result stored at: (.{1,4096}?[\\/]session-[0-9a-f]{12}[\\/][\w.~-]+?)\.\s/g
const JOB_STARTED = /^(?:started|\[still running after \d+ms; moved to) background job ([\w-]+)/m
const JOB_FINISHED = /^background job ([\w-]+)(?:\s|$)/
const JOB_ARGUMENT = /job_id\\?":\s?\\?"([\w-]+)/

export const SHELL_TOOLS = ['bash', 'pwsh', 'run_code']

/** A time interval, in milliseconds since the Unix epoch. */
export interface TimeSpan {
  from: number
  to: number
}

/** The run time of a command whose output file may be in no notice. `to` is `Infinity` if its end was not logged. */
export interface UnreportedSpan extends TimeSpan {
  /** The latest possible start time. */
  startedBy: number
}

/** Files that DSH's notices name in the result of one call. */
export interface Notices extends TimeSpan {
  outputs: string[]
  spills: string[]
}

interface EventData {
  callId?: string
  rootCallId?: string
  name?: string
  jobId?: string
  kind?: string
  error?: { code?: string }
  message?: { source?: { callId?: string } }
}

export function findOutputPaths(text: string): string[] {
  return [...text.matchAll(OUTPUT_NOTICE)].flatMap(([, paths = '']) => paths.split(/(?<=\.log), /))
}

const collectTexts = (data: unknown) =>
  collectObjects(data).flatMap(({ text }) => (typeof text === 'string' ? text : []))

/** Pairs each tool result with its call, and each job with its start. */
export class CallTracker {
  readonly #calls = new Map<string | undefined, UnreportedSpan & { jobId?: string; hasResult?: boolean }>()
  readonly #jobs = new Map<string | undefined, UnreportedSpan>()
  readonly #unreported = new Set<UnreportedSpan>()
  readonly #spans: TimeSpan[] = []
  readonly notices: Notices[] = []

  get unreported(): UnreportedSpan[] {
    return [...this.#unreported].map(({ from, to, startedBy }) => ({ from, to, startedBy }))
  }

  /** The time span of every call and job. */
  get busy(): TimeSpan[] {
    return this.#spans.map(({ from, to }) => ({ from, to }))
  }

  read({ type = '', time = 0, data }: Partial<SessionEvent>, line: string): void {
    const fields = (data ?? {}) as EventData
    if (type === 'tool/call') this.#readCall(fields, time, line)
    else if (type.startsWith('tool/')) this.#readResult(fields, time, line, type === 'tool/result')
    else if (type === 'job/registered' && SHELL_TOOLS.includes(fields.kind ?? ''))
      this.#startJob(fields.jobId, time, time)
    else if (type === 'job/settled') this.#endJob(fields.jobId, time)
    else if (type === 'agent/inbox/spliced') {
      for (const text of collectTexts(data)) this.#endJob(JOB_FINISHED.exec(text)?.[1], time)
    }
  }

  #readCall({ callId, name = '' }: EventData, time: number, line: string): void {
    const call = { from: time, to: Infinity, startedBy: time + MAX_START_DELAY_MS, jobId: JOB_ARGUMENT.exec(line)?.[1] }
    this.#calls.set(callId, call)
    this.#spans.push(call)
    if (SHELL_TOOLS.includes(name)) this.#unreported.add(call)
  }

  /** Reads a call's result or, if `isFinal` is false, the result of a call nested in it. */
  #readResult(data: EventData, time: number, line: string, isFinal: boolean): void {
    const call = this.#calls.get(data.message?.source?.callId ?? data.rootCallId ?? data.callId)
    if (!call || call.hasResult) return // Compaction writes a result again, long after its call.

    const text = collectTexts(data).join('\n')
    const jobId = JOB_STARTED.exec(text)?.[1]
    if (jobId) this.#startJob(jobId, call.from, time)
    const outputs = findOutputPaths(text)
    const spills = [...text.matchAll(SPILL_NOTICE)].map(([, path = '']) => path)
    if (outputs.length + spills.length > 0) {
      const { from } = this.#jobs.get(call.jobId ?? JOB_ARGUMENT.exec(line)?.[1]) ?? call
      this.notices.push({ from, to: time, outputs, spills })
    }
    if (!isFinal) return
    call.hasResult = true
    // After a crash DSH synthesizes a result, whose time is not the end of the call.
    if (data.error?.code !== 'TOOL_OUTCOME_UNKNOWN') call.to = call.startedBy = time
    if (!collectObjects(data).some((block) => block.isError === true)) this.#unreported.delete(call)
  }

  /** Later DSH releases log a job's start twice. Early ones reuse its id after a restart. */
  #startJob(id: string | undefined, from: number, startedBy: number): void {
    const existing = this.#jobs.get(id)
    if (existing && existing.from >= from) return
    const job = { from, to: Infinity, startedBy }
    this.#jobs.set(id, job)
    this.#spans.push(job)
    this.#unreported.add(job)
  }

  #endJob(id: string | undefined, time: number): void {
    const job = id === undefined ? undefined : this.#jobs.get(id)
    if (job) job.to = Math.min(job.to, time)
  }
}

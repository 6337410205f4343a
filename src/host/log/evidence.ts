// Evidence of the files that a session created, from the structure of its records. A mention in text does not prove
// ownership.
import { getErrno } from '../util/errors.ts'
import { statPath } from '../util/files.ts'
import { toFields } from '../util/json.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { CallTracker, type Notices, type TimeSpan, type UnreportedSpan } from './calls.ts'
import { collectAttachmentHashes, type Header, listLogs, parseHeader, type SessionEvent } from './format.ts'
import { decodeLine, parseRawRecord, type RawRecord, readRecords } from './records.ts'

const RELEVANT_TEXT = /"type":"(?:tool\/|job\/|plugin:worktree\/created)|"attachmentId"|"tool-jobs"/

export interface Evidence {
  header: Header | undefined
  /** The SHA-256 of each attachment. */
  attachments: Set<string>
  notices: Notices[]
  /** The time spans of jobs and interrupted commands, which can leave output files that no notice names. */
  unreported: UnreportedSpan[]
  /** The time span of every call and job. One whose end was not logged may still be running. */
  busy: TimeSpan[]
  worktrees: Set<string>
  damaged: boolean
  /** When the log was last written. */
  writtenAt: number
}

export const createEmptyEvidence = (): Evidence => ({
  header: undefined,
  attachments: new Set(),
  notices: [],
  unreported: [],
  busy: [],
  worktrees: new Set(),
  damaged: false,
  writtenAt: 0,
})

/** Treats EACCES and EIO as damage rather than as errors, since the log can still be unlinked. */
async function* readAvailableRecords(log: string, onDamage: () => void): AsyncGenerator<RawRecord[]> {
  try {
    for await (const { records } of readRecords(log, { onDamage })) yield records
  } catch (error) {
    if (!['EACCES', 'EIO'].includes(getErrno(error) ?? '')) throw error
    onDamage()
  }
}

function addEvidence(evidence: Evidence, calls: CallTracker, record: RawRecord): void {
  const event = parseRawRecord<SessionEvent>(record)
  if (!event) {
    evidence.damaged = true
    return
  }
  calls.read(event, record.line)
  if (record.line.includes('"attachmentId"'))
    for (const hash of collectAttachmentHashes(event)) evidence.attachments.add(hash)
  const worktree = event.type === 'plugin:worktree/created' && toFields(event.data).path
  if (typeof worktree === 'string') evidence.worktrees.add(worktree)
}

/** Reads every generation of a session's log, and as much of a damaged one as it can. Links aren't followed. */
export const readEvidence = async (directory: string): Promise<Evidence> => collectEvidence(listLogs(directory))

/** `decodedRecords` is every record of the first log, from a caller that has just read it without damage. */
export async function collectEvidence(logs: readonly string[], decodedRecords?: RawRecord[]): Promise<Evidence> {
  const evidence = createEmptyEvidence()
  for (const log of logs) {
    const stats = statPath(log)
    if (!stats?.isFile()) continue
    evidence.writtenAt = Math.max(evidence.writtenAt, stats.mtimeMs)
    const calls = new CallTracker()
    let isFirstBatch = true
    const batches =
      log === logs[0] && decodedRecords ? [decodedRecords] : readAvailableRecords(log, () => (evidence.damaged = true))
    for await (const records of batches) {
      await yieldIfDue()
      if (isFirstBatch && records[0]) evidence.header ??= parseHeader(decodeLine(records[0]))
      isFirstBatch = false
      for (const record of records)
        if (!record.isPacked && RELEVANT_TEXT.test(record.line)) addEvidence(evidence, calls, record)
    }
    evidence.notices = evidence.notices.concat(calls.notices)
    evidence.unreported = evidence.unreported.concat(calls.unreported)
    evidence.busy = evidence.busy.concat(calls.busy)
  }
  return evidence
}

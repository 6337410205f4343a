// Results that describe a home's files. Only the command line reports them.
import type { Fault, TraceKind } from './receipt.ts'

/** Kinds of trace whose location only a running DSH can access. */
export interface Unreached {
  kinds: TraceKind[]
  reason: string
}

/** A file that DSH would reject. */
export interface DoctorFinding {
  path: string
  /** `dsh` if DSH can't start or list sessions. `session` if only that session can't be opened. */
  stops: 'dsh' | 'session'
  problem: string
  remedy: string
  sessionId?: string
  title?: string
  /** The path to move out of the home, if that fixes the problem. Never a store or a configuration file. */
  move?: string
}

/** A log that could not be checked. That is no evidence of damage, so it is never moved. */
export interface UncheckedLog extends Fault {
  path: string
  sessionId?: string
}

export interface Diagnosis {
  /** Findings that stop DSH come first. */
  findings: DoctorFinding[]
  unchecked: UncheckedLog[]
  /** The number of session directories. */
  sessions: number
  /** Whether DSH's own reader checked the logs. If not, only their structure was checked. */
  askedDsh: boolean
}

export interface MoveResult {
  from: string
  to: string
  /** Set if the move failed. Files that did not reach `to` are still at `from`. */
  fault?: Fault
}

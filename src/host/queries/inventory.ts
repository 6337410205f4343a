import type { Fault } from '../../protocol/receipt.ts'
import type { SessionDirectory } from '../home/catalog.ts'
import { statSessionFiles } from '../home/session-files.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { FamilyIndex, isSubagent } from '../sessions/families.ts'
import { type AllDigests, readAllDigests } from '../sessions/references.ts'
import { createTraces } from '../traces/registry.ts'
import { scanTraces, type TraceFinding, buildLiveScope, buildLiveSubjects } from '../traces/scan.ts'
import { memoize } from '../util/collections.ts'
import { describeError } from '../util/errors.ts'

export interface TraceInventory {
  families: FamilyIndex
  digests: AllDigests
  findings: TraceFinding[]
  /** The errors of the traces whose scan failed. */
  errors: Fault[]
}

/** Scans every erasable trace for every session, as a preview of deleting them all would. */
export async function readTraceInventory(dsh: HomeAndStores, signal: AbortSignal): Promise<TraceInventory> {
  const families = await FamilyIndex.read(dsh)
  const reader = {
    statFiles: memoize(statSessionFiles),
    readEvidence: (directory: SessionDirectory) => dsh.home.digests.readEvidence(directory),
  }
  const digests = await readAllDigests(dsh.home, families.snapshot, signal, reader.statFiles)
  const traces = createTraces(dsh).filter(({ erase }) => erase)
  const members = families.listMembers()
  const subagentIds = new Set(members.filter(({ header }) => isSubagent(header)).map(({ id }) => id))
  const subjects = await buildLiveSubjects(traces, members, (id) => subagentIds.has(id), reader)
  const scope = buildLiveScope(subjects, families)
  const errors: Fault[] = []
  const findings = await Promise.all(
    traces.map((trace) =>
      scanTraces([trace], scope).catch((error: unknown) => {
        errors.push(describeError(error))
        return []
      }),
    ),
  )
  return { families, digests, findings: findings.flat(), errors }
}

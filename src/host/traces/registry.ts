// The list of all traces, and the factory that instantiates them for one operation.
import type { OtherSessions, OtherSessionsByScope } from '../home/instances/other-sessions.ts'
import { TempDirectory } from '../home/temp-directory.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { describeError } from '../util/errors.ts'
import { createAttachmentsTrace, createLostUploadsTrace, createProviderUploadsTrace } from './attachments.ts'
import { createCommandOutputTrace } from './command-output.ts'
import { createLiveTrace, createLogTrace, createRecreatedLogsTrace, createSubagentsTrace } from './logs.ts'
import { createOtherFilesTrace } from './other-files.ts'
import {
  createDocumentsTrace,
  createMadePluginsTrace,
  createTempDirectoriesTrace,
  createWorktreeTrace,
} from './owned-resources.ts'
import { createPluginTrace } from './plugin-copies.ts'
import { createSearchIndexTrace } from './search-index.ts'
import { createSpillTrace } from './spill.ts'
import { createStaleCopiesTrace } from './stale-copies.ts'
import { createFeedbackTrace, createProjectionCacheTrace, createSchedulesTrace } from './tables.ts'
import type { Finding, Trace, TraceContext } from './trace.ts'
import { createMarksTrace, createWorkspaceTrace } from './workspace.ts'

/** Every built-in trace, in receipt order. This is the only list of them. */
export const REGISTRY: ((context: TraceContext) => Trace)[] = [
  createLogTrace,
  createRecreatedLogsTrace,
  createSubagentsTrace,
  createLiveTrace,
  createWorkspaceTrace,
  createMarksTrace,
  createProjectionCacheTrace,
  createFeedbackTrace,
  createSchedulesTrace,
  createStaleCopiesTrace,
  createSearchIndexTrace,
  createSpillTrace,
  createCommandOutputTrace,
  createAttachmentsTrace,
  createLostUploadsTrace,
  createProviderUploadsTrace,
  createDocumentsTrace,
  createTempDirectoriesTrace,
  createMadePluginsTrace,
  createWorktreeTrace,
  createOtherFilesTrace,
]

/** Creates the built-in traces, and then those that other plugins have registered. Performs no I/O. */
export function createTraces({ home, stores }: HomeAndStores): Trace[] {
  let tempDirectory: TempDirectory | undefined
  let otherSessions: Promise<OtherSessionsByScope> | undefined
  const context: TraceContext = {
    home,
    stores,
    getTempDirectory: () => (tempDirectory ??= new TempDirectory(home.paths)),
    readOtherSessions: () => (otherSessions ??= home.otherRoots.read()),
    listCoveredPaths: () => traces.flatMap((trace) => trace.listCoveredPaths?.() ?? []),
  }
  const traces: Trace[] = [
    ...REGISTRY.map((createTrace) => createTrace(context)),
    ...[...stores.pluginTraces].map(createPluginTrace),
  ]
  return traces.map((trace) => (trace.isKeyedById ? guardSharedIds(trace, context) : trace))
}

function getReasonToKeep(otherSessions: OtherSessions, id: string, createdAt?: number): Finding['kept'] {
  const path = otherSessions.findDirectory(id, createdAt)?.path
  if (path) return { reason: 'shared', fault: { message: 'Another sessions root has a session with this id.', path } }
  return otherSessions.errors[0] && { reason: 'unchecked', fault: describeError(otherSessions.errors[0]) }
}

/** Wraps a trace so that data under an id is kept while another sessions root of the home has a session with that id. */
function guardSharedIds(trace: Trace, { readOtherSessions }: TraceContext): Trace {
  const { erase } = trace
  return {
    ...trace,

    async find(scope) {
      const findings = await trace.find(scope)
      if (findings.length === 0) return findings
      const { home } = await readOtherSessions()
      return findings.map((finding) => {
        const kept = finding.kept ?? getReasonToKeep(home, finding.sessionId, finding.createdAt)
        return kept ? { ...finding, kept } : finding
      })
    },

    // A trace with `alwaysErases` erases by scope and not by findings, so restrict the scope too.
    erase:
      erase &&
      (async (findings, scope) => {
        const { home } = await readOtherSessions()
        const ownsId = (id: string, createdAt?: number) =>
          scope.ownsId(id, createdAt) && !getReasonToKeep(home, id, createdAt)
        return erase(findings, { ...scope, ownsId })
      }),
  }
}

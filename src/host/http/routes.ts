import type { SearchHit } from '../../protocol/conversation.ts'
import type { Problem } from '../../protocol/errors.ts'
import { MAX_BATCH_BODY_BYTES, MAX_BODY_BYTES } from '../../protocol/limits.ts'
import type { ParsedRouteRequest, RouteName } from '../../protocol/requests.ts'
import type { GetResults, Progress, Results } from '../../protocol/results.ts'
import type { Service } from '../service.ts'
import { RequestError } from '../util/errors.ts'

export interface RequestContext {
  /** Aborts if the client disconnects. */
  signal: AbortSignal
  onProgress(progress: Progress, hits?: SearchHit[]): void
  getElapsedMs(): number
}

export interface Route<Name extends RouteName> {
  /** If set, the route takes a JSON body by POST. Otherwise it takes query parameters by GET. */
  maxBodyBytes?: number
  /** A thrown `RequestError` or a returned `problem` is sent with the HTTP status of its code. */
  handle(input: ParsedRouteRequest<Name>, context: RequestContext): Promise<Results[Name] | { problem: Problem }>
  /** Handles GET on a route that also takes POST. */
  get?(): Promise<Name extends keyof GetResults ? GetResults[Name] : never>
}

export type Routes = { [Name in RouteName]: Route<Name> }

/** The running batch deletes, so that `/cancel` can abort them by `batchId`. Several may share an id. */
class BatchRegistry {
  readonly #runningBatches = new Set<{ id: string | undefined; controller: AbortController }>()

  async run<Result>(
    id: string | undefined,
    operation: (cancelSignal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const batch = { id, controller: new AbortController() }
    this.#runningBatches.add(batch)
    try {
      return await operation(batch.controller.signal)
    } finally {
      this.#runningBatches.delete(batch)
    }
  }

  /** Aborts every running batch with this `id`. Returns whether there was one. */
  cancel(id: string): boolean {
    const matches = [...this.#runningBatches].filter((batch) => batch.id === id)
    for (const { controller } of matches) controller.abort()
    return matches.length > 0
  }
}

export function createRoutes(service: Service): Routes {
  const batches = new BatchRegistry()

  return {
    purge: {
      maxBodyBytes: MAX_BODY_BYTES,
      async handle(input, { getElapsedMs }) {
        const { outcome, details } = await service.deleteOne(input)
        if (outcome.outcome !== 'deleted') return { problem: outcome }
        return { sessionId: input.sessionId, ...details, elapsedMs: getElapsedMs(), receipt: outcome.receipt }
      },
    },
    preview: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      handle: (input, { signal }) => service.preview(input, signal),
    },
    delete: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      async handle({ batchId, ...deletion }, { signal: disconnectSignal, onProgress, getElapsedMs }) {
        const outcomes = await batches.run(batchId, (cancelSignal) =>
          service.delete(deletion, { signal: AbortSignal.any([disconnectSignal, cancelSignal]), onProgress }),
        )
        return { outcomes, elapsedMs: getElapsedMs() }
      },
    },
    cancel: {
      maxBodyBytes: MAX_BODY_BYTES,
      handle: async ({ batchId }) => ({ cancelled: batches.cancel(batchId) }),
    },
    gone: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      handle: ({ sessionIds }) => service.findGone(sessionIds),
    },
    list: { handle: async (input) => ({ groups: await service.list(input) }) },
    usage: { handle: (_input, { signal }) => service.getUsage(signal) },
    'stray-files': { handle: (_input, { signal }) => service.listStrayFiles(signal) },
    'remove-files': {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      handle: ({ paths }, { signal }) => service.removeStrayFiles(paths, signal),
    },
    'remove-workspace': {
      maxBodyBytes: MAX_BODY_BYTES,
      handle: async ({ workspaceId }) => ({ removed: await service.removeWorkspace(workspaceId) }),
    },
    presets: { handle: async () => ({ presets: await service.listPresets() }) },
    restore: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      async handle({ sessionId, sessionIds = [], undo }) {
        const result = await service.restore(sessionId ? [sessionId] : sessionIds, undo)
        if (sessionId && result.sessionIds.length === 0)
          throw new RequestError('session-not-found', 'No session has this id.')
        return result
      },
    },
    trash: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      handle: async (input) => ({ outcomes: await service.moveToTrash(input) }),
    },
    keep: {
      maxBodyBytes: MAX_BATCH_BODY_BYTES,
      handle: async (input) => ({ sessionIds: await service.setKept(input) }),
    },
    rules: { maxBodyBytes: MAX_BODY_BYTES, get: () => service.getRules(), handle: (input) => service.setRules(input) },
    continue: {
      maxBodyBytes: MAX_BODY_BYTES,
      handle: ({ sessionId, presetId }) => service.continue(sessionId, presetId),
    },
    sweep: { maxBodyBytes: MAX_BATCH_BODY_BYTES, handle: (input) => service.sweep(input) },
    search: { maxBodyBytes: MAX_BODY_BYTES, handle: ({ text }, context) => service.search(text, context) },
    read: { maxBodyBytes: MAX_BODY_BYTES, handle: (input, { signal }) => service.read(input, signal) },
    status: { handle: () => service.getStatus() },
  }
}

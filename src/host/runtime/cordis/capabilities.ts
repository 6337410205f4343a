import type { CapabilityName } from '../../../protocol/results.ts'
import type { Paths } from '../../home/layout.ts'
import { PROJECTION_CACHE, SCHEDULES, WORKSPACES } from '../../home/stores/tables.ts'
import { RequestError, toRequestError } from '../../util/errors.ts'
import type { CapabilityErrors } from '../runtime.ts'
import * as probes from './probes.ts'
import type { Context } from './shapes.ts'
import { getDomainTable } from './stores.ts'

const createRestartError = (cause: string) =>
  new RequestError('restart-required', `${cause} Restart DSH, and delete an open session without opening it.`)

/** Each check throws if its capability is unavailable. */
const CAPABILITY_CHECKS: Record<CapabilityName, (ctx: Context, paths: Paths) => unknown> = {
  storage: (ctx, paths) => [paths.sessions, probes.getSessionStore(ctx), getDomainTable(ctx, PROJECTION_CACHE)],

  release(ctx) {
    if (!probes.closesLogOnRelease(ctx) && !probes.exposesLastWrite(ctx)) {
      throw createRestartError("There is no known way to wait for DSH's last write to a log.")
    }
    if (!probes.exposesEffects(ctx)) throw createRestartError("DSH's agent teardown can't be reached.")
  },

  workspace(ctx) {
    const entities = ctx.get('workspaceRegistry')?.list()
    if (!getDomainTable(ctx, WORKSPACES) || !entities?.every(({ record }) => record)) {
      throw probes.createUnsupportedError('detach a session from its workspace')
    }
  },

  restore(ctx) {
    if (!probes.getRegistryQueue(ctx) && !probes.getPublicUnarchive(ctx))
      throw probes.createUnsupportedError('un-archive a session')
  },

  continue(ctx) {
    const historyReader = probes.getEarlyHistoryReader(ctx) ?? probes.getLaterHistoryReader(ctx)
    if (!historyReader || !ctx.get('agentPresets') || !ctx.get('agents'))
      throw probes.createUnsupportedError('copy a history under a preset')
  },

  async 'search-index'(ctx) {
    const engine = ctx.get('sessionQuery')
    if (!engine?.searchSessions || engine.config?.path) return
    const isDisabled = await engine.searchSessions({ query: 'x', limit: 1 }).then(
      () => false,
      (error: { code?: string }) => error.code === 'SESSION_QUERY_SEARCH_DISABLED',
    )
    if (!isDisabled) throw new RequestError('unsupported-host', "DSH's search index is of an unknown kind.")
  },

  schedules(ctx) {
    if (getDomainTable(ctx, SCHEDULES) && !probes.getScheduleDeleter(ctx))
      throw probes.createUnsupportedError('delete scheduled tasks')
  },

  'batch-write'(ctx) {
    const table = getDomainTable(ctx, PROJECTION_CACHE)
    if (!table || table.deleteMany || probes.isSingleFile(table) === false || probes.getSingleFileInternals(table))
      return
    throw new RequestError(
      'unsupported-host',
      "DSH's stores are rewritten once for each session, so large batches are slow.",
    )
  },
}

/** The use cases and `/status` both call this, so they always agree. */
export async function findCapabilityErrors(ctx: Context, paths: Paths): Promise<CapabilityErrors> {
  const entries = Object.entries(CAPABILITY_CHECKS).map(async ([name, check]) => {
    try {
      await check(ctx, paths)
      return [name, undefined]
    } catch (error) {
      return [name, toRequestError('unsupported-host', error)]
    }
  })
  return Object.fromEntries(await Promise.all(entries))
}

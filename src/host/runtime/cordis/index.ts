// Connects the plugin to the DSH that loaded it: the runtime, the `sessionPurge` service and the instance record.
import * as z from 'zod/mini'
import type { PluginTrace, SessionPurgeHost } from '../../../protocol/plugin-trace.ts'
import type { Registration } from '../../home/instances/registration.ts'
import type { Paths } from '../../home/layout.ts'
import { reportUnexpected } from '../../util/errors.ts'
import type { Runtime, Unsubscribe } from '../runtime.ts'
import { findCapabilityErrors } from './capabilities.ts'
import { CordisControl } from './control.ts'
import { CordisOpenSessions } from './open-sessions.ts'
import { CordisPaths } from './paths.ts'
import { CordisPresets } from './presets.ts'
import { createSignals, cacheContextMethods } from './probes.ts'
import { CordisWork } from './running-work.ts'
import type { Context } from './shapes.ts'
import { deleteSchedules, listDynamicPlugins, listSandboxDirectories, openSearchIndex, openTable } from './stores.ts'
import { CordisWorkspaces } from './workspaces.ts'

const INVALID_NAME = { error: 'must be 1 to 64 lower-case letters, digits and hyphens' }
const functionSchema = z.custom((value) => typeof value === 'function', { error: 'must be a function' })

const pluginTraceSchema = z.object({
  name: z.string(INVALID_NAME).check(z.regex(/^[a-z0-9-]{1,64}$/, INVALID_NAME)),
  find: functionSchema,
  erase: functionSchema,
  owners: z.optional(functionSchema),
  paths: z.optional(z.array(z.string(), { error: 'must be an array of paths' })),
})

/** Provides `ctx.sessionPurge` to other host plugins. Returns the live set of the traces that they register. */
function provideService(ctx: Context): ReadonlySet<PluginTrace> {
  const traces = new Set<PluginTrace>()
  const service: SessionPurgeHost = {
    addTrace(trace) {
      const [issue] = pluginTraceSchema.safeParse(trace).error?.issues ?? []
      if (issue) throw new TypeError(`sessionPurge.addTrace: "${issue.path.join('.')}" ${issue.message}.`)
      traces.add(trace)
      return () => void traces.delete(trace)
    },
  }
  try {
    ctx.provide('sessionPurge', service)
  } catch (error) {
    reportUnexpected(error) // Another plugin already provides `sessionPurge`.
  }
  return traces
}

/** Creates the runtime of the DSH that loaded this plugin, without any file access. */
export function createCordisRuntime(context: Context, storageRoot?: string): { paths: Paths; runtime: Runtime } {
  const ctx = cacheContextMethods(context)
  const paths = new CordisPaths(ctx, storageRoot)
  let bootPromise: Promise<unknown> | undefined
  const runtime: Runtime = {
    stores: {
      sessions: new CordisOpenSessions(ctx),
      signals: createSignals(ctx),
      workspaces: new CordisWorkspaces(ctx, paths),
      getTable: (spec) => openTable(ctx, spec),
      deleteSchedules: (tasks) => deleteSchedules(ctx, tasks),
      getSearchIndex: () => openSearchIndex(ctx),
      listDynamicPlugins: () => listDynamicPlugins(ctx),
      listSandboxDirectories: () => listSandboxDirectories(ctx),
      pluginTraces: provideService(context),
    },
    control: new CordisControl(ctx),
    work: new CordisWork(ctx),
    presets: new CordisPresets(ctx),
    async waitForBoot() {
      bootPromise ??= ctx.get('loader')?.await?.()
      await bootPromise?.catch(() => {}) // DSH itself reports another plugin's load failure.
    },
    getCapabilityErrors: () => findCapabilityErrors(ctx, paths),
    writeAuditLine: (line) => ctx.logger.info('%s', line),
  }
  return { paths, runtime }
}

/** The URL omits the login token, because read access to the home is enough to read the instance record. */
function getServerUrl(ctx: Context): string | undefined {
  const { host = '127.0.0.1', port } = ctx.get('webServer') ?? {}
  const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host
  return port ? `http://${address.includes(':') ? `[${address}]` : address}:${port}` : undefined
}

/** Writes the instance record in the background once DSH has booted. Errors are reported, not thrown. */
export function registerInstance(ctx: Context, runtime: Runtime, registration: Registration): void {
  let isDisposed = false
  let unsubscribe: Unsubscribe | undefined
  ctx.effect(() => () => {
    isDisposed = true
    unsubscribe?.()
    return registration.waitForWrites()
  })

  const recordRootAsUsed = () => {
    unsubscribe?.()
    registration.write(getServerUrl(ctx), true).catch(reportUnexpected)
  }
  const writeRecord = async () => {
    await runtime.waitForBoot()
    // Without `dshHomePath` the home is inferred from the sessions root, so nothing is written there at boot.
    if (isDisposed || !ctx.get('dshHomePath')) return
    const isRootUnused = await registration.write(getServerUrl(ctx))
    if (isDisposed) return
    if (isRootUnused && runtime.stores.sessions.list().length > 0) recordRootAsUsed()
    else if (isRootUnused) unsubscribe = runtime.stores.signals.onOpened(recordRootAsUsed)
    registration.pruneRecords()
  }
  writeRecord().catch(reportUnexpected)
}

// Access to DSH's services and events across releases. Releases are distinguished by feature detection, never by
// version number, and each probe is named for the one difference that it detects.
import { WORKSPACES, type WorkspaceState } from '../../home/stores/tables.ts'
import type { SessionEvent } from '../../log/format.ts'
import { RequestError, StepError } from '../../util/errors.ts'
import type { Signals, Unsubscribe } from '../runtime.ts'
import type { Context, Events, Job, LoaderEntry, Services, Session, Table } from './shapes.ts'

const UNPROXIED_SERVICE = Symbol.for('cordis.original')

export const createUnsupportedError = (action: string) =>
  new RequestError('unsupported-host', `There is no known way to ${action} on this DSH.`)

/** Returns `object` if all of `members` are defined on it, otherwise `undefined`. */
export function withMembers<Shape extends object, Member extends keyof Shape>(
  object: Shape | undefined,
  ...members: Member[]
): (Shape & Required<Pick<Shape, Member>>) | undefined {
  const hasAllMembers = object && members.every((member) => object[member] !== undefined)
  return hasAllMembers ? (object as Shape & Required<Pick<Shape, Member>>) : undefined
}

/**
 * Returns a service without Cordis's caller-tracing proxy, which makes reads in a loop many times slower. Calls that
 * create or register anything must use `ctx.get` instead.
 */
export function peekService<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] | undefined {
  const service = ctx.get(name)
  return service && ((Reflect.get(service, UNPROXIED_SERVICE) as Services[Name] | undefined) ?? service)
}

/**
 * Reads `get`, `emit` and `waterfall` once. Cordis captures a stack trace on each read of them from a context, and a
 * batch makes thousands of reads.
 */
export function cacheContextMethods(context: Context): Context {
  const { get, emit, waterfall } = context
  const cachedMethods: Partial<Context> = { get, emit, waterfall }
  return new Proxy(context, { get: (_, name: keyof Context) => cachedMethods[name] ?? context[name] })
}

export function getSessionStore(ctx: Context): Services['sessions'] {
  const sessions = peekService(ctx, 'sessions')
  if (!sessions) throw new RequestError('unsupported-host', 'This DSH has no "sessions" service.')
  return sessions
}

export function getJsonBackendRoot(ctx: Context): string | undefined {
  try {
    return ctx.get('storage')?.backend?.get?.('json')?.root
  } catch {
    return undefined // DSH throws for a backend that isn't mounted.
  }
}

/** Early releases notify tabs of a removal only when `apiProxy` receives `session/disposed`. */
export const relaysDisposalsToTabs = (ctx: Context): boolean => ctx.get('apiProxy') !== undefined

/**
 * True only if DSH has `apiProxy`, as releases before the login do, and no login service. A missing admission API alone
 * does not prove that there is no login.
 */
export const predatesLogin = (ctx: Context): boolean =>
  ctx.get('apiProxy') !== undefined && !ctx.get('connection')?.browserAuth && !ctx.get('authentication')

/** Later releases give a log's writer a handle, which teardown closes. */
export const closesLogOnRelease = (ctx: Context): boolean => peekService(ctx, 'sessionPersistence')?.open !== undefined

/** Whether the private members exist that track a log's final write, which early releases make after teardown. */
export function exposesLastWrite(ctx: Context): boolean {
  const coordinator = withMembers(
    peekService(ctx, 'sessionPersistence')?.coordinator,
    'retirements',
    'states',
    'preparations',
  )
  return withMembers(coordinator?.preparations, 'entries', 'invalidate') !== undefined
}

/** Whether Cordis's private effect lists, which hold each agent's teardown, are accessible. */
export function exposesEffects(ctx: Context): boolean {
  const [runtime] = ctx.registry?.values() ?? []
  const [fiber] = runtime?.fibers ?? []
  return runtime?.fibers !== undefined && (!fiber || fiber._disposables !== undefined)
}

/** Early releases read a closed session through its store, and mark a copy by `seedLength`. Both changed together. */
export const getEarlyHistoryReader = (ctx: Context) => withMembers(ctx.get('sessionPersistence'), 'inspect')

export const getLaterHistoryReader = (ctx: Context) => withMembers(ctx.get('sessionQuery'), 'observeSession')

/** The workspace registry's private queue, through which its whole state can be replaced in one write. */
export const getRegistryQueue = (ctx: Context) =>
  withMembers(ctx.get('workspaceRegistry'), 'enqueueOperation', 'requireState', 'setState')

/** Only later releases have public methods that remove an archive mark or a pin. */
export const getPublicUnarchive = (ctx: Context) => withMembers(ctx.get('workspaceRegistry'), 'unarchiveSession')

/** Later releases may have `snapshotEvents()` instead of `events`. */
export const getEvents = (session: Session): readonly SessionEvent[] | undefined =>
  session.events ?? session.snapshotEvents?.()

/** Early releases name a job's owner `ownerSession`. */
export const getJobOwner = (job: Job): string | undefined => job.ownerSession ?? job.owner

/** 0.1.7 has `delete` for a scheduled task, and 0.2 an `edit` that can do it. */
export function getScheduleDeleter(ctx: Context): ((id: string, sessionId: string) => Promise<unknown>) | undefined {
  const editService = withMembers(ctx.get('schedule'), 'edit')
  if (editService) return (id, sessionId) => editService.edit({ id, action: 'delete' }, sessionId)
  const deleteService = withMembers(ctx.get('schedule'), 'delete')
  return deleteService && ((id, sessionId) => deleteService.delete({ id, sessionId }))
}

export function isSingleFile<Row>({ host }: Table<Row>): boolean | undefined {
  if (host?.unit?.dir) return false
  return host?.unit?.state ? true : undefined
}

/** The private members of a table that is stored as one file. They allow many rows to change in one write. */
export function getSingleFileInternals<Row>(table: Table<Row>) {
  const tableInternals = withMembers(table, 'tableName', 'records', 'host')
  const host = withMembers(tableInternals?.host, 'domainName', 'enqueue', 'emitChanged', 'unit')
  const unit = withMembers(host?.unit, 'state', 'putRecord', 'deleteRecord')
  const storedRows = tableInternals && unit?.state.tables?.get(tableInternals.tableName)
  return (
    tableInternals &&
    host &&
    unit &&
    storedRows && { name: tableInternals.tableName, records: tableInternals.records, host, unit, storedRows }
  )
}

/** The profile's entry for a plugin. It has the plugin's config even if its service is disabled or not visible. */
function findLoaderEntry(ctx: Context, id: string): LoaderEntry | undefined {
  for (const entry of peekService(ctx, 'loader')?.entries?.() ?? []) {
    if (entry.options.id === id) return entry
  }
  return undefined
}

export const isPluginDisabled = (ctx: Context, id: string): boolean => findLoaderEntry(ctx, id)?.disabled === true

export function getConfigString(ctx: Context, id: string, field: string): string | undefined {
  const entry = findLoaderEntry(ctx, id)
  const rawValue = entry?.options.config?.[field]
  const value = typeof rawValue === 'object' && rawValue?.__jsExpr ? entry?.evaluate?.(rawValue.__jsExpr) : rawValue
  return typeof value === 'string' ? value : undefined
}

/**
 * Throws a `StepError` once the plugin is being disposed, as when DSH quits during background work: Cordis then rejects
 * new listeners.
 */
export function subscribe<Name extends keyof Events>(ctx: Context, name: Name, listener: Events[Name]): Unsubscribe {
  try {
    return ctx.on(name, listener)
  } catch {
    throw new StepError('The plugin was stopped.')
  }
}

export const createSignals = (ctx: Context): Signals => ({
  onEvent: (listener) => subscribe(ctx, 'session/event', (_session, event) => listener(event)),
  onOpened: (listener) => subscribe(ctx, 'session/created', listener),
  onRowWritten: (listener) =>
    subscribe(ctx, 'domain/changed', ({ table, key, operation }) => {
      if (table === 'sessions' && operation === 'put') listener(key)
    }),
  onArchiveChanged: (listener) =>
    subscribe(ctx, 'domain/changed', ({ domain, table, value }) => {
      // DSH reports a change to a domain's global state with `table: ''`.
      const state = domain === WORKSPACES.domain && table === '' ? (value as Partial<WorkspaceState>) : undefined
      if (state?.archivedSessionIds) listener(new Set(state.archivedSessionIds))
    }),
})

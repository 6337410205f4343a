// Locks, releases and evicts the sessions of a running DSH.
import type { Header } from '../../log/format.ts'
import { reportUnexpected, RequestError } from '../../util/errors.ts'
import type { SessionControl, Unlock, Unsubscribe } from '../runtime.ts'
import { getSessionStore, subscribe, peekService, relaysDisposalsToTabs, withMembers } from './probes.ts'
import { type Carrier, type Context, type Disposer, EFFECT, FILTER, type Session } from './shapes.ts'

const LIFECYCLE_LABEL = /^agentLoop\.lifecycle\((.*)\)$/s
const CACHE_FIBER_NAME = 'SessionProjectionCache'

// DSH acquires the lock before it reads the log, so these errors imply that no other process holds it.
const UNREADABLE_LOG_ERROR = /^Session(PersistenceNotFound|PersistenceCorruption|FormatUnsupported)Error$/

const noopUnlock: Unlock = async () => {}

/** Acquires the inter-process session lock of later releases. Early releases have none. */
async function lockSession(ctx: Context, id: string, directory: string): Promise<Unlock> {
  const unproxied = peekService(ctx, 'sessionPersistence')
  if (!unproxied?.acquireLease && !unproxied?.open) return noopUnlock
  const persistence = ctx.get('sessionPersistence')
  try {
    // Prefer the private `acquireLease`: `open` decodes the whole log, and may first rewrite it in a newer format.
    const lease = await persistence?.acquireLease?.(id, undefined, directory)
    if (lease) return () => lease.release()
    const handle = await persistence?.open?.(id, 'write')
    return handle ? () => handle.close() : noopUnlock
  } catch (error) {
    const name = error instanceof Error ? error.name : ''
    if (UNREADABLE_LOG_ERROR.test(name)) return noopUnlock
    if (name !== 'SessionAlreadyOwnedError') throw error
    throw new RequestError('session-locked', 'Another DSH process has the session open.', { path: directory })
  }
}

export class CordisControl implements SessionControl {
  readonly #ctx: Context
  readonly #teardowns = new WeakMap<Session, Disposer>()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  lock(id: string, directory: string): Promise<Unlock> {
    return lockSession(this.#ctx, id, directory)
  }

  canRelease(session: Session): boolean {
    return this.#findTeardown(session) !== undefined
  }

  release(session: Session): { released: Promise<void>; undo(): void } {
    const undo = this.#suppressCacheWrite(session)
    return { released: this.#tearDown(session), undo }
  }

  listPendingOperations(id: string): Promise<unknown>[] {
    const coordinator = peekService(this.#ctx, 'sessionPersistence')?.coordinator
    const preparation = coordinator?.preparations?.entries?.get(id)
    const { resumes, creations, claims } = this.#ctx.get('sessionController')?.agents ?? {}
    return [
      coordinator?.retirements?.get(id),
      preparation?.phase === 'loading' ? preparation.result : preparation?.reservationSettled,
      ...[resumes, creations, claims].map((operationsById) => operationsById?.get(id)),
    ].filter((operation) => operation !== undefined)
  }

  evictSession(id: string, releasedSession: Session | undefined): void {
    const persistence = peekService(this.#ctx, 'sessionPersistence')
    persistence?.coordinator?.preparations?.invalidate?.(id)
    if (releasedSession) persistence?.coordinator?.live?.delete(releasedSession)
    for (const cache of [
      persistence?.coordinator?.states,
      persistence?.coldLogMemo,
      peekService(this.#ctx, 'sessionQuery')?._observations?.cache,
      peekService(this.#ctx, 'workspaceRegistry')?.headers,
    ]) {
      cache?.delete(id)
    }
  }

  announceRemoval(id: string): void {
    if (!relaysDisposalsToTabs(this.#ctx)) return this.#ctx.emit('api-session/removed', id)
    const stubSession = getSessionStore(this.#ctx).prepare?.(id, { meta: { createdAt: 0 } })
    const carrierExcludingCache: Carrier = { [FILTER]: (listener) => listener.fiber.name !== CACHE_FIBER_NAME }
    if (stubSession) this.#ctx.emit(carrierExcludingCache, 'session/disposed', stubSession)
  }

  blockModelSteps(isBlocked: (header: Header) => boolean): Unsubscribe {
    return subscribe(this.#ctx, 'agent/pre-step', ({ agent }, next) =>
      isBlocked(agent.session.header) ? { kind: 'reject' } : next(),
    )
  }

  /** DSH's teardown ends the turn, the jobs and their processes, and closes the log. */
  async #tearDown(session: Session): Promise<void> {
    const disposal = Promise.withResolvers<void>()
    const unsubscribe = this.#ctx.on('session/disposed', ({ id }) => id === session.id && disposal.resolve())
    // The teardown rejects if the final write fails, as on a full disk, but still releases the session.
    await this.#findTeardown(session)?.()?.catch(reportUnexpected)
    // The disposer returns at once if the teardown had already begun, so wait for the event.
    if (getSessionStore(this.#ctx).get(session.id) === session) await disposal.promise
    unsubscribe()
  }

  /**
   * Hides the session's disposal event from the projection cache: if that is a single file, DSH rewrites all of it for
   * each released session. Returns a function that performs the skipped write, for a session that is then not deleted.
   */
  #suppressCacheWrite(session: Session): () => void {
    const cache = withMembers(this.#ctx.get('sessionProjectionCache'), 'write', 'markClean', 'dirty')
    const carrier = withMembers(getSessionStore(this.#ctx).store?.get(session.id)?.carrier, FILTER)
    if (!cache || !carrier) return () => {}
    const filter = carrier[FILTER]
    carrier[FILTER] = (listener) => listener.fiber.name !== CACHE_FIBER_NAME && filter.call(carrier, listener)
    cache.markClean(session)
    cache.dirty.delete(session)
    return () => {
      carrier[FILTER] = filter
      cache.write(session).catch(reportUnexpected)
    }
  }

  /** Only an agent's creator gets its handle, but its teardown is also a labelled effect on the creator's fiber. */
  #findTeardown(session: Session): Disposer | undefined {
    if (this.#teardowns.has(session)) return this.#teardowns.get(session)
    const effects = [...(this.#ctx.registry?.values() ?? [])]
      .flatMap(({ fibers = [] }) => [...fibers])
      .flatMap(({ _disposables = [] }) => [..._disposables])
    const effectsBySessionId = Map.groupBy(effects, (effect) => LIFECYCLE_LABEL.exec(effect[EFFECT]?.label ?? '')?.[1])
    for (const openSession of getSessionStore(this.#ctx).list()) {
      const [teardown, duplicate] = effectsBySessionId.get(openSession.id) ?? []
      if (teardown && !duplicate) this.#teardowns.set(openSession, teardown)
    }
    return this.#teardowns.get(session)
  }
}

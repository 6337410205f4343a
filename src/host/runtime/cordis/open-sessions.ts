import type { Projections } from '../../home/stores/tables.ts'
import type { Header, SessionEvent } from '../../log/format.ts'
import type { OpenSessions } from '../runtime.ts'
import { isInTurn, listJobs, listRecordedOutputs } from './jobs.ts'
import { getEvents, getSessionStore, peekService, withMembers } from './probes.ts'
import type { Context, Session } from './shapes.ts'

const EVENT_TYPES_MIGRATED_ON_READ = new Set(['steering/message'])

export class CordisOpenSessions implements OpenSessions {
  readonly #ctx: Context
  /** Caches positive results of `canOpen`: DSH's supported event types are fixed, and most logs share one array. */
  readonly #supportedTypeLists = new WeakSet<readonly string[]>()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  get(id: string): Session | undefined {
    return getSessionStore(this.#ctx).get(id)
  }

  list(): Session[] {
    return getSessionStore(this.#ctx).list()
  }

  getEvents(session: Session): readonly SessionEvent[] | undefined {
    return getEvents(session)
  }

  getProjections(session: Session): Projections | undefined {
    return this.#ctx.get('sessionProjections')?.checkpoint?.(session)
  }

  async flush(sessions: Session[]): Promise<void> {
    await Promise.all(sessions.map((session) => this.#ctx.get('sessions')?.flush(session)))
  }

  getLogPath(header: Header): string | undefined {
    return peekService(this.#ctx, 'sessionPersistence')?.locate?.(header)?.path
  }

  /** Only early releases can check this without loading the whole log, so the result is true on later ones. */
  canOpen(header: Header | undefined, eventTypes: readonly string[]): boolean {
    const coordinator = withMembers(peekService(this.#ctx, 'sessionPersistence')?.coordinator, 'assertEventsSupported')
    if (!coordinator || !header) return true
    if (header.version !== 0 || header.delegationDepth === undefined || header.cwd === undefined) return false
    if (this.#supportedTypeLists.has(eventTypes)) return true
    try {
      const events = eventTypes.filter((type) => !EVENT_TYPES_MIGRATED_ON_READ.has(type)).map((type) => ({ type }))
      coordinator.assertEventsSupported(header, events)
      this.#supportedTypeLists.add(eventTypes)
      return true
    } catch {
      return false
    }
  }

  getKnownHeaders(): ReadonlyMap<string, Header> | undefined {
    return peekService(this.#ctx, 'workspaceRegistry')?.headers
  }

  listUnsentUploads(sessions: Session[]): string[] {
    const stagedFiles = peekService(this.#ctx, 'fileUploads')?.stagedFiles
    const receipts = sessions.flatMap((session) => [...(stagedFiles?.get(session)?.values() ?? [])])
    return JSON.stringify(receipts).match(/(?<="sha256:)[0-9a-f]{64}/g) ?? []
  }

  listRecordedOutputs({ id }: Session): string[] {
    return listRecordedOutputs(this.#ctx, [id])
  }

  mayHoldOutputs({ id }: Session): boolean {
    return isInTurn(this.#ctx, id) || listJobs(this.#ctx, id).length > 0
  }
}

import type { ReactiveController } from 'lit'
import { toFailure } from '../../common/api.ts'
import { createEmitter, type Emit } from '../../common/dom.ts'
import type { Failure } from '../../contract.ts'
import type { ManagerHost } from './api-client.ts'
import type { SessionStore } from './session-store.ts'

/** What a mutation applies to: a session id, or a symbol that a feature defines for anything else. */
export type MutationKey = string | symbol

export interface ManagerNotice {
  /** Called during render, so that it uses the current locale. */
  renderText(): unknown
  isError?: boolean
  /** A button beside the text. */
  action?: { getLabel(): string; run(): void }
}

/** Runs the manager's mutations, and holds their pending keys, their failures and the latest notice. */
export class MutationRunner implements ReactiveController {
  notice?: ManagerNotice
  readonly #failures = new Map<MutationKey, Failure>()
  readonly #pendingKeys = new Set<MutationKey>()
  readonly #host: ManagerHost
  readonly #sessions: SessionStore

  constructor(host: ManagerHost, sessions: SessionStore) {
    this.#host = host
    this.#sessions = sessions
    host.addController(this)
  }

  hostDisconnected(): void {
    this.#failures.clear()
    this.notice = undefined
  }

  isPending(key: MutationKey): boolean {
    return this.#pendingKeys.has(key)
  }

  /** The failure of the last mutation of `key`. */
  getFailure(key: MutationKey): Failure | undefined {
    return this.#failures.get(key)
  }

  /** `cancelled` is not recorded: the user stopped the batch, and the session has no error. */
  setFailure(key: MutationKey, failure: Failure | undefined): void {
    if (failure && failure.code !== 'cancelled') this.#failures.set(key, failure)
    else this.#failures.delete(key)
    this.#host.requestUpdate()
  }

  showNotice(notice: ManagerNotice | undefined): void {
    this.notice = notice
    this.#host.requestUpdate()
  }

  /**
   * Runs `mutate`, shows its notice or records its failure under each key, and reloads. Resolves with whether it
   * succeeded. It does nothing if any of `keys` is pending.
   */
  async run(keys: MutationKey[], mutate: (emit: Emit) => Promise<ManagerNotice | undefined>): Promise<boolean> {
    if (keys.some((key) => this.isPending(key))) return false
    const emit = createEmitter(this.#host)
    for (const key of keys) {
      this.#pendingKeys.add(key)
      this.setFailure(key, undefined)
    }
    this.showNotice(undefined)
    const failure = await mutate(emit).then((notice) => this.showNotice(notice), toFailure)
    if (failure) {
      for (const key of keys) this.setFailure(key, failure)
      const sessionId = keys.length === 1 && typeof keys[0] === 'string' ? keys[0] : undefined
      emit('session-purge-error', { ...failure, sessionId })
    }
    // The keys stay pending during the reload, because the rows' revisions predate the mutation.
    await this.#sessions.reload()
    for (const key of keys) this.#pendingKeys.delete(key)
    this.#host.requestUpdate()
    return !failure
  }
}

import { dirname } from 'node:path'
import { type Header, listLogs } from '../log/format.ts'
import type { Dsh } from '../runtime/runtime.ts'

const MAX_RECORDED_PURGES = 10_000

export interface LateWorkHandlers {
  /** A purged session (same id and `createdAt`) was opened again. */
  onReopened(header: Header): void
  /** A row was written for a purged id. */
  onRowWritten(id: string): void
}

/**
 * Prevents work that DSH began before a commit from recreating the purged session. Installs its listeners on the first
 * purge.
 */
export class LateWorkGuard {
  readonly #dsh: Dsh
  readonly #handlers: LateWorkHandlers
  /** The creation time of each purged session, oldest purge first. */
  readonly #createdAtById = new Map<string, number | undefined>()
  #isInstalled = false

  constructor(dsh: Dsh, handlers: LateWorkHandlers) {
    this.#dsh = dsh
    this.#handlers = handlers
  }

  recordPurge(id: string, createdAt: number | undefined): void {
    const knownCreatedAt = createdAt ?? this.#createdAtById.get(id)
    this.#createdAtById.delete(id) // Reinserting moves the id to the end of the map.
    this.#createdAtById.set(id, knownCreatedAt)
    for (const oldestId of this.#createdAtById.keys()) {
      if (this.#createdAtById.size <= MAX_RECORDED_PURGES) break
      this.#createdAtById.delete(oldestId)
    }
    try {
      if (!this.#isInstalled) this.#installListeners()
    } catch {
      // The plugin is being disposed. The commit is still valid.
    }
  }

  #installListeners(): void {
    this.#isInstalled = true
    const { control, stores } = this.#dsh
    const wasPurged = ({ id, createdAt }: Header) => this.#createdAtById.get(id) === createdAt
    control.blockModelSteps(wasPurged)
    stores.signals.onOpened(({ header }) => {
      // If the session has a log on disk, a user has deliberately restored a copy of it.
      if (wasPurged(header) && !this.#hasLog(header)) this.#handlers.onReopened(header)
      else this.#createdAtById.delete(header.id)
    })
    stores.signals.onRowWritten((id) => {
      if (this.#createdAtById.has(id)) this.#handlers.onRowWritten(id)
    })
  }

  #hasLog(header: Header): boolean {
    const logPath = this.#dsh.stores.sessions.getLogPath(header)
    return logPath === undefined || listLogs(dirname(logPath)).length > 0
  }
}

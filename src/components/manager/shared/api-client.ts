import { Task } from '@lit/task'
import type { LitElement, ReactiveControllerHost } from 'lit'
import type { RouteRequest, RouteName } from '../../../protocol/requests.ts'
import { type CallOptions, callRoute, runWithHeartbeat, toFailure } from '../../common/api.ts'
import type { Failure, SessionPurgeManager } from '../../contract.ts'

export type ManagerHost = LitElement & SessionPurgeManager

export const getTaskFailure = ({ error }: Pick<Task, 'error'>): Failure | undefined =>
  error === undefined ? undefined : toFailure(error)

/** Creates a task that runs only on `run()`. A new run aborts the previous one, and discards its result. */
export const createReadTask = <Result>(
  host: ReactiveControllerHost,
  read: (signal: AbortSignal) => Promise<Result>,
  onComplete?: (result: Result) => void,
) => new Task<[], Result>(host, { autoRun: false, task: (_, { signal }) => read(signal), onComplete })

/** Sends all of the manager's requests, and tracks whether any has stalled. */
export class ApiClient {
  readonly #host: ManagerHost
  #stalledCount = 0

  constructor(host: ManagerHost) {
    this.#host = host
  }

  get isStalled(): boolean {
    return this.#stalledCount > 0
  }

  call<Name extends RouteName>(name: Name, input: RouteRequest<Name>, options?: CallOptions) {
    const { endpoint } = this.#host
    const onStall = (isStalled: boolean) => {
      this.#stalledCount += isStalled ? 1 : -1
      this.#host.requestUpdate()
    }
    return runWithHeartbeat(endpoint, onStall, callRoute(endpoint, name, input, options))
  }

  /** The URL of DSH's own export route, which has the same base as `endpoint`. */
  getExportUrl(sessionId: string): string {
    const parameters = new URLSearchParams({ sessionId, includeDescendants: 'true' })
    return `${this.#host.endpoint.replace(/[^/]+\/?$/, '')}api/session.export?${parameters}`
  }
}

import { setTimeout } from 'node:timers/promises'
import { type Activity, needsStopping } from '../../protocol/activity.ts'
import type { RunningWork } from '../runtime/runtime.ts'
import { RequestError } from '../util/errors.ts'
import { waitWithTimeout } from '../util/scheduling.ts'

const POLL_INTERVAL_MS = 20

const createStopTimeoutError = (activity: Activity[]) =>
  new RequestError('session-active', 'The session has running work that did not stop in time.', { activity })

/** Returns a predicate: whether the request's `stop` field allows stopping a session's work. */
export function createConsentFilter(stop: boolean | string[]): (id: string) => boolean {
  const allowedIds = new Set(Array.isArray(stop) ? stop : [])
  return (id) => stop === true || allowedIds.has(id)
}

/** Stops one family's running work. One deadline applies, however often the work restarts. */
export class WorkStopper {
  readonly #work: RunningWork
  readonly #deadline: number
  readonly #outputPaths: string[] = []
  #wasStopRequested = false
  readonly stoppedActivity: Activity[] = []

  constructor(work: RunningWork, timeoutMs: number) {
    this.#work = work
    this.#deadline = performance.now() + timeoutMs
  }

  /** Returns the output files of the commands interrupted since the last call. No log references them. */
  drainOutputs(): string[] {
    return this.#outputPaths.splice(0)
  }

  /** Records each kind of work once, as it was first seen. */
  recordActivity(activity: Activity[]): void {
    this.stoppedActivity.push(
      ...activity.filter(({ kind }) => !this.stoppedActivity.some((recorded) => recorded.kind === kind)),
    )
  }

  /** Makes one attempt. A subagent that ends can resume its parent, so check the activity again afterwards. */
  async stop(familyIds: string[], activity: Activity[]): Promise<void> {
    const remainingMs = Math.ceil(this.#deadline - performance.now())
    if (remainingMs <= 0) throw createStopTimeoutError(activity)

    if (this.#work.getCurrentActivity(familyIds).some(needsStopping)) {
      const interruption = this.#work.interrupt(familyIds, remainingMs)
      if (!(await waitWithTimeout(remainingMs, interruption))) throw createStopTimeoutError(activity)
      this.#outputPaths.push(...(await interruption))
    } else if (this.#wasStopRequested) {
      await setTimeout(POLL_INTERVAL_MS) // DSH returns no promise for the stops that it requests.
    } else {
      this.#wasStopRequested = true
      if (!(await waitWithTimeout(remainingMs, this.#work.stopRemaining(familyIds)))) {
        throw createStopTimeoutError(activity)
      }
    }
  }
}

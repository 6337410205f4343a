import { setImmediate } from 'node:timers/promises'
import { StepError } from './errors.ts'

const TIME_SLICE_MS = 8
const MAX_CONCURRENT_TASKS = 8

let sliceStartTime = 0
let pendingYield: Promise<void> | undefined

/**
 * Await this in every long loop: it yields to DSH's event loop once `TIME_SLICE_MS` has passed since the last yield.
 */
export function yieldIfDue(): Promise<void> | undefined {
  if (performance.now() - sliceStartTime < TIME_SLICE_MS) return undefined
  return (pendingYield ??= setImmediate().then(() => {
    sliceStartTime = performance.now()
    pendingYield = undefined
  }))
}

/** Runs tasks with bounded concurrency. If one fails the others still run, and the first error is thrown at the end. */
export async function forEachConcurrently<Item>(
  items: Iterable<Item>,
  task: (item: Item) => Promise<unknown>,
): Promise<void> {
  const remaining = [...items].values()
  const errors: unknown[] = []
  const runWorker = async () => {
    for (const item of remaining) await task(item).catch((error: unknown) => errors.push(error))
  }
  await Promise.all(Array.from({ length: MAX_CONCURRENT_TASKS }, runWorker))
  if (errors.length > 0) throw errors[0]
}

/** Like `forEachConcurrently`, but returns the results in the order of `items`. */
export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  task: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  await forEachConcurrently(items.entries(), async ([index, item]) => {
    await yieldIfDue()
    results[index] = await task(item)
  })
  return results
}

/** Returns whether `work` finished within `timeoutMs`. A timeout does not cancel it. */
export async function waitWithTimeout(timeoutMs: number, work: Promise<unknown>): Promise<boolean> {
  const timeout = Promise.withResolvers<boolean>()
  const timer = setTimeout(timeout.resolve, Math.max(0, timeoutMs), false)
  return Promise.race([work.then(() => true), timeout.promise]).finally(() => clearTimeout(timer))
}

/** Runs jobs one at a time, in order. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve()

  run<Value>(job: () => Value | Promise<Value>): Promise<Value> {
    const result = this.#tail.then(job)
    this.#tail = result.catch(() => {}) // The caller gets the error.
    return result
  }
}

/** Runs jobs that may outlive their request, one at a time. `signal` aborts when the plugin stops. */
export class BackgroundQueue {
  readonly #queue = new Queue()
  readonly #disposal = new AbortController()

  get signal(): AbortSignal {
    return this.#disposal.signal
  }

  run<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.#queue.run(job)
  }

  dispose(): void {
    this.#disposal.abort(new StepError('The plugin was stopped.'))
  }
}

import type { SearchHit } from '../../protocol/conversation.ts'
import { NDJSON, getRoutePath, ROUTE_PREFIX } from '../../protocol/paths.ts'
import type { RouteRequest, RouteName } from '../../protocol/requests.ts'
import type { Progress, Results, StreamLine } from '../../protocol/results.ts'
import type { Failure, FailureCode } from '../contract.ts'

/** Relative, so that it works under a proxy's prefix and in DSH Desktop. */
export const DEFAULT_ENDPOINT = ROUTE_PREFIX.slice(1)

const GET_ROUTES: RouteName[] = ['list', 'presets', 'status', 'usage', 'stray-files']

/** For responses from DSH's login or from a proxy, not from the plugin. */
const CODE_BY_STATUS: Record<number, FailureCode> = {
  401: 'unauthorized',
  403: 'forbidden',
  502: 'unreachable',
  503: 'unreachable',
  504: 'unreachable',
}

class RequestError extends Error {
  readonly failure: Failure

  constructor(failure: Failure) {
    super(failure.message)
    this.failure = failure
  }
}

/** `fetch` and its streams throw only when the host can't be reached. */
export const toFailure = (error: unknown): Failure =>
  error instanceof RequestError ? error.failure : { code: 'unreachable', message: String(error) }

/** Wraps an error that the page's `archive` callback threw. */
export const toArchiveFailure = (error: unknown): Failure => ({
  code: 'archive-failed',
  message: error instanceof Error ? error.message : String(error),
})

/** Whether the host may have executed the request. For any other code, it rejected the request first. */
export const isIndeterminate = ({ code }: Failure): boolean => ['unreachable', 'bad-reply', 'internal'].includes(code)

async function* readLines(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
  let partialLine = ''
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const [first = '', ...others] = chunk.value.split('\n')
    const lines = [partialLine + first, ...others]
    partialLine = lines.pop() ?? ''
    yield* lines
  }
  yield partialLine
}

function parseLine<Result>(line: string): StreamLine<Result> | undefined {
  try {
    return Object(JSON.parse(line))
  } catch {
    return undefined
  }
}

export interface CallOptions {
  signal?: AbortSignal
  /** For a route that also takes a POST. */
  isGet?: boolean
  onProgress?(progress: Progress, found?: SearchHit[]): void
}

/** Calls a route. Pass what it throws to `toFailure`. */
export async function callRoute<Name extends RouteName>(
  endpoint: string,
  name: Name,
  input: RouteRequest<Name>,
  { signal, isGet = GET_ROUTES.includes(name), onProgress }: CallOptions = {},
): Promise<Results[Name]> {
  const url = getRoutePath(name, endpoint.replace(/\/$/, ''))
  const response = await (isGet
    ? fetch(`${url}?${new URLSearchParams(input as Record<string, string>)}`, { signal, cache: 'no-store' })
    : fetch(url, {
        signal,
        method: 'POST',
        headers: { 'content-type': 'application/json', accept: onProgress ? NDJSON : 'application/json' },
        body: JSON.stringify(input),
      }))
  for await (const text of readLines(response)) {
    const line = parseLine<Results[Name]>(text)
    if (line && 'progress' in line) onProgress?.(line.progress, line.found)
    else if (line?.ok && line.result) return line.result
    else if (line?.ok === false && line.code) throw new RequestError(line)
    else break
  }
  const code = CODE_BY_STATUS[response.status] ?? 'bad-reply'
  throw new RequestError({ code, message: `The response (HTTP ${response.status}) is not from the plugin.` })
}

const STALL_TIMEOUT_MS = 4000
const HEARTBEAT_INTERVAL_MS = 1000
const RETRY_INTERVAL_MS = 1500

type StallListener = (isStalled: boolean) => void

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

/**
 * Calls `onStall(true)` if `operation` does not call `resetTimer` for `STALL_TIMEOUT_MS`, and `onStall(false)` once
 * it does. It never aborts the operation: only the response can tell whether a request was executed.
 */
export async function runWithStallTimer<Result>(
  onStall: StallListener,
  operation: (resetTimer: () => void) => Promise<Result>,
): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined
  let isStalled = false
  let isFinished = false
  const resetTimer = () => {
    clearTimeout(timer)
    if (isStalled) onStall((isStalled = false))
    if (!isFinished) timer = setTimeout(() => onStall((isStalled = true)), STALL_TIMEOUT_MS)
  }
  resetTimer()
  try {
    return await operation(resetTimer)
  } finally {
    isFinished = true
    resetTimer()
  }
}

/** Detects a stall by polling `/status`, which is never queued, so a busy DSH still responds to it. */
export function runWithHeartbeat<Result>(
  endpoint: string,
  onStall: StallListener,
  operation: Promise<Result>,
): Promise<Result> {
  const finished = new AbortController()
  const pollStatus = async (resetTimer: () => void) => {
    for (await sleep(HEARTBEAT_INTERVAL_MS); !finished.signal.aborted; await sleep(HEARTBEAT_INTERVAL_MS)) {
      await callRoute(endpoint, 'status', {}, { signal: finished.signal }).then(resetTimer, () => {}) // A failed poll leaves the timer running.
    }
  }
  return runWithStallTimer(onStall, (resetTimer) => {
    void pollStatus(resetTimer)
    return operation.finally(() => finished.abort())
  })
}

/** Repeats `sendRequest`, with no limit, until it resolves with a result. */
export async function retryRequest<Result>(sendRequest: () => Promise<Result | undefined>): Promise<Result> {
  for (;;) {
    const result = await sendRequest().catch(() => undefined) // DSH is still unreachable.
    if (result) return result
    await sleep(RETRY_INTERVAL_MS)
  }
}

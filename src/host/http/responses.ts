import type { IncomingMessage, ServerResponse } from 'node:http'
import type { SearchHit } from '../../protocol/conversation.ts'
import { NDJSON } from '../../protocol/paths.ts'
import type { Progress, StreamLine } from '../../protocol/results.ts'

const HEARTBEAT_INTERVAL_MS = 500

const COMMON_HEADERS = { 'cache-control': 'no-store', vary: 'Origin', 'x-content-type-options': 'nosniff' }
const JSON_HEADERS = { ...COMMON_HEADERS, 'content-type': 'application/json; charset=utf-8' }
// `no-transform` and `x-accel-buffering` stop compression middleware and nginx from buffering progress lines.
const STREAM_HEADERS = {
  ...COMMON_HEADERS,
  'content-type': NDJSON,
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
}

const serializeLine = (value: StreamLine<unknown>) => `${JSON.stringify(value)}\n`

export function sendReply(response: ServerResponse, status: number, value: StreamLine<unknown>): void {
  if (!response.headersSent) response.writeHead(status, JSON_HEADERS)
  response.end(serializeLine(value))
}

/**
 * Streams progress to a client that accepts NDJSON. The latest progress is repeated as a heartbeat, so a stream without
 * new lines means that DSH is unresponsive.
 */
export class ProgressStream implements Disposable {
  readonly #response: ServerResponse | undefined
  #heartbeatTimer?: NodeJS.Timeout

  constructor(request: IncomingMessage, response: ServerResponse) {
    this.#response = request.headers.accept?.includes(NDJSON) ? response : undefined
  }

  [Symbol.dispose](): void {
    clearInterval(this.#heartbeatTimer)
  }

  report(progress: Progress, hits?: SearchHit[]): void {
    const response = this.#response
    if (!response) return
    const sendProgress = (newHits?: SearchHit[]) => {
      if (!response.headersSent) response.writeHead(200, STREAM_HEADERS)
      response.write(serializeLine({ progress, found: newHits }))
    }
    clearInterval(this.#heartbeatTimer)
    this.#heartbeatTimer = setInterval(sendProgress, HEARTBEAT_INTERVAL_MS)
    // The first line commits status 200. Defer it until there is progress, so that an early error keeps its status.
    if (progress.done > 0 || hits) sendProgress(hits)
  }
}

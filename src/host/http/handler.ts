// The request pipeline: admission, route lookup, input parsing, dispatch and the reply.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { ERROR_STATUS, type Problem } from '../../protocol/errors.ts'
import { MAX_BATCH_IDS } from '../../protocol/limits.ts'
import { getRoutePath } from '../../protocol/paths.ts'
import { type ParsedRouteRequest, requestSchemas, type RouteName } from '../../protocol/requests.ts'
import type { RouteHandler } from '../runtime/runtime.ts'
import { RequestError, toProblem } from '../util/errors.ts'
import { assertAdmitted } from './admission.ts'
import { ProgressStream, sendReply } from './responses.ts'
import type { Route, Routes } from './routes.ts'

const ROUTE_NAME_BY_PATH = new Map(
  (Object.keys(requestSchemas) as RouteName[]).map((name) => [getRoutePath(name), name]),
)

const createTooLargeError = (limit: string) =>
  new RequestError('payload-too-large', `The request is over the limit of ${limit}.`)

async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new RequestError('unsupported-media-type', 'The Content-Type must be application/json.')
  }
  if (Number(request.headers['content-length']) > maxBytes) throw createTooLargeError(`${maxBytes} bytes`)
  const chunks: Buffer[] = []
  let byteCount = 0
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      byteCount += chunk.length
      if (byteCount > maxBytes) throw createTooLargeError(`${maxBytes} bytes`)
      chunks.push(chunk)
    }
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)))
  } catch (error) {
    throw error instanceof RequestError
      ? error
      : new RequestError('invalid-json', 'The body is not valid JSON in UTF-8.')
  }
}

function parseInput<Name extends RouteName>(name: Name, input: unknown): ParsedRouteRequest<Name> {
  const sessionIds = (input as { sessionIds?: unknown } | null)?.sessionIds
  if (Array.isArray(sessionIds) && sessionIds.length > MAX_BATCH_IDS) throw createTooLargeError(`${MAX_BATCH_IDS} ids`)
  const { data, error } = requestSchemas[name].safeParse(input)
  const [issue] = error?.issues ?? []
  if (!issue) return data as ParsedRouteRequest<Name>
  const field = (issue.code === 'unrecognized_keys' ? issue.keys[0] : issue.path.join('.')) || 'body'
  throw new RequestError('invalid-field', `${JSON.stringify(field)} ${issue.message}.`, { field })
}

async function dispatchRequest<Name extends RouteName>(
  routes: Routes,
  name: Name,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const route: Route<Name> = routes[name]
  const startedAt = performance.now()
  const allowedMethods = !route.maxBodyBytes ? ['GET'] : route.get ? ['GET', 'POST'] : ['POST']
  if (!allowedMethods.includes(request.method ?? '')) {
    response.setHeader('allow', allowedMethods.join(', '))
    throw new RequestError('method-not-allowed', `This route takes ${allowedMethods.join(' or ')}.`)
  }
  if (route.get && request.method === 'GET') return route.get()
  const input = route.maxBodyBytes
    ? await readJsonBody(request, route.maxBodyBytes)
    : Object.fromEntries(url.searchParams)
  const disconnectController = new AbortController()
  response.on('close', () => {
    if (!response.writableEnded)
      disconnectController.abort(new RequestError('cancelled', 'The client closed the connection.'))
  })
  using progressStream = new ProgressStream(request, response)
  return await route.handle(parseInput(name, input), {
    signal: disconnectController.signal,
    getElapsedMs: () => Math.round(performance.now() - startedAt),
    onProgress: (progress, hits) => progressStream.report(progress, hits),
  })
}

function sendProblem(response: ServerResponse, problem: Problem): void {
  sendReply(response, ERROR_STATUS[problem.code], { ok: false, ...problem })
}

/** If `routes` is an error, the handler replies with it to every admitted request. */
export function createHandler(routes: Routes | RequestError): RouteHandler {
  return async (request, response, getAdmission) => {
    try {
      assertAdmitted(getAdmission(), request.headers)
      if (routes instanceof RequestError) throw routes
      const url = new URL(request.url ?? '', 'http://dsh')
      const name = ROUTE_NAME_BY_PATH.get(url.pathname)
      if (!name) throw new RequestError('not-found', 'There is no such route.')
      const result = await dispatchRequest(routes, name, url, request, response)
      if ('problem' in result) sendProblem(response, result.problem)
      else sendReply(response, 200, { ok: true, result })
    } catch (error) {
      request.resume() // Drain the body, so that a client that is still sending receives the reply.
      sendProblem(response, toProblem(error))
    }
  }
}

// Follows packages/client/connection/src/{rpc-host,operator-peer,peer}.ts and packages/host/webserver/src/index.ts.
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Peer, RequestHandler } from '../../src/host/runtime/cordis/shapes.ts'
import type { Release } from './releases.ts'

export const OWNER_COOKIE = 'dsh-auth=owner'
export const GUEST_COOKIE = 'dsh-auth=guest'

/** The `webServer` and `connection` services. */
export async function startWeb(login: Release['login']) {
  const hasPrincipals = login === 'admit-principal' || login === 'route-peer'
  const buildPeer = (kind: string): Peer => ({ id: kind, ...(hasPrincipals && { principal: { kind } }) })
  const admit = ({ headers }: IncomingMessage): { peer?: Peer; rejection?: number } => {
    if (headers['sec-fetch-site'] === 'cross-site') return { rejection: 403 }
    if (headers.cookie === OWNER_COOKIE) return { peer: buildPeer('owner') }
    return headers.cookie === GUEST_COOKIE && login !== 'request-rejection'
      ? { peer: buildPeer('guest') }
      : { rejection: 401 }
  }
  const connection = {
    browserAuth: {},
    operator: buildPeer('owner'),
    ...(login !== 'request-rejection' && { admit }),
    ...(login !== 'route-peer' && { requestRejection: (request: IncomingMessage) => admit(request).rejection }),
  }

  let handler: RequestHandler | undefined
  const server = createServer((request, response) => {
    const { peer, rejection } = login === 'route-peer' ? admit(request) : {}
    if (rejection || !handler) response.writeHead(rejection ?? 404).end('{}')
    else void handler(request, response, peer)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const register = (route: { handler: RequestHandler }) => {
    handler = route.handler
    return () => (handler = undefined)
  }
  return {
    services: { connection, webServer: { register } },
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  }
}

import type { IncomingMessage } from 'node:http'
import { reportUnexpected } from '../../util/errors.ts'
import type { RouteHandler, Admission } from '../runtime.ts'
import { predatesLogin } from './probes.ts'
import type { Context, Peer, RequestHandler } from './shapes.ts'

const statusToAdmission = (status: number): Admission => (status === 401 ? 'signed-out' : 'rejected')

function getAdmission(ctx: Context, request: IncomingMessage, routePeer: Peer | undefined): Admission {
  const connection = ctx.get('connection')
  const getPeerAdmission = (peer: Peer | undefined): Admission => {
    // On releases whose peers have no `principal`, the only peer is the operator.
    const isOwner = peer?.principal ? peer.principal.kind === 'owner' : peer?.id && peer.id === connection?.operator?.id
    return isOwner ? 'owner' : 'rejected'
  }
  if (routePeer) return getPeerAdmission(routePeer)
  if (connection?.admit) {
    const { peer, rejection } = connection.admit(request)
    return rejection === undefined ? getPeerAdmission(peer) : statusToAdmission(rejection)
  }
  if (connection?.requestRejection) {
    const rejection = connection.requestRejection(request)
    return rejection === undefined ? 'owner' : statusToAdmission(rejection)
  }
  if (!predatesLogin(ctx)) return 'unsupported'
  return { trustedHosts: connection?.trustedHosts ?? ctx.get('webRuntime')?.trustedHosts ?? [] }
}

/** Routes every request under `path` to `handleRoute`, whenever DSH has a web server, until the plugin is disposed. */
export function registerRoutes(ctx: Context, path: string, handleRoute: RouteHandler): void {
  const handler: RequestHandler = (request, response, peer) =>
    handleRoute(request, response, () => getAdmission(ctx, request, peer))
  ctx.inject(['webServer'], (scope) => {
    try {
      const unregister = scope.get('webServer')?.register({ kind: 'prefix', path, handler })
      if (unregister) scope.effect(() => unregister)
    } catch (error) {
      reportUnexpected(error) // Another plugin has already registered `path`.
    }
  })
}

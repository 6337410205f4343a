import { ROUTE_PREFIX } from '../protocol/paths.ts'
import { parseConfig } from './config.ts'
import { openHome } from './home/home.ts'
import { createHandler } from './http/handler.ts'
import { createRoutes } from './http/routes.ts'
import { createCordisRuntime, registerInstance } from './runtime/cordis/index.ts'
import type { Context } from './runtime/cordis/shapes.ts'
import { patchDirectoryWalks } from './runtime/cordis/tolerant-walks.ts'
import { registerRoutes } from './runtime/cordis/web.ts'
import { Service } from './service.ts'
import { reportUnexpected, RequestError } from './util/errors.ts'

export const name = 'session-purge'

/** Declares no `inject` and never throws: either could stop DSH from booting. */
export function apply(ctx: Context, input?: unknown): void {
  const config = parseConfig(input)
  if (config instanceof Error) {
    reportUnexpected(config.message)
    return registerRoutes(ctx, ROUTE_PREFIX, createHandler(new RequestError('invalid-config', config.message)))
  }
  patchDirectoryWalks(ctx)
  const { paths, runtime } = createCordisRuntime(ctx, config.storageRoot)
  const home = openHome(paths)
  registerInstance(ctx, runtime, home.registration)
  const service = new Service({ ...runtime, home }, config)
  registerRoutes(ctx, ROUTE_PREFIX, createHandler(createRoutes(service)))
  ctx.effect(() => () => service.dispose())
  void service.start().catch(reportUnexpected)
}

// Simulates failures of DSH or the network while a page is open.
import type { Page, Route } from '@playwright/test'
import type { Dsh } from '../harness/dsh.ts'

/** Runs `steps` while DSH is stopped by SIGSTOP, so that it accepts connections but sends no response. */
export async function runWhileSuspended(dsh: Dsh, steps: () => Promise<void>): Promise<void> {
  const pid = await dsh.evaluate(() => process.pid)
  process.kill(pid, 'SIGSTOP')
  await steps().finally(() => process.kill(pid, 'SIGCONT'))
}

/** Starts a stopped DSH on its previous port, so that open tabs reconnect. */
export async function startOnSamePort(dsh: Dsh): Promise<void> {
  dsh.args = ['--port', new URL(dsh.url).port]
  await dsh.start()
}

/** Forwards the next request for the route `name` to DSH, then calls `respond` in place of DSH's response. */
export async function dropResponse(
  page: Page,
  name: string,
  respond = (route: Route) => route.abort('connectionreset'),
) {
  const forwardRequest = async (route: Route) => {
    await route.fetch()
    await respond(route)
  }
  await page.route(`**/session-purge/${name}`, forwardRequest, { times: 1 })
}

/** Delays requests for the route `name` until the returned function is called. */
export async function holdRequests(page: Page, name: string): Promise<() => void> {
  const { promise, resolve } = Promise.withResolvers<void>()
  const isRoute = ({ pathname }: URL) => pathname.endsWith(`/session-purge/${name}`) // A GET has a query too.
  await page.route(isRoute, (route) => promise.then(() => route.fallback()))
  return resolve
}

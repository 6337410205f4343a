import type { IncomingHttpHeaders } from 'node:http'
import { isIPv4 } from 'node:net'
import type { Admission } from '../runtime/runtime.ts'
import { RequestError } from '../util/errors.ts'

const createForbiddenError = (message: string) => new RequestError('forbidden', message)

const isLoopback = (hostname: string) =>
  hostname === 'localhost' || hostname === '[::1]' || (isIPv4(hostname) && hostname.startsWith('127.'))

/** An `entry` without a port matches its hostname on any port, as it does in DSH. */
function matchesTrustedHost(entry: string, host: URL): boolean {
  const trustedUrl = URL.parse(`http://${entry}`)
  return /:\d+$/.test(entry) ? trustedUrl?.host === host.host : trustedUrl?.hostname === host.hostname
}

/** Throws unless DSH would admit the request as its owner's. */
export function assertAdmitted(admission: Admission, headers: IncomingHttpHeaders): void {
  if (admission === 'owner') return
  if (admission === 'signed-out') throw new RequestError('unauthorized', 'Sign in to DSH first.')
  if (admission === 'rejected') throw createForbiddenError('DSH does not admit this request as its owner.')
  if (admission === 'unsupported')
    throw createForbiddenError("There is no known way to query this DSH's login, so every request is rejected.")

  // Without a login, the Host check is what stops DNS rebinding.
  const host = URL.parse(`http://${headers.host ?? ''}`)
  if (
    !host ||
    !(isLoopback(host.hostname) || admission.trustedHosts.some((entry) => matchesTrustedHost(entry, host)))
  ) {
    throw createForbiddenError("The Host header is neither loopback nor one of DSH's trusted hosts.")
  }
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== host.host) {
    throw createForbiddenError('The Origin header does not match the Host header.')
  }
  if (!['same-origin', 'none'].includes(headers['sec-fetch-site'] ?? 'none')) {
    throw createForbiddenError('The request comes from another site.')
  }
}

// Hides one of DSH's services or private fields at a time. A purge must then work in full, or refuse with a
// reason that /status also gives, and lose nothing.
import { searchDisk } from '../harness/disk.ts'
import { purge, waitForRecovery, readSessionState } from '../helpers.ts'

/**
 * Hides a service, or a member of it, from the plugin alone: DSH itself needs them. A segment of `path` is a
 * property, or the return value of a method. `countHiddenReads` reports how often the plugin has read the last segment.
 */
export function hideHostMember(ctx, path) {
  const reads = (globalThis.hiddenReads = { count: 0 })
  const readHidden = () => void reads.count++
  const omitPath = (value, [segment, ...rest]) => {
    if (typeof value === 'function') return (...args) => omitPath(value(...args), [segment, ...rest])
    if (Array.isArray(value)) return value.map((item) => omitPath(item, [segment, ...rest]))
    if (typeof value !== 'object' || value === null) return value
    return new Proxy(value, {
      get(target, key) {
        if (typeof key === 'symbol' && key.description.startsWith('cordis.')) return undefined // These unwrap the proxy.
        const member = typeof target[key] === 'function' ? target[key].bind(target) : target[key]
        return key !== segment ? member : rest.length > 0 ? omitPath(member, rest) : readHidden()
      },
    })
  }
  const [plugin] = [...ctx.registry.values()].find(({ name }) => name === 'session-purge').fibers
  const [service, ...members] = path.split('.')
  const reflect = ctx.reflect[Symbol.for('cordis.original')]
  reflect._getImpl = function (name, strict) {
    const found = Object.getPrototypeOf(reflect)._getImpl.call(this, name, strict)
    if (name !== service || this.ctx.fiber.name !== 'session-purge') return found
    return members.length > 0 ? { value: omitPath(found.value, members) } : readHidden()
  }
  const { registry } = ctx
  const getRegistry = service === 'registry' ? readHidden : () => registry
  Object.defineProperty(plugin.ctx, 'registry', { get: getRegistry, configurable: true })
}

/** Call it in the process that called `hideHostMember`. With a count of 0, hiding the member has tested nothing. */
export const countHiddenReads = () => globalThis.hiddenReads.count

export const WORKS = undefined

export async function expectWorkOrRefusal(expect, dsh, id, marker, [code, capability] = []) {
  const before = readSessionState(dsh, id, marker)
  const { capabilities } = (await dsh.route('/status')).result
  const missing = capabilities.filter(({ available }) => !available)
  if (capability)
    expect(missing, marker).toContainEqual({ name: capability, available: false, reason: expect.any(String) })
  else expect(missing, marker).toEqual([])

  const reply = await purge(dsh, id)

  expect([reply.status, reply.code], marker).toEqual([code ? 409 : 200, code])
  if (code) return expect(readSessionState(dsh, id, marker), marker).toEqual(before)
  await waitForRecovery(dsh)
  expect([...searchDisk(dsh, marker), ...searchDisk(dsh, id)], marker).toEqual([])
}

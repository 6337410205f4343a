// Loaded before DSH with `--import`. It starts DSH's clock `CLOCK_SHIFT_MS` away from the real one, and keeps track of
// the plugin's timers, so that a test can count them, and fire them instead of waiting.
import { createHook } from 'node:async_hooks'

const realNow = (globalThis.realNow ??= Date.now)
const shift = Number(process.env.CLOCK_SHIFT_MS ?? 0)
if (shift !== 0) Date.now = () => realNow() + shift

const SET_BY_PLUGIN = /node:timers.*\n.*(dsh-session-purge[\\/]lib|src[\\/]host)/
const timers = new Set()
createHook({
  init(_asyncId, type, _triggerId, timer) {
    if (type === 'Timeout' && SET_BY_PLUGIN.test(new Error().stack)) timers.add(timer)
  },
}).enable()

globalThis.listPluginTimers = () => [...timers].filter((timer) => !timer._destroyed)

/** Resolves when the work that they started is done. */
globalThis.firePluginTimers = async () => {
  for (const timer of globalThis.listPluginTimers()) if (timer._repeat) await timer._onTimeout()
}

import { join } from 'node:path'
import { readStore } from './harness/disk.ts'
import { makeSession } from './harness/sessions.ts'
import { shiftClock } from './helpers.ts'

export const DAY = 24 * 60 * 60 * 1000

export const readArchivedIds = (dsh) => readStore(dsh, 'workspace').global.archivedSessionIds

export async function makeSessions(dsh, count) {
  const ids = []
  while (ids.length < count) ids.push(await makeSession(dsh))
  return ids
}

/** Offsets the clock by `day` days at the next start of a real DSH. */
export function startOnDay(dsh, day) {
  const preload = new URL('harness/clock.mjs', import.meta.url).href
  dsh.env = { NODE_OPTIONS: `--import=${preload}`, CLOCK_SHIFT_MS: String(day * DAY) }
}

export const restartOnDay = (dsh, day) => dsh.restart(() => startOnDay(dsh, day))

/** Moves a running DSH's clock, and lets the plugin's timer fire if it has one. */
export async function goToDay(dsh, day) {
  await shiftClock(dsh, day * DAY)
  await dsh.evaluate(() => globalThis.firePluginTimers())
}

export const countTimers = (dsh) => dsh.evaluate(() => globalThis.listPluginTimers().length)

export const moveToTrash = async (dsh, sessionIds, options = {}) =>
  (await dsh.route('/trash', { sessionIds, ...options })).result.outcomes

export const listRows = async (dsh, scope = 'all') =>
  (await dsh.route(`/list?scope=${scope}&blanks=true`)).result.groups.flatMap(({ sessions }) => sessions)

export const getRow = async (dsh, id) => (await listRows(dsh)).find(({ sessionId }) => sessionId === id)

export const getSortedIds = (rows) => rows.map(({ sessionId }) => sessionId).toSorted()

export const listTrashedIds = async (dsh) => getSortedIds(await listRows(dsh, 'trash'))

export const saveRules = async (dsh, rules) => (await dsh.route('/rules', { ...rules, dryRun: false })).result

export const getPluginFilePath = ({ home }, ...names) => `${join(home, 'session-purge', ...names)}.json`

/** Writes the registry's state directly, as another plugin does on a release with no unarchive call. */
export const unarchive = (dsh, sessionId) =>
  dsh.evaluate(async (ctx, id) => {
    const registry = ctx.get('workspaceRegistry')
    await registry.enqueueOperation(() => {
      const state = registry.requireState()
      return registry.setState({
        ...state,
        archivedSessionIds: state.archivedSessionIds.filter((other) => other !== id),
      })
    })
  }, sessionId)

/** As `goToDay`, with DSH running a day earlier too, so that the 24-hour rule postpones no delete. */
export async function runUntilDay(dsh, day) {
  await goToDay(dsh, day - 1.01)
  await goToDay(dsh, day)
}

/** `GET /rules` waits for a scheduler cycle that is in progress, as the first one after a start. */
export const getRules = async (dsh) => (await dsh.route('/rules')).result

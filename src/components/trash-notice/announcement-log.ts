import type { RulesState } from '../../protocol/retention.ts'
// Which of the scheduler's events the user has been told of. Only their times are stored: a session id would be a trace.
import { DAY_MS } from '../../protocol/selection.ts'

const STORAGE_KEY = 'session-purge.announced.v1'

export type SchedulerEvents = Pick<RulesState, 'moves' | 'postponed'>

/** Exact times, not a high-water mark, which would hide every event after a clock was set back. */
type EventTimes = Record<keyof SchedulerEvents, number[]>

export const NO_EVENTS: SchedulerEvents = { moves: [], postponed: null }

export const getMovedIds = ({ moves }: SchedulerEvents): string[] => moves.flatMap(({ sessionIds }) => sessionIds)

export const getEventTimes = ({ moves, postponed }: SchedulerEvents): EventTimes => ({
  moves: moves.map(({ at }) => at),
  postponed: postponed ? [postponed.at] : [],
})

/** `postponed.at` is the latest of its sessions' times, so it goes back by up to a day when that session is restored. */
const isSamePostponement = (at: number, announcedAt: number) => at <= announcedAt && at > announcedAt - DAY_MS

export function omitEvents({ moves, postponed }: SchedulerEvents, times: EventTimes): SchedulerEvents {
  const isAnnounced = postponed && times.postponed.some((time) => isSamePostponement(postponed.at, time))
  return { moves: moves.filter(({ at }) => !times.moves.includes(at)), postponed: isAnnounced ? null : postponed }
}

const toTimes = (value: unknown) => (Array.isArray(value) ? value.filter((time) => typeof time === 'number') : [])

function readStoredTimes(): EventTimes {
  try {
    const { moves, postponed } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}')
    return { moves: toTimes(moves), postponed: toTimes(postponed) }
  } catch {
    return getEventTimes(NO_EVENTS) // Storage is blocked or the value is malformed, so a notice may be repeated.
  }
}

export class AnnouncementLog {
  /** Storage is read once, so that a tab that is already open also reports what another tab reports. */
  readonly #dismissed = readStoredTimes()

  getPending(events: SchedulerEvents): SchedulerEvents {
    return omitEvents(events, this.#dismissed)
  }

  /** Stops tabs that open later from reporting `shown`. Times of moves that are not in `current` are dropped. */
  markShown(shown: SchedulerEvents, current: SchedulerEvents): void {
    const [stored, added] = [readStoredTimes(), getEventTimes(shown)]
    const times: EventTimes = {
      moves: getEventTimes(current).moves.filter((at) => stored.moves.includes(at) || added.moves.includes(at)),
      postponed: shown.postponed ? added.postponed : stored.postponed,
    }
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(times))
    } catch {
      // Storage is blocked or full, so the next tab repeats the notice.
    }
  }

  /** Stops this tab from reporting `events`. */
  markDismissed(events: SchedulerEvents): void {
    const { moves, postponed } = getEventTimes(events)
    this.#dismissed.moves.push(...moves)
    this.#dismissed.postponed.push(...postponed)
  }
}

let log: AnnouncementLog | undefined

/** One for the tab, which the page's notice and the manager share. */
export const getAnnouncementLog = (): AnnouncementLog => (log ??= new AnnouncementLog())

import { afterEach, expect, test, vi } from 'vitest'
import { DAY_MS } from '../../protocol/selection.ts'
import { AnnouncementLog } from './announcement-log.ts'

const createEvent = (at) => ({ at, sessionIds: [`session-${at}`] })
const createEvents = (moveTimes, postponedAt?) => ({
  moves: moveTimes.map(createEvent),
  postponed: postponedAt === undefined ? null : createEvent(postponedAt),
})

function stubStorage(value = null) {
  const storage = { value, getItem: () => storage.value, setItem: (_key, text) => (storage.value = text) }
  vi.stubGlobal('localStorage', storage)
  return storage
}

afterEach(() => vi.unstubAllGlobals())

test('a later tab reports an earlier time that no tab has shown, as after the clock was set back', () => {
  stubStorage()
  const shown = createEvents([9 * DAY_MS], 9 * DAY_MS)
  new AnnouncementLog().markShown(shown, shown)
  const log = new AnnouncementLog()
  expect(log.getPending(createEvents([DAY_MS, 9 * DAY_MS], DAY_MS))).toEqual(createEvents([DAY_MS], DAY_MS))
  expect(log.getPending(createEvents([], 9 * DAY_MS - 5)).postponed).toBeNull()
  expect(log.getPending(createEvents([], 9 * DAY_MS + 5)).postponed).not.toBeNull()
})

test('storage holds only the times of shown moves that are still in the trash', () => {
  const storage = stubStorage('{"moves":[1,2]}')
  new AnnouncementLog().markShown(createEvents([3]), createEvents([2, 3, 4]))
  expect(storage.value).toBe('{"moves":[2,3],"postponed":[]}')
})

test.each(['{', 'null', '{"moves":1,"postponed":["1"]}'])('the stored value %s hides no event', (value) => {
  stubStorage(value)
  expect(new AnnouncementLog().getPending(createEvents([1], 1))).toEqual(createEvents([1], 1))
})

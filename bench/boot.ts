import type { Dsh } from '../e2e/harness/dsh.ts'
import { type Figures, getMedian, timeCall } from './measure.ts'

const PAIR_COUNT = 21

/** Boots with and without the plugin alternately, so that noise affects both equally. */
export async function measureBoot(dsh: Dsh): Promise<Figures> {
  const timeBoot = async (disabled: boolean) => {
    await dsh.stop()
    dsh.patch = [{ id: 'session-purge', disabled }]
    return timeCall(() => dsh.start())
  }
  const pairs = []
  while (pairs.length < PAIR_COUNT) pairs.push({ without: await timeBoot(true), with: await timeBoot(false) })
  return {
    'Without the plugin': getMedian(pairs.map((pair) => pair.without)),
    'Added by the plugin': getMedian(pairs.map((pair) => pair.with - pair.without)),
  }
}

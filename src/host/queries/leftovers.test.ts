import { expect, test } from 'vitest'
import { planSweep } from './leftovers.ts'

test('only a missing session or an unfinished purge is a leftover, and only a subagent with no parent is an orphan', () => {
  const plan = planSweep({
    existingIds: new Set(['existing', 'reused', 'child', 'orphan', 'grandchild', 'purging']),
    referencedIds: ['existing', 'missing', 'existing', 'reused', 'missing'],
    unfinished: [
      { id: 'reused', includesSubagents: false },
      { id: 'purged', includesSubagents: true },
    ],
    subagents: Object.entries({ child: 'existing', orphan: 'missing', grandchild: 'orphan', purging: 'purged' }),
  })
  expect(plan).toEqual({ missingIds: ['missing'], leftoverIds: ['missing', 'reused', 'purged'], orphanIds: ['orphan'] })
})

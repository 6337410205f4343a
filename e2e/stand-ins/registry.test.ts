import { expect, onTestFinished } from 'vitest'
import { REGISTRY } from '../../src/host/traces/registry.ts'
import { getReceiptLine, purge } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import { openSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

createTest(RELEASES[2])(
  'a trace that is added to the registry shows in preview, receipt and sweep',
  async ({ later }) => {
    const { id } = (await openSession(later, 'Bookmarked')).agent
    const bookmarks = new Set([id, 'long gone'])
    REGISTRY.push(() => ({
      kind: 'bookmarks',
      stage: 'stores',
      listOwners: async () => bookmarks,
      find: async ({ ids }) => [...ids.intersection(bookmarks)].map((sessionId) => ({ sessionId, key: '', bytes: 7 })),
      erase: async (found) => found.forEach(({ sessionId }) => bookmarks.delete(sessionId)),
    }))
    onTestFinished(() => void REGISTRY.pop())
    const line = { kind: 'bookmarks', count: 1, bytes: 7 }

    expect((await later.route('/preview', { sessionIds: [id] })).result.sessions[0].traces).toContainEqual(line)
    expect(getReceiptLine(await purge(later, id), 'bookmarks')).toEqual({ ...line, status: 'removed' })
    expect((await later.route('/sweep', { dryRun: false })).result).toMatchObject({
      leftovers: [{ sessionId: 'long gone', kinds: ['bookmarks'] }],
      byKind: { bookmarks: 1 },
    })
    expect(bookmarks.size).toBe(0)
  },
)

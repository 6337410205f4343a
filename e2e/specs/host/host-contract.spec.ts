import { join } from 'node:path'
import { defineHostContractTests } from '../../contracts/every-release.ts'
import { test as base, expect } from '../../fixtures.ts'
import { archive, chat, fork } from '../../harness/sessions.ts'
import {
  buildFinishedJobSteps,
  leaveStaleCopy,
  buildLongOutputCommand,
  makeWorkingSession,
  createPluginConfigPatch,
  createSearchIndexPatch,
} from '../../helpers.ts'

async function createRealHost(dsh) {
  await dsh.start()
  return {
    dsh,
    make: (marker) => makeWorkingSession(dsh, marker),
    fork: (id) => fork(dsh, id),
    archive: (id) => archive(dsh, id),
    unsupportedKinds: ['schedules', 'worktree'],
    async addExtras(id, state) {
      dsh.patch = [
        createSearchIndexPatch(join(dsh.home, 'search.sqlite')),
        createPluginConfigPatch({ searchBudgetMs: 60_000 }),
      ]
      await dsh.restart(() => leaveStaleCopy(dsh, 'session_projcache'))
      await dsh.rpc('session.search', { query: 'prompt' })
      if (state === 'closed') return
      await chat(dsh, id, { steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('NEVER-READ')) })
    },
    closeAll: () => dsh.restart(),
    async startTurn(id) {
      await chat(dsh, id, { steps: [{ hang: true }], wait: false })
      await expect.poll(() => dsh.model.open.size).toBe(1)
    },
    isOpen: (id) => dsh.evaluate((ctx, key) => ctx.get('agents').get(key) !== undefined, id),
    getPreset: async (id) =>
      (await dsh.rpc('session.list')).items.find(({ sessionId }) => sessionId === id).agentPreset,
  }
}

const test = base.extend({ host: async ({ stoppedDsh }, use) => use(await createRealHost(stoppedDsh)) })

test.describe('the real DSH', () => defineHostContractTests(test, expect))

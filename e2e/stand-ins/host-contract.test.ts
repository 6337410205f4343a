import { describe, expect } from 'vitest'
import { defineHostContractTests } from '../contracts/every-release.ts'
import { leaveStaleCopy } from '../helpers.ts'
import { createTest } from './fixtures.ts'
import * as later from './later-sessions.ts'
import { RELEASES } from './releases.ts'

function createHost(dsh) {
  const { agents, workspaceRegistry } = dsh.services
  return {
    dsh,
    make: (marker) => later.makeWorkingSession(dsh, marker),
    async fork(id) {
      const seed = agents.get(id).session.snapshotEvents()
      const meta = { cwd: dsh.project, isSeeded: true }
      const { agent, dispose } = await agents.create({
        sessionId: 'fork',
        seed,
        inheritedEventCount: seed.length,
        meta,
      })
      await dispose()
      return agent.id
    },
    archive: (id) => workspaceRegistry.archiveSession(id),
    unsupportedKinds: ['search-index'],
    // Its spill file doesn't repeat the notice.
    logOnlyKinds: ['command-output'],
    async addExtras(id, state) {
      const { session } = agents.get(id)
      session.append('plugin:worktree/created', { path: dsh.project })
      await dsh.flushSession(session)
      leaveStaleCopy(dsh, 'workspace')
      if (state === 'closed') return dsh.closeAllSessions()
      dsh.services.fileUploads.stagedFiles.set(session, new Map([['r', later.storeUpload(dsh, 'file', 'Never sent')]]))
      const output = { spillPaths: [later.writeOutput(dsh, 'Still printing')] }
      dsh.loop.jobs.push({ id: 'bash-1', owner: id, status: 'running', output })
    },
    closeAll: dsh.closeAllSessions,
    startTurn: (id) => (agents.get(id).status = 'running'),
    isOpen: (id) => agents.get(id) !== undefined,
    getPreset: async (id) =>
      (await dsh.readSession(id)).events.findLast(({ type }) => type === 'agent-preset/selected').data.agentPreset,
  }
}

for (const release of RELEASES) {
  const test = createTest(release).extend({ host: ({ later: dsh }, use) => use(createHost(dsh)) })
  describe(`a stand-in for ${release.name}`, () => defineHostContractTests(test, expect))
}

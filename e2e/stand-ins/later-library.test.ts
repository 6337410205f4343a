// Search, reading and copies on later releases. These tests run on real storage packages and stand-ins.
import { writeFileSync } from 'node:fs'
import { expect } from 'vitest'
import { getStorePath } from '../harness/disk.ts'
import { createTest } from './fixtures.ts'
import { appendPrompt, makeWorkingSession, openSession } from './later-sessions.ts'
import { RELEASES } from './releases.ts'

for (const release of RELEASES) {
  createTest(release)(`on ${release.name}, a search covers the stores that DSH no longer opens`, async ({ later }) => {
    const searchSessions = async () => (await later.route('/search', { text: 'valparaiso' })).result
    const sessionId = await makeWorkingSession(later, 'VALPARAISO')
    const snippets = ['title', 'note', 'title'].map((speaker) => ({ speaker }))
    expect(await searchSessions()).toMatchObject({ sessions: [{ sessionId, snippets }], unread: [] })
    const { passages } = (await later.route('/read', { sessionId })).result
    expect(passages.at(-1)).toMatchObject({ speaker: 'tool-output', tool: 'bash' })

    writeFileSync(getStorePath(later, 'message_feedback'), '{ torn')
    expect((await searchSessions()).unread).toMatchObject([{ path: getStorePath(later, 'message_feedback') }])
  })
}

createTest(RELEASES[2])('a fork that names no parent is found by its first message', async ({ later }) => {
  const openWithMessage = async (title, id, meta) => {
    const { agent } = await openSession(later, title, meta)
    appendPrompt(agent.session, [], id)
    return agent.id
  }
  const source = await openWithMessage('Source', 'first')
  const fork = await openWithMessage('Fork', 'first', { isSeeded: true })
  await openWithMessage('Unrelated', 'another')
  await later.closeAllSessions()
  await later.route('/continue', { sessionId: source, presetId: 'minimal' })
  const listCopies = async (id) => {
    const [{ copies }] = (await later.route('/preview', { sessionIds: [id], copies: true })).result.sessions
    return copies.map(({ title, how }) => `${title}: ${how}`).toSorted()
  }

  expect(await listCopies(source)).toEqual(['Fork: fork', 'Source: continued'])
  expect(await listCopies(fork)).toEqual(['Source: relative', 'Source: source'])
})

import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Dsh } from './dsh.ts'
import { shell, subagent } from './model.ts'
import { archive, fork, leaveFeedback, makeSession, png, getProjectPath } from './sessions.ts'

/** Made up, and of no service. */
export const SAMPLE_KEY = 'sk-demo-4f9a27c1e8b3'

export const LARGE_SESSION = 'Profile the slow import'

/** The key ends up in a chat, in its fork, and in an archived chat's tool output. */
export async function makeSessionsWithKey(dsh: Dsh): Promise<void> {
  const pasted = await makeSession(dsh, {
    workspace: 'shop',
    title: 'Set up payments',
    prompt: `Here is our key: ${SAMPLE_KEY}. Why does the charge fail?`,
    steps: [{ stream: 'The amount must be in cents. Also, keep that key out of chats.' }],
  })
  await dsh.rpc('session.rename', { sessionId: await fork(dsh, pasted), title: 'Payments, with refunds' })

  await writeFile(join(getProjectPath(dsh, 'shop'), 'settings.env'), `PORT=8080\nPAYMENT_KEY=${SAMPLE_KEY}\n`)
  const printed = await makeSession(dsh, {
    workspace: 'shop',
    title: 'Why is the port wrong?',
    prompt: 'The server starts on the wrong port.',
    steps: [shell('cat settings.env'), { say: 'The settings file sets it to 8080.' }],
  })
  await archive(dsh, printed)
}

/** Its log is small. The 40 MB that its command printed lie in DSH's temp directory. */
export const makeLargeSession = (dsh: Dsh): Promise<string> =>
  makeSession(dsh, {
    workspace: 'blog',
    title: LARGE_SESSION,
    prompt: 'Run the import with tracing on.',
    steps: [
      shell(
        `node -e "console.log('trace: looked up one more author by name'.padEnd(399, '.').concat('\\n').repeat(1e5))"`,
      ),
      { say: 'It looks up the author again for every post. Cache that.' },
    ],
  })

/** A few sessions like a real user's, in two workspaces. Returns the id of the one with the most to delete. */
export async function makeSampleSessions(dsh: Dsh): Promise<string> {
  const makeOneTurnSession = (workspace: string, title: string, prompt: string, reply: string) =>
    makeSession(dsh, { workspace, title, prompt, steps: [{ say: reply }] })

  await makeOneTurnSession(
    'blog',
    'Draft the launch post',
    'Outline a launch post.',
    'Lead with the problem, then show the fix.',
  )
  await archive(
    dsh,
    await makeOneTurnSession('blog', 'Scratch: feed dates', 'Which date format does RSS use?', 'RFC 822.'),
  )
  await archive(
    dsh,
    await makeOneTurnSession('shop', 'Scratch: postcode regex', 'Match a five-digit postcode.', '`^\\d{5}$`'),
  )
  await archive(
    dsh,
    await makeOneTurnSession('shop', 'Upgrade to Node 24', 'Can we move to Node 24?', 'Yes: nothing blocks it.'),
  )
  await makeOneTurnSession(
    'shop',
    '整理订单导出脚本',
    '导出脚本太慢了，怎么改？',
    '改成分批读取，并为订单日期加上索引。',
  )

  await makeLargeSession(dsh)
  await makeSessionsWithKey(dsh)

  const delegated = 'Find where the cart total is rounded.'
  dsh.model.script(delegated, [{ say: 'It is rounded for each line, and again for the total.' }])
  const checkout = await makeSession(dsh, {
    workspace: 'shop',
    title: 'Fix the flaky checkout test',
    prompt: 'The checkout test fails now and then. Here is a screenshot.',
    images: [png('screenshot')],
    steps: [
      shell(`node -e "for (let n = 1; n <= 9000; n++) console.log('ok ' + n + ' - checkout keeps the cart total')"`),
      subagent(delegated),
      { say: 'The total is rounded twice. Rounding once, at the end, fixes the test.' },
    ],
  })
  await leaveFeedback(dsh, checkout, 'Found it quickly.')

  const plan = await makeOneTurnSession(
    'shop',
    'Plan the search rewrite',
    'How should we rebuild search?',
    'Start with the index.',
  )
  await dsh.rpc('session.rename', { sessionId: await fork(dsh, plan), title: 'Search rewrite, with SQLite' })
  return checkout
}

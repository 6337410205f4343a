import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Dsh } from './harness/dsh.ts'
import { addExamples, makeTemplateHome } from './harness/install.ts'
import { makeSampleSessions, SAMPLE_KEY } from './harness/sample-sessions.ts'

const exit = Promise.withResolvers<void>()
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => exit.resolve())

const tempDirectory = await mkdtemp(join(tmpdir(), 'purge-demo-'))
let dsh: Dsh | undefined
try {
  dsh = await Dsh.create(await makeTemplateHome(tempDirectory))
  if (process.argv.includes('--examples')) await addExamples(dsh.home)
  await dsh.start()
  await makeSampleSessions(dsh)
  console.log(`
A throwaway DSH is running at ${dsh.url}
Right-click a session in the sidebar to delete it, move it to the trash, or open the session manager. There, try this:
  - Search for ${SAMPLE_KEY}, a pasted key that three sessions hold. Select them all, and delete them.
  - Sort by "Largest first" to find the session that holds 40 MB of command output.
Its files are in ${dsh.root}. Ctrl+C stops it and removes them.`)
  await exit.promise
} finally {
  await dsh?.dispose()
  await rm(tempDirectory, { recursive: true, force: true, maxRetries: 10 })
}

// Temp files with no direct reference to a session. Each is deleted, or listed in the receipt.
import { existsSync, linkSync, mkdirSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { listFiles, searchDisk } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { makeSession, png } from '../../harness/sessions.ts'
import {
  buildFinishedJobSteps,
  listKeptPaths,
  getReceiptLine,
  buildLongOutputCommand,
  listOutputFiles,
  purge,
  waitForRecovery,
  writeFixture,
} from '../../helpers.ts'

test("a job's late output is reported after a restart, and a later run's is not", async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: [bash(`${buildLongOutputCommand('LATE')}; exec sleep 600`, true)] })
  await expect.poll(() => listOutputFiles(dsh)).toHaveLength(1)
  const [late] = listOutputFiles(dsh)
  await dsh.restart()
  await makeSession(dsh, { steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('ANOTHER')) })
  // A file's birth time can't be set, so DSH is told that both were made an hour later.
  await dsh.evaluate(async () => {
    const { default: fs } = await import('node:fs')
    const { lstatSync } = fs
    fs.lstatSync = (path, options) => {
      const stats = lstatSync(path, options)
      if (stats && path.endsWith('-stdout.log')) stats.birthtimeMs += 3_600_000
      return stats
    }
    ;(await import('node:module')).syncBuiltinESMExports()
  })

  expect(listKeptPaths(await purge(dsh, id), 'command-output')).toEqual([['owner-unknown', late]])

  expect(listOutputFiles(dsh)).toHaveLength(2)
})

test('spill and output in an earlier temp directory go too', async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: [bash(buildLongOutputCommand('MOVED-TEMP'))] })
  dsh.env = { TMPDIR: join(dsh.root, 'new-tmp') }
  await dsh.restart(() => mkdirSync(dsh.env.TMPDIR))
  expect(searchDisk(dsh, 'MOVED-TEMP').filter((path) => path.startsWith('tmp'))).toHaveLength(2)

  const reply = await purge(dsh, id)

  expect([getReceiptLine(reply, 'spill').count, getReceiptLine(reply, 'command-output').count]).toEqual([1, 1])
  expect(searchDisk(dsh, 'MOVED-TEMP')).toEqual([])
})

for (const [kind, directory] of [
  ['command-output', 'dsh-subprocess-'],
  ['spill', 'dsh-spill-'],
]) {
  test(`an unreadable ${kind} directory is reported, keeps no log, and is finished later`, async ({ dsh }) => {
    const id = await makeSession(dsh, { title: 'LOCKED-OUT', steps: [bash(buildLongOutputCommand('LOCKED-OUT'))] })
    await dsh.restart()
    const file = listFiles(dsh.tmp).find((path) => path.includes(directory))
    await dsh.injectFault({ code: 'EACCES', calls: ['lstat', 'open', 'readdir'], path: `${dirname(file)}/` })

    const reply = await purge(dsh, id)

    expect(getReceiptLine(reply, kind).kept).toMatchObject([{ reason: 'unchecked', cause: { errno: 'EACCES' } }])
    expect(searchDisk(dsh, 'LOCKED-OUT').filter((path) => path.startsWith('home'))).toEqual([])
    await dsh.restart()
    await waitForRecovery(dsh)
    expect(searchDisk(dsh, 'LOCKED-OUT')).toEqual([])
  })
}

test("an output directory that can't be listed is reported, if a job may have written there", async ({ dsh }) => {
  const id = await makeSession(dsh, {
    title: 'UNLISTED',
    steps: buildFinishedJobSteps(dsh, buildLongOutputCommand('x')),
  })
  await dsh.restart()
  const directory = dirname(listOutputFiles(dsh)[0])
  await dsh.injectFault({ code: 'EACCES', calls: ['readdir'], path: directory })

  expect(listKeptPaths(await purge(dsh, id), 'command-output')).toEqual([['unchecked', directory]])

  expect(searchDisk(dsh, 'UNLISTED')).toEqual([])
})

test('an upload that was cut short goes if it is part of one of its own, and is otherwise reported', async ({
  dsh,
}) => {
  const stageUpload = (contents) =>
    writeFixture(join(dsh.home, 'attachments', 'v1', 'tmp', crypto.randomUUID()), contents)
  const older = stageUpload('From before the session')
  const image = png('CUT-SHORT')
  const id = await makeSession(dsh, { images: [image] })
  const [stored] = searchDisk(dsh, 'CUT-SHORT')
  const [part, unknown] = [stageUpload(image.subarray(0, -5)), stageUpload(png('NEVER-SENT'))]
  linkSync(join(dsh.root, stored), join(dirname(part), crypto.randomUUID()))
  const resized = writeFixture(
    join(dsh.home, 'attachments/v1/request-images/ab', `abc.${crypto.randomUUID()}.tmp`),
    image,
  )
  for (const path of [older, part, unknown, resized]) utimesSync(path, 1, 1)
  await dsh.restart()

  const reply = await purge(dsh, id)

  expect(searchDisk(dsh, 'CUT-SHORT')).toEqual([])
  expect(listKeptPaths(reply, 'attachments')).toEqual([['owner-unknown', unknown]])
  expect([older, unknown].map(existsSync)).toEqual([true, true])
})

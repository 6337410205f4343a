// Faults are injected at Node's file system calls, inside the real DSH.
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { listFiles, searchDisk, getSessionDirectory } from '../../harness/disk.ts'
import { bash } from '../../harness/model.ts'
import { makeSession } from '../../harness/sessions.ts'
import {
  getReceiptLine,
  listSessionIds,
  buildLongOutputCommand,
  makeWorkingSession,
  purge,
  waitForRecovery,
  readSessionState,
  writeFixture,
} from '../../helpers.ts'

test("a full disk doesn't stop the first delete in a new home", async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'FIRST-RUN' })
  await dsh.injectFault({ code: 'ENOSPC', calls: ['mkdir', 'writeFile'] })
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'FIRST-RUN')).toEqual([])
})

test("a log that can't be read is unlinked all the same", async ({ dsh }) => {
  const id = await makeSession(dsh, { title: 'NOT-READABLE' })
  await dsh.restart()
  await dsh.injectFault({ code: 'EACCES', calls: ['open'], path: `${id}/session.jsonl` })

  const reply = await purge(dsh, id)

  expect(getReceiptLine(reply, 'attachments').kept).toMatchObject([{ reason: 'log-damaged' }])
  expect([reply.status, searchDisk(dsh, 'NOT-READABLE')]).toEqual([200, []])
})

test("Finder's metadata files keep no directory", async ({ dsh }) => {
  const id = await makeSession(dsh, { steps: [bash(buildLongOutputCommand('LITTERED'))] })
  const spillDirectory = dirname(listFiles(dsh.tmp).find((path) => path.includes('dsh-spill-')))
  const directories = [spillDirectory, getSessionDirectory(dsh, id), dirname(getSessionDirectory(dsh, id))]
  for (const directory of directories) writeFixture(join(directory, '.DS_Store'), 'Finder')

  expect((await purge(dsh, id)).result.residualPaths).toEqual([])

  expect(directories.filter(existsSync)).toEqual([])
})

test('a temp directory that Windows gives no native real path for stops no delete', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'RAM-DISK')
  await dsh.evaluate(async () => {
    const { realpathSync } = await import('node:fs')
    realpathSync.native = () => {
      throw Object.assign(new Error('EISDIR: illegal operation on a directory, realpath'), { code: 'EISDIR' })
    }
  })
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'RAM-DISK')).toEqual([])
})

test('a purge works where rmSync does nothing, as on some Node releases for Windows', async ({ dsh }) => {
  const id = await makeWorkingSession(dsh, 'NO-RM-SYNC')
  await dsh.evaluate(async () => {
    const { default: fs } = await import('node:fs')
    fs.rmSync = () => {}
    ;(await import('node:module')).syncBuiltinESMExports()
  })
  expect(await purge(dsh, id)).toMatchObject({ status: 200 })
  expect(searchDisk(dsh, 'NO-RM-SYNC')).toEqual([])
})

test.describe("a directory that can't be renamed, as in a lower layer of overlayfs,", () => {
  /** Renaming the directory itself fails, and with `everything` so does renaming a file in it. */
  const refuseRenames = (dsh, id, everything = false) =>
    dsh.evaluate(
      async (_ctx, [name, all]) => {
        const { default: fs } = await import('node:fs')
        const { renameSync } = fs
        fs.renameSync = (from, to) => {
          const isRefused = all ? from.includes(name) && !from.includes('.session-purge') : from.endsWith(name)
          if (!isRefused) return renameSync(from, to)
          throw Object.assign(new Error('EXDEV: cross-device link not permitted'), { code: 'EXDEV', path: from })
        }
        ;(await import('node:module')).syncBuiltinESMExports()
      },
      [basename(getSessionDirectory(dsh, id)), everything],
    )

  test('goes, even from another device', async ({ dsh }) => {
    for (const everything of [false, true]) {
      const id = await makeWorkingSession(dsh, 'LOWER-LAYER')
      writeFixture(join(getSessionDirectory(dsh, id), 'nested', 'file'), 'LOWER-LAYER')
      await refuseRenames(dsh, id, everything)
      expect(await purge(dsh, id)).toMatchObject({ status: 200 })
      expect([...searchDisk(dsh, 'LOWER-LAYER'), ...searchDisk(dsh, id)]).toEqual([])
    }
  })

  for (const code of ['SIGKILL', 'ENOSPC']) {
    test(`is whole or gone after ${code} at any step of its move`, async ({ dsh }) => {
      const endings = new Set()
      await makeSession(dsh)
      for (let skip = 0; skip < 6; skip++) {
        const marker = `STEP-${skip}`
        const id = await makeSession(dsh, { title: marker })
        writeFixture(join(getSessionDirectory(dsh, id), 'second-file'), marker)
        const before = readSessionState(dsh, id, marker)
        await dsh.injectFault({ code, path: id, skip, times: 1 })
        await refuseRenames(dsh, id)

        await purge(dsh, id).catch(() => {})
        await dsh.restart()
        await waitForRecovery(dsh)

        const isListed = (await listSessionIds(dsh)).includes(id)
        if (isListed) expect(readSessionState(dsh, id, marker), marker).toEqual(before)
        else expect([...searchDisk(dsh, marker), ...searchDisk(dsh, id)], marker).toEqual([])
        endings.add(isListed)
      }
      expect(endings.size).toBe(2)
    })
  }
})

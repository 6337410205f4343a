// One corrupt zstd frame must hide nothing that the other frames of its log hold.
import { writeFileSync } from 'node:fs'
import { expect, test } from '../../fixtures.ts'
import { runCommandJson } from '../../harness/command.ts'
import { getLogPath, readFrames, searchDisk, splitFrames } from '../../harness/disk.ts'
import { subagent } from '../../harness/model.ts'
import { chat, listSessions, makeSession, png } from '../../harness/sessions.ts'
import { hashAllData } from '../../helpers.ts'

function corruptFrame(log, frameIndex) {
  const frames = splitFrames(log)
  frames[frameIndex][frames[frameIndex].length - 1] ^= 0xff
  writeFileSync(log, Buffer.concat(frames))
}

test('a subagent with a corrupt second frame is deleted with its parent', async ({ dsh }) => {
  const parentId = await makeSession(dsh, { steps: [subagent('CHILD prompt')] })
  const { sessionId: childId } = (await listSessions(dsh)).find(({ origin }) => origin === 'subagent')
  await dsh.stop()
  corruptFrame(getLogPath(dsh, childId), 1)

  expect(await runCommandJson(dsh, ['delete', parentId, '--yes'])).toMatchObject({ exit: 0 })

  expect([...searchDisk(dsh, childId), ...searchDisk(dsh, 'CHILD')]).toEqual([])
})

test('the frames around a corrupt one are searched and shown once, and their images are deleted', async ({ dsh }) => {
  const id = await makeSession(dsh, { prompt: 'BEFORE the damage', images: [png('BEFORE')] })
  await chat(dsh, id, { prompt: 'The middle turn', steps: [{ stream: 'A reply that is LOST in part' }] })
  await chat(dsh, id, { prompt: 'AFTER the damage' })
  await dsh.stop()
  const log = getLogPath(dsh, id)
  corruptFrame(
    log,
    readFrames(log).findLastIndex((frame) => frame.includes('LOST')),
  )

  for (const text of ['BEFORE the damage', 'AFTER the damage']) {
    const { result: found } = await runCommandJson(dsh, ['search', text])
    expect(found).toMatchObject({ sessions: [{ sessionId: id }], unread: [{ path: log }] })
  }
  const { result: shown } = await runCommandJson(dsh, ['show', id])
  const prompts = shown.passages.filter(({ speaker }) => speaker === 'person').map(({ text }) => text)
  expect(prompts).toEqual(['BEFORE the damage', 'The middle turn', 'AFTER the damage'])

  await runCommandJson(dsh, ['delete', id, '--yes'])
  expect(searchDisk(dsh, 'BEFORE')).toEqual([])
})

test.describe('doctor reports a healthy log that it could not check, and moves nothing', () => {
  const failDshDecoder = `
    import { registerHooks } from 'node:module'
    registerHooks({
      load(url, context, nextLoad) {
        const loaded = nextLoad(url, context)
        if (!url.includes('/dsh-session-persistence-jsonl/')) return loaded
        return { ...loaded, source: String(loaded.source).replace('!== ZSTD_MAGIC', '=== ZSTD_MAGIC') }
      },
    })`
  const failDshRead = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { readFile } = fs.promises
    fs.promises.readFile = async (path, ...rest) => {
      if (!String(path).endsWith('.zstd')) return readFile(path, ...rest)
      throw Object.assign(new Error('EMFILE: too many open files'), { code: 'EMFILE' })
    }
    syncBuiltinESMExports()`

  for (const [name, options] of Object.entries({
    'the disk fails to read it': { fault: { code: 'EIO', calls: ['open'], path: 'session.jsonl' } },
    "DSH's reader runs out of file descriptors": { before: failDshRead },
    "DSH's decoder does not work on this Node": { before: failDshDecoder },
  })) {
    test(`when ${name}`, async ({ dsh }) => {
      const id = await makeSession(dsh)
      await dsh.stop()
      const before = hashAllData(dsh)

      const { exit, result } = await runCommandJson(dsh, ['doctor', '--move-to', 'rescued', '--yes'], options)

      expect(hashAllData(dsh)).toEqual(before)
      expect(result).toMatchObject({
        findings: [],
        moved: [],
        unchecked: [{ sessionId: id, path: getLogPath(dsh, id) }],
      })
      expect(exit).toBe(3)
    })
  }
})

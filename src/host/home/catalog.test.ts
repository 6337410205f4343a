// Changes that another process makes on disk must be detected, whatever is cached.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { openHome } from './home.ts'
import { statSessionFiles } from './session-files.ts'

const toJsonLine = (record) => `${JSON.stringify(record)}\n`
const createHeaderLine = (id) => toJsonLine({ type: 'session', version: 0, id, createdAt: 1 })
const createTitleLine = (text) => toJsonLine({ type: 'session/title', seq: 0, time: 1, data: { title: text } })

/** A home with session `a`, old enough to be cacheable, and read once to fill the caches. */
async function createCachedHome(prepare = () => {}) {
  const sessions = mkdtempSync(join(tmpdir(), 'purge-catalog-'))
  onTestFinished(() => rmSync(sessions, { recursive: true }))
  const writeLog = (project, id, text = createHeaderLine(id), name = 'session.jsonl') => {
    mkdirSync(join(sessions, project, id), { recursive: true })
    writeFileSync(join(sessions, project, id, name), text)
  }
  writeLog('one', 'a')
  prepare(writeLog)
  await setTimeout(150)
  const home = openHome({ sessions })
  const [directory] = (await home.catalog.takeSnapshot()).getDirectories('a')
  await home.digests.read(directory)
  const listIds = async () => [...(await home.catalog.takeSnapshot()).ids]
  return { ...home, writeLog, directory, listIds }
}

test('a new session is detected', async () => {
  const { writeLog, listIds } = await createCachedHome()
  writeLog('one', 'b')
  expect(await listIds()).toEqual(['a', 'b'])
})

test('a session in a new project is detected', async () => {
  const { writeLog, listIds } = await createCachedHome()
  writeLog('two', 'b')
  expect(await listIds()).toEqual(['a', 'b'])
})

test('a session that was removed is detected', async () => {
  const { directory, listIds } = await createCachedHome()
  rmSync(directory.path, { recursive: true })
  expect(await listIds()).toEqual([])
})

test('a header that was not written yet is detected', async () => {
  const { catalog, writeLog } = await createCachedHome((writeInitialLog) => writeInitialLog('one', 'b', ''))
  writeLog('one', 'b')
  expect((await catalog.takeSnapshot()).getHeader('b')).toMatchObject({ id: 'b' })
})

test('a log that has grown is detected', async () => {
  const { digests, directory } = await createCachedHome()
  appendFileSync(join(directory.path, 'session.jsonl'), createTitleLine('Later'))
  expect(statSessionFiles(directory).bytes).toBe((createHeaderLine('a') + createTitleLine('Later')).length)
  expect(digests.getCached(directory, statSessionFiles(directory).generations)).toBeUndefined()
  expect(await digests.read(directory)).toMatchObject({ title: 'Later' })
})

test('a new generation of a log is detected', async () => {
  const { digests, directory, writeLog } = await createCachedHome()
  writeLog('one', 'a', createHeaderLine('a') + createTitleLine('Upgraded'), 'session.v2.jsonl')
  expect(statSessionFiles(directory).log.path).toBe(join(directory.path, 'session.v2.jsonl'))
  expect(await digests.read(directory)).toMatchObject({ title: 'Upgraded' })
})

test('a new file in a subdirectory of a session is detected', async () => {
  const { directory, writeLog } = await createCachedHome((writeInitialLog) =>
    writeInitialLog('one', join('a', 'inner'), '', 'first'),
  )
  writeLog('one', join('a', 'inner'), '12345', 'second')
  expect(statSessionFiles(directory).bytes).toBe(createHeaderLine('a').length + 5)
})

import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { StatCache } from './stat-cache.ts'

const fileSystem = vi.hoisted(() => ({ type: undefined }))
const [EXT4, FAT] = [0xef53, 0x4d44]

// Mock `statfs`, so that the tests don't depend on the temp directory's file system.
vi.mock('node:fs', async (importOriginal) => ({
  ...(await importOriginal()),
  statfsSync: () => ({ type: fileSystem.type }),
}))
afterEach(() => vi.restoreAllMocks())

async function createCacheableDirectory(type = EXT4) {
  fileSystem.type = type
  const root = mkdtempSync(join(tmpdir(), 'purge-stat-cache-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const [directory, other, link] = ['directory', 'other', 'link'].map((name) => join(root, name))
  for (const path of [directory, other]) mkdirSync(path)
  writeFileSync(join(directory, 'a'), '')
  writeFileSync(join(other, 'b'), '')
  symlinkSync(directory, link, 'junction')
  utimesSync(directory, 1000, 1000)
  await setTimeout(150)
  return { directory, other, link }
}

function countReadsInTwoGets(path) {
  const read = vi.fn(readdirSync)
  const listing = new StatCache(path, read)
  expect([listing.get(), listing.get()]).toEqual([['a'], ['a']])
  return read.mock.calls.length
}

test.runIf(process.platform === 'linux')('a directory that has not changed is listed once', async () => {
  expect(countReadsInTwoGets((await createCacheableDirectory()).directory)).toBe(1)
})

test('detects a change even if mtime is restored', async () => {
  const { directory } = await createCacheableDirectory()
  const listing = new StatCache(directory, (path) => readdirSync(path))
  listing.get()
  writeFileSync(join(directory, 'b'), '')
  utimesSync(directory, 1000, 1000)
  expect(listing.get()).toEqual(['a', 'b'])
})

test('detects a removed directory, and another one renamed to its path', async () => {
  const { directory, other } = await createCacheableDirectory()
  const listing = new StatCache(directory, (path) => readdirSync(path))
  listing.get()
  rmSync(directory, { recursive: true })
  expect(() => listing.get()).toThrow('ENOENT')
  renameSync(other, directory)
  expect(listing.get()).toEqual(['b'])
})

test('nothing is cached through a link, or on a file system that has unreliable timestamps', async () => {
  expect(countReadsInTwoGets((await createCacheableDirectory()).link)).toBe(2)
  expect(countReadsInTwoGets((await createCacheableDirectory(FAT)).directory)).toBe(2)
})

test.each([
  ['within the timestamp resolution', 5],
  ['in the future', -60_000],
])('nothing is cached for a directory that last changed %s', async (_when, age) => {
  const { directory } = await createCacheableDirectory()
  vi.spyOn(Date, 'now').mockReturnValue(statSync(directory).ctimeMs + age)
  expect(countReadsInTwoGets(directory)).toBe(2)
})

// Helpers for tests of homes with several profiles, roots or temp directories.
import { cpSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { listFiles, type Directories } from './disk.ts'
import type { Dsh } from './dsh.ts'
import { getProfileDirectory } from './install.ts'

export const getRecordDirectory = ({ home }: Directories) => join(home, 'session-purge', 'instances')

export function listRecordPaths(directories: Directories): string[] {
  const directory = getRecordDirectory(directories)
  const names = existsSync(directory) ? readdirSync(directory) : []
  return names.filter((name) => name.endsWith('.json')).map((name) => join(directory, name))
}

export const readRecords = (directories: Directories) =>
  listRecordPaths(directories).flatMap((path) => {
    try {
      return JSON.parse(readFileSync(path, 'utf8'))
    } catch (error) {
      if (existsSync(path)) throw error
      return [] // It was pruned since it was listed.
    }
  })

export const getPid = (dsh: Dsh) => dsh.evaluate(() => process.pid)

/** DSH prints its URL before the plugin has written the record of that run. */
export async function waitForRecord(dsh: Dsh) {
  const pid = await getPid(dsh)
  const findRecord = () => readRecords(dsh).find((record) => record.process.pid === pid)
  await expect.poll(findRecord, { intervals: [20] }).toBeDefined()
  return findRecord()
}

export const createRootPatch = (root: string) => ({ id: 'session-persistence-jsonl', config: { root } })

/** Adds a copy of the `web` profile, whose own patch file sets another sessions root. */
export function addProfile({ home }: Directories, name: string, root: string): void {
  const directory = join(home, 'profiles', name)
  cpSync(getProfileDirectory(home), directory, { recursive: true, verbatimSymlinks: true })
  const patchFile = join(directory, 'cordis.patch.yml')
  writeFileSync(patchFile, `${readFileSync(patchFile, 'utf8')}- ${JSON.stringify(createRootPatch(root))}\n`)
}

export const listTempFiles = ({ tmp }: Directories) =>
  listFiles(tmp).filter((path) => /dsh-(spill|subprocess)-/.test(path))

/** Stray files are offered only after an hour without a change. */
export function backdateFiles(paths: string[]): void {
  for (const path of paths) utimesSync(path, 1, 1)
}

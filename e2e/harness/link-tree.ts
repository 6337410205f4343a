import { linkSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { listFiles } from './disk.ts'

/** Replaces `to` with hard links to the files in `from`. Unlike copies, they keep their creation times. */
export function linkTree(from: string, to: string): string {
  rmSync(to, { recursive: true, force: true })
  for (const file of listFiles(from)) {
    const link = join(to, relative(from, file))
    mkdirSync(dirname(link), { recursive: true })
    linkSync(file, link)
  }
  return to
}

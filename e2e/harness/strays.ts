import { createHash } from 'node:crypto'
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Directories } from './disk.ts'
import { makePng } from './png.ts'

/** An old upload that no log names, as a tool that removes only a session's directory leaves one. Returns its path. */
export function writeStrayUpload({ home }: Directories, text: string): string {
  const image = makePng(text)
  const hash = createHash('sha256').update(image).digest('hex')
  const directory = join(home, 'attachments/v1/objects', hash.slice(0, 2))
  mkdirSync(directory, { recursive: true })
  writeFileSync(join(directory, hash), image)
  const lastWeek = new Date(Date.now() - 7 * 86_400_000)
  utimesSync(join(directory, hash), lastWeek, lastWeek)
  return join(directory, hash)
}

// Moves damaged sessions out of the home, for `doctor --move-to`.
import { createHash } from 'node:crypto'
import { createReadStream, statSync } from 'node:fs'
import { cp, mkdtemp, open, readlink, rename } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { MoveResult } from '../../protocol/home.ts'
import type { Paths } from '../home/layout.ts'
import { describeError, getErrno, RequestError, StepError, toRequestError } from '../util/errors.ts'
import {
  copyOwners,
  isInside,
  listNames,
  makeDirectory,
  removePath,
  statPath,
  syncDirectory,
  trySetOwner,
} from '../util/files.ts'

/** `destination` must be a real path, with symlinks resolved. */
export function assertOutsideHome(destination: string, { home, sessions }: Paths): void {
  if (![home, sessions].some((directory) => isInside(destination, directory))) return
  throw new RequestError('invalid-field', "--move-to must be outside DSH's home and its sessions.", {
    path: destination,
  })
}

async function computeFingerprint(path: string): Promise<string> {
  const stats = statPath(path)
  if (stats?.isSymbolicLink()) return readlink(path)
  const hash = createHash('sha256')
  if (!stats?.isDirectory()) await pipeline(createReadStream(path), hash)
  else
    for (const name of listNames(path).toSorted())
      hash.update(`${name}\0${await computeFingerprint(join(path, name))}\0`)
  return hash.digest('hex')
}

async function syncTree(path: string): Promise<void> {
  const stats = statPath(path)
  if (stats?.isFile()) {
    const file = await open(path, process.platform === 'win32' ? 'r+' : 'r')
    await file.sync().finally(() => file.close())
  } else if (stats?.isDirectory()) {
    for (const name of listNames(path)) await syncTree(join(path, name))
    await syncDirectory(path)
  }
}

/** Across devices, deletes `from` only after the copy has been synced to disk and verified against it. */
async function movePath(from: string, to: string): Promise<void> {
  makeDirectory(dirname(to))
  try {
    return await rename(from, to)
  } catch (error) {
    if (getErrno(error) !== 'EXDEV') throw error
  }
  await cp(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true })
  copyOwners(from, to)
  await syncTree(dirname(to))
  if ((await computeFingerprint(from)) !== (await computeFingerprint(to)))
    throw new StepError('The copy differs from the source.', to)
  await removePath(from)
}

/**
 * Moves `sources` into a new directory under `destination`, so that nothing is overwritten. Relative paths are
 * preserved, so that the user can move them back.
 */
export async function moveOutOfHome(sources: string[], destination: string, paths: Paths): Promise<MoveResult[]> {
  const createBatchDirectory = async () => {
    const owner = statSync(paths.home)
    makeDirectory(destination, owner)
    const directory = await mkdtemp(join(destination, 'dsh-moved-'))
    trySetOwner(directory, owner)
    return directory
  }
  const batchDirectory = await createBatchDirectory().catch((error: unknown) =>
    Promise.reject(toRequestError('commit-failed', error)),
  )
  const moves: MoveResult[] = []
  for (const from of sources) {
    const to = join(batchDirectory, 'sessions', relative(paths.sessions, from))
    moves.push({ from, to, fault: await movePath(from, to).then(() => undefined, describeError) })
  }
  return moves
}

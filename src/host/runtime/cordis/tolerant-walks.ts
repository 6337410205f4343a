// DSH walks every session directory to list sessions, and also to open one. It never deletes a directory or a log
// itself, so the whole call fails if one is deleted during the walk. No event signals a walk, so a purge can't wait for
// it to end. This patch makes the walk skip a missing path, as if it had been deleted before the walk began.
import { getErrno } from '../../util/errors.ts'
import { peekService } from './probes.ts'
import type { Context, Persistence } from './shapes.ts'

/** The methods of the walk, each with its result for an empty directory or an empty log. */
const ENOENT_FALLBACKS = { listSessionDirs: [], readFirstZstdLine: undefined, readFirstLine: undefined }

type WalkMethodName = keyof typeof ENOENT_FALLBACKS

/** Makes the method `name` return its fallback on ENOENT. Returns a function that restores the original. */
function patchWalkMethod(persistence: Persistence, name: WalkMethodName): () => void {
  const originalMethod = persistence[name]
  if (!originalMethod) return () => {}
  persistence[name] = async function (...args) {
    try {
      return await originalMethod.apply(this, args)
    } catch (error) {
      if (getErrno(error) !== 'ENOENT') throw error
      return ENOENT_FALLBACKS[name]
    }
  }
  return () => {
    persistence[name] = originalMethod
  }
}

export function patchDirectoryWalks(ctx: Context): void {
  ctx.inject(['sessionPersistence'], (scope) => {
    const persistence = peekService(scope, 'sessionPersistence')
    if (!persistence) return
    for (const name of Object.keys(ENOENT_FALLBACKS) as WalkMethodName[])
      scope.effect(() => patchWalkMethod(persistence, name))
  })
}

import type { RemovedFiles } from '../../protocol/usage.ts'
import { eraseTrace } from '../purge/erase.ts'
import { findStrayFiles, prepareStrayScan } from '../queries/stray-files.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { ReferenceIndex } from '../sessions/references.ts'
import { statPath } from '../util/files.ts'

/** Removes those of `paths` that are still stray files. Every other path is reported in `kept`, and is not touched. */
export async function removeStrayFiles(
  dsh: HomeAndStores,
  paths: string[],
  signal: AbortSignal,
): Promise<RemovedFiles> {
  using references = new ReferenceIndex(dsh, signal)
  const remainingPaths = new Set(paths)
  const scan = await prepareStrayScan(dsh, references, signal, (path) => remainingPaths.has(path))
  const strayFiles = scan.error ? [] : await findStrayFiles(scan)
  const results =
    strayFiles.length > 0 ? await Promise.all(scan.traces.map((trace) => eraseTrace(trace, scan.scope))) : []
  const errorsByPath = new Map(results.flat().map((result) => [result.key, result.fault]))

  const removed = strayFiles.filter(({ path }) => !statPath(path))
  for (const { path } of removed) remainingPaths.delete(path)
  const kept = [...remainingPaths].map((path): RemovedFiles['kept'][number] => {
    const error = errorsByPath.get(path) ?? errorsByPath.get(undefined) ?? scan.error ?? references.error
    if (error) return { ...error, path, reason: 'failed' }
    return { path, reason: 'not-stray', message: 'The path is not, or is no longer, an unreferenced file.' }
  })
  return { removed, kept }
}

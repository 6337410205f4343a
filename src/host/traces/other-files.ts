import { join, relative, sep } from 'node:path'
import { searchForIds } from '../home/id-search.ts'
import { listNames, resolveRealPath } from '../util/files.ts'
import { type Finding, listOwnedIds, type Scope, type Trace, type TraceContext } from './trace.ts'

/** Above this number of unsearched paths, the home directory is reported in their place. */
const MAX_UNSEARCHED_PATHS = 20

/**
 * Paths in the sessions root that are not sessions: loose files, and directories that DSH wouldn't list, such as
 * copies.
 */
function listNonSessionPaths({ families: { snapshot }, ids }: Scope): string[] {
  const directories = snapshot.directories.filter(
    ({ id, header }) => id === undefined || (header?.id !== id && !ids.has(id)),
  )
  return [...snapshot.looseFiles, ...directories.map(({ path }) => path)]
}

/**
 * Report-only: every path in the home that no other trace covers and that contains the session's id. It may belong to
 * another plugin or to an unknown DSH release, so it is not erased.
 */
export const createOtherFilesTrace = ({
  home: { paths },
  listCoveredPaths,
  readOtherSessions,
}: TraceContext): Trace => ({
  kind: 'other-files',
  stage: 'after-stores',

  async find(scope) {
    const ids = listOwnedIds(scope)
    const [sessionId, ...coOwnerIds] = ids
    if (sessionId === undefined) return []
    const topDirectories = [paths.home, ...(paths.storages.startsWith(paths.home + sep) ? [] : [paths.storages])]
    const searchRoots = [
      ...topDirectories.flatMap((directory) => listNames(directory).map((name) => join(directory, name))),
      ...listNonSessionPaths(scope),
    ]
    // Like this root's logs, other roots' logs are not searched. A session there with one of the ids is reported.
    const { home: otherSessions } = await readOtherSessions()
    const otherRoots = otherSessions.roots.map((root) => join(paths.home, relative(resolveRealPath(paths.home), root)))
    const { idsByPath: naming, unsearchedPaths: unsearched } = await searchForIds(
      ids,
      searchRoots,
      new Set([...listCoveredPaths(), ...otherRoots]),
    )
    for (const id of ids) {
      const directory = otherSessions.findDirectory(id)
      if (directory) naming.set(directory.path, new Set([id]))
    }

    const buildPathFields = (path: string) => ({ key: path, paths: [path], bytes: 0 })
    const matchFindings = [...naming].flatMap(([path, matchedIds]) =>
      [...matchedIds].map((id): Finding => ({
        ...buildPathFields(path),
        sessionId: id,
        kept: { reason: 'unrecognised' },
      })),
    )
    const unsearchedFindings = (unsearched.length > MAX_UNSEARCHED_PATHS ? [paths.home] : unsearched).map(
      (path): Finding => ({
        ...buildPathFields(path),
        sessionId,
        coOwnerIds,
        kept: { reason: 'unsearched' },
      }),
    )
    return [...matchFindings, ...unsearchedFindings]
  },
})

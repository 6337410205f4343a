// The traces of resources that a session's tools create: plugins, document drafts, temp directories and git worktrees.
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { hashSha256 } from '../home/layout.ts'
import { getBirthTime, isWithin } from '../home/temp-directory.ts'
import type { DynamicPlugin } from '../runtime/runtime.ts'
import { getPathSize, listNames, listNamesIfExists, readIfExists, removePath, statPath } from '../util/files.ts'
import { eraseEach, type Finding, type Subject, type Trace, type TraceContext } from './trace.ts'

const TEMP_DIRECTORIES_KIND = 'temp-folders'

/** The plugins that a session wrote under the `cordis` preset. They live in DSH's memory, and outlive their session. */
export const createMadePluginsTrace = ({ stores }: TraceContext): Trace<Finding & { plugin: DynamicPlugin }> => ({
  kind: 'made-plugins',
  stage: 'stores',

  listOwners: async () => stores.listDynamicPlugins().map(({ sessionId }) => sessionId),

  find: async ({ ids, ownsId }) =>
    stores
      .listDynamicPlugins()
      .filter(({ sessionId }) => ids.has(sessionId) && ownsId(sessionId))
      .map((plugin) => ({ plugin, sessionId: plugin.sessionId, key: plugin.id, bytes: 0 })),

  erase: (findings) => eraseEach(findings, ({ plugin }) => plugin.remove()),
})

/** The drafts that the office tools of later releases keep for a session, in a directory named by its id's hash. */
export function createDocumentsTrace({ home }: TraceContext): Trace {
  const getOutputDirectory = () => join(home.paths.home, 'office-kit', 'outputs')
  return {
    kind: 'documents',
    stage: 'stores',
    isKeyedById: true,
    listCoveredPaths: () => [getOutputDirectory()],

    async find({ ids, ownsId }) {
      const names = new Set(listNamesIfExists(getOutputDirectory()))
      return (names.size > 0 ? [...ids] : []).flatMap((sessionId) => {
        const name = `session-${hashSha256(sessionId).slice(0, 24)}`
        const path = join(getOutputDirectory(), name)
        return names.has(name) && ownsId(sessionId)
          ? { sessionId, key: path, paths: [path], bytes: getPathSize(path) }
          : []
      })
    },

    erase: (findings) => eraseEach(findings, ({ key }) => removePath(key)),
  }
}

const buildPathFinding = (sessionId: string, path: string): Finding => ({
  sessionId,
  key: path,
  paths: [path],
  bytes: getPathSize(path),
})

/**
 * Scratch directories in the temp directory: the one that the Windows sandbox gives each session, and the copies of
 * project files that later releases make for a turn's diffs. Only DSH's memory records their owners.
 */
export function createTempDirectoriesTrace({ stores, getTempDirectory }: TraceContext): Trace {
  const listSandboxes = (id: string) => stores.listSandboxDirectories().filter(({ sessionId }) => sessionId === id)

  /** A claim is untrusted text from a file, so each path is validated again. */
  function listOwnedDirectories({ id, claims }: Subject): string[] {
    const refs = claims.filter((claim) => claim.kind === TEMP_DIRECTORIES_KIND).map(({ ref }) => ref)
    const paths = [...refs, ...listSandboxes(id).map(({ path }) => path)]
    const realPaths = paths.flatMap((path) => readIfExists(() => realpathSync(path)) ?? [])
    return [...new Set(realPaths)].filter((path) => getTempDirectory().scratchDirectories.has(path))
  }

  /** Non-empty directories left by an earlier, killed DSH process. Their owners were recorded only in its memory. */
  function listAbandonedDirectories(): { path: string; birthTime: number }[] {
    return [...getTempDirectory().scratchDirectories].flatMap((path) => {
      const stats = statPath(path)
      const birthTime = stats ? getBirthTime(stats) : Infinity
      return birthTime < performance.timeOrigin && listNames(path).length > 0 ? { path, birthTime } : []
    })
  }

  return {
    kind: TEMP_DIRECTORIES_KIND,
    stage: 'stores',

    findClaimsInMemory: ({ id }) => listSandboxes(id).map(({ path }) => ({ kind: TEMP_DIRECTORIES_KIND, ref: path })),

    async find({ subjects, ownsId }) {
      if (getTempDirectory().scratchDirectories.size === 0) return []
      const abandonedDirectories = listAbandonedDirectories()
      return subjects.flatMap((subject) => {
        const { id, createdAt = Infinity, evidence } = subject
        const ownedPaths = ownsId(id) ? listOwnedDirectories(subject) : []
        const possiblyOwned = abandonedDirectories.filter(
          ({ path, birthTime }) =>
            !ownedPaths.includes(path) && isWithin(birthTime, { from: createdAt, to: evidence.writtenAt }),
        )
        return [
          ...ownedPaths.map((path) => buildPathFinding(id, path)),
          ...possiblyOwned.map(({ path }): Finding => ({
            ...buildPathFinding(id, path),
            kept: { reason: 'owner-unknown' },
          })),
        ]
      })
    },

    erase: (findings) =>
      eraseEach(findings, ({ sessionId, key }) => {
        for (const sandbox of listSandboxes(sessionId)) sandbox.revoke()
        return removePath(key)
      }),
  }
}

/** A git worktree is among the user's own files, so it is only reported. */
export const createWorktreeTrace = (): Trace => ({
  kind: 'worktree',
  stage: 'log',
  find: async ({ subjects }) =>
    subjects.flatMap(({ id: sessionId, evidence }) =>
      [...evidence.worktrees].map((path) => {
        return { sessionId, key: path, bytes: 0, paths: [path], kept: { reason: 'outside-dsh' } }
      }),
    ),
})

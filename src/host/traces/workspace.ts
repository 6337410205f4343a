// The traces of how a session is organised: DSH's workspace registry, and the plugin's own marks.
import { getMarkPath, getPluginDirectory, listMarkedIds, MARK_KINDS, readMark } from '../home/marks.ts'
import {
  buildMembership,
  getWorkspaceFile,
  type Membership,
  readWorkspaceFile,
  removeFromWorkspaceFile,
} from '../home/stores/membership.ts'
import { excludeAll } from '../util/collections.ts'
import { getPathSize, removePath } from '../util/files.ts'
import { eraseEach, type Finding, type Trace, type TraceContext } from './trace.ts'

interface WorkspaceFinding extends Finding {
  /** A second DSH wrote it to the workspace file, so it is not in this process's memory. */
  isOnlyOnDisk: boolean
}

/** A workspace membership has the documented part name `seat`, and its key is the workspace id. */
function buildFindings(
  { archived, workspaceBySessionId, pinned }: Membership,
  isOnlyOnDisk: boolean,
): WorkspaceFinding[] {
  const buildMarkFinding = (part: 'archive-mark' | 'pin', sessionId: string): WorkspaceFinding => {
    return { sessionId, key: part, part, bytes: 0, requiredCapability: 'restore', isOnlyOnDisk }
  }
  return [
    ...[...archived].map((sessionId) => buildMarkFinding('archive-mark', sessionId)),
    ...[...workspaceBySessionId].map(([sessionId, { id }]): WorkspaceFinding => ({
      sessionId,
      key: id,
      part: 'seat',
      bytes: 0,
      requiredCapability: 'workspace',
      isOnlyOnDisk,
    })),
    ...[...pinned].map((sessionId) => buildMarkFinding('pin', sessionId)),
  ]
}

const subtractMembership = ({ archived, workspaceBySessionId, pinned }: Membership, other: Membership): Membership => ({
  archived: excludeAll(archived, other.archived),
  workspaceBySessionId: new Map(
    [...workspaceBySessionId].filter(([sessionId, { id }]) => other.workspaceBySessionId.get(sessionId)?.id !== id),
  ),
  pinned: excludeAll(pinned, other.pinned),
})

const getSessionIds = (findings: Finding[]) => new Set(findings.map(({ sessionId }) => sessionId))

/** The session's archive mark, workspace membership and pin. */
export function createWorkspaceTrace({
  home: { paths },
  stores: { workspaces },
}: TraceContext): Trace<WorkspaceFinding> {
  async function findMemberships(ids?: ReadonlySet<string>): Promise<WorkspaceFinding[]> {
    const onDisk = buildMembership(await readWorkspaceFile(paths), ids)
    const inMemory = await workspaces.getMembership(ids)
    return [...buildFindings(inMemory, false), ...buildFindings(subtractMembership(onDisk, inMemory), true)]
  }

  return {
    kind: 'workspace',
    stage: 'stores',
    isKeyedById: true,
    parts: ['archive-mark', 'seat', 'pin'],
    listCoveredPaths: () => [getWorkspaceFile(paths)],

    listOwners: async () => getSessionIds(await findMemberships()),

    find: async ({ ids, ownsId }) => (await findMemberships(ids)).filter(({ sessionId }) => ownsId(sessionId)),

    async erase(findings) {
      const { memberships, marks, onDisk } = Object.groupBy(findings, ({ part, isOnlyOnDisk }) =>
        isOnlyOnDisk ? 'onDisk' : part === 'seat' ? 'memberships' : 'marks',
      )
      if (memberships) await workspaces.detachSessions(getSessionIds(memberships))
      if (marks) await workspaces.clearArchiveAndPins(getSessionIds(marks))
      if (onDisk) await workspaces.runExclusively(() => removeFromWorkspaceFile(paths, getSessionIds(onDisk)))
    },
  }
}

/** The plugin's marks, which record that a session is in the trash, is kept, or was restored. */
export const createMarksTrace = ({ home: { paths } }: TraceContext): Trace => ({
  kind: 'marks',
  stage: 'stores',
  isKeyedById: true,
  listCoveredPaths: () => [getPluginDirectory(paths)],

  listOwners: async () => MARK_KINDS.flatMap((kind) => listMarkedIds(paths, kind)),

  find: async ({ ids, ownsId }) =>
    MARK_KINDS.flatMap((kind) =>
      listMarkedIds(paths, kind).flatMap((sessionId): Finding | [] => {
        const mark = ids.has(sessionId) ? readMark(paths, kind, sessionId) : undefined
        const createdAt = typeof mark === 'object' ? mark.createdAt : undefined
        if (!mark || !ownsId(sessionId, createdAt)) return []
        const path = getMarkPath(paths, kind, sessionId)
        return { sessionId, createdAt, key: path, paths: [path], bytes: getPathSize(path) }
      }),
    ),

  erase: (findings) => eraseEach(findings, ({ key }) => removePath(key)),
})

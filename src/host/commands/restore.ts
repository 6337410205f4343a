import { existsSync } from 'node:fs'
import type { Results } from '../../protocol/results.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { FamilyIndex, getIds } from '../sessions/families.ts'
import type { TrashStore } from '../sessions/trash-store.ts'
import { throwUnreadable } from '../util/errors.ts'
import { mapConcurrently } from '../util/scheduling.ts'

/**
 * Takes sessions out of the trash and the archive, and ignores those in neither. With `undo`, it reverses only the move
 * to the trash, so a session that was archived before the move stays archived.
 */
export async function restoreSessions(
  dsh: Dsh,
  trash: TrashStore,
  sessionIds: string[],
  undo: boolean,
): Promise<Results['restore']> {
  const { workspaces } = dsh.stores
  const { restore: capabilityError } = await dsh.getCapabilityErrors()
  if (capabilityError) throw capabilityError
  await workspaces.assertArchiveCurrent().catch(throwUnreadable)
  const families = await FamilyIndex.read(dsh)
  const members = families.getExistingMembers(new Set(sessionIds))
  const { archived } = await workspaces.getMembership(new Set(getIds(members)))

  const archiveIndexes = await trash.getArchiveIndexes()
  const sessions = await mapConcurrently([...archived], async (id) => {
    const family = families.getFamily(id)
    return { id, member: family[0], mark: await trash.readValidMark(family, archiveIndexes) }
  })
  const untrashed = sessions.filter(({ mark }) => mark)
  const restored = undo ? untrashed.filter(({ mark }) => !mark?.wasArchived) : sessions
  if (undo) await trash.markKept(untrashed.filter(({ mark }) => mark?.wasKept).map(({ member }) => member))
  // Remove the trash marks before unarchiving, so that a kill cannot leave a stale mark.
  await trash.markRestored((undo ? untrashed : sessions).map(({ member }) => member))
  if (restored.length > 0) await workspaces.unarchive(new Set(getIds(restored)))
  await workspaces.pin(new Set(getIds(restored.filter(({ mark }) => mark?.wasPinned))))

  const missingDirectories = restored.flatMap(({ id: sessionId, member }) => {
    const path = member.header?.cwd
    return path === undefined || existsSync(path) ? [] : { sessionId, path }
  })
  return {
    sessionIds: getIds(members),
    restored: getIds(restored),
    untrashed: getIds(untrashed),
    missingFolders: missingDirectories,
  }
}

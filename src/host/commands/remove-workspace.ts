import type { RowReader } from '../queries/list.ts'
import type { Dsh } from '../runtime/runtime.ts'
import { sessionExists, FamilyIndex } from '../sessions/families.ts'
import { RequestError } from '../util/errors.ts'

/** Removes a workspace from DSH's list, unless it has a session that is not blank. Its directory is not touched. */
export async function removeWorkspace(dsh: Dsh, rowReader: RowReader, workspaceId: string): Promise<boolean> {
  const { workspaceBySessionId } = await dsh.stores.workspaces.getMembership()
  const families = await FamilyIndex.read(dsh)
  const members = [...workspaceBySessionId]
    .filter(([, { id }]) => id === workspaceId)
    .map(([id]) => families.getMember(id))
  if (!members.every(sessionExists)) families.snapshot.assertComplete()
  const remainingRows = await rowReader.readRows(members.filter(sessionExists), families)
  if (!remainingRows.every(({ blank }) => blank))
    throw new RequestError('workspace-in-use', 'The workspace still has sessions.')
  return dsh.stores.workspaces.remove(workspaceId)
}

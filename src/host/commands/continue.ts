import type { Results } from '../../protocol/results.ts'
import type { Dsh, SessionHistory } from '../runtime/runtime.ts'
import { createNotFoundError, FamilyIndex, isSubagent, sessionExists } from '../sessions/families.ts'
import { RequestError, throwUnreadable, reportUnexpected } from '../util/errors.ts'

const endsMidTurn = ({ events }: SessionHistory) =>
  events.findLast(({ type }) => type === 'turn/start' || type === 'turn/end')?.type === 'turn/start'

/**
 * Creates session `sessionId` from the whole history of `sourceId`, with preset `presetId`. The source is only read.
 */
export async function continueSession(
  dsh: Dsh,
  { sourceId, presetId, sessionId }: { sourceId: string; presetId: string; sessionId: string },
): Promise<Results['continue']> {
  const { presets, stores } = dsh
  const { continue: capabilityError } = await dsh.getCapabilityErrors()
  if (capabilityError) throw capabilityError
  const source = (await FamilyIndex.read(dsh)).getMember(sourceId)
  if (!sessionExists(source) || isSubagent(source.header)) throw createNotFoundError()
  const preset = (await presets.list())?.find(({ id }) => id === presetId)
  if (!preset) throw new RequestError('unknown-preset', 'No preset has this id.')
  if (preset.broken) throw new RequestError('broken-preset', 'That preset fails to load.')

  const history = await presets.readHistory(sourceId).catch(throwUnreadable)
  if (endsMidTurn(history)) {
    throw new RequestError('session-active', 'The session is in the middle of a turn.', {
      activity: [{ kind: 'turn' }],
    })
  }
  const workspace = (await stores.workspaces.getMembership(new Set([sourceId]))).workspaceBySessionId.get(sourceId)
  let workspaceAttached = false
  // Attach it while it is still open: for a closed session, DSH first reads the header of every session.
  await presets.createSessionFromHistory(history, sessionId, presetId, async () => {
    if (!workspace) return
    await stores.workspaces.attachSession(sessionId, workspace).then(() => (workspaceAttached = true), reportUnexpected)
  })
  return { sessionId, workspaceAttached }
}

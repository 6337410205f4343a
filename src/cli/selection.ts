import { isAbsolute } from 'node:path'
import { type OfflineHome, resolveTypedPath } from '../host/offline.ts'
import { ProblemError } from '../protocol/errors.ts'
import type { SessionRow, Workspace } from '../protocol/results.ts'
import { isExempt, isUnusedFor } from '../protocol/selection.ts'
import type { SessionService } from '../protocol/service.ts'

/** A session must match every filter that is set. */
export interface Filters {
  unusedDays?: number
  workspace?: string
  archived?: boolean
}

export interface ListedSession extends SessionRow {
  workspace: Workspace | null
}

export const hasFilter = ({ unusedDays, workspace, archived }: Filters): boolean =>
  unusedDays !== undefined || workspace !== undefined || archived === true

/** A headless run has no workspace, only the directory that it ran in. */
export const getProjectPath = ({ workspace, folder: directory }: ListedSession): string | null =>
  workspace?.path ?? directory

function filterByWorkspace(sessions: ListedSession[], typedPath: string): ListedSession[] {
  const expectedPath = resolveTypedPath(typedPath)
  const isExpected = (path: string | null) => {
    try {
      return path !== null && isAbsolute(path) && resolveTypedPath(path) === expectedPath
    } catch {
      return path === expectedPath // Another project's directory may be inaccessible.
    }
  }
  const matching = [...Map.groupBy(sessions, getProjectPath)].flatMap(([path, group]) =>
    isExpected(path) ? group : [],
  )
  if (matching.length > 0) return matching
  throw new ProblemError({ code: 'session-not-found', message: 'No session ran in that folder.', path: expectedPath })
}

/** Newest first. Subagents are counted in their parents' rows, and are not listed. */
export async function selectSessions(service: SessionService, filters: Filters = {}): Promise<ListedSession[]> {
  const groups = await service.list({ scope: 'all', blanks: 'true' })
  const all = groups.flatMap(({ workspace, sessions }) => sessions.map((row) => ({ ...row, workspace })))
  const { unusedDays } = filters
  const now = Date.now()
  return (filters.workspace === undefined ? all : filterByWorkspace(all, filters.workspace))
    .filter(
      (row) => (row.archived || !filters.archived) && (unusedDays === undefined || isUnusedFor(row, unusedDays, now)),
    )
    .sort((a, b) => b.lastUsedAt - a.lastUsedAt)
}

/** Splits the sessions that match `filters` into those to delete and those that an exemption skips. */
export async function selectForDeletion(home: OfflineHome, filters: Filters) {
  const unreached = home.unreached.find(({ kinds }) => kinds.includes('workspace'))
  if (unreached) {
    const message = `${unreached.reason} So there is no telling what is archived, pinned or scheduled. Delete by id instead.`
    throw new ProblemError({ code: 'invalid-config', message })
  }
  const sessions = await selectSessions(home.service, filters)
  const sessionIds = sessions.filter((row) => !isExempt(row)).map(({ sessionId }) => sessionId)
  return { sessionIds, skipped: sessions.filter(isExempt) }
}

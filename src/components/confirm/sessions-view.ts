import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import type { Fault } from '../../protocol/receipt.ts'
import type { SessionPreview } from '../../protocol/results.ts'
import { isRunning } from '../common/outcomes.ts'
import { renderPath } from '../text/failures.ts'
import { formatDateTime, formatList, formatNumber, getTitle } from '../text/format.ts'

/** Falls back to `sessionId` for a session that doesn't exist. */
const getDisplayName = (session: SessionPreview) =>
  session.exists || session.title ? getTitle(session) : session.sessionId

export const renderWorkspacePrefix = ({ workspace }: Pick<SessionPreview, 'workspace'>) =>
  workspace ? html`<bdi>${workspace.title}</bdi> · ` : nothing

export const renderStatusLabels = (session: Pick<SessionPreview, 'archived' | 'activity' | 'dueAt' | 'kept'>) => [
  session.archived ? ` · ${session.dueAt === null ? msg('Archived') : msg('In the trash')}` : nothing,
  session.kept ? ` · ${msg('Kept')}` : nothing,
  isRunning(session) ? html` · <span class="danger">${msg('Running')}</span>` : nothing,
]

/** Titles are not unique, so each item also has the workspace and the last use. */
function renderSessionItem(session: SessionPreview, note: unknown) {
  return html`<li>
    <bdi class="title">${getDisplayName(session)}</bdi>
    <p class="muted">
      ${session.lastUsedAt === null ? nothing : [renderWorkspacePrefix(session), formatDateTime(session.lastUsedAt)]}${note}
    </p>
  </li>`
}

/** The list scrolls and is never truncated: the user must see the exact set. */
const renderSessionList = (items: unknown[], label: string) =>
  html`<ul class="titles" part="titles" tabindex="0" aria-label=${label}>
    ${items}
  </ul>`

/** Lists processed sessions, each with the path from `getFault` if there is one. */
export const renderSessions = (sessions: SessionPreview[], label: string, getFault?: (id: string) => Partial<Fault>) =>
  renderSessionList(
    sessions.map((session) => renderSessionItem(session, renderPath(getFault?.(session.sessionId)))),
    label,
  )

function renderSingleSession(session: SessionPreview) {
  const lastUse = session.lastUsedAt !== null && msg(str`Last used ${formatDateTime(session.lastUsedAt)}`)
  return html`<div class="subject" part="subject">
    <p class="title" dir="auto">${getDisplayName(session)}</p>
    <p class="muted">${renderWorkspacePrefix(session)} ${lastUse || msg('Its conversation is already gone.')}</p>
  </div>`
}

/** The sessions that the user is asked to confirm. */
export function renderSubject(sessions: SessionPreview[], label: string) {
  const [first] = sessions
  if (!first) return nothing
  if (sessions.length === 1) return renderSingleSession(first)
  const archived = sessions.filter((session) => session.archived && session.dueAt === null).length
  const running = sessions.filter(isRunning).length
  const counts = [
    ...(archived > 0 ? [msg(str`${formatNumber(archived)} archived`)] : []),
    ...(running > 0 ? [msg(str`${formatNumber(running)} running`)] : []),
  ]
  const items = sessions.map((session) => renderSessionItem(session, renderStatusLabels(session)))
  return html`<section>
    ${renderSessionList(items, label)}
    ${counts.length > 0 ? html`<p class="muted">${msg(str`Among them: ${formatList(counts)}`)}</p>` : nothing}
  </section>`
}

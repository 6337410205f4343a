import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import { guard } from 'lit/directives/guard.js'
import { live } from 'lit/directives/live.js'
import type { Copy, Progress, SessionPreview } from '../../protocol/results.ts'
import { classifyOutcome, isRunning } from '../common/outcomes.ts'
import type { Failure } from '../contract.ts'
import { getTrashLabel } from '../text/actions.ts'
import { describeStall, renderFailure } from '../text/failures.ts'
import { formatCount, formatDateTime, formatNumber, formatTitleOrCount, getTitle } from '../text/format.ts'
import { getFormatLocale } from '../text/language.ts'
import { describeActivity } from '../text/traces.ts'
import type { DeleteFlow } from './delete-flow.ts'
import type { DialogAction } from './reducer.ts'
import { renderStatusLabels, renderSubject, renderWorkspacePrefix } from './sessions-view.ts'
import {
  canArchive,
  canDismiss,
  canSelectCopy,
  canTrash,
  type DialogState,
  getArchivableSessions,
  getPendingSessions,
  getRequestedSessions,
  getResult,
  getSelectableCopies,
} from './state.ts'
import { describeResult, renderExceptions, renderPreview, renderResult } from './summary-view.ts'

/** Uses `aria-disabled`, because `disabled` would drop the focus. It ignores the second click of a double click. */
export const renderDialogButton = (part: string, label: string, onClick: () => void, isEnabled = true) =>
  html`<button
    part=${part}
    aria-disabled=${!isEnabled}
    @click=${(event: MouseEvent) => isEnabled && event.detail < 2 && onClick()}
  >
    ${label}
  </button>`

/** Each button has a fixed index in the array, so Lit reuses its element and it keeps the focus. */
function renderActions(flow: DeleteFlow) {
  const { state } = flow
  const { phase, trigger } = state
  const renderAction = (part: string, label: string, isEnabled: boolean, type: DialogAction) =>
    renderDialogButton(part, label, () => flow.dispatch({ type }), isEnabled)

  const isAfterDelete = phase === 'reporting' || phase === 'reconciling' || trigger === 'retry'
  const canStop = phase === 'deleting' && state.pendingIds.length > 1
  // "Cancel" implies that nothing changes, so the label is "Close" once a mutation has been sent.
  const isIrrevocable = isAfterDelete || (state.isStalled && phase !== 'previewing') || state.elapsedMs > 0
  const closeButton = renderAction('cancel', isIrrevocable ? msg('Close') : msg('Cancel'), canDismiss(state), 'dismiss')
  const confirmLabel = getPendingSessions(state).some(isRunning) ? msg('Stop and delete') : msg('Delete')
  const hasArchive = flow.offersArchive && !isAfterDelete && canArchive(state)
  const hasTrash = flow.offersTrash && !isAfterDelete && canTrash(state)
  const hasRetry = isAfterDelete && phase !== 'reconciling' && state.pendingIds.length > 0

  return [
    canStop ? renderAction('cancel', msg('Stop'), !state.isStopping, 'stop') : closeButton,
    canStop && state.isStalled ? closeButton : nothing,
    hasArchive ? renderAction('archive', msg('Archive instead'), phase === 'confirming', 'archive') : nothing,
    hasTrash ? renderAction('trash', getTrashLabel(), phase === 'confirming', 'trash') : nothing,
    hasRetry ? renderAction('retry', msg('Retry'), phase === 'reporting', 'retry') : nothing,
    isAfterDelete ? nothing : renderAction('delete', confirmLabel, phase === 'confirming', 'delete'),
  ]
}

function describeDeleting(state: DialogState): string {
  const { done = 0, spared = 0, total = 1 } = state.progress ?? {}
  if (total === 1)
    return getPendingSessions(state).some(isRunning) ? msg('Stopping its work, then deleting…') : msg('Deleting…')
  const verb = state.isStopping ? msg('Stopping…') : msg('Deleting…')
  if (state.isStalled) return verb // The last progress count may be stale.
  const [deleted, totalCount, skippedCount] = [done - spared, total, spared].map(formatNumber)
  const counts =
    spared > 0
      ? msg(str`${deleted} of ${totalCount} deleted, ${skippedCount} kept`)
      : msg(str`${deleted} of ${totalCount} deleted`)
  return `${verb} ${counts}`
}

function describeStep(state: DialogState): string | undefined {
  if (state.phase === 'deleting') return describeDeleting(state)
  if (state.phase === 'reconciling') return msg('Finding out…')
  if (state.phase !== 'previewing' && state.phase !== 'archiving') return undefined
  return state.trigger === 'archive' ? msg('Archiving…') : msg('Checking what would go…')
}

function describeUncertainty({ phase, isStalled, pendingIds }: DialogState): string | undefined {
  if (phase === 'reconciling') {
    return pendingIds.length === 1
      ? msg(
          "DSH's answer was lost, so the session may have been deleted. You can close this, and will be told once DSH is back.",
        )
      : msg(
          "DSH's answer was lost, so these sessions may have been deleted. You can close this, and will be told once DSH is back.",
        )
  }
  if (!isStalled) return undefined
  return phase === 'deleting'
    ? msg("DSH isn't answering. The delete may still go through. You can close this, and will be told how it ends.")
    : describeStall()
}

/** After the last commit, all traces are erased in one step, so the bar becomes indeterminate. */
const renderProgressBar = ({ done, spared, total }: Progress) =>
  html`<progress aria-label=${msg('Deleting')} max=${total} value=${done < total ? done - spared : nothing}></progress>`

/** The current step. It is outside the scrolling body, so it is always visible. */
function renderStatus(state: DialogState) {
  const { phase, progress } = state
  const [step, uncertainty] = [describeStep(state), describeUncertainty(state)]
  return html`<div class="status" part="status">
    <div role="status">${step ? html`<p>${step}</p>` : nothing}</div>
    ${phase === 'deleting' && progress && progress.total > 1 ? renderProgressBar(progress) : nothing}
    ${uncertainty ? html`<p role="alert" class="danger">${uncertainty}</p>` : nothing}
  </div>`
}

const COPY_RELATIONS: Record<Copy['how'], () => string> = {
  fork: () => msg('A fork of it'),
  continued: () => msg('Continued from it'),
  source: () => msg('It was made from this'),
  relative: () => msg('Shares its first messages'),
  quote: () => msg('Quotes it'),
}

function renderCopy(copy: Copy, flow: DeleteFlow) {
  const { state } = flow
  const { sessionId, how, lastUsedAt } = copy
  const handleClick = (event: Event) => {
    const checkbox = event.target as HTMLInputElement
    flow.dispatch({ type: 'copy-toggled', sessionId, isSelected: checkbox.checked })
    checkbox.checked = flow.state.selectedCopyIds.has(sessionId) // The reducer may have rejected the change.
  }
  return html`<li>
    <label>
      <input
        type="checkbox"
        tabindex="0"
        .checked=${live(state.selectedCopyIds.has(sessionId))}
        aria-disabled=${!canSelectCopy(state, copy)}
        @click=${handleClick}
      />
      <span>
        <bdi class="title">${getTitle(copy)}</bdi>
        <span class="muted">
          ${COPY_RELATIONS[how]?.()} ·
          ${renderWorkspacePrefix(copy)}${formatDateTime(lastUsedAt)}${renderStatusLabels(copy)}
        </span>
      </span>
    </label>
  </li>`
}

/** Other sessions that contain the text. Each is deleted only if its checkbox is checked. */
function renderCopies(flow: DeleteFlow) {
  const copies = getSelectableCopies(flow.state)
  if (copies.length === 0) return nothing
  return html`<section part="copies">
    <h3 id="copies">${msg('Its text is also in these sessions')}</h3>
    <p class="muted">${msg('They stay, unless you tick them to delete them too.')}</p>
    <ul class="titles copies" aria-labelledby="copies">
      ${copies.map((copy) => renderCopy(copy, flow))}
    </ul>
  </section>`
}

function getHeading(state: DialogState): string {
  const { phase, pendingIds, sessionIds, outcomes } = state
  if (phase === 'reconciling') return msg('The result is not known yet')
  if (phase !== 'reporting')
    return pendingIds.length === 1
      ? msg('Delete this session?')
      : msg(str`Delete ${formatCount.sessions(pendingIds.length)}?`)
  if (!getResult(state)) return msg('Nothing was deleted')
  const isComplete =
    pendingIds.length === 0 && sessionIds.every((id) => classifyOutcome(outcomes.get(id)) !== 'notDeleted')
  return isComplete ? msg('Deleted') : msg('Not everything was deleted')
}

const renderReconfirmReason = (failure: Failure) =>
  html`<p role="alert" class="problem danger">
    ${failure.code === 'session-changed' ? msg('This session has changed since you were asked. Check it, then choose again.') : renderFailure(failure)}
  </p>`

function renderKeepWarning(sessions: SessionPreview[]) {
  const kept = sessions.filter((session) => session.kept)
  if (kept.length === 0) return nothing
  return html`<p class="danger">
    ${msg(str`You marked ${formatTitleOrCount(kept)} as kept. Deleting overrides that.`)}
  </p>`
}

function renderConfirmation(flow: DeleteFlow) {
  const { state } = flow
  const sessions = getPendingSessions(state)
  const pendingIds = new Set(state.pendingIds)
  const activity = sessions.flatMap((session) => session.activity)
  return html`${renderSubject(getRequestedSessions(state), msg('Sessions to delete'))} ${renderKeepWarning(sessions)}
  ${renderCopies(flow)}
  ${activity.length > 0 ? html`<p class="danger">${msg(str`Still running: ${describeActivity(activity)}. Deleting stops it.`)}</p>` : nothing}
  ${renderExceptions(state, (id) => !pendingIds.has(id))} ${sessions.length > 0 ? renderPreview(state) : nothing}`
}

function renderBody(flow: DeleteFlow) {
  const { state } = flow
  const { phase, trigger, failure, previews, pendingIds, copyScan } = state
  if (phase === 'reporting') return renderResult(state)
  // The previewed `activity` and traces may be stale.
  if (phase === 'reconciling' || (phase === 'previewing' && trigger === 'retry'))
    return renderSubject(
      getPendingSessions(state).map((session) => ({ ...session, activity: [] })),
      msg('Sessions to delete'),
    )
  return html`${failure ? renderReconfirmReason(failure) : nothing}
  ${guard([phase, previews, pendingIds, copyScan, getFormatLocale()], () => renderConfirmation(flow))}`
}

export const renderDialog = (flow: DeleteFlow) =>
  html`<h2 id="heading" part="heading" aria-live="polite"><slot name="heading">${getHeading(flow.state)}</slot></h2>
    ${renderStatus(flow.state)}
    <div id="body" class="body" part="body" tabindex="0" aria-busy=${flow.state.phase === 'previewing'}>
      ${renderBody(flow)}
      <slot></slot>
    </div>
    <div class="footer" part="footer">${renderActions(flow)}</div>`

/** The text of the notice that replaces the dialog's report. */
export const describeNotice = (state: DialogState): string =>
  state.notice === 'archived'
    ? msg(str`Archived ${formatTitleOrCount(getArchivableSessions(state))}.`)
    : describeResult(state)

import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import type { TraceAmount, TraceLine } from '../../protocol/receipt.ts'
import type { Outcome, SessionPreview } from '../../protocol/results.ts'
import {
  classifyOutcome,
  getReceiptLines,
  getRetainedFiles,
  hasRemovedData,
  hasResidualData,
  isExpectedRetention,
} from '../common/outcomes.ts'
import type { Failure } from '../contract.ts'
import { describeFailure, renderFailure, renderPath } from '../text/failures.ts'
import { describeAbsent, formatSize, formatTitleOrCount, joinSentences, sumBy } from '../text/format.ts'
import { describePlannedRetention, describeRetention, renderRetentions, summarizeTraces } from '../text/traces.ts'
import { renderSessions } from './sessions-view.ts'
import { type DialogState, getOutcomes, getPendingSessions } from './state.ts'

const SHAREABLE = new Set(['attachments', 'spill', 'command-output'])

const renderAmounts = (traces: TraceAmount[]) =>
  html`<ul class="amounts">
    ${summarizeTraces(traces).map(({ text, bytes }) => html`<li>${text} <span class="muted">${formatSize(bytes)}</span></li>`)}
  </ul>`

/** One item for each reason: with a size for `shared`, and with paths for the others. */
function renderRetainedFiles(traces: TraceLine[]) {
  const kept = traces.filter(({ kind }) => kind !== 'worktree').flatMap((line) => line.kept ?? [])
  return [...Map.groupBy(kept, ({ reason }) => reason)].map(([reason, group]) => {
    const distinct = [...new Map(group.map((files) => [files.paths.join(), files])).values()]
    const paths = [...new Set(distinct.flatMap((files) => files.paths))]
    if (reason !== 'shared') {
      return html`<li>
        <div>${describePlannedRetention(reason, paths.length)} ${paths.map((path) => renderPath({ path }))}</div>
      </li>`
    }
    const size = formatSize(sumBy(distinct, ({ bytes }) => bytes))
    return html`<li>
      ${describePlannedRetention(
        reason,
        sumBy(distinct, ({ count }) => count),
      )} <span class="muted">${size}</span>
    </li>`
  })
}

function describeScanStatus({ copyScan }: DialogState): string | undefined {
  if (!copyScan) return msg('Looking for sessions that hold a copy…')
  return copyScan.isComplete ? undefined : msg('Any copy in a session that could not be checked')
}

/** The data to delete and to retain. Until the copy scan completes, shareable files count in full. */
export function renderPreview(state: DialogState) {
  const scannedTraces = state.copyScan?.traces
  const traces = scannedTraces ?? getPendingSessions(state).flatMap((session) => session.traces)
  const size = formatSize(sumBy(traces, ({ bytes }) => bytes))
  const mayShare = !scannedTraces && traces.some(({ kind, count }) => SHAREABLE.has(kind) && count > 0)
  // A newly selected copy has no size until the next copy scan.
  const isSizeKnown = scannedTraces !== undefined || state.selectedCopyIds.size === 0
  const scanStatus = describeScanStatus(state)
  return html`<section ?hidden=${traces.every(({ count }) => count === 0)}>
      <h3>
        ${msg('Deleted for good')}
        <span class="muted" ?hidden=${!isSizeKnown}>
          ${mayShare ? msg(str`frees up to ${size}`) : msg(str`frees ${size}`)}
        </span>
      </h3>
      ${renderAmounts(traces)}
    </section>
    <section>
      <h3>${msg('Stays')}</h3>
      <ul class="amounts">
        <li>${msg('Your project files')}</li>
        ${traces.some(({ kind }) => kind === 'worktree') ? html`<li>${msg('The git worktree and its branch')}</li>` : nothing}
        ${renderRetainedFiles(traces)}
        ${mayShare ? html`<li>${msg('Any file that another session uses')}</li>` : nothing}
        ${scanStatus ? html`<li>${scanStatus}</li>` : nothing}
      </ul>
    </section>`
}

const groupSessions = <Key>({ previews }: DialogState, getKey: (session: SessionPreview) => Key) =>
  Map.groupBy(previews.values(), getKey)

/** Summarises the deleted sessions, those not deleted, and the retained data. */
export function describeResult(state: DialogState): string {
  const outcomes = getOutcomes(state)
  const lines = outcomes.flatMap(getReceiptLines)
  const { deleted, cleared, absent, notDeleted } = Object.fromEntries(
    groupSessions(state, ({ sessionId }) => classifyOutcome(state.outcomes.get(sessionId))),
  )
  const size = formatSize(sumBy(lines, ({ bytes }) => bytes))
  const expectedRetentions = Map.groupBy(
    outcomes.flatMap(getRetainedFiles).filter(isExpectedRetention),
    ({ reason }) => reason,
  )
  return joinSentences(
    deleted &&
      (state.hasSizes
        ? msg(str`Deleted ${formatTitleOrCount(deleted)} and freed ${size}.`)
        : msg(str`Deleted ${formatTitleOrCount(deleted)}.`)),
    notDeleted && msg(str`Kept ${formatTitleOrCount(notDeleted)}.`),
    cleared && msg(str`Cleared what was left of ${formatTitleOrCount(cleared)}.`),
    absent && describeAbsent(absent),
    ...[...expectedRetentions].map(([reason, kept]) =>
      describeRetention(reason, new Set(kept.flatMap(({ paths }) => paths)).size),
    ),
    outcomes.some(hasResidualData) && msg('Some data is left.'),
    lines.some(({ status }) => status === 'pending') && msg('Clean-up continues in the background.'),
  )
}

function describeException(outcome: Outcome | undefined): string | undefined {
  if (outcome && outcome.outcome !== 'deleted') return describeFailure(outcome)
  return classifyOutcome(outcome) === 'absent' ? describeFailure({ code: 'session-not-found' }) : undefined
}

/** Sessions that were refused, partly erased or absent, grouped by reason. */
export function renderExceptions(state: DialogState, isIncluded: (id: string) => boolean = () => true) {
  const getFault = (id: string) => state.outcomes.get(id) as Partial<Failure>
  const groups = groupSessions(
    state,
    ({ sessionId }) => isIncluded(sessionId) && describeException(state.outcomes.get(sessionId)),
  )
  return [...groups].map(([reason, sessions]) =>
    reason
      ? html`<section>
          <h3 class="danger">${reason}</h3>
          ${renderSessions(sessions, reason, getFault)}
        </section>`
      : nothing,
  )
}

export function renderResult(state: DialogState) {
  const outcomes = getOutcomes(state)
  const { removed, unprocessed } = Object.fromEntries(
    groupSessions(state, ({ sessionId }) => {
      const outcome = state.outcomes.get(sessionId)
      return !outcome ? 'unprocessed' : hasRemovedData(outcome) ? 'removed' : 'exception'
    }),
  )
  return html`${
    removed
      ? html`<section>
          <h3>${describeResult(state)}</h3>
          ${state.hasSizes ? renderAmounts(outcomes.flatMap(getReceiptLines)) : nothing}
        </section>`
      : nothing
  }
  ${
    state.failure
      ? html`<section>
          <p role="alert" class="danger">${renderFailure(state.failure)}</p>
          ${unprocessed ? renderSessions(unprocessed, msg('Kept sessions')) : nothing}
        </section>`
      : nothing
  }
  ${renderExceptions(state)} ${renderRetentions(outcomes)}
  ${
    removed && state.sessionIds.length > 1
      ? html`<section>
          <h3>${msg('Deleted sessions')}</h3>
          ${renderSessions(removed, msg('Deleted sessions'))}
        </section>`
      : nothing
  }`
}

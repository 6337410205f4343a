import { msg, str } from '@lit/localize'
import { css, html, nothing } from 'lit'
import { state } from 'lit/decorators.js'
import { MAX_DAYS } from '../../protocol/limits.ts'
import type { RulesPreview, SessionRow } from '../../protocol/results.ts'
import type { Rules, RulesState } from '../../protocol/retention.ts'
import { RESTORED_EXEMPTION_DAYS } from '../../protocol/selection.ts'
import { toFailure } from '../common/api.ts'
import { ModalController } from '../common/modal.ts'
import { getIds } from '../common/outcomes.ts'
import type { Failure } from '../contract.ts'
import { renderActionFailure, renderFailure } from '../text/failures.ts'
import {
  describePostponement,
  describeRestore,
  describeRuleMove,
  formatCount,
  formatDate,
  formatDateTime,
  formatNumber,
  getTitle,
  joinSentences,
  toUntitledSessions,
} from '../text/format.ts'
import { getAnnouncementLog, getEventTimes, getMovedIds, omitEvents } from '../trash-notice/announcement-log.ts'
import { featureStyles } from './shared/controls.styles.ts'
import {
  renderAlert,
  renderButton,
  renderCheckbox,
  renderDaysInput,
  renderEmptyState,
  renderLoadFailure,
  renderMutationFailure,
  renderPrompt,
} from './shared/controls.ts'
import { FeatureElement } from './shared/feature.ts'
import type { ManagerNotice } from './shared/mutations.ts'
import { parseDays } from './shared/query.ts'
import type { Feature, SessionStore } from './shared/session-store.ts'
import { renderUnreadableRules } from './trash.ts'

const DEFAULT_UNUSED_DAYS = 90
const SAVE_KEY = Symbol('rules')
const UNDO_KEY = Symbol('undo')

const styles = css`
  .rules {
    gap: 20px;
  }
  .rules label:not([hidden]) {
    display: block;
    padding-block: 4px;
    & [type='checkbox'] {
      margin-inline-end: 6px;
      vertical-align: -2px;
    }
    &.nested {
      margin-inline-start: 24px;
    }
  }
`

/** The form's values. Periods are raw text. */
interface RuleFields {
  movesUnused: boolean
  unusedDays: string
  archivedOnly: boolean
  blanks: boolean
  trashDays: string
}

const toFields = ({ unusedDays, archivedOnly, blanks, trashDays }: Rules): RuleFields => ({
  movesUnused: unusedDays !== null,
  unusedDays: String(unusedDays ?? DEFAULT_UNUSED_DAYS),
  archivedOnly,
  blanks,
  trashDays: String(trashDays),
})

function parsePeriod(text: string): number | undefined {
  const days = parseDays(text)
  return days && days <= MAX_DAYS ? days : undefined
}

/** Returns `undefined` if a period is invalid. */
export function parseRules({ movesUnused, archivedOnly, blanks, ...periods }: RuleFields): Rules | undefined {
  const trashDays = parsePeriod(periods.trashDays)
  const unusedDays = movesUnused ? parsePeriod(periods.unusedDays) : null
  if (trashDays === undefined || unusedDays === undefined) return undefined
  return { trashDays, unusedDays, archivedOnly, blanks }
}

/** Whether `current` moves any session that `confirmed` does not. */
export const movesMoreSessions = (current: RulesPreview, confirmed: RulesPreview): boolean =>
  !new Set(getIds(current.sessions)).isSubsetOf(new Set(getIds(confirmed.sessions)))

/** The list scrolls, and is never truncated. */
function renderAffectedRows(heading: string, rows: Pick<SessionRow, 'title' | 'lastUsedAt'>[], className = '') {
  if (rows.length === 0) return nothing
  return html`<p class=${className}>${heading}</p>
    <ul class="scroller lines" tabindex="0" aria-label=${heading}>
      ${rows.map(
        (row) =>
          html`<li>
            <bdi class="description">${getTitle(row)}</bdi> <span class="size">${formatDate(row.lastUsedAt)}</span>
          </li>`,
      )}
    </ul>`
}

function renderLastRun({ unusedDays, blanks, lastRunAt, lastMove }: RulesState, sessions: SessionStore) {
  const rows = lastMove?.sessionIds.flatMap((id) => sessions.byId.get(id) ?? []) ?? []
  const moveTime = formatDateTime(lastMove?.at ?? 0)
  return html`<section class="stack last-run">
    <p>
      ${unusedDays === null && !blanks ? msg('No rule is on.') : nothing}
      ${lastRunAt === null ? nothing : msg(str`The rules last ran on ${formatDateTime(lastRunAt)}.`)}
      ${lastRunAt !== null && rows.length === 0 ? msg('Nothing that they moved is in the trash.') : nothing}
    </p>
    ${renderAffectedRows(msg(str`In the trash from their run on ${moveTime}:`), rows)}
  </section>`
}

/** The form for the retention rules. It previews their effect before it saves them. */
export class RulesElement extends FeatureElement implements Feature {
  static override styles = [featureStyles, styles]

  /** Only the edited fields, so that the others follow what another tab saves. */
  @state() private edits: Partial<RuleFields> = {}
  @state() private previewRequest: AbortController | undefined
  @state() private previewFailure: Failure | undefined

  readonly #modal = new ModalController<RulesPreview & { hasGrown?: boolean }>(this)

  closeModal(): boolean {
    return this.#modal.close()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#setEdits({})
  }

  /** Also aborts a pending preview, which was for the previous values. */
  #setEdits(edits: Partial<RuleFields>): void {
    this.edits = edits
    this.previewRequest?.abort()
    this.previewRequest = this.previewFailure = undefined
  }

  async #previewRules(rules: Rules): Promise<void> {
    const { signal } = (this.previewRequest = new AbortController())
    this.previewFailure = undefined
    try {
      const preview = await this.context.api.call('rules', { ...rules, dryRun: true }, { signal })
      if (!signal.aborted) this.#modal.open(preview)
    } catch (error) {
      if (!signal.aborted) this.previewFailure = toFailure(error)
    }
    if (!signal.aborted) this.previewRequest = undefined
  }

  /** `confirmed` may be stale, so it previews again, and asks again if the rules now move more sessions. */
  async #saveRules(confirmed: RulesPreview): Promise<void> {
    const { api, sessions, mutations } = this.context
    const { trashDays, unusedDays, archivedOnly, blanks } = confirmed
    const rules = { trashDays, unusedDays, archivedOnly, blanks }
    this.closeModal()
    await mutations.run([SAVE_KEY], async () => {
      const current = await api.call('rules', { ...rules, dryRun: true })
      if (movesMoreSessions(current, confirmed)) {
        this.#modal.open({ ...current, hasGrown: true })
        return undefined
      }
      sessions.rules = await api.call('rules', { ...rules, dryRun: false })
      this.#setEdits({})
      return this.#reportSave(current, sessions.rules)
    })
  }

  /** Reports what the save caused, in place of the page's own notice. */
  #reportSave(before: RulesState, after: RulesState): ManagerNotice {
    const events = omitEvents(after, getEventTimes(before))
    const { postponed } = events
    const movedIds = getMovedIds(events)
    if (this.isConnected && (postponed || movedIds.length > 0)) {
      getAnnouncementLog().markDismissed(events)
      getAnnouncementLog().markShown(events, after)
    }
    const renderText = () =>
      joinSentences(
        msg('The rules are saved.'),
        postponed !== null && describePostponement(postponed.sessionIds.length),
        movedIds.length > 0 && describeRuleMove(movedIds.length),
      )
    return { renderText, action: movedIds.length > 0 ? this.#createUndoAction(movedIds) : undefined }
  }

  #createUndoAction(sessionIds: string[]): ManagerNotice['action'] {
    return { getLabel: () => msg('Undo move'), run: () => this.#undoMove(sessionIds) }
  }

  async #undoMove(sessionIds: string[]): Promise<void> {
    const { api, mutations } = this.context
    await mutations.run([UNDO_KEY], async (emit) => {
      try {
        const { sessionIds: existingIds, untrashed } = await api.call('restore', { sessionIds, undo: true })
        if (untrashed.length > 0) emit('session-purge-restore', { sessionIds: untrashed })
        return { renderText: () => describeRestore(toUntitledSessions(sessionIds), existingIds, untrashed) }
      } catch (error) {
        const failure = toFailure(error)
        emit('session-purge-error', failure)
        return {
          renderText: () => renderActionFailure(failure),
          isError: true,
          action: this.#createUndoAction(sessionIds),
        }
      }
    })
  }

  protected override renderContent() {
    const { context } = this
    const { sessions, mutations } = context
    const failure = sessions.getFailure('rules') ?? this.previewFailure
    if (!sessions.rules) return failure ? renderLoadFailure(failure, context) : renderEmptyState(msg('Loading…'))
    const savedFields = toFields(sessions.rules)
    const fields = { ...savedFields, ...this.edits }
    const rules = parseRules(fields)
    const isDirty = JSON.stringify(fields) !== JSON.stringify(savedFields)
    const isBusy = this.previewRequest !== undefined || mutations.isPending(SAVE_KEY)
    const disabled = isBusy || !rules || !(isDirty || sessions.rules.unreadable)
    return html`${renderUnreadableRules(sessions)}
      <section class="stack rules" aria-busy=${isBusy}>
        ${this.#renderFields(fields)}
        ${rules ? nothing : renderAlert(msg(str`Enter a whole number of days from 1 to ${formatNumber(MAX_DAYS)}.`))}
        ${failure ? renderAlert(renderFailure(failure)) : nothing} ${renderMutationFailure(SAVE_KEY, context)}
        <div class="buttons">
          ${renderButton(msg('Review and save…'), () => rules && this.#previewRules(rules), { disabled })}
          ${isDirty ? renderButton(msg('Discard changes'), () => this.#setEdits({}), { quiet: true }) : nothing}
          <span class="muted" role="status">${isBusy ? msg('Checking what would go…') : nothing}</span>
        </div>
      </section>
      ${renderLastRun(sessions.rules, sessions)} ${this.#renderConfirmation()}`
  }

  #renderFields(fields: RuleFields) {
    const createSetter = (key: keyof RuleFields) => (value: unknown) => this.#setEdits({ ...this.edits, [key]: value })
    const renderToggle = (key: 'movesUnused' | 'archivedOnly' | 'blanks', name?: string) =>
      renderCheckbox(fields[key], createSetter(key), { name })
    const renderPeriod = (key: 'unusedDays' | 'trashDays', name: string) =>
      renderDaysInput(fields[key], parsePeriod(fields[key]) !== undefined, createSetter(key), name)
    const unused = renderPeriod('unusedDays', msg('Days without use'))
    const period = renderPeriod('trashDays', msg('Days in the trash'))
    return html`<div>
        <h3>${msg('Move to the trash automatically')}</h3>
        <label
          >${renderToggle('movesUnused', msg('Unused sessions'))}
          ${msg(html`Sessions not used for ${unused} days`)}</label
        >
        <label class="nested" ?hidden=${!fields.movesUnused}
          >${renderToggle('archivedOnly')} ${msg('Only archived ones')}</label
        >
        <label>${renderToggle('blanks')} ${msg('Blank sessions that are over a day old')}</label>
        <p class="muted">
          ${msg(str`Rules run every hour while DSH does, and opening a session counts as using it. They skip a session that is kept, pinned, running, scheduled, unreadable or restored in the last ${formatCount.days(RESTORED_EXEMPTION_DAYS)}, or that has such a subagent, and one whose git worktree would go.`)}
        </p>
      </div>
      <div>
        <h3>${msg('Trash')}</h3>
        <label>${msg(html`Permanently delete a session after ${period} days there`)}</label>
      </div>`
  }

  #renderConfirmation() {
    const preview = this.#modal.content
    if (!preview) return nothing
    const { sessions, due, hasGrown, trashDays } = preview
    // Only a new period restarts the 24 hours. Otherwise they may have begun already.
    const dueHeading =
      trashDays === this.context.sessions.rules?.trashDays
        ? describePostponement(due.length)
        : msg(str`This permanently deletes ${formatCount.sessions(due.length)} in the trash 24 hours after you save:`)
    const body = html`${hasGrown ? renderAlert(msg('They would now take more than you were shown, so they are not saved yet.')) : nothing}
    ${sessions.length + due.length === 0 ? html`<p>${msg('Nothing would be moved or deleted now.')}</p>` : nothing}
    ${renderAffectedRows(msg(str`This moves ${formatCount.sessions(sessions.length)} to the trash now:`), sessions)}
    ${renderAffectedRows(dueHeading, due, 'danger')}`
    const disabled = this.context.mutations.isPending(SAVE_KEY)
    const saveButton = renderButton(msg('Save'), () => this.#saveRules(preview), { disabled })
    return renderPrompt(msg('Save these rules?'), body, () => this.closeModal(), saveButton)
  }
}

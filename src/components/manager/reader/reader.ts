import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import type { ConversationPage, Passage } from '../../../protocol/conversation.ts'
import { icons } from '../../common/icons.ts'
import { ModalController } from '../../common/modal.ts'
import { formatDateTime, formatNumber, getIsolatedTitle, getTitle } from '../../text/format.ts'
import { createReadTask, getTaskFailure } from '../shared/api-client.ts'
import { featureStyles } from '../shared/controls.styles.ts'
import {
  renderButton,
  renderEmptyState,
  renderLoadFailure,
  renderMutationFailure,
  renderNote,
  renderToasts,
} from '../shared/controls.ts'
import { FeatureElement, type ReaderTarget } from '../shared/feature.ts'
import { getLocation, getSpeakerName, renderBadges } from '../shared/labels.ts'
import type { Feature } from '../shared/session-store.ts'
import { readerStyles } from './reader.styles.ts'

const PREVIEW_LENGTH = 240

/** The `/read` parameter that selects a page. */
type PageCursor = { around?: number } | { before: number } | { after: number }

const toPattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\r?\n/g, '\\r?\\n')

/** Splits `text` so that the odd indexes are matches. `snippet.match` covers a log that stores the text escaped. */
function splitAtMatches(text: string, { searchText, snippet }: ReaderTarget): string[] {
  const patterns = [searchText, snippet?.match].flatMap((variant) => (variant ? toPattern(variant) : []))
  return patterns.length > 0 ? text.split(new RegExp(`(${patterns.join('|')})`, 'iu')) : [text]
}

const renderOmission = (count = 0) =>
  count > 0 ? html`<p class="muted">${msg(str`Characters left out here: ${formatNumber(count)}`)}</p>` : nothing

/** Prompts and replies are always expanded. Other entries are collapsed unless they contain a match. */
function renderEntry(entry: Passage, target: ReaderTarget, isSubagent: boolean) {
  const { at: position, speaker, time, text, tool, omitted } = entry
  const segments = splitAtMatches(text, target)
  const isHit = position === target.snippet?.at
  const speakerName = getSpeakerName(speaker, isSubagent)
  const highlighted = segments.map((segment, index) => (index % 2 ? html`<mark>${segment}</mark>` : segment))
  const body = html`${renderOmission(omitted?.before)}
    <div class="text" dir="auto">${highlighted}</div>
    ${renderOmission(omitted?.after)}`
  if (speaker === 'person' || speaker === 'model') {
    return html`<li class="entry ${speaker} ${isHit ? 'hit' : ''}">
      <p class="speaker muted"><b>${speakerName}</b> ${time === null ? nothing : formatDateTime(time)}</p>
      ${body}
    </li>`
  }
  return html`<li class="entry collapsible ${isHit ? 'hit' : ''}">
    <details ?open=${isHit || segments.length > 1}>
      <summary class="muted">
        <b>${speakerName}</b> ${tool ? html`<bdi class="badge">${tool}</bdi>` : nothing}
        <bdi class="preview" aria-hidden="true">${text.slice(0, PREVIEW_LENGTH)}</bdi>
      </summary>
      ${body}
    </details>
  </li>`
}

/** A match in a title, a note or a spill file has no position in the transcript, so it is shown above it. */
function renderExternalMatch({ snippet }: ReaderTarget) {
  if (snippet?.at !== null) return nothing
  return renderNote(
    html`<p class="muted">${msg(str`Found outside these messages: ${getSpeakerName(snippet.speaker, false)}`)}</p>
      <bdi>${snippet.before}<mark>${snippet.match}</mark>${snippet.after}</bdi>`,
  )
}

const getSessionId = ({ snippet, row }: ReaderTarget) => (snippet ?? row).sessionId

/** A modal dialog that shows one session's transcript, a page at a time. */
export class ReaderElement extends FeatureElement implements Feature {
  static override styles = [featureStyles, readerStyles]

  #cursor: PageCursor = {}
  #page?: ConversationPage
  /** A page is scrolled only when it first arrives, and not when it is reloaded. */
  #needsScroll = false
  readonly #modal = new ModalController<ReaderTarget>(this, {
    onClose: () => {
      this.#loadPage({})
      this.context.requestUpdate() // The manager renders the toasts again.
    },
  })
  readonly #task = createReadTask(
    this,
    async (signal) => {
      const target = this.#modal.content
      if (!target) return undefined
      const request = { sessionId: getSessionId(target), text: target.searchText, ...this.#cursor }
      return this.context.api.call('read', request, { signal })
    },
    (page) => (this.#page = page),
  )

  get isOpen(): boolean {
    return this.#modal.isOpen
  }

  open(target: ReaderTarget): void {
    this.context.mutations.showNotice(undefined) // It would appear to be about this session.
    this.#modal.open(target)
    this.#loadPage({ around: target.snippet?.at ?? undefined })
  }

  override reload(): Promise<void> {
    return this.#task.run()
  }

  closeModal(): boolean {
    return this.#modal.close()
  }

  handleDeleted(sessionIds: ReadonlySet<string>): void {
    const target = this.#modal.content
    if (!target || !(sessionIds.has(target.row.sessionId) || sessionIds.has(getSessionId(target)))) return
    // The delete dialog closes later in this task. Until then the list is inert, and can't take the focus back.
    queueMicrotask(() => this.closeModal())
  }

  /** Closes, because the dialog would cover the notice with Undo. */
  handleTrashed(sessionIds: ReadonlySet<string>): void {
    this.handleDeleted(sessionIds)
  }

  #loadPage(cursor: PageCursor): void {
    this.#cursor = cursor
    this.#page = undefined
    this.#needsScroll = true
    void this.reload()
  }

  protected override updated(): void {
    const transcript = this.#page && this.#needsScroll && this.renderRoot.querySelector('.transcript')
    if (!transcript) return
    this.#needsScroll = false
    const hit = 'around' in this.#cursor && (transcript.querySelector('.hit mark') ?? transcript.querySelector('.hit'))
    if (hit) hit.scrollIntoView({ block: 'center' })
    else transcript.scrollTop = 'after' in this.#cursor ? 0 : transcript.scrollHeight
  }

  /** The dialog covers the manager, so it renders the toasts while it is open. */
  protected override renderContent() {
    const { context } = this
    const target = this.#modal.content
    if (!target) return nothing
    const sessionId = getSessionId(target)
    const isSubagent = !context.sessions.rows?.some((row) => row.sessionId === sessionId)
    const failedId = context.mutations.getFailure(sessionId) ? sessionId : target.row.sessionId
    return html`<dialog class="reader" aria-label=${msg('Conversation')}>
      ${this.#renderHeader(target, isSubagent)}
      <div class="notes">
        ${renderMutationFailure(failedId, context)} ${renderExternalMatch(target)}
        ${this.#page?.damaged ? renderNote(msg('Part of the log cannot be read, so messages may be missing.')) : nothing}
      </div>
      <div class="transcript" tabindex="0" role="group" aria-label=${msg('Messages')}>
        ${this.#renderTranscript(target, isSubagent)}
      </div>
      ${renderToasts(context)}
    </dialog>`
  }

  #renderHeader(target: ReaderTarget, isSubagent: boolean) {
    const { sessions, mutations, actions, workspaceNames } = this.context
    const openedRow = sessions.byId.get(target.row.sessionId) ?? target.row
    const row = sessions.byId.get(getSessionId(target))
    const isDescendant = getSessionId(target) !== openedRow.sessionId
    const location = isDescendant
      ? msg(str`Subagent of “${getIsolatedTitle(openedRow)}”`)
      : getLocation(openedRow, workspaceNames)
    const disabled = mutations.isPending(openedRow.sessionId)
    const deleteLabel = isSubagent ? msg('Delete subagent') : msg('Delete')
    return html`<div class="header">
      ${renderButton(msg('Back to the list'), () => this.closeModal(), { icon: icons.previous })}
      <div class="heading">
        <h3><bdi>${getTitle(row ?? (isDescendant ? { title: null } : openedRow))}</bdi></h3>
        <div class="metadata muted"><bdi class="location">${location}</bdi> ${renderBadges(openedRow, sessions)}</div>
      </div>
      <div class="buttons">
        ${openedRow.archived ? renderButton(msg('Restore'), () => actions.restoreSessions([openedRow]), { disabled }) : nothing}
        ${renderButton(deleteLabel, () => row && actions.deleteSessions([row]), { danger: true, disabled: disabled || !row })}
      </div>
    </div>`
  }

  #renderTranscript(target: ReaderTarget, isSubagent: boolean) {
    const failure = getTaskFailure(this.#task)
    if (failure) return renderLoadFailure(failure, this.context)
    if (!this.#page) return renderEmptyState(msg('Loading…'))
    const { passages: entries, hasEarlier, hasLater } = this.#page
    const [first, last] = [entries[0], entries.at(-1)]
    if (!first || !last) return renderEmptyState(msg('There are no messages to show.'))
    return html`${hasEarlier ? renderButton(msg('Earlier messages'), () => this.#loadPage({ before: first.at })) : nothing}
      <ul>
        ${entries.map((entry) => renderEntry(entry, target, isSubagent))}
      </ul>
      ${hasLater ? renderButton(msg('Later messages'), () => this.#loadPage({ after: last.at })) : nothing}`
  }
}

import { msg } from '@lit/localize'
import { LitElement } from 'lit'
import { callRoute, DEFAULT_ENDPOINT } from '../common/api.ts'
import { createEmitter } from '../common/dom.ts'
import { hasOpenOverlay, watchOverlays } from '../common/overlays.ts'
import { styles } from '../confirm/confirm.styles.ts'
import { type NoticeAction, NoticeController, type NoticeMessage } from '../confirm/notice.ts'
import { undoMove } from '../confirm/trash-flow.ts'
import { describePostponement, describeRuleMove, toUntitledSessions } from '../text/format.ts'
import { LocaleController } from '../text/language.ts'
import { getAnnouncementLog, getMovedIds, NO_EVENTS, type SchedulerEvents } from './announcement-log.ts'

/** The scheduler checks its clock this often. */
const MIN_INPUT_REFRESH_INTERVAL_MS = 60_000

/**
 * Reports what the rules moved to the trash, and what is deleted within a day. The user may be away, so its notice has
 * no timeout. It is not public API.
 */
export class TrashNoticeElement extends LitElement {
  static override styles = styles

  /** Opens the manager's Trash view. */
  openTrash?: () => void

  readonly #notice = new NoticeController(this, { isBackground: true })
  readonly #log = getAnnouncementLog()
  #events = NO_EVENTS
  /** The events in the notice, as JSON. */
  #shownKey?: string
  #showsUndoStatus = false
  #isFetching = false
  #needsFetch = false
  #refreshedAt = 0
  #connection?: AbortController

  constructor() {
    super()
    this.addController(new LocaleController(this))
  }

  override connectedCallback(): void {
    super.connectedCallback()
    const { signal } = (this.#connection = new AbortController())
    document.addEventListener('visibilitychange', () => this.refresh(), { signal })
    // DSH sends no event when a rule moves sessions that were already archived, or when a date is postponed.
    const refreshIfStale = () =>
      Math.abs(Date.now() - this.#refreshedAt) > MIN_INPUT_REFRESH_INTERVAL_MS && this.refresh()
    for (const type of ['pointermove', 'pointerup', 'keyup'])
      document.addEventListener(type, refreshIfStale, { capture: true, signal })
    watchOverlays(() => this.#handleOverlayChange(), signal)
    void this.refresh()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#connection?.abort()
  }

  /** Requests `/rules`, unless the tab is hidden. Calls during a request result in one more request. */
  async refresh(): Promise<void> {
    this.#refreshedAt = Date.now()
    this.#needsFetch = true
    if (this.#isFetching) return
    this.#isFetching = true
    while (this.#needsFetch && this.isConnected && !document.hidden) {
      this.#needsFetch = false
      // A failure is not reported: the user asked for nothing, and DSH's reconnection causes another refresh.
      this.#events = await callRoute(DEFAULT_ENDPOINT, 'rules', {}, { isGet: true }).catch(() => this.#events)
      this.requestUpdate()
    }
    this.#isFetching = false
  }

  protected override willUpdate(): void {
    if (this.#showsUndoStatus || document.hidden || hasOpenOverlay()) return
    const events = this.#getNextEvents()
    const key = JSON.stringify(events)
    if (key === this.#shownKey) return
    this.#shownKey = key
    this.#notice.set(events && this.#createMessage(events))
    if (events) this.#log.markShown(events, this.#events)
  }

  protected override render() {
    return this.#notice.render()
  }

  /** A postponement comes first, because it has a deadline. */
  #getNextEvents(): SchedulerEvents | undefined {
    const { moves, postponed } = this.#log.getPending(this.#events)
    if (postponed) return { moves: [], postponed }
    return moves.length > 0 ? { moves, postponed } : undefined
  }

  #handleOverlayChange(): void {
    this.requestUpdate()
    // The user may have taken sessions out of the trash without changing DSH's archive.
    if (!hasOpenOverlay() && this.#getNextEvents()) void this.refresh()
  }

  #createMessage(events: SchedulerEvents): NoticeMessage {
    const { postponed } = events
    const movedIds = getMovedIds(events)
    const createAction = (getLabel: () => string, run: () => unknown): NoticeAction => ({
      getLabel,
      run: () => {
        this.#notice.dismiss()
        run()
      },
    })
    const openTrash = createAction(
      () => msg('Open trash'),
      () => this.openTrash?.(),
    )
    const undo = createAction(
      () => msg('Undo'),
      () => this.#undoMove(movedIds),
    )
    return {
      renderText: () =>
        postponed ? describePostponement(postponed.sessionIds.length) : describeRuleMove(movedIds.length),
      // Not `undo`, which would take Ctrl+Z from whatever the user is doing.
      actions: postponed ? [openTrash] : [openTrash, undo],
      isPersistent: true,
      onDismiss: () => this.#log.markDismissed(events),
    }
  }

  #undoMove(sessionIds: string[]): Promise<void> {
    const onDismiss = () => {
      this.#showsUndoStatus = false
      this.#shownKey = undefined
    }
    const showNotice = (message: NoticeMessage | undefined) => {
      this.#showsUndoStatus = message !== undefined
      this.#notice.set(message && { ...message, onDismiss })
    }
    return undoMove(toUntitledSessions(sessionIds), {
      endpoint: DEFAULT_ENDPOINT,
      emit: createEmitter(this),
      showNotice,
    })
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'session-purge-trash-notice': TrashNoticeElement
  }
}

import { html, LitElement, nothing } from 'lit'
import { property } from 'lit/decorators.js'
import type { DeleteResult } from '../../protocol/results.ts'
import { DEFAULT_ENDPOINT } from '../common/api.ts'
import { createEmitter } from '../common/dom.ts'
import { ModalController } from '../common/modal.ts'
import type { ArchiveSessions, DeleteRequest, SessionPurgeConfirm } from '../contract.ts'
import { LocaleController } from '../text/language.ts'
import { styles } from './confirm.styles.ts'
import { DeleteFlow } from './delete-flow.ts'
import { describeNotice, renderDialog } from './dialog-view.ts'
import { NoticeController } from './notice.ts'
import { buildRequest, type DialogState } from './state.ts'
import { TrashFlow } from './trash-flow.ts'
import { type MoveCandidate, renderTrashConfirmation } from './trash-view.ts'

/** What the dialog shows. It receives each close request, and decides whether the dialog closes. */
interface DialogContent {
  render(): unknown
  /** The user has pressed Esc. */
  dismiss(): void
  /** The page has removed or hidden the element. */
  detach(): void
}

function assertValidRequest({ sessionIds, revisions }: DeleteRequest): void {
  if (!Array.isArray(sessionIds) || sessionIds.length === 0)
    throw new TypeError('Set sessionId, or sessionIds to an array of ids.')
  if (revisions && revisions.length !== sessionIds.length)
    throw new TypeError('revisions must have the same length as sessionIds.')
}

/**
 * An alert dialog that shows what deleting some sessions would take, deletes them, and shows what went. It also
 * moves sessions to the trash.
 *
 * @tag session-purge-confirm
 * @slot heading - Replaces the heading.
 * @slot - Your own content, below the preview.
 * @csspart dialog - The `<dialog>`.
 * @csspart heading - The heading.
 * @csspart status - What is under way, with a batch's progress bar.
 * @csspart body - The part that scrolls.
 * @csspart subject - A single session's title, workspace and last use.
 * @csspart titles - A list of sessions.
 * @csspart copies - The other sessions that hold the text, each with a box to delete it too.
 * @csspart footer - The row of buttons.
 * @csspart cancel - The Cancel, Stop or Close button.
 * @csspart archive - The "Archive instead" button.
 * @csspart trash - The "Move to trash" button.
 * @csspart delete - The Delete button.
 * @csspart retry - The Retry button.
 * @csspart notice - The short notice of a result that the dialog didn't show.
 * @csspart undo - The notice's Undo button.
 * @cssprop --session-purge-text - The text colour.
 * @cssprop --session-purge-muted - The colour of secondary text.
 * @cssprop --session-purge-surface - The background.
 * @cssprop --session-purge-border - The colour of borders.
 * @cssprop --session-purge-accent - The focus ring and the progress bar.
 * @cssprop --session-purge-danger - The Delete button and errors.
 * @cssprop --session-purge-radius - The dialog's corners.
 * @cssprop --session-purge-font - The font family.
 * @cssprop [--session-purge-width=440px] - The dialog's width.
 * @fires {CustomEvent<DeleteResult>} session-purge-done - At least one session was deleted. A retry fires it again.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-cancel - It closed with nothing deleted.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-trash - These sessions were moved to the trash.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-restore - Undo took these sessions out of the trash.
 * @fires {CustomEvent<Failure>} session-purge-error - A request failed, or a session was refused, not found or only partly erased.
 * @fires {CustomEvent<{ open: boolean }>} session-purge-toggle - It opened or closed.
 */
export class ConfirmElement extends LitElement implements SessionPurgeConfirm {
  static override styles = styles

  /** The URL of the plugin's routes, relative to the document's base. */
  @property() endpoint = DEFAULT_ENDPOINT

  /** The session to delete, unless `sessionIds` is set. */
  @property({ attribute: 'session-id' }) sessionId: string | undefined

  /** The sessions to delete. */
  @property({ attribute: false }) sessionIds: string[] | undefined

  /** Skips any session that is no longer archived when the host reaches it. */
  @property({ attribute: 'archived-only', type: Boolean }) archivedOnly = false

  /** Archives sessions. If it is set, the dialog offers "Archive instead" in place of "Move to trash". */
  @property({ attribute: false }) archive: ArchiveSessions | undefined

  /** Leaves out "Move to trash". */
  @property({ attribute: 'no-trash', type: Boolean }) noTrash = false

  // A modal dialog blocks the page even while an ancestor hides it.
  readonly #visibility = new IntersectionObserver(() => {
    if (!this.#isVisible()) this.#modal.content?.detach()
  })
  readonly #modal = new ModalController<DialogContent>(this, {
    emitsToggle: true,
    onCancel: (content) => content.dismiss(),
    onDetach: (content) => content.detach(),
    onOpen: () => this.#focusFirstButton(),
    onClose: () => this.#visibility.disconnect(),
  })
  readonly #notice = new NoticeController(this)

  constructor() {
    super()
    this.addController(new LocaleController(this))
  }

  /**
   * Opens the dialog for the request's sessions, or else for those that are set now. Resolves once it has closed and
   * the result is known: with `undefined` if none was deleted.
   */
  async show(request?: DeleteRequest): Promise<DeleteResult | undefined> {
    const sessionIds = request?.sessionIds ?? this.sessionIds ?? (this.sessionId ? [this.sessionId] : [])
    const revisions = request?.revisions
    assertValidRequest({ sessionIds, revisions })
    if (this.isConnected) this.performUpdate()
    if (!this.#canOpen())
      throw new DOMException('The dialog is already open, is hidden, or is not in a document.', 'InvalidStateError')

    const { endpoint, archivedOnly, archive } = this
    const offersTrash = !archive && !this.noTrash
    const emit = createEmitter(this)
    const onChange = () => this.#handleStateChange(flow.state, content)
    const options = { endpoint, archivedOnly, archive, offersTrash, emit, onChange }
    const flow: DeleteFlow = new DeleteFlow({ sessionIds, revisions }, options)
    const content: DialogContent = {
      render: () => renderDialog(flow),
      dismiss: () => flow.dispatch({ type: 'dismiss' }),
      detach: () => flow.dispatch({ type: 'detached' }),
    }
    this.#open(content)
    return flow.result
  }

  /**
   * Moves sessions to the trash, and shows a notice with Undo. It opens the dialog only to ask about kept sessions, and
   * about what a restore couldn't bring back. Resolves with the ids that it moved.
   */
  async moveToTrash({ sessionIds, revisions }: DeleteRequest): Promise<string[]> {
    assertValidRequest({ sessionIds, revisions })
    const trashFlow = new TrashFlow({
      endpoint: this.endpoint,
      emit: createEmitter(this),
      confirm: (sessions, movedCount) => this.#confirmTrash(sessions, movedCount),
      showNotice: (message) => this.#notice.set(message),
    })
    return trashFlow.run({ sessionIds, revisions })
  }

  protected override render() {
    return html`<dialog
        part="dialog"
        role="alertdialog"
        aria-labelledby="heading"
        aria-describedby="body"
        @keydown=${this.#handleKeyDown}
      >
        ${this.#modal.content?.render() ?? nothing}
      </dialog>
      ${this.#notice.render()}`
  }

  protected override updated(): void {
    const { dialog, isOpen } = this.#modal
    if (!isOpen || !dialog) return
    this.#visibility.observe(dialog)
    // The focused button may have been removed with the previous phase.
    if (!dialog.matches(':focus-within')) this.#focusFirstButton()
  }

  #focusFirstButton(): void {
    this.#modal.dialog?.querySelector('button')?.focus()
  }

  /** Checks the notice's live region, because neither the host nor a closed dialog generates a box. */
  #isVisible(): boolean {
    return this.shadowRoot?.querySelector('.visually-hidden')?.checkVisibility() ?? false
  }

  #canOpen(): boolean {
    return !this.#modal.isOpen && this.#isVisible()
  }

  #handleKeyDown(event: KeyboardEvent): void {
    // An auto-repeated Enter must not confirm a dialog that is asking again.
    if (event.key === 'Enter' && event.repeat) event.preventDefault()
    if (event.key !== 'Tab') return
    const tabStops = [...(this.#modal.dialog?.querySelectorAll<HTMLElement>('[tabindex], button') ?? [])]
    if (event.shiftKey) tabStops.reverse()
    if (event.target !== tabStops.at(-1)) return
    event.preventDefault()
    tabStops[0]?.focus()
  }

  /** Does nothing if the dialog has since been opened for other content. */
  #close(content: DialogContent): void {
    if (this.#modal.content === content) this.#modal.close()
  }

  #open(content: DialogContent): void {
    this.#notice.set(undefined)
    this.#modal.open(content)
  }

  /** Also called after the dialog has closed: a flow continues until its result is known. */
  #handleStateChange(state: DialogState, content: DialogContent): void {
    if (state.notice) this.#notice.set({ renderText: () => describeNotice(state) })
    this.requestUpdate()
    if (state.isOpen) return
    this.#close(content)
    if (state.trigger === 'trash') void this.moveToTrash(buildRequest(state))
  }

  #confirmTrash(sessions: MoveCandidate[], movedCount: number): Promise<boolean> | undefined {
    if (!this.#canOpen()) return undefined
    return new Promise((resolve) => {
      const handleResponse = (isConfirmed: boolean) => {
        this.#close(content)
        resolve(isConfirmed)
      }
      const content: DialogContent = {
        render: () => renderTrashConfirmation(sessions, movedCount, handleResponse),
        dismiss: () => handleResponse(false),
        detach: () => handleResponse(false),
      }
      this.#open(content)
    })
  }
}

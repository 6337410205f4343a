import type { LitElement, ReactiveController } from 'lit'
import { createEmitter, type Emit, renderNow } from './dom.ts'
import { saveFocus } from './focus.ts'
import { setOverlayOpen } from './overlays.ts'

interface ModalOptions<Content> {
  /** Emits `session-purge-toggle` when it opens and closes. */
  emitsToggle?: boolean
  /** Handles Esc and the browser's own close requests, such as a phone's Back gesture. The default closes. */
  onCancel?(content: Content): void
  /** Replaces `onCancel` for Esc. */
  onEscape?(event: KeyboardEvent): void
  /** Called if the host is disconnected while open. The default closes. */
  onDetach?(content: Content): void
  /** Called after the dialog has opened, before the toggle event. */
  onOpen?(content: Content): void
  /** Called after the dialog has closed, before the focus is restored. */
  onClose?(content: Content): void
}

interface OpenOptions {
  /** The element to focus on close. The default is the one that has the focus. */
  opener?: Element
  /** If false, the `<dialog>` stays closed, and the host shows its content in a popover. */
  isModal?: boolean
}

/**
 * Opens and closes the `<dialog>` in its host's shadow root, and restores the focus. `Content` is the value that the
 * dialog is open for, which the host renders.
 */
export class ModalController<Content> implements ReactiveController {
  readonly #host: LitElement
  readonly #options: ModalOptions<Content>
  #state?: { content: Content; isModal: boolean; emit: Emit; restoreFocus(): void }

  constructor(host: LitElement, options: ModalOptions<Content> = {}) {
    this.#host = host
    this.#options = options
    host.addController(this)
  }

  /** `undefined` while it is closed. */
  get content(): Content | undefined {
    return this.#state?.content
  }

  get isOpen(): boolean {
    return this.#state !== undefined
  }

  get dialog(): HTMLDialogElement | null {
    return this.#host.shadowRoot?.querySelector('dialog') ?? null
  }

  /** Renders the host synchronously, and shows the dialog. */
  open(content: Content, { opener, isModal = true }: OpenOptions = {}): void {
    const emit = createEmitter(this.#host)
    this.#state = { content, isModal, emit, restoreFocus: saveFocus(opener) }
    setOverlayOpen(this, isModal)
    renderNow(this.#host)
    this.#options.onOpen?.(content)
    if (this.#options.emitsToggle) emit('session-purge-toggle', { open: true })
  }

  /** Returns false if it was not open. */
  close(): boolean {
    if (!this.#state) return false
    const { content, emit, restoreFocus } = this.#state
    this.#state = undefined
    this.dialog?.close()
    setOverlayOpen(this, false)
    this.#host.requestUpdate()
    this.#options.onClose?.(content)
    restoreFocus()
    if (this.#options.emitsToggle) emit('session-purge-toggle', { open: false })
    return true
  }

  hostUpdated(): void {
    const { dialog } = this
    if (!this.#state?.isModal || !dialog?.isConnected || dialog.open) return
    dialog.addEventListener('keydown', this.#handleKeyDown)
    dialog.addEventListener('cancel', this.#handleCancel)
    dialog.addEventListener('close', this.#handleClose)
    dialog.showModal()
  }

  hostDisconnected(): void {
    this.#notifyOrClose(this.#options.onDetach)
  }

  #notifyOrClose(listener: ((content: Content) => void) | undefined): void {
    if (this.#state && listener) listener(this.#state.content)
    else this.close()
  }

  readonly #handleKeyDown = (event: KeyboardEvent) => {
    // A modal below, such as DSH's Settings, listens on the document and would handle Escape and Tab too.
    event.stopPropagation()
    if (event.key !== 'Escape' || event.isComposing) return
    event.preventDefault()
    if (this.#options.onEscape) this.#options.onEscape(event)
    else this.#handleCancel(event)
  }

  readonly #handleCancel = (event: Event) => {
    event.preventDefault()
    this.#notifyOrClose(this.#options.onCancel)
  }

  /** The browser can close a dialog without a cancelable event. If `onCancel` declines, the update reopens it. */
  readonly #handleClose = (event: Event) => {
    if (!this.#state || this.dialog?.open) return
    this.#handleCancel(event)
    this.#host.requestUpdate()
  }
}

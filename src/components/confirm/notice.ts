import { msg, str } from '@lit/localize'
import { html, type LitElement, nothing, type ReactiveController } from 'lit'
import { isApplePlatform } from '../common/dom.ts'
import { saveFocus } from '../common/focus.ts'
import { icons } from '../common/icons.ts'
import { hasOpenOverlay, setOverlayOpen } from '../common/overlays.ts'

const TIMEOUT_MS = 5000
const UNDO_TIMEOUT_MS = 15_000

export interface NoticeAction {
  getLabel(): string
  run(): void
}

export interface NoticeMessage {
  /** Called during render, so that it uses the current locale. */
  renderText(): unknown
  /** Gets a button and the undo shortcut. */
  undo?(): void
  actions?: NoticeAction[]
  /** Called if it is dismissed or times out, and not if another message replaces it. */
  onDismiss?(): void
  /** Has no timeout. */
  isPersistent?: boolean
  /** Reports a pending request. It appears after a short delay, and has no timeout. */
  isPending?: boolean
}

const isUndoKey = ({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) =>
  key.toLowerCase() === 'z' && (isApplePlatform() ? metaKey : ctrlKey) && !shiftKey && !altKey

/** A toast. Its timeout starts at the first frame, so a notice in a background tab is not missed. */
export class NoticeController implements ReactiveController {
  readonly #host: LitElement
  readonly #isBackground: boolean
  #message?: NoticeMessage
  #listeners?: AbortController
  #restoreFocus?: () => void

  /** With `isBackground`, it is hidden while a modal or any other notice is open. */
  constructor(host: LitElement, { isBackground = false } = {}) {
    this.#isBackground = isBackground
    this.#host = host
    host.addController(this)
  }

  get #popover(): HTMLElement | null {
    return this.#host.renderRoot.querySelector('[part="notice"]')
  }

  get #isSuppressed(): boolean {
    return this.#isBackground && hasOpenOverlay()
  }

  set(message: NoticeMessage | undefined): void {
    if (this.#host.hasUpdated && this.#popover?.matches(':focus-within')) this.#restoreFocus?.()
    this.#stopListening()
    this.#message = message
    this.#host.requestUpdate()
  }

  dismiss(): void {
    this.#message?.onDismiss?.()
    this.set(undefined)
  }

  render() {
    const { renderText, undo, actions = [], isPersistent, isPending } = this.#message ?? {}
    const shortcut = isApplePlatform() ? '⌘Z' : 'Ctrl+Z'
    const dismissNotice = () => this.dismiss()
    const visible = [
      html`<div aria-hidden="true">${renderText?.()}</div>`,
      actions.map(({ getLabel, run }) => html`<button class="action" @click=${run}>${getLabel()}</button>`),
      undo &&
        html`<button part="undo" @click=${undo}>
          ${msg('Undo')} <kbd class="muted" aria-hidden="true">${shortcut}</kbd>
        </button>`,
      undo || isPersistent
        ? html`<button aria-label=${msg('Dismiss')} @click=${dismissNotice}>${icons.close}</button>`
        : nothing,
    ]
    const announcement = [isPending ? nothing : renderText?.(), undo && ` ${msg(str`Press ${shortcut} to undo.`)}`]
    const className = isPending ? 'pending' : ''
    // Line breaks around the content would become part of the notice's text.
    // oxfmt-ignore
    return html`<div popover="manual" part="notice" class=${className} @keydown=${this.#handleKeyDown}
        @focusin=${this.#handleFocusIn}>${visible}</div>
      <div role="status" class="visually-hidden">${announcement}</div>`
  }

  hostUpdated(): void {
    if (!this.#host.isConnected) return
    const message = this.#message
    this.#popover?.togglePopover(message !== undefined && !this.#isSuppressed)
    if (!this.#isBackground) setOverlayOpen(this, message !== undefined)
    if (!message || this.#listeners) return
    const { signal } = (this.#listeners = new AbortController())
    if (message.undo || message.isPersistent) this.#restoreFocus = saveFocus()
    if (message.undo) this.#listenForUndo(message.undo, signal)
    if (!message.isPersistent && !message.isPending)
      this.#dismissAfter(message.undo ? UNDO_TIMEOUT_MS : TIMEOUT_MS, signal)
  }

  /** A notice with Undo is dismissed when the host is disconnected. */
  hostDisconnected(): void {
    this.#stopListening()
    setOverlayOpen(this, false)
    if (this.#message?.undo) this.dismiss()
  }

  #stopListening(): void {
    this.#listeners?.abort()
    this.#listeners = undefined
  }

  /** Binds the undo shortcut until the next text input, after which the shortcut must undo the typing. */
  #listenForUndo(undo: () => void, visible: AbortSignal): void {
    const textInput = new AbortController()
    const options = { capture: true, signal: AbortSignal.any([visible, textInput.signal]) }
    const handleKeyDown = (event: KeyboardEvent) => {
      if (!isUndoKey(event) || this.#isSuppressed) return
      event.preventDefault()
      event.stopPropagation()
      undo()
    }
    addEventListener('keydown', handleKeyDown, options)
    addEventListener('beforeinput', () => textInput.abort(), options)
  }

  #dismissAfter(timeoutMs: number, visible: AbortSignal): void {
    const handleTimeout = () => {
      if (visible.aborted) return
      if (this.#popover?.matches(':hover, :focus-within')) this.#dismissAfter(TIMEOUT_MS, visible)
      else this.dismiss()
    }
    requestAnimationFrame(() => setTimeout(handleTimeout, timeoutMs)) // A background tab gets no animation frames.
  }

  readonly #handleKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return
    event.preventDefault()
    event.stopPropagation()
    this.dismiss()
  }

  /** A background notice may have been open for hours, so the focus that it saved on opening is outdated. */
  readonly #handleFocusIn = ({ relatedTarget }: FocusEvent) => {
    if (this.#isBackground && relatedTarget instanceof Element && !this.#popover?.contains(relatedTarget))
      this.#restoreFocus = saveFocus(relatedTarget)
  }
}

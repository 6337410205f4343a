import { html, type LitElement } from 'lit'
import { getComposedPath } from '../common/dom.ts'
import { ModalController } from '../common/modal.ts'
import type { Point } from './triggers.ts'

const VIEWPORT_MARGIN_PX = 8

interface PopupTarget {
  popover: HTMLElement
  row: Element
  point?: Point
  /** Aborted when the menu closes. */
  lifetime: AbortController
}

const clampToViewport = (position: number, size: number, viewport: number) =>
  Math.max(VIEWPORT_MARGIN_PX, Math.min(position, viewport - size - VIEWPORT_MARGIN_PX))

/** Outlines the menu's row, since touch input has no hover. An animation does not modify the page's DOM. */
function outlineRow(row: Element, popover: Element): Animation {
  const outline = { outline: `2px solid ${getComputedStyle(popover).outlineColor}`, outlineOffset: '-2px' }
  return row.animate([outline, outline], { fill: 'forwards' })
}

/** The menu's popover: positioning, keyboard navigation and dismissal. */
export class MenuPopup {
  readonly #host: LitElement
  readonly #modal: ModalController<PopupTarget>

  constructor(host: LitElement) {
    this.#host = host
    this.#modal = new ModalController<PopupTarget>(host, {
      emitsToggle: true,
      onOpen: (target) => this.#show(target),
      onClose: (target) => this.#hide(target),
    })
  }

  get isOpen(): boolean {
    return this.#modal.isOpen
  }

  /** The popover is manual, because an automatic one would be dismissed by the release of the button that opened it. */
  render(label: string, items: unknown) {
    return html`<div
        popover="manual"
        role="menu"
        part="menu"
        aria-label=${label}
        @keydown=${this.#handleKeyDown}
        @contextmenu=${(event: Event) => event.preventDefault()}
      >
        ${items}
      </div>
      <dialog aria-label=${label}></dialog>`
  }

  /** Opens at `point`, or below `row` without one. Returns false if an ancestor hides the menu. */
  open(row: Element, point?: Point): boolean {
    const popover = this.#host.renderRoot.querySelector<HTMLElement>('[popover]')
    if (!popover) return false
    popover.showPopover()
    const isVisible = popover.checkVisibility()
    popover.hidePopover()
    if (!isVisible) return false
    // Everything outside the page's topmost modal is inert, so a menu for a row in one needs a modal of its own.
    const isModal = getComposedPath(row).some((node) => node instanceof Element && node.matches('dialog:modal'))
    this.#modal.open({ popover, row, point, lifetime: new AbortController() }, { opener: row, isModal })
    return true
  }

  close(): void {
    this.#modal.close()
  }

  #show({ popover, row, point, lifetime: { signal } }: PopupTarget): void {
    if (this.#modal.dialog?.open) this.#modal.dialog.append(popover)
    popover.showPopover()
    const outline = outlineRow(row, popover)
    signal.addEventListener('abort', () => outline.cancel())
    this.#addDismissListeners(popover, signal)

    const { left, bottom } = row.getBoundingClientRect()
    const { x, y } = point ?? { x: left, y: bottom }
    popover.style.left = `${clampToViewport(x, popover.offsetWidth, innerWidth)}px`
    popover.style.top = `${clampToViewport(y, popover.offsetHeight, innerHeight)}px`
    popover.querySelector('button')?.focus({ focusVisible: !point })
  }

  #hide({ popover, lifetime }: PopupTarget): void {
    lifetime.abort()
    if (this.#host.isConnected) popover.hidePopover()
    if (this.#modal.dialog?.contains(popover)) this.#modal.dialog.before(popover)
  }

  #addDismissListeners(popover: HTMLElement, signal: AbortSignal): void {
    const options = { signal, passive: true }
    const closeIfOutside = (event: Event) => event.composedPath().includes(popover) || this.close()
    for (const name of ['pointerdown', 'wheel']) addEventListener(name, closeIfOutside, { ...options, capture: true })
    for (const name of ['blur', 'resize']) addEventListener(name, () => this.close(), options)
  }

  readonly #handleKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation()
    if (event.key === 'Escape' || event.key === 'Tab') this.close()
    const items = [...this.#host.renderRoot.querySelectorAll('button')]
    const index = items.findIndex((item) => item === event.target)
    const indexByKey: Record<string, number> = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }
    const next = indexByKey[event.key]
    if (next !== undefined) items.at(next % items.length)?.focus()
    // These keys must not scroll the page, even when the focus doesn't move.
    if (/^(Escape|Arrow.+|Home|End)$/.test(event.key)) event.preventDefault()
  }
}

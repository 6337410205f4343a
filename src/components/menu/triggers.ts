import type { ReactiveController } from 'lit'

const LONG_PRESS_MS = 500
const LONG_PRESS_TOLERANCE_PX = 10

export interface Point {
  x: number
  y: number
}

/** Opens the menu for the row in `path`, and returns whether it opened. Keyboard triggers pass no `point`. */
type OpenMenu = (path: EventTarget[], point?: Point) => boolean

/** Right-click, keyboard and long-press triggers. It ignores events whose default the page has prevented. */
export class MenuTriggers implements ReactiveController {
  readonly #openMenu: OpenMenu
  #connection?: AbortController
  #press?: Point & { timer: ReturnType<typeof setTimeout>; opened?: boolean }

  constructor(openMenu: OpenMenu) {
    this.#openMenu = openMenu
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController())
    const addListener = <Name extends keyof DocumentEventMap>(
      name: Name,
      listener: (event: DocumentEventMap[Name]) => unknown,
    ) => document.addEventListener(name, listener, { signal, passive: false })

    addListener('contextmenu', (event) => this.#handleTrigger(event, event.x || event.y ? event : undefined))
    addListener('keydown', (event) => {
      const isMenuKey = event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)
      if (isMenuKey) this.#handleTrigger(event)
    })
    // Safari on iOS has no contextmenu event.
    addListener('pointerdown', (event) => this.#startPress(event))
    addListener('pointermove', ({ x, y }) => {
      const press = this.#press
      if (press && Math.hypot(x - press.x, y - press.y) > LONG_PRESS_TOLERANCE_PX) clearTimeout(press.timer)
    })
    addListener('pointerup', () => clearTimeout(this.#press?.timer))
    addListener('pointercancel', () => clearTimeout(this.#press?.timer))
    // Lifting the finger would otherwise click the row, or the item that has appeared under it.
    addListener('touchend', (event) => this.#press?.opened && event.cancelable && event.preventDefault())
  }

  hostDisconnected(): void {
    this.#connection?.abort()
    clearTimeout(this.#press?.timer)
  }

  #handleTrigger(event: Event, point?: Point): void {
    if (!event.defaultPrevented && this.#openMenu(event.composedPath(), point)) event.preventDefault()
  }

  #startPress(event: PointerEvent): void {
    clearTimeout(this.#press?.timer)
    this.#press = undefined
    if (event.pointerType === 'mouse' || !event.isPrimary) return
    const { x, y } = event
    const path = event.composedPath()
    const timer = setTimeout(
      () => (this.#press = { x, y, timer, opened: this.#openMenu(path, { x, y }) }),
      LONG_PRESS_MS,
    )
    this.#press = { x, y, timer }
  }
}

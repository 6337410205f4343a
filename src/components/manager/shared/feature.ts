import { LitElement, nothing, type ReactiveController } from 'lit'
import { property } from 'lit/decorators.js'
import type { Snippet } from '../../../protocol/conversation.ts'
import { getComposedPath } from '../../common/dom.ts'
import { getFocusedElement, saveFocus } from '../../common/focus.ts'
import type { SessionActions } from './actions.ts'
import type { ApiClient } from './api-client.ts'
import type { WorkspaceNames } from './labels.ts'
import type { MutationRunner } from './mutations.ts'
import type { RowFilter } from './query.ts'
import type { Feature, Row, SessionStore } from './session-store.ts'

const STICKY_BARS = '.bulk, .toast'

export interface ReaderTarget {
  /** The row that was opened. `snippet` may come from one of its subagents. */
  row: Row
  snippet?: Snippet
  searchText?: string
}

/** What the manager shares with its features. Everything else is private to one element. */
export interface ManagerContext {
  api: ApiClient
  sessions: SessionStore
  filter: RowFilter
  mutations: MutationRunner
  actions: SessionActions
  workspaceNames: WorkspaceNames
  openReader(target: ReaderTarget): void
  /** Renders the manager and every feature. Call it after changing state that another element reads. */
  requestUpdate(): void
}

/** Scrolls the focused element out from under a sticky bar, which the browser's own scrolling ignores. */
function revealFocusedElement(): void {
  const focused = getFocusedElement()
  if (!focused?.matches(':focus-visible') || focused.closest(STICKY_BARS)) return
  const { top, bottom, left, right } = focused.getBoundingClientRect()
  const overlapsFocus = (bar: DOMRect) => bar.bottom > top && bar.top < bottom && bar.right > left && bar.left < right
  for (const node of getComposedPath(focused)) {
    if (node instanceof HTMLDialogElement) return // Bars outside a dialog are behind it.
    const bars = node instanceof ShadowRoot ? [...node.querySelectorAll(STICKY_BARS)] : []
    if (bars.some((bar) => overlapsFocus(bar.getBoundingClientRect())))
      return focused.scrollIntoView({ block: 'center' })
  }
}

const scheduleReveal = () => requestAnimationFrame(revealFocusedElement)

/** Moves the focus to the nearest control when a render removes the focused one, and keeps it visible. */
export class FocusKeeper implements ReactiveController {
  readonly #host: LitElement
  #restoreFocus?: () => void

  constructor(host: LitElement) {
    this.#host = host
    host.addController(this)
  }

  hostConnected(): void {
    // A focus move within a shadow root fires no `focusin` on its host.
    this.#host.renderRoot.addEventListener('focusin', scheduleReveal)
  }

  hostUpdate(): void {
    this.#restoreFocus = this.#host.shadowRoot?.activeElement ? saveFocus() : undefined
  }

  hostUpdated(): void {
    if (!this.#host.shadowRoot?.activeElement) this.#restoreFocus?.()
  }
}

/** The base class of the manager's features. A subclass renders its content, and implements any hooks of `Feature`. */
export abstract class FeatureElement extends LitElement implements Feature {
  /** Its members are mutable, so every render of the manager also renders the feature. */
  @property({ attribute: false, hasChanged: () => true }) context!: ManagerContext

  /** If false, it renders nothing but keeps its state. */
  @property({ attribute: false }) isActive = true

  constructor() {
    super()
    this.addController(new FocusKeeper(this))
  }

  reload(): Promise<void> | void {}

  override connectedCallback(): void {
    super.connectedCallback()
    this.context.sessions.features.add(this)
    void this.reload()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.context.sessions.features.delete(this)
  }

  protected abstract renderContent(): unknown

  protected override render() {
    return this.isActive ? this.renderContent() : nothing
  }
}

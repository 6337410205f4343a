import { msg } from '@lit/localize'
import { html, LitElement, nothing } from 'lit'
import { property, query } from 'lit/decorators.js'
import { cache } from 'lit/directives/cache.js'
import type { Workspace } from '../../protocol/results.ts'
import { DEFAULT_ENDPOINT } from '../common/api.ts'
import { queryAllDeep, renderNow } from '../common/dom.ts'
import { icons } from '../common/icons.ts'
import { ModalController } from '../common/modal.ts'
import type { ArchiveSessions, ManagerView, SessionPurgeManager, SessionPurgeWindow } from '../contract.ts'
import { labels, LocaleController } from '../text/language.ts'
import { styles } from './window.styles.ts'

/**
 * The session manager in a large modal window, which fills a phone's screen. While it is closed it reads nothing. The
 * manager's events bubble through it.
 *
 * @tag session-purge-window
 * @csspart window - The `<dialog>`.
 * @cssprop --session-purge-surface - The background.
 * @cssprop --session-purge-radius - The window's corners.
 * @fires {CustomEvent<{ open: boolean }>} session-purge-toggle - It opened or closed.
 */
export class WindowElement extends LitElement implements SessionPurgeWindow {
  static override styles = styles

  /** The URL of the plugin's routes, relative to the document's base. */
  @property() endpoint = DEFAULT_ENDPOINT

  /** Archives sessions. If it is set, a selection can be archived. */
  @property({ attribute: false }) archive: ArchiveSessions | undefined

  /** Shows a session. If it is set, restored and continued sessions get an Open button, which closes the window. */
  @property({ attribute: false }) openSession: ((sessionId: string) => void) | undefined

  @query('session-purge-manager') private manager?: SessionPurgeManager

  readonly #modal = new ModalController<{
    workspace?: Workspace
    view?: ManagerView
    resolve(sessionId?: string): void
  }>(this, {
    emitsToggle: true,
    onEscape: (event) => event.repeat || this.manager?.stepBack() || this.close(),
    onOpen: ({ workspace, view }) => {
      if (workspace) this.manager?.showWorkspace(workspace)
      else if (view) this.manager?.showView(view)
    },
    onClose: ({ resolve }) => {
      renderNow(this) // Disconnects the manager, so that its dialogs restore the focus before this one does.
      resolve()
    },
  })

  constructor() {
    super()
    this.addController(new LocaleController(this))
  }

  /**
   * Opens it, on `workspace` or else on `view` if one is given. Resolves as it closes: with a session's id, if the user
   * left it by opening that session.
   */
  async show({ workspace, view }: { workspace?: Workspace; view?: ManagerView } = {}): Promise<string | undefined> {
    if (this.#modal.isOpen || !this.isConnected)
      throw new DOMException('The window is already open, or is not in a document.', 'InvalidStateError')
    const { promise, resolve } = Promise.withResolvers<string | undefined>()
    this.#modal.open({ workspace, view, resolve })
    void this.#focusSearch()
    return promise
  }

  /** Closes it, and forgets the search and the selection. */
  close(): void {
    this.#modal.close()
  }

  protected override render() {
    // The manager is cached while closed, with its filters and any result that arrives meanwhile.
    const manager = html`<session-purge-manager
      first-view="all"
      prefer-trash
      endpoint=${this.endpoint}
      .archive=${this.archive}
      .openSession=${this.openSession && this.#openSessionAndClose}
    ></session-purge-manager>`
    return html`<dialog class="window" part="window" aria-labelledby="title">
      <div class="title-bar">
        <h2 id="title">${labels['manager-title']()}</h2>
        <button type="button" aria-label=${msg('Close')} @click=${this.close}>${icons.close}</button>
      </div>
      <div class="content">${cache(this.#modal.isOpen ? manager : nothing)}</div>
    </dialog>`
  }

  /** Skipped on a touch screen, where the keyboard would cover the list. */
  async #focusSearch(): Promise<void> {
    if (matchMedia('(pointer: coarse)').matches) return
    await new Promise(requestAnimationFrame)
    const [searchInput] = queryAllDeep(this, '[type="search"]')
    searchInput?.focus()
  }

  readonly #openSessionAndClose = async (sessionId: string) => {
    await this.openSession?.(sessionId)
    this.#modal.content?.resolve(sessionId)
    this.close()
  }
}

import { msg } from '@lit/localize'
import { html, LitElement, nothing, type PropertyValues } from 'lit'
import { property, query } from 'lit/decorators.js'
import type { CapabilityName, Status, Workspace } from '../../protocol/results.ts'
import { DEFAULT_ENDPOINT } from '../common/api.ts'
import type { ArchiveSessions, ManagerView, SessionPurgeManager } from '../contract.ts'
import { formatNumber, getTitle } from '../text/format.ts'
import { labels, LocaleController } from '../text/language.ts'
import { managerStyles } from './manager.styles.ts'
import type { ReaderElement } from './reader/reader.ts'
import type { SearchElement } from './search/search.ts'
import { SessionActions } from './shared/actions.ts'
import { ApiClient } from './shared/api-client.ts'
import { renderButton, renderLoadFailure, renderNote, renderToasts } from './shared/controls.ts'
import { FocusKeeper, type ManagerContext } from './shared/feature.ts'
import { getActionName, WorkspaceNames } from './shared/labels.ts'
import { MutationRunner } from './shared/mutations.ts'
import { isListView, NO_FILTERS, RowFilter } from './shared/query.ts'
import { type Row, SessionStore } from './shared/session-store.ts'

/** The navigation, in order. */
const getViewLabels = (): Record<ManagerView, string> => ({
  all: msg('All'),
  'not-archived': msg('Not archived'),
  archived: msg('Archived'),
  trash: msg('Trash'),
  blank: msg('Blank'),
  damaged: msg('Damaged'),
  leftovers: msg('Leftovers'),
  rules: msg('Rules'),
})

const CAPABILITY_LABELS: Record<CapabilityName, () => string> = {
  storage: () => msg('Deleting sessions'),
  'search-index': () => msg('Deleting sessions'),
  release: () => msg('Deleting an open session'),
  workspace: () => msg('Deleting a session in a workspace'),
  restore: () => msg('Restoring or deleting an archived session'),
  continue: () => msg('Continuing under another preset'),
  schedules: () => msg('Deleting a session with scheduled tasks'),
  'batch-write': () => msg('Fast bulk deletes'),
}

function renderMissingCapabilities(status: Status | undefined) {
  const missing = status?.capabilities.filter(({ available }) => !available) ?? []
  if (missing.length === 0) return nothing
  return renderNote(
    html`<h3>${msg('Not available on this version of DSH')}</h3>
      <ul>
        ${missing.map(
          ({ name, reason }) =>
            html`<li>${CAPABILITY_LABELS[name]?.() ?? name} <span class="muted" lang="en">${reason}</span></li>`,
        )}
      </ul>`,
  )
}

function renderViewButton(view: ManagerView, { sessions, filter, mutations }: ManagerContext) {
  const hasCount = isListView(view) && sessions.rows && (view !== 'damaged' || sessions.usage)
  const count = hasCount ? formatNumber(filter.getRows(view).length) : undefined
  const selectView = () => {
    filter.updateQuery({ view })
    mutations.showNotice(undefined)
    for (const feature of sessions.features) feature.handleViewSelected?.()
  }
  return html`<button
    type="button"
    aria-pressed=${view === filter.query.view && !filter.query.showsSelection}
    aria-description=${count ?? nothing}
    @click=${selectView}
  >
    ${getViewLabels()[view]}<span class="muted" aria-hidden="true">${count}</span>
  </button>`
}

function renderRecentRestores({ sessions, actions }: ManagerContext) {
  const rows = actions.recentlyRestoredIds.flatMap((id) => sessions.byId.get(id) ?? []).filter((row) => !row.archived)
  if (rows.length === 0) return nothing
  const renderOpenButton = (row: Row) =>
    renderButton(msg('Open'), () => actions.openSession(row.sessionId), { name: getActionName(msg('Open'), row) })
  return html`<section class="recent">
    ${renderNote(
      html`<h3>${msg('Recently restored')}</h3>
        <ul>
          ${rows.map(
            (row) =>
              html`<li class="line">
                <bdi>${getTitle(row)}</bdi> ${actions.canOpenSession ? renderOpenButton(row) : nothing}
              </li>`,
          )}
        </ul>`,
    )}
  </section>`
}

/** Search, list and rules stay connected in every view, so that their input and selection survive a change of view. */
function renderFeatures(context: ManagerContext) {
  const { view, showsSelection } = context.filter.query
  const failure = isListView(view) ? context.sessions.getFailure('list') : undefined
  const showsList = isListView(view) && !failure
  const backButton = renderButton(msg('Back to the list'), () => context.filter.updateQuery())
  const banner = showsSelection
    ? renderNote(msg('This is your whole selection, from every search and view.'), backButton)
    : view === 'trash'
      ? html`<session-purge-manager-trash .context=${context}></session-purge-manager-trash>`
      : html`<session-purge-manager-workspace .context=${context}></session-purge-manager-workspace>`
  return html`${failure ? renderLoadFailure(failure, context) : nothing}
    <session-purge-manager-search .context=${context} .isActive=${showsList}>
      ${showsList ? banner : nothing}
    </session-purge-manager-search>
    <session-purge-manager-list .context=${context} .isActive=${showsList}></session-purge-manager-list>
    <session-purge-manager-rules .context=${context} .isActive=${view === 'rules'}></session-purge-manager-rules>
    ${view === 'leftovers' ? html`<session-purge-manager-leftovers .context=${context}></session-purge-manager-leftovers>` : nothing}`
}

/**
 * A page that lists, searches, reads and measures sessions, and archives, restores, continues, deletes and sweeps them.
 * It has the trash and the rules too. Its own dialog's events bubble through it, and it exports that dialog's parts.
 *
 * @tag session-purge-manager
 * @csspart container - The box that has the background and the padding.
 * @csspart title - The heading.
 * @cssprop --session-purge-text - The text colour.
 * @cssprop --session-purge-muted - The colour of secondary text.
 * @cssprop --session-purge-surface - The background.
 * @cssprop --session-purge-border - The colour of borders.
 * @cssprop --session-purge-accent - The focus ring and checkboxes.
 * @cssprop --session-purge-danger - Delete buttons and errors.
 * @cssprop --session-purge-font - The font family.
 * @fires {CustomEvent<{ sessionIds: string[] }>} session-purge-restore - These sessions were taken out of the archive or the trash.
 * @fires {CustomEvent<Failure>} session-purge-error - One of its actions failed.
 */
export class ManagerElement extends LitElement implements SessionPurgeManager {
  static override styles = managerStyles

  /** The URL of the plugin's routes, relative to the document's base. */
  @property() endpoint = DEFAULT_ENDPOINT

  /** The view that it starts in. */
  @property({ attribute: 'first-view' }) firstView: ManagerView = 'archived'

  /** Archives sessions. If it is set, a selection can be archived, and the dialog offers "Archive instead". */
  @property({ attribute: false }) archive: ArchiveSessions | undefined

  /** The dialog offers "Move to trash" even if `archive` is set. */
  @property({ attribute: 'prefer-trash', type: Boolean }) preferTrash = false

  /** Shows a session. If it is set, restored and continued sessions get an Open button. */
  @property({ attribute: false }) openSession: ((sessionId: string) => void) | undefined

  @query('session-purge-manager-search') private search?: SearchElement

  @query('session-purge-manager-reader') private reader?: ReaderElement

  readonly #context: ManagerContext

  constructor() {
    super()
    const api = new ApiClient(this)
    const sessions = new SessionStore(this, api)
    const dependencies = {
      api,
      sessions,
      filter: new RowFilter(this, sessions),
      mutations: new MutationRunner(this, sessions),
    }
    this.#context = {
      ...dependencies,
      actions: new SessionActions(this, dependencies),
      workspaceNames: new WorkspaceNames([]),
      openReader: (target) => this.reader?.open(target),
      requestUpdate: () => this.requestUpdate(),
    }
    this.addController(new LocaleController(this))
    this.addController(new FocusKeeper(this))
    this.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || event.isComposing || !this.stepBack()) return
      event.preventDefault()
      event.stopPropagation()
    })
  }

  /** Reads the sessions again. */
  refresh(): Promise<void> {
    return this.#context.sessions.reload()
  }

  /** Shows this view, with no filter or search. */
  showView(view: ManagerView): void {
    if (!Object.hasOwn(getViewLabels(), view)) throw new TypeError(`"${view}" is not a view of the manager.`)
    if (this.isConnected) this.performUpdate() // Otherwise a pending `firstView` would override `view`.
    this.search?.clear()
    this.#context.filter.updateQuery({ ...NO_FILTERS, view })
  }

  /** Lists all sessions of this workspace, in place of any view, filter or search. */
  showWorkspace(workspace: Workspace): void {
    this.showView('all')
    this.#context.filter.updateQuery({ workspace })
  }

  /** What Esc does: closes the last thing opened, or else clears the search. Returns false if there was neither. */
  stepBack(): boolean {
    const features = [...this.#context.sessions.features].toReversed()
    return features.some((feature) => feature.closeModal?.()) || features.some((feature) => feature.stepBack?.())
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const context = this.#context
    const { sessions, filter } = context
    if (changed.has('firstView') && Object.hasOwn(getViewLabels(), this.firstView))
      filter.updateQuery({ view: this.firstView })
    if (changed.has('endpoint')) void this.refresh()
    sessions.indexRows()
    filter.applyQuery()
    const workspaces = (sessions.rows ?? []).map(({ workspace }) => workspace)
    context.workspaceNames = new WorkspaceNames([filter.query.workspace, ...workspaces])
  }

  protected override render() {
    const context = this.#context
    const views = Object.keys(getViewLabels()) as ManagerView[]
    const hasToast = context.api.isStalled || context.mutations.notice
    return html`<div part="container" class="container ${hasToast ? 'has-toast' : ''}">
      <h2 part="title">${labels['manager-title']()}</h2>
      <div class="layout stack">
        <div class="side stack">
          <div class="views" role="group" aria-label=${msg('View')}>
            ${views.map((view) => renderViewButton(view, context))}
          </div>
          <session-purge-manager-usage .context=${context}></session-purge-manager-usage>
        </div>
        <div class="stack">
          ${renderMissingCapabilities(context.sessions.status)} ${renderFeatures(context)}
          ${renderRecentRestores(context)}
        </div>
      </div>
      <session-purge-manager-reader .context=${context}></session-purge-manager-reader>
      ${this.reader?.isOpen ? nothing : renderToasts(context)} ${context.actions.renderDialog()}
    </div>`
  }
}

import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import type { DeleteResult, Outcome, Results, SessionPreview } from '../../../protocol/results.ts'
import { DAY_MS } from '../../../protocol/selection.ts'
import { toArchiveFailure } from '../../common/api.ts'
import { getIds, hasWorktree, isRunning } from '../../common/outcomes.ts'
import type { Failure, SessionPurgeConfirm } from '../../contract.ts'
import { renderActionFailure, renderPath } from '../../text/failures.ts'
import { describeAbsent, describeRestore, formatTitleOrCount, joinSentences } from '../../text/format.ts'
import type { ApiClient, ManagerHost } from './api-client.ts'
import type { ManagerNotice, MutationRunner } from './mutations.ts'
import type { RowFilter } from './query.ts'
import type { Row, SessionStore } from './session-store.ts'

const MAX_RECENT_RESTORES = 20

const DIALOG_PARTS =
  'dialog, heading, status, body, subject, titles, copies, footer, cancel, archive, trash, delete, retry, notice, undo'

type ArchiveGroup = 'archived' | 'alreadyArchived' | 'running' | 'worktree' | 'absent'

interface DeleteOptions {
  /** The dialog offers neither the trash nor archiving. */
  isDeleteOnly?: boolean
  /** Renders extra content for the dialog's default slot. */
  renderExtra?(): unknown
}

interface ActionDependencies {
  api: ApiClient
  sessions: SessionStore
  filter: RowFilter
  mutations: MutationRunner
}

const toDeleteRequest = (rows: Row[]) => ({ sessionIds: getIds(rows), revisions: rows.map(({ revision }) => revision) })

function getArchiveGroup(preview: SessionPreview | undefined): ArchiveGroup {
  if (!preview?.exists) return 'absent'
  if (preview.archived) return 'alreadyArchived'
  if (isRunning(preview)) return 'running'
  return hasWorktree(preview) ? 'worktree' : 'archived'
}

function describeArchive(groups: Partial<Record<ArchiveGroup, Row[]>>): string {
  const { archived, alreadyArchived, running, worktree, absent } = groups
  return joinSentences(
    archived && msg(str`Archived ${formatTitleOrCount(archived)}.`),
    alreadyArchived && msg(str`${formatTitleOrCount(alreadyArchived)} had been archived already.`),
    running && msg(str`Did not archive ${formatTitleOrCount(running)}: that would hide running work.`),
    worktree && msg(str`Did not archive ${formatTitleOrCount(worktree)}: that can remove a git worktree.`),
    absent && describeAbsent(absent),
  )
}

function renderRestoreResult(rows: Row[], result: Results['restore']) {
  const directories = [...new Set(result.missingFolders.map(({ path }) => path))]
  return html`${joinSentences(
    describeRestore(rows, result.sessionIds, result.restored),
    directories.length > 0 && msg('A session cannot work in a project folder that has gone. Put back:'),
  )}${directories.map((path) => renderPath({ path }))}`
}

/** The actions on sessions, which any feature can call, and the `<session-purge-confirm>` that some of them use. */
export class SessionActions {
  /** Newest first. It holds only ids, so that no deleted session's title remains here. */
  recentlyRestoredIds: string[] = []
  #renderDialogExtra?: () => unknown
  readonly #host: ManagerHost
  readonly #dependencies: ActionDependencies

  constructor(host: ManagerHost, dependencies: ActionDependencies) {
    this.#host = host
    this.#dependencies = dependencies
  }

  get canArchive(): boolean {
    return Boolean(this.#host.archive)
  }

  get canOpenSession(): boolean {
    return Boolean(this.#host.openSession)
  }

  get #dialog(): SessionPurgeConfirm | null {
    return this.#host.renderRoot.querySelector('session-purge-confirm')
  }

  renderDialog() {
    const { sessions } = this.#dependencies
    return html`<session-purge-confirm
      endpoint=${this.#host.endpoint}
      exportparts=${DIALOG_PARTS}
      @session-purge-done=${({ detail }: CustomEvent<DeleteResult>) => this.applyOutcomes(detail.outcomes)}
      @session-purge-trash=${this.#handleTrashed}
      @session-purge-restore=${() => sessions.reload()}
      @session-purge-error=${this.#handleDialogError}
      @session-purge-toggle=${({ detail }: CustomEvent<{ open: boolean }>) => detail.open || this.#setDialogExtra()}
      >${this.#renderDialogExtra?.() ?? nothing}</session-purge-confirm
    >`
  }

  /** Opens the dialog, and resolves as its `show()` does. */
  async deleteSessions(rows: Row[], options: DeleteOptions = {}): Promise<DeleteResult | undefined> {
    const { sessions, filter } = this.#dependencies
    const dialog = this.#dialog
    if (!dialog) return undefined
    const listedIds = new Set(getIds(sessions.rows ?? []))
    const { view } = filter.query
    dialog.archivedOnly = (view === 'archived' || view === 'trash') && rows.every(({ archived }) => archived)
    // A row that `/list` doesn't have is a subagent, which can be neither archived nor trashed.
    dialog.noTrash = options.isDeleteOnly || !rows.every(({ sessionId }) => listedIds.has(sessionId))
    dialog.archive = dialog.noTrash || this.#host.preferTrash ? undefined : this.#host.archive
    this.#setDialogExtra(options.renderExtra)
    const result = await dialog.show(toDeleteRequest(rows))
    // Without a result, the dialog may still have archived the sessions, or found them changed.
    if (!result) await sessions.reload()
    return result
  }

  /** Applies the outcomes of a delete or a sweep to the manager's state. */
  applyOutcomes(outcomes: Outcome[]): void {
    const { sessions, mutations } = this.#dependencies
    const deletedIds = new Set(getIds(outcomes.filter(({ outcome }) => outcome !== 'refused')))
    for (const outcome of outcomes)
      mutations.setFailure(outcome.sessionId, outcome.outcome === 'deleted' ? undefined : outcome)
    sessions.evict(deletedIds)
    this.recentlyRestoredIds = this.recentlyRestoredIds.filter((id) => !deletedIds.has(id))
    mutations.showNotice(undefined)
    void sessions.reload()
  }

  async moveToTrash(rows: Row[]): Promise<void> {
    await this.#dialog?.moveToTrash(toDeleteRequest(rows))
  }

  async restoreSessions(rows: Row[]): Promise<void> {
    const { api, sessions, mutations } = this.#dependencies
    const sessionIds = getIds(rows)
    this.#deselect(sessionIds)
    await mutations.run(sessionIds, async (emit) => {
      const result = await api.call('restore', { sessionIds })
      const { restored } = result
      sessions.patchRows(result.sessionIds, { archived: false, dueAt: null, failure: undefined })
      this.recentlyRestoredIds = [...new Set([...restored, ...this.recentlyRestoredIds])].slice(0, MAX_RECENT_RESTORES)
      if (restored.length > 0) emit('session-purge-restore', { sessionIds: restored })
      return { renderText: () => renderRestoreResult(rows, result) }
    })
  }

  async setKept({ sessionId, exemptions }: Row, keep: boolean): Promise<void> {
    const { api, sessions, mutations } = this.#dependencies
    if (keep) this.#deselect([sessionId])
    await mutations.run([sessionId], async () => {
      const { sessionIds } = await api.call('keep', { sessionIds: [sessionId], keep })
      const others = exemptions.filter((exemption) => exemption !== 'kept')
      sessions.patchRows(sessionIds, { kept: keep, exemptions: keep ? ['kept', ...others] : others })
      return undefined
    })
  }

  /** Calls the page's `archive` callback. Like the dialog, it skips sessions with running work or a worktree. */
  async archiveSessions(rows: Row[]): Promise<void> {
    const { api, mutations } = this.#dependencies
    const { archive } = this.#host
    const sessionIds = getIds(rows)
    this.#deselect(sessionIds)
    await mutations.run(sessionIds, async (emit) => {
      const { sessions } = await api.call('preview', { sessionIds })
      const previews = new Map(sessions.map((preview) => [preview.sessionId, preview]))
      const groups = Object.groupBy(rows, ({ sessionId }) => getArchiveGroup(previews.get(sessionId)))
      try {
        if (groups.archived) await archive?.(getIds(groups.archived))
        return { renderText: () => describeArchive(groups) }
      } catch (error) {
        const failure = toArchiveFailure(error)
        emit('session-purge-error', failure)
        return { renderText: () => renderActionFailure(failure), isError: true }
      }
    })
  }

  async continueSession(sessionId: string, presetId: string): Promise<void> {
    const { api, mutations } = this.#dependencies
    await mutations.run([sessionId], async () => {
      const created = await api.call('continue', { sessionId, presetId })
      const renderText = () =>
        created.workspaceAttached
          ? msg('A new session now has the whole history.')
          : msg('A new session now has the whole history. It is under Ungrouped, not in a workspace.')
      return { renderText, action: this.#createOpenAction(created.sessionId) }
    })
  }

  async openSession(sessionId: string): Promise<void> {
    try {
      await this.#host.openSession?.(sessionId)
    } catch {
      const renderText = () => msg('DSH could not open the session. Try again.')
      this.#dependencies.mutations.showNotice({ renderText, isError: true, action: this.#createOpenAction(sessionId) })
    }
  }

  #createOpenAction(sessionId: string): ManagerNotice['action'] {
    return this.canOpenSession ? { getLabel: () => msg('Open'), run: () => this.openSession(sessionId) } : undefined
  }

  #setDialogExtra(render?: () => unknown): void {
    if (render !== this.#renderDialogExtra) this.#host.requestUpdate()
    this.#renderDialogExtra = render
  }

  #deselect(sessionIds: string[]): void {
    for (const feature of this.#dependencies.sessions.features) feature.deselect?.(sessionIds)
  }

  readonly #handleTrashed = ({ detail: { sessionIds } }: CustomEvent<{ sessionIds: string[] }>) => {
    const { sessions, mutations } = this.#dependencies
    sessions.patchRows(sessionIds, {
      archived: true,
      kept: false,
      dueAt: Date.now() + (sessions.rules?.trashDays ?? 0) * DAY_MS,
    })
    for (const feature of sessions.features) feature.handleTrashed?.(new Set(sessionIds))
    mutations.showNotice(undefined)
    void sessions.reload()
  }

  readonly #handleDialogError = ({ detail: failure }: CustomEvent<Failure>) => {
    if (!failure.sessionId) return
    if (failure.code === 'session-changed') this.#deselect([failure.sessionId])
    this.#dependencies.mutations.setFailure(failure.sessionId, failure)
  }
}

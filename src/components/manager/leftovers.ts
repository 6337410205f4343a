import { msg, str } from '@lit/localize'
import { css, html, nothing } from 'lit'
import { MAX_BATCH_IDS } from '../../protocol/limits.ts'
import type { Leftover, LeftoverKind } from '../../protocol/results.ts'
import type { RemovedFiles, StrayFile, StrayFiles } from '../../protocol/usage.ts'
import { ModalController } from '../common/modal.ts'
import { getIds, hasRemovedData } from '../common/outcomes.ts'
import { renderFailure, renderPath } from '../text/failures.ts'
import { formatCount, formatDate, formatList, formatNumber, formatSize, joinSentences, sumBy } from '../text/format.ts'
import { renderRetentions } from '../text/traces.ts'
import { createReadTask, getTaskFailure } from './shared/api-client.ts'
import { featureStyles } from './shared/controls.styles.ts'
import {
  renderAlert,
  renderButton,
  renderCheckbox,
  renderEmptyState,
  renderLoadFailure,
  renderMutationFailure,
  renderNote,
  renderPrompt,
  renderRefreshButton,
} from './shared/controls.ts'
import { FeatureElement } from './shared/feature.ts'
import { getKindName } from './shared/labels.ts'
import { type Feature, omitRows, type Row } from './shared/session-store.ts'

const SWEEP_KEY = Symbol('sweep')
const FILES_KEY = Symbol('files')

/** Bounds the DOM's size and the `/remove-files` request. The remaining files are listed once these are deleted. */
const MAX_FILES = 1000
const MAX_FAILED_PATHS = 20

const KIND_LABELS: Partial<Record<LeftoverKind, () => string>> = {
  'archive-mark': () => msg('archive entry'),
  seat: () => msg('workspace entry'),
  pin: () => msg('pin'),
  marks: () => msg('trash or keep mark'),
  'projection-cache': () => msg('saved title'),
  feedback: () => msg('ratings and notes'),
  schedules: () => msg('scheduled tasks'),
  spill: () => msg('long command output'),
  'command-output': () => msg('long command output'),
  quarantine: () => msg('unfinished delete'),
}

const styles = css`
  .intro {
    flex-wrap: nowrap;
  }
`

const describeKinds = (kinds: LeftoverKind[]) =>
  formatList([...new Set(kinds.map((kind) => KIND_LABELS[kind]?.() ?? msg('other data')))])

const formatTotalSize = (items: { bytes: number }[]) => formatSize(sumBy(items, ({ bytes }) => bytes))

function renderRemovalResult({ removed, kept }: RemovedFiles) {
  const { failed = [], 'not-stray': skipped } = Object.groupBy(kept, ({ reason }) => reason)
  return html`${joinSentences(
    removed.length > 0
      ? msg(str`Deleted ${formatCount.files(removed.length)} and freed ${formatTotalSize(removed)}.`)
      : msg('No file was deleted.'),
    skipped && msg(str`Kept ${formatCount.files(skipped.length)} that may be in use after all.`),
    failed.length > 0 && msg(str`Could not delete ${formatCount.files(failed.length)}:`),
  )}${failed.slice(0, MAX_FAILED_PATHS).map(renderPath)}`
}

/** Data that belongs to no session. Its scans are expensive, so it is connected only while its view is open. */
export class LeftoversElement extends FeatureElement implements Feature {
  static override styles = [featureStyles, styles]

  /** The orphaned subagents. */
  extraRows: Row[] = []
  #leftovers?: Leftover[]
  readonly #selectedPaths = new Set<string>()
  readonly #modal = new ModalController<StrayFile[]>(this)
  readonly #filesTask = createReadTask(this, async (signal) =>
    this.isConnected ? this.context.api.call('stray-files', {}, { signal }) : undefined,
  )
  readonly #sweepTask = createReadTask(
    this,
    async (signal) => (this.isConnected ? this.context.api.call('sweep', { dryRun: true }, { signal }) : undefined),
    (sweep) => {
      this.#leftovers = sweep?.leftovers.slice(0, MAX_BATCH_IDS)
      this.extraRows = sweep?.orphanedSubagents.map((row) => ({ ...row, workspace: null })) ?? []
      this.context.requestUpdate()
    },
  )

  override async reload(): Promise<void> {
    await Promise.all([this.#sweepTask.run(), this.#filesTask.run()])
  }

  handleDeleted(sessionIds: ReadonlySet<string>): void {
    this.extraRows = omitRows(this.extraRows, sessionIds)
  }

  closeModal(): boolean {
    return this.#modal.close()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    void this.reload() // Aborts any running scan, and clears the results.
  }

  /** Sweeps exactly the listed ids. */
  async #clearLeftovers(sessionIds: string[]): Promise<void> {
    const { api, mutations, actions } = this.context
    await mutations.run([SWEEP_KEY], async () => {
      const { outcomes } = await api.call('sweep', { dryRun: false, sessionIds })
      actions.applyOutcomes(outcomes)
      const count = outcomes.filter((outcome) => outcome.outcome === 'deleted' && hasRemovedData(outcome)).length
      const getSummary = () =>
        count > 0 ? msg(str`Cleared ${formatCount.leftovers(count)}.`) : msg('Nothing was cleared.')
      return { renderText: () => html`${getSummary()} ${renderRetentions(outcomes)}` }
    })
  }

  async #removeFiles(files: StrayFile[]): Promise<void> {
    const { api, mutations } = this.context
    this.closeModal()
    this.#setSelected(files, false)
    await mutations.run([FILES_KEY], async () => {
      const result = await api.call('remove-files', { paths: files.map(({ path }) => path) })
      return { renderText: () => renderRemovalResult(result) }
    })
  }

  #setSelected(files: StrayFile[], isSelected: boolean): void {
    for (const { path } of files) this.#selectedPaths[isSelected ? 'add' : 'delete'](path)
    this.requestUpdate()
  }

  protected override renderContent() {
    const failure = getTaskFailure(this.#sweepTask)
    if (failure) return renderLoadFailure(failure, this.context)
    const leftovers = this.#leftovers
    if (!leftovers) return renderEmptyState(msg('Loading…'))
    const strays = this.#filesTask.value
    const hasNoFiles = strays?.files.length === 0 && !strays.withheld
    const isClean = hasNoFiles && leftovers.length + this.extraRows.length === 0
    return html`<div class="line intro">
        <p class="muted">${msg('What is still on the disk, but belongs to no session.')}</p>
        ${renderRefreshButton(this.context)}
      </div>
      ${isClean ? renderEmptyState(msg('No leftovers were found.')) : nothing}
      ${leftovers.length > 0 ? this.#renderLeftovers(leftovers) : nothing}
      ${this.extraRows.length > 0 ? this.#renderOrphans() : nothing}
      ${hasNoFiles && !this.context.mutations.getFailure(FILES_KEY) ? nothing : this.#renderStrayFiles(strays)}`
  }

  #renderLeftovers(leftovers: Leftover[]) {
    const { context } = this
    const label = msg(str`Clear ${formatCount.leftovers(leftovers.length)}`)
    const options = { danger: true, disabled: context.mutations.isPending(SWEEP_KEY) }
    const renderItem = ({ sessionId, title, kinds, bytes }: Leftover) =>
      html`<li>
        <div class="description">
          <bdi>${title ?? sessionId}</bdi>
          <p class="muted">${describeKinds(kinds)}</p>
          ${renderMutationFailure(sessionId, context)}
        </div>
        <span class="size">${formatSize(bytes)}</span>
      </li>`
    return html`<section class="stack">
      <div class="line">
        <h3>${msg('Left by sessions that are gone')} <span class="muted">${formatTotalSize(leftovers)}</span></h3>
        ${renderButton(label, () => this.#clearLeftovers(getIds(leftovers)), options)}
      </div>
      ${renderMutationFailure(SWEEP_KEY, context)}
      <ul class="scroller lines" tabindex="0" aria-label=${msg('Leftovers')}>
        ${leftovers.map(renderItem)}
      </ul>
    </section>`
  }

  #renderOrphans() {
    return html`<section class="stack">
      <div>
        <h3>${msg('Subagents whose session is gone')}</h3>
        <p class="muted">${msg('These hold real conversations, so they go only if you choose them.')}</p>
      </div>
      <session-purge-manager-list .context=${this.context} .orphans=${this.extraRows}></session-purge-manager-list>
    </section>`
  }

  #renderStrayFiles(strays: StrayFiles | undefined) {
    const failure = getTaskFailure(this.#filesTask)
    const withheldText = msg('None is offered, because a log that cannot be read may name any of them.')
    return html`<section class="stack">
      <div>
        <h3>${msg('Files that no session names')}</h3>
        <p class="muted">
          ${msg('Uploads and command output that this DSH left behind. Only what you tick is deleted.')}
        </p>
      </div>
      ${renderMutationFailure(FILES_KEY, this.context)} ${failure ? renderAlert(renderFailure(failure)) : nothing}
      ${strays || failure ? nothing : html`<p class="muted" role="status">${msg('Loading…')}</p>`}
      ${strays?.withheld ? renderNote(html`${withheldText} ${renderPath(strays.withheld)}`) : nothing}
      ${strays?.files.length ? this.#renderFileList(strays.files) : nothing} ${this.#renderConfirmation()}
    </section>`
  }

  #renderFileList(allFiles: StrayFile[]) {
    const files = allFiles.toSorted((a, b) => b.bytes - a.bytes).slice(0, MAX_FILES)
    const selected = files.filter(({ path }) => this.#selectedPaths.has(path))
    const isAllSelected = selected.length === files.length
    const isMixed = selected.length > 0 && !isAllSelected
    const disabled = selected.length === 0 || this.context.mutations.isPending(FILES_KEY)
    const options = { danger: true, name: msg('Delete selected files'), disabled }
    const renderFile = (file: StrayFile) =>
      html`<li>
        <label class="checkbox-label">
          ${renderCheckbox(this.#selectedPaths.has(file.path), (isChecked) => this.#setSelected([file], isChecked))}
          <span class="description">
            ${getKindName(file.kind)} <span class="muted">${formatDate(file.modifiedAt)}</span>
            <code class="muted">${file.path}</code>
          </span>
          <span class="size">${formatSize(file.bytes)}</span>
        </label>
      </li>`
    return html`<div class="line">
        <label class="checkbox-label">
          ${renderCheckbox(isAllSelected, (isChecked) => this.#setSelected(files, isChecked), { isMixed })}
          ${msg(str`Select ${formatCount.files(files.length)}, ${formatTotalSize(files)}`)}
        </label>
        ${renderButton(msg('Delete'), () => this.#modal.open(selected), options)}
      </div>
      <ul class="scroller" aria-label=${msg('Files that no session names')}>
        ${files.map(renderFile)}
      </ul>
      ${allFiles.length > files.length ? html`<p class="muted">${msg(str`These are the largest of ${formatNumber(allFiles.length)}.`)}</p>` : nothing}`
  }

  #renderConfirmation() {
    const files = this.#modal.content
    if (!files) return nothing
    return renderPrompt(
      msg(str`Delete ${formatCount.files(files.length)}?`),
      html`<p>${msg(str`This frees ${formatTotalSize(files)}, and cannot be undone.`)}</p>`,
      () => this.closeModal(),
      renderButton(msg('Delete'), () => this.#removeFiles(files), { danger: true }),
    )
  }
}

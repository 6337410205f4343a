import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import type { Workspace } from '../../protocol/results.ts'
import { describeAbsent, getIsolatedTitle } from '../text/format.ts'
import { featureStyles } from './shared/controls.styles.ts'
import { renderButton, renderMutationFailure, renderNote } from './shared/controls.ts'
import { FeatureElement } from './shared/feature.ts'
import type { Row } from './shared/session-store.ts'

const getMutationKey = ({ id }: Workspace) => Symbol.for(`workspace ${id}`)

/** The banner for the filtered workspace. "Clear workspace" ignores the view, so its dialog lists every session. */
export class WorkspaceElement extends FeatureElement {
  static override styles = featureStyles

  async #clearWorkspace(workspace: Workspace, rows: Row[]): Promise<void> {
    let removesWorkspace = false
    const handleChange = (event: Event) => (removesWorkspace = (event.target as HTMLInputElement).checked)
    const renderExtra = () =>
      html`<label class="dialog-option">
        <input type="checkbox" @change=${handleChange} />
        ${msg(str`Also remove the workspace “${getIsolatedTitle(workspace)}” from DSH. Its folder stays.`)}
      </label>`
    const result = await this.context.actions.deleteSessions(rows, { isDeleteOnly: true, renderExtra })
    if (result && removesWorkspace) await this.#removeWorkspace(workspace)
  }

  async #removeWorkspace(workspace: Workspace): Promise<void> {
    const { api, filter, mutations } = this.context
    const isRemoved = await mutations.run([getMutationKey(workspace)], async () => {
      const { removed } = await api.call('remove-workspace', { workspaceId: workspace.id })
      const renderText = () =>
        removed
          ? msg(str`Removed the workspace “${getIsolatedTitle(workspace)}” from DSH. Its folder was not touched.`)
          : describeAbsent([workspace])
      return { renderText }
    })
    if (isRemoved && filter.query.workspace?.id === workspace.id) filter.updateQuery({ workspace: undefined })
  }

  protected override renderContent() {
    const { sessions, filter, mutations } = this.context
    const { workspace } = filter.query
    if (!workspace || filter.searchText) return nothing
    const key = getMutationKey(workspace)
    const rows = sessions.rows?.filter((row) => row.workspace?.id === workspace.id) ?? []
    const options = { danger: true, disabled: mutations.isPending(key) }
    const button =
      rows.length > 0
        ? renderButton(msg('Clear workspace…'), () => this.#clearWorkspace(workspace, rows), options)
        : renderButton(msg('Remove it from DSH'), () => this.#removeWorkspace(workspace), options)
    const text = html`${rows.length > 0 ? nothing : msg('This workspace has no sessions.')}
      <code>${workspace.path}</code>`
    return html`${renderNote(text, button)} ${renderMutationFailure(key, this.context)}`
  }
}

import { msg, str } from '@lit/localize'
import { html, nothing, type TemplateResult } from 'lit'
import { repeat } from 'lit/directives/repeat.js'
import type { Snippet } from '../../../protocol/conversation.ts'
import type { Preset } from '../../../protocol/results.ts'
import { getTrashLabel } from '../../text/actions.ts'
import { renderFailure } from '../../text/failures.ts'
import { formatCount, formatDate, formatDateTime, formatSize, getIsolatedTitle, getTitle } from '../../text/format.ts'
import { renderAlert, renderButton, renderCheckbox, renderMutationFailure } from '../shared/controls.ts'
import type { ManagerContext } from '../shared/feature.ts'
import { getActionName, getLocation, getPresetName, getSpeakerName, renderBadges } from '../shared/labels.ts'
import { isTrashed, type Row, type SessionStore } from '../shared/session-store.ts'
import type { ListState } from './list-state.ts'

/** Limits the text before a match, so that the match is visible on a narrow screen. */
const MAX_PREFIX_LENGTH = 40

/** A fork or a continued session has its source's title, so its row names the source and any different preset. */
function describeOrigin({ sourceId, preset }: Row, sessions: SessionStore): string | undefined {
  if (sourceId === null) return undefined
  const source = sessions.byId.get(sourceId)
  if (!source) return msg('Made from another session')
  const ownPreset = preset?.id !== source.preset?.id && sessions.presets.find(({ id }) => id === preset?.id)
  return ownPreset
    ? msg(str`Made from “${getIsolatedTitle(source)}”, in ${getPresetName(ownPreset)}`)
    : msg(str`Made from “${getIsolatedTitle(source)}”`)
}

function renderMetadata(row: Row, { context, subagents }: ListState, isSubagent: boolean) {
  const origin = isSubagent ? undefined : describeOrigin(row, context.sessions)
  const renderSubagentToggle = (label: string) =>
    renderButton(label, () => subagents.toggleExpanded(row.sessionId), {
      name: getActionName(label, row),
      quiet: true,
      expanded: subagents.isExpanded(row.sessionId),
      allowsDoubleClick: true,
    })
  return html`<div class="metadata muted">
    <bdi class="location">${isSubagent ? msg('Subagent') : getLocation(row, context.workspaceNames)}</bdi>
    <span class="date" title=${formatDateTime(row.lastUsedAt)}>${formatDate(row.lastUsedAt)}</span>
    ${origin ? html`<span class="origin">${origin}</span>` : nothing} ${renderBadges(row, context.sessions)}
    ${row.subagents > 0 ? renderSubagentToggle(formatCount.subagents(row.subagents)) : nothing}
  </div>`
}

const canMoveToTrash = (row: Row, { orphans }: ListState) => !orphans && !isTrashed(row)

/** DSH can neither continue nor export a damaged log. */
const isReadableByDsh = (row: Row, { context }: ListState) => !context.sessions.isDamaged(row)

/** Returns a function that renders a button named for `row`, and disabled while `row` has a pending mutation. */
const createActionRenderer =
  (row: Row, { context }: ListState, quiet: boolean) =>
  (label: string, onClick: () => unknown, options = {}) =>
    renderButton(label, onClick, {
      name: getActionName(label, row),
      disabled: context.mutations.isPending(row.sessionId),
      quiet,
      ...options,
    })

function renderRowActions(row: Row, list: ListState, isSubagent: boolean) {
  const { actions } = list.context
  const { sessionId } = row
  const renderAction = createActionRenderer(row, list, true)
  const expanded = list.drawer?.sessionId === sessionId
  const toggleDrawer = () => (list.drawer = expanded ? undefined : { sessionId, content: 'actions' })
  const canKeep = !isSubagent && canMoveToTrash(row, list)
  const hasDrawer = !isSubagent && (canMoveToTrash(row, list) || isReadableByDsh(row, list))
  return html`<div class="actions">
    ${row.archived ? renderAction(msg('Restore'), () => actions.restoreSessions([row])) : nothing}
    ${canKeep ? renderAction(msg('Keep'), () => actions.setKept(row, !row.kept), { pressed: row.kept }) : nothing}
    ${renderAction(isTrashed(row) ? msg('Delete now') : msg('Delete'), () => actions.deleteSessions([row]), { danger: true })}
    <span class="more">${hasDrawer ? renderAction(msg('More'), toggleDrawer, { expanded }) : nothing}</span>
  </div>`
}

function renderContinueForm(row: Row, list: ListState) {
  const { sessions, actions } = list.context
  const closeDrawer = () => (list.drawer = undefined)
  const handleSubmit = (event: SubmitEvent) => {
    event.preventDefault()
    void actions.continueSession(row.sessionId, String(new FormData(event.target as HTMLFormElement).get('preset')))
    closeDrawer()
  }
  const renderOption = (preset: Preset) =>
    html`<option value=${preset.id} ?disabled=${preset.broken}>
      ${preset.id === row.preset?.id ? msg(str`${getPresetName(preset)} (this session's)`) : getPresetName(preset)}
    </option>`
  return html`<form @submit=${handleSubmit}>
    <label>
      ${msg('Preset for the new session')}
      <select name="preset" required>
        ${sessions.presets.map(renderOption)}
      </select>
    </label>
    <button>${msg('Continue')}</button>
    ${renderButton(msg('Cancel'), closeDrawer)}
  </form>`
}

function renderDrawerActions(row: Row, list: ListState) {
  const { api, sessions, actions } = list.context
  const { sessionId } = row
  const renderAction = createActionRenderer(row, list, false)
  const trashButton = canMoveToTrash(row, list)
    ? renderAction(getTrashLabel(), () => actions.moveToTrash([row]))
    : nothing
  if (!isReadableByDsh(row, list)) return trashButton
  const canContinue = !list.orphans && sessions.presets.length > 0
  const showPresets = () => (list.drawer = { sessionId, content: 'presets' })
  const label = msg('Download log')
  return html`${trashButton} ${canContinue ? renderAction(msg('Continue with a preset'), showPresets) : nothing}
    <a class="button" download href=${api.getExportUrl(sessionId)} aria-label=${getActionName(label, row)}>${label}</a>`
}

function renderDrawer(row: Row, list: ListState) {
  if (list.drawer?.sessionId !== row.sessionId) return nothing
  return html`<div class="drawer detail">
    ${list.drawer.content === 'presets' ? renderContinueForm(row, list) : renderDrawerActions(row, list)}
  </div>`
}

function describeSnippetSource({ sessionId, speaker }: Snippet, row: Row, sessions: SessionStore): string {
  const isSubagent = sessionId !== row.sessionId
  const speakerName = getSpeakerName(speaker, isSubagent)
  if (!isSubagent) return speakerName
  const subagent = sessions.byId.get(sessionId)
  return subagent?.title
    ? msg(str`${speakerName}, in the subagent “${getIsolatedTitle(subagent)}”`)
    : msg(str`${speakerName}, in a subagent`)
}

function truncatePrefix(prefix: string): string {
  const characters = [...prefix]
  return characters.length > MAX_PREFIX_LENGTH ? `…${characters.slice(-MAX_PREFIX_LENGTH).join('')}` : prefix
}

function renderSnippets(row: Row, { sessions, filter, openReader }: ManagerContext) {
  const snippets = filter.searchHits.get(row.sessionId)
  if (!snippets) return nothing
  const renderSnippet = (snippet: Snippet) =>
    html`<button
      type="button"
      class="snippet"
      @click=${() => openReader({ row, snippet, searchText: filter.searchText })}
    >
      <span class="muted">${describeSnippetSource(snippet, row, sessions)}</span>
      <bdi>${truncatePrefix(snippet.before)}<mark>${snippet.match}</mark>${snippet.after}</bdi>
    </button>`
  return html`<div class="snippets detail">${snippets.map(renderSnippet)}</div>`
}

/** The scheduler's last failure to delete this trashed session. */
function renderScheduledDeleteFailure({ failure }: Row) {
  if (!failure) return nothing
  const text = msg(str`It could not be deleted on ${formatDateTime(failure.at)}, and is tried again every hour.`)
  return html`<div class="detail">${renderAlert(html`${text} ${renderFailure(failure)}`)}</div>`
}

function renderSubagents(row: Row, list: ListState): TemplateResult | typeof nothing {
  const { subagents } = list
  if (row.subagents === 0 || !subagents.isExpanded(row.sessionId)) return nothing
  if (subagents.failure) return renderAlert(renderFailure(subagents.failure))
  const children = subagents.getChildren(row.sessionId)
  if (!children) return html`<p class="subagents muted" role="status">${msg('Loading…')}</p>`
  return html`<ul class="subagents">
    ${renderRows(children, list, true)}
  </ul>`
}

function renderRow(row: Row, list: ListState, isSubagent: boolean): TemplateResult {
  const { context, selection } = list
  const { sessions, filter, mutations } = context
  const { sessionId } = row
  const title = getTitle(row)
  const bytes = sessions.getBytes(row)
  const handleCheck = (isChecked: boolean, { shiftKey }: MouseEvent) =>
    selection.handleClick(sessionId, isChecked, shiftKey)
  const checkbox = renderCheckbox(selection.has(sessionId), handleCheck, { name: title })
  const openReader = () => {
    const snippet = filter.searchHits.get(sessionId)?.find((hit) => hit.sessionId === sessionId && hit.at !== null)
    context.openReader({ row, snippet, searchText: snippet && filter.searchText })
  }
  return html`<li>
    <div class="row" aria-busy=${mutations.isPending(sessionId)}>
      ${isSubagent ? nothing : html`<label class="checkbox-label">${checkbox}</label>`}
      <button
        type="button"
        class="name"
        title=${title}
        aria-label=${getActionName(msg('Read'), row)}
        @click=${openReader}
      >
        <bdi>${title}</bdi>
      </button>
      ${renderMetadata(row, list, isSubagent)}
      <span class="size">${bytes === undefined ? nothing : formatSize(bytes)}</span>
      ${renderRowActions(row, list, isSubagent)} ${renderDrawer(row, list)} ${renderSnippets(row, context)}
      ${renderScheduledDeleteFailure(row)}
      ${mutations.getFailure(sessionId) ? html`<div class="detail">${renderMutationFailure(sessionId, context)}</div>` : nothing}
    </div>
    ${renderSubagents(row, list)}
  </li>`
}

export const renderRows = (rows: Row[], list: ListState, isSubagent = false): unknown =>
  repeat(
    rows,
    ({ sessionId }) => sessionId,
    (row) => renderRow(row, list, isSubagent),
  )

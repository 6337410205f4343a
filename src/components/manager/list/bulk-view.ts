import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import { getIds } from '../../common/outcomes.ts'
import { describeSelection, getTrashLabel } from '../../text/actions.ts'
import { formatCount, formatNumber, formatSize, sumBy } from '../../text/format.ts'
import { renderButton, renderCheckbox } from '../shared/controls.ts'
import { describeExemptions, isSkipped } from '../shared/exemptions.ts'
import { isTrashed, type Row } from '../shared/session-store.ts'
import type { ListState } from './list-state.ts'

/** A shared file counts in no session's size, so the sum for several sessions is a lower bound. */
function describeSelectedRows(rows: Row[], { context: { sessions }, selection }: ListState): string {
  const { size } = selection
  const count = formatNumber(size)
  if (size === 0) return ''
  if (size > rows.length) return msg(str`${count} selected, ${formatNumber(size - rows.length)} not in this list`)
  if (rows.some((row) => sessions.getBytes(row) === undefined)) return describeSelection(size)
  const bytes = formatSize(sumBy(rows, (row) => sessions.getBytes(row) ?? 0))
  return size === 1 ? msg(str`${count} selected, ${bytes}`) : msg(str`${count} selected, at least ${bytes}`)
}

const getBulkActionName = (label: string) => msg(str`${label} (selected)`)

function renderBulkActions(selected: Row[], { context, selection, orphans }: ListState) {
  const { sessions, filter, mutations, actions } = context
  // Actions are offered only while every selected session is in the list.
  if (selected.length < selection.size) {
    return html`${renderButton(msg('Clear selection'), () => selection.clear(), { quiet: true })}
    ${renderButton(msg('Show selection'), () => filter.updateQuery({ showsSelection: true }))}`
  }
  const isPending = selected.some(({ sessionId }) => mutations.isPending(sessionId))
  const renderAction = (label: string, name: string, rows: Row[], run: (rows: Row[]) => unknown, danger = false) =>
    renderButton(label, () => run.call(actions, rows), { name, danger, disabled: isPending || rows.length === 0 })
  const getCurrentRow = (row: Row) => sessions.byId.get(row.sessionId) ?? row
  const archived = selected.filter((row) => getCurrentRow(row).archived)
  const unarchived = selected.filter((row) => !getCurrentRow(row).archived)
  const untrashed = selected.filter((row) => !isTrashed(getCurrentRow(row)))
  const isTrashView = filter.query.view === 'trash'
  const canMove = !orphans && !isTrashView
  const trashLabel = getTrashLabel()
  const deleteLabel = isTrashView ? msg('Delete now') : msg('Delete')
  const deleteName = isTrashView ? getBulkActionName(deleteLabel) : msg('Delete selected')
  return html`${canMove && actions.canArchive ? renderAction(msg('Archive'), msg('Archive selected'), unarchived, actions.archiveSessions) : nothing}
  ${orphans ? nothing : renderAction(msg('Restore'), msg('Restore selected'), archived, actions.restoreSessions)}
  ${canMove ? renderAction(trashLabel, getBulkActionName(trashLabel), untrashed, actions.moveToTrash) : nothing}
  ${renderAction(deleteLabel, deleteName, selected, actions.deleteSessions, true)}`
}

/** Says how many of the listed rows "Select all" skips, and why. */
export function renderSkippedHint({ selection }: ListState) {
  const rows = selection.listedRows.filter(isSkipped)
  if (rows.length === 0) return nothing
  const text = msg(str`Select all skips ${formatCount.sessions(rows.length)}: ${describeExemptions(rows)}.`)
  return html`<p class="muted hint skipped">${text}</p>`
}

/** "Select all", the selection's summary and the bulk actions. */
export function renderBulkControls(list: ListState) {
  const { selection } = list
  const { listedRows, visibleRows } = selection
  const selectable = listedRows.filter((row) => !isSkipped(row))
  const isAllSelected = selectable.length > 0 && selectable.every(({ sessionId }) => selection.has(sessionId))
  const setAllSelected = (isChecked: boolean) =>
    isChecked && selectable.length > 0 ? selection.select(selectable) : selection.deselect(getIds(listedRows))
  return html`<label class="checkbox-label">
      ${renderCheckbox(isAllSelected, setAllSelected, { isMixed: visibleRows.length > 0 && !isAllSelected, disabled: selectable.length + visibleRows.length === 0 })}
      ${msg(str`Select all ${formatNumber(selectable.length)}`)}
    </label>
    <span class="muted count" role="status">${describeSelectedRows(visibleRows, list)}</span>
    <div class="buttons">${renderBulkActions(visibleRows, list)}</div>`
}

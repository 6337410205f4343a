import { msg, str } from '@lit/localize'
import { html } from 'lit'
import type { Speaker } from '../../../protocol/conversation.ts'
import type { TraceKind } from '../../../protocol/receipt.ts'
import type { Preset, Workspace } from '../../../protocol/results.ts'
import { DAY_MS } from '../../../protocol/selection.ts'
import { formatCount, formatDateTime, getIsolatedTitle } from '../../text/format.ts'
import { getExemptionBadges } from './exemptions.ts'
import type { Row, SessionStore } from './session-store.ts'

/** An action's accessible name, which says which session it is for. */
export const getActionName = (label: string, row: Row): string => msg(str`${label}: ${getIsolatedTitle(row)}`)

const SPEAKERS: Record<Speaker, () => string> = {
  person: () => msg('You'),
  model: () => msg('Model'),
  reasoning: () => msg('Reasoning'),
  'tool-input': () => msg('Tool call'),
  'tool-output': () => msg('Tool output'),
  summary: () => msg('Summary'),
  context: () => msg('Context'),
  title: () => msg('Title'),
  note: () => msg('Your note'),
}

/** A subagent's prompts were written by its parent agent. */
export const getSpeakerName = (speaker: Speaker, isSubagent: boolean): string =>
  speaker === 'person' && isSubagent ? msg('Prompt') : (SPEAKERS[speaker]?.() ?? speaker)

export function getKindName(kind: TraceKind): string {
  if (kind === 'log' || kind === 'subagents') return msg('Conversations')
  if (kind === 'attachments') return msg('Images and uploads')
  if (kind === 'spill' || kind === 'command-output') return msg('Long command output')
  return msg('Other data')
}

const BUILT_IN_PRESETS: Record<string, () => string> = {
  standard: () => msg('Standard mode'),
  code: () => msg('PTC mode'),
  ptc: () => msg('PTC mode'),
  minimal: () => msg('Minimal mode'),
  cordis: () => msg('Creator mode'),
}

/** DSH translates its own presets' names in the browser. Early releases mark them, and later ones leave them unnamed. */
export function getPresetName({ id, name, trust }: Preset): string {
  const isBuiltIn = trust === undefined ? name === id : trust === 'system'
  return (isBuiltIn && Object.hasOwn(BUILT_IN_PRESETS, id) && BUILT_IN_PRESETS[id]?.()) || name
}

/** Display names for workspaces. A name includes the path if two workspaces have the same title. */
export class WorkspaceNames {
  readonly all: Workspace[]
  readonly #byTitle: Map<string, Workspace[]>

  constructor(workspaces: (Workspace | null | undefined)[]) {
    const byId = new Map(workspaces.flatMap((workspace) => (workspace ? [[workspace.id, workspace]] : [])))
    this.all = [...byId.values()].toSorted((a, b) => a.title.localeCompare(b.title) || a.path.localeCompare(b.path))
    this.#byTitle = Map.groupBy(this.all, ({ title }) => title)
  }

  getName(workspace: Workspace | null | undefined): string {
    if (!workspace) return msg('Ungrouped')
    const sameTitle = this.#byTitle.get(workspace.title) ?? []
    return sameTitle.length > 1 ? `${workspace.title} (${workspace.path})` : workspace.title
  }
}

/** The workspace's name, or the working directory of a session that has no workspace. */
export const getLocation = ({ workspace, folder: directory }: Row, names: WorkspaceNames): string =>
  workspace || !directory ? names.getName(workspace) : directory

/** Days left are rounded down. This margin lets a session that was just trashed show its full period. */
const ROUNDING_MARGIN_MS = 3_600_000

function describeTimeLeft(remainingMs: number): string {
  if (remainingMs <= 0) return msg('due now')
  const days = Math.floor((remainingMs + ROUNDING_MARGIN_MS) / DAY_MS)
  return days > 0 ? msg(str`${formatCount.days(days)} left`) : msg('less than a day left')
}

const renderTimeLeft = (dueAt: number) =>
  html`<span title=${formatDateTime(dueAt)}>${msg('In the trash')} · ${describeTimeLeft(dueAt - Date.now())}</span>`

export function renderBadges(row: Row, sessions: SessionStore) {
  const { archived, dueAt, blank, preset } = row
  const states = [
    dueAt === null ? archived && msg('Archived') : renderTimeLeft(dueAt),
    ...getExemptionBadges(row, sessions.isDamaged(row)),
    blank && msg('Blank'),
  ]
  const warnings = [
    sessions.isDamaged(row) && msg('Log damaged'),
    preset?.state === 'missing' && msg(str`Preset missing: ${preset.id}`),
    preset?.state === 'broken' && msg(str`Preset broken: ${preset.id}`),
  ]
  return [
    states.filter(Boolean).map((text) => html`<span class="badge">${text}</span>`),
    warnings.filter(Boolean).map((text) => html`<span class="badge danger">${text}</span>`),
  ]
}

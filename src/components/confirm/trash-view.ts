// The notices and the confirmation for a move to the trash.
import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import { needsStopping } from '../../protocol/activity.ts'
import type { Results, SessionName, SessionPreview } from '../../protocol/results.ts'
import type { Failure } from '../contract.ts'
import { getTrashLabel } from '../text/actions.ts'
import { describeFailure, describeStall, renderActionFailure, renderFailure, renderPath } from '../text/failures.ts'
import { describeRestore, formatCount, formatTitleOrCount } from '../text/format.ts'
import { describeActivity } from '../text/traces.ts'
import { renderDialogButton } from './dialog-view.ts'
import type { NoticeMessage } from './notice.ts'
import { renderSubject } from './sessions-view.ts'

export interface MoveCandidate extends SessionPreview {
  /** The move ends a keep mark on it or on a subagent. */
  endsKeep: boolean
}

/** With no `failure`, it was in the trash already. */
export interface SkippedSession {
  session: SessionPreview
  failure?: Failure
}

function describeSkipReason({ failure }: SkippedSession): string {
  if (!failure) return msg('It is in the trash already.')
  return failure.code === 'invalid-field' ? msg('A subagent goes only with its session.') : describeFailure(failure)
}

function renderTrashResult(moved: SessionPreview[], skipped: SkippedSession[]) {
  const reasons = [...Map.groupBy(skipped, describeSkipReason)].map(([reason, group]) => {
    const subject = formatTitleOrCount(group.map(({ session }) => session))
    return html`<p>${msg(str`Did not move ${subject}.`)} ${reason} ${renderPath(group[0]?.failure)}</p>`
  })
  return html`${moved.length > 0 ? msg(str`Moved ${formatTitleOrCount(moved)} to the trash.`) : nothing} ${reasons}`
}

const createPersistentNotice = (renderText: NoticeMessage['renderText']): NoticeMessage => ({
  renderText,
  isPersistent: true,
})

export const trashNotices = {
  moving: { renderText: () => msg('Moving to the trash…'), isPending: true },
  undoing: { renderText: () => msg('Restoring…'), isPending: true },
  stalled: createPersistentNotice(describeStall),
  reconciling: createPersistentNotice(() => msg("DSH's answer was lost. Finding out what was moved to the trash…")),
  failed: (failure: Failure) =>
    createPersistentNotice(() => html`${msg('Nothing was moved.')} ${renderFailure(failure)}`),
  undoFailed: (failure: Failure, undo: () => void) => ({
    ...createPersistentNotice(() => renderActionFailure(failure)),
    undo,
  }),

  result(moved: SessionPreview[], skipped: SkippedSession[], undo: () => void): NoticeMessage | undefined {
    if (moved.length + skipped.length === 0) return undefined
    const renderText = () => renderTrashResult(moved, skipped)
    return { renderText, isPersistent: skipped.length > 0, undo: moved.length > 0 ? undo : undefined }
  },

  undone: (moved: SessionName[], { sessionIds, untrashed }: Results['restore']): NoticeMessage => ({
    renderText: () => describeRestore(moved, sessionIds, untrashed),
  }),
}

function describeKeepEffect(sessions: MoveCandidate[]): string {
  const subject = formatTitleOrCount(sessions)
  return sessions.every(({ kept }) => kept)
    ? msg(str`You marked ${subject} as kept. Moving to the trash removes that mark.`)
    : msg(str`You marked ${subject}, or a subagent, as kept. Moving to the trash removes that mark.`)
}

/**
 * Shown only if the move ends a keep mark, or has an effect that a restore cannot undo. `movedCount` sessions of the
 * same request needed no confirmation, and stay in the trash if the user declines.
 */
export function renderTrashConfirmation(
  sessions: MoveCandidate[],
  movedCount: number,
  onResponse: (isConfirmed: boolean) => void,
) {
  const kept = sessions.filter(({ endsKeep }) => endsKeep)
  const { worktree, stopped, blocking } = Object.groupBy(
    sessions.flatMap(({ activity }) => activity),
    (each) => (each.kind === 'worktree' ? 'worktree' : needsStopping(each) ? 'stopped' : 'blocking'),
  )
  const warnings = [
    kept.length > 0 && describeKeepEffect(kept),
    stopped && msg(str`This stops ${describeActivity(stopped)}. Restoring does not start that again.`),
    worktree && msg('DSH may remove the git worktree. Restoring does not bring that back.'),
    blocking && msg(str`Until it ends, this holds up the deletion: ${describeActivity(blocking)}.`),
  ]
  const withoutWorktrees = sessions.map((session) => ({
    ...session,
    activity: session.activity.filter(({ kind }) => kind !== 'worktree'),
  }))
  const heading =
    sessions.length === 1
      ? msg('Move this session to the trash?')
      : msg(str`Move ${formatCount.sessions(sessions.length)} to the trash?`)
  return html`<h2 id="heading" part="heading">${heading}</h2>
    <div id="body" class="body" part="body" tabindex="0">
      ${renderSubject(withoutWorktrees, msg('Sessions to move'))}
      ${warnings.map((warning) => (warning ? html`<p class="danger">${warning}</p>` : nothing))}
      ${movedCount > 0 ? html`<p class="muted">${msg(str`Already moved: ${formatCount.sessions(movedCount)}.`)}</p>` : nothing}
    </div>
    <div class="footer" part="footer">
      ${renderDialogButton('cancel', movedCount > 0 ? msg('Skip') : msg('Cancel'), () => onResponse(false))}
      ${renderDialogButton('trash', stopped ? msg('Stop and move to trash') : getTrashLabel(), () => onResponse(true))}
    </div>`
}

import type { RouteRequest, RouteName } from '../../protocol/requests.ts'
import type { Results, SessionName, SessionPreview } from '../../protocol/results.ts'
import { callRoute, isIndeterminate, retryRequest, runWithHeartbeat, toFailure } from '../common/api.ts'
import type { Emit } from '../common/dom.ts'
import { getIds, hasWorktree } from '../common/outcomes.ts'
import type { DeleteRequest, Failure } from '../contract.ts'
import type { NoticeMessage } from './notice.ts'
import { type MoveCandidate, type SkippedSession, trashNotices } from './trash-view.ts'

interface RequestOptions {
  endpoint: string
  emit: Emit
  showNotice(message: NoticeMessage | undefined): void
}

export interface TrashFlowOptions extends RequestOptions {
  /** Asks the user to confirm the sessions' `activity` and `endsKeep`. Returns `undefined` if the dialog cannot open. */
  confirm(sessions: MoveCandidate[], movedCount: number): Promise<boolean> | undefined
}

type SessionFailure = Failure & { sessionId: string }

/** Adds a worktree to `activity`: DSH may remove it, and a restore cannot undo that. */
function addWorktreeEffect(session: SessionPreview): SessionPreview {
  const losesWorktree = !session.archived && hasWorktree(session)
  return losesWorktree ? { ...session, activity: [...session.activity, { kind: 'worktree' }] } : session
}

const hasIrreversibleEffects = ({ activity }: SessionPreview): boolean => activity.length > 0

/** Only if there is a question anyway: it then covers the keep marks too, and the user is not asked twice. */
function addKeepEffects(sessions: SessionPreview[]): MoveCandidate[] {
  const needsConfirmation = sessions.some(hasIrreversibleEffects)
  return sessions.map((session) => ({ ...session, endsKeep: needsConfirmation && session.exemptions.includes('kept') }))
}

function callRouteWithNotice<Name extends RouteName>(
  { endpoint, showNotice }: RequestOptions,
  name: Name,
  input: RouteRequest<Name>,
  pendingNotice: NoticeMessage,
): Promise<Results[Name]> {
  showNotice(pendingNotice)
  const onStall = (isStalled: boolean) => showNotice(isStalled ? trashNotices.stalled : pendingNotice)
  return runWithHeartbeat(endpoint, onStall, callRoute(endpoint, name, input))
}

/** Reverses a move to the trash. The request is idempotent, so the notice of a failure offers Undo again. */
export async function undoMove(sessions: SessionName[], options: RequestOptions): Promise<void> {
  const { emit, showNotice } = options
  try {
    const request = { sessionIds: getIds(sessions), undo: true }
    const result = await callRouteWithNotice(options, 'restore', request, trashNotices.undoing)
    if (result.untrashed.length > 0) emit('session-purge-restore', { sessionIds: result.untrashed })
    showNotice(trashNotices.undone(sessions, result))
  } catch (error) {
    const failure = toFailure(error)
    emit('session-purge-error', failure)
    showNotice(trashNotices.undoFailed(failure, () => undoMove(sessions, options)))
  }
}

/** One move to the trash, and its undo. It renders nothing. */
export class TrashFlow {
  readonly #options: TrashFlowOptions
  readonly #moved: SessionPreview[] = []
  readonly #skipped: SkippedSession[] = []

  constructor(options: TrashFlowOptions) {
    this.#options = options
  }

  /** Resolves with the moved ids. */
  async run(request: DeleteRequest): Promise<string[]> {
    try {
      let pending = addKeepEffects(await this.#previewMovable(request))
      while (pending.length > 0 && (await this.#confirmEffects(pending))) pending = await this.#moveSessions(pending)
      this.#options.showNotice(
        trashNotices.result(this.#moved, this.#skipped, () => undoMove(this.#moved, this.#options)),
      )
    } catch (error) {
      this.#reportFailure(toFailure(error))
    }
    return getIds(this.#moved)
  }

  /** Resolves with current previews of the sessions that can be moved. */
  async #previewMovable(request: DeleteRequest): Promise<SessionPreview[]> {
    const { sessions } = await callRouteWithNotice(this.#options, 'preview', request, trashNotices.moving)
    const movable = []
    for (const session of sessions) {
      if (!session.exists)
        this.#skipSession(session, { code: 'session-not-found', message: 'There is no such session.' })
      else if (session.changed)
        this.#skipSession(session, { code: 'session-changed', message: 'The session changed after it was shown.' })
      else if (session.dueAt !== null) this.#skipped.push({ session })
      else movable.push(addWorktreeEffect(session))
    }
    return movable
  }

  async #confirmEffects(sessions: MoveCandidate[]): Promise<boolean> {
    if (!sessions.some((session) => session.endsKeep || hasIrreversibleEffects(session))) return true
    const confirmation = this.#options.confirm(sessions, this.#moved.length)
    if (confirmation) return confirmation
    for (const session of sessions) {
      if (session.endsKeep)
        this.#skipSession(session, { code: 'session-kept', message: 'The session or a subagent is kept.' })
      else this.#skipSession(session, { code: 'session-active', message: 'The session has running work.' })
    }
    return false
  }

  /** Resolves with the sessions that the host refused for `activity` or a keep mark that the user has not confirmed. */
  async #moveSessions(sessions: MoveCandidate[]): Promise<MoveCandidate[]> {
    const failures = new Map((await this.#requestTrash(sessions)).map((failure) => [failure.sessionId, failure]))
    const moved = sessions.filter(({ sessionId }) => !failures.has(sessionId))
    this.#moved.push(...moved)
    if (moved.length > 0) this.#options.emit('session-purge-trash', { sessionIds: getIds(moved) })

    const unconfirmed = []
    for (const session of sessions) {
      const failure = failures.get(session.sessionId)
      if (failure?.activity?.length) unconfirmed.push({ ...session, activity: failure.activity })
      else if (failure?.code === 'session-kept' && !session.endsKeep) unconfirmed.push({ ...session, endsKeep: true })
      else if (failure) this.#skipSession(session, failure)
    }
    return unconfirmed
  }

  async #requestTrash(sessions: MoveCandidate[]): Promise<SessionFailure[]> {
    const sessionIds = getIds(sessions)
    const revisions = sessions.map(({ revision }) => revision)
    const stop = getIds(sessions.filter(hasIrreversibleEffects))
    const keptIds = getIds(sessions.filter(({ endsKeep }) => endsKeep))
    const request = { sessionIds, revisions, stop, endKeep: keptIds.length > 0 && keptIds }
    try {
      const { outcomes } = await callRouteWithNotice(this.#options, 'trash', request, trashNotices.moving)
      return outcomes.filter((outcome) => outcome.outcome === 'refused')
    } catch (error) {
      const failure = toFailure(error)
      const skipped = isIndeterminate(failure) ? await this.#findSkippedIds(sessionIds) : sessionIds
      return skipped.map((sessionId) => ({ ...failure, sessionId }))
    }
  }

  /** After a lost response, resolves with the ids that are not in the trash. */
  async #findSkippedIds(sessionIds: string[]): Promise<string[]> {
    const { endpoint, showNotice } = this.#options
    showNotice(trashNotices.reconciling)
    const { sessions } = await retryRequest(async () => {
      await callRoute(endpoint, 'gone', { sessionIds }) // Queued behind a running `/trash` request.
      return callRoute(endpoint, 'preview', { sessionIds })
    })
    return getIds(sessions.filter(({ dueAt }) => dueAt === null))
  }

  #skipSession(session: SessionPreview, failure: Failure): void {
    this.#skipped.push({ session, failure })
    this.#options.emit('session-purge-error', { ...failure, sessionId: session.sessionId })
  }

  #reportFailure(failure: Failure): void {
    this.#options.emit('session-purge-error', failure)
    this.#options.showNotice(trashNotices.failed(failure))
  }
}

import type { DeleteResult, Outcome } from '../../protocol/results.ts'
import {
  callRoute,
  retryRequest,
  runWithHeartbeat,
  runWithStallTimer,
  toArchiveFailure,
  toFailure,
} from '../common/api.ts'
import type { Emit } from '../common/dom.ts'
import { classifyOutcome, getIds, hasRemovedData, isRunning } from '../common/outcomes.ts'
import type { ArchiveSessions, DeleteRequest, Failure } from '../contract.ts'
import { type DialogInput, reduceState } from './reducer.ts'
import {
  buildRequest,
  createInitialState,
  type DialogState,
  getArchivableSessions,
  getOutcomes,
  getPendingSessions,
  getResult,
  needsArchivedOnly,
} from './state.ts'

/** `/preview` also finds nothing when DSH's files are unreadable, so `/gone` must confirm that an id is absent. */
async function requestPreview(endpoint: string, request: DeleteRequest, signal: AbortSignal) {
  const { sessions } = await callRoute(endpoint, 'preview', request, { signal })
  const sessionIds = sessions
    .filter(({ exists, traces }) => !exists && traces.length === 0)
    .map((each) => each.sessionId)
  const absent = sessionIds.length > 0 ? (await callRoute(endpoint, 'gone', { sessionIds }, { signal })).sessionIds : []
  return { sessions, absent }
}

/** The session is already gone, so a refusal to erase its leftovers is a `partial` outcome. */
const toCommittedOutcome = (outcome: Outcome): Outcome =>
  outcome.outcome === 'refused'
    ? { ...outcome, outcome: 'partial', code: 'partial', committed: true, stage: 'log', receipt: [] }
    : outcome

async function tryReconcile(endpoint: string, sessionIds: string[]): Promise<DeleteResult | undefined> {
  // Queued behind a running `/delete` request.
  const gone = new Set((await callRoute(endpoint, 'gone', { sessionIds })).sessionIds)
  const others = await callRoute(endpoint, 'preview', { sessionIds: sessionIds.filter((id) => !gone.has(id)) })
  if (others.sessions.some(({ exists }) => !exists)) return undefined
  if (gone.size === 0) return { outcomes: [], elapsedMs: 0 }
  // Finishes an interrupted purge and gets its receipt. A null revision never matches an existing session.
  const request = { sessionIds: [...gone], revisions: [...gone].map(() => null), stop: false }
  const { outcomes, elapsedMs } = await callRoute(endpoint, 'delete', request)
  return { outcomes: outcomes.map(toCommittedOutcome), elapsedMs }
}

/** After a lost response, resolves with an outcome for each session that was deleted. */
const reconcileDelete = (endpoint: string, sessionIds: string[]): Promise<DeleteResult> =>
  retryRequest(() => tryReconcile(endpoint, sessionIds))

interface DeleteFlowOptions {
  endpoint: string
  archivedOnly: boolean
  archive: ArchiveSessions | undefined
  offersTrash: boolean
  emit: Emit
  onChange(): void
}

function getFailure(outcome: Outcome): Failure | undefined {
  if (outcome.outcome !== 'deleted') return outcome
  if (classifyOutcome(outcome) !== 'absent') return undefined
  return { sessionId: outcome.sessionId, code: 'session-not-found', message: 'There is no such session.' }
}

/**
 * One use of the delete dialog. It holds the state, sends each phase's request and emits the events. It renders
 * nothing, so it can continue after the dialog has closed.
 */
export class DeleteFlow {
  state: DialogState
  readonly #options: DeleteFlowOptions
  readonly #result = Promise.withResolvers<DeleteResult | undefined>()
  readonly #finished = new AbortController()
  #copyScan?: AbortController
  readonly #queue: DialogInput[] = []
  readonly #emittedOutcomes = new WeakSet<Outcome>()
  // `crypto.randomUUID` is missing on a DSH that is served over plain HTTP to a LAN.
  readonly #batchId = crypto.getRandomValues(new Uint32Array(4)).join('-')

  constructor(request: DeleteRequest, options: DeleteFlowOptions) {
    this.state = createInitialState(request, options.archivedOnly)
    this.#options = options
    void this.#runPhase()
  }

  get result(): Promise<DeleteResult | undefined> {
    return this.#result.promise
  }

  get offersArchive(): boolean {
    return this.#options.archive !== undefined
  }

  get offersTrash(): boolean {
    return this.#options.offersTrash
  }

  /** Inputs are queued, because an event listener may dispatch another, as by removing the dialog. */
  dispatch(input: DialogInput): void {
    if (this.#queue.push(input) > 1) return
    for (const queued of this.#queue) this.#applyInput(queued)
    this.#queue.length = 0
  }

  #applyInput(input: DialogInput): void {
    const before = this.state
    const state = (this.state = reduceState(before, input))
    if (state === before) return
    this.#emitEvents(before, state)
    this.#options.onChange()
    if (state.isStopping && !before.isStopping) void this.#cancelBatch()
    if (state.phase !== before.phase || state.selectedCopyIds !== before.selectedCopyIds) void this.#scanCopies()
    if (state.phase === before.phase) return
    if (state.phase === 'finished') this.#finish()
    else void this.#runPhase()
  }

  #emitEvents(before: DialogState, state: DialogState): void {
    const { emit } = this.#options
    const outcomes = state.outcomes === before.outcomes ? [] : getOutcomes(state)
    const unemitted = outcomes.filter((outcome) => !this.#emittedOutcomes.has(outcome))
    if (unemitted.some(hasRemovedData)) {
      for (const outcome of unemitted) this.#emittedOutcomes.add(outcome)
      emit(
        'session-purge-done',
        structuredClone({ outcomes: unemitted, elapsedMs: state.elapsedMs - before.elapsedMs }),
      )
    }
    const changedOutcomes = outcomes.filter((outcome) => outcome !== before.outcomes.get(outcome.sessionId))
    const failures = [...changedOutcomes.map(getFailure), state.failure !== before.failure && state.failure]
    for (const failure of failures) if (failure) emit('session-purge-error', { ...failure })
  }

  #finish(): void {
    const result = getResult(this.state)
    this.#finished.abort()
    const sessionIds = this.state.sessionIds.filter((id) => !this.state.selectedCopyIds.has(id))
    if (!result) this.#options.emit('session-purge-cancel', { sessionIds })
    this.#result.resolve(result)
  }

  async #runPhase(): Promise<void> {
    const input = await this.#requestForPhase().catch((error: unknown): DialogInput => ({
      type: 'failed',
      failure: toFailure(error),
    }))
    if (input) this.dispatch(input)
  }

  async #requestForPhase(): Promise<DialogInput | undefined> {
    const { endpoint } = this.#options
    const { state } = this
    switch (state.phase) {
      case 'previewing': {
        const request = requestPreview(endpoint, buildRequest(state), this.#finished.signal)
        return { type: 'previewed', ...(await runWithHeartbeat(endpoint, this.#handleStall, request)) }
      }
      case 'archiving':
        return runWithHeartbeat(endpoint, this.#handleStall, this.#archiveSessions())
      case 'deleting':
        return {
          type: 'responded',
          result: await runWithStallTimer(this.#handleStall, (resetTimer) => this.#requestDelete(resetTimer)),
        }
      case 'reconciling':
        return { type: 'reconciled', result: await reconcileDelete(endpoint, state.pendingIds) }
      default:
        return undefined // The other phases wait for user input.
    }
  }

  #requestDelete(resetTimer: () => void): Promise<DeleteResult> {
    const { endpoint } = this.#options
    const archivedOnly = needsArchivedOnly(this.state)
    const stop = getIds(getPendingSessions(this.state).filter(isRunning))
    const request = { ...buildRequest(this.state), stop, archivedOnly, batchId: this.#batchId }
    return callRoute(endpoint, 'delete', request, {
      onProgress: (progress) => {
        resetTimer()
        this.dispatch({ type: 'progressed', progress })
      },
    })
  }

  /** Runs in the background of the `confirming` phase. It is aborted when the phase or the selected copies change. */
  async #scanCopies(): Promise<void> {
    this.#copyScan?.abort()
    if (this.state.phase !== 'confirming') return
    const { signal } = (this.#copyScan = new AbortController())
    const request = { sessionIds: this.state.pendingIds, copies: true }
    const result = await callRoute(this.#options.endpoint, 'preview', request, { signal }).catch(() => undefined)
    if (!signal.aborted) this.dispatch({ type: 'copies-scanned', result })
  }

  async #archiveSessions(): Promise<DialogInput> {
    try {
      await this.#options.archive?.(getIds(getArchivableSessions(this.state)))
      return { type: 'archived' }
    } catch (error) {
      return { type: 'failed', failure: toArchiveFailure(error) }
    }
  }

  /** Cancels the batch's unprocessed sessions. If the request fails, Stop is enabled again. */
  async #cancelBatch(): Promise<void> {
    const reply = await callRoute(this.#options.endpoint, 'cancel', { batchId: this.#batchId }).catch(() => undefined)
    if (!reply?.cancelled) this.dispatch({ type: 'stop-failed' })
  }

  readonly #handleStall = (isStalled: boolean) => this.dispatch({ type: 'stall-changed', isStalled })
}

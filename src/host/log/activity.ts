// Detects user activity in a session's events.
import { toFields } from '../util/json.ts'
import { collectObjects, type SessionEvent } from './format.ts'

/** The `plugin` or `kind` values of a user source: DSH's composer, an answer to a question, a chat app. */
export const USER_SOURCES: readonly unknown[] = ['user', 'user-question-reply', 'im']

/** Event types that are user actions only if their source is in `USER_SOURCES`. */
const SOURCED_TYPES = ['user/message', 'steering/message', 'agent/inbox/spliced', 'session/title']
const USER_ONLY_TYPES = ['command/run', 'feedback/record', 'feedback/message-put']
/** Early DSH releases record a user's answer only as the result of one of these tools. */
const QUESTION_TOOLS: readonly unknown[] = ['ask_user_question', 'exit_plan_mode']
const QUESTION_TOOL_NAMES = QUESTION_TOOLS.map((name) => `"name":"${name}"`)
const TRACKED_TYPES = new Set([...SOURCED_TYPES, ...USER_ONLY_TYPES, 'approval/decided', 'turn/start'])

/** A prompt from any channel, a slash command, a rename or a rating. */
export function isUserAction({ type = '', data }: Partial<SessionEvent>): boolean {
  if (!SOURCED_TYPES.includes(type)) return USER_ONLY_TYPES.includes(type)
  return collectObjects(data).some(
    ({ source }) => USER_SOURCES.includes(source?.kind) || USER_SOURCES.includes(source?.plugin),
  )
}

export interface ActivityTimes {
  /** The greatest time of a user action or an answer. */
  lastUserActionAt: number | null
  /**
   * The time of the last user action or turn in the log's order, or 0. Any further use changes it, even under a clock
   * that was set back, and rewriting the log does not.
   */
  lastActivityAt: number
}

/** Computes `times` from one session's events, which must be read in log order. */
export class ActivityTracker {
  readonly times: ActivityTimes = { lastUserActionAt: null, lastActivityAt: 0 }
  readonly #openQuestionIds = new Set<unknown>()

  /** Returns false if `read` would ignore the record, so that its line need not be parsed. */
  needsRecord(type: string, line: string): boolean {
    if (type === 'tool/call') return QUESTION_TOOL_NAMES.some((name) => line.includes(name))
    return TRACKED_TYPES.has(type) || (type === 'tool/result' && this.#openQuestionIds.size > 0)
  }

  read(event: SessionEvent): void {
    const { type, time } = event
    const isAction = isUserAction(event)
    if (isAction || type === 'turn/start') this.times.lastActivityAt = time
    if (isAction || this.#readAnswer(event))
      this.times.lastUserActionAt = Math.max(this.times.lastUserActionAt ?? 0, time)
  }

  /** Returns whether the event is the user's answer to a question or to a request for approval. */
  #readAnswer({ type, data }: SessionEvent): boolean {
    const { name, callId, message, outcome } = toFields(data)
    if (type === 'tool/call' && QUESTION_TOOLS.includes(name)) this.#openQuestionIds.add(callId)
    if (type === 'approval/decided') return outcome !== 'cancelled' && outcome !== 'unavailable'
    return type === 'tool/result' && this.#openQuestionIds.delete(toFields(toFields(message).source).callId ?? callId)
  }
}

export function getActivityTimes(events: readonly SessionEvent[]): ActivityTimes {
  const tracker = new ActivityTracker()
  for (const event of events) tracker.read(event)
  return tracker.times
}

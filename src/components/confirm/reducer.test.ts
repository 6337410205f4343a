import { describe, expect, test } from 'vitest'
import type { Outcome, SessionPreview } from '../../protocol/results.ts'
import type { FailureCode } from '../contract.ts'
import { type DialogInput, reduceState } from './reducer.ts'
import { canArchive, createInitialState, buildRequest, getResult } from './state.ts'

const createSession = (sessionId: string, overrides: Partial<SessionPreview> = {}): SessionPreview => ({
  sessionId,
  title: sessionId.toUpperCase(),
  exists: true,
  revision: `${sessionId}1`,
  archived: false,
  workspace: null,
  lastUsedAt: 0,
  activity: [],
  subagents: [],
  forks: [],
  traces: [{ kind: 'log', count: 1, bytes: 10 }],
  ...overrides,
})
const [A, B] = [createSession('a'), createSession('b')]
const RUNNING = createSession('a', { activity: [{ kind: 'turn' }] })
const CHANGED = createSession('a', { changed: true, revision: 'a2' })
const MISSING = createSession('a', { exists: false, title: null, revision: null, traces: [] })

const LOG = { kind: 'log', status: 'removed', count: 1, bytes: 10 } as const
const createDeleted = (sessionId: string, existed = true): Outcome => ({
  sessionId,
  outcome: 'deleted',
  existed,
  receipt: existed ? [LOG] : [{ kind: 'log', status: 'none', count: 0, bytes: 0 }],
})
const createRefused = (sessionId: string, code): Outcome => ({ sessionId, outcome: 'refused', code, message: '' })
const PARTIAL: Outcome = {
  ...createRefused('a', 'partial'),
  outcome: 'partial',
  committed: true,
  stage: 'log',
  receipt: [LOG],
}

const createPreviewed = (...sessions: SessionPreview[]): DialogInput => ({
  type: 'previewed',
  sessions,
  absent: sessions.filter(({ exists }) => !exists).map(({ sessionId }) => sessionId),
})
const createResponded = (...outcomes: Outcome[]): DialogInput => ({
  type: 'responded',
  result: { outcomes, elapsedMs: 1 },
})
const createReconciled = (...outcomes: Outcome[]): DialogInput => ({
  type: 'reconciled',
  result: { outcomes, elapsedMs: 1 },
})
const createFailed = (code: FailureCode): DialogInput => ({ type: 'failed', failure: { code, message: '' } })
const STALL: DialogInput = { type: 'stall-changed', isStalled: true }

type Step = DialogInput | DialogInput['type']
const reduceSteps = (sessionIds: string[], steps: Step[]) =>
  steps.reduce(
    (state, step) => reduceState(state, typeof step === 'string' ? { type: step } : step),
    createInitialState({ sessionIds }),
  )

const DELETING: Step[] = [createPreviewed(A), 'delete']
const RECONCILING: Step[] = [...DELETING, createFailed('unreachable')]
const RETRYING: Step[] = [...DELETING, createResponded(createRefused('a', 'commit-failed')), 'retry']

describe('one session', () => {
  test.each<[string, Step[], object]>([
    ['is not deleted before its preview', ['delete'], { phase: 'previewing' }],
    ['is cancelled', [createPreviewed(A), 'dismiss'], { phase: 'finished', notice: undefined }],
    ['stays cancelled when its preview comes late', ['dismiss', createPreviewed(A), 'delete'], { phase: 'finished' }],
    [
      'closes on a clean result',
      [...DELETING, createResponded(createDeleted('a'))],
      { phase: 'finished', notice: 'summary' },
    ],
    ['reports what is left', [...DELETING, createResponded(PARTIAL)], { phase: 'reporting', pendingIds: ['a'] }],
    ['needs no confirmation if it is absent', [createPreviewed(MISSING)], { phase: 'reporting', pendingIds: [] }],
    ['is skipped if it changed since the list', [createPreviewed(CHANGED)], { phase: 'reporting', pendingIds: [] }],
    [
      'needs confirmation again if it changed since the preview',
      [...DELETING, createResponded(createRefused('a', 'session-changed')), createPreviewed(CHANGED)],
      { phase: 'confirming', failure: { code: 'session-changed' } },
    ],

    ['cannot be dismissed while DSH responds', [...DELETING, 'dismiss'], { phase: 'deleting', isOpen: true }],
    ['can be dismissed while stalled', [...DELETING, STALL, 'dismiss'], { phase: 'deleting', isOpen: false }],
    ['outlives its dialog', [...DELETING, 'detached'], { phase: 'deleting', isOpen: false }],
    [
      'gives notice of a refusal after its dialog has gone',
      [...DELETING, 'detached', createResponded(createRefused('a', 'session-active'))],
      { phase: 'finished', notice: 'summary' },
    ],

    ['is certain after a refused request', [...DELETING, createFailed('unauthorized')], { phase: 'reporting' }],
    ['is reconciled after a lost response', RECONCILING, { phase: 'reconciling' }],
    ['is reconciled after a crash in the host', [...DELETING, createFailed('internal')], { phase: 'reconciling' }],
    ['takes no retry while reconciling', [...RECONCILING, 'retry', 'delete'], { phase: 'reconciling' }],
    ['continues reconciling when dismissed', [...RECONCILING, 'dismiss'], { phase: 'reconciling', isOpen: false }],
    [
      'is found gone',
      [...RECONCILING, createReconciled(createDeleted('a', false))],
      { phase: 'finished', hasSizes: false },
    ],
    ['is found intact', [...RECONCILING, createReconciled()], { phase: 'reporting', failure: { code: 'unreachable' } }],

    ['is retried without confirmation if nothing changed', [...RETRYING, createPreviewed(A)], { phase: 'deleting' }],
    [
      'is not retried without confirmation if it changed',
      [...RETRYING, createPreviewed(CHANGED)],
      { phase: 'confirming' },
    ],
    [
      'is not retried without confirmation if it began work',
      [...RETRYING, createPreviewed(RUNNING)],
      { phase: 'confirming' },
    ],
    [
      'is not retried once the user has dismissed it',
      [...RETRYING, 'dismiss', createPreviewed(A)],
      { phase: 'finished' },
    ],
    [
      'needs confirmation when its first preview is retried',
      [createFailed('unreachable'), 'retry', createPreviewed(A)],
      { phase: 'confirming' },
    ],
    [
      'is not retried without confirmation if its work has ended',
      [createPreviewed(RUNNING), 'delete', createFailed('unauthorized'), 'retry', createPreviewed(A)],
      { phase: 'confirming' },
    ],
    [
      'is not retried on an earlier confirmation',
      [
        ...DELETING,
        createResponded(createRefused('a', 'session-active')),
        createFailed('unreachable'),
        'retry',
        createPreviewed(A),
      ],
      { phase: 'confirming' },
    ],

    [
      'is archived',
      [createPreviewed(A), 'archive', createPreviewed(A), 'archived'],
      { phase: 'finished', notice: 'archived' },
    ],
    [
      'is not archived once it runs',
      [createPreviewed(A), 'archive', createPreviewed(RUNNING)],
      { phase: 'confirming' },
    ],
    [
      'needs confirmation again when archiving fails',
      [createPreviewed(A), 'archive', createPreviewed(A), createFailed('archive-failed'), createPreviewed(A)],
      { phase: 'confirming', failure: { code: 'archive-failed' } },
    ],
  ])('%s', (_name, steps, expected) => {
    expect(reduceSteps(['a'], steps)).toMatchObject(expected)
  })
})

describe('the next request of a batch', () => {
  const BOTH: Step[] = [createPreviewed(A, B), 'delete']

  test.each<[string, Step[], string[], (string | null)[] | undefined]>([
    ['has no revisions before anything was shown', [], ['a', 'b'], undefined],
    ['has the revisions that were shown', [createPreviewed(A, B)], ['a', 'b'], ['a1', 'b1']],
    ['leaves out what changed', [createPreviewed(CHANGED, B)], ['b'], ['b1']],
    ['leaves out what is absent', [createPreviewed(MISSING, B)], ['b'], ['b1']],
    [
      'never retries what was skipped',
      [...BOTH, createResponded(createRefused('a', 'session-changed'), createRefused('b', 'cancelled'))],
      ['b'],
      ['b1'],
    ],
    [
      'finishes a partial delete, skipping a successor',
      [...BOTH, createResponded(PARTIAL, createDeleted('b'))],
      ['a'],
      [null],
    ],
    [
      'has what a lost delete did not delete',
      [...BOTH, createFailed('bad-reply'), createReconciled(createDeleted('a', false))],
      ['b'],
      ['b1'],
    ],
  ])('%s', (_name, steps, sessionIds, revisions) => {
    expect(buildRequest(reduceSteps(['a', 'b', 'a'], steps))).toEqual({ sessionIds, revisions })
  })
})

describe('the result', () => {
  test.each<[string, Step[], Outcome[] | undefined]>([
    ['is nothing for an absent session', [createPreviewed(MISSING)], undefined],
    ['is nothing if another tab was first', [...DELETING, createResponded(createDeleted('a', false))], undefined],
    ['is nothing while reconciling', RECONCILING, undefined],
    [
      'counts a session that was found gone',
      [...RECONCILING, createReconciled(createDeleted('a', false))],
      [{ ...createDeleted('a', false), existed: true }],
    ],
    [
      'adds up a partial delete and its retry',
      [
        ...DELETING,
        createResponded(PARTIAL),
        'retry',
        createPreviewed(MISSING),
        createResponded(createDeleted('a', false)),
      ],
      [createDeleted('a')],
    ],
  ])('%s', (_name, steps, outcomes) => {
    expect(getResult(reduceSteps(['a'], steps))?.outcomes).toEqual(outcomes)
  })
})

test.each<[string, Partial<SessionPreview>, boolean]>([
  ['an idle session', {}, true],
  ['an archived one', { archived: true }, false],
  ['a running one', { activity: [{ kind: 'job' }] }, false],
  ['one with a worktree', { traces: [{ kind: 'worktree', count: 1, bytes: 0 }] }, false],
])('whether %s can be archived instead', (_name, overrides, expected) => {
  expect(canArchive(reduceSteps(['a'], [createPreviewed(createSession('a', overrides))]))).toBe(expected)
})

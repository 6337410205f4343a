import { expect, test } from 'vitest'
import { reduceState } from './reducer.ts'
import { canArchive, createInitialState, needsArchivedOnly, buildRequest } from './state.ts'

const createSession = (sessionId, overrides) => ({
  sessionId,
  exists: true,
  revision: `${sessionId}1`,
  activity: [],
  traces: [],
  ...overrides,
})
const createPreviewed = (...sessions) => ({ type: 'previewed', sessions, absent: [] })
const createScanned = (sessionId, ...copies) => ({
  type: 'copies-scanned',
  result: { sessions: [createSession(sessionId, { copies })] },
})
const createToggle = (sessionId, isSelected = true) => ({ type: 'copy-toggled', sessionId, isSelected })
const [B, C] = [createSession('b'), createSession('c')]

const reduceInputs = (inputs, { archivedOnly = false, archived = false } = {}) =>
  [createPreviewed(createSession('a', { archived })), ...inputs].reduce(
    reduceState,
    createInitialState({ sessionIds: ['a'] }, archivedOnly),
  )

test.each([
  ['nothing is selected at first', [createScanned('a', B, C)], 'a'],
  ['selecting a copy adds it', [createScanned('a', B, C), createToggle('c')], 'ac'],
  [
    'a second click removes it',
    [createScanned('a', B, C), createToggle('b'), createToggle('c'), createToggle('b', false)],
    'ac',
  ],
  ['a session that was not offered', [createScanned('a', B), createToggle('z')], 'a'],
  [
    "a copy's own copy is not offered",
    [createScanned('a', B), createToggle('b'), createScanned('b', C), createToggle('c')],
    'ab',
  ],
  ['a selection after Delete', [createScanned('a', B), { type: 'delete' }, createToggle('b')], 'a'],
  ['a failed scan', [{ type: 'copies-scanned' }, createToggle('b')], 'a'],
])('%s', (_name, inputs, ids) => {
  const sessionIds = ids.split('')
  expect(buildRequest(reduceInputs(inputs))).toEqual({ sessionIds, revisions: sessionIds.map((id) => `${id}1`) })
})

test('selecting a copy drops the sizes, and the offer to archive', () => {
  const [before, selected] = [
    reduceInputs([createScanned('a', B)]),
    reduceInputs([createScanned('a', B), createToggle('b')]),
  ]
  expect([before.copyScan.isComplete, canArchive(before)]).toEqual([true, true])
  expect([selected.copyScan, canArchive(selected)]).toEqual([undefined, false])
})

test.each([
  [true, ['a', 'b'], false],
  [false, ['a'], true],
])(
  'where only archived sessions may go, and the one asked for is archived: %s',
  (archived, sessionIds, expectedArchivedOnly) => {
    const state = reduceInputs([createScanned('a', B), createToggle('b')], { archivedOnly: true, archived })
    expect([state.pendingIds, needsArchivedOnly(state)]).toEqual([sessionIds, expectedArchivedOnly])
  },
)

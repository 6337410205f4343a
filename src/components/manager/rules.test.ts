import { expect, test } from 'vitest'
import { movesMoreSessions, parseRules } from './rules.ts'

const FIELDS = { movesUnused: true, unusedDays: '90', archivedOnly: false, blanks: false, trashDays: '30' }

test.each([
  [{}, { unusedDays: 90, trashDays: 30 }],
  [{ unusedDays: ' ９ ' }, { unusedDays: 9 }],
  [{ movesUnused: false, unusedDays: 'never' }, { unusedDays: null }],
  [{ trashDays: '3650' }, { trashDays: 3650 }],
])('the fields %o are the rules %o', (fields, rules) => {
  expect(parseRules({ ...FIELDS, ...fields })).toMatchObject(rules)
})

test.each(['', '0', '-1', '1.5', '1e2', '3651'])('"%s" is an invalid period, so nothing can be saved', (text) => {
  expect(parseRules({ ...FIELDS, unusedDays: text })).toBeUndefined()
  expect(parseRules({ ...FIELDS, trashDays: text })).toBeUndefined()
})

const createRows = (ids) => [...ids].map((sessionId) => ({ sessionId }))

test.each([
  ['ab', 'c', false],
  ['a', '', false],
  ['ad', 'c', true],
  ['b', 'ac', false],
])(
  'after being shown to move a and b and delete c, moving %s and deleting %s moves more: %s',
  (moved, due, expected) => {
    const confirmed = { sessions: createRows('ab'), due: createRows('c') }
    expect(movesMoreSessions({ sessions: createRows(moved), due: createRows(due) }, confirmed)).toBe(expected)
  },
)

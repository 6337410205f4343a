import { expect, test } from 'vitest'
import { extendRange, pruneSelection, type RowSelection, toggleRow } from './selection.ts'

/** One letter for each id, and the anchor after an @. */
function parseSelection(text: string): RowSelection {
  const [ids = '', anchor] = text.split('@')
  return { ids: [...ids], anchor }
}

const VISIBLE_IDS = [...'abcde']

test.each([
  ['', 'c', 'c@c'],
  ['@a', 'c', 'c@c'],
  ['d@d', 'b', 'bd@b'],
  ['bcd@b', 'c', 'bd@c'],
  ['c@c', 'c', '@c'],
  ['xb@x', 'a', 'ab@a'],
])('from "%s", toggling %s gives "%s"', (before, id, expected) => {
  expect(toggleRow(parseSelection(before), VISIBLE_IDS, id)).toEqual(parseSelection(expected))
})

test.each([
  ['', 'c', false, 'c@c'],
  ['@b', 'd', false, 'bcd@b'],
  ['@d', 'a', false, 'abcd@d'],
  ['bcde@b', 'c', false, 'bc@b'],
  ['cde@c', 'a', false, 'abc@c'],
  ['ad@d', 'e', false, 'de@d'],
  ['ad@d', 'e', true, 'ade@d'],
  ['@x', 'c', false, 'c@c'],
])('from "%s", a range to %s (adding: %s) gives "%s"', (before, id, isAdditive, expected) => {
  expect(extendRange(parseSelection(before), VISIBLE_IDS, id, isAdditive)).toEqual(parseSelection(expected))
})

test.each([
  { before: 'abc@a', visibleIds: 'abcde', expected: 'abc@a' },
  { before: 'abc@a', visibleIds: 'acd', expected: 'ac@a' },
  { before: 'abc@a', visibleIds: 'bcd', expected: 'bc' },
  { before: 'ac@a', visibleIds: 'cxa', expected: 'ca@a' },
  { before: 'abc@a', visibleIds: '', expected: '' },
])('$before among the rows $visibleIds becomes $expected', ({ before, visibleIds, expected }) => {
  expect(pruneSelection(parseSelection(before), [...visibleIds])).toEqual(parseSelection(expected))
})

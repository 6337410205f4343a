import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeId, decodeId } from './layout.ts'

test('an id is one path segment, and can be read back from it', () => {
  const ids = fc.oneof(fc.string({ unit: 'binary', minLength: 1 }), fc.stringMatching(/^[.~/\\0-9A-F]{1,8}$/))
  const property = fc.property(ids, (id) => {
    expect(encodeId(id)).toMatch(/^(?!\.\.?$)[\w.~-]+$/)
    expect(decodeId(encodeId(id))).toBe(id)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test.each(['~0061', 'a b', '~002e', '~'])('%s is not a directory name that DSH generates', (name) => {
  expect(decodeId(name)).toBeUndefined()
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RecordTruncator } from './record-truncator.ts'
import { NOTICE_FILTER } from './truncator.ts'

test('a record within the size limits is unchanged, for any chunk length', () => {
  const record = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }))
  const property = fc.property(record, fc.integer({ min: 1, max: 20 }), (value, chunkLength) => {
    const json = JSON.stringify(value)
    const truncator = new RecordTruncator(NOTICE_FILTER)
    for (let start = 0; start < json.length; start += chunkLength) truncator.add(json.slice(start, start + chunkLength))
    expect([truncator.end(), truncator.hasLostData]).toEqual([json, false])
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

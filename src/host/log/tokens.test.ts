import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TokenCollector, parseToken } from './tokens.ts'

const NAME_FORMATTERS = [
  (token) => `sha256:${token.padEnd(64, '0')}`,
  (token) => `\\f${token.padEnd(64, '0')}`,
  (token) => `objects/ab/${token.padEnd(64, '0')}`,
  (token) => `dsh-subprocess-1-1000-${token}-stdout.log`,
  (token) => `\\u001b${token}-bash.txt`,
  (token) => `session-${token}/`,
]

function collectTokens(text, chunkLength) {
  const bytes = Buffer.from(text)
  const collector = new TokenCollector()
  for (let start = 0; start < bytes.length; start += chunkLength)
    collector.read(bytes.subarray(start, start + chunkLength))
  return collector.tokens
}

test('it finds exactly the files that a text names, for any chunk length', () => {
  const tokens = fc.uniqueArray(fc.stringMatching(/^[123][f9a]{11}$/), { minLength: 1, maxLength: 4 })
  const property = fc.property(tokens, fc.gen(), (candidates, generate) => {
    const named = generate(fc.subarray, candidates)
    const generateFiller = () => generate(fc.stringMatching, /^[0fg/中]{0,14} $/)
    const text = named
      .map((token) => `${generateFiller()}${generate(fc.constantFrom, ...NAME_FORMATTERS)(token)} `)
      .join('')
    const found = collectTokens(text + generateFiller(), generate(fc.integer, { min: 1, max: 200 }))
    expect(candidates.filter((token) => found.has(parseToken(token)))).toEqual(named)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('session and call UUIDs are not collected', () => {
  expect(collectTokens(`"id":"session-${crypto.randomUUID()}","callId":"${crypto.randomUUID()}"`, 1000).size).toBe(0)
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { CHECKOUT } from './harness/environment.ts'

test('the browser bundle is at most 90 kB gzipped, and holds no zod', () => {
  const read = (name) => readFileSync(join(CHECKOUT, 'lib', name), 'utf8')
  expect(gzipSync(read('client.js')).length).toBeLessThanOrEqual(90_000)
  expect(read('index.js')).toContain('_zod')
  expect(read('client.js')).not.toMatch(/zod/i)
})

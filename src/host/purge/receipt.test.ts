import { expect, test } from 'vitest'
import { buildOutcome, buildReceipt } from './receipt.ts'

const createResult = (status, fields) => ({ sessionId: 'a', kind: 'spill', status, bytes: 10, ...fields })
const createKeptResult = (reason, path) => createResult('kept', { reason, paths: [path] })
const error = { message: 'It failed.', errno: 'EACCES', path: '/file' }

test.each([
  ['no results', [], { status: 'none', count: 0, bytes: 0 }],
  ['two removals', [createResult('removed'), createResult('removed')], { status: 'removed', count: 2, bytes: 20 }],
  [
    'a removed and a kept result',
    [createResult('removed'), createKeptResult('shared', '/1')],
    { status: 'kept', count: 1, bytes: 10 },
  ],
  ['a pending result', [createKeptResult('shared', '/1'), createResult('pending')], { status: 'pending', count: 0 }],
  [
    'a failed result',
    [createResult('pending'), createResult('failed', { fault: error }), createResult('removed')],
    { status: 'failed', count: 1, fault: error },
  ],
  [
    'a file kept for a session and its subagent',
    [createKeptResult('shared', '/1'), createKeptResult('shared', '/1'), createKeptResult('outside-dsh', '/2')],
    {
      kept: [
        { reason: 'shared', count: 1, bytes: 10, paths: ['/1'] },
        { reason: 'outside-dsh', count: 1, paths: ['/2'] },
      ],
    },
  ],
])('builds the receipt line for %s', (_name, results, expectedLine) => {
  expect(buildReceipt(['log', 'spill'], results)).toMatchObject([{ kind: 'log', status: 'none' }, expectedLine])
})

test('lists each kind once, and appends an unlisted kind', () => {
  const receipt = buildReceipt(['log', 'log', 'spill'], [createResult('removed', { kind: 'other' })])
  expect(receipt.map(({ kind }) => kind)).toEqual(['log', 'spill', 'other'])
})

test.each([
  [
    [createResult('removed'), createKeptResult('unchecked', '/1'), createResult('pending')],
    undefined,
    { outcome: 'deleted', existed: true },
  ],
  [
    [createResult('failed', { fault: error })],
    undefined,
    { outcome: 'partial', stage: 'spill', committed: true, errno: 'EACCES' },
  ],
  [[], { code: 'cancelled', message: 'No.' }, { outcome: 'refused', code: 'cancelled' }],
])('builds outcome %#', (results, rejection, expectedOutcome) => {
  expect(buildOutcome('a', buildReceipt([], results), true, rejection)).toMatchObject(expectedOutcome)
})

import { expect, test } from 'vitest'
import { CatalogSnapshot } from '../home/catalog.ts'
import { FamilyIndex, getIds, createOwnerResolver } from './families.ts'

const buildHeader = (id, fields = {}) => ({ id, createdAt: 10, ...fields })
const buildSubagentHeader = (id, parentSession, fields) =>
  buildHeader(id, { parentSession, origin: 'subagent', ...fields })

function buildFamilyIndex(storedHeaders, openHeaders = []) {
  const snapshot = new CatalogSnapshot()
  for (const header of storedHeaders)
    snapshot.add({ path: header.id, project: '', id: header.directory ?? header.id, header })
  const sessions = openHeaders.map((header) => ({ id: header.id, header }))
  return new FamilyIndex(snapshot, { get: (id) => sessions.find((session) => session.id === id), list: () => sessions })
}

test.each([
  ['only its root, without subagents', [buildHeader('a'), buildHeader('b')], [], 'a'],
  [
    'subagents at any depth, parents first',
    [buildSubagentHeader('c', 'b'), buildSubagentHeader('b', 'a'), buildHeader('a')],
    [],
    'abc',
  ],
  [
    'no fork, nor its subagent',
    [buildHeader('a'), buildHeader('b', { parentSession: 'a' }), buildSubagentHeader('c', 'b')],
    [],
    'a',
  ],
  ['a subagent that has no file yet', [buildHeader('a')], [buildSubagentHeader('b', 'a')], 'ab'],
  [
    'one that is both open and on disk, once',
    [buildHeader('a'), buildSubagentHeader('b', 'a')],
    [buildSubagentHeader('b', 'a')],
    'ab',
  ],
  ['the subagents of a deleted parent', [buildSubagentHeader('b', 'a')], [], 'ab'],
  [
    'no copy of a subagent in a directory with another name',
    [buildHeader('a'), buildSubagentHeader('b', 'a', { directory: 'z' })],
    [],
    'a',
  ],
  ['no id that a new session has reused', [buildHeader('a'), buildSubagentHeader('b', 'a')], [buildHeader('b')], 'a'],
  ['each member of a parent cycle once', [buildSubagentHeader('a', 'b'), buildSubagentHeader('b', 'a')], [], 'ab'],
])('a family has %s', (_name, storedHeaders, openHeaders, expectedIds) => {
  expect(getIds(buildFamilyIndex(storedHeaders, openHeaders).getFamily('a')).join('')).toBe(expectedIds)
})

test.each([
  ['a', 'aaa'],
  ['ab', 'abb'],
  ['ac', 'aac'],
])('with %s requested, a, its child and its grandchild are reported under %s', (requestedIds, expectedOwnerIds) => {
  const family = [{ id: 'a' }, { id: 'b', parentId: 'a' }, { id: 'c', parentId: 'b' }]
  expect(
    getIds(family)
      .map(createOwnerResolver(family, new Set(requestedIds)))
      .join(''),
  ).toBe(expectedOwnerIds)
})

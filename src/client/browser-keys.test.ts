import { expect, test } from 'vitest'
import { getKeyOwners } from './browser-keys.ts'

const UUID = '0a1b2c3d-0000-4000-8000-000000000000'

test.each([
  ['dsh.conversation.chat.a', '{"draft":""}', ['a', 'chat.a']],
  ['dsh.conversation.a.b', '{"draft":""}', ['a.b']],
  ['dsh.conversation.contentWidth', '800', []],
  ['dsh.terminal.binding.v1.["a\\"b","t"]', '', ['a"b']],
  ['dsh.terminal.binding.v1.["\\x","t"]', '', []],
  [`dsh.unknown.session-${UUID}`, '', [`session-${UUID}`]],
  [`dsh.unknown.${UUID}`, '', []],
  [`dsh.sidebar-right.v1.x.session-${UUID}`, '', [`x.session-${UUID}`]],
  [`other.app.session-${UUID}`, '', []],
  ['dsh.workspace.view.v5', '{}', []],
])('%s', (key, value, owners) => {
  expect(getKeyOwners(key, value)).toEqual(owners)
})

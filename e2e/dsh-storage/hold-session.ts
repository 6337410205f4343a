// Usage: hold-session.ts <sessions root> <session id>
// A second DSH process: opens the session for writing, which locks its session.lock, until standard input ends.
import { text } from 'node:stream/consumers'
import { Context, JsonlPersistence, SessionId } from './index.ts'

const [root, sessionId] = process.argv.slice(2) as [string, string]
const context = new Context()
await context.plugin(JsonlPersistence, { root })
const writer = await context.sessionPersistence.open(SessionId(sessionId), 'write')
console.log('locked')
await text(process.stdin)
await writer.close()

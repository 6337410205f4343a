// Test sessions. What the real packages don't write follows packages/core/session/src/types.ts,
// packages/shell/tool-bash/src/render.ts, packages/spill/spill-policy/src/notice.ts and
// packages/attachment/attachment-local/src/{store,file-store,request-image}.ts.
import { createHash, randomBytes, randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import type { Header, SessionEvent } from '../../src/host/log/format.ts'
import type { Session } from '../../src/host/runtime/cordis/shapes.ts'
import type { LaterDsh } from './later-dsh.ts'

/** The log that 0.1.5 writes. */
export const LOG_NAME = 'session.v3.jsonl.zstd'

const computeSha256 = (text: string) => createHash('sha256').update(text).digest('hex')
const createToken = () => randomBytes(6).toString('hex')
const encodeFrame = (records: readonly object[]) =>
  zstdCompressSync(records.map((record) => `${JSON.stringify(record)}\n`).join(''))

export function writeFixture(path: string, contents: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, contents)
  return path
}

export const writeOutput = ({ tmp }: LaterDsh, text: string): string =>
  writeFixture(join(tmp, 'dsh-subprocess-abc123', `dsh-subprocess-1-1-${createToken()}-stdout.log`), text)

/** Writes a log in a format `version` other than 0.1.5's, into the directory that the real persistence names. */
export function writeLog(dsh: LaterDsh, version: number, header: Header, events: readonly SessionEvent[]): string {
  const name = version === 0 ? 'session.jsonl.zstd' : `session.v${version}.jsonl.zstd`
  const frames = [encodeFrame([{ type: 'session', ...header, version }]), encodeFrame(events)]
  return writeFixture(join(dirname(dsh.persistence.locate(header)!.path), name), Buffer.concat(frames))
}

export function storeUpload({ services: { attachments } }: LaterDsh, type: 'image' | 'file', text: string) {
  const hash = computeSha256(text)
  const getPath = (store: string) => join(attachments.root, store, hash.slice(0, 2), hash)
  const object = writeFixture(getPath(type === 'image' ? 'objects' : 'file-objects'), text)
  if (type === 'image') writeFixture(join(attachments.cacheRoot, 'request-images', 'ab', computeSha256(hash)), text)
  if (type === 'file' && mkdirSync(getPath('files'), { recursive: true }))
    linkSync(object, join(getPath('files'), 'a.txt'))
  return { type, attachment: { attachmentId: `sha256:${hash}` } }
}

/** Adds a row to a single-file store that an earlier release left behind. */
function addToLegacyStore({ home }: LaterDsh, name: string, id: string, row: object): void {
  const path = join(home, 'storages', `${name}.json`)
  const rows = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).tables.sessions : {}
  const tables = { sessions: { ...rows, [id]: row } }
  writeFixture(path, JSON.stringify({ unit: { name, version: 1 }, global: { unknownField: 'kept' }, tables }, null, 2))
}

/** The real session requires a `surfaceOp` on each message event. */
export const appendEvent = (session: Session, type: string, data: object): unknown =>
  Reflect.apply(session.append, session, [type, data, /\/(message|result)$/.test(type) ? { surfaceOp: 'append' } : {}])

export const appendPrompt = (session: Session, content: object[] = [], id: string = randomUUID()) =>
  appendEvent(session, 'user/message', { id, role: 'user', source: { kind: 'user' }, content })

/** The data of a `tool/result` event in format 3. */
export function buildToolResult(callId: string, text: string) {
  const content = [{ type: 'tool-result', toolCallId: callId, content: [{ type: 'text', text }] }]
  return { turn: 1, step: 1, message: { id: randomUUID(), role: 'user', source: { kind: 'tool', callId }, content } }
}

const buildHeader = ({ project }: LaterDsh, overrides: Partial<Header>): Header => ({
  id: `session-${randomUUID()}`,
  createdAt: Date.now(),
  cwd: project,
  isSeeded: false,
  agentPreset: 'standard',
  ...overrides,
})

export async function openSession(dsh: LaterDsh, title: string, headerOverrides: Partial<Header> = {}) {
  const { id, ...meta } = buildHeader(dsh, headerOverrides)
  const seeding = meta.isSeeded ? { seed: [], inheritedEventCount: 0 } : {}
  const { agent, dispose } = await dsh.loop.create({ sessionId: id, meta, ...seeding })
  agent.session.append('session/title', { title })
  agent.session.append('turn/start', { turn: 1 })
  agent.session.append('turn/end', { turn: 1, reason: { kind: 'completed' } })
  await dsh.flushSession(agent.session)
  if (!meta.origin) await dsh.services.workspaceRegistry.list()[0]?.attachSession(id)
  return { agent, close: () => dispose().then(dsh.waitForCacheWrites) }
}

/** 0.1.5 has no side chats, so this writes the log itself, in format 4. Returns the session's id. */
export async function openSideChat(dsh: LaterDsh, title: string, headerOverrides: Partial<Header>): Promise<string> {
  const header = buildHeader(dsh, { version: 4, origin: 'side', ...headerOverrides })
  const { session } = dsh.loop.openWithoutWriter(header).agent
  session.append('session/title', { title })
  writeLog(dsh, 4, header, session.snapshotEvents!())
  await dsh.flushSession(session)
  return header.id
}

/** An open session with the marker in every location that a later release has, legacy formats included. */
export async function makeWorkingSession(dsh: LaterDsh, marker: string): Promise<string> {
  const { session } = (await openSession(dsh, `${marker} title`)).agent
  const { id, header } = session
  const { createdAt } = header
  appendPrompt(session, [storeUpload(dsh, 'image', `${marker} image`), storeUpload(dsh, 'file', `${marker} file`)])
  session.append('tool/call', { turn: 1, step: 1, callId: 'c', name: 'bash', arguments: '{}' })
  const spill = writeFixture(
    join(dsh.tmp, 'dsh-spill-abc123', `session-${computeSha256(id).slice(0, 12)}`, `${createToken()}-bash.txt`),
    marker,
  )
  const text = `[output truncated; full output: ${writeOutput(dsh, marker)}]\n(Full formatted result stored at: ${spill}. Use read.)`
  appendEvent(session, 'tool/result', buildToolResult('c', text))
  await dsh.flushSession(session)
  await (await openSession(dsh, `${marker} child`, { origin: 'subagent', parentSession: id })).close()

  for (const version of [0, 2]) writeLog(dsh, version, header, session.snapshotEvents!())
  const record = { identity: { createdAt }, rows: { title: { val: marker } } }
  for (const name of [`${id}.json.bak.202601010000`, `${id}.json.deleting`]) {
    const path = join(dsh.home, 'storages', 'session_projcache', 'sessions', name)
    writeFixture(path, JSON.stringify({ version: 6, record }))
  }
  addToLegacyStore(dsh, 'session_projcache', id, record)
  addToLegacyStore(dsh, 'message_feedback', id, { session: { createdAt }, items: [{ note: marker }] })
  await dsh.schedule.add(id, `${marker} task`, 'paused')
  await dsh.services.workspaceRegistry.pinSession(id)
  return id
}

/** The same, with every session closed, so that this process holds no session.lock. */
export async function makeClosedWorkingSession(dsh: LaterDsh, marker: string): Promise<string> {
  const sessionId = await makeWorkingSession(dsh, marker)
  await dsh.closeAllSessions()
  return sessionId
}

/** Adds the generation that 0.1.7 migrates a closed session to, in which a tool result has no wrapper block. */
export async function addFormat4Log(dsh: LaterDsh, sessionId: string): Promise<string> {
  const { header, events } = await dsh.readSession(sessionId)
  const migratedEvents = events.map((event) => {
    if (event.type !== 'tool/result') return event
    const { message } = event.data
    return { ...event, data: { message: { ...message, role: 'tool', content: message.content[0].content } } }
  })
  return writeLog(dsh, 4, header, migratedEvents)
}

import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Dsh } from './dsh.ts'
import type { Step } from './model.ts'

export { makePng as png } from './png.ts'

export interface Turn {
  prompt?: string
  steps?: Step[]
  images?: Buffer[]
  /** Return while the turn is still running. */
  wait?: false
}

export interface NewSession extends Turn {
  title?: string
  workspace?: string
  sessionId?: string
  agentPreset?: string
}

export interface ListedSession {
  sessionId: string
  parentSessionId?: string
  origin?: string
  agentPreset?: string
  blank: boolean
}

interface HostContext {
  get(name: 'agents'): { get(id: string): { whenIdle(): Promise<void>; session: unknown } }
  get(name: 'sessions'): { flush(session: unknown): Promise<unknown> }
  get(name: 'sessionProjectionCache'): { write(session: unknown): Promise<void> }
}

interface HistoryEntry {
  event: { type: string; data: { message: { id: string } } }
}

export const getProjectPath = (dsh: Dsh, name = 'app') => join(dsh.root, 'projects', name)

export async function makeWorkspace(dsh: Dsh, name?: string): Promise<string> {
  const path = getProjectPath(dsh, name)
  await mkdir(path, { recursive: true })
  const { workspace } = await dsh.rpc<{ workspace: { workspaceId: string } }>('workspace.create', { path })
  return workspace.workspaceId
}

/** Makes a session and gives it one turn, through DSH's own API. */
export async function makeSession(dsh: Dsh, options: NewSession = {}): Promise<string> {
  const { sessionId } = await dsh.rpc<{ sessionId: string }>('session.create', {
    workspaceId: await makeWorkspace(dsh, options.workspace),
    sessionId: options.sessionId,
    agentPreset: options.agentPreset,
  })
  await dsh.rpc('session.rename', { sessionId, title: options.title ?? 'A session' })
  await chat(dsh, sessionId, options)
  return sessionId
}

export async function chat(dsh: Dsh, sessionId: string, turn: Turn = {}): Promise<void> {
  const { prompt = `Hello ${crypto.randomUUID()}`, steps = [], images = [] } = turn
  dsh.model.script(prompt, steps)
  const imageParts = images.map((image) => ({ type: 'image', mediaType: 'image/png', data: image.toString('base64') }))
  await dsh.rpc('session.prompt', {
    sessionId,
    mode: 'queue',
    content: [{ type: 'text', text: prompt }, ...imageParts],
  })
  if (turn.wait !== false) await waitUntilIdle(dsh, sessionId)
}

/** Waits until an open session is idle and DSH has written all of it. */
export async function waitUntilIdle(dsh: Dsh, sessionId: string): Promise<void> {
  await dsh.evaluate(async (ctx: HostContext, id: string) => {
    const agent = ctx.get('agents').get(id)
    await agent.whenIdle()
    await ctx.get('sessions').flush(agent.session)
    await ctx.get('sessionProjectionCache').write(agent.session)
  }, sessionId)
}

export async function fork(dsh: Dsh, sourceId: string): Promise<string> {
  const { sessionId } = await dsh.rpc<{ sessionId: string }>('session.fork', { sessionId: sourceId })
  await waitUntilIdle(dsh, sessionId)
  return sessionId
}

export async function leaveFeedback(dsh: Dsh, sessionId: string, note: string): Promise<void> {
  const { events } = await dsh.rpc<{ events: HistoryEntry[] }>('session.history', { sessionId })
  const messageId = events.findLast(({ event }) => event.type === 'assistant/message')?.event.data.message.id
  const request = { sessionId, messageId, rating: 'positive', note, ifVersion: null }
  await dsh.rpc('messageFeedback/put', { args: { request } })
}

export const archive = (dsh: Dsh, sessionId: string) => dsh.rpc('workspace.archiveSession', { sessionId })

export async function listSessions(dsh: Dsh): Promise<ListedSession[]> {
  return (await dsh.rpc<{ items: ListedSession[] }>('session.list')).items
}

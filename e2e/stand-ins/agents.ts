// Follows packages/core/agent-loop/src/index.ts, packages/jobs/jobs/src/view.ts and
// packages/api/session-controller/src/{agent,index}.ts.
import type { Header } from '../../src/host/log/format.ts'
import type { Agent, AgentCreation, Job, JobCaller } from '../../src/host/runtime/cordis/shapes.ts'
import { type Context, type Session, type SessionHandle, SessionId } from '../dsh-storage/index.ts'

type SessionOptions = Parameters<Context['sessions']['prepare']>[1]

/** Agents and jobs, on the real session store. An open session has a write handle, which holds its lock. */
export function createAgentLoop(context: Context) {
  const { sessions, sessionPersistence } = context
  const handles = new Map<string, { agent: Agent; dispose(): Promise<void> }>()
  const jobs: Job[] = []
  const listJobs = (caller: JobCaller) => jobs.filter(({ owner }) => owner === caller)

  function createAgent(session: Session): Agent {
    const agent: Agent = {
      id: session.id,
      session: session as unknown as Agent['session'],
      status: 'idle',
      cancel: () => (agent.status = 'idle'),
      whenIdle: async () => {},
    }
    return agent
  }

  function publishAgent(agent: Agent, session: Session, writer?: SessionHandle) {
    const detachSession = sessions.enter(session)
    const tearDown = async () => {
      await new Promise(setImmediate)
      await writer?.close()
      handles.delete(agent.id)
      detachSession()
    }
    const handle = { agent, dispose: context.effect(() => tearDown, `agentLoop.lifecycle(${agent.id})`) }
    handles.set(agent.id, handle)
    sessions.announce(session)
    return handle
  }

  async function create({ sessionId, seed, meta, inheritedEventCount, setup }: Partial<AgentCreation>) {
    // The session store ignores this field of earlier releases, so the copy would lose its inherited prefix.
    if (meta && 'seedLength' in meta) throw new Error('meta.seedLength is replaced by inheritedEventCount')
    const session = sessions.prepare(SessionId(sessionId!), { seed, meta, inheritedEventCount } as SessionOptions)
    const agent = createAgent(session)
    const result: unknown = await setup?.({}, agent)
    if (result !== undefined) throw new TypeError('result.commit is not a function')
    const writer = await sessionPersistence.create(session.header, { inheritedEventCount: session.inheritedEventCount })
    await writer.append(session.snapshotEvents())
    return publishAgent(agent, session, writer)
  }

  async function resume(sessionId: string) {
    const writer = await sessionPersistence.open(SessionId(sessionId), 'write')
    const { header: meta, inheritedEventCount } = writer
    const { events, eventState } = await writer.read()
    const session = sessions.prepare(meta.id, { seed: [...events], meta, inheritedEventCount, eventState })
    await writer.append(session.snapshotEvents().slice(events.length))
    return publishAgent(createAgent(session), session, writer)
  }

  /** For a `header` that 0.1.5 rejects, such as a side chat's. The caller writes the log. */
  function openWithoutWriter(header: Header) {
    const session = Object.assign(sessions.prepare(SessionId(header.id)), { header }) as Session
    return publishAgent(createAgent(session), session)
  }

  return {
    create,
    resume,
    openWithoutWriter,
    disposeAll: () => Promise.all([...handles.values()].map(({ dispose }) => dispose())),
    jobs,
    services: {
      agents: { get: (id: string) => handles.get(id)?.agent, create },
      sessionController: { agents: { resumes: new Map<string, Promise<unknown>>() } },
      jobs: {
        list: listJobs,
        wait: async () => {},
        // A foreground command's record is removed as soon as it ends.
        kill: (id: string, caller: JobCaller) =>
          jobs.splice(jobs.indexOf(listJobs(caller).find((job) => job.id === id)!), 1),
      },
    },
  }
}

import type { Preset } from '../../../protocol/results.ts'
import { RequestError } from '../../util/errors.ts'
import type { SessionHistory, Presets } from '../runtime.ts'
import { getEarlyHistoryReader, getLaterHistoryReader } from './probes.ts'
import type { AgentCreation, Context } from './shapes.ts'

const PRESET_SELECTED_EVENT = 'agent-preset/selected'

const createServiceUnavailableError = () =>
  new RequestError('unsupported-host', 'A DSH service became unavailable while a history was being copied.')

export class CordisPresets implements Presets {
  readonly #ctx: Context

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  async list(): Promise<Preset[] | undefined> {
    const presets = await this.#ctx.get('agentPresets')?.list()
    return presets?.map(({ id, name = id, trust, broken }) => ({ id, name, trust, broken: broken !== undefined }))
  }

  async readHistory(id: string): Promise<SessionHistory> {
    const inspected = await getEarlyHistoryReader(this.#ctx)?.inspect(id)
    if (inspected) return { header: inspected.meta, events: inspected.events }
    using observed = await getLaterHistoryReader(this.#ctx)?.observeSession(id)
    if (!observed) throw createServiceUnavailableError()
    return { header: observed.header, events: observed.events }
  }

  /**
   * Disposes the new session's agent before it returns: an agent that this plugin owns would end when the plugin does.
   */
  async createSessionFromHistory(
    { header, events }: SessionHistory,
    sessionId: string,
    agentPreset: string,
    whileOpen: () => Promise<void>,
  ): Promise<void> {
    const presets = this.#ctx.get('agentPresets')
    const defaultModel = this.#ctx.get('agentDefaultModel')?.currentSelection()
    const meta = { ...(header.cwd && { cwd: header.cwd }), parentSession: header.id, agentPreset }
    const mountPreset = async (agentContext: unknown) => {
      await presets?.mount(agentContext, agentPreset)
    }

    // The last preset selection event overrides the header, so append one after any inherited selection.
    const creationOptions: Omit<AgentCreation, 'sessionId'> = getEarlyHistoryReader(this.#ctx)
      ? {
          seed: [
            ...events,
            { type: PRESET_SELECTED_EVENT, seq: events.length, time: Date.now(), data: { agentPreset } },
          ],
          meta: { ...meta, seedLength: events.length },
          setup: mountPreset,
        }
      : {
          seed: events,
          inheritedEventCount: events.length,
          meta: { ...meta, isSeeded: true },
          setup: async (agentContext, agent) => {
            await mountPreset(agentContext)
            agent?.session.append(PRESET_SELECTED_EVENT, { agentPreset })
          },
        }
    const agentOptions = defaultModel && { provider: defaultModel.provider, model: defaultModel.model }
    const handle = await this.#ctx.get('agents')?.create({ sessionId, agentOptions, ...creationOptions })
    if (!handle) throw createServiceUnavailableError()
    try {
      await this.#ctx.get('sessions')?.flush(handle.agent.session)
      await whileOpen()
    } finally {
      await handle.dispose()
    }
  }
}

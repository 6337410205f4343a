import type { Activity } from '../../../protocol/activity.ts'
import { reportUnexpected } from '../../util/errors.ts'
import type { RunningWork } from '../runtime.ts'
import { drainOutputs, isInTurn, isUnfinished, listJobs, listRecordedOutputs, watchProcesses } from './jobs.ts'
import { getSessionStore, isPluginDisabled, peekService } from './probes.ts'
import type { Context } from './shapes.ts'
import { listDynamicPlugins } from './stores.ts'

export class CordisWork implements RunningWork {
  readonly #ctx: Context

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  getCurrentActivity(familyIds: string[]): Activity[] {
    const [rootId, ...subagentIds] = familyIds
    const itemizedActivity = [
      { kind: 'job', items: this.#listUnfinishedJobs(familyIds).map(({ job: { id, label } }) => ({ id, label })) },
      { kind: 'subagent', items: subagentIds.filter((id) => isInTurn(this.#ctx, id)).map((id) => ({ id })) },
      { kind: 'terminal', items: this.#listRunningTerminals(familyIds) },
      { kind: 'plugin', items: this.#listRunningPlugins(familyIds) },
    ].filter(({ items }) => items.length > 0)
    const turn = rootId !== undefined && isInTurn(this.#ctx, rootId) ? [{ kind: 'turn' }] : []
    return [...turn, ...itemizedActivity, ...(this.#isActivityUnknown(familyIds) ? [{ kind: 'unknown' }] : [])]
  }

  async getAllActivity(familyIds: string[]): Promise<Activity[]> {
    const reports = await Promise.all(
      familyIds.map((sessionId) => this.#ctx.waterfall('workspace/session-activity', { sessionId }, async () => [])),
    )
    const activity = this.getCurrentActivity(familyIds)
    for (const { kind, items } of reports.flat()) {
      if (!activity.some((existing) => existing.kind === kind)) activity.push({ kind, items })
    }
    return activity
  }

  async interrupt(familyIds: string[], timeoutMs: number): Promise<string[]> {
    const recordedOutputs = listRecordedOutputs(this.#ctx, familyIds)
    const listExitedProcessOutputs = watchProcesses(this.#ctx, familyIds)
    const jobs = this.#ctx.get('jobs')
    const agents = familyIds.flatMap((id) => peekService(this.#ctx, 'agents')?.get(id) ?? [])
    const unfinishedJobs = this.#listUnfinishedJobs(familyIds)
    for (const { job, caller } of unfinishedJobs) jobs?.kill(job.id, caller)
    for (const agent of agents) agent.cancel({ kind: 'user' })
    await Promise.allSettled([
      ...agents.map((agent) => agent.whenIdle()),
      ...unfinishedJobs.map(({ job, caller }) => jobs?.wait(job.id, timeoutMs, caller)),
    ])
    return [...recordedOutputs, ...listExitedProcessOutputs()]
  }

  async stopRemaining(familyIds: string[]): Promise<void> {
    for (const sessionId of familyIds) {
      await this.#ctx.parallel('workspace/session-stop', { sessionId }).catch(reportUnexpected)
    }
  }

  drainOutputs(familyIds: string[]): string[] {
    return drainOutputs(this.#ctx, familyIds)
  }

  /** True if a session of the family is open, and so may be active, but a service that reports activity is missing. */
  #isActivityUnknown(familyIds: string[]): boolean {
    if (!familyIds.some((id) => getSessionStore(this.#ctx).get(id))) return false
    const runner = peekService(this.#ctx, 'dynamicCordisRunner')
    if (runner && !runner.inventory) return true
    return (
      !peekService(this.#ctx, 'agents') || (!peekService(this.#ctx, 'jobs') && !isPluginDisabled(this.#ctx, 'jobs'))
    )
  }

  /** Releasing a session kills its terminals, but DSH's own activity report omits them. */
  #listRunningTerminals(familyIds: string[]) {
    const controller = peekService(this.#ctx, 'terminalController')
    const terminals = familyIds.flatMap((id) => controller?.list?.(id) ?? [])
    return terminals.filter(({ state }) => state === 'running').map(({ id, title }) => ({ id, label: title }))
  }

  #listRunningPlugins(familyIds: string[]) {
    const runningPlugins = listDynamicPlugins(this.#ctx).filter(
      ({ sessionId, isRunning }) => isRunning && familyIds.includes(sessionId),
    )
    return runningPlugins.map(({ id }) => ({ id }))
  }

  #listUnfinishedJobs(familyIds: string[]) {
    return familyIds.flatMap((id) => listJobs(this.#ctx, id)).filter(isUnfinished)
  }
}

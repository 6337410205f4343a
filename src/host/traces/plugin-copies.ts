import { resolve } from 'node:path'
import * as z from 'zod/mini'
import type { PluginCopy, PluginTrace } from '../../protocol/plugin-trace.ts'
import { StepError } from '../util/errors.ts'
import { waitWithTimeout } from '../util/scheduling.ts'
import { type Finding, listOwnedIds, type Trace } from './trace.ts'

const CALL_TIMEOUT_MS = 5000

const copiesSchema = z.array(
  z.looseObject({
    sessionId: z.string(),
    key: z.optional(z.string()),
    bytes: z.optional(z.number()),
    path: z.optional(z.string()),
  }),
)

/** Adapts a trace that another plugin has registered for its own copies of session data. */
export function createPluginTrace(plugin: PluginTrace): Trace<Finding & { copy: PluginCopy }> {
  const { name, paths = [] } = plugin

  /** Attributes errors to the plugin, and applies a timeout so that it can't block the change queue. */
  async function callPlugin<Result>(callback: () => unknown, schema: z.ZodMiniType<Result>): Promise<Result> {
    try {
      const result = Promise.resolve().then(callback)
      if (!(await waitWithTimeout(CALL_TIMEOUT_MS, result))) throw new Error('It did not answer in time.')
      const { data, success } = schema.safeParse(await result)
      if (!success) throw new Error('Its answer is not of the documented shape.')
      return data
    } catch (error) {
      throw new StepError(`The plugin "${name}" failed. ${error instanceof Error ? error.message : String(error)}`)
    }
  }

  return {
    kind: `plugin:${name}`,
    stage: 'stores',
    isKeyedById: true,
    isOptional: true,
    listCoveredPaths: () => paths.map((path) => resolve(path)),
    listOwners: plugin.owners && (() => callPlugin(() => plugin.owners?.(), z.array(z.string()))),

    async find(scope) {
      const ownedIds = new Set(listOwnedIds(scope))
      const copies = ownedIds.size > 0 ? await callPlugin(() => plugin.find([...ownedIds]), copiesSchema) : []
      return copies
        .filter(({ sessionId }) => ownedIds.has(sessionId))
        .map((copy) => {
          const { sessionId, key, bytes = 0, path } = copy
          return { copy, sessionId, key: key ?? path ?? '', bytes, paths: path ? [path] : [] }
        })
    },

    async erase(findings) {
      await callPlugin(() => plugin.erase(findings.map(({ copy }) => copy)), z.unknown())
    },
  }
}

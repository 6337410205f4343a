import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Problem } from '../../protocol/errors.ts'
import { dayCountSchema, type ParsedRouteRequest } from '../../protocol/requests.ts'
import type { Rules } from '../../protocol/retention.ts'
import { RequestError } from '../util/errors.ts'
import type { Paths } from './layout.ts'
import { timestampSchema, readPluginFile, getPluginDirectory, writePluginFile } from './marks.ts'

const DEFAULT_RULES: Rules = { trashDays: 30, unusedDays: null, archivedOnly: false, blanks: false }

const rulesSchema = z.object({
  trashDays: dayCountSchema,
  unusedDays: z.nullable(dayCountSchema),
  archivedOnly: z.boolean(),
  blanks: z.boolean(),
})
const lastRunSchema = z.object({ at: timestampSchema })

const getRulesPath = (paths: Paths) => join(getPluginDirectory(paths), 'rules.json')
// A separate file, so that a run in one process can't overwrite a rule change made in another.
const getLastRunPath = (paths: Paths) => join(getPluginDirectory(paths), 'last-run.json')

export interface SavedRules extends Rules {
  unreadable?: Problem
}

export const hasActiveRule = ({ unusedDays, blanks }: Rules): boolean => unusedDays !== null || blanks

/** Never cached, because another process may have changed the rules. */
export function readRules(paths: Paths): SavedRules {
  const path = getRulesPath(paths)
  const saved = readPluginFile(path, rulesSchema)
  if (saved !== 'unreadable') return saved ?? DEFAULT_RULES
  const message = "The saved rules can't be read, so the trash's period is unknown. Save them again."
  return { ...DEFAULT_RULES, unreadable: { code: 'storage-unreadable', message, path } }
}

/** An omitted `trashDays` or `archivedOnly` keeps its saved value, since a default could select more sessions. */
export function mergeRules(saved: SavedRules, request: Omit<ParsedRouteRequest<'rules'>, 'dryRun'>): Rules {
  const { trashDays, archivedOnly, unusedDays, blanks } = request
  const isArchivedOnlyMissing = archivedOnly === undefined && unusedDays !== null
  const field = trashDays === undefined ? 'trashDays' : isArchivedOnlyMissing ? 'archivedOnly' : undefined
  if (saved.unreadable && field) {
    throw new RequestError('invalid-field', `"${field}" must be given, since its saved value can't be read.`, { field })
  }
  return {
    trashDays: trashDays ?? saved.trashDays,
    unusedDays,
    archivedOnly: archivedOnly ?? saved.archivedOnly,
    blanks,
  }
}

export const saveRules = (paths: Paths, rules: Rules): Promise<void> => writePluginFile(getRulesPath(paths), rules)

export function readLastRun(paths: Paths): number | null {
  const run = readPluginFile(getLastRunPath(paths), lastRunSchema)
  return typeof run === 'object' ? run.at : null
}

export const saveLastRun = (paths: Paths, time: number): Promise<void> =>
  writePluginFile(getLastRunPath(paths), { at: time })

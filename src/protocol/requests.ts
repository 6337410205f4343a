import * as z from 'zod/mini'
import { MAX_DAYS, MAX_ID_LENGTH, MAX_SEARCH_LENGTH } from './limits.ts'

const createStringSchema = (maxLength: number) => {
  const error = `must be a string of 1 to ${maxLength} characters`
  return z.string({ error }).check(z.minLength(1, { error }), z.maxLength(maxLength, { error }))
}
const createFlagSchema = (fallback: boolean) => z._default(z.boolean({ error: 'must be true or false' }), fallback)

// Unknown fields are rejected: a misspelt `stop` or `archivedOnly` would otherwise delete more than intended.
const createBodySchema = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? 'is not a known field' : 'must be a JSON object'),
  })

const sessionId = createStringSchema(MAX_ID_LENGTH)
const sessionIds = z.array(sessionId, { error: 'must be an array of session ids' })
const batchId = createStringSchema(MAX_ID_LENGTH)

export const REVISION_PATTERN = /^(\w{1,11}\.){5}\w{1,11}$/
const revisionError = { error: 'must be a revision from /list or /preview, or null' }
const revision = z.nullable(z.string(revisionError).check(z.regex(REVISION_PATTERN, revisionError)))
const revisions = z.optional(z.array(revision, { error: 'must be an array of revisions' }))
const revisionCountCheck = z.refine<{ sessionIds: string[]; revisions?: unknown[] }>(
  (input) => !input.revisions || input.revisions.length === input.sessionIds.length,
  { path: ['revisions'], error: 'must have one entry for each of "sessionIds"' },
)
const createConsentSchema = (fallback: boolean) =>
  z._default(z.union([z.boolean(), sessionIds], { error: 'must be true, false or an array of ids' }), fallback)

const daysError = { error: `must be a whole number of days from 1 to ${MAX_DAYS}` }
export const dayCountSchema = z.int(daysError).check(z.minimum(1, daysError), z.maximum(MAX_DAYS, daysError))

const searchText = createStringSchema(MAX_SEARCH_LENGTH).check(z.regex(/\S/, { error: 'must not be blank' }))
const positionError = { error: 'must be the `at` of a snippet or a passage' }
const positionSchema = z.optional(z.int(positionError).check(z.minimum(0, positionError)))

/** The input of each route: its JSON body, or its query string for a GET. */
export const requestSchemas = {
  purge: createBodySchema({ sessionId, revision: z.optional(revision), stop: createFlagSchema(true) }),
  preview: createBodySchema({ sessionIds, revisions, copies: createFlagSchema(false) }).check(revisionCountCheck),
  delete: createBodySchema({
    sessionIds,
    revisions,
    stop: createConsentSchema(true),
    archivedOnly: createFlagSchema(false),
    batchId: z.optional(batchId),
  }).check(revisionCountCheck),
  /**
   * Unless `stop` is true or lists it, a session for which archiving has an irreversible effect is refused as
   * `session-active`. Unless `endKeep` is true or lists it, a kept session is refused as `session-kept`.
   */
  trash: createBodySchema({
    sessionIds,
    revisions,
    stop: createConsentSchema(false),
    endKeep: createConsentSchema(true),
  }).check(revisionCountCheck),
  /** Keeping a session that is in the trash removes it from the trash. It stays archived. */
  keep: createBodySchema({ sessionIds, keep: z.boolean({ error: 'must be true or false' }) }),
  /** The body of a POST. A GET takes nothing. An omitted field never widens a rule: see `mergeRules`. */
  rules: createBodySchema({
    trashDays: z.optional(dayCountSchema),
    unusedDays: z._default(z.nullable(dayCountSchema), null),
    archivedOnly: z.optional(z.boolean({ error: 'must be true or false' })),
    blanks: createFlagSchema(false),
    dryRun: createFlagSchema(true),
  }),
  cancel: createBodySchema({ batchId }),
  gone: createBodySchema({ sessionIds }),
  list: z.object({
    /** `archived` and `all` include the trash, whose rows have a `dueAt`. */
    scope: z._default(
      z.enum(['archived', 'all', 'trash'], { error: 'must be "archived", "all" or "trash"' }),
      'archived',
    ),
    blanks: z._default(z.enum(['true', 'false'], { error: 'must be "true" or "false"' }), 'false'),
    /** Lists this session's own subagents instead. */
    parent: z.optional(sessionId),
  }),
  presets: z.object({}),
  /** Takes sessions out of the trash and the archive. With `undo`, one that was archived before the trash stays archived. */
  restore: createBodySchema({
    sessionId: z.optional(sessionId),
    sessionIds: z.optional(sessionIds),
    undo: createFlagSchema(false),
  }).check(
    z.refine((input) => (input.sessionId === undefined) !== (input.sessionIds === undefined), {
      path: ['sessionId'],
      error: 'or "sessionIds" must be given, but not both',
    }),
  ),
  continue: createBodySchema({ sessionId, presetId: createStringSchema(128) }),
  sweep: createBodySchema({ dryRun: createFlagSchema(true), sessionIds: z.optional(sessionIds) }),
  usage: z.object({}),
  'stray-files': z.object({}),
  'remove-files': createBodySchema({
    paths: z.array(createStringSchema(4096), { error: 'must be an array of paths' }),
  }),
  'remove-workspace': createBodySchema({ workspaceId: createStringSchema(MAX_ID_LENGTH) }),
  search: createBodySchema({ text: searchText }),
  read: createBodySchema({
    sessionId,
    around: positionSchema,
    before: positionSchema,
    after: positionSchema,
    text: z.optional(searchText),
  }).check(
    z.refine(({ around, before, after }) => [around, before, after].filter((at) => at !== undefined).length < 2, {
      path: ['around'],
      error: 'or "before" or "after" may be given, but only one of them',
    }),
  ),
  status: z.object({}),
}

export type RouteName = keyof typeof requestSchemas
export type RouteRequest<Name extends RouteName> = z.input<(typeof requestSchemas)[Name]>
export type ParsedRouteRequest<Name extends RouteName> = z.output<(typeof requestSchemas)[Name]>

// Validates DSH's stores as DSH does at startup, where one invalid row is fatal. All sessions share a store, so it is
// reported but never moved.
import { join } from 'node:path'
import * as z from 'zod/mini'
import { type DoctorFinding } from '../../protocol/home.ts'
import type { Paths } from '../home/layout.ts'
import { readStoreFile } from '../home/stores/store-file.ts'
import { FEEDBACK, PROJECTION_CACHE, SCHEDULES } from '../home/stores/tables.ts'
import { createReadErrorFinding } from './finding.ts'

const countSchema = z.int().check(z.minimum(0))
const idsSchema = z.array(z.string())
const identitySchema = z.object({ createdAt: countSchema, cwd: z.optional(z.string()) })
const isDistinct = (values: string[]) => new Set(values).size === values.length
const createTableSchema = <Row>(rowSchema: z.ZodMiniType<Row>) => z.optional(z.record(z.string(), rowSchema))
const createUnitSchema = (name: string, version: number) =>
  z.object({ name: z.literal(name), version: z.literal(version) })

const anyStoreSchema = z.object({ unit: z.object({ name: z.string(), version: z.number() }), tables: z.object({}) })

const workspaceShapeSchema = z.object({
  unit: createUnitSchema('workspace', 2),
  global: z.nullish(
    z.object({
      initialized: z.boolean(),
      workspaceIds: idsSchema,
      archivedSessionIds: z.optional(idsSchema),
      pendingMutation: z.optional(z.object({ operation: z.enum(['create', 'delete']), workspaceId: z.string() })),
    }),
  ),
  tables: z.object({
    workspaces: createTableSchema(
      z.object({
        path: z.string(),
        title: z.string(),
        sessionIds: idsSchema,
        createdAt: z.string(),
        updatedAt: z.string(),
      }),
    ),
  }),
})

function findInconsistency({ global: state, tables }: z.output<typeof workspaceShapeSchema>): string | undefined {
  // Before it validates, DSH rolls back or completes an interrupted mutation. Either removes that workspace.
  const storedEntries = Object.entries(tables.workspaces ?? {}).filter(
    ([id]) => id !== state?.pendingMutation?.workspaceId,
  )
  const orderedIds = state?.workspaceIds ?? []
  const storedIds = new Set(storedEntries.map(([id]) => id))
  if (
    !isDistinct(orderedIds) ||
    !orderedIds.every((id) => storedIds.has(id)) ||
    (state?.initialized && orderedIds.length < storedEntries.length)
  ) {
    return '"workspaceIds" and the table of workspaces disagree'
  }
  if (!isDistinct(storedEntries.map(([, { path }]) => path))) return 'two workspaces have the same path'
  return isDistinct(storedEntries.flatMap(([, { sessionIds }]) => sessionIds)) ? undefined : 'a session is listed twice'
}

const workspaceStoreSchema = workspaceShapeSchema.check((payload) => {
  const message = payload.issues.length === 0 && findInconsistency(payload.value)
  if (message) payload.issues.push({ code: 'custom', message, input: payload.value })
})

const projectionSchema = z.object({ ver: countSchema, seq: z.int().check(z.minimum(-1)), val: z.json() })
const cacheStoreSchema = z.object({
  unit: createUnitSchema(PROJECTION_CACHE.domain, 3),
  tables: z.object({
    sessions: createTableSchema(z.object({ identity: identitySchema, rows: z.record(z.string(), projectionSchema) })),
  }),
})

const ratingSchema = z
  .object({
    messageId: z.string().check(z.minLength(1)),
    rating: z.enum(['positive', 'negative']),
    note: z.optional(z.string().check(z.regex(/\S/))),
    version: z.uuid(),
    createdAt: countSchema,
    updatedAt: countSchema,
  })
  .check(
    z.refine(
      ({ createdAt, updatedAt }) => updatedAt >= createdAt,
      'the "updatedAt" of a rating is before its "createdAt"',
    ),
  )
const ratingsSchema = z
  .array(ratingSchema)
  .check(
    z.refine(
      (items) => isDistinct(items.map(({ messageId }) => messageId)) && isDistinct(items.map(({ version }) => version)),
      'a rating is duplicated',
    ),
  )
const feedbackStoreSchema = z.object({
  unit: createUnitSchema(FEEDBACK.domain, 0),
  tables: z.object({ sessions: createTableSchema(z.object({ session: identitySchema, items: ratingsSchema })) }),
})

/** A store has no schema for the releases that don't load it. */
interface StoreSpec {
  domain: string
  earlySchema?: z.ZodMiniType
  laterSchema?: z.ZodMiniType
  /** What the user loses by starting DSH without the store. */
  warning: string
}

const STORES: StoreSpec[] = [
  {
    domain: 'workspace',
    earlySchema: workspaceStoreSchema,
    laterSchema: anyStoreSchema,
    warning: 'DSH then regroups the sessions, without your names for workspaces, their order, or the archive.',
  },
  {
    domain: PROJECTION_CACHE.domain,
    earlySchema: cacheStoreSchema,
    warning: 'It is only a cache of data from the logs.',
  },
  { domain: FEEDBACK.domain, earlySchema: feedbackStoreSchema, warning: 'Your ratings and notes are in it.' },
  { domain: SCHEDULES.domain, laterSchema: anyStoreSchema, warning: 'Your scheduled tasks are in it.' },
]

export async function checkStores({ storages }: Paths, isEarly: boolean): Promise<DoctorFinding[]> {
  const findings: DoctorFinding[] = []
  for (const { domain, earlySchema, laterSchema, warning } of STORES) {
    const schema = isEarly ? earlySchema : laterSchema
    const path = join(storages, `${domain}.json`)
    const remedy = `Repair it or restore it from a backup. Or move it away yourself, to start without it. ${warning}`
    try {
      const document = schema && (await readStoreFile(path))
      const [issue] = (document && schema.safeParse(document).error?.issues) ?? []
      if (!issue) continue
      const detail = issue.code === 'custom' ? issue.message : `"${issue.path.join('.')}" is not what DSH expects`
      findings.push({ path, stops: 'dsh', problem: `In this store, ${detail}.`, remedy })
    } catch (error) {
      findings.push(createReadErrorFinding(path, error, remedy))
    }
  }
  return findings
}

import * as z from 'zod/mini'

const createDurationSchema = (minimum: number, defaultValue: number) => {
  const error = `must be a whole number of milliseconds from ${minimum} to 600000`
  return z._default(z.int({ error }).check(z.minimum(minimum, { error }), z.maximum(600_000, { error })), defaultValue)
}

const pathError = { error: 'must be a path' }

const schema = z.strictObject(
  {
    /** The timeout for running work to stop. */
    settleMs: createDurationSchema(1, 4000),
    /** How long a request waits for the search index and the shared-file check, which then continue in the background. */
    searchBudgetMs: createDurationSchema(0, 800),
    /** DSH's `storages` directory, for when it can't be detected. */
    storageRoot: z.optional(z.string(pathError).check(z.minLength(1, pathError))),
  },
  { error: 'may have only settleMs, searchBudgetMs and storageRoot' },
)

export type Config = z.output<typeof schema>

/** Not exported as a Cordis `Config`: a plugin whose config fails that check stops all of DSH from booting. */
export function parseConfig(input: unknown): Config | Error {
  const { data, error } = schema.safeParse(input ?? {})
  const messages = error?.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}`)
  return data ?? new Error(`The session-purge config is invalid: ${messages?.join('; ')}.`)
}

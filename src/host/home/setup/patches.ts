// DSH's configuration is a list of rows, built up by layers of patch files.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CORE_SCHEMA, defineScalarTag, loadAll, YAMLException } from 'js-yaml'
import * as z from 'zod/mini'
import { memoize } from '../../util/collections.ts'
import { StepError } from '../../util/errors.ts'
import { toFields, toList } from '../../util/json.ts'
import { StatCache } from '../../util/stat-cache.ts'

const HOME_PATH_CALL = /^\s*dshHomePath\(\s*((?:(?:'[^'\\]*'|"[^"\\]*")\s*,?\s*)*)\)\s*$/

export const UNKNOWN = Symbol('unknown without running DSH')

/** A `!!js` value. DSH runs it; we never do. */
class Expression {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

const yamlSchema = CORE_SCHEMA.withTags(
  defineScalarTag('tag:yaml.org,2002:js', { resolve: (source) => new Expression(source), identify: () => false }),
)

const patchListSchema = z.array(z.looseObject({}))

export type PatchRow = Partial<Record<'id' | 'name' | 'config' | 'disabled' | 'group' | 'insert', unknown>>

/** The error has only a line number, because the surrounding text may contain a secret. */
export function readYaml(path: string): unknown {
  const text = readFileSync(path, 'utf8')
  try {
    return loadAll(text, { schema: yamlSchema })[0]
  } catch (error) {
    const line = error instanceof YAMLException && error.mark ? `, at line ${error.mark.line + 1}` : ''
    throw new StepError(`The file is not valid YAML${line}.`, path)
  }
}

function parsePatches(path: string): PatchRow[] {
  const { data } = patchListSchema.safeParse(readYaml(path))
  if (!data) throw new StepError('The file is not a list of patch entries.', path)
  return data
}

// Every delete asks for the profiles' sessions roots, so a file is parsed again only after a change.
const getPatchFile = memoize((path: string) => new StatCache(path, parsePatches))

/** Callers share the returned rows. */
export const readPatches = (path: string): PatchRow[] => getPatchFile(path).get()

const flattenGroup = (row: PatchRow): PatchRow[] => [
  row,
  ...(row.group ? toList(row.config).map(toFields).flatMap(flattenGroup) : []),
]

/** The rows that the patches insert or change, in order. A later patch replaces a row's whole `config`. */
export function applyPatches(patches: PatchRow[]): PatchRow[] {
  const rows = new Map<unknown, PatchRow>()
  for (const patch of patches) {
    const changes = patch.insert ? toList(patch.insert).map(toFields) : [patch]
    for (const row of changes.flatMap(flattenGroup)) {
      const key = row.id ?? row
      rows.set(key, { ...rows.get(key), ...row })
    }
  }
  return [...rows.values()]
}

/** One setting of a row. Of all expressions, only `dshHomePath('…')` can be evaluated without running it. */
export function getSetting(row: PatchRow | undefined, key: string, home: string): unknown {
  if (row?.config instanceof Expression) return UNKNOWN
  const value = toFields(row?.config)[key]
  if (!(value instanceof Expression)) return value
  const segments = HOME_PATH_CALL.exec(value.source)?.[1]
  if (segments === undefined) return UNKNOWN
  return join(home, ...(segments.match(/'[^']*'|"[^"]*"/g) ?? []).map((quoted) => quoted.slice(1, -1)))
}

// Marks: the plugin's state for a session, as `<home>/session-purge/<kind>/<id>.json`. Each mark is a separate file
// that is only replaced or removed, so two DSH processes need no lock.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod/mini'
import { REVISION_PATTERN } from '../../protocol/requests.ts'
import type { Header } from '../log/format.ts'
import {
  listNamesIfExists,
  makeDirectory,
  removeAbandonedTempFiles,
  removePathSync,
  replaceFile,
  statPath,
} from '../util/files.ts'
import { decodeId, encodeId, type Paths, PLUGIN_DIRECTORY } from './layout.ts'

const FORMAT_VERSION = 1
const EXTENSION = '.json'

export const timestampSchema = z.int().check(z.minimum(0))

/** `createdAt` is the session's, and distinguishes it from another with the same id. A damaged log may lack it. */
const commonFields = { createdAt: z.optional(z.number()), at: timestampSchema }

const SCHEMAS = {
  trash: z.object({
    ...commonFields,
    revision: z.string().check(z.regex(REVISION_PATTERN)),
    /** The session's index in DSH's list of archived sessions. */
    place: z.int(),
    wasArchived: z.boolean(),
    wasPinned: z.boolean(),
    /** The move to the trash removed a keep mark, which Undo restores. */
    wasKept: z.optional(z.boolean()),
    /** Each family member's `lastActivityAt`. Unlike the offsets in `revision`, they survive a rewrite of a log. */
    activityTimes: z.optional(z.array(z.number())),
    /** The run of the rules that moved it, if one did. */
    ruleRunAt: z.optional(timestampSchema),
  }),
  kept: z.object(commonFields),
  restored: z.object(commonFields),
  opened: z.object(commonFields),
  due: z.object({ ...commonFields, periodEndsAt: timestampSchema, trashFileId: z.string() }),
}

export type MarkKind = keyof typeof SCHEMAS
export type Mark<Kind extends MarkKind> = z.infer<(typeof SCHEMAS)[Kind]>
export const MARK_KINDS = Object.keys(SCHEMAS) as MarkKind[]

export const getPluginDirectory = ({ home }: Paths): string => join(home, PLUGIN_DIRECTORY)

export const getMarkPath = (paths: Paths, kind: MarkKind, id: string): string =>
  join(getPluginDirectory(paths), kind, encodeId(id) + EXTENSION)

/** Returns `undefined` only if the file does not exist. A file with another `format` is `unreadable`. */
export function readPluginFile<Value>(path: string, schema: z.ZodMiniType<Value>): Value | 'unreadable' | undefined {
  try {
    const stats = statPath(path)
    if (!stats) return undefined
    const stored = stats.isFile() ? (JSON.parse(readFileSync(path, 'utf8')) as { format?: unknown }) : {}
    return stored.format === FORMAT_VERSION ? schema.parse(stored) : 'unreadable'
  } catch {
    return 'unreadable'
  }
}

export async function writePluginFile(path: string, value: object): Promise<void> {
  makeDirectory(dirname(path))
  await replaceFile(path, `${JSON.stringify({ format: FORMAT_VERSION, ...value })}\n`)
}

export const readMark = <Kind extends MarkKind>(paths: Paths, kind: Kind, id: string) =>
  readPluginFile(getMarkPath(paths, kind, id), SCHEMAS[kind] as z.ZodMiniType as z.ZodMiniType<Mark<Kind>>)

/** The session's own mark, as opposed to one of an earlier session with its id. */
export function readSessionMark<Kind extends MarkKind>(
  paths: Paths,
  kind: Kind,
  { id, header }: { id: string; header: Header | undefined },
): Mark<Kind> | 'unreadable' | undefined {
  const mark = readMark(paths, kind, id)
  if (typeof mark !== 'object' || !header || mark.createdAt === undefined) return mark
  return mark.createdAt === header.createdAt ? mark : undefined
}

export const writeMark = <Kind extends MarkKind>(paths: Paths, kind: Kind, id: string, mark: Mark<Kind>) =>
  writePluginFile(getMarkPath(paths, kind, id), mark)

export const removeMark = (paths: Paths, kind: MarkKind, id: string): void =>
  removePathSync(getMarkPath(paths, kind, id))

export const listMarkedIds = (paths: Paths, kind: MarkKind): string[] =>
  listNamesIfExists(join(getPluginDirectory(paths), kind))
    .filter((name) => name.endsWith(EXTENSION))
    .flatMap((name) => decodeId(name.slice(0, -EXTENSION.length)) ?? [])

/**
 * Returns a predicate for whether a session may have a mark, which replaces one `stat` per session with one listing. If
 * the listing fails, it is always true.
 */
export function createMarkFilter(paths: Paths, kind: MarkKind): (id: string) => boolean {
  try {
    const ids = new Set(listMarkedIds(paths, kind))
    return (id) => ids.has(id)
  } catch {
    return () => true
  }
}

export function removeAbandonedWrites(paths: Paths): void {
  const pluginDirectory = getPluginDirectory(paths)
  for (const directory of [pluginDirectory, ...MARK_KINDS.map((kind) => join(pluginDirectory, kind))]) {
    removeAbandonedTempFiles(directory)
  }
}

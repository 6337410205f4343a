import { readFileSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { SessionDirectory } from '../home/catalog.ts'
import { MANIFEST_NAME } from '../home/layout.ts'
import { reportUnexpected, StepError } from '../util/errors.ts'
import { ignoreMissing, prepareFile, replaceFile, statPath } from '../util/files.ts'
import { parseJsonObject } from '../util/json.ts'

const FORMAT_VERSION = 1

export const NEWER_FORMAT_MESSAGE = 'A newer release of the plugin began this purge, and has to finish it.'

const manifestSchema = z.object({
  createdAt: z.optional(z.number()),
  parentId: z.optional(z.string()),
  claims: z.array(
    z.object({
      kind: z.string(),
      ref: z.string(),
      via: z.optional(z.string()),
      uncertain: z.optional(z.boolean()),
      during: z.optional(z.object({ from: z.number(), to: z.number() })),
    }),
  ),
})

/** The data that a purge needs after the log is erased: ids and file names, never content. */
export type Manifest = z.infer<typeof manifestSchema>

const getManifestPath = (directory: string): string => join(directory, MANIFEST_NAME)

function readRawManifest(directory: string): { format?: number } | undefined {
  const path = getManifestPath(directory)
  return statPath(path)?.isFile() ? parseJsonObject<{ format: number }>(readFileSync(path, 'utf8')) : undefined
}

export const hasNewerFormat = (directory: string): boolean =>
  (readRawManifest(directory)?.format ?? FORMAT_VERSION) !== FORMAT_VERSION

/** Returns `undefined` if the manifest is missing, or truncated by a killed process. The log still exists then. */
export function readManifest(directory: string): Manifest | undefined {
  const rawManifest = readRawManifest(directory)
  if (rawManifest && rawManifest.format !== FORMAT_VERSION) {
    throw new StepError(NEWER_FORMAT_MESSAGE, getManifestPath(directory))
  }
  return manifestSchema.safeParse(rawManifest).data
}

export async function writeManifest(directory: string, { createdAt, parentId, claims }: Manifest): Promise<void> {
  const path = getManifestPath(directory)
  const text = JSON.stringify({ format: FORMAT_VERSION, createdAt, parentId, claims })
  // Replace atomically: a plain write would follow a link, and lose the existing claims if it were interrupted.
  if (statPath(path)) return replaceFile(path, text)
  try {
    prepareFile(path)
    // Only the claims can't be recovered without the manifest, so only they justify a flush.
    if (claims.length > 0) await writeFile(path, text, { mode: 0o600, flush: true })
    else writeFileSync(path, text, { mode: 0o600 })
  } catch (error) {
    ignoreMissing(error) // An id too long for a directory name has no directory.
  }
}

/**
 * Appends `claims` to the manifest in the session's own directory, where they survive a failed commit, a killed
 * process, or time in the trash.
 */
export async function addClaims(directory: SessionDirectory | undefined, claims: Manifest['claims']): Promise<void> {
  if (claims.length === 0 || !directory || directory.link) return
  try {
    await writeManifest(directory.path, { claims: [...(readManifest(directory.path)?.claims ?? []), ...claims] })
  } catch (error) {
    reportUnexpected(error) // A full disk must not stop the delete.
  }
}

import { basename, dirname } from 'node:path'
import {
  getSpillDirectoryName,
  getSpillToken,
  listFiles,
  mayBeCreatedWithin,
  readBirthTime,
  type TempDirectory,
} from '../home/temp-directory.ts'
import type { Evidence } from '../log/evidence.ts'
import { isFork } from '../log/format.ts'
import { removeIfEmpty, statPath } from '../util/files.ts'
import { createSharedFileTrace, type SharedFile } from './shared-files.ts'
import type { Claim, TraceContext } from './trace.ts'

const kind = 'spill'

/** Lists the session's spill directories: those in the temp directory, and earlier ones that its log references. */
export function listSpillDirectories(id: string, { notices }: Evidence, tempDirectory: TempDirectory): string[] {
  const referencedSpills = notices.flatMap((call) => call.spills.filter((path) => mayBeCreatedWithin(path, call)))
  const earlierDirectories = referencedSpills
    .map((path) => dirname(path))
    .filter((directory) => basename(directory) === getSpillDirectoryName(id))
  return [...new Set([...tempDirectory.listSpillDirectories(id), ...earlierDirectories])]
}

function resolveSpillFile(ref: string, tempDirectory: TempDirectory): SharedFile[] {
  const token = getSpillToken(ref)
  if (!token) return []
  const path = tempDirectory.resolveSpill(ref)
  if (path) return statPath(path) ? [{ token, paths: [path] }] : []
  return readBirthTime(ref) === undefined ? [] : [{ token, paths: [ref], isOutsideDsh: true }]
}

/** Tool results too long for the log. Each session has a directory of them, named by its id's hash. */
export const createSpillTrace = ({ getTempDirectory, readOtherSessions }: TraceContext) =>
  createSharedFileTrace({
    kind,
    tempFiles: { readOtherSessions },

    async findClaimsInLog({ id, evidence }) {
      const ownClaims = listSpillDirectories(id, evidence, getTempDirectory()).map((ref): Claim => ({ kind, ref }))
      // A fork's copied history references files in its source session's directory.
      const calls = evidence.header && isFork(evidence.header) ? evidence.notices : []
      const inheritedClaims = calls.flatMap(({ spills, from, to }) =>
        spills
          .filter((ref) => mayBeCreatedWithin(ref, { from, to }))
          .map((ref) => ({ kind, ref, during: { from, to } })),
      )
      return [...ownClaims, ...inheritedClaims]
    },

    claimAllFiles: () =>
      getTempDirectory()
        .listSpills()
        .map((ref) => ({ kind, ref })),

    resolveClaim({ ref }) {
      const isDirectory = /^session-[0-9a-f]{12}$/.test(basename(ref)) && statPath(ref)?.isDirectory()
      return (isDirectory ? listFiles(ref) : [ref]).flatMap((path) => resolveSpillFile(path, getTempDirectory()))
    },

    cleanUpPath: (path) => removeIfEmpty(dirname(path)),
  })

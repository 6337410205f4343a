// Checks what DSH reads to list its sessions, which it does at every start: the layout of the sessions directory, and
// the header of every log.
import { basename, dirname } from 'node:path'
import * as z from 'zod/mini'
import { type DoctorFinding } from '../../protocol/home.ts'
import type { CatalogSnapshot, SessionDirectory } from '../home/catalog.ts'
import { getEarlyLogName, getExpectedDirectory } from '../home/layout.ts'
import { type Header, listLogs, parseHeader } from '../log/format.ts'
import { readLog, readLogStart } from '../log/lines.ts'
import { isCompressed } from '../log/zstd.ts'
import { StepError } from '../util/errors.ts'
import { resolveRealPath, statPath } from '../util/files.ts'
import {
  type CheckResults,
  createLogFinding,
  createReadErrorFinding,
  type LogDefect,
  MOVE_REMEDY,
  recordCheckError,
} from './finding.ts'

const LOG_EXTENSION = /\.jsonl(\.zstd)?$/

const RETIRED_HEADER_KEYS = ['sandboxMode', 'approvalPolicy']

const countSchema = z.int().check(z.minimum(0))
const earlyHeaderSchema = z.object({
  type: z.literal('session'),
  version: z.number(),
  createdAt: countSchema,
  delegationDepth: countSchema,
  origin: z.optional(z.literal('subagent')),
  agentPreset: z.optional(z.string()),
})

const MISSING_HEADER: LogDefect = { stops: 'session', problem: 'The log is empty, or starts with no valid header.' }

interface ListingOptions {
  isEarly: boolean
  compressesLogs: boolean | undefined
}

/** A log that DSH lists. */
export interface ListedLog {
  directory: SessionDirectory
  log: string
  header: Header
}

/** Compares real paths and inodes too: a symlink or a case-insensitive file system gives one directory two paths. */
const isSameDirectory = (a: string, b: string) =>
  a === b || resolveRealPath(a) === resolveRealPath(b) || statPath(a)?.ino === statPath(b)?.ino

function checkRoot({ listingErrors, looseFiles, isEmpty }: CatalogSnapshot, root: string): DoctorFinding[] {
  if (statPath(root)?.isFile()) {
    const problem = 'It is a file, where DSH expects its sessions directory.'
    return [{ path: root, stops: 'dsh', problem, remedy: MOVE_REMEDY, move: root }]
  }
  const accessErrors = (isEmpty ? [] : listingErrors).filter(({ problem: { errno } }) => errno && errno !== 'ENOENT')
  const looseLogs = looseFiles.filter((path) => LOG_EXTENSION.test(path) && dirname(path) !== root)
  return [
    ...accessErrors.map((listingError) =>
      createReadErrorFinding(
        listingError.problem.path ?? root,
        listingError,
        'Make it readable, or move it away yourself.',
      ),
    ),
    ...looseLogs.map((path): DoctorFinding => {
      return {
        path,
        stops: 'dsh',
        problem: "It is a log outside any session's directory.",
        remedy: MOVE_REMEDY,
        move: path,
      }
    }),
  ]
}

/** Returns the start of the log's text: `''` if the first frame is truncated, `undefined` if it is corrupt. */
async function readStartText(log: string): Promise<string | undefined> {
  const start = readLogStart(log)
  if (start === 'corrupt') return undefined
  if (start === 'truncated') return ''
  if (start !== 'too-large') return start.text
  for await (const chunk of readLog(log)) {
    if (chunk.includes('\n')) return chunk.toString()
    break
  }
  throw new StepError("The log's first line is too long to check.", log)
}

/**
 * Returns the header or its defect. Later releases skip an unreadable header, but some defects stop an early release.
 * Throws if the check is inconclusive.
 */
async function checkHeader(log: string, isEarly: boolean): Promise<Header | LogDefect> {
  const text = await readStartText(log)
  const stops = isEarly ? 'dsh' : 'session'
  if (text === undefined) return { stops, problem: 'The start of the log is corrupt.' }
  const lineLength = text.indexOf('\n') + 1
  if (lineLength === 0) return MISSING_HEADER
  if (isCompressed(log) && lineLength < text.length) {
    return { stops, problem: "The log's first frame has more than its header, as after compressing it again by hand." }
  }
  const header = parseHeader(text.slice(0, lineLength))
  if (!header || (isEarly && !earlyHeaderSchema.safeParse(header).success)) return MISSING_HEADER
  if (RETIRED_HEADER_KEYS.some((key) => key in header))
    return { stops, problem: "The log's header is of a retired format." }
  if (header.cwd === undefined || (typeof header.cwd === 'string' && header.cwd !== '')) return header
  return { stops, problem: "The log's header has no valid project path." }
}

/** Applies DSH's listing checks to one directory. Returns `undefined` if it has no log, and so is not yet a session. */
async function checkDirectory(
  directory: SessionDirectory,
  root: string,
  { isEarly, compressesLogs }: ListingOptions,
): Promise<DoctorFinding | ListedLog | undefined> {
  const allLogs = listLogs(directory.path)
  const logs = isEarly ? allLogs.filter((log) => basename(log) === getEarlyLogName(isCompressed(log))) : allLogs
  const [log] = logs
  if (!log) {
    const defect: LogDefect = { stops: 'session', problem: 'A newer DSH wrote the log.' }
    return allLogs[0]
      ? { ...createLogFinding(directory, allLogs[0], defect, 'Upgrade DSH to open it.'), move: undefined }
      : undefined
  }
  const mismatchedLog = logs.find(
    (candidate) => isCompressed(candidate) !== (compressesLogs ?? isCompressed(candidate)),
  )
  if (mismatchedLog) {
    const problem = `The log is ${compressesLogs ? 'not ' : ''}compressed, and DSH is set to the opposite.`
    const remedy = `If you changed the "compression" of session-persistence-jsonl, change it back. If not: ${MOVE_REMEDY}`
    const hasMatchingLog = logs.some((candidate) => isCompressed(candidate) === compressesLogs)
    return {
      ...createLogFinding(directory, mismatchedLog, { stops: 'dsh', problem }, remedy),
      move: hasMatchingLog ? mismatchedLog : directory.path,
    }
  }
  if (statPath(log)?.isDirectory())
    return createLogFinding(directory, log, { stops: 'dsh', problem: 'It is a directory, not a log.' })
  const header = await checkHeader(log, isEarly)
  if ('stops' in header) return createLogFinding(directory, log, header)

  const expectedDirectory = getExpectedDirectory(root, header)
  // The naming scheme of project directories is known for certain only for early releases.
  if (isSameDirectory(expectedDirectory, directory.path) || (!isEarly && header.id === directory.id))
    return { directory, log, header }
  const problem = `The directory was copied, moved or renamed: its log belongs in ${expectedDirectory}.`
  const remedy = statPath(expectedDirectory) ? MOVE_REMEDY : `Move the directory back there. Or: ${MOVE_REMEDY}`
  return { ...createLogFinding(directory, log, { stops: 'dsh', problem }, remedy), sessionId: header.id }
}

/** Of several logs with the same session id, reports all but the most recently modified. */
function checkDuplicates(listedLogs: ListedLog[]): DoctorFinding[] {
  const getModifiedTime = ({ log }: ListedLog) => statPath(log)?.mtimeMs ?? 0
  return [...Map.groupBy(listedLogs, ({ header }) => header.id).values()].flatMap((group) => {
    const [newest, ...olderLogs] =
      group.length > 1 ? group.toSorted((a, b) => getModifiedTime(b) - getModifiedTime(a)) : []
    const defect: LogDefect = { stops: 'dsh', problem: `A newer log has the same id: ${newest?.log}.` }
    return olderLogs.map(({ directory, log }) => createLogFinding(directory, log, defect))
  })
}

/** Adds findings and unchecked logs to `results`, and returns the logs that passed. */
export async function checkListing(
  snapshot: CatalogSnapshot,
  root: string,
  options: ListingOptions,
  results: CheckResults,
): Promise<ListedLog[]> {
  results.findings.push(...checkRoot(snapshot, root))
  const listedLogs: ListedLog[] = []
  // DSH skips symlinks when it lists sessions.
  for (const directory of snapshot.directories.filter(({ link }) => !link)) {
    try {
      const result = await checkDirectory(directory, root, options)
      if (result && 'stops' in result) results.findings.push(result)
      else if (result) listedLogs.push(result)
    } catch (error) {
      recordCheckError(results, directory, error)
    }
  }
  const duplicates = checkDuplicates(listedLogs)
  results.findings.push(...duplicates)
  const duplicatePaths = new Set(duplicates.map(({ path }) => path))
  return listedLogs.filter(({ log }) => !duplicatePaths.has(log))
}

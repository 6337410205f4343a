// Runs every check of the doctor command, and combines the results.
import { basename } from 'node:path'
import type { Diagnosis, DoctorFinding } from '../../protocol/home.ts'
import type { Progress } from '../../protocol/results.ts'
import type { CatalogSnapshot, SessionDirectory } from '../home/catalog.ts'
import { type Home, openHome } from '../home/home.ts'
import type { Setup } from '../home/setup/setup.ts'
import { readStoreFile } from '../home/stores/store-file.ts'
import { type CacheRow, PROJECTION_CACHE } from '../home/stores/tables.ts'
import { LATEST_LOG_VERSION, listLogs } from '../log/format.ts'
import { distinctBy } from '../util/collections.ts'
import { StepError } from '../util/errors.ts'
import { statPath } from '../util/files.ts'
import { mapConcurrently } from '../util/scheduling.ts'
import { checkConfiguration } from './configuration.ts'
import { type CheckResults, createLogFinding, MOVE_REMEDY, recordCheckError } from './finding.ts'
import { type DshLogReader, isEarlyRelease, loadDshLogReader } from './installed-dsh.ts'
import { checkListing, type ListedLog } from './listing.ts'
import { checkStores } from './stores.ts'

/** Matches DSH's errors about zstd frames, but not those about the records in them. */
const DECODER_ERROR = /Zstandard(?!.*JSONL)/

function hasLaterLayout({ rowFiles }: Home, { directories }: CatalogSnapshot): boolean {
  const hasLaterLog = ({ path, header }: SessionDirectory) =>
    header !== undefined && listLogs(path).some((log) => basename(log).startsWith('session.v'))
  return statPath(rowFiles.getRecordDirectory(PROJECTION_CACHE)) !== undefined || directories.some(hasLaterLog)
}

/** With DSH stopped its cache may be stale, so that is only a fallback. Either file may be corrupt and unreadable. */
async function addTitles(findings: DoctorFinding[], home: Home, snapshot: CatalogSnapshot): Promise<DoctorFinding[]> {
  if (findings.length === 0) return []
  const ignoreError = () => undefined
  const cache = await readStoreFile<CacheRow, unknown>(home.rowFiles.getStoreFile(PROJECTION_CACHE)).catch(ignoreError)
  const titledFindings: DoctorFinding[] = []
  for (const finding of findings) {
    const { sessionId = '' } = finding
    const [directory] = snapshot.getDirectories(sessionId)
    const digest = directory && (await home.digests.read(directory).catch(ignoreError))
    const title = digest?.title ?? cache?.tables?.[PROJECTION_CACHE.table]?.[sessionId]?.rows?.title?.val
    titledFindings.push(typeof title === 'string' ? { ...finding, title } : finding)
  }
  return titledFindings
}

/** Returns the reason why DSH can't open the log, or `undefined` if it can. Throws if the check is inconclusive. */
async function findOpenError({ directory, log, header }: ListedLog, home: Home, readWithDsh: DshLogReader | undefined) {
  const isBroken = async () => (await home.digests.read(directory))?.isBroken
  if (!readWithDsh) {
    if ((header.version ?? 0) > LATEST_LOG_VERSION) {
      throw new StepError(`The log has format ${header.version}, which is newer than this program.`, log)
    }
    return (await isBroken()) ? 'its frames, lines or numbering are broken' : undefined
  }
  const reason = await readWithDsh(header.id, log)
  // DSH's reader runs on this process's Node version, where its zstd decoder may fail on a valid log.
  if (reason && DECODER_ERROR.test(reason) && !(await isBroken())) {
    throw new StepError(`The log decodes, but DSH's reader failed on this Node: ${reason}`, log)
  }
  return reason
}

/** Reads each log in full, as DSH does to open a session. Without `readWithDsh`, checks only the structure. */
async function checkLogContents(
  logs: ListedLog[],
  home: Home,
  readWithDsh: DshLogReader | undefined,
  onProgress: (progress: Progress) => void,
): Promise<CheckResults> {
  const results: CheckResults = { findings: [], unchecked: [] }
  const remedy = `"show" prints what can still be read of it. ${MOVE_REMEDY}`
  let doneCount = 0
  const outcomes = await mapConcurrently(logs, async (listedLog) => {
    onProgress({ done: doneCount++, spared: 0, total: logs.length })
    return findOpenError(listedLog, home, readWithDsh).then(
      (reason) => ({ ...listedLog, reason }),
      (error: unknown) => ({ ...listedLog, error }),
    )
  })
  for (const { directory, log, ...outcome } of outcomes) {
    if ('error' in outcome) recordCheckError(results, directory, outcome.error, log)
    else if (outcome.reason) {
      const problem = `DSH can't open the log: ${outcome.reason}`
      results.findings.push(createLogFinding(directory, log, { stops: 'session', problem }, remedy))
    }
  }
  return results
}

/** Finds the files that would stop DSH from starting, or a session from opening. It is read-only. */
export async function diagnoseHome(setup: Setup, onProgress: (progress: Progress) => void): Promise<Diagnosis> {
  const { paths, profiles, compressesLogs } = setup
  const home = openHome(paths)
  const snapshot = await home.catalog.takeSnapshot()
  const isEarly = isEarlyRelease(paths.home) ?? !hasLaterLayout(home, snapshot)
  const readWithDsh = await loadDshLogReader(setup)
  const listingResults: CheckResults = { findings: [], unchecked: [] }
  const listedLogs = await checkListing(snapshot, paths.sessions, { isEarly, compressesLogs }, listingResults)
  const openResults = await checkLogContents(listedLogs, home, readWithDsh, onProgress)
  const findings = [
    // Every profile reads the home's patch file, so an error in it is reported once per profile.
    ...distinctBy(checkConfiguration(paths.home, profiles, isEarly), ({ path, problem }) => path + problem),
    ...(await checkStores(paths, isEarly)),
    ...listingResults.findings,
    ...openResults.findings,
  ]
  const { dsh: startupFindings = [], session: sessionFindings = [] } = Object.groupBy(
    await addTitles(findings, home, snapshot),
    ({ stops }) => stops,
  )
  return {
    findings: [...startupFindings, ...sessionFindings],
    unchecked: [...listingResults.unchecked, ...openResults.unchecked],
    sessions: snapshot.directories.length,
    askedDsh: readWithDsh !== undefined,
  }
}

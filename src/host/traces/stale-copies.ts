import { setTimeout } from 'node:timers/promises'
import { readTempCopy, listTempCopies } from '../home/stores/store-file.ts'
import { StepError } from '../util/errors.ts'
import { removePath, getFileRevision, statPath } from '../util/files.ts'
import { parseJsonObject } from '../util/json.ts'
import { forEachConcurrently } from '../util/scheduling.ts'
import type { Finding, TraceContext, Trace } from './trace.ts'

/** A temp file that is unchanged for this long is not part of a write in progress. */
const ABANDONED_AFTER_MS = 2000
const POLL_INTERVAL_MS = 25

/** Waits until the file is abandoned, and removes it. It polls, because the writer may be another process. */
async function removeAbandonedCopy(path: string): Promise<void> {
  const initialStats = statPath(path)
  if (!initialStats) return
  // Compare revisions over time and not only the mtime, since the clock may have been set back.
  const ageMs = Math.max(0, Date.now() - initialStats.mtimeMs)
  const deadline = performance.now() + ABANDONED_AFTER_MS - ageMs
  while (performance.now() < deadline && statPath(path)) await setTimeout(POLL_INTERVAL_MS)
  const finalStats = statPath(path)
  if (finalStats && getFileRevision(finalStats) !== getFileRevision(initialStats)) {
    throw new StepError('A process is still writing the copy.', path)
  }
  await removePath(path)
}

/** Temp copies of a store file that a killed DSH process left beside it. */
export const createStaleCopiesTrace = ({ home }: TraceContext): Trace => ({
  kind: 'stale-copies',
  // Until the rows are erased, each DSH write creates a temp file that contains the session's id.
  stage: 'after-stores',

  listCoveredPaths: () => listTempCopies(home.paths),

  async listOwners() {
    const ids: string[] = []
    for (const path of listTempCopies(home.paths)) {
      for (const name of (await readTempCopy(path)).sessionNames) {
        ids.push(parseJsonObject<string[]>(`[${name}]`)?.[0] ?? '')
      }
    }
    return ids.filter(Boolean)
  },

  async find({ subjects }) {
    const findings: Finding[] = []
    for (const path of listTempCopies(home.paths)) {
      const { names, bytes } = await readTempCopy(path)
      const matchingSubjects = subjects.filter(
        ({ id, createdAt }) => names.has(JSON.stringify(id)) || names.has(`${createdAt}`),
      )
      // A batch counts a file's bytes once.
      for (const [index, sessionId] of [...new Set(matchingSubjects.map(({ id }) => id))].entries()) {
        findings.push({ sessionId, key: path, paths: [path], bytes: index === 0 ? bytes : 0 })
      }
    }
    return findings
  },

  erase: (findings) => forEachConcurrently(new Set(findings.map(({ key }) => key)), removeAbandonedCopy),
})

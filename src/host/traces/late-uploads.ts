import { writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { UPLOAD_GRACE_MS } from '../home/attachments.ts'
import { collectAttachmentHashes } from '../log/format.ts'
import { TOKEN_LENGTH } from '../log/tokens.ts'
import type { Stores } from '../runtime/runtime.ts'
import { reportUnexpected } from '../util/errors.ts'
import { ignoreMissing, makeDirectory, prepareFile, getPathSize, statPath } from '../util/files.ts'
import type { SharedFile } from './shared-files.ts'

const MAX_BUFFERED_BYTES = 64 * 1024 * 1024

/** The number of bytes buffered for each DSH, summed over all purges. */
const bufferedByteCounts = new WeakMap<Stores, number>()

/**
 * Guards against a race: DSH deduplicates an upload against a stored file, and only then writes the event that
 * references it. A file removed in between would be lost to that session. So each file is buffered for
 * `UPLOAD_GRACE_MS`, and restored if such an event arrives. Returns the files that were not buffered.
 */
export async function bufferForLateUploads(stores: Stores, files: SharedFile[]): Promise<SharedFile[]> {
  const bufferedFiles = new Map<string, { paths: string[]; bytes: Buffer }>()
  const { sessions, signals } = stores
  const addToByteCount = (byteCount: number) =>
    bufferedByteCounts.set(stores, (bufferedByteCounts.get(stores) ?? 0) + byteCount)
  for (const { token, paths } of files) {
    const [path = ''] = paths
    const isWithinLimit = (bufferedByteCounts.get(stores) ?? 0) + getPathSize(path) <= MAX_BUFFERED_BYTES
    const bytes = isWithinLimit && (await readFile(path).catch(ignoreMissing))
    if (!bytes) continue
    bufferedFiles.set(token, { paths: paths.filter((candidate) => candidate.includes(token)), bytes })
    addToByteCount(bytes.length)
    setTimeout(() => addToByteCount(-bytes.length), UPLOAD_GRACE_MS).unref()
  }

  const restoreReferencedFiles = (events: unknown) => {
    try {
      for (const hash of collectAttachmentHashes(events)) {
        const file = bufferedFiles.get(hash.slice(0, TOKEN_LENGTH))
        if (!file) continue
        for (const path of file.paths.filter((candidate) => !statPath(candidate))) {
          makeDirectory(dirname(path))
          prepareFile(path)
          writeFileSync(path, file.bytes, { mode: 0o600, flush: true })
        }
      }
    } catch (error) {
      reportUnexpected(error) // Throwing would fail the other session's event as well.
    }
  }
  const disposers = [
    signals.onEvent(restoreReferencedFiles),
    signals.onOpened((session) => restoreReferencedFiles(sessions.getEvents(session))),
  ]
  setTimeout(() => disposers.forEach((dispose) => dispose()), UPLOAD_GRACE_MS).unref()
  return files.filter(({ token }) => !bufferedFiles.has(token))
}

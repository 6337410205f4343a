// The traces of uploads: the attachment store, uploads whose owner is unknown, and copies at the model provider.
import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { TOKEN_LENGTH } from '../log/tokens.ts'
import { ignoreMissing, listNames, removeIfEmpty, removePath } from '../util/files.ts'
import { forEachConcurrently } from '../util/scheduling.ts'
import { bufferForLateUploads } from './late-uploads.ts'
import { createSharedFileTrace } from './shared-files.ts'
import type { Finding, Subject, Trace, TraceContext } from './trace.ts'

const kind = 'attachments'

const PROVIDER_INDEX_PATTERN = /^files-v\d+\.json$/
const ATTACHMENT_HASH_PATTERN = /(?<="sha256:)[0-9a-f]{64}/g

/** Uploaded images and files, stored once for all sessions under their content's hash. */
export const createAttachmentsTrace = ({ home: { attachments: store, paths, registration }, stores }: TraceContext) =>
  createSharedFileTrace({
    kind,

    findClaimsInLog: async ({ evidence }) => [...evidence.attachments].map((ref) => ({ kind, ref })),

    findClaimsInMemory: (session) => stores.sessions.listUnsentUploads([session]).map((ref) => ({ kind, ref })),

    listCoveredPaths: () => [paths.attachments, paths.attachmentCache],

    claimAllFiles: () =>
      [
        ...store.listHashes(),
        ...store.listAbandonedUploads().flatMap(({ path, isPublished }) => (isPublished ? [] : path)),
      ].map((ref) => ({ kind, ref })),

    resolveClaim({ ref }) {
      const files = store.listFiles(ref)
      if (files.length > 0) return [{ token: ref.slice(0, TOKEN_LENGTH), paths: files }]
      // No log can reference an interrupted upload, so it has no token.
      return store.listAbandonedUploads().some(({ path }) => path === ref) ? [{ token: '', paths: [ref] }] : []
    },

    async prepareRemoval(files) {
      // A removed file can be restored only for a late upload in this process. Wait for a second DSH's upload to reach
      // its log.
      const hasPeer = registration.hasRunningPeer()
      if (hasPeer) await store.waitForUploads()
      if (files.some((file) => file.paths.some((path) => store.isImage(path)))) {
        // Any derived image may be a copy of this one. DSH regenerates those that it still needs.
        await forEachConcurrently(store.listDerivedImages(), removePath)
      }
      const unbufferedFiles = await bufferForLateUploads(stores, files)
      if (!store.hasRecentUpload()) return []
      return hasPeer ? files : unbufferedFiles
    },

    cleanUpPath(path) {
      // Remove only the file's own hash directory. The bucket directories above it are shared, and an upload may be
      // using one.
      if (/^[0-9a-f]{64}$/.test(basename(dirname(path)))) removeIfEmpty(dirname(path))
    },
  })

/** Report-only: uploads that may be the session's, but can't be attributed to it. */
export function createLostUploadsTrace({ home: { attachments: store } }: TraceContext): Trace {
  /** Only the log identifies a session's uploads, so a damaged or missing log leaves them unknown. */
  function findUnreadLogUploads({ id, evidence, wasLogRead }: Subject): Finding[] {
    const isLost = evidence.damaged || (!evidence.header && !wasLogRead && store.wasUsed)
    return isLost ? [{ sessionId: id, key: 'unknown', bytes: 0, kept: { reason: 'log-damaged' } }] : []
  }

  /** An upload interrupted by a killed process is in no log. One that is part of a claimed file is erased with it. */
  function findAbandonedUploads(subjects: Subject[]): Finding[] {
    const abandonedUploads = store.listAbandonedUploads()
    if (abandonedUploads.length === 0) return []
    const attachmentClaims = subjects.flatMap(({ claims }) => claims.filter(({ kind }) => kind === 'attachments'))
    const ownedPaths = new Set(attachmentClaims.flatMap(({ ref }) => store.listFiles(ref)))
    const unownedUploads = abandonedUploads.filter(({ path, isPublished }) => !ownedPaths.has(path) && !isPublished)
    return subjects.flatMap(({ id: sessionId, createdAt = Infinity, isDeletedWithParent }) =>
      unownedUploads
        .filter(({ birthTime: born }) => !isDeletedWithParent && born >= createdAt)
        .map(({ path, bytes }): Finding => ({
          sessionId,
          key: path,
          paths: [path],
          bytes,
          kept: { reason: 'owner-unknown' },
        })),
    )
  }

  return {
    kind: 'attachments',
    stage: 'log',
    find: async ({ subjects }) => [...subjects.flatMap(findUnreadLogUploads), ...findAbandonedUploads(subjects)],
  }
}

/**
 * From 0.1.1, DSH uploads images to the model provider, and keeps an index of them. The plugin can't delete the
 * provider's copy. The index record holds no content, and DSH needs it to delete that copy, so it is kept.
 */
export const createProviderUploadsTrace = ({ home }: TraceContext): Trace => ({
  kind: 'provider-uploads',
  stage: 'stores',

  async find({ subjects }) {
    const subjectsWithUploads = subjects.filter(({ evidence }) => evidence.attachments.size > 0)
    const directory = join(home.paths.home, 'llm-deepseek')
    const findings: Finding[] = []
    for (const name of subjectsWithUploads.length > 0 ? listNames(directory) : []) {
      if (!PROVIDER_INDEX_PATTERN.test(name)) continue
      const path = join(directory, name)
      const uploadedHashes = new Set(
        (await readFile(path, 'utf8').catch(ignoreMissing))?.match(ATTACHMENT_HASH_PATTERN),
      )
      for (const { id, evidence } of subjectsWithUploads) {
        if (![...evidence.attachments].some((hash) => uploadedHashes.has(hash))) continue
        findings.push({ sessionId: id, key: path, paths: [path], bytes: 0, kept: { reason: 'at-provider' } })
      }
    }
    return findings
  },
})

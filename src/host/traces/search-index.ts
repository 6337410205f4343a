import { deleteFromIndex, findIndexed, findIndexedInFile, scrubIndexFile } from '../home/stores/search-index.ts'
import type { HomeAndStores } from '../runtime/runtime.ts'
import { statPath } from '../util/files.ts'
import { listOwnedIds, type Trace } from './trace.ts'

/** Returns the path of a non-empty index file even if search is now disabled, since the file still has the text. */
function findIndexFile({ home }: HomeAndStores): string | undefined {
  const path = home.paths.searchIndex
  return path && statPath(path)?.size ? path : undefined
}

export const hasSearchIndex = (dsh: HomeAndStores): boolean =>
  findIndexFile(dsh) !== undefined || dsh.stores.getSearchIndex().database !== undefined

function listIndexedIds(dsh: HomeAndStores): Set<string> {
  const { database } = dsh.stores.getSearchIndex()
  if (database) return new Set([...findIndexed(database, 'persisted'), ...findIndexed(database, 'temp.live')])
  const file = findIndexFile(dsh)
  return new Set(file ? findIndexedInFile(file) : [])
}

/** The session's rows in the full-text index, and their bytes in its file. The index is off by default. */
export const createSearchIndexTrace = (dsh: HomeAndStores): Trace => ({
  kind: 'search-index',
  stage: 'slow',
  isKeyedById: true,
  // A search may have deleted the rows already, which leaves their bytes in the file.
  alwaysErases: true,
  isOptional: true,

  listCoveredPaths() {
    const file = findIndexFile(dsh)
    return file ? ['', '-wal', '-shm', '-journal'].map((suffix) => file + suffix) : []
  },

  listAffectedIds: ({ ids }) => (hasSearchIndex(dsh) ? [...ids] : []),

  listOwners: async () => listIndexedIds(dsh),

  async find(scope) {
    const indexedIds = listIndexedIds(dsh)
    return listOwnedIds(scope).flatMap((sessionId) =>
      indexedIds.has(sessionId) ? { sessionId, key: 'rows', bytes: 0 } : [],
    )
  },

  erase(_findings, scope) {
    const index = dsh.stores.getSearchIndex()
    return index.runExclusively(async () => {
      const { database } = index
      const file = findIndexFile(dsh)
      const ids = listOwnedIds(scope)
      if (database) deleteFromIndex(database, 'temp.live', ids)
      if (file) await scrubIndexFile(file, ids)
      else if (database) deleteFromIndex(database, 'persisted', ids)
    })
  },
})

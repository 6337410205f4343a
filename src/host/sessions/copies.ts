import type { Copy } from '../../protocol/results.ts'
import type { Digest } from '../log/digest.ts'
import { isFork } from '../log/format.ts'
import { append } from '../util/collections.ts'
import { type FamilyIndex, getIds, isSubagent, type Member } from './families.ts'
import type { AllDigests } from './references.ts'

/** Finds the sessions that contain a copy of another's text: forks, continuations, their sources, and quotes. */
export class CopyIndex {
  readonly #families: FamilyIndex
  readonly #digests = new Map<string, Digest>()
  readonly #idsByFirstMessage = new Map<string, string[]>()
  readonly #quotingIdsById = new Map<string, string[]>()

  constructor(families: FamilyIndex, { byDirectory }: Pick<AllDigests, 'byDirectory'>) {
    this.#families = families
    for (const [{ id }, digest] of byDirectory) {
      if (id === undefined) continue
      this.#digests.set(id, digest)
      if (digest.firstMessageId) append(this.#idsByFirstMessage, digest.firstMessageId, id)
      for (const quotedId of digest.quotedIds) append(this.#quotingIdsById, quotedId, id)
    }
  }

  /** Maps each other session that contains text of `id` to how it got it. A subagent is reported as its family root. */
  findCopies(id: string): Map<string, Copy['how']> {
    const root = this.#families.getMember(id)
    const familyIds = new Set(getIds(this.#families.getFamily(id)))
    const copies = new Map<string, Copy['how']>()
    const addCopy = (copyId: string, how: Copy['how']) => {
      const copyRootId = this.#families.getLineage(copyId).at(-1) ?? copyId
      if (!familyIds.has(copyId) && !familyIds.has(copyRootId) && !copies.has(copyRootId)) copies.set(copyRootId, how)
    }

    const descendantIds = this.#findDescendantIds(id)
    const relativeIds = this.#idsByFirstMessage.get(this.#digests.get(id)?.firstMessageId ?? '') ?? []
    const sourceIds = this.#findSourceIds(root)
    for (const descendantId of descendantIds) addCopy(descendantId, this.#getCopyKind(descendantId))
    for (const relativeId of relativeIds) {
      const { header } = this.#families.getMember(relativeId)
      if (isSubagent(header)) continue // Its parent has the same history, and is reported instead.
      // A session that is not a fork is the source of all others with the same first message.
      if (root.header && !isFork(root.header)) addCopy(relativeId, this.#getCopyKind(relativeId))
      else addCopy(relativeId, sourceIds.has(relativeId) || (header && !isFork(header)) ? 'source' : 'relative')
    }
    for (const quotedId of [...familyIds, ...descendantIds, ...relativeIds]) {
      for (const quotingId of this.#quotingIdsById.get(quotedId) ?? []) addCopy(quotingId, 'quote')
    }
    return copies
  }

  #getCopyKind(id: string): Copy['how'] {
    return this.#digests.get(id)?.isContinued ? 'continued' : 'fork'
  }

  /** Follows headers, not digests, so it also finds a fork that has no log yet or an unreadable one. */
  #findDescendantIds(id: string): Set<string> {
    const ids = new Set([id])
    for (const parentId of ids) {
      for (const child of this.#families.getChildren(parentId)) if (!isSubagent(child.header)) ids.add(child.id)
    }
    ids.delete(id)
    return ids
  }

  #findSourceIds({ header }: Member): Set<string> {
    const ids = new Set<string>()
    for (let id = header?.parentSession; id && !ids.has(id); id = this.#families.getMember(id).header?.parentSession) {
      ids.add(id)
    }
    return ids
  }
}

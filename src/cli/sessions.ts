// What the commands that read sessions share: short ids, titles and table columns.
import { ProblemError } from '../protocol/errors.ts'
import type { SessionRow } from '../protocol/results.ts'
import type { Marks } from '../protocol/retention.ts'
import type { SessionService } from '../protocol/service.ts'
import type { Column } from './output/table.ts'
import { formatDay } from './output/text.ts'

/** For read-only calls: they need no clean-up, so Ctrl-C can end the process. */
export const NEVER_ABORTED = new AbortController().signal

const getShortId = (id: string) => /^(?:session-)?([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.exec(id)?.[1] ?? id

/** Maps between ids and short ids, the first 8 digits of the UUID. No other prefix is accepted: it could be a full id. */
export class IdIndex {
  readonly #idsByShortId: Map<string, string[]>

  private constructor(ids: Iterable<string>) {
    this.#idsByShortId = Map.groupBy(new Set(ids), getShortId)
  }

  /** Indexes every session and every unfinished purge. */
  static async read(service: SessionService): Promise<IdIndex> {
    return new IdIndex([...(await service.listSessionIds()), ...(await service.getStatus()).pending])
  }

  /** Returns the short id if it is unique and standard output is a terminal, and otherwise `id`. */
  format(id: string): string {
    const shortId = getShortId(id)
    return process.stdout.isTTY && this.#idsByShortId.get(shortId)?.length === 1 ? shortId : id
  }

  resolve(typedId: string): string {
    const matches = this.#idsByShortId.get(typedId) ?? []
    if (matches.length > 1 && !matches.includes(typedId)) {
      throw new ProblemError({
        code: 'invalid-field',
        message: `"${typedId}" could be any of: ${matches.join(', ')}. Give the whole id.`,
      })
    }
    return matches.includes(typedId) ? typedId : (matches[0] ?? typedId)
  }
}

/** Adds each session's title and last use, and keeps the order of `items`. */
export async function addTitles<Item extends { sessionId: string }>(service: SessionService, items: Item[]) {
  const rows = await service.getSessionRows(items.map(({ sessionId }) => sessionId))
  const rowsById = new Map(rows.map((row) => [row.sessionId, row]))
  return items.map((item) => {
    const row = rowsById.get(item.sessionId)
    return { ...item, title: row?.title ?? null, lastUsedAt: row?.lastUsedAt ?? 0 }
  })
}

type SessionState = Marks & Pick<SessionRow, 'archived'> & Partial<Pick<SessionRow, 'damaged' | 'blank'>>

export function formatState({ damaged, kept, archived, dueAt, blank }: SessionState): string {
  const location = dueAt === null ? archived && 'archived' : `trash until ${formatDay(dueAt)}`
  return [damaged && 'damaged', kept && 'kept', location, blank && 'blank'].filter(Boolean).join(', ')
}

export const createIdColumn = (ids: IdIndex): Column<{ sessionId: string }> => ({
  heading: 'ID',
  cell: ({ sessionId }) => ids.format(sessionId),
})

export const LAST_USED_COLUMN: Column<{ lastUsedAt: number | null }> = {
  heading: 'LAST USED',
  cell: ({ lastUsedAt }) => (lastUsedAt ? formatDay(lastUsedAt) : ''),
  optional: true,
}

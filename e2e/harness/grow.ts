import { randomBytes, randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import { getLogPath, readFrames, readStore, getStorePath } from './disk.ts'
import type { Dsh } from './dsh.ts'
import { chat, makeSession } from './sessions.ts'

const DAY_MS = 86_400_000
const WORKSPACES = ['alpha', 'beta', 'gamma']
const ORIGINAL_TITLE = 'Original session'

export interface GrowthOptions {
  count: number
  getTitle?(index: number): string
  getAgeInDays?(index: number): number
  isArchived?(index: number): boolean
  /** Of every 100 sessions, 90 have one turn, 9 have 8, and one has 30. Otherwise all have one. */
  mixedSizes?: boolean
}

const compressFrame = (text: string | Buffer) =>
  zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })

async function makeOriginal(dsh: Dsh, workspace: string, turnCount: number): Promise<string> {
  const id = await makeSession(dsh, { workspace, title: ORIGINAL_TITLE })
  for (let turn = 1; turn < turnCount; turn++) {
    await chat(dsh, id, {
      steps: [
        {
          say: randomBytes(turnCount * 250)
            .toString('base64')
            .replaceAll('/', ' '),
        },
      ],
    })
  }
  return id
}

function loadOriginal(dsh: Dsh, id: string) {
  const log = getLogPath(dsh, id)
  const [header, ...events] = readFrames(log)
  return {
    id,
    project: dirname(dirname(log)),
    header: JSON.parse(String(header)),
    frames: events.map((frame) =>
      frame.includes(ORIGINAL_TITLE) || frame.includes('"kind":"user"') ? String(frame) : compressFrame(frame),
    ),
  }
}

/**
 * Fills a home with sessions in three workspaces, and restarts DSH on it. DSH rewrites a whole store for each session
 * that it makes, so it makes a few originals, and the rest are copies of their logs, cache rows and workspace memberships.
 */
export async function growHome(dsh: Dsh, options: GrowthOptions): Promise<string[]> {
  const { count, getTitle = (index) => `Session ${index}`, getAgeInDays = () => 0, isArchived, mixedSizes } = options
  const originalIds: string[] = []
  for (const turnCount of mixedSizes ? [1, 8, 30] : [1]) {
    for (const workspace of WORKSPACES) originalIds.push(await makeOriginal(dsh, workspace, turnCount))
  }
  await dsh.stop()

  const originals = originalIds.map((id) => loadOriginal(dsh, id))
  const cache = readStore(dsh, 'session_projcache')
  const registry = readStore(dsh, 'workspace')
  const records = Object.values<{ path: string; sessionIds: string[] }>(registry.tables.workspaces)
  const ids = Array.from({ length: count }, (_, index) => {
    const size = !mixedSizes || index % 10 < 9 ? 0 : index % 100 < 99 ? 1 : 2
    const original = originals[size * WORKSPACES.length + (index % WORKSPACES.length)]!
    const id = `session-${randomUUID()}`
    const title = getTitle(index)
    const createdAt = Date.now() - getAgeInDays(index) * DAY_MS - index
    const customizeFrame = (text: string) =>
      text.replace(`"${ORIGINAL_TITLE}"`, () => JSON.stringify(title)).replaceAll(/"time":\d+/g, `"time":${createdAt}`)
    const frames = original.frames.map((frame) =>
      typeof frame === 'string' ? compressFrame(customizeFrame(frame)) : frame,
    )
    const header = compressFrame(`${JSON.stringify({ ...original.header, id, createdAt })}\n`)
    mkdirSync(join(original.project, id))
    writeFileSync(join(original.project, id, 'session.jsonl.zstd'), Buffer.concat([header, ...frames]))

    const row = structuredClone(cache.tables.sessions[original.id])
    row.identity.createdAt = row.rows.sessionListMetadata.val.lastPromptAt = createdAt
    row.rows.title.val = title
    cache.tables.sessions[id] = row
    records.find(({ path }) => path === original.header.cwd)?.sessionIds.push(id)
    if (isArchived?.(index)) registry.global.archivedSessionIds.push(id)
    return id
  })

  for (const { id, project } of originals) {
    rmSync(join(project, id), { recursive: true })
    delete cache.tables.sessions[id]
  }
  for (const record of records) record.sessionIds = record.sessionIds.filter((id) => !originalIds.includes(id))
  writeFileSync(getStorePath(dsh, 'session_projcache'), JSON.stringify(cache, null, 2))
  writeFileSync(getStorePath(dsh, 'workspace'), JSON.stringify(registry, null, 2))
  await dsh.start()
  return ids
}

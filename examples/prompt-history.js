// A DSH host plugin that keeps its own copy of every prompt, and has dsh-session-purge erase it with the session.
import { appendFileSync, mkdirSync, readdirSync, statSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'

export function apply(ctx) {
  const folder = ctx.get('dshHomePath')('prompt-history')
  const fileOf = (sessionId) => join(folder, `${encodeURIComponent(sessionId)}.txt`)
  mkdirSync(folder, { recursive: true })

  ctx.on('session/event', (session, { type, data }) => {
    if (type !== 'user/message' || data.source.kind !== 'user') return
    appendFileSync(fileOf(session.id), `${data.content.flatMap(({ text }) => text ?? []).join(' ')}\n`)
  })

  const trace = {
    name: 'prompt-history',
    paths: [folder],
    owners: () => readdirSync(folder).map((name) => decodeURIComponent(basename(name, '.txt'))),
    find: (sessionIds) =>
      sessionIds.flatMap((sessionId) => {
        const path = fileOf(sessionId)
        const stats = statSync(path, { throwIfNoEntry: false })
        return stats ? { sessionId, path, bytes: stats.size } : []
      }),
    erase: (copies) => copies.forEach(({ path }) => unlinkSync(path)),
  }

  // Injected here, not at the top level, so that this plugin still works without dsh-session-purge.
  ctx.inject(['sessionPurge'], (scope) => scope.effect(() => scope.sessionPurge.addTrace(trace)))
}

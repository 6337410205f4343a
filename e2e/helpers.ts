import { cpSync, existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { listFiles, hashFiles, readStore, searchDisk, getSessionDirectory, getStorePath } from './harness/disk.ts'
import { bash, subagent } from './harness/model.ts'
import { leaveFeedback, listSessions, makeSession, png } from './harness/sessions.ts'

export const purge = (dsh, sessionId, options = {}) => dsh.route('', { sessionId, ...options })

export const getReceiptLine = (reply, kind) => (reply.result ?? reply).receipt.find((line) => line.kind === kind)

export const listSessionIds = async (dsh) => (await listSessions(dsh)).map(({ sessionId }) => sessionId)

/** Prints 400 KB, which is long enough for both a spill file and a command-output file. */
export const buildLongOutputCommand = (text) => `yes '${text}' | head -c 400000`

/** The steps that run a command as a background job, and keep the turn going until DSH has seen it end. */
export const buildFinishedJobSteps = (dsh, command) => [
  bash(command, true),
  async () => {
    await dsh.evaluate(async (ctx) => {
      const listJobs = () =>
        ctx
          .get('agents')
          .list()
          .flatMap((agent) => ctx.get('jobs').list(agent))
      while (listJobs().some(({ status }) => status === 'running'))
        await new Promise((resolve) => globalThis.setTimeout(resolve, 10))
    })
    return bash('true')
  },
]

export const listOutputFiles = (dsh) => listFiles(dsh.tmp).filter((path) => path.includes('dsh-subprocess-'))

/** A session with the marker in every location where DSH stores a session's text. */
export async function makeWorkingSession(dsh, marker, options = {}) {
  dsh.model.script(`${marker} child`, [subagent(`${marker} grandchild`)])
  const id = await makeSession(dsh, {
    title: `${marker} title`,
    prompt: `${marker} prompt`,
    steps: [bash(buildLongOutputCommand(marker)), subagent(`${marker} child`)],
    ...options,
    images: [png(marker), ...(options.images ?? [])],
  })
  await leaveFeedback(dsh, id, `${marker} note`)
  return id
}

/** The bytes of every file that holds the marker, and the session's own rows in the stores that all sessions share. */
export function readSessionState(dsh, id, marker = id) {
  const files = searchDisk(dsh, marker).filter((path) => !path.startsWith('home/storages/'))
  const rows = ['session_projcache', 'message_feedback'].map(
    (store) => existsSync(getStorePath(dsh, store)) && readStore(dsh, store).tables.sessions[id],
  )
  return {
    directory: hashFiles(getSessionDirectory(dsh, id)),
    files: files.map((path) => [path, readFileSync(join(dsh.root, path), 'base64')]),
    rows,
    isWorkspaceMember: JSON.stringify(readStore(dsh, 'workspace').tables).includes(id),
  }
}

export const hashAllData = (dsh) =>
  hashFiles(...['sessions', 'storages', 'attachments'].map((name) => join(dsh.home, name)), dsh.tmp)

/** Waits for the purges that DSH finishes by itself. Both test runners use it, so it uses neither one's `expect.poll`. */
export async function waitForRecovery(dsh) {
  const deadline = Date.now() + 30_000
  for (;;) {
    const { pending } = (await dsh.route('/status')).result
    if (pending.length === 0) return
    if (Date.now() > deadline) throw new Error(`These purges did not finish: ${pending}`)
    await setTimeout(25)
  }
}

export function isAlive(pid) {
  const status = `/proc/${pid}/status`
  try {
    if (existsSync(status) && /^State:\s+Z/m.test(readFileSync(status, 'utf8'))) return false
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Writes the temp copy of `store` that DSH leaves when it is killed during a write. */
export function leaveStaleCopy(dsh, store) {
  const path = join(dsh.home, 'storages', `.${crypto.randomUUID()}.tmp`)
  cpSync(getStorePath(dsh, store), path)
  utimesSync(path, 1, 1)
  return path
}

export const createSearchIndexPatch = (path, openAt = 'startup') => ({
  id: 'session-query-sqlite',
  config: { path, openAt },
})

export const createPluginConfigPatch = (config) => ({ id: 'session-purge', config })

/** The names of the host events that the plugin listens to. */
export const listPluginListeners = (dsh) =>
  dsh.evaluate((ctx) =>
    Object.entries(ctx.events._hooks).flatMap(([name, hooks]) =>
      hooks.filter((hook) => hook.ctx.fiber.name === 'session-purge').map(() => name),
    ),
  )

/** Writes a user preset, with DSH's "minimal" composition unless another is given. */
export async function writePreset(dsh, id, composition) {
  const directory = join(dsh.home, '.agent-presets', id)
  const text = composition ?? (await dsh.evaluate((ctx) => ctx.get('agentPresets').read('minimal')))
  mkdirSync(directory, { recursive: true })
  writeFileSync(join(directory, 'agent.cordis.yml'), text)
  return directory
}

export function writeFixture(path, contents) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, contents)
  return path
}

/** Each kept path of one kind, with its reason. */
export const listKeptPaths = (reply, kind) =>
  (getReceiptLine(reply, kind)?.kept ?? []).flatMap(({ reason, paths }) => paths.map((path) => [reason, path]))

/** Offsets DSH's clock by `milliseconds`. File times are not affected. */
export const shiftClock = (dsh, milliseconds) =>
  dsh.evaluate((_ctx, shift) => {
    const realNow = (globalThis.realNow ??= Date.now)
    Date.now = () => realNow() + shift
  }, milliseconds)

import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { cp, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { killChildProcesses } from './child-processes.ts'
import { createIsolatedEnv, makeUserDirectories } from './environment.ts'
import { buildDshCommand } from './install.ts'
import { StubModel } from './model.ts'

export interface FaultRule {
  /** An errno code to throw, or `SIGKILL`. Without one, calls are only recorded. */
  code?: string
  /** Which `node:fs` calls; every call that changes a directory, by default. */
  calls?: string[]
  /** Only calls whose path contains this. */
  path?: string
  skip?: number
  times?: number
}

interface Faults {
  arm(rule: FaultRule): void
  disarm(): string[]
}

interface Reply {
  id: string
  value?: unknown
  error?: string
}

const BASE_PATCH = [
  { id: 'llm-deepseek', config: { models: [{ id: 'deepseek-v4-flash', inputModalities: ['text', 'image'] }] } },
  { insert: [{ id: 'inspector', name: new URL('inspector.mjs', import.meta.url).href }] },
]

/** A real DSH on loopback, with its own home, temp directory and stub model. */
export class Dsh {
  readonly root: string
  readonly home: string
  readonly tmp: string
  readonly model = new StubModel()
  /** Cordis patch rows, arguments and environment for the next start. */
  patch: object[] = []
  args: string[] = []
  env: NodeJS.ProcessEnv = {}
  profile = 'web'
  port = 0
  /** For the next start: another path of Node, and options for it. */
  node: { program?: string; options?: string[] } = {}
  url = ''
  stderr = ''
  #process?: ChildProcess
  #exited?: Promise<unknown>
  /** For each `evaluate` in progress, the handler of its reply. */
  readonly #pendingCalls = new Map<string, (reply: Omit<Reply, 'id'>) => void>()
  readonly #others: Dsh[] = []

  private constructor(root: string, homeName = 'home') {
    this.root = root
    this.home = join(root, homeName)
    this.tmp = join(root, 'tmp')
  }

  /** Prepares an instance from a template home. Call `start`, and always `dispose`. */
  static async create(templateHome: string): Promise<Dsh> {
    const dsh = new Dsh(await realpath(await mkdtemp(join(tmpdir(), 'purge-'))))
    await Promise.all([
      cp(templateHome, dsh.home, { recursive: true, verbatimSymlinks: true }),
      makeUserDirectories(dsh.root),
      dsh.model.start(),
    ])
    return dsh
  }

  async start(): Promise<void> {
    const patchFile = join(this.root, 'patch.yml')
    await writeFile(patchFile, JSON.stringify([...BASE_PATCH, ...this.patch]))
    const args = ['--profile', this.profile, '--patch', patchFile, '--no-open', '--host', '127.0.0.1']
    const [program, programArgs] = buildDshCommand(...args, '--port', String(this.port), ...this.args)
    const child = spawn(this.node.program ?? program, [...(this.node.options ?? []), ...programArgs], {
      cwd: this.root,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: {
        ...createIsolatedEnv(this.home, this.root),
        DEEPSEEK_BASE_URL: this.model.url,
        DEEPSEEK_API_KEY: 'stub',
        DSH_PERMISSION_MODE: 'danger-full-access',
        ...this.env,
      },
    })
    this.#process = child
    this.#exited = once(child, 'exit')
    child.on('message', (reply: Reply) => this.#pendingCalls.get(reply.id)?.(reply))
    child.on('exit', () =>
      this.#pendingCalls.forEach((handleReply) => handleReply({ error: `DSH exited:\n${this.stderr}` })),
    )
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.stderr += text))
    for await (const line of createInterface(child.stdout!)) {
      const [url] = /http:\/\/\S+/.exec(line) ?? []
      if (!url) continue
      this.url = url
      return void child.stdout?.resume()
    }
    throw new Error(`DSH did not start:\n${this.stderr}`)
  }

  /** Starts a second DSH process on the same home. It is stopped with this one's `dispose`. */
  async startAnother(profile = 'web'): Promise<Dsh> {
    const other = await this.#addInstance()
    other.profile = profile
    await other.start()
    return other
  }

  /** Prepares a DSH on a copy of `source`, with this one's temp directory. It is stopped with this one's `dispose`. */
  async addHome(name: string, source: string): Promise<Dsh> {
    const other = await this.#addInstance(name)
    await cp(source, other.home, { recursive: true, verbatimSymlinks: true })
    return other
  }

  async #addInstance(homeName?: string): Promise<Dsh> {
    const other = new Dsh(this.root, homeName)
    this.#others.push(other)
    await other.model.start()
    return other
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.#process?.kill(signal)
    await this.#exited
  }

  async restart(whileStopped?: () => unknown): Promise<void> {
    await this.stop()
    await whileStopped?.()
    await this.start()
  }

  async dispose(): Promise<void> {
    await killChildProcesses(this.root)
    for (const dsh of [...this.#others, this]) {
      await dsh.stop()
      dsh.model.stop()
    }
    await rm(this.root, { recursive: true, force: true, maxRetries: 10 })
  }

  /** Calls DSH's own API. */
  async rpc<Value>(method: string, payload: object = {}): Promise<Value> {
    const response = await this.#post(`/api/${method}`, {
      type: 'client-request',
      rpcId: randomUUID(),
      method,
      payload,
    })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** Calls one of the plugin's routes: a POST if there is a body. */
  async route(path: string, body?: object) {
    const response = await (body
      ? this.#post(`/session-purge${path}`, body)
      : fetch(this.#resolveUrl(`/session-purge${path}`)))
    return { status: response.status, ...(await response.json()) }
  }

  /** Runs a function inside DSH. It is sent as source, so it can use only its own arguments. */
  async evaluate<Context, Argument, Value>(
    task: (ctx: Context, argument: Argument, faults: Faults) => Value,
    argument?: Argument,
  ): Promise<Awaited<Value>> {
    const id = randomUUID()
    const { value, error } = await new Promise<Omit<Reply, 'id'>>((resolve, reject) => {
      this.#pendingCalls.set(id, resolve)
      this.#process!.send({ id, source: String(task), argument }, (sendError) => sendError && reject(sendError))
    }).finally(() => this.#pendingCalls.delete(id))
    if (error) throw new Error(error)
    return value as Awaited<Value>
  }

  async injectFault(rule: FaultRule): Promise<void> {
    await this.evaluate((_ctx, sent: FaultRule, faults) => faults.arm(sent), rule)
  }

  /** Ends the fault, and returns the calls that matched its rule. */
  clearFault(): Promise<string[]> {
    return this.evaluate((_ctx, _argument, faults) => faults.disarm())
  }

  #resolveUrl(path: string): URL {
    return new URL(path, this.url)
  }

  #post(path: string, body: object): Promise<Response> {
    const headers = { 'content-type': 'application/json' }
    return fetch(this.#resolveUrl(path), { method: 'POST', headers, body: JSON.stringify(body) })
  }
}

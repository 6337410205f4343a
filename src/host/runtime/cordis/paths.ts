import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Paths } from '../../home/layout.ts'
import { RequestError } from '../../util/errors.ts'
import { statPath } from '../../util/files.ts'
import { getConfigString, getJsonBackendRoot, peekService } from './probes.ts'
import type { Context } from './shapes.ts'

/** Queries DSH's services on each access, because any of them may be absent, or reload with another config. */
export class CordisPaths implements Paths {
  readonly #ctx: Context
  readonly #storageRoot: string | undefined

  constructor(ctx: Context, storageRoot: string | undefined) {
    this.#ctx = ctx
    this.#storageRoot = storageRoot
  }

  get home(): string {
    return this.#ctx.get('dshHomePath')?.() ?? dirname(this.sessions)
  }

  get profile(): string | undefined {
    const url = this.#ctx.baseUrl
    const directory = url?.startsWith('file:') ? fileURLToPath(url) : ''
    return basename(dirname(directory)) === 'profiles' ? basename(directory) : undefined
  }

  /** Throws `unsupported-backend` unless DSH stores each session in its own directory. */
  get sessions(): string {
    const persistence = peekService(this.#ctx, 'sessionPersistence')
    const root = persistence?.root ?? persistence?.config?.root
    if (typeof root !== 'string' || persistence?.sqlite) {
      throw new RequestError('unsupported-backend', 'This DSH does not keep each session in a directory of its own.')
    }
    return resolve(root)
  }

  get storages(): string {
    return resolve(this.#storageRoot ?? getJsonBackendRoot(this.#ctx) ?? join(this.home, 'storages'))
  }

  get attachments(): string {
    const store = peekService(this.#ctx, 'attachments')
    if (store?.root) return store.root
    const defaultRoot = join(this.home, 'attachments', 'v1')
    if (store && !statPath(defaultRoot))
      throw new RequestError('unsupported-host', "DSH's attachment store is of an unknown kind.")
    return defaultRoot
  }

  get attachmentCache(): string {
    return peekService(this.#ctx, 'attachments')?.cacheRoot ?? join(this.home, 'cache', 'attachments')
  }

  get temp(): string {
    return tmpdir()
  }

  get spill(): string | undefined {
    return peekService(this.#ctx, 'spillStore')?.root
  }

  get searchIndex(): string | undefined {
    const path =
      peekService(this.#ctx, 'sessionQuery')?.config?.path ?? getConfigString(this.#ctx, 'session-query-sqlite', 'path')
    return path && path !== ':memory:' ? resolve(path) : undefined
  }
}

// The runtime of a home that no DSH process is using: no session is open, no work runs, and all state is on disk.
import { join } from 'node:path'
import { getEarlyLogName, getExpectedDirectory, type Paths } from '../../home/layout.ts'
import type { Setup } from '../../home/setup/setup.ts'
import {
  buildMembership,
  type Membership,
  readWorkspaceFile,
  removeFromWorkspaceFile,
} from '../../home/stores/membership.ts'
import { RequestError } from '../../util/errors.ts'
import type { SessionControl, OpenSessions, Runtime, RunningWork, Workspaces } from '../runtime.ts'

const subscribeNoop = () => () => {}
const asyncNoop = async () => {}
const createDshRequiredError = () => new RequestError('unsupported-host', 'Only a running DSH can do that.')
const rejectDshRequired = () => Promise.reject(createDshRequiredError())
const throwDshRequired = (): never => {
  throw createDshRequiredError()
}

const createOpenSessions = ({ paths, compressesLogs }: Setup): OpenSessions => ({
  get: () => undefined,
  list: () => [],
  getEvents: () => undefined,
  getProjections: () => undefined,
  flush: asyncNoop,
  getLogPath: (header) =>
    compressesLogs === undefined || typeof (header.cwd ?? '') !== 'string'
      ? undefined
      : join(getExpectedDirectory(paths.sessions, header), getEarlyLogName(compressesLogs)),
  canOpen: () => true,
  getKnownHeaders: () => undefined,
  listUnsentUploads: () => [],
  listRecordedOutputs: () => [],
  mayHoldOutputs: () => false,
})

const control: SessionControl = {
  // `lockHome` locks the whole home instead.
  lock: async () => asyncNoop,
  canRelease: () => false,
  release: throwDshRequired,
  listPendingOperations: () => [],
  evictSession() {},
  announceRemoval() {},
  blockModelSteps: subscribeNoop,
}

const work: RunningWork = {
  getCurrentActivity: () => [],
  getAllActivity: async () => [],
  interrupt: async () => [],
  stopRemaining: asyncNoop,
  drainOutputs: () => [],
}

/** The workspace store, read from and written to its file. */
class OfflineWorkspaces implements Workspaces {
  readonly #paths: Paths
  /** The archive set as of the last `getMembership` call. Every purge makes that call while planning. */
  #archivedIds = new Set<string>()

  constructor(paths: Paths) {
    this.#paths = paths
  }

  async getMembership(sessionIds?: ReadonlySet<string>): Promise<Membership> {
    const store = await readWorkspaceFile(this.#paths)
    this.#archivedIds = new Set(store.state?.archivedSessionIds)
    return buildMembership(store, sessionIds)
  }

  isArchived = (id: string) => this.#archivedIds.has(id)

  // Only a purge calls these two, and it removes membership, archive marks and pins, so one write serves both.
  detachSessions = (ids: ReadonlySet<string>) => removeFromWorkspaceFile(this.#paths, ids)
  clearArchiveAndPins = this.detachSessions

  runExclusively = (operation: () => Promise<void>) => operation()

  async assertArchiveCurrent(): Promise<void> {
    await this.getMembership()
  }

  removesWorktrees = () => false

  archive = rejectDshRequired
  pin = rejectDshRequired
  attachSession = rejectDshRequired
  unarchive = rejectDshRequired
  remove = rejectDshRequired
}

export function createOfflineRuntime(setup: Setup): Runtime {
  return {
    stores: {
      sessions: createOpenSessions(setup),
      signals: {
        onEvent: subscribeNoop,
        onOpened: subscribeNoop,
        onRowWritten: subscribeNoop,
        onArchiveChanged: subscribeNoop,
      },
      workspaces: new OfflineWorkspaces(setup.paths),
      getTable: () => undefined,
      deleteSchedules: throwDshRequired,
      getSearchIndex: () => ({ database: undefined, runExclusively: (operation) => operation() }),
      listDynamicPlugins: () => [],
      listSandboxDirectories: () => [],
      pluginTraces: new Set(),
    },
    control,
    work,
    presets: { list: async () => undefined, readHistory: throwDshRequired, createSessionFromHistory: throwDshRequired },
    waitForBoot: asyncNoop,
    getCapabilityErrors: async () => ({
      storage: setup.preconditionError,
      release: createDshRequiredError(),
      continue: createDshRequiredError(),
      workspace: undefined,
      restore: undefined,
      'search-index': undefined,
      schedules: undefined,
      'batch-write': undefined,
    }),
    // The caller has the receipt, and a log of deleted ids would be one more trace.
    writeAuditLine() {},
  }
}

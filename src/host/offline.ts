// The host's entry point for the command line: it works on a home's files, without a running DSH.
import { homedir } from 'node:os'
import { type Problem, ProblemError } from '../protocol/errors.ts'
import type { Diagnosis, MoveResult, Unreached } from '../protocol/home.ts'
import type { Progress } from '../protocol/results.ts'
import type { SessionService } from '../protocol/service.ts'
import { parseConfig } from './config.ts'
import { diagnoseHome } from './doctor/diagnose.ts'
import { assertOutsideHome, moveOutOfHome } from './doctor/move-out.ts'
import { openHome } from './home/home.ts'
import { resolveHomePath } from './home/setup/locations.ts'
import { readSetup, type Setup } from './home/setup/setup.ts'
import { Quarantine } from './purge/quarantine.ts'
import { findRunningInstance, lockHome } from './runtime/offline/home-lock.ts'
import { createOfflineRuntime } from './runtime/offline/index.ts'
import { Service } from './service.ts'
import { resolveTypedPath } from './typed-path.ts'
import { describeError, getErrno, StepError } from './util/errors.ts'

export { resolveTypedPath }

/** The longest delay that `setTimeout` accepts. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1

/** Paths are as the user typed them. */
export interface OfflineHomeOptions {
  /** Defaults to `$DSH_HOME`, and then to `~/.dsh`. */
  directory?: string
  /** Required if the profiles have different session roots. */
  profile?: string
  patchFiles?: string[]
}

export interface OfflineHome {
  /** The home's real path. */
  readonly path: string
  /** Call `lock` before any of its methods that write. */
  readonly service: SessionService
  readonly doctor: Doctor
  readonly unreached: Unreached[]
  /** Throws if the home's configuration rules out a complete purge. */
  assertCanDelete(): void
  /** Describes a DSH process that uses the home, or may use it. */
  findRunningInstance(): Problem | undefined
  /** Locks out other commands until this process exits. Throws if one holds the lock, or if DSH is running. */
  lock(): void
  /** Completes or rolls back the quarantine moves that a kill interrupted, as DSH does at boot. Requires `lock`. */
  recoverMoves(): void
}

export interface Doctor {
  /** Finds the files that stop DSH from starting, or a session from opening. Only reads. */
  diagnose(onProgress: (progress: Progress) => void): Promise<Diagnosis>
  /** Throws if the real path `destination` is inside the home or its sessions root. */
  assertOutsideHome(destination: string): void
  /** Throws if a configuration file is unreadable: a valid log may then be checked against the wrong settings. */
  assertConfigurationReadable(): void
  /** Moves `sources`, the `move` paths of findings, to a new directory in `destination`. Requires `lock`. */
  moveOut(sources: string[], destination: string): Promise<MoveResult[]>
}

/** Throws if `directory` is not a DSH home, or if its sessions root can't be determined. */
export function openOfflineHome({ directory, profile, patchFiles = [] }: OfflineHomeOptions): OfflineHome {
  const path = resolveTypedPath(directory ?? resolveHomePath(process.env.DSH_HOME, homedir()))
  const setup = readSetup(path, { profile, patchFiles: patchFiles.map(resolveTypedPath) })
  const { paths, unreached, preconditionError } = setup
  return {
    path,
    service: createService(setup),
    doctor: createDoctor(setup),
    unreached,
    assertCanDelete() {
      if (preconditionError) throw preconditionError
    },
    findRunningInstance: () => findRunningInstance(paths)?.problem,
    lock: () => lockHome(paths),
    recoverMoves: () => new Quarantine(paths).recoverMoves(),
  }
}

/** Describes an error that this module's interfaces threw. Returns `undefined` if it is unexpected, and so a bug. */
export function toExpectedProblem(error: unknown): Problem | undefined {
  if (error instanceof ProblemError) return error.problem
  if (error instanceof StepError || getErrno(error)) return { code: 'storage-unreadable', ...describeError(error) }
  return undefined
}

function createService(setup: Setup): SessionService {
  const dsh = { ...createOfflineRuntime(setup), home: openHome(setup.paths) }
  const defaults = parseConfig({})
  if (defaults instanceof Error) throw defaults
  // A command prints its receipt once, so it waits for the background work without a timeout.
  return new Service(dsh, { ...defaults, searchBudgetMs: MAX_TIMEOUT_MS })
}

function createDoctor(setup: Setup): Doctor {
  const { paths, profiles, preconditionError } = setup
  return {
    diagnose: (onProgress) => diagnoseHome(setup, onProgress),
    assertOutsideHome: (destination) => assertOutsideHome(destination, paths),
    assertConfigurationReadable() {
      if (preconditionError && profiles.some(({ errors }) => errors.length > 0)) throw preconditionError
    },
    moveOut: (sources, destination) => moveOutOfHome(sources, destination, paths),
  }
}

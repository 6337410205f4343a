// Takes and probes the real session.lock, which is a flock(2).
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { linkSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { getSessionDirectory } from '../harness/disk.ts'
import type { LaterDsh } from './later-dsh.ts'

const HOLDER_SCRIPT = join(import.meta.dirname, '../dsh-storage/hold-session.ts')

/** Opens the session in a second process, which keeps it until `release()` or the end of a `using` scope. */
export async function lockInOtherProcess({ home }: LaterDsh, sessionId: string) {
  const holder = spawn(process.execPath, [HOLDER_SCRIPT, join(home, 'sessions'), sessionId], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const exited = once(holder, 'exit')
  await Promise.race([once(holder.stdout, 'data'), exited])
  if (holder.exitCode !== null) throw new Error(`The holder of ${sessionId} exited with code ${holder.exitCode}`)
  const release = async () => {
    holder.stdin.end()
    await exited
  }
  return { pid: holder.pid, release, [Symbol.asyncDispose]: release }
}

/** Returns `isLocked()`. It probes a hard link to the lock file, so it still works after the session is deleted. */
export function createLockProbe(dsh: LaterDsh, sessionId: string): () => Promise<boolean> {
  const probeDirectory = mkdtempSync(join(dsh.root, 'lock-probe-'))
  linkSync(join(getSessionDirectory(dsh, sessionId), 'session.lock'), join(probeDirectory, 'session.lock'))
  return async () => {
    try {
      const lease = await dsh.persistence.acquireLease(sessionId, undefined, probeDirectory)
      await lease.release()
      return false
    } catch (error) {
      if ((error as Error).name === 'SessionAlreadyOwnedError') return true
      throw error
    }
  }
}

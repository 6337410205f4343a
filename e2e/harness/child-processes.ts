import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'

/** The running child processes, each with the root directory of the test that started it. */
const children = new Map<ChildProcess, string>()

export function trackChildProcess(child: ChildProcess, root: string): void {
  children.set(child, root)
  child.on('exit', () => children.delete(child))
}

/** For the teardown of the test in `root`: after a timeout or a failed assertion, nothing else ends its children. */
export async function killChildProcesses(root: string): Promise<void> {
  for (const [child, childRoot] of children) {
    if (childRoot === root && child.kill('SIGKILL')) await once(child, 'exit')
  }
}

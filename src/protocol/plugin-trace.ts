// For other DSH host plugins that keep their own copy of something from a session.

export interface PluginCopy {
  sessionId: string
  /** Distinguishes it from the session's other copies. Optional if the session has one copy. */
  key?: string
  bytes?: number
  path?: string
}

export interface PluginTrace {
  /** Lower-case letters, digits and hyphens. Its line in a receipt has the kind `plugin:<name>`. */
  name: string
  /** Returns the copies stored for `sessionIds`. It must not write, and must throw if it can't read its storage. */
  find(sessionIds: string[]): PluginCopy[] | Promise<PluginCopy[]>
  /** Erases what `find` returned. It may be called again for the same copies. */
  erase(copies: PluginCopy[]): unknown
  /** The id of every session that has a copy, so that a sweep can find the copies of deleted sessions. */
  owners?(): string[] | Promise<string[]>
  /** The files and directories that it manages. They are excluded from the scan for unrecognised copies. */
  paths?: string[]
}

/** `ctx.sessionPurge` on the host. */
export interface SessionPurgeHost {
  /** Returns the function that unregisters `trace`. */
  addTrace(trace: PluginTrace): () => void
}

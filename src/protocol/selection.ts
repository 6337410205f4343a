// The predicates for bulk selection, shared by rules, the command line and the manager.

export const DAY_MS = 24 * 60 * 60 * 1000

/** How long a restore exempts a session. */
export const RESTORED_EXEMPTION_DAYS = 7

/** Why a bulk selection skips a session. Each holds for the session or for any of its subagents. */
export type Exemption = 'kept' | 'pinned' | 'running' | 'scheduled' | 'restored' | 'unreadable'

export const isExempt = ({ exemptions }: { exemptions: readonly Exemption[] }): boolean => exemptions.length > 0

export const isUnusedFor = ({ lastUsedAt }: { lastUsedAt: number }, dayCount: number, now: number): boolean =>
  now - lastUsedAt > dayCount * DAY_MS

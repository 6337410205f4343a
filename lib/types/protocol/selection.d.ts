export declare const DAY_MS: number;
/** How long a restore exempts a session. */
export declare const RESTORED_EXEMPTION_DAYS = 7;
/** Why a bulk selection skips a session. Each holds for the session or for any of its subagents. */
export type Exemption = 'kept' | 'pinned' | 'running' | 'scheduled' | 'restored' | 'unreadable';
export declare const isExempt: ({ exemptions }: {
    exemptions: readonly Exemption[];
}) => boolean;
export declare const isUnusedFor: ({ lastUsedAt }: {
    lastUsedAt: number;
}, dayCount: number, now: number) => boolean;

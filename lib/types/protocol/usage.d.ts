import type { Fault, TraceKind } from './receipt.ts';
export interface SessionUsage {
    sessionId: string;
    /** The bytes that deleting only this session, with its subagents, would free. */
    bytes: number;
    /** DSH can't open it. */
    damaged: boolean;
}
export interface Usage {
    /** The size of all session data. A shared file counts once here, and in no session's `bytes`. */
    totalBytes: number;
    /** This and `byWorkspace` each add up to `totalBytes`. */
    byKind: Partial<Record<TraceKind, number>>;
    byWorkspace: {
        workspaceId: string | null;
        bytes: number;
    }[];
    /** Includes subagents. */
    sessions: SessionUsage[];
    /** Read errors. If there are any, the sizes may be too low. */
    unread: Fault[];
}
export interface StrayFile {
    kind: TraceKind;
    path: string;
    bytes: number;
    modifiedAt: number;
}
export interface StrayFiles {
    files: StrayFile[];
    /** Why `files` is empty: a log can't be read, and may reference any of them. */
    withheld?: Fault;
}
export interface RemovedFiles {
    removed: StrayFile[];
    /** The requested files that were not removed, each with the reason. */
    kept: (Fault & {
        path: string;
        reason: 'not-stray' | 'failed';
    })[];
}

/** A kind of data that is stored for a session. The list is open: the host's trace registry defines it. */
export type TraceKind = 'log' | 'subagents' | 'live' | 'workspace' | 'marks' | 'projection-cache' | 'feedback' | 'schedules' | 'stale-copies' | 'search-index' | 'spill' | 'command-output' | 'attachments' | 'made-plugins' | 'documents' | 'temp-folders' | 'provider-uploads' | 'worktree' | 'other-files' | (string & {});
export interface Amount {
    count: number;
    bytes: number;
}
export interface TraceAmount extends Amount {
    kind: TraceKind;
}
export type KeptReason = 
/** A remaining session references the file, or has the same id in another sessions root. */
'shared'
/** It is among the user's own files, or behind a symlink that leaves DSH's directories. */
 | 'outside-dsh'
/** It was created during the session's lifetime, but nothing proves that the session owns it. */
 | 'owner-unknown'
/** The session's log was missing or partly unreadable, so files that only it referenced can't be found. */
 | 'log-damaged'
/** The file, or other sessions' references to it, could not be checked. Repeating the purge checks again. */
 | 'unchecked'
/** It contains the session's id, but is not a known DSH file. It is never edited. */
 | 'unrecognised'
/** It is not a known DSH file, and was too large or unreadable, so it may contain the session's id. */
 | 'unsearched'
/** It is DSH's record of a copy that the model provider holds. */
 | 'at-provider';
export interface KeptFiles extends Amount {
    reason: KeptReason;
    paths: string[];
    /** With `unchecked`: the error that prevented the check. With `shared`: the other session, if this DSH doesn't list it. */
    cause?: Fault;
}
export interface Fault {
    message: string;
    path?: string;
    errno?: string;
}
/** One kind of trace: the amount to remove, and the files that are not removed. */
export interface TraceLine extends TraceAmount {
    kept?: KeptFiles[];
}
/** One kind of trace after a purge. `count` and `bytes` are what was removed and then verified to be absent. */
export interface ReceiptLine extends TraceLine {
    status: 'removed' | 'none' | 'kept' | 'pending' | 'failed';
    fault?: Fault;
}
export type Receipt = ReceiptLine[];

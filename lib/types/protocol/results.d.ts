import type { Activity } from './activity.ts';
import type { ConversationPage, SearchHit, SearchResult } from './conversation.ts';
import type { Problem } from './errors.ts';
import type { Fault, Receipt, TraceKind, TraceLine } from './receipt.ts';
import type { Marks, RulesState, Trashed } from './retention.ts';
import type { RemovedFiles, StrayFiles, Usage } from './usage.ts';
export interface Workspace {
    id: string;
    title: string;
    path: string;
}
export interface SessionName {
    sessionId: string;
    title: string | null;
}
/** Another session that contains some of a session's text. */
export interface Copy extends SessionName, Marks {
    /**
     * A `fork` or `continued` session was made from it, at any depth. It was itself made from a `source`. A `relative`
     * shares the start of its history in some other way. A `quote` has it in an @-mention.
     */
    how: 'fork' | 'continued' | 'source' | 'relative' | 'quote';
    revision: string;
    archived: boolean;
    workspace: Workspace | null;
    lastUsedAt: number;
    activity: Activity[];
}
export interface SessionPreview extends SessionName, Marks {
    /** False if DSH has neither a log nor an open session for this id. */
    exists: boolean;
    /** Pass it to `/delete`, which then skips the session if it has changed. */
    revision: string | null;
    /** Only if the request had `revisions`: whether the session has changed since its given revision. */
    changed?: boolean;
    archived: boolean;
    workspace: Workspace | null;
    lastUsedAt: number | null;
    activity: Activity[];
    subagents: SessionName[];
    forks: SessionName[];
    /** Only if the request asked for them. */
    copies?: Copy[];
    /** Files that sessions can share count in full, unless the request asked for `copies`: then those are `kept`. */
    traces: TraceLine[];
}
export interface Deleted {
    sessionId: string;
    outcome: 'deleted';
    /** False if the id had no session. The receipt may still show what was left under it. */
    existed: boolean;
    receipt: Receipt;
}
/** The delete is committed, but some traces remain until the purge is resumed. */
export interface PartlyDeleted extends Problem {
    sessionId: string;
    outcome: 'partial';
    committed: true;
    stage: TraceKind;
    receipt: Receipt;
}
export interface Refused extends Problem {
    sessionId: string;
    outcome: 'refused';
}
export type Outcome = Deleted | PartlyDeleted | Refused;
export interface PurgeResult {
    sessionId: string;
    removedPaths: string[];
    /** The paths that verification still found after the purge. */
    residualPaths: string[];
    projectionCache: boolean;
    detachedWorkspaces: string[];
    detachedLive: boolean;
    searchReconciled: 'done' | 'background' | 'unavailable';
    activityStopped: Activity[];
    liveAgent: boolean;
    elapsedMs: number;
    receipt: Receipt;
}
export interface DeleteResult {
    outcomes: Outcome[];
    elapsedMs: number;
}
export interface Progress {
    /** The number of sessions processed, including the skipped ones, which `spared` counts. */
    done: number;
    spared: number;
    total: number;
}
export interface SessionRow extends SessionName, Marks {
    /** Pass it to `/delete`, which then skips the session if it has changed. */
    revision: string;
    lastUsedAt: number;
    createdAt: number;
    /** The size of its log and its subagents' logs. */
    bytes: number;
    archived: boolean;
    running: boolean;
    subagents: number;
    /** It has had no turn. */
    blank: boolean;
    /** The project directory that it ran in. */
    folder: string | null;
    /** The session that it was forked or continued from, if its header records one. */
    sourceId: string | null;
    /** DSH can't open it. */
    damaged: boolean;
    preset: {
        id: string;
        state: 'ok' | 'missing' | 'broken';
    } | null;
}
export interface SessionGroup {
    workspace: Workspace | null;
    sessions: SessionRow[];
}
/** After a dry run, the requested rules. Otherwise the saved rules, which have been applied before the reply. */
export interface RulesPreview extends RulesState {
    dryRun: boolean;
    /** The sessions that these rules would move to the trash now. */
    sessions: SessionRow[];
    /** The trashed sessions that are overdue with this `trashDays`, and so would be deleted in 24 hours. */
    due: SessionRow[];
}
export interface Preset {
    id: string;
    name: string;
    trust?: string;
    broken: boolean;
}
/** A kind of trace, with `workspace` split into its three parts, or an unfinished purge. */
export type LeftoverKind = TraceKind | 'archive-mark' | 'seat' | 'pin' | 'quarantine';
export interface Leftover extends SessionName {
    kinds: LeftoverKind[];
    bytes: number;
}
export interface SweepResult {
    dryRun: boolean;
    leftovers: Leftover[];
    byKind: Record<string, number>;
    /** Subagents whose parent is gone. A sweep never deletes them. */
    orphanedSubagents: SessionRow[];
    outcomes: Outcome[];
}
export type CapabilityName = 'storage' | 'release' | 'workspace' | 'restore' | 'continue' | 'search-index' | 'schedules' | 'batch-write';
export interface Capability {
    name: CapabilityName;
    available: boolean;
    reason?: string;
}
export interface Status {
    version: string;
    capabilities: Capability[];
    /** Sessions that are committed to deletion, and whose purge has not finished. */
    pending: string[];
}
/** The `result` of each route. */
export interface Results {
    purge: PurgeResult;
    /** With `copies`, `unread` are the logs that couldn't be checked for copies. */
    preview: {
        sessions: SessionPreview[];
        unread?: Fault[];
    };
    delete: DeleteResult;
    /** A refusal is `session-active` (with `activity`), `session-kept`, `session-changed`, `session-not-found`, or a storage error. */
    trash: {
        outcomes: (Trashed | Refused)[];
    };
    /** Those of the ids that have a session. */
    keep: {
        sessionIds: string[];
    };
    /** A GET returns only the `RulesState`. */
    rules: RulesPreview;
    cancel: {
        cancelled: boolean;
    };
    gone: {
        sessionIds: string[];
        existingIds: string[];
        otherRootIds: string[];
        homeId: string;
    };
    list: {
        groups: SessionGroup[];
    };
    presets: {
        presets: Preset[];
    };
    /**
     * `restored` left the archive, and `untrashed` left the trash. `missingFolders` are the restored sessions whose
     * project directory no longer exists.
     */
    restore: {
        sessionIds: string[];
        restored: string[];
        untrashed: string[];
        missingFolders: {
            sessionId: string;
            path: string;
        }[];
    };
    continue: {
        sessionId: string;
        workspaceAttached: boolean;
    };
    sweep: SweepResult;
    usage: Usage;
    'stray-files': StrayFiles;
    'remove-files': RemovedFiles;
    'remove-workspace': {
        removed: boolean;
    };
    search: SearchResult;
    read: ConversationPage;
    status: Status;
}
/** The `result` of a GET, for the routes that also take a POST. */
export interface GetResults {
    rules: RulesState;
}
export type Reply<Result> = {
    ok: true;
    result: Result;
} | ({
    ok: false;
} & Problem);
/** A line of a stream: any number of progress lines, then the reply. A search's lines also have the hits since the last one. */
export type StreamLine<Result> = {
    progress: Progress;
    found?: SearchHit[];
} | Reply<Result>;

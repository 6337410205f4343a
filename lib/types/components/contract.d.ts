import type { ErrorCode, Problem } from '../protocol/errors.ts';
import type { DeleteResult, Workspace } from '../protocol/results.ts';
export type * from '../protocol/receipt.ts';
export type { DeleteResult, Outcome, Workspace } from '../protocol/results.ts';
/** The host's error codes, plus those for failures in the browser or the network. */
export type FailureCode = ErrorCode | 'unreachable' | 'bad-reply' | 'archive-failed';
export interface Failure extends Omit<Problem, 'code'> {
    /** Set if it concerns one session. */
    sessionId?: string;
    code: FailureCode;
}
export interface DeleteRequest {
    sessionIds: string[];
    /** For each id, the `revision` that the page showed. A session that has changed since then is skipped. */
    revisions?: (string | null)[];
}
export type ResolveSession = (element: Element) => string | null | undefined;
export type ResolveWorkspace = (element: Element) => Workspace | null | undefined;
export type ArchiveSessions = (sessionIds: string[]) => Promise<unknown>;
export interface SessionPurgeMenu extends HTMLElement {
    for: string | undefined;
    manager: string | undefined;
    trash: boolean;
    selectable: boolean;
    resolve: ResolveSession;
    resolveWorkspace: ResolveWorkspace | undefined;
    hasOwnMenu: ((row: Element) => boolean) | undefined;
    readonly selectedIds: readonly string[];
    clearSelection(): void;
}
export interface SessionPurgeConfirm extends HTMLElement {
    endpoint: string;
    sessionId: string | undefined;
    sessionIds: string[] | undefined;
    archivedOnly: boolean;
    noTrash: boolean;
    archive: ArchiveSessions | undefined;
    show(request?: DeleteRequest): Promise<DeleteResult | undefined>;
    moveToTrash(request: DeleteRequest): Promise<string[]>;
}
export type ManagerView = 'all' | 'not-archived' | 'archived' | 'trash' | 'blank' | 'damaged' | 'leftovers' | 'rules';
export interface SessionPurgeManager extends HTMLElement {
    endpoint: string;
    firstView: ManagerView;
    preferTrash: boolean;
    archive: ArchiveSessions | undefined;
    openSession: ((sessionId: string) => void) | undefined;
    refresh(): Promise<void>;
    showView(view: ManagerView): void;
    showWorkspace(workspace: Workspace): void;
    stepBack(): boolean;
}
export interface SessionPurgeWindow extends HTMLElement {
    endpoint: string;
    archive: ArchiveSessions | undefined;
    openSession: ((sessionId: string) => void) | undefined;
    show(options?: {
        workspace?: Workspace;
        view?: ManagerView;
    }): Promise<string | undefined>;
    close(): void;
}
export interface SessionPurgeEventMap {
    'session-purge-request': CustomEvent<{
        sessionIds: string[];
    }>;
    'session-purge-select': CustomEvent<{
        sessionIds: string[];
    }>;
    'session-purge-done': CustomEvent<DeleteResult>;
    'session-purge-cancel': CustomEvent<{
        sessionIds: string[];
    }>;
    'session-purge-trash': CustomEvent<{
        sessionIds: string[];
    }>;
    'session-purge-restore': CustomEvent<{
        sessionIds: string[];
    }>;
    'session-purge-error': CustomEvent<Failure>;
    'session-purge-toggle': CustomEvent<{
        open: boolean;
    }>;
}
declare global {
    interface HTMLElementTagNameMap {
        'session-purge-menu': SessionPurgeMenu;
        'session-purge-confirm': SessionPurgeConfirm;
        'session-purge-manager': SessionPurgeManager;
        'session-purge-window': SessionPurgeWindow;
    }
    interface GlobalEventHandlersEventMap extends SessionPurgeEventMap {
    }
}

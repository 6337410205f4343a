import type { Problem } from './errors.ts';
import type { Exemption } from './selection.ts';
/** The trash state, keep mark and exemptions of a row or a preview. */
export interface Marks {
    /** When it is deleted permanently, or `null` if it isn't in the trash. A trashed session is also `archived`. */
    dueAt: number | null;
    /** It has a keep mark. A manual delete still works, and moving it to the trash removes the mark. */
    kept: boolean;
    /** Why rules, filters and "Select all" skip it. */
    exemptions: Exemption[];
    /** Only in the trash: why the last attempt to delete it failed. The scheduler retries every hour. */
    failure?: Problem & {
        at: number;
    };
}
/** The session is in the trash. If it already was, `dueAt` is unchanged. */
export interface Trashed {
    sessionId: string;
    outcome: 'trashed';
    dueAt: number;
}
export interface Rules {
    /** How long a session stays in the trash. It also applies to sessions that are already there. */
    trashDays: number;
    /** Moves sessions to the trash after this many days without use. `null` disables the rule. */
    unusedDays: number | null;
    /** Limits `unusedDays` to archived sessions. */
    archivedOnly: boolean;
    /** Moves to the trash the sessions that have had no turn and are over a day old. */
    blanks: boolean;
}
/** An action of the scheduler. `sessionIds` are the affected sessions that are still in the trash. */
export interface TrashEvent {
    at: number;
    sessionIds: string[];
}
export interface RulesState extends Rules {
    /** When the rules were last evaluated. */
    lastRunAt: number | null;
    /** The latest move by the rules of which a session is still in the trash. */
    lastMove: TrashEvent | null;
    /** Every such move, oldest first. */
    moves: TrashEvent[];
    /** Sessions that were found overdue, and are deleted 24 hours after that. `at` is the latest such time. */
    postponed: TrashEvent | null;
    /** The saved rules can't be read, so these are the defaults. Nothing is moved or deleted until they are saved again. */
    unreadable?: Problem;
}

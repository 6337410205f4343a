import type { DeleteResult } from '../components/contract.ts';
/** `ctx.sessionPurge`, for other DSH browser plugins. */
export interface SessionPurgeService {
    /** Asks the user to delete these sessions. Resolves as the dialog closes: with `undefined` if none was deleted. */
    confirm(sessionIds: string[]): Promise<DeleteResult | undefined>;
    /** Moves these sessions to the trash, and offers Undo. Resolves with the ids that were moved. */
    moveToTrash(sessionIds: string[]): Promise<string[]>;
}

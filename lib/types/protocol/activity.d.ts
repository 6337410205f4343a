/**
 * Running work: `turn`, `job`, `subagent`, `schedule`, `terminal`, `plugin`, `unknown`, or a kind that a later DSH adds.
 * `/trash` also reports a `worktree` that archiving would remove, with its path as the item's `id`.
 */
export interface Activity {
    kind: string;
    items?: {
        id: string;
        label?: string;
    }[];
}
/** False for terminals, a session's own plugins and unknown work: they have no stop operation, and end with the delete. */
export declare const needsStopping: ({ kind }: Activity) => boolean;

/**
 * Running work: `turn`, `job`, `subagent`, `schedule`, `terminal`, `plugin`, `unknown`, or a kind that a later DSH adds.
 * `/trash` also reports a `worktree` that archiving would remove, with its path as the item's `id`.
 */
export interface Activity {
  kind: string
  items?: { id: string; label?: string }[]
}

/** The other kinds can't be stopped by themselves. They end as the session is released. */
export const needsStopping = ({ kind }: Activity): boolean => !['terminal', 'plugin', 'unknown'].includes(kind)

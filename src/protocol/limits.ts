export const MAX_ID_LENGTH = 200
export const MAX_SEARCH_LENGTH = 1000
export const MAX_BATCH_IDS = 10_000
export const MAX_BODY_BYTES = 8 * 1024
export const MAX_BATCH_BODY_BYTES = 1024 * 1024
/** The maximum for `unusedDays` and `trashDays`. The minimum is 1. */
export const MAX_DAYS = 3650

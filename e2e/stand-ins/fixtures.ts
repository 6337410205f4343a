import { test } from 'vitest'
import { type LaterDsh, startLaterDsh } from './later-dsh.ts'
import type { Release } from './releases.ts'

/** A `test` function whose tests get a stand-in for `release`, with the plugin loaded, as `later`. */
export const createTest = (release: Release) =>
  test.extend<{ later: LaterDsh }>({
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    later: async ({}, use) => {
      const later = await startLaterDsh(release)
      await use(later).finally(() => later.dispose())
    },
  })

import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{src,e2e}/**/*.test.ts'],
    testTimeout: 60_000,
    // By default one core is left free, which on a small machine is half of them.
    maxWorkers: '100%',
  },
})

import { defineConfig } from '@playwright/test'
import { launchOptions } from './e2e/harness/browser.ts'

export default defineConfig({
  testDir: 'e2e/specs',
  globalSetup: './e2e/global-setup.ts',
  fullyParallel: true,
  forbidOnly: true,
  // One more than a small machine has cores, as tests also wait: for a timer, a poll or the disk.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: { launchOptions, locale: 'en-US', actionTimeout: 15_000, screenshot: 'only-on-failure' },
})

import type { LaunchOptions } from '@playwright/test'

/** `CHROMIUM` is set by the bootstrap. Without it, Playwright uses its own build. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
}

/** Runs in a page. With no GPU, the blur behind DSH's dialogs is painted by the CPU, anew for every frame. */
export function removeBlur(): void {
  addEventListener('DOMContentLoaded', () => document.body?.style.setProperty('--dsw-mask-blur', 'none'))
}

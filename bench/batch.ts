// Half of a home of 2,000 sessions in one delete: by the route, and in the browser.
import type { Browser } from '@playwright/test'
import type { Dsh } from '../e2e/harness/dsh.ts'
import { growHome } from '../e2e/harness/grow.ts'
import type { Outcome } from '../src/protocol/results.ts'
import { getFirstRow, openApp, waitForIdlePage } from './browser.ts'
import { type Figures, timeCall } from './measure.ts'

const COUNT = 2000
const isOld = (index: number) => index % 2 === 1

/** A frame that takes longer than this counts as a blocked page. */
const LONG_FRAME_MS = 100
/** DSH's own list catches up after the receipt. The measurement ends after this long without a long frame. */
const IDLE_MS = 4000

const growBatchHome = (dsh: Dsh) =>
  growHome(dsh, { count: COUNT, mixedSizes: true, getAgeInDays: (index) => (isOld(index) ? 60 : 0) })

export async function measureBatchByRoute(dsh: Dsh): Promise<Figures> {
  const sessionIds = (await growBatchHome(dsh)).filter((_, index) => isOld(index))
  await dsh.route('/preview', { sessionIds, copies: true }) // As the dialog does.
  const ms = await timeCall(async () => {
    const { result } = await dsh.route('/delete', { sessionIds })
    if (result.outcomes.some(({ outcome }: Outcome) => outcome !== 'deleted'))
      throw new Error('/delete returned an outcome other than "deleted".')
  })
  return { 'The route by itself': ms }
}

function watchBatch({ longFrameMs, idleMs }: { longFrameMs: number; idleMs: number }) {
  const managerWindow = document.querySelector('session-purge-window')?.shadowRoot
  const manager = managerWindow?.querySelector('session-purge-manager')?.shadowRoot
  const dialog = manager?.querySelector('session-purge-confirm')?.shadowRoot
  const result = new Promise<Record<string, number>>((resolve) => {
    const measureFrames = async ({ timeStamp: start }: Event) => {
      let [last, movedAt, receiptAt, usableAt, longestGap] = [start, 0, 0, 0, 0]
      while (!receiptAt || last - usableAt < idleMs) {
        await new Promise(requestAnimationFrame)
        const now = performance.now()
        if (!movedAt && dialog?.querySelector('progress:not([value="0"])')) movedAt = now
        longestGap = Math.max(longestGap, now - last)
        if (!receiptAt && dialog?.querySelector('h2')?.textContent.trim() === 'Deleted') receiptAt = usableAt = now
        if (now - last > longFrameMs) usableAt = now
        last = now
      }
      resolve({
        'Click to a moving bar': movedAt - start,
        'Click to receipt': receiptAt - start,
        'Click to the end of the last frame over 100 ms': usableAt - start,
        'Longest frame': longestGap,
      })
    }
    addEventListener('click', measureFrames, { capture: true, once: true })
  })
  return { result }
}

export async function measureBatchInBrowser(dsh: Dsh, browser: Browser): Promise<Figures> {
  await growBatchHome(dsh)
  const app = await openApp(dsh, browser)
  const manager = await app.openManagerFrom((await getFirstRow(app)).title)
  await manager.days.fill('30')
  await manager.root.getByLabel('Select all 1,000').check()
  await manager.getButton('Delete selected').click()
  await app.dialog.getButton('Delete').and(app.page.locator('[aria-disabled=false]')).waitFor()
  await app.dialog.root.getByText('Looking for sessions').waitFor({ state: 'hidden' })
  await waitForIdlePage(app.page)
  const observer = await app.page.evaluateHandle(watchBatch, { longFrameMs: LONG_FRAME_MS, idleMs: IDLE_MS })
  await app.dialog.getButton('Delete').click()
  return observer.evaluate(({ result }) => result)
}

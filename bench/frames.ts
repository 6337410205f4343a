// Timing inside a page: from an input event to the first frame that shows its result.
import type { Page } from '@playwright/test'

/** An element to wait for. Each selector in `path` after the first is queried in the previous match's shadow root. */
export interface Condition {
  path: string[]
  /** Only an element whose text ends in this counts. */
  text?: string
  /** Waits for the element's removal instead. */
  isGone?: boolean
}

export interface ResponseTime {
  ms: number
  frames: number
}

async function observeResponse([eventName, { path, text = '', isGone = false }]: readonly [string, Condition]) {
  const isShown = () => {
    let root: ParentNode | null | undefined = document
    for (const host of path.slice(0, -1)) root = root?.querySelector(host)?.shadowRoot
    return [...(root?.querySelectorAll(path.at(-1) ?? '') ?? [])].some((each) => each.textContent.trim().endsWith(text))
  }
  const result = new Promise<ResponseTime>((resolve) => {
    const measureFrames = async ({ timeStamp }: Event) => {
      let frames = 0
      do {
        await new Promise(requestAnimationFrame)
        frames++
      } while (isShown() === isGone)
      resolve({ ms: performance.now() - timeStamp, frames })
    }
    addEventListener(eventName, measureFrames, { capture: true, once: true })
  })
  return { result }
}

export async function measureResponse(
  page: Page,
  event: string,
  action: () => Promise<unknown>,
  condition: Condition,
): Promise<ResponseTime> {
  const observer = await page.evaluateHandle(observeResponse, [event, condition] as const)
  await action()
  return observer.evaluate(({ result }) => result)
}

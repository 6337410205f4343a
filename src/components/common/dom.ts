import type { LitElement } from 'lit'
import type { SessionPurgeEventMap } from '../contract.ts'

export type Emit = <Name extends keyof SessionPurgeEventMap>(
  name: Name,
  detail: SessionPurgeEventMap[Name]['detail'],
) => void

/** Dispatches a bubbling, composed event. Returns false if a listener called `preventDefault()`. */
export function emitEvent<Name extends keyof SessionPurgeEventMap>(
  target: EventTarget,
  name: Name,
  detail: SessionPurgeEventMap[Name]['detail'],
): boolean {
  const cancelable = name === 'session-purge-request'
  return target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable }))
}

/**
 * For async work. If `element` has been removed, each event is also dispatched on its nearest connected
 * ex-ancestor.
 */
export function createEmitter(element: Element): Emit {
  const path = getComposedPath(element)
  return (name, detail) => {
    const connectedAncestor = element.isConnected ? undefined : path.find((node) => node.isConnected)
    emitEvent(element, name, detail)
    if (connectedAncestor) emitEvent(connectedAncestor, name, detail)
  }
}

/** `node` and its ancestors, across shadow roots: the path of a composed event. */
export function getComposedPath(node: Node | null): Node[] {
  return node ? [node, ...getComposedPath(node instanceof ShadowRoot ? node.host : node.parentNode)] : []
}

export const isApplePlatform = (): boolean => /^(Mac|iP)/.test(navigator.platform)

/** Yields the matches in `root`'s light DOM, then those in each shadow root at or below it. */
export function* queryAllDeep(root: ParentNode, selector: string): Generator<HTMLElement> {
  yield* root.querySelectorAll<HTMLElement>(selector)
  for (const node of [root, ...root.querySelectorAll('*')]) {
    if (node instanceof Element && node.shadowRoot) yield* queryAllDeep(node.shadowRoot, selector)
  }
}

/** Updates `element` synchronously. Lit declares `performUpdate` protected, but documents it for this use. */
export function renderNow(element: LitElement): void {
  element.requestUpdate()
  element['performUpdate']()
}

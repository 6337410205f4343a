import { getComposedPath, queryAllDeep } from './dom.ts'

const RERENDER_TIMEOUT_MS = 5000
const FOCUSABLE = 'a[href], button:enabled, input:enabled, select:enabled, [tabindex], [role="treeitem"]'

/** The index of an element among its siblings. */
interface TreePosition {
  parent: ParentNode
  siblings: Element[]
  index: number
}

export function getFocusedElement(): Element | null {
  let element = document.activeElement
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
  return element === document.body ? null : element
}

/** Focuses `element`, with a temporary `tabindex` if it is not focusable. Returns whether it got the focus. */
export function forceFocus(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false
  const needsTabIndex = element.tabIndex < 0 && !element.hasAttribute('tabindex')
  if (needsTabIndex) element.tabIndex = -1
  element.focus({ preventScroll: true })
  const isFocused = element === getFocusedElement()
  const removeTabIndex = () => element.removeAttribute('tabindex')
  if (needsTabIndex && isFocused) element.addEventListener('blur', removeTabIndex, { once: true })
  else if (needsTabIndex) removeTabIndex()
  return isFocused
}

function getTreePositions(start: Element | null): TreePosition[] {
  return getComposedPath(start).flatMap((node) => {
    const parent = node.parentNode
    if (!(node instanceof Element) || !parent || node.contains(document.body)) return []
    const siblings = [...parent.children]
    return { parent, siblings, index: siblings.indexOf(node) }
  })
}

const getNearestChild = ({ children }: ParentNode, index: number) => children[Math.min(index, children.length - 1)]

const findFocusable = (element: Element) =>
  element.matches(FOCUSABLE)
    ? element
    : (queryAllDeep(element, FOCUSABLE).find((match) => match.checkVisibility()) ?? element)

/** In order of preference: `start`, the element that replaced it, its adjacent siblings, its parent. */
function* getFocusCandidates(start: Element | null, positions: TreePosition[]): Generator<Element> {
  if (start?.isConnected) yield start
  for (const [depth, { parent, siblings, index }] of positions.entries()) {
    if (!parent.isConnected) continue
    let replacement = getNearestChild(parent, index)
    if (replacement && !siblings.includes(replacement)) {
      for (const position of positions.slice(0, depth).toReversed())
        replacement = getNearestChild(replacement, position.index) ?? replacement
      yield findFocusable(replacement)
    }
    for (const adjacent of [siblings[index + 1], siblings[index - 1], parent]) {
      if (adjacent instanceof Element && adjacent.isConnected && adjacent !== document.body)
        yield findFocusable(adjacent)
    }
  }
}

/** Returns a function that focuses `start` or, if that has been removed, the nearest remaining element. */
export function saveFocus(start = getFocusedElement()): () => void {
  const positions = getTreePositions(start)
  const focusBestCandidate = () => getFocusCandidates(start, positions).find(forceFocus)
  return () => {
    let restored = focusBestCandidate()
    // The page may remove or re-render the row later, after it has fetched its list again.
    const observer = new MutationObserver(() => {
      const focused = getFocusedElement()
      const hasUserMovedFocus = focused !== restored && (focused || restored?.isConnected)
      if (hasUserMovedFocus) observer.disconnect()
      else restored = focusBestCandidate()
    })
    for (const root of new Set(positions.map(({ parent }) => parent.getRootNode())))
      observer.observe(root, { childList: true, subtree: true })
    setTimeout(() => observer.disconnect(), RERENDER_TIMEOUT_MS)
  }
}

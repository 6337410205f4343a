// Tracks the open modals and the notices of the user's own actions, which an unrequested notice must wait for.

const owners = new Set<object>()
const listeners = new Set<() => void>()

export const hasOpenOverlay = (): boolean => owners.size > 0

export function setOverlayOpen(owner: object, isOpen: boolean): void {
  const wasOpen = hasOpenOverlay()
  if (isOpen) owners.add(owner)
  else owners.delete(owner)
  if (hasOpenOverlay() !== wasOpen) for (const listener of listeners) listener()
}

/** Calls `listener` whenever `hasOpenOverlay()` changes, until `signal` aborts. */
export function watchOverlays(listener: () => void, signal: AbortSignal): void {
  listeners.add(listener)
  signal.addEventListener('abort', () => listeners.delete(listener))
}

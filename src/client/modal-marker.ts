import type { Context } from './shapes.ts'

/** Its slot is one that no element has, so that it doesn't replace their default content. */
const createMarker = () =>
  Object.assign(document.createElement('span'), { role: 'dialog', ariaModal: 'true', ariaHidden: 'true', slot: 'none' })

/**
 * Later releases disable their shortcuts while the document has a menu or a modal, and can't detect ours inside a
 * shadow root. So a marker element is in the document while one is open. Returns the cleanup function.
 */
export function markModals(ctx: Context): () => void {
  // One marker per source, as the delete dialog opens and closes over the manager's window.
  const markers = new Map<EventTarget | undefined, Element>()
  const handleToggle = (event: DocumentEventMap['session-purge-toggle']) => {
    const [source] = event.composedPath()
    for (const [owner, marker] of markers) {
      if (owner !== source && owner instanceof Node && owner.isConnected) continue
      marker.remove()
      markers.delete(owner)
    }
    if (!event.detail.open || !(event.target instanceof Element)) return
    markers.set(source, event.target.appendChild(createMarker()))
    ctx.get('contextMenus')?.close?.()
  }
  document.addEventListener('session-purge-toggle', handleToggle)
  return () => {
    document.removeEventListener('session-purge-toggle', handleToggle)
    for (const marker of markers.values()) marker.remove()
  }
}

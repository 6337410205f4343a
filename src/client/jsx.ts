// `dsh-session-purge/elements/react`: the elements, with their tags typed for React's JSX.
import type { DetailedHTMLProps, HTMLAttributes } from 'react'
import type {
  ManagerView,
  SessionPurgeConfirm,
  SessionPurgeManager,
  SessionPurgeMenu,
  SessionPurgeWindow,
} from '../components/contract.ts'

export type * from '../components/contract.ts'

/** Attributes only: React 18 sets no properties on a custom element and binds none of its events. Use a `ref`. */
type Tag<Element, Attributes> = DetailedHTMLProps<HTMLAttributes<Element>, Element> &
  Partial<Attributes> & { class?: string }

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'session-purge-menu': Tag<
        SessionPurgeMenu,
        { for: string; manager: string; trash: '' | true; selectable: '' | true }
      >
      'session-purge-confirm': Tag<
        SessionPurgeConfirm,
        { endpoint: string; 'session-id': string; 'archived-only': '' | true; 'no-trash': '' | true }
      >
      'session-purge-manager': Tag<
        SessionPurgeManager,
        { endpoint: string; 'first-view': ManagerView; 'prefer-trash': '' | true }
      >
      'session-purge-window': Tag<SessionPurgeWindow, { endpoint: string }>
    }
  }
}

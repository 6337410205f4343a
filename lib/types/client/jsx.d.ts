import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { ManagerView, SessionPurgeConfirm, SessionPurgeEventMap, SessionPurgeManager, SessionPurgeMenu, SessionPurgeWindow } from '../components/contract.ts';
export type * from '../components/contract.ts';
/** Only React 19 binds these. On React 18, add the listener through a `ref`. */
type EventProps = {
    [Name in keyof SessionPurgeEventMap as `on${Name}`]: (event: SessionPurgeEventMap[Name]) => void;
};
type Tag<Element, Attributes> = DetailedHTMLProps<HTMLAttributes<Element>, Element> & Partial<Attributes & EventProps> & {
    class?: string;
};
declare module 'react' {
    namespace JSX {
        interface IntrinsicElements {
            'session-purge-menu': Tag<SessionPurgeMenu, {
                for: string;
                manager: string;
                trash: true;
                selectable: true;
            }>;
            'session-purge-confirm': Tag<SessionPurgeConfirm, {
                endpoint: string;
                'session-id': string;
                'archived-only': '' | true;
                'no-trash': '' | true;
            }>;
            'session-purge-manager': Tag<SessionPurgeManager, {
                endpoint: string;
                'first-view': ManagerView;
                'prefer-trash': '' | true;
            }>;
            'session-purge-window': Tag<SessionPurgeWindow, {
                endpoint: string;
            }>;
        }
    }
}

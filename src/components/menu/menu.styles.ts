import { css } from 'lit'
import { contentsHostStyles, elevation, textReset } from '../common/theme.ts'

export const styles = [
  contentsHostStyles,
  css`
    dialog {
      padding: 0;
      border: 0;
      &::backdrop {
        background: none;
      }
    }
    [popover] {
      ${textReset}
      outline-color: var(--_accent);
      inset: auto;
      width: max-content;
      min-width: min(168px, 100vw - 16px);
      max-width: calc(100vw - 16px);
      margin: 0;
      padding: 4px;
      ${elevation}
      border-radius: var(--session-purge-radius, var(--dsw-radius-lg, 12px));
      background: var(--session-purge-surface, var(--dsw-specific-menu, var(--_surface)));
      backdrop-filter: var(--dsw-menu-backdrop-filter, none);
      pointer-events: auto;
    }
    button[role='menuitem'] {
      display: flex;
      justify-content: start;
      width: 100%;
      padding: 8px 10px;
      border: 0;
      border-radius: var(--dsw-radius-md, 10px);
      outline-offset: -2px;
      /* Shows aria-description, which distinguishes the trash item from the delete item. */
      &[aria-description]::after {
        content: attr(aria-description) / '';
        margin-inline-start: auto;
        padding-inline-start: 16px;
        color: var(--_muted);
        font-size: 12px;
      }
      &.danger:hover {
        background: var(--dsw-alias-interactive-bg-hover-danger, var(--_hover));
      }
    }
  `,
]

import { css } from 'lit'
import { ellipsis, textReset, themeTokens } from '../common/theme.ts'
import { sharedStyles } from './shared/controls.styles.ts'

export const managerStyles = [
  sharedStyles,
  css`
    :host {
      ${themeTokens}
      /* The page's background may not suit the colour scheme that the text follows. */
      --_backdrop: var(--session-purge-surface, var(--dsw-alias-bg-layer-2, Canvas));
      display: flex;
      flex-direction: column;
      min-width: 0;
      max-width: 100%;
    }
    :host([hidden]) {
      display: none;
    }
    /* The box is inside the shadow root, because a page's reset overrides any rule for the host. */
    .container {
      ${textReset}
      display: flex;
      flex: 1 0 auto;
      flex-direction: column;
      gap: 12px;
      padding: 12px;
      border-radius: 12px;
      background: var(--_backdrop);
      container-type: inline-size;
      /* A size container takes no width from its content, so it needs one where the page sets none. */
      contain-intrinsic-inline-size: 640px;
      overflow-wrap: anywhere;
      & > h2 {
        font-size: 18px;
        font-weight: 600;
      }
    }
    .views {
      /* Equal columns, so that a count that loads later causes no reflow. */
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(104px, 1fr));
      gap: 2px;
      & button {
        gap: 6px;
        padding: 0 6px;
        overflow: hidden;
        border-color: transparent;
        border-radius: 10px;
        white-space: nowrap;
      }
      & [aria-pressed='true'] {
        background: var(--_hover);
        font-weight: 500;
        @media (forced-colors: active) {
          border: 2px solid Highlight;
        }
      }
    }
    .recent li {
      flex-wrap: nowrap;
      margin-top: 4px;
      & bdi {
        ${ellipsis}
      }
      & button {
        flex: none;
      }
    }
    /* The dialog's notice takes the position of the manager's toasts, unless one is shown. */
    .container:not(.has-toast) session-purge-confirm::part(notice) {
      inset: auto 0 36px;
    }
    .dialog-option {
      display: flex;
      align-items: baseline;
      gap: 8px;
    }
    @container (min-width: 800px) {
      .layout {
        grid-template-columns: 212px minmax(0, 1fr);
        align-items: start;
        gap: 24px;
      }
      .side {
        position: sticky;
        top: 0;
        gap: 16px;
        max-height: calc(100dvh - 104px);
        overflow: auto;
      }
      .views {
        grid-template-columns: 100%;
        & button {
          padding: 0 10px;
          justify-content: space-between;
          height: 34px;
          outline-offset: -2px;
          font-size: 14px;
        }
      }
    }
  `,
]

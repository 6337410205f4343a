import { css } from 'lit'
import { contentsHostStyles, elevation, fullScreenOnPhone, modalBox, textReset } from '../common/theme.ts'

export const styles = [
  contentsHostStyles,
  css`
    .window {
      ${textReset}
      ${modalBox}
      ${elevation}
      padding: 0;
      overflow: hidden;
      width: 1120px;
      max-width: calc(100vw - 32px);
      height: 900px;
      max-height: calc(100dvh - 32px);
      background: var(--_surface);
      --_gutter: 20px;
      ${fullScreenOnPhone}
    }
    .title-bar {
      display: flex;
      align-items: center;
      justify-content: space-between;
      padding: calc(var(--_gutter) - 8px) calc(var(--_gutter) - 3px) 6px var(--_gutter);
      & h2 {
        font-size: 16px;
        font-weight: 500;
      }
      & button {
        width: 36px;
        padding: 0;
        border: 0;
      }
    }
    .content {
      flex: 1;
      overflow: auto;
      overscroll-behavior: contain;
      scrollbar-gutter: stable;
    }
    session-purge-manager {
      min-height: 100%;
      &::part(container) {
        padding: 4px var(--_gutter) 12px;
        background: none;
      }
      &::part(title) {
        display: none;
      }
    }
  `,
]

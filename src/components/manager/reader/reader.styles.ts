import { css } from 'lit'
import { fullScreenOnPhone } from '../../common/theme.ts'

export const readerStyles = css`
  .reader {
    width: 820px;
    max-width: calc(100vw - 48px);
    height: 860px;
    max-height: calc(100dvh - 64px);
    padding: 0;
    overflow: hidden;
    & .header {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 4px 8px;
      padding: 12px 20px 10px 12px;
      border-bottom: 1px solid var(--_border);
    }
    & .heading {
      flex: 1 1 140px;
      min-width: 0;
      & h3 {
        max-height: 44px;
        overflow: hidden;
      }
    }
    & .buttons {
      margin-inline-start: auto;
    }
    & .notes .note {
      margin: 8px 20px 0;
    }
    & .toasts {
      position: absolute;
      inset-inline: 12px;
    }
    ${fullScreenOnPhone}
  }
  .transcript {
    flex: 1;
    min-height: 0;
    padding: 12px 20px 24px;
    overflow: auto;
    overscroll-behavior: contain;
    outline-offset: -4px;
    & > button {
      display: flex;
      margin: 8px auto;
    }
  }
  .entry {
    margin-top: 8px;
    padding: 8px 12px;
    border-radius: 12px;
    &.person {
      background: var(--_hover);
    }
    &.hit {
      outline: 1px solid var(--_accent);
    }
    & .speaker b {
      margin-inline-end: 6px;
      color: var(--_text);
    }
    & .text {
      white-space: pre-wrap;
    }
    &.collapsible {
      margin-top: 2px;
      padding-block: 0;
      & .text {
        padding: 4px 0 8px;
        font: 12px/18px monospace;
      }
    }
    & summary {
      overflow: hidden;
      line-height: 26px;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    & .preview {
      margin-inline-start: 6px;
    }
    & [open] .preview {
      display: none;
    }
  }
`

import { css } from 'lit'
import { controlStyles, elevation, modalBox } from '../../common/theme.ts'

/** The rules that the manager and every feature share. */
export const sharedStyles = css`
  /* Controls and headings don't inherit these by default. */
  :where(:not(option)) {
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-align: inherit;
    word-spacing: inherit;
  }
  ${controlStyles}
  h4 {
    margin: 0;
  }
  :is(h3, b) {
    font-weight: 500;
  }
  :is(button, .button, select, input:not([type='checkbox'])) {
    min-height: 30px;
    padding: 0 12px;
    font-size: 13px;
    text-decoration: none;
    @media (pointer: coarse) {
      min-height: 44px;
    }
  }
  :is(select, input:not([type='checkbox'])) {
    min-width: 0;
    max-width: 100%;
    padding: 0 8px;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_surface);
    color: inherit;
    font-family: inherit;
  }
  input[type='checkbox'] {
    margin: 0;
    accent-color: var(--_accent);
  }
  input.days {
    width: 64px;
    &[aria-invalid='true'] {
      border-color: var(--_danger);
    }
  }
  ::placeholder {
    color: var(--_muted);
  }
  .quiet.quiet {
    padding: 0 8px;
    border-color: transparent;
    border-radius: 8px;
    white-space: nowrap;
  }
  .square.square {
    flex: none;
    width: 30px;
    padding: 0;
    color: var(--_muted);
  }
  button[aria-expanded] {
    gap: 6px;
    &::after {
      content: '';
      width: 5px;
      height: 5px;
      border: solid;
      border-width: 0 1px 1px 0;
      rotate: 45deg;
      translate: 0 -2px;
    }
    &[aria-expanded='true']::after {
      rotate: 225deg;
      translate: 0 1px;
    }
  }
  :is(.line, .buttons, .checkbox-label) {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  :is(.line, .buttons) {
    flex-wrap: wrap;
  }
  .line {
    justify-content: space-between;
  }
  .note {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 6px 14px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_surface);
    & > div {
      flex: 1 1 160px;
      min-width: 0;
      padding-block: 4px;
    }
    &.error {
      border-color: var(--_danger);
    }
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 12px;
    padding: 40px 16px;
    color: var(--_muted);
    text-align: center;
  }
  code {
    display: block;
    font-family: monospace;
    font-size: 12px;
  }
  mark {
    border-radius: 3px;
    background: #ffdf6b;
    color: #16181d;
  }
  summary {
    cursor: pointer;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 10px;
  }
  section.stack {
    margin-bottom: 12px;
  }
  .checkbox-label {
    min-height: 30px;
    padding: 0 8px;
    @media (pointer: coarse) {
      min-height: 44px;
      padding: 0 15px;
    }
  }
  .metadata {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 10px;
    min-height: 24px;
    & button.quiet {
      min-height: 24px;
      margin-inline: -6px;
      padding: 0 6px;
      font-size: 12px;
    }
  }
  .badge {
    padding: 0 6px;
    border: 1px solid var(--_border);
    border-radius: 6px;
  }
  .size {
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    text-align: end;
    white-space: nowrap;
  }
  .scroller {
    max-height: 280px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 12px;
    & li {
      padding: 6px 4px;
      content-visibility: auto;
      contain-intrinsic-size: auto 40px;
    }
    & .description {
      flex: 1;
    }
    &.lines li {
      display: flex;
      align-items: center;
      gap: 8px;
      padding-inline: 12px;
    }
  }
  .toasts {
    position: sticky;
    bottom: 12px;
    z-index: 2;
    display: grid;
    justify-items: center;
    gap: 8px;
    margin-top: auto;
    pointer-events: none;
  }
  .toast {
    max-width: min(100%, 640px);
    max-height: 40dvh;
    overflow: auto;
    box-shadow: var(--_shadow);
    pointer-events: auto;
    &.note > div {
      flex-basis: auto;
    }
    &.notice {
      flex-wrap: nowrap;
      padding-inline-end: 6px;
      & button {
        flex: none;
      }
    }
  }
  dialog {
    ${modalBox}
    ${elevation}
    background: var(--_backdrop);
    color: var(--_text);
    & h3 {
      font-size: 16px;
    }
    & .buttons {
      justify-content: end;
    }
  }
  .prompt {
    gap: 12px;
    width: 440px;
    padding: 22px 24px;
    overflow: auto;
    & .scroller {
      max-height: 168px;
    }
  }
`

/** A feature generates no box, so that its children take part in the manager's grid. */
export const featureStyles = [
  sharedStyles,
  css`
    :host {
      display: contents;
    }
  `,
]

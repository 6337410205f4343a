import { css } from 'lit'

/** Declarations. Each value is the embedder's if it has one, else DSH's, else a default for the page's colour scheme. */
export const themeTokens = css`
  --_text: var(--session-purge-text, var(--dsw-alias-label-primary, light-dark(#16181d, #f3f4f6)));
  --_muted: var(--session-purge-muted, var(--dsw-alias-label-secondary, light-dark(#565b63, #b9bec6)));
  --_surface: var(--session-purge-surface, var(--dsw-alias-bg-layer-2, light-dark(#fff, #2a2b2e)));
  --_border: var(--session-purge-border, var(--dsw-alias-border-l2, #8884));
  --_accent: var(--session-purge-accent, var(--dsw-alias-state-business-primary, light-dark(#2f62d9, #7aa7ff)));
  --_hover: var(--dsw-alias-interactive-bg-hover, #8882);
  --_shadow: var(--dsw-elevation-prominent, var(--dsw-shadow-lv3, 0 8px 32px #0003));
  /* DSH's own red is too faint for small text on a tinted row. */
  --_danger: var(
    --session-purge-danger,
    color-mix(in srgb, var(--dsw-alias-state-error-primary, light-dark(#e11919, #ff6b6b)) 62%, var(--_text))
  );
`

/** Declarations for an outermost box, which reset the text styles that it would inherit from the page. */
export const textReset = css`
  color: var(--_text);
  font: 14px/22px var(--session-purge-font, var(--dsw-font-family, system-ui, sans-serif));
  letter-spacing: normal;
  tab-size: 8;
  text-align: start;
  text-indent: 0;
  text-rendering: auto;
  text-shadow: none;
  text-transform: none;
  text-underline-offset: auto;
  white-space: normal;
  word-spacing: normal;
`

/** Declarations that truncate one line of text. */
export const ellipsis = css`
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
`

/** Declarations for an overlay. In DSH Desktop it must not drag the window. */
export const elevation = css`
  border: 1px solid var(--dsw-alias-border-inverted, var(--_border));
  box-shadow: var(--_shadow);
  -webkit-app-region: no-drag;
`

/** Declarations for a large dialog, to come after its size. */
export const fullScreenOnPhone = css`
  @media (max-width: 720px), (max-height: 520px) {
    --_gutter: 12px;
    width: 100vw;
    max-width: none;
    height: 100dvh;
    max-height: none;
    border: 0;
    border-radius: 0;
  }
`

/** Declarations for a modal `<dialog>`. It has no blur, which makes every frame slow without a GPU. */
export const modalBox = css`
  border-radius: var(--session-purge-radius, var(--dsw-radius-panel, 24px));
  pointer-events: auto;
  &[open] {
    display: flex;
    flex-direction: column;
  }
  &::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0006);
  }
`

/** Rules that all the elements use. */
export const controlStyles = css`
  * {
    box-sizing: border-box;
  }
  :is(h2, h3, p, ul) {
    margin: 0;
    padding: 0;
    list-style: none;
    font: inherit;
  }
  :focus-visible {
    outline: 2px solid var(--dsw-focus-ring-color, var(--_accent));
    outline-offset: 1px;
  }
  :is(button, .button) {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    min-height: 36px;
    padding: 0 16px;
    border: 1px solid var(--_border);
    border-radius: var(--dsw-radius-md, 18px);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
    &:hover {
      background: var(--_hover);
    }
    &[aria-disabled='true'] {
      opacity: 0.45;
      cursor: not-allowed;
    }
    @media (pointer: coarse) {
      min-width: 44px;
      min-height: 44px;
    }
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .muted {
    color: var(--_muted);
    font-size: 12px;
    line-height: 18px;
  }
  .danger.danger {
    color: var(--_danger);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`

/** Rules for an element whose host generates no box. */
export const contentsHostStyles = css`
  ${controlStyles}
  :host {
    ${themeTokens}
    display: contents;
  }
`

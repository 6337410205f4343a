import { css } from 'lit'
import { contentsHostStyles, elevation, modalBox, textReset } from '../common/theme.ts'

export const styles = [
  contentsHostStyles,
  css`
    dialog,
    [popover] {
      ${textReset}
      max-width: calc(100vw - 16px);
      ${elevation}
      background: var(--_surface);
      overflow-wrap: anywhere;
    }
    dialog {
      ${modalBox}
      width: var(--session-purge-width, 440px);
      max-height: calc(100dvh - 16px);
      padding: 0;
    }
    h2[id] {
      padding: 22px 24px 12px;
      font-size: 16px;
      font-weight: 500;
    }
    section > h3 {
      font-weight: 500;
    }
    .status {
      padding-inline: 24px;
      & :is(p, progress) {
        margin-bottom: 10px;
      }
    }
    .body {
      display: grid;
      grid-template-columns: 100%;
      /* Otherwise the scrollable lists would shrink to zero height. */
      grid-auto-rows: max-content;
      gap: 14px;
      padding: 2px 24px;
      overflow: auto;
      outline-offset: -2px;
    }
    .body :is(.subject, .titles, .problem) {
      padding: 10px 14px;
      border: 1px solid var(--_border);
      border-radius: 12px;
    }
    .subject .title {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 3;
      overflow: hidden;
      font-weight: 500;
    }
    .titles {
      max-height: 184px;
      overflow: auto;
      & li {
        content-visibility: auto;
        contain-intrinsic-size: auto 40px;
      }
      & li + li {
        margin-top: 6px;
      }
      & .title {
        display: block;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
    }
    .copies label {
      display: flex;
      align-items: center;
      gap: 10px;
      padding: 2px;
      cursor: pointer;
      & > span {
        display: grid;
        min-width: 0;
      }
      & input {
        flex: none;
        width: 16px;
        height: 16px;
        margin: 0;
        accent-color: var(--_danger);
      }
    }
    section > :is(* + .titles, .titles + *) {
      margin-top: 6px;
    }
    .amounts li,
    h3:has(.muted) {
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      gap: 12px;
      & .muted {
        flex: none;
        font-weight: 400;
      }
    }
    .amounts {
      color: var(--_muted);
    }
    code {
      display: block;
      color: var(--_muted);
      font-size: 12px;
      line-height: 18px;
    }
    progress {
      display: block;
      width: 100%;
      accent-color: var(--_accent);
    }
    .footer {
      display: flex;
      flex-wrap: wrap;
      justify-content: end;
      gap: 8px;
      padding: 20px 24px 24px;
    }
    button[part='delete'] {
      border-color: transparent;
      --_fill: var(--_danger);
      background: var(--_fill);
      /* Black or white, whichever has more contrast. They are equal at a luminance of 0.179. */
      --_luminance: clamp(0, (0.179 - y) * 10000, 1);
      color: color(
        from var(--_fill) xyz calc(var(--_luminance) * 0.9505) var(--_luminance) calc(var(--_luminance) * 1.089) / 1
      );
      &:hover {
        --_fill: color-mix(in srgb, var(--_danger) 85%, var(--_text));
        background: var(--_fill);
      }
    }
    [popover] {
      inset: 24px 0 auto;
      max-width: min(100vw - 16px, 640px);
      align-items: center;
      gap: 4px;
      padding: 10px 16px;
      border-color: var(--_border);
      border-radius: 12px;
      pointer-events: none;
      &:popover-open {
        display: flex;
      }
      &:has(button) {
        padding: 6px 6px 6px 16px;
        pointer-events: auto;
      }
      & > div {
        margin-inline-end: auto;
      }
      & button {
        flex: none;
        min-height: 30px;
        padding: 0 7px;
        border-color: transparent;
        border-radius: 8px;
      }
      /* The text gets a row of its own, so that the buttons don't squeeze it. */
      @media (max-width: 520px) {
        &:has(.action) {
          flex-wrap: wrap;
          justify-content: end;
          & > div {
            flex-basis: 100%;
            padding: 4px 10px 4px 0;
          }
        }
      }
      & :is([part='undo'], .action) {
        margin-inline-start: 8px;
        border-color: var(--_border);
        font-weight: 500;
      }
      /* Delays the notice, so that fast requests don't flash it. */
      &.pending {
        animation: 400ms step-end delay-show;
      }
    }
    kbd {
      font-family: inherit;
      @media (pointer: coarse) {
        display: none;
      }
    }
    @keyframes delay-show {
      from {
        opacity: 0;
      }
    }
    @media (prefers-reduced-motion: no-preference) {
      dialog[open],
      :popover-open {
        animation: slide-in 120ms ease-out;
      }
    }
    @keyframes slide-in {
      from {
        translate: 0 6px;
      }
    }
    @media (max-width: 400px), (max-height: 420px) {
      h2[id],
      .footer {
        padding: 12px 16px;
      }
      .status,
      .body {
        padding-inline: 16px;
      }
    }
  `,
]

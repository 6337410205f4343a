import { css } from 'lit'
import { ellipsis } from '../../common/theme.ts'

export const listStyles = css`
  .bulk {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 4px 8px;
    padding: 6px 0;
    border-bottom: 1px solid var(--_border);
    background: var(--_backdrop);
    /* Its width is independent of its text, so that selecting a row never wraps the bar. */
    & .count {
      flex: 1 1 0;
      min-width: 96px;
      line-height: 15px;
    }
  }
  .pager {
    display: flex;
    align-items: center;
  }
  .row {
    display: grid;
    grid-template-areas: 'select name size actions' 'select metadata size actions';
    grid-template-columns: auto minmax(0, 1fr) 76px minmax(256px, auto);
    align-items: center;
    gap: 0 4px;
    margin-top: 2px;
    padding: 4px 4px 4px 0;
    border-radius: 10px;
    &:is(:hover, :has(> .checkbox-label :checked)) {
      background: var(--_hover);
    }
    & > .checkbox-label {
      grid-area: select;
      align-self: stretch;
    }
    & > .metadata {
      grid-area: metadata;
    }
    & > .size {
      grid-area: size;
    }
    & > .detail {
      grid-column: 2 / -1;
      min-width: 0;
      margin-block: 4px;
      font-size: 13px;
    }
  }
  .row button:is(.name, .snippet) {
    justify-content: start;
    min-width: 0;
    min-height: 24px;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: none;
    &:hover bdi {
      text-decoration: underline;
    }
  }
  .row button.name {
    grid-area: name;
    font-size: 14px;
    font-weight: 500;
  }
  :is(.name, .snippet) > bdi,
  .origin {
    ${ellipsis}
  }
  .actions {
    display: flex;
    grid-area: actions;
    justify-content: end;
    & [aria-pressed='true'].quiet {
      border-color: var(--_border);
      background: var(--_hover);
    }
    & .more {
      display: flex;
      justify-content: end;
      min-width: 60px;
    }
  }
  .drawer {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
  }
  .snippets {
    display: grid;
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_border);
    & .snippet > span {
      flex: none;
      min-width: 72px;
      max-width: 45%;
    }
  }
  .subagents {
    margin-inline-start: 28px;
    padding-inline-start: 6px;
    border-inline-start: 2px solid var(--_border);
  }
  form,
  form label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .hint {
    padding-inline: 8px;
  }
  .bulk + .hint {
    padding-block: 6px 2px;
  }
  @container (max-width: 520px) {
    .bulk .buttons {
      flex: 1 0 auto;
      justify-content: end;
      max-width: 100%;
    }
    .bulk .count {
      min-width: 45%;
    }
    .row {
      grid-template-areas: 'select name name' 'select metadata metadata' 'select size actions';
      grid-template-columns: auto auto minmax(0, 1fr);
      & > .size {
        text-align: start;
      }
    }
    .snippets .snippet {
      flex-direction: column;
      align-items: start;
      gap: 0;
      margin-block: 2px;
      & > span {
        max-width: none;
      }
      & > bdi {
        max-height: 66px;
        white-space: normal;
      }
    }
    .subagents {
      margin-inline-start: 14px;
    }
  }
`

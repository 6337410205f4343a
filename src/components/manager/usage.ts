import { msg, str } from '@lit/localize'
import { css, html, nothing } from 'lit'
import { state } from 'lit/decorators.js'
import type { Usage } from '../../protocol/usage.ts'
import { renderFailure, renderPath } from '../text/failures.ts'
import { formatCount, formatSize, sumBy } from '../text/format.ts'
import { featureStyles } from './shared/controls.styles.ts'
import { renderButton } from './shared/controls.ts'
import { FeatureElement } from './shared/feature.ts'
import { getKindName, type WorkspaceNames } from './shared/labels.ts'

const MAX_NAMED_SHARES = 4

const styles = css`
  .usage {
    order: -1;
  }
  .headline {
    display: flex;
    align-items: center;
    gap: 0 8px;
    white-space: nowrap;
    & h3 {
      font-weight: 400;
    }
    & .total {
      font-weight: 600;
    }
    & .sessions {
      flex: 1;
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }
  .breakdown {
    gap: 14px;
    padding-top: 10px;
    &.collapsed {
      display: none;
    }
  }
  .bar {
    display: flex;
    gap: 2px;
    margin: 4px 0 6px;
    & span {
      min-width: 4px;
      height: 6px;
      border-radius: 3px;
    }
  }
  .legend li {
    display: flex;
    align-items: baseline;
    gap: 6px;
    padding-block: 1px;
    & bdi {
      flex: 1;
    }
    & span {
      font-variant-numeric: tabular-nums;
      white-space: nowrap;
    }
    &::before {
      content: '';
      flex: none;
      width: 8px;
      height: 8px;
      border-radius: 50%;
    }
  }
  .bar span,
  .legend li::before {
    background: var(--_swatch, var(--_accent));
    forced-color-adjust: none;
  }
  :is(.bar, .legend) > :nth-child(2) {
    --_swatch: #2fa58b;
  }
  :is(.bar, .legend) > :nth-child(3) {
    --_swatch: #e0a030;
  }
  :is(.bar, .legend) > :nth-child(4) {
    --_swatch: #a070e0;
  }
  :is(.bar, .legend) > :nth-child(5) {
    --_swatch: #8a8f98;
  }
  @container (min-width: 800px) {
    .usage {
      order: 0;
      padding: 16px 10px 0;
      border-top: 1px solid var(--_border);
    }
    .headline {
      display: block;
      & .total {
        font-size: 22px;
        line-height: 32px;
      }
      & button {
        display: none;
      }
    }
    .breakdown.collapsed {
      display: grid;
    }
  }
`

interface Share {
  name: string
  bytes: number
}

const sumBytes = (shares: Share[]) => sumBy(shares, ({ bytes }) => bytes)

/** Widths are set through the `style` property, as a strict CSP forbids the attribute. */
function renderShares(heading: string, allShares: Share[]) {
  const shares = [...Map.groupBy(allShares, ({ name }) => name)]
    .map(([name, parts]) => ({ name, bytes: sumBytes(parts) }))
    .filter(({ bytes }) => bytes > 0)
    .toSorted((a, b) => b.bytes - a.bytes)
  if (shares.length > MAX_NAMED_SHARES + 1)
    shares.push({ name: msg('Others'), bytes: sumBytes(shares.splice(MAX_NAMED_SHARES)) })
  if (shares.length === 0) return nothing
  return html`<div>
    <h4 class="muted">${heading}</h4>
    <div class="bar" aria-hidden="true">
      ${shares.map(({ bytes }) => html`<span .style=${`flex-grow: ${bytes}`}></span>`)}
    </div>
    <ul class="legend" aria-label=${heading}>
      ${shares.map(({ name, bytes }) => html`<li class="muted"><bdi>${name}</bdi> <span>${formatSize(bytes)}</span></li>`)}
    </ul>
  </div>`
}

function renderBreakdown({ byWorkspace, byKind, unread }: Usage, names: WorkspaceNames) {
  const getWorkspaceName = (workspaceId: string | null) => {
    const workspace = names.all.find(({ id }) => id === workspaceId)
    return workspace || workspaceId === null ? names.getName(workspace) : msg('Others')
  }
  const workspaces = byWorkspace.map(({ workspaceId, bytes }) => ({ name: getWorkspaceName(workspaceId), bytes }))
  const kinds = Object.entries(byKind).map(([kind, bytes = 0]) => ({ name: getKindName(kind), bytes }))
  return html`${renderShares(msg('By workspace'), workspaces)} ${renderShares(msg('By kind'), kinds)}
  ${
    unread.length > 0
      ? html`<p class="muted">${msg('Some of it could not be measured:')} ${renderPath(unread[0])}</p>`
      : nothing
  }`
}

function describeTotal({ totalBytes, unread }: Usage): string {
  return unread.length > 0 ? msg(str`At least ${formatSize(totalBytes)}`) : formatSize(totalBytes)
}

/** Disk use. It is beside the list or collapsed above it, so that its loading shifts no row. */
export class UsageElement extends FeatureElement {
  static override styles = [featureStyles, styles]

  /** Applies only to the narrow layout. The wide one always shows the breakdown. */
  @state() private isExpanded = false

  protected override renderContent() {
    const { sessions, workspaceNames } = this.context
    const { usage } = sessions
    const failure = sessions.getFailure('usage')
    const rows = sessions.rows?.filter(({ blank, archived }) => !blank || archived)
    const placeholder = failure ? msg('Not measured') : msg('Measuring…')
    const toggleExpanded = () => (this.isExpanded = !this.isExpanded)
    return html`<section class="usage" aria-label=${msg('Disk use')}>
      <div class="headline">
        <h3 class="muted">${msg('Disk use')}</h3>
        <p class="total">${usage ? describeTotal(usage) : placeholder}</p>
        <p class="muted sessions">${rows ? msg(str`${formatCount.sessions(rows.length)} in all`) : nothing}</p>
        ${renderButton(msg('Details'), toggleExpanded, { quiet: true, expanded: this.isExpanded, allowsDoubleClick: true })}
      </div>
      <div class="breakdown stack ${this.isExpanded ? '' : 'collapsed'}">
        ${usage ? renderBreakdown(usage, workspaceNames) : nothing}
        ${failure ? html`<p class="muted">${renderFailure(failure)}</p>` : nothing}
      </div>
    </section>`
  }
}

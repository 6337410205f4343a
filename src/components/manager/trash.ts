import { msg, str } from '@lit/localize'
import { html, nothing } from 'lit'
import { renderPath } from '../text/failures.ts'
import { formatCount, formatSize, sumBy } from '../text/format.ts'
import { featureStyles } from './shared/controls.styles.ts'
import { renderAlert, renderButton, renderNote } from './shared/controls.ts'
import { FeatureElement } from './shared/feature.ts'
import { isTrashed, type SessionStore } from './shared/session-store.ts'

export function renderUnreadableRules({ rules }: SessionStore) {
  if (!rules?.unreadable) return nothing
  const text = msg('The saved rules cannot be read. Nothing is moved or deleted until you save them again.')
  return renderAlert(html`${text} ${renderPath(rules.unreadable)}`)
}

/** The Trash view's banner. "Empty trash" ignores the filters, so its dialog lists every session. */
export class TrashElement extends FeatureElement {
  static override styles = featureStyles

  protected override renderContent() {
    const { sessions, actions } = this.context
    const rows = sessions.rows?.filter(isTrashed) ?? []
    const days = sessions.rules?.trashDays
    const bytes = sumBy(rows, (row) => sessions.getBytes(row) ?? 0)
    const text = html`${msg('Sessions in the trash are still on the disk, with all that they hold.')}
    ${days ? msg(str`Each is permanently deleted after ${formatCount.days(days)} here.`) : nothing}
    ${bytes > 0 ? msg(str`Emptying it frees at least ${formatSize(bytes)}.`) : nothing}`
    const options = { danger: true, disabled: rows.length === 0 }
    const emptyButton = renderButton(msg('Empty trash…'), () => actions.deleteSessions(rows), options)
    return html`${renderNote(text, emptyButton)} ${renderUnreadableRules(sessions)}`
  }
}

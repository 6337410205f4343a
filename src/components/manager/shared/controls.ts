import { msg } from '@lit/localize'
import { html, nothing, type TemplateResult } from 'lit'
import { live } from 'lit/directives/live.js'
import { icons } from '../../common/icons.ts'
import type { Failure } from '../../contract.ts'
import { describeStall, renderActionFailure, renderFailure } from '../../text/failures.ts'
import type { ManagerContext } from './feature.ts'
import type { MutationKey } from './mutations.ts'

interface ButtonOptions {
  /** Shown in place of the label. */
  icon?: TemplateResult
  /** The accessible name, if the label alone doesn't identify the row. */
  name?: string
  disabled?: boolean
  danger?: boolean
  /** Renders without a border. */
  quiet?: boolean
  /** Sets `aria-expanded`. */
  expanded?: boolean
  /** Sets `aria-pressed`. */
  pressed?: boolean
  /** By default the second click of a double click is ignored: another row may have moved under the pointer. */
  allowsDoubleClick?: boolean
}

/** Uses `aria-disabled`, because `disabled` would drop the focus. */
export const renderButton = (
  label: string,
  onClick: () => unknown,
  { icon, name, disabled = false, danger, quiet, expanded, pressed, allowsDoubleClick }: ButtonOptions = {},
) =>
  html`<button
    type="button"
    class="${icon ? 'square' : ''} ${icon || quiet ? 'quiet' : ''} ${danger ? 'danger' : ''}"
    title=${icon ? label : nothing}
    aria-label=${name ?? label}
    aria-disabled=${disabled}
    aria-expanded=${expanded ?? nothing}
    aria-pressed=${pressed ?? nothing}
    @click=${(event: MouseEvent) => disabled || (event.detail > 1 && !allowsDoubleClick) || onClick()}
  >
    ${icon ?? label}
  </button>`

export const getInputValue = (event: Event): string => (event.target as HTMLInputElement).value

export const renderCheckbox = (
  isChecked: boolean,
  onChange: (isChecked: boolean, event: MouseEvent) => void,
  { name, isMixed = false, disabled = false }: { name?: string; isMixed?: boolean; disabled?: boolean } = {},
) =>
  html`<input
    type="checkbox"
    aria-label=${name ?? nothing}
    ?disabled=${disabled}
    .checked=${live(isChecked)}
    .indeterminate=${live(isMixed)}
    @click=${(event: MouseEvent) => onChange((event.target as HTMLInputElement).checked, event)}
  />`

/** Not `type="number"`, whose `value` is empty for text that it can't parse. */
export const renderDaysInput = (value: string, isValid: boolean, onInput: (value: string) => void, name?: string) =>
  html`<input
    class="days"
    inputmode="numeric"
    autocomplete="off"
    aria-label=${name ?? nothing}
    aria-invalid=${!isValid}
    .value=${live(value)}
    @input=${(event: Event) => onInput(getInputValue(event))}
  />`

export const renderNote = (content: unknown, action: unknown = nothing) =>
  html`<div class="note">
    <div>${content}</div>
    ${action}
  </div>`

export const renderAlert = (content: unknown, action: unknown = nothing) =>
  html`<div class="note error">
    <div role="alert">${content}</div>
    ${action}
  </div>`

export const renderEmptyState = (content: unknown) => html`<p class="empty" role="status">${content}</p>`

export const renderRefreshButton = ({ sessions }: ManagerContext) =>
  renderButton(msg('Refresh'), () => sessions.reload(), { icon: icons.refresh })

export const renderRetryButton = ({ sessions }: ManagerContext) => renderButton(msg('Retry'), () => sessions.reload())

export const renderLoadFailure = (failure: Failure, context: ManagerContext) =>
  renderAlert(renderFailure(failure), renderRetryButton(context))

/** Renders nothing unless the last mutation of `key` failed. */
export function renderMutationFailure(key: MutationKey, { mutations }: ManagerContext) {
  const failure = mutations.getFailure(key)
  return failure ? renderAlert(renderActionFailure(failure)) : nothing
}

/** A confirmation dialog. Render it while the host's `ModalController` is open. */
export const renderPrompt = (heading: string, body: unknown, onCancel: () => void, confirmButton: unknown) =>
  html`<dialog class="prompt" role="alertdialog" aria-label=${heading}>
    <h3>${heading}</h3>
    ${body}
    <div class="buttons">${renderButton(msg('Cancel'), onCancel)} ${confirmButton}</div>
  </dialog>`

/** The live region is always rendered, because a screen reader may miss one that is inserted with its text. */
export function renderToasts({ api, mutations }: ManagerContext) {
  const { notice } = mutations
  return html`<div class="toasts">
    ${api.isStalled ? html`<p class="stall-alert toast note error" role="alert">${describeStall()}</p>` : nothing}
    <div class="notice ${notice ? 'toast note' : 'visually-hidden'} ${notice?.isError ? 'error' : ''}">
      <div role="status">${notice?.renderText()}</div>
      ${notice?.action ? renderButton(notice.action.getLabel(), notice.action.run) : nothing}
      ${notice ? renderButton(msg('Dismiss'), () => mutations.showNotice(undefined), { icon: icons.close }) : nothing}
    </div>
  </div>`
}

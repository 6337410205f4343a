import { msg } from '@lit/localize'
import { html, nothing } from 'lit'
import type { Fault } from '../../protocol/receipt.ts'
import type { Failure, FailureCode } from '../contract.ts'

const describeVersionMismatch = () => msg('This page and the plugin do not match. Reload the page and try again.')

const MESSAGES: Record<FailureCode, () => string> = {
  unreachable: () => msg('DSH did not answer. Check that it is running, then try again.'),
  'bad-reply': () => msg('Something other than the plugin answered. Check that it is enabled, then try again.'),
  'archive-failed': () => msg('DSH could not archive it. It said:'),
  unauthorized: () => msg('You are signed out of DSH. Sign in again, then retry.'),
  forbidden: () => msg('DSH does not accept this from here. Open DSH as its owner, at an address that it trusts.'),
  'invalid-json': describeVersionMismatch,
  'not-found': describeVersionMismatch,
  'method-not-allowed': describeVersionMismatch,
  'unsupported-media-type': describeVersionMismatch,
  'invalid-field': () => msg('A session id or another value is not valid. Reload the page and try again.'),
  'payload-too-large': () => msg('That is too many sessions at once. Choose fewer and try again.'),
  'invalid-config': () => msg("The plugin's configuration is not valid. Correct it, then restart DSH."),
  'session-not-found': () => msg('That session no longer exists.'),
  'session-active': () => msg('It has work running. Stop that work, or wait for it to end.'),
  'session-changed': () => msg('It was used, renamed or restored in the meantime, so it was kept.'),
  'session-kept': () => msg('It or one of its subagents is kept. Move it again, and confirm that this ends Keep.'),
  'session-locked': () => msg('Another DSH has this session open. Quit that one and try again.'),
  'restart-required': () => msg('DSH cannot let go of this session. Restart DSH, then delete it without opening it.'),
  'unsupported-backend': () =>
    msg('DSH keeps this session in a database that does not allow deleting. Archive it instead.'),
  'unsupported-host': () => msg('This cannot be done safely on your version of DSH. Check for a plugin update.'),
  'storage-unreadable': () => msg("Some of DSH's files cannot be read, so nothing was changed. Check them and retry."),
  'linked-folder': () => msg("It is stored behind a link, outside DSH's folders. Move it back, then try again."),
  'commit-failed': () =>
    msg(
      'A file could not be moved or written, so this was not done. Close what is using it, check the disk, and retry.',
    ),
  partial: () => msg('The session is deleted, but some of its data is left. Try again, or restart DSH to finish.'),
  'not-archived': () => msg('It was restored in the meantime, so it was kept. To delete it, use the All view.'),
  'stale-registry': () => msg('Something else has changed the list of archived sessions. Restart DSH and try again.'),
  'workspace-in-use': () => msg('The workspace still has sessions, so it stays in DSH.'),
  'unknown-preset': () => msg('That preset no longer exists. Choose another.'),
  'broken-preset': () => msg('That preset fails to load. Choose another.'),
  cancelled: () => msg('You stopped before it was reached, so it was kept.'),
  internal: () => msg("Something went wrong. Try again; if it persists, see DSH's terminal output."),
}

/** A newer host may send a code that this page doesn't know. */
export const describeFailure = ({ code }: Pick<Failure, 'code'>): string =>
  (Object.hasOwn(MESSAGES, code) ? MESSAGES[code] : MESSAGES.internal)()

export const renderPath = ({ path, errno }: Partial<Fault> = {}) =>
  path || errno ? html`<code>${[errno, path].filter(Boolean).join(' ')}</code>` : nothing

/** For `archive-failed`, the only detail is the message that the page's `archive` callback threw. */
export const renderFailure = (failure: Failure) =>
  html`${describeFailure(failure)}
  ${failure.code === 'archive-failed' ? html`<code>${failure.message}</code>` : renderPath(failure)}`

/** For a mutation, which "try again" might execute twice. */
export const renderActionFailure = (failure: Failure) =>
  failure.code === 'unreachable' || failure.code === 'bad-reply'
    ? msg("DSH's answer did not arrive, so this may have been done. Check the list before you try again.")
    : renderFailure(failure)

export const describeStall = (): string => msg("DSH isn't answering. Still waiting for it…")

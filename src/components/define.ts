import { ConfirmElement } from './confirm/confirm.ts'
import { LeftoversElement } from './manager/leftovers.ts'
import { ListElement } from './manager/list/list.ts'
import { ManagerElement } from './manager/manager.ts'
import { ReaderElement } from './manager/reader/reader.ts'
import { RulesElement } from './manager/rules.ts'
import { SearchElement } from './manager/search/search.ts'
import { TrashElement } from './manager/trash.ts'
import { UsageElement } from './manager/usage.ts'
import { WorkspaceElement } from './manager/workspace.ts'
import { MenuElement } from './menu/menu.ts'
import { TrashNoticeElement } from './trash-notice/trash-notice.ts'
import { WindowElement } from './window/window.ts'

/** Registers the tags. A tag that another copy of this module has defined keeps that copy's class. */
export function defineElements(): void {
  const elements = {
    'session-purge-menu': MenuElement,
    'session-purge-confirm': ConfirmElement,
    'session-purge-manager': ManagerElement,
    'session-purge-window': WindowElement,
    // The tags below are not public API.
    'session-purge-trash-notice': TrashNoticeElement,
    'session-purge-manager-leftovers': LeftoversElement,
    'session-purge-manager-list': ListElement,
    'session-purge-manager-reader': ReaderElement,
    'session-purge-manager-rules': RulesElement,
    'session-purge-manager-search': SearchElement,
    'session-purge-manager-trash': TrashElement,
    'session-purge-manager-usage': UsageElement,
    'session-purge-manager-workspace': WorkspaceElement,
  }
  for (const [tag, element] of Object.entries(elements)) {
    if (!customElements.get(tag)) customElements.define(tag, element)
  }
}

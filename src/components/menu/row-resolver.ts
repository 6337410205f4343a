import type { ReactiveController, ReactiveControllerHost } from 'lit'
import type { Workspace } from '../../protocol/results.ts'
import { getComposedPath } from '../common/dom.ts'
import type { SessionPurgeMenu } from '../contract.ts'

/** A row, its menu, and either its `sessionId` or its `workspace`. */
export interface RowMatch {
  menu: SessionPurgeMenu
  row: Element
  sessionId?: string
  workspace?: Workspace
}

const connectedMenus = new Set<SessionPurgeMenu>()

function matchRow(menu: SessionPurgeMenu, path: EventTarget[]): RowMatch | undefined {
  for (const row of path.filter((target) => target instanceof Element)) {
    const sessionId = menu.resolve(row)
    if (sessionId) return { menu, row, sessionId }
    const workspace = menu.manager && menu.resolveWorkspace?.(row)
    if (workspace) return { menu, row, workspace }
  }
  return undefined
}

/** The index in `path` of the nearest ancestor that the event's target shares with the menu. */
function getDistance({ menu }: RowMatch, path: EventTarget[]): number {
  const ancestors = new Set<EventTarget>(getComposedPath(menu))
  return path.findIndex((target) => ancestors.has(target))
}

const isAfter = (node: Node, other: Node) =>
  Boolean(other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING)

/** Assigns a row to one menu when the page has several, since each may open a differently configured dialog. */
export class RowResolver implements ReactiveController {
  readonly #menu: SessionPurgeMenu

  constructor(menu: SessionPurgeMenu & ReactiveControllerHost) {
    this.#menu = menu
    menu.addController(this)
  }

  hostConnected(): void {
    connectedMenus.add(this.#menu)
  }

  hostDisconnected(): void {
    connectedMenus.delete(this.#menu)
  }

  /**
   * Returns the row in `path` if this menu is the nearest that resolves it. In a tie, the first menu after the row
   * wins.
   */
  resolveRow(path: EventTarget[]): RowMatch | undefined {
    const matches = [...connectedMenus].flatMap((menu) => matchRow(menu, path) ?? [])
    const minDistance = Math.min(...matches.map((match) => getDistance(match, path)))
    const nearest = matches
      .filter((match) => getDistance(match, path) === minDistance)
      .toSorted((a, b) => (isAfter(a.menu, b.menu) ? 1 : -1))
    const winner = nearest.find(({ menu, row }) => isAfter(menu, row)) ?? nearest.at(-1)
    return winner?.menu === this.#menu ? winner : undefined
  }
}

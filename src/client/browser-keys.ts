import { MAX_ID_LENGTH } from '../protocol/limits.ts'

/** Each is followed by a session's id. */
const PREFIXES = [
  'dsh.conversation.chat.',
  'dsh.user-questions.drafts.v1.',
  'dsh.sidebar-right.v1.',
  'dsh.sidebar-browser.v1.',
  'dsh.schedule.task-tab.v1.',
]
/** Shared settings have this prefix too, but only a session's key holds a draft. */
const DRAFT_PREFIX = 'dsh.conversation.'
const TERMINAL_KEY = /^dsh\.terminal\.binding\.v1\.\[("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"),/
/** An unknown store, keyed by an id that can only be a session's. */
const OTHER_KEY = /^dsh\.(?!terminal\.close\.).+\.(session-[0-9a-f-]{36})$/

/** The sessions whose key this might be. There are two if an id with a dot in it makes the key ambiguous. */
export function getKeyOwners(key: string, value: string): string[] {
  const prefixes = value.includes('"draft"') ? [...PREFIXES, DRAFT_PREFIX] : PREFIXES
  const owners = prefixes.filter((prefix) => key.startsWith(prefix)).map((prefix) => key.slice(prefix.length))
  const terminal = TERMINAL_KEY.exec(key)?.[1]
  const other = owners.length === 0 && OTHER_KEY.exec(key)?.[1]
  if (terminal) owners.push(JSON.parse(terminal))
  else if (other) owners.push(other)
  return owners.filter((id) => id.length > 0 && id.length <= MAX_ID_LENGTH)
}

/** DSH's per-session keys in localStorage, each with its possible owners. */
export const listSessionKeys = (): [key: string, owners: string[]][] =>
  Object.entries<string>(localStorage)
    .map(([key, value]): [string, string[]] => [key, getKeyOwners(key, value)])
    .filter(([, owners]) => owners.length > 0)

/** Removes a key if none of its possible owners exists, and this home is known to have had one of them. */
export function removeSessionKeys(gone: ReadonlySet<string>, seenInHome: ReadonlySet<string>): void {
  for (const [key, owners] of listSessionKeys()) {
    if (owners.every((id) => gone.has(id)) && owners.some((id) => seenInHome.has(id))) localStorage.removeItem(key)
  }
}

import { createHash } from 'node:crypto'
import { join } from 'node:path'
import type { Header } from '../log/format.ts'
import { statPath } from '../util/files.ts'

/** The paths of one DSH. Reading a member throws a `RequestError` if DSH uses an unsupported backend for it. */
export interface Paths {
  readonly home: string
  /** The profile whose root `sessions` is. A running DSH may not reveal it. */
  readonly profile?: string
  readonly sessions: string
  readonly storages: string
  readonly attachments: string
  readonly attachmentCache: string
  /** This process's temp directory. `TempDirectory` adds those that the instance records name. */
  readonly temp: string
  /** Only if spill files are set to go somewhere other than the temp directory. */
  readonly spill: string | undefined
  /** Only if the search index is set to be a file. */
  readonly searchIndex: string | undefined
  /** The trace kinds whose location only a running DSH knows. A purge leaves them pending for its next start. */
  readonly unreachedKinds?: readonly string[]
}

/** The plugin's own directory in the sessions root. */
export const QUARANTINE_DIRECTORY = '.session-purge'
/** The plugin's own directory in the home, for marks and rules. */
export const PLUGIN_DIRECTORY = 'session-purge'
/** The plugin's own files in a session's directory. */
export const MANIFEST_NAME = 'purge-manifest.json'
export const MOVE_MARKER_NAME = 'purge-moving-from'
export const OWN_FILE_NAMES = [MANIFEST_NAME, MOVE_MARKER_NAME]
export const DATABASE_DIRECTORY = '.segments'

const MAX_SLUG_LENGTH = 251

export const hashSha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

const escapeCodeUnit = (unit: string) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`

/** The name that DSH gives a session's directory. It is always one path segment. */
export const encodeId = (id: string): string =>
  id.replace(id === '.' || id === '..' ? /\./g : /[^\w.-]/g, escapeCodeUnit)

/** The id whose directory has exactly this name, if there is one. */
export function decodeId(name: string): string | undefined {
  const id = name.replace(/~([0-9A-F]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
  return encodeId(id) === name ? id : undefined
}

/** The SQLite backend leaves this record for each session that it imported, even once it is switched off. */
export const isInDatabase = (sessionsRoot: string, id: string): boolean =>
  statPath(join(sessionsRoot, DATABASE_DIRECTORY, `${hashSha256(id)}.json`)) !== undefined

function getProjectDirectoryName(cwd: string | undefined): string {
  if (cwd === undefined) return '_no-cwd'
  // The leading hyphen keeps a project named "." from being escaped as an id would be.
  const slug = encodeId(`-${cwd.replace(/[/\\:]+/g, '-')}`).replace(/^-+/, '')
  return `--${slug.slice(0, MAX_SLUG_LENGTH) || 'root'}--`
}

/** The only directory in which DSH accepts a log with this header. */
export const getExpectedDirectory = (sessionsRoot: string, { id, cwd }: Pick<Header, 'id' | 'cwd'>): string =>
  join(sessionsRoot, getProjectDirectoryName(cwd), encodeId(id))

export const getEarlyLogName = (isCompressed: boolean): string => `session.jsonl${isCompressed ? '.zstd' : ''}`

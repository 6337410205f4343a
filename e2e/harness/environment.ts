import { mkdir } from 'node:fs/promises'
import { delimiter, dirname, join, parse } from 'node:path'

export const CHECKOUT = join(import.meta.dirname, '..', '..')

/** The Node that runs DSH and the command line. The tests themselves stay on the Node that started them. */
export const RUNTIME_NODE = process.env.RUNTIME_NODE ?? process.execPath

/** The user's keys, settings and directories. A name may have any case on Windows, where PATH is usually `Path`. */
const NOT_INHERITED = /^(DSH_|DEEPSEEK_|XDG_|npm_|PNPM_HOME$|PATH$)/i

/** Where programs look for the user's directories. Every system gets all of them, so that one set of tests covers it. */
function getUserDirectories(root: string) {
  const tmp = join(root, 'tmp')
  return {
    HOME: root,
    USERPROFILE: root,
    APPDATA: join(root, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(root, 'AppData', 'Local'),
    TMPDIR: tmp,
    TEMP: tmp,
    TMP: tmp,
  }
}

export async function makeUserDirectories(root: string): Promise<void> {
  for (const directory of Object.values(getUserDirectories(root))) await mkdir(directory, { recursive: true })
}

/** An environment that isolates a program from the user's home, keys and settings. `root` is its home directory. */
export function createIsolatedEnv(dshHome: string, root = dirname(dshHome)): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))
  const drive = parse(root).root.slice(0, -1)
  return {
    ...Object.fromEntries(inherited),
    ...getUserDirectories(root),
    // Left out, these two would be filled in with the real ones on Windows.
    HOMEDRIVE: drive,
    HOMEPATH: root.slice(drive.length),
    // This Node comes before the user's PATH, because a version manager's shim needs the real home.
    PATH: [join(CHECKOUT, 'node_modules', '.bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
    DSH_HOME: dshHome,
  }
}

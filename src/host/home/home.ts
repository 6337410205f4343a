import { Attachments } from './attachments.ts'
import { Catalog } from './catalog.ts'
import { DigestCache } from './digest-cache.ts'
import { OtherRoots } from './instances/other-sessions.ts'
import { Registration } from './instances/registration.ts'
import type { Paths } from './layout.ts'
import { RowFiles } from './stores/row-files.ts'

/** Access to DSH's files. Opening does no I/O, and nothing here needs a running DSH. */
export function openHome(paths: Paths) {
  return {
    paths,
    catalog: new Catalog(paths),
    otherRoots: new OtherRoots(paths),
    registration: new Registration(paths),
    digests: new DigestCache(),
    rowFiles: new RowFiles(paths),
    attachments: new Attachments(paths),
  }
}

export type Home = ReturnType<typeof openHome>

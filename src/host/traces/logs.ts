// The traces of the session itself: its directory, its subagents' directories, and its instance in DSH's memory.
import { readDirectoryContents, readHeader } from '../home/session-files.ts'
import type { Header } from '../log/format.ts'
import { StepError } from '../util/errors.ts'
import { removePath, statPath } from '../util/files.ts'
import { yieldIfDue } from '../util/scheduling.ts'
import { eraseEach, type Finding, type Subject, type Trace, type TraceContext } from './trace.ts'

interface LogFinding extends Finding {
  files: string[]
}

function findLogFiles({ id: sessionId, directory, getContents, moved }: Subject): LogFinding[] {
  if (!directory) return []
  const { paths: files, bytes, linkTargets } = getContents?.() ?? readDirectoryContents(directory)
  const findings: LogFinding[] = linkTargets.map((path) => {
    return { sessionId, key: path, bytes: 0, paths: [path], files: [], kept: { reason: 'outside-dsh' } }
  })
  if (files.length > 0) {
    findings.push({ sessionId, key: directory, bytes, paths: [moved?.from?.path ?? directory], files })
  }
  return findings
}

/** Everything in the directories of the selected subjects. A link is unlinked, and its target is kept. */
const createDirectoryTrace = (kind: string, isSelected: (subject: Subject) => boolean): Trace<LogFinding> => ({
  kind,
  stage: 'log',
  async find({ subjects }) {
    const findings: LogFinding[] = []
    for (const subject of subjects.filter(isSelected)) {
      findings.push(...findLogFiles(subject))
      await yieldIfDue()
    }
    return findings
  },
  erase: (findings) => eraseEach(findings, ({ files }) => Promise.all(files.map(removePath))),
})

export const createLogTrace = ({ home }: TraceContext): Trace<LogFinding> => ({
  ...createDirectoryTrace('log', ({ isDeletedWithParent }) => !isDeletedWithParent),
  listCoveredPaths: () => [home.paths.sessions],
})

export const createSubagentsTrace = () =>
  createDirectoryTrace('subagents', ({ isDeletedWithParent }) => isDeletedWithParent === true)

/**
 * A session directory that exists again after the commit. Only another commit may remove it, so `erase` always fails.
 */
export const createRecreatedLogsTrace = (): Trace => ({
  kind: 'log',
  stage: 'after-stores',

  find: async ({ subjects, families }) =>
    subjects.flatMap((subject) => {
      if (!subject.moved) return []
      const candidatePaths = [subject.moved.from ?? [], families.getMember(subject.id).directories]
        .flat()
        .map(({ path }) => path)
      return [...new Set(candidatePaths)]
        .filter((path) => statPath(path) && mayBeSameSession(subject, readHeader(path)))
        .map((path) => ({ sessionId: subject.id, key: path, bytes: 0, paths: [path] }))
    }),

  erase: (findings) =>
    eraseEach(findings, ({ key }) => {
      throw new StepError('The session is still there, or DSH has brought it back.', key)
    }),
})

/** Only two known and different creation times prove that a new session has the id. */
const mayBeSameSession = ({ createdAt }: Subject, header: Header | undefined): boolean =>
  createdAt === undefined || header === undefined || header.createdAt === createdAt

/** The session in DSH's memory. The commit releases it, so finding it afterwards is a failure. */
export const createLiveTrace = ({ stores }: TraceContext): Trace => ({
  kind: 'live',
  stage: 'after-stores',

  find: async ({ subjects }) =>
    subjects.flatMap((subject) => {
      const session = subject.moved ? stores.sessions.get(subject.id) : subject.session
      return session && mayBeSameSession(subject, session.header)
        ? { sessionId: subject.id, key: 'session', bytes: 0 }
        : []
    }),

  erase: () => Promise.reject(new StepError('DSH has opened the session again.')),
})

import { type OfflineHome, resolveTypedPath } from '../../host/offline.ts'
import type { Diagnosis, DoctorFinding, MoveResult, UncheckedLog } from '../../protocol/home.ts'
import { confirmAndLockHome, type ConfirmationOptions } from '../confirmation.ts'
import { createProgressReporter } from '../output/terminal.ts'
import { formatCount, formatError, formatTitle, joinParagraphs, toSingleLine } from '../output/text.ts'
import { type CommandReply, EXIT, type ExitCode } from '../reply.ts'

export interface DoctorOptions extends ConfirmationOptions {
  moveTo?: string
}

const EFFECTS = { dsh: 'Stops DSH', session: "Won't open" }
const STRUCTURE_ONLY_WARNING =
  "This DSH's own reader could not be asked, so logs were checked for their structure only."

const describeProblem = (finding: DoctorFinding): string[] =>
  [
    `${EFFECTS[finding.stops]}: ${finding.path}`,
    ...(finding.title === undefined ? [] : [`  Session: ${formatTitle(finding)}`]),
    `  ${finding.problem}`,
  ].map(toSingleLine)

const describeFinding = (finding: DoctorFinding): string[] => [
  ...describeProblem(finding),
  `  ${toSingleLine(finding.remedy)}`,
]

const describeMove = ({ from, to, fault: error }: MoveResult): string[] =>
  (error ? [`Not moved: ${from}`, `  ${formatError(error)}`] : [`Moved ${from}`, `   to ${to}`]).map(toSingleLine)

const listMovablePaths = ({ findings }: Diagnosis) => [...new Set(findings.flatMap(({ move }) => move ?? []))]

const describeUnchecked = ({ path, message }: UncheckedLog): string[] =>
  [`Not checked, and left as it is: ${path}`, `  ${message}`].map(toSingleLine)

function getExitCode({ findings, unchecked }: Diagnosis, moved: MoveResult[]): ExitCode {
  if (moved.some(({ fault }) => fault)) return EXIT.partial
  if (findings.length > 0) return EXIT.damaged
  return unchecked.length > 0 ? EXIT.partial : EXIT.done
}

function buildReply(home: OfflineHome, diagnosis: Diagnosis, moved: MoveResult[]): CommandReply {
  const { findings, unchecked, sessions, askedDsh } = diagnosis
  const movableCount = listMovablePaths(diagnosis).length
  const problemSummary = findings.length > 0 ? formatCount(findings.length, 'problem') : 'no problem'
  const movableSummary = findings.length === 1 ? 'it' : `${movableCount} of them`
  const unreached = home.unreached.filter(({ kinds }) => kinds.includes('workspace'))
  return {
    exitCode: getExitCode(diagnosis, moved),
    result: { ...diagnosis, moved },
    lines: joinParagraphs(
      moved.flatMap(describeMove),
      ...findings.map(describeFinding),
      ...unchecked.map(describeUnchecked),
      [
        `Checked ${formatCount(sessions - unchecked.length, 'session')} in ${toSingleLine(home.path)}, and found ${problemSummary}.`,
        ...(unchecked.length > 0 ? [`Could not check ${formatCount(unchecked.length, 'session')}.`] : []),
        ...(movableCount > 0
          ? [`"doctor --move-to FOLDER" moves ${movableSummary} out of the home, and deletes nothing.`]
          : []),
      ],
    ),
    warnings: [
      ...(askedDsh || sessions === 0 ? [] : [STRUCTURE_ONLY_WARNING]),
      ...unreached.map(({ reason }) => reason),
    ],
  }
}

export async function runDoctor(home: OfflineHome, options: DoctorOptions): Promise<CommandReply> {
  const { doctor } = home
  const destination = options.moveTo === undefined ? undefined : resolveTypedPath(options.moveTo)
  if (destination) doctor.assertOutsideHome(destination)
  const diagnose = () => doctor.diagnose(createProgressReporter('Checking'))
  const diagnosis = await diagnose()
  const shownPaths = listMovablePaths(diagnosis)
  if (!destination || shownPaths.length === 0) return buildReply(home, diagnosis, [])
  doctor.assertConfigurationReadable()

  const preview = diagnosis.findings.filter(({ move }) => move).flatMap(describeProblem)
  await confirmAndLockHome(
    home,
    options,
    preview,
    `Move ${shownPaths.length === 1 ? 'it' : 'them'} to ${toSingleLine(destination)}?`,
  )
  // A log may have been repaired while the prompt was open.
  const stillDamaged = options.yes ? shownPaths : listMovablePaths(await diagnose())
  const sources = shownPaths.filter((path) => stillDamaged.includes(path))
  const moved = await doctor.moveOut(sources, destination)
  return buildReply(home, await diagnose(), moved)
}

import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { name, version } from '../../package.json'
import { type OfflineHome, openOfflineHome } from '../host/offline.ts'
import { runDelete } from './commands/delete.ts'
import { runDoctor } from './commands/doctor.ts'
import { runList } from './commands/list.ts'
import { runSearch } from './commands/search.ts'
import { runShow } from './commands/show.ts'
import { runSweep } from './commands/sweep.ts'
import { runUsage } from './commands/usage.ts'
import { ignoreBrokenPipe, printToStderr, printToStdout } from './output/terminal.ts'
import { toSafeJson } from './output/text.ts'
import { type CommandReply, EXIT, printErrorReply, printReply } from './reply.ts'

interface GlobalOptions {
  home?: string
  asProfile?: string
  patch?: string[]
  json?: boolean
}

const EXIT_CODES_HELP = `
Exit codes:
  0 done   1 refused, nothing changed   2 misuse   3 partly done
  4 "doctor" found something`

const formatExamples = (...lines: string[]) => ['', 'Examples:', ...lines.map((line) => `  ${name} ${line}`)].join('\n')

/** An unset shell variable expands to '', which must not resolve to the current or the default directory. */
function parsePath(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It must be a path.')
  return value
}

function parseDayCount(value: string): number {
  if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError('It must be a whole number of days, from 1.')
  return Number(value)
}

const addFilterOptions = (command: Command) =>
  command
    .option('--unused-days <days>', 'only sessions not used in that many days', parseDayCount)
    .option('--workspace <folder>', 'only sessions of that project folder', parsePath)
    .option('--archived', 'only archived sessions, with those in the trash')

const addYesOption = (command: Command) => command.option('-y, --yes', 'go ahead without asking')

function createProgram(): Command {
  const program = new Command(name)
    .description("Lists, searches, deletes and rescues DeepSeek Harness's sessions, without starting DSH.")
    .version(version)
    .option('--home <folder>', "DSH's home (default: $DSH_HOME, or ~/.dsh)", parsePath)
    .option('--patch <file>', 'a patch that you start DSH with; repeatable', (file, files: string[] = []) => [
      ...files,
      parsePath(file),
    ])
    // Not --profile, which `dsh plugin … exec` would take for its own.
    .option('--as-profile <name>', 'whose sessions, if the profiles keep them apart')
    .option('--json', 'print one JSON object')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (message) => printToStderr([message.trimEnd()]) })
    .showHelpAfterError('Add --help for examples.')
    .exitOverride()
    .addHelpText('after', formatExamples('doctor', 'list --archived', 'search "old password"', 'delete 3f2a9c1b'))
    .addHelpText('after', EXIT_CODES_HELP)

  const addCommand = (commandName: string, description: string) => program.command(commandName).description(description)
  const runCommand = async (command: (home: OfflineHome) => Promise<CommandReply>) => {
    const { home: directory, asProfile: profile, patch: patchFiles, json } = program.opts<GlobalOptions>()
    printReply(await command(openOfflineHome({ directory, profile, patchFiles })), json === true)
  }

  addYesOption(addCommand('doctor', 'name each file that stops DSH from starting, or a session from opening'))
    .option('--move-to <folder>', 'move the damaged logs there; nothing is deleted', parsePath)
    .addHelpText('after', formatExamples('doctor', 'doctor --move-to ~/dsh-damaged'))
    .action((options) => runCommand((home) => runDoctor(home, options)))

  addFilterOptions(addCommand('list', 'list sessions, newest first'))
    .addHelpText('after', formatExamples('list', 'list --workspace . --unused-days 30 --json'))
    .action((options) => runCommand((home) => runList(home, options)))

  addCommand('search', 'find the sessions in which something was said')
    .argument('<text>', 'plain text in any letter case, or - to read it from standard input')
    .addHelpText('after', formatExamples('search "old password"', 'search - < leaked-key.txt'))
    .action((text) => runCommand((home) => runSearch(home, text)))

  addCommand('show', 'print a conversation as Markdown')
    .argument('<id>', 'as "list" shows it')
    .addHelpText('after', formatExamples('show 3f2a9c1b > conversation.md'))
    .action((id) => runCommand((home) => runShow(home, id)))

  addCommand('usage', 'show what the sessions take on the disk')
    .addHelpText('after', formatExamples('usage', 'usage --json'))
    .action(() => runCommand(runUsage))

  addYesOption(addFilterOptions(addCommand('delete', 'delete sessions for good, with their subagents and files')))
    .argument('[ids...]', 'as "list" shows them')
    .addHelpText(
      'after',
      '\nFilters skip sessions that are kept, pinned, scheduled, lately restored or unreadable. Ids skip nothing.',
    )
    .addHelpText('after', formatExamples('delete 3f2a9c1b', 'delete --archived --unused-days 90 --yes'))
    .action((ids, options) => runCommand((home) => runDelete(home, ids, options)))

  addYesOption(addCommand('sweep', 'clear what deleted sessions left behind, and finish interrupted deletes'))
    .addHelpText('after', formatExamples('sweep', 'sweep --yes --json'))
    .action((options) => runCommand((home) => runSweep(home, options)))

  return program
}

export async function runProgram(argv: string[]): Promise<void> {
  ignoreBrokenPipe()
  const program = createProgram()
  try {
    await program.parseAsync(argv)
  } catch (error) {
    const isJson = program.opts<GlobalOptions>().json === true
    if (!(error instanceof CommanderError)) return printErrorReply(error, isJson)
    if (error.exitCode === 0) return // --help or --version.
    if (isJson) printToStdout([toSafeJson({ ok: false, code: 'invalid-field', message: error.message })])
    process.exitCode = EXIT.misuse
  }
}

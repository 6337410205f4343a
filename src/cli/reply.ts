import { toExpectedProblem } from '../host/offline.ts'
import { type Problem } from '../protocol/errors.ts'
import { printToStderr, printToStdout } from './output/terminal.ts'
import { formatError, toSafeJson } from './output/text.ts'

export const EXIT = {
  done: 0,
  /** Nothing was changed. */
  refused: 1,
  misuse: 2,
  /** Some of it was done. The output says what is left. */
  partial: 3,
  /** `doctor` found something. */
  damaged: 4,
} as const

export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

/** A command's output: `result` is printed with `--json`, and `lines` without it. */
export interface CommandReply {
  exitCode: ExitCode
  result: object
  lines: string[]
  /** Printed to standard error in both modes. */
  warnings?: string[]
}

export function printReply({ exitCode, result, lines, warnings = [] }: CommandReply, isJson: boolean): void {
  printToStdout(isJson ? [toSafeJson({ ok: exitCode === EXIT.done, result })] : lines)
  printToStderr(warnings)
  process.exitCode = exitCode
}

function toProblem(error: unknown): Problem {
  const problem = toExpectedProblem(error)
  if (problem) return problem
  printToStderr([error instanceof Error ? (error.stack ?? '') : ''])
  return { code: 'internal', message: `Something unexpected went wrong: ${String(error)}` }
}

function getExitCode({ code }: Problem): ExitCode {
  if (code === 'invalid-field') return EXIT.misuse
  // `refused` guarantees that nothing was changed, which is unknown after an unexpected error.
  return code === 'internal' ? EXIT.partial : EXIT.refused
}

export function printErrorReply(error: unknown, isJson: boolean): void {
  const problem = toProblem(error)
  if (isJson) printToStdout([toSafeJson({ ok: false, ...problem })])
  printToStderr([formatError(problem)])
  process.exitCode = getExitCode(problem)
}

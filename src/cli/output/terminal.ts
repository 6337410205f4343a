// All output goes through this module, so that session text cannot inject terminal escape sequences.
import type { Progress } from '../../protocol/results.ts'
import { toSafeLines } from './text.ts'

const CLEAR_LINE = '\r\x1b[K'

let isStatusLineShown = false

function writeLines(stream: NodeJS.WriteStream, lines: string[]): void {
  if (isStatusLineShown) process.stderr.write(CLEAR_LINE)
  isStatusLineShown = false
  if (lines.length > 0) stream.write(`${lines.flatMap(toSafeLines).join('\n')}\n`)
}

/** For results. */
export const printToStdout = (lines: string[]): void => writeLines(process.stdout, lines)

/** For previews, warnings and errors. */
export const printToStderr = (lines: string[]): void => writeLines(process.stderr, lines)

/** Shows a line that the next output erases. Does nothing unless standard error is a terminal. */
export function showStatusLine(text: string): void {
  if (!process.stderr.isTTY) return
  isStatusLineShown = true
  process.stderr.write(`${CLEAR_LINE}${text}…`)
}

export const createProgressReporter =
  (verb: string) =>
  ({ done, total }: Progress): void =>
    showStatusLine(`${verb} ${done}/${total}`)

/** `Infinity` for a file or a pipe. */
export const getTerminalWidth = (stream: NodeJS.WriteStream): number => (stream.isTTY && stream.columns) || Infinity

/** A reader such as `head` may close the pipe early. The resulting EPIPE must not interrupt a delete. */
export function ignoreBrokenPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error
    })
  }
}

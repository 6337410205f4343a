import { runProgram } from './program.ts'

const MIN_NODE_MAJOR = 24

// An older Node could fail on a missing function in the middle of a delete.
if (Number.parseInt(process.versions.node) >= MIN_NODE_MAJOR) {
  await runProgram(process.argv)
} else {
  console.error(`dsh-session-purge needs Node ${MIN_NODE_MAJOR} or later, and this is Node ${process.versions.node}.`)
  process.exitCode = 1
}

// Runs the tests of logs, deletes, search and doctor with lib/, DSH and the command line on the Node in RUNTIME_NODE.
import { execFileSync } from 'node:child_process'
import { RUNTIME_NODE } from '../e2e/harness/environment.ts'

const UNIT_TESTS = ['/log/', '/doctor/', 'search']
const SPECS = [
  'cli/command',
  'cli/doctor',
  'delete/delete',
  'delete/families',
  'host/install',
  'recovery/damage',
  'recovery/damaged-frames',
  'search/search',
  'traces/traces',
]

const options = { stdio: 'inherit' } as const
execFileSync(RUNTIME_NODE, ['--version'], options)
// Unit tests call the source in their own process, so Vitest itself runs on that Node.
execFileSync(RUNTIME_NODE, ['node_modules/vitest/vitest.mjs', 'run', ...UNIT_TESTS], options)
execFileSync('playwright', ['test', ...SPECS.map((name) => `/${name}.spec.ts`)], options)

import { defineConfig, type OxlintOverride } from 'oxlint'

/** The host's layers. Each may import only those after it. */
const LAYERS = [
  'http',
  'commands',
  'doctor',
  'trash',
  'queries',
  'purge',
  'traces',
  'sessions',
  'runtime',
  'home',
  'log',
  'util',
]

const BROWSER = ['**/components/**', '**/client/**', 'lit', 'lit/**', 'react']
const CLI = '**/cli/**'
const CORDIS = ['**/cordis/**', '@deepseek-ai/**']
const RM_SYNC = {
  name: 'node:fs',
  importNames: ['rmSync', 'cpSync'],
  message: 'On some Node releases these do nothing, or abort, for a non-ASCII path on Windows.',
}
const toGlobs = (names: string[]) => names.map((name) => `**/${name}/**`)

/** The modules above every layer. `../index.ts` is the Cordis plugin. */
const HOST_ROOT = ['**/service.ts', '**/offline.ts', '**/typed-path.ts', '../index.ts', '../../index.ts']
const OUTSIDE_HOST = [CLI, ...BROWSER]

interface ImportPattern {
  group: string[]
  message: string
  importNamePattern?: string
  allowImportNamePattern?: string
  allowTypeImports?: boolean
}

const READ_ONLY_MESSAGE = 'queries/ only reads. Code that writes belongs in commands/, trash/ or purge/.'

/** Functions are matched by their verb. A method that writes, such as a trace's `erase`, is invisible to these rules. */
const WRITE_PATTERNS: ImportPattern[] = [
  { group: ['**/purge/**'], allowTypeImports: true, message: READ_ONLY_MESSAGE },
  {
    group: ['node:fs', 'node:fs/promises'],
    allowImportNamePattern: '^(createReadStream|exists|l?stat|read|realpath|[A-Z])',
    message: READ_ONLY_MESSAGE,
  },
  {
    group: ['../**'],
    importNamePattern:
      '^((delete|edit|erase|lock|make|move|prepare|remove|replace|save|scrub|sync|write)[A-Z]|(copy|trySet)Owner)',
    message: READ_ONLY_MESSAGE,
  },
]

/** A later override replaces an earlier one for the same file, so each must list every restriction. */
const forbidImports = (
  files: string,
  group: string[],
  message: string,
  extraPatterns: ImportPattern[] = [],
): OxlintOverride => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }, ...extraPatterns], paths: [RM_SYNC] }] },
})

const layerRules = LAYERS.map((layer, index) => {
  // Routes reach the use cases only through the service, and no other layer imports the service.
  const serviceRule =
    layer === 'http'
      ? [...toGlobs(LAYERS.filter((name) => !['http', 'runtime', 'util'].includes(name))), '!../service.ts']
      : []
  const cordis = layer === 'runtime' ? [] : CORDIS
  return forbidImports(
    `src/host/${layer}/**`,
    [...toGlobs(LAYERS.slice(0, index)), ...HOST_ROOT, ...serviceRule, ...cordis, ...OUTSIDE_HOST],
    `Imports point one way: ${LAYERS.join(', ')}. Only runtime/cordis knows a Cordis shape.`,
    layer === 'queries' ? WRITE_PATTERNS : [],
  )
})

export default defineConfig({
  plugins: ['eslint', 'typescript', 'unicorn', 'oxc', 'import'],
  categories: { correctness: 'error' },
  ignorePatterns: ['lib', 'locales'],
  rules: {
    eqeqeq: 'error',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'typescript/no-explicit-any': 'error',
    'typescript/ban-ts-comment': 'error',
    'typescript/consistent-type-imports': 'error',
  },
  overrides: [
    { files: ['src/**'], rules: { 'typescript/no-non-null-assertion': 'error' } },
    forbidImports(
      'src/protocol/**',
      ['**/host/**', 'node:*', ...OUTSIDE_HOST],
      'The protocol depends on nothing else.',
    ),
    forbidImports('src/host/**', OUTSIDE_HOST, 'The host imports neither the command line nor browser code.'),
    forbidImports(
      'src/host/{service,offline,typed-path,config}.ts',
      ['**/http/**', './index.ts', ...CORDIS, ...OUTSIDE_HOST],
      'The service and the offline entry point need no HTTP and no Cordis.',
    ),
    ...layerRules,
    forbidImports(
      'src/cli/**',
      ['**/host/**', '!**/host/offline.ts', ...CORDIS, ...BROWSER],
      'The command line imports only the protocol and host/offline.ts.',
    ),
    forbidImports(
      'src/components/**',
      ['**/host/**', CLI, '**/client/**', 'react', '@deepseek-ai/**', 'zod', 'zod/**', 'node:*'],
      'The elements work without React, DSH or the host.',
    ),
    forbidImports(
      'src/client/**',
      ['**/host/**', CLI, 'zod', 'zod/**', 'node:*'],
      'The browser knows nothing of the host.',
    ),
    { files: ['src/**/*.test.ts'], rules: { 'no-restricted-imports': 'off' } },
  ],
})

// Checks the configuration that DSH reads before any session. It may hold API keys, so no finding quotes a value.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import * as z from 'zod/mini'
import { type DoctorFinding } from '../../protocol/home.ts'
import { readYaml } from '../home/setup/patches.ts'
import type { Profile } from '../home/setup/profiles.ts'
import { listEntries, readIfExists } from '../util/files.ts'
import { createReadErrorFinding } from './finding.ts'
import { getLinksDirectory } from './installed-dsh.ts'

const REPAIR_REMEDY = 'Repair it, or restore it from a backup.'
const GROUP_AND_OTHER_PERMISSIONS = 0o077

/**
 * Variables that DSH accepts only from its launch environment: its own, and those that affect program execution or the
 * network.
 */
const LAUNCH_ONLY_VARIABLES = [
  /^(DSH|XDG|DYLD|BASH_FUNC)_|^DEEPSEEK_(SEARCH_)?BASE_URL$/i,
  /^(PATH|HOME|USERPROFILE|SHELL|(BASH_)?ENV|(SHELL|BASH)OPTS|EDITOR|VISUAL|PAGER|BROWSER|SSH_ASKPASS)$/i,
  /^(NODE_(OPTIONS|PATH|EXTRA_CA_CERTS|TLS_REJECT_UNAUTHORIZED)|LD_(PRELOAD|LIBRARY_PATH|AUDIT))$/i,
  /^((PERL5|RUBY)(OPT|LIB)|PYTHON(STARTUP|PATH|HOME)|(JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS)$/i,
  /^GIT_(SSH(_COMMAND)?|EXTERNAL_DIFF|PAGER|EDITOR|ASKPASS|CONFIG_(GLOBAL|SYSTEM|COUNT))$/i,
  /^((HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE)$/i,
]

const anyMapSchema = z.nullish(z.record(z.string(), z.unknown()))
const earlyCredentialsSchema = z.nullish(
  z.record(z.string().check(z.regex(/^[A-Za-z_]\w*$/)), z.string().check(z.minLength(1))),
)

const createStartupFinding = (path: string, problem: string, remedy = REPAIR_REMEDY): DoctorFinding => ({
  path,
  stops: 'dsh',
  problem,
  remedy,
})

function checkProfile({ name, directory, errors, missingBundles }: Profile): DoctorFinding[] {
  const installRemedy = `Run "dsh plugin --profile ${name} install", or remove it from "bundles" in this file.`
  return [
    ...errors.map(({ path = directory, message }) => createStartupFinding(path, message)),
    ...missingBundles.map((bundle) =>
      createStartupFinding(join(directory, 'package.json'), `"${bundle}" is not installed.`, installRemedy),
    ),
  ]
}

function checkYaml(path: string, schema: z.ZodMiniType, expected: string): DoctorFinding[] {
  try {
    return !existsSync(path) || schema.safeParse(readYaml(path)).success
      ? []
      : [createStartupFinding(path, `It is not ${expected}.`)]
  } catch (error) {
    return [createReadErrorFinding(path, error, REPAIR_REMEDY)]
  }
}

function checkCredentials(path: string, isEarly: boolean): DoctorFinding[] {
  const mode = process.platform === 'win32' ? 0 : (readIfExists(() => statSync(path))?.mode ?? 0)
  return [
    ...(mode & GROUP_AND_OTHER_PERMISSIONS
      ? [createStartupFinding(path, 'Other users can read it.', 'Run "chmod 600" on it.')]
      : []),
    ...checkYaml(path, isEarly ? earlyCredentialsSchema : anyMapSchema, 'a map from names to keys'),
  ]
}

function checkEnvFile(path: string): DoctorFinding[] {
  try {
    const names = Object.keys(parseEnv(readFileSync(path, 'utf8')))
    const forbiddenNames = names.filter((name) => LAUNCH_ONLY_VARIABLES.some((pattern) => pattern.test(name)))
    const remedy = 'Remove that from the file, and export it in the shell that starts DSH.'
    return forbiddenNames.length > 0
      ? [createStartupFinding(path, `It sets ${forbiddenNames.join(', ')}, which a file may not.`, remedy)]
      : []
  } catch {
    return [] // DSH ignores a missing or unreadable `.env`.
  }
}

/** Copying or restoring the home with a tool that follows symlinks replaces DSH's links with directories. */
function checkLinks(home: string): DoctorFinding[] {
  const directory = getLinksDirectory(home)
  const hasCopies = listEntries(join(directory, '@deepseek-ai')).some((entry) => entry.isDirectory())
  const remedy = 'Move this directory away yourself. DSH recreates it.'
  return hasCopies
    ? [createStartupFinding(directory, "It has copies of DSH's packages, where DSH expects links.", remedy)]
    : []
}

export function checkConfiguration(home: string, profiles: Profile[], isEarly: boolean): DoctorFinding[] {
  return [
    ...profiles.flatMap(checkProfile),
    ...checkYaml(join(home, 'settings.yaml'), anyMapSchema, 'a map of settings'),
    ...checkCredentials(join(home, '.credentials.yaml'), isEarly),
    ...(isEarly ? [...checkEnvFile(join(home, '.env')), ...checkLinks(home)] : []),
  ]
}

// Builds lib/ and the translations. With --check, fails if what was there before is not what it builds.
import { execSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { bundles } from '../vite.config.ts'

const runCommand = (command: string) => execSync(command, { stdio: 'inherit' })

function readOutputs(): Map<string, string> {
  const entries = ['lib', 'locales'].flatMap((directory) =>
    readdirSync(directory, { recursive: true, withFileTypes: true }),
  )
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name))
  return new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]))
}

function exitIfAny(message: string, items: string[]): void {
  if (items.length === 0) return
  console.error([message, ...items].join('\n  '))
  process.exit(1)
}

/** @lit/localize falls back to English silently. A changed source text has a new id, so it counts as missing. */
function listUntranslated(outputs: Map<string, string>): string[] {
  return [...outputs]
    .filter(([path]) => path.endsWith('.xlf'))
    .flatMap(([path, xliff]) =>
      (xliff.match(/<trans-unit.*?<\/trans-unit>/gs) ?? [])
        .filter((unit) => !/<target>.+<\/target>/s.test(unit))
        .map((unit) => `${path}: ${/<source>(.*)<\/source>/s.exec(unit)?.[1]}`),
    )
}

const before = readOutputs()
runCommand('lit-localize extract')
exitIfAny('These messages have no translation:', listUntranslated(readOutputs()))
runCommand('lit-localize build')

rmSync('lib', { recursive: true })
for (const bundle of bundles) await build({ ...bundle, build: { ...bundle.build, outDir: 'lib' } })
chmodSync('lib/cli.js', 0o755)
runCommand('tsc --project tsconfig.types.json --outDir lib/types')
runCommand('cem analyze --quiet --outdir lib')

if (process.argv.includes('--check')) {
  const after = readOutputs()
  const stale = [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path))
  exitIfAny('These files were stale, and have been rebuilt. Commit them:', stale)
}

import { randomBytes } from 'node:crypto'
import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { cp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { readSetup } from '../home/setup/setup.ts'
import { diagnoseHome } from './diagnose.ts'

const NOBODY_UID = 65534

let home: string

const getDshLinkPath = () => join(home, 'profiles', 'node_modules', '@deepseek-ai', 'dsh')
const listFindings = async () => (await diagnoseHome(readSetup(home, { patchFiles: [] }), () => {})).findings

function writeFixture(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

function writeLog(project: string, id: string, fileName = 'session.jsonl.zstd', version = 0): string {
  const header = { type: 'session', version, id, createdAt: 1, cwd: `/${project}`, delegationDepth: 0 }
  return writeFixture(
    join(home, 'sessions', `--${project}--`, id, fileName),
    zstdCompressSync(`${JSON.stringify(header)}\n`),
  )
}

const installDsh = (version: string) =>
  writeFixture(join(home, 'installed', 'package.json'), JSON.stringify({ version }))

/** Diagnoses the home with `path` at mode 0. Root ignores modes, so it switches to `NOBODY_UID` meanwhile. */
async function listFindingsWithoutAccess(path: string) {
  const isRoot = process.geteuid?.() === 0
  chmodSync(home, 0o755)
  chmodSync(path, 0)
  if (isRoot) process.seteuid?.(NOBODY_UID)
  try {
    return await listFindings()
  } finally {
    if (isRoot) process.seteuid?.(0)
    chmodSync(path, 0o755)
  }
}

beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'purge-doctor-')))
  mkdirSync(dirname(getDshLinkPath()), { recursive: true })
  symlinkSync(dirname(installDsh('0.1.0-rc.8')), getDshLinkPath(), 'junction')
  writeLog('app', 'valid')
})

afterEach(() => rm(home, { recursive: true }))

test.skipIf(process.platform === 'win32')(
  'a log or directory without read permission is reported, and is not movable',
  async () => {
    const log = writeLog('restricted', 'private')
    for (const path of [log, dirname(log), dirname(dirname(log))]) {
      const findings = await listFindingsWithoutAccess(path)
      expect(findings).toMatchObject([{ path, stops: 'dsh', remedy: 'Give the user who runs DSH access to it.' }])
      expect(findings[0]?.move).toBeUndefined()
    }
    expect(await listFindings()).toEqual([])
  },
)

test("copies instead of DSH's links are reported, and are not movable", async () => {
  expect(await listFindings()).toEqual([])
  await rm(getDshLinkPath())
  await cp(join(home, 'installed'), getDshLinkPath(), { recursive: true })

  const findings = await listFindings()

  expect(findings).toMatchObject([
    { path: join(home, 'profiles', 'node_modules'), stops: 'dsh', problem: expect.stringContaining('expects links') },
  ])
  expect(findings[0]?.move).toBeUndefined()
})

test('a log that a newer DSH wrote is reported until DSH is upgraded, and is not movable', async () => {
  const path = writeLog('app', 'newer', 'session.v4.jsonl.zstd')

  const findings = await listFindings()

  expect(findings).toMatchObject([{ path, stops: 'session', sessionId: 'newer', remedy: 'Upgrade DSH to open it.' }])
  expect(findings[0]?.move).toBeUndefined()
  installDsh('0.2.1')
  expect(await listFindings()).toEqual([])
})

test('a log in an unknown format is unchecked, regardless of its records', async () => {
  installDsh('0.2.1')
  const path = writeLog('app', 'future', 'session.v5.jsonl.zstd', 5)
  appendFileSync(path, zstdCompressSync('["a record of another shape"]\n'))

  const result = await diagnoseHome(readSetup(home, { patchFiles: [] }), () => {})

  expect(result).toMatchObject({ findings: [], unchecked: [{ path, sessionId: 'future' }] })
})

test('a large log that was recompressed as one frame is reported as recompressed', async () => {
  const path = writeLog('app', 'recompressed')
  const header = zstdDecompressSync(readFileSync(path))
  writeFixture(path, zstdCompressSync(header + `${randomBytes(1_000_000).toString('hex')}\n`))

  expect(await listFindings()).toMatchObject([
    { path, stops: 'dsh', problem: expect.stringContaining('again by hand') },
  ])
})

import { cpSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { CHECKOUT, makeTemplateHome, run } from '../../harness/install.ts'
import { makeSession } from '../../harness/sessions.ts'

/** A repository of what the checkout would commit. */
async function createGitRepository(directory) {
  const repository = join(directory, 'repository')
  const { stdout } = await run('git', ['ls-files', '--cached', '--others', '--exclude-standard'], { cwd: CHECKOUT })
  for (const file of stdout.trim().split('\n')) cpSync(join(CHECKOUT, file), join(repository, file))
  const runGit = (...args) =>
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository })
  await runGit('init')
  await runGit('add', '.')
  await runGit('commit', '--no-gpg-sign', '-m', 'Everything')
  return `git+${pathToFileURL(repository)}`
}

// The template home of every other test is installed from a tarball.
test('installed from a git URL, outside the checkout, it deletes a session', async ({ stoppedDsh: dsh, openTab }) => {
  const tempDirectory = join(dsh.root, 'install')
  mkdirSync(tempDirectory)
  const home = await makeTemplateHome(tempDirectory, await createGitRepository(tempDirectory))
  rmSync(dsh.home, { recursive: true })
  cpSync(home, dsh.home, { recursive: true, verbatimSymlinks: true })
  rmSync(tempDirectory, { recursive: true })
  await dsh.start()
  const id = await makeSession(dsh, { title: 'Doomed' })

  await (await openTab()).deleteSession('Doomed')

  expect(searchDisk(dsh, id)).toEqual([])
})

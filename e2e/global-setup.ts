import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Dsh } from './harness/dsh.ts'
import { addExamples, makeTemplateHome, getProfileDirectory } from './harness/install.ts'
import { makeWorkingSession } from './helpers.ts'

/** The adapter for other model providers. It does nothing until one is set up, yet is 800 of DSH's 1,900 modules. */
const WITHOUT_OTHER_PROVIDERS = '- { id: llm-pi-ai, disabled: true }\n'

async function makeExamplesHome(template: string, home: string): Promise<string> {
  await cp(template, home, { recursive: true, verbatimSymlinks: true })
  await addExamples(home)
  return home
}

/** A session with tools and an image makes DSH load the modules that it leaves for later. */
async function fillStartCache(template: string): Promise<void> {
  const dsh = await Dsh.create(template)
  try {
    await dsh.start()
    await makeWorkingSession(dsh, 'FIRST')
  } finally {
    await dsh.dispose()
  }
}

/** Does once what every test would repeat. Each test copies the resulting home. */
export default async function setUp() {
  const tempDirectory = await mkdtemp(join(tmpdir(), 'purge-template-'))
  const template = await makeTemplateHome(tempDirectory)
  await writeFile(join(getProfileDirectory(template), 'cordis.patch.yml'), WITHOUT_OTHER_PROVIDERS)
  process.env.TEMPLATE_HOME = template
  process.env.EXAMPLES_HOME = await makeExamplesHome(template, join(tempDirectory, 'examples'))
  process.env.START_CACHE = join(tempDirectory, 'start-cache')
  await mkdir(process.env.START_CACHE)
  await fillStartCache(template)
  return () => rm(tempDirectory, { recursive: true, force: true })
}

// Usage: npm run bench [-- 20 2000 20000 batch scan search boot]
import { mkdtemp, rm } from 'node:fs/promises'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Browser, chromium } from '@playwright/test'
import { launchOptions } from '../e2e/harness/browser.ts'
import { Dsh } from '../e2e/harness/dsh.ts'
import { growHome } from '../e2e/harness/grow.ts'
import { makeTemplateHome } from '../e2e/harness/install.ts'
import { measureBatchByRoute, measureBatchInBrowser } from './batch.ts'
import { measureBoot } from './boot.ts'
import { measureBrowser } from './browser.ts'
import { measureCommand } from './command.ts'
import { type Figures, printTable } from './measure.ts'
import { measureRoutes } from './routes.ts'
import { measureScan } from './scan.ts'
import { measureLongLines, measureSearch } from './search.ts'

const NAMED_PARTS = ['batch', 'scan', 'search', 'boot']

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['20', '2000', '20000', ...NAMED_PARTS]
const unknown = parts.find((part) => !NAMED_PARTS.includes(part) && !(Number(part) >= 20))
if (unknown) throw new Error(`"${unknown}" is not ${NAMED_PARTS.join(', ')}, or a number of sessions from 20 up.`)

const tempDirectory = await mkdtemp(join(tmpdir(), 'purge-bench-'))

async function measureOnNewDsh(template: string, measure: (dsh: Dsh) => Promise<Figures>): Promise<Figures> {
  const dsh = await Dsh.create(template)
  try {
    await dsh.start()
    return await measure(dsh)
  } finally {
    await dsh.dispose()
  }
}

async function measureWithBrowser(measure: (browser: Browser) => Promise<Figures>): Promise<Figures> {
  const browser = await chromium.launch(launchOptions)
  return measure(browser).finally(() => browser.close())
}

async function measureHome(dsh: Dsh, count: number): Promise<Figures> {
  const ids = await growHome(dsh, { count, mixedSizes: true, isArchived: (index) => index % 20 === 7 })
  const inBrowser = await measureWithBrowser((browser) => measureBrowser(dsh, browser))
  const { result } = await dsh.route('/gone', { sessionIds: ids.slice(0, 100) })
  await dsh.restart()
  const remainingIds = ids.filter((id) => !result.sessionIds.includes(id))
  const byRoute = await measureRoutes(dsh, remainingIds)
  return { ...byRoute, ...inBrowser, ...(await measureCommand(dsh, remainingIds)) }
}

try {
  const template = await makeTemplateHome(tempDirectory)
  console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}. Medians, in ms unless noted.\n`)
  const homes: Record<string, Figures> = {}
  for (const count of parts.map(Number).filter(Boolean)) {
    homes[`${count.toLocaleString('en')} sessions`] = await measureOnNewDsh(template, (dsh) => measureHome(dsh, count))
  }
  if (Object.keys(homes).length > 0) printTable(homes)
  if (parts.includes('batch')) {
    const byRoute = await measureOnNewDsh(template, measureBatchByRoute)
    const inBrowser = await measureOnNewDsh(template, (dsh) =>
      measureWithBrowser((browser) => measureBatchInBrowser(dsh, browser)),
    )
    printTable({ 'Delete 1,000 of 2,000 sessions': { ...byRoute, ...inBrowser } })
  }
  if (parts.includes('scan'))
    printTable({ 'Shared-file check, 1 GB of logs': await measureOnNewDsh(template, measureScan) })
  if (parts.includes('search')) {
    printTable({
      '2,000 sessions like real ones, replies sent whole': await measureOnNewDsh(template, (dsh) =>
        measureSearch(dsh, 'whole'),
      ),
      'Replies streamed': await measureOnNewDsh(template, (dsh) => measureSearch(dsh, 'streamed')),
    })
    printTable({ 'One line of 100 MB': await measureOnNewDsh(template, measureLongLines) })
  }
  if (parts.includes('boot')) printTable({ "DSH's boot": await measureOnNewDsh(template, measureBoot) })
} finally {
  await rm(tempDirectory, { recursive: true, force: true })
}

// Runs the proxy set-ups in docs/elements.md, as they are written there.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer as createSocketServer } from 'node:net'
import { join } from 'node:path'
import { createServer } from 'vite'
import { AppDriver } from '../../drivers/app.ts'
import { MANAGER } from '../../drivers/embedder.ts'
import { expect, test } from '../../fixtures.ts'
import { trackChildProcess } from '../../harness/child-processes.ts'
import { searchDisk } from '../../harness/disk.ts'
import { CHECKOUT } from '../../harness/install.ts'
import { archive, makeSession } from '../../harness/sessions.ts'

/** scripts/bootstrap.ts sets `NGINX`. */
const NGINX = process.env.NGINX ?? 'nginx'

function readDocumentedConfig(dsh, language) {
  const section = readFileSync(join(CHECKOUT, 'docs/elements.md'), 'utf8').split('## Behind a proxy')[1]
  const [, code] = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(section)
  return code.replaceAll('http://127.0.0.1:3080', new URL(dsh.url).origin)
}

function makeSite(dsh) {
  const site = join(dsh.root, 'site')
  mkdirSync(site)
  cpSync(join(CHECKOUT, 'lib/elements.js'), join(site, 'elements.js'))
  writeFileSync(
    join(site, 'index.html'),
    `<!doctype html><script type="module" src="./elements.js"></script>${MANAGER}`,
  )
  return site
}

async function findFreePort() {
  const server = createSocketServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

async function downloadAndDelete(dsh, page, url) {
  const id = await makeSession(dsh, { title: 'Proxied' })
  await archive(dsh, id)
  await expect(() => page.goto(url)).toPass()
  const { manager, dialog } = new AppDriver(page)
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    manager.clickRowAction('Proxied', 'Download log'),
  ])
  expect(readFileSync(await download.path(), 'latin1')).toMatch(/^PK/)
  await manager.clickRowAction('Proxied', 'Delete')
  await dialog.confirm()
  expect(searchDisk(dsh, id)).toEqual([])
}

test('the manager works through Vite', async ({ dsh, page }) => {
  const root = makeSite(dsh)
  writeFileSync(join(root, 'vite.config.mjs'), readDocumentedConfig(dsh, 'js'))
  const vite = await createServer({ root, logLevel: 'warn', server: { host: '127.0.0.1', port: await findFreePort() } })
  await vite.listen()
  await downloadAndDelete(dsh, page, vite.resolvedUrls.local[0]).finally(() => vite.close())
})

test('the manager works through nginx, under a sub-path', async ({ dsh, page }) => {
  const port = await findFreePort()
  const locations = readDocumentedConfig(dsh, 'nginx').replace('/srv/tools', makeSite(dsh))
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path .;`).join(' ')
  writeFileSync(
    join(dsh.root, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; log_not_found off; ${tempPaths}
      types { text/html html; text/javascript js; }
      server { listen 127.0.0.1:${port}; ${locations} }
    }`,
  )
  const nginx = spawn(NGINX, ['-p', dsh.root, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' })
  trackChildProcess(nginx, dsh.root)
  await once(nginx, 'spawn')
  await downloadAndDelete(dsh, page, `http://127.0.0.1:${port}/tools/`)
})

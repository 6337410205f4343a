// The routes answer only their own origin, so DSH itself serves the example pages, under /examples/.
import { readFile } from 'node:fs/promises'
import { bundleScript } from './bundle.js'

const SOURCES = {
  'plain.html': 'plain.html',
  'elements.js': '../lib/elements.js',
  'react.html': 'react.html',
  'react.js': 'react.jsx',
}

export const inject = ['webServer']

export function apply(ctx) {
  for (const [name, source] of Object.entries(SOURCES)) {
    const loadSource = source.endsWith('.jsx') ? bundleScript : readFile
    const handler = async (_request, response) => {
      const body = await loadSource(new URL(source, import.meta.url))
      response.setHeader('content-type', name.endsWith('.js') ? 'text/javascript' : 'text/html')
      response.end(body)
    }
    ctx.effect(() => ctx.webServer.register({ kind: 'exact', path: `/examples/${name}`, handler }))
  }
}

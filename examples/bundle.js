import { fileURLToPath } from 'node:url'

/** Bundles the module at `entryUrl` and its imports into one script, in memory. React 19 ships no browser build. */
export async function bundleScript(entryUrl) {
  const { build } = await import('vite')
  const [{ output }] = await build({
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: { write: false, lib: { entry: fileURLToPath(entryUrl), formats: ['iife'], name: 'bundle' } },
  })
  return output[0].code
}

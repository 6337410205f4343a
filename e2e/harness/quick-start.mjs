// Loaded before DSH with `--import`. Much of a start goes to finding and compiling DSH's 1,900 modules, with the same
// result every time. The first start of a run leaves that result in the directory `START_CACHE`, for all the others.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { enableCompileCache, registerHooks } from 'node:module'
import { join } from 'node:path'

enableCompileCache(process.env.START_CACHE)

const file = join(process.env.START_CACHE, 'resolved.json')
const isFirst = !existsSync(file)
const resolved = new Map(isFirst ? [] : JSON.parse(readFileSync(file, 'utf8')))

registerHooks({
  resolve(specifier, context, nextResolve) {
    // The importer's path is in the key, so whatever a test's own home imports is looked up anew.
    const key = `${context.conditions} ${context.parentURL} ${specifier}`
    const cached = resolved.get(key)
    if (cached) return { ...cached, shortCircuit: true }
    const result = nextResolve(specifier, context)
    if (isFirst) resolved.set(key, { url: result.url, format: result.format })
    return result
  },
})

if (isFirst) process.on('exit', () => writeFileSync(file, JSON.stringify([...resolved])))

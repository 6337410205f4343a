import type { InlineConfig } from 'vite'
import manifest from './package.json' with { type: 'json' }

const defineBundle = (
  entry: string,
  fileName: string,
  format: 'es' | 'cjs',
  options: InlineConfig['build'],
): InlineConfig => ({
  configFile: false,
  logLevel: 'warn',
  build: { lib: { entry, formats: [format], fileName: () => fileName }, emptyOutDir: false, ...options },
})

/** lib/ runs inside DSH, and DSH Desktop embeds Node 24. */
const NODE_TARGET = 'node24'
const MINIFIED = { minify: true, comments: false } as const

/** Each bundle includes its dependencies, so that installing the plugin fetches nothing. */
export const bundles = [
  // Not minified: this is the code that deletes, and people may want to read what they installed.
  defineBundle('src/host/index.ts', 'index.js', 'es', {
    target: NODE_TARGET,
    minify: false,
    license: { fileName: 'index.licenses.md' },
    rolldownOptions: { external: /^node:/, output: { comments: false } },
  }),
  defineBundle('src/cli/index.ts', 'cli.js', 'es', {
    target: NODE_TARGET,
    minify: false,
    license: { fileName: 'cli.licenses.md' },
    rolldownOptions: {
      external: /^node:/,
      output: {
        comments: false,
        codeSplitting: false,
        postBanner: '#!/usr/bin/env node',
      },
    },
  }),
  defineBundle('src/components/index.ts', 'elements.js', 'es', {
    license: { fileName: 'elements.licenses.md' },
    rolldownOptions: {
      // Server-side rendering imports this module too, and has no DOM.
      output: { ...MINIFIED, postBanner: 'if(globalThis.customElements){', postFooter: '}' },
    },
  }),
  defineBundle('src/client/index.ts', 'client.js', 'cjs', {
    rolldownOptions: {
      external: ['react', /^@deepseek-ai\//],
      checks: { bundlerTimings: false },
      output: {
        ...MINIFIED,
        // DSH loads a classic script, which hands its module loader a CommonJS factory.
        postBanner: `window.__ModuleLoader__.load({id:"${manifest.name}",factory(require){"use strict";const exports={};`,
        postFooter: 'return exports}})',
      },
    },
  }),
]

// What docs/elements.md says about React. elements.spec.ts runs the React 19 example.
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../../fixtures.ts'
import { searchDisk } from '../../harness/disk.ts'
import { addExamples, CHECKOUT, run } from '../../harness/install.ts'
import { makeSession } from '../../harness/sessions.ts'

/** Runs in the browser in place of the example plugin, because only a plugin can require DSH's own React 18. */
function registerReact18Plugin(sessionId) {
  window.__ModuleLoader__.load({
    id: 'dsh-session-purge-examples',
    factory(require) {
      const { createElement, useEffect, useRef, useState, version } = require('react')

      function Embedder() {
        const [outcome, setOutcome] = useState('pending')
        const confirmRef = useRef(null)
        useEffect(() => {
          const element = confirmRef.current
          const handleDone = ({ detail }) => setOutcome(detail.outcomes[0].outcome)
          element.addEventListener('session-purge-done', handleDone)
          return () => element.removeEventListener('session-purge-done', handleDone)
        }, [])
        return createElement(
          'div',
          { id: 'embedder', style: { position: 'absolute', right: 16, bottom: 16 } },
          createElement('p', { 'data-session-id': sessionId, tabIndex: 0 }, `React ${version}: ${outcome}`),
          createElement('session-purge-menu', { for: 'embedded-confirm', trash: true }),
          createElement('session-purge-confirm', { id: 'embedded-confirm', ref: confirmRef }),
        )
      }

      const addEmbedder = ({ slots }) =>
        slots.inject('shell.overlay', () => slots.register({ name: 'shell.overlay', id: 'embedder' }, Embedder))
      return { apply: (ctx) => void ctx.inject(['slots'], addEmbedder) }
    },
  })
}

test('React 18 sets the attributes, and receives events through a ref', async ({ dsh, context, openTab }) => {
  const sessionId = await makeSession(dsh, { title: 'Embedded' })
  await dsh.restart(() => addExamples(dsh.home))
  await context.route(/dsh-session-purge-examples\/client\.js/, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: `(${registerReact18Plugin})(${JSON.stringify(sessionId)})` }),
  )
  const app = await openTab()
  const row = app.page.locator('#embedder [data-session-id]')
  await expect(row).toHaveText(/^React 18\..*pending$/)

  await row.click({ button: 'right' })
  await expect(app.page.getByRole('menuitem', { name: 'Move to trash' })).toBeVisible()
  await app.page.getByRole('menuitem', { name: 'Delete session' }).click()
  await app.page.getByRole('alertdialog').getByRole('button', { name: 'Delete', exact: true }).click()

  await expect(row).toHaveText(/deleted$/)
  expect(searchDisk(dsh, sessionId)).toEqual([])
})

test("the JSX types have React 19's event props, and reject a flag that it reads as off", async ({ stoppedDsh }) => {
  const profile = join(stoppedDsh.home, 'profiles/web')
  symlinkSync(join(CHECKOUT, 'node_modules/@types'), join(profile, 'node_modules/@types'))
  writeFileSync(
    join(profile, 'user.tsx'),
    `import 'dsh-session-purge/elements/react'
    export const dialog = <session-purge-confirm onsession-purge-done={({ detail }) => detail.outcomes.length} />
    export const menu = <session-purge-menu trash selectable />
    // @ts-expect-error
    export const emptyFlag = <session-purge-menu trash="" />`,
  )
  const options = ['--strict', '--noEmit', '--module', 'preserve', '--jsx', 'react-jsx']
  const compilation = run(join(CHECKOUT, 'node_modules/.bin/tsc'), [...options, 'user.tsx'], { cwd: profile })
  await expect(compilation).resolves.toMatchObject({ stdout: '' })
})

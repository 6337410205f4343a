import { rmSync } from 'node:fs'
import { AppDriver } from '../../drivers/app.ts'
import { holdRequests, dropResponse, runWhileSuspended } from '../../drivers/outages.ts'
import { expect, test } from '../../fixtures.ts'
import { runAxe } from '../../harness/axe.ts'
import { getSessionDirectory } from '../../harness/disk.ts'
import { addExamples } from '../../harness/install.ts'
import { archive, chat, makeSession } from '../../harness/sessions.ts'
import { writeStrayUpload } from '../../harness/strays.ts'
import { makeWorkingSession, shiftClock, writePreset } from '../../helpers.ts'
import { DAY } from '../../trash-helpers.ts'

const WORDS = {
  en: {
    del: 'Delete',
    stop: 'Stop and delete',
    cancel: 'Cancel',
    retry: 'Retry',
    close: 'Close',
    all: 'All',
    leftovers: 'Leftovers',
    selected: 'Delete selected',
    restore: 'Restore',
    carryOn: 'Continue with a preset',
    refresh: 'Refresh',
    files: 'Delete selected files',
    review: 'Show selection',
    clear: 'Clear workspace…',
    toTrash: 'Move to trash',
    keep: 'Keep',
    trash: 'Trash',
    rules: 'Rules',
    save: 'Review and save…',
  },
  zh: {
    del: '删除',
    stop: '停止并删除',
    cancel: '取消',
    retry: '重试',
    close: '关闭',
    all: '全部',
    leftovers: '残留',
    selected: '删除所选会话',
    restore: '恢复',
    carryOn: '选择预设并继续',
    refresh: '刷新',
    files: '删除所选文件',
    review: '查看所选',
    clear: '清空工作区…',
    toTrash: '移到回收站',
    keep: '保留',
    trash: '回收站',
    rules: '规则',
    save: '预览并保存…',
  },
}

async function makeSessions(dsh) {
  const dead = await makeWorkingSession(dsh, 'Removed by hand')
  const preset = await writePreset(dsh, 'retired')
  await archive(dsh, await makeSession(dsh, { title: 'Old work', agentPreset: 'retired' }))
  await archive(dsh, await makeSession(dsh, { title: 'مرحبا بالعالم، هذه جلسة طويلة جدا عن ترحيل قاعدة البيانات' }))
  const shortLived = await makeSession(dsh, { title: 'Short-lived' })
  const keptId = await makeSession(dsh, { title: 'Wanted' })
  const locked = await makeSession(dsh, { title: 'Locked' })
  await addExamples(dsh.home)
  await dsh.restart(() => [preset, getSessionDirectory(dsh, dead)].forEach((path) => rmSync(path, { recursive: true })))
  writeStrayUpload(dsh, 'Stray')
  const busy = await makeWorkingSession(dsh, 'Busy')
  await chat(dsh, busy, { steps: [{ hang: true }], wait: false })
  return { locked, shortLived, keptId }
}

/** Calls `checkState` in every state of the three elements. */
async function visitEveryState({ dsh, app, getRow, openManager, words, locked, shortLived, keptId }, checkState) {
  const { page, dialog, manager } = app
  await getRow('Busy title').click({ button: 'right' })
  await checkState('menu', app.menuItem)
  let releaseRequests = await holdRequests(page, 'preview')
  await app.menuItem.click()
  await checkState('dialog-loading', dialog.root)
  releaseRequests()
  await checkState('dialog-running', dialog.getButton(words.stop))
  await dialog.getButton(words.toTrash).click()
  await checkState('dialog-trash-running', dialog.root.locator('[part="footer"]:not(:has([part="delete"]))'))
  await dialog.confirm(words.cancel)

  await page.route('**/preview', (route) => route.abort(), { times: 1 })
  await app.openDeleteDialog(getRow('Short-lived'))
  await checkState('dialog-unreachable', dialog.getButton(words.retry))
  await dialog.getButton(words.retry).click()
  await expect(dialog.getButton(words.del)).toBeEnabled()
  await chat(dsh, shortLived)
  await dialog.getButton(words.del).click()
  await checkState('dialog-changed', dialog.root.getByRole('alert'))
  await dropResponse(page, 'delete')
  releaseRequests = await holdRequests(page, 'gone')
  await dialog.getButton(words.del).click()
  await checkState('dialog-unsure', dialog.getButton(words.close))
  releaseRequests()
  await checkState('notice', dialog.notice)

  await openManager()
  await checkState('manager-archived', manager.getRow('Old work'))
  await manager.clickRowAction('Old work', words.carryOn)
  await checkState('manager-continue', manager.root.locator('form'))
  await manager.clickRowAction('Old work', words.restore)
  await checkState('manager-restored', manager.root.locator('.recent'))
  await manager.search.fill('nothing has this title')
  await checkState('manager-no-match', manager.searchStatus.locator('[aria-busy="false"]'))
  await manager.search.fill('Busy')
  await checkState('manager-hidden-matches', manager.searchStatus.getByRole('button'))
  await manager.searchStatus.getByRole('button').click()
  await checkState('manager-snippets', manager.root.locator('.snippet').nth(2))
  await manager.root.locator('.snippet').last().click()
  await checkState('manager-reader', manager.entries.first())
  await page.keyboard.press('Escape')
  await manager.getRow('Busy title').getByRole('checkbox').check()
  await manager.search.fill('Wanted')
  await manager.getButton(words.review).click()
  await manager.getRow('Busy title').locator('.metadata button').click()
  await checkState('manager-selection-and-subagents', manager.root.locator('.subagents .row'))
  await manager.selectAll.uncheck()
  await manager.search.clear()
  await manager.root.getByRole('combobox').first().selectOption({ label: 'app' })
  await manager.getButton(words.clear).click()
  await checkState('dialog-workspace', dialog.getButton(words.stop))
  await dialog.confirm(words.cancel)
  await manager.days.fill('-30')
  await checkState('manager-bad-days', manager.root.locator('.empty'))
  await manager.days.clear()
  releaseRequests = await holdRequests(page, 'sweep')
  await manager.getButton(words.leftovers).click()
  await checkState('manager-loading', manager.root.locator('.empty'))
  releaseRequests()
  await manager.root.locator('.scroller').getByRole('checkbox').first().check()
  await checkState('manager-leftovers', manager.rows)
  await manager.getButton(words.files).click()
  await checkState('manager-files-question', dialog.root)
  await dialog.confirm(words.cancel)
  await manager.getButton(words.all).click()
  await manager.clickRowAction('Old work', words.toTrash)
  await checkState('notice-undo', dialog.undo)
  await dialog.notice.getByRole('button').last().click()
  await manager.getButton(words.trash).click()
  await checkState('manager-trash', manager.getRow('Old work'))
  await manager.getButton(words.rules).click()
  await manager.root.getByRole('checkbox').first().check()
  await checkState('manager-rules', manager.getButton(words.save))
  await shiftClock(dsh, 100 * DAY)
  await manager.getButton(words.save).click()
  await checkState('manager-rules-question', dialog.root.getByRole('list').last())
  await dialog.confirm(words.cancel)
  await shiftClock(dsh, 0)
  await manager.getButton(words.all).click()
  await manager.clickRowAction('Wanted', words.keep)
  await expect(manager.getRow('Wanted')).toHaveAttribute('aria-busy', 'false')
  await manager.selectAll.check()
  for (const title of ['Wanted', 'Busy title']) await manager.getRow(title).getByRole('checkbox').check()
  await checkState('manager-all', manager.getRow('Locked'))

  await dsh.injectFault({ code: 'EACCES', calls: ['rename'], path: locked })
  await chat(dsh, keptId)
  await manager.getButton(words.selected).click()
  await checkState('dialog-bulk', dialog.getButton(words.stop))
  await runWhileSuspended(dsh, async () => {
    await manager.root.evaluate((element) => void element.refresh())
    await dialog.getButton(words.stop).click()
    await checkState('dialog-progress', dialog.root.getByRole('progressbar'))
    await expect(manager.alert).toBeVisible()
    await checkState('dialog-and-manager-silent', dialog.getButton(words.close))
  })
  await checkState('dialog-result', dialog.getButton(words.retry))
  await dialog.confirm(words.close)
  await checkState('manager-failed-row', manager.getRow('Locked').getByRole('alert'))
  await page.route('**/list?*', (route) => route.abort())
  await manager.getButton(words.refresh).click()
  await checkState('manager-error', manager.getButton(words.retry))
}

const DISPLAY_CASES = [
  { environment: 'DSH', language: 'en', colorScheme: 'light' },
  { environment: 'DSH', language: 'zh', colorScheme: 'dark' },
  { environment: 'DSH at 390 px', language: 'en', colorScheme: 'dark', phone: { width: 390, height: 844 } },
  { environment: 'DSH at 390 px', language: 'zh', colorScheme: 'light', phone: { width: 390, height: 844 } },
  {
    environment: 'a 320 px page',
    language: 'en',
    colorScheme: 'light',
    viewport: { width: 320, height: 568 },
    hasTouch: true,
  },
  {
    environment: 'a page at 200% zoom',
    language: 'en',
    colorScheme: 'dark',
    viewport: { width: 640, height: 360 },
    deviceScaleFactor: 2,
  },
  { environment: 'forced colours', language: 'en', colorScheme: 'dark', contextOptions: { forcedColors: 'active' } },
]

for (const { environment, language, phone, ...options } of DISPLAY_CASES) {
  test.describe(() => {
    test.use({ ...options, locale: language })

    // Set SCREENSHOTS to a directory to get a picture of each state.
    test(`every state fits and passes axe in ${environment}, ${options.colorScheme}, ${language}`, async ({
      dsh,
      page,
    }) => {
      test.slow()
      const ids = await makeSessions(dsh)
      const app = new AppDriver(page)
      const inDsh = environment.startsWith('DSH')
      await (inDsh ? app.open(dsh.url) : page.goto(`${dsh.url}/examples/plain.html`))
      const getRow = (title) => (inDsh ? app.getRow(title) : page.locator('[data-session-id]', { hasText: title }))
      const openManager = async () => {
        if (inDsh) await app.openManager()
        if (phone) await page.setViewportSize(phone) // Only now, as DSH hides its sidebar's rows at this width.
      }

      await visitEveryState({ dsh, app, getRow, openManager, ...ids, words: WORDS[language] }, async (state, sign) => {
        await expect(sign).toBeVisible()
        const axe = (await runAxe(page)).include(
          'session-purge-menu, session-purge-confirm, session-purge-manager, session-purge-window',
        )
        // It measures the colours that forced colours replace.
        if (options.contextOptions) axe.disableRules('color-contrast')
        const { violations } = await axe.analyze()
        const name = `${environment}-${language}-${options.colorScheme}-${state}`.replace(/\W+/g, '-')
        if (process.env.SCREENSHOTS)
          await sign
            .scrollIntoViewIfNeeded()
            .then(() => page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }))
        expect
          .soft(
            violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`)),
            state,
          )
          .toEqual([])
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), state).toBe(true)
        for (const box of await page.locator('session-purge-window .content, .transcript').all())
          expect.soft(await box.evaluate((each) => each.scrollWidth <= each.clientWidth), state).toBe(true)
        for (const control of await page.locator('[part="footer"] button, [part="menu"]:popover-open').all()) {
          await expect(control, state).toBeInViewport({ ratio: 1 })
        }
      })
    })
  })
}

test('the menu opens from the keyboard, stays in the viewport, and gives the focus back', async ({
  dsh,
  openExample,
}) => {
  await makeSession(dsh)
  const { page, menuItem } = await openExample()
  const row = page.locator('[data-session-id]')
  await row.evaluate((element) => (element.style.cssText = 'position: fixed; right: 0; bottom: 0'))
  for (const key of ['Shift+F10', 'ContextMenu']) {
    await row.press(key)
    await page.keyboard.press('ArrowDown')
    await expect(menuItem).toBeFocused()
    await expect(menuItem).toBeInViewport({ ratio: 1 })
    await page.keyboard.press('Escape')
    await expect(menuItem).toBeHidden()
    await expect(row).toBeFocused()
  }
  await row.click({ button: 'right' })
  await page.getByRole('heading', { level: 1 }).click()
  await expect(menuItem).toBeHidden()
})

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 568 }, contextOptions: { reducedMotion: 'reduce' } })

  test('a long press opens the menu, and a very long title leaves the buttons in view', async ({
    dsh,
    openExample,
  }) => {
    await makeSession(dsh, { title: 'W'.repeat(80) })
    const { page, menuItem, dialog } = await openExample()
    const row = page.locator('[data-session-id]')
    await row.tap()
    await expect(menuItem).toBeHidden()
    const { x, y } = await row.boundingBox()
    const touch = await page.context().newCDPSession(page)
    // As on iOS, where a long press fires no contextmenu event.
    await page.evaluate(() => addEventListener('contextmenu', (event) => event.stopPropagation(), true))

    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 20, y: y + 10 }] })
    await expect(menuItem).toBeVisible()
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    await menuItem.tap()

    await expect(dialog.getButton('Delete')).toBeEnabled()
    await expect(dialog.getButton('Delete')).toBeInViewport({ ratio: 1 })
    await expect(dialog.root).toHaveCSS('animation-name', 'none')
    expect(await dialog.root.locator('[part="body"]').evaluate((body) => body.scrollWidth <= body.clientWidth)).toBe(
      true,
    )
  })
})

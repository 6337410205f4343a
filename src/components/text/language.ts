import { configureLocalization, msg, updateWhenLocaleChanges } from '@lit/localize'
import type { ReactiveController, ReactiveControllerHost } from 'lit'
import * as chinese from '../../../locales/generated/zh-CN.ts'

const TRANSLATIONS = { 'zh-CN': chinese }
type TranslatedLocale = keyof typeof TRANSLATIONS

const { getLocale, setLocale } = configureLocalization({
  sourceLocale: 'en',
  targetLocales: Object.keys(TRANSLATIONS),
  loadLocale: async (locale) => TRANSLATIONS[locale as TranslatedLocale],
})

function getLanguageAndScript(tag: string): string | undefined {
  try {
    const { language, script } = new Intl.Locale(tag).maximize()
    return `${language}-${script}`
  } catch {
    return undefined // A page's `lang` may be empty or malformed.
  }
}

const findTranslation = (tag: string) =>
  (Object.keys(TRANSLATIONS) as TranslatedLocale[]).find(
    (locale) => getLanguageAndScript(locale) === getLanguageAndScript(tag),
  )

/** The locale for dates and numbers: the page's English variant, if it has one. */
export function getFormatLocale(): string {
  const { lang } = document.documentElement
  return getLocale() === 'en' && getLanguageAndScript(lang) === 'en-Latn' ? lang : getLocale()
}

/** DSH renders these too, so they have ids that `getLabelForLanguage` can look up. */
export const labels = {
  'manager-title': () => msg('Session manager', { id: 'manager-title' }),
  'manager-about': () =>
    msg('Search and read your sessions, see what they take on the disk, and restore or delete them.', {
      id: 'manager-about',
    }),
  'manager-open': () => msg('Open the manager', { id: 'manager-open' }),
}

const ENGLISH_LABELS = {
  'manager-title': 'Session manager',
  'manager-about': 'Search and read your sessions, see what they take on the disk, and restore or delete them.',
  'manager-open': 'Open the manager',
}

/** For labels that DSH renders. It requests them when its language changes, before our locale has been updated. */
export function getLabelForLanguage(language: string, id: keyof typeof labels): string {
  const locale = findTranslation(language)
  return locale ? TRANSLATIONS[locale].templates[id] : ENGLISH_LABELS[id]
}

/** Keeps an element in the language of `<html lang>`, which DSH also sets. */
export class LocaleController implements ReactiveController {
  readonly #host: ReactiveControllerHost & HTMLElement
  readonly #observer = new MutationObserver(() => this.#syncLocale())

  constructor(host: ReactiveControllerHost & HTMLElement) {
    this.#host = host
    updateWhenLocaleChanges(host)
  }

  hostConnected(): void {
    this.#observer.observe(document.documentElement, { attributeFilter: ['lang'] })
    this.#syncLocale()
  }

  hostDisconnected(): void {
    this.#observer.disconnect()
  }

  #syncLocale(): void {
    const locale = findTranslation(document.documentElement.lang) ?? 'en'
    this.#host.lang = locale // So that a screen reader pronounces the English fallback as English.
    this.#host.requestUpdate()
    void setLocale(locale)
  }
}

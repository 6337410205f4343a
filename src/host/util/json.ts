// Access to untrusted JSON. A log or a configuration file may contain anything, so each value is checked where it is
// used.

export type Fields = Readonly<Record<string, unknown>>

/** Returns `undefined` if `text` is not a JSON object. */
export function parseJsonObject<Shape>(text: string): Partial<Shape> | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return typeof value === 'object' && value !== null ? value : undefined
  } catch {
    return undefined
  }
}

export const toFields = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {}

export const toList = (value: unknown): unknown[] => (Array.isArray(value) ? [...value] : value ? [value] : [])

export const toOptionalString = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined

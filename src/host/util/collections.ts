export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key)
  if (list) list.push(value)
  else lists.set(key, [value])
}

/** Calls `computeValue` once for each key. */
export function memoize<Key, Value extends object>(computeValue: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>()
  return (key) => {
    let value = values.get(key)
    if (!value) values.set(key, (value = computeValue(key)))
    return value
  }
}

export const excludeAll = <Item>(items: Iterable<Item>, excluded: ReadonlySet<Item>): Set<Item> =>
  new Set([...items].filter((item) => !excluded.has(item)))

export const sumBy = <Item>(items: readonly Item[], getValue: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + getValue(item), 0)

/** The first item for each key, in order. */
export function distinctBy<Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>()
  return items.filter((item) => {
    const key = getKey(item)
    const isFirst = !seen.has(key)
    seen.add(key)
    return isFirst
  })
}

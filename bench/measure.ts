export async function timeCall(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

/** The median of several runs, one after another. Each call of `run` returns one sample. */
export async function measureMedian(runCount: number, run: () => Promise<number>): Promise<number> {
  const values = []
  while (values.length < runCount) values.push(await run())
  return getMedian(values)
}

/** Milliseconds, unless the name gives another unit. */
export type Figures = Record<string, number>

export function printTable(columns: Record<string, Figures>): void {
  const names = new Set(Object.values(columns).flatMap(Object.keys))
  const formatCell = (value?: number) =>
    value?.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 }) ?? ''
  const printRow = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`)
  printRow(['', ...Object.keys(columns)])
  printRow(['---', ...Object.keys(columns).map(() => '--:')])
  for (const name of names) printRow([name, ...Object.values(columns).map((figures) => formatCell(figures[name]))])
  console.log()
}

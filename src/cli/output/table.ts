import type * as Truncate from 'cli-truncate'
import type * as StringWidth from 'string-width'
import { toSingleLine } from './text.ts'

const COLUMN_GAP = '  '
const MIN_COLUMN_WIDTH = 12

const PRINTABLE_ASCII = /^[ -~]*$/

// Loaded on demand: initializing their Unicode tables takes as long as starting Node.
let stringWidth: typeof StringWidth | undefined
let cliTruncate: typeof Truncate | undefined

/** In terminal cells: a Chinese character takes two. */
function measureWidth(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length
  return (stringWidth ??= require('string-width') as typeof StringWidth).default(text)
}

/** Truncates `text` with an ellipsis at `position` if it is wider than `maxWidth` cells. */
export function truncateToWidth(text: string, maxWidth: number, position: 'start' | 'end' = 'end'): string {
  if (maxWidth === Infinity || measureWidth(text) <= maxWidth) return text
  return (cliTruncate ??= require('cli-truncate') as typeof Truncate).default(text, maxWidth, { position })
}

export interface Column<Row> {
  heading: string
  cell(row: Row): string
  alignsRight?: boolean
  /** Its cells may be truncated to fit. */
  shrinks?: boolean
  /** It may be dropped to fit. Optional columns are dropped from right to left. */
  optional?: boolean
}

interface MeasuredColumn extends Omit<Column<never>, 'cell'> {
  cells: string[]
  width: number
}

const getTotalWidth = (widths: number[]) =>
  widths.reduce((sum, width) => sum + width + COLUMN_GAP.length, 0) - COLUMN_GAP.length

function fitColumns(allColumns: MeasuredColumn[], maxWidth: number): MeasuredColumn[] {
  const getMinWidth = ({ shrinks, width }: MeasuredColumn) => (shrinks ? Math.min(width, MIN_COLUMN_WIDTH) : width)
  let columns = allColumns
  for (const optionalColumn of allColumns.filter(({ optional }) => optional).toReversed()) {
    if (getTotalWidth(columns.map(getMinWidth)) > maxWidth)
      columns = columns.filter((column) => column !== optionalColumn)
  }
  for (let excess = getTotalWidth(columns.map(({ width }) => width)) - maxWidth; excess > 0; excess--) {
    const [widest] = columns.filter(({ shrinks, width }) => shrinks && width > 1).sort((a, b) => b.width - a.width)
    if (widest) widest.width--
  }
  return columns
}

function padCell(text: string, { width, alignsRight }: MeasuredColumn): string {
  const truncated = truncateToWidth(text, width)
  const padding = ' '.repeat(Math.max(0, width - measureWidth(truncated)))
  return alignsRight ? padding + truncated : truncated + padding
}

/** `maxWidth` is in terminal cells. A column whose cells are all empty is omitted. */
export function formatTable<Row>(rows: Row[], columns: Column<NoInfer<Row>>[], maxWidth: number): string[] {
  const measuredColumns = columns.flatMap((column): MeasuredColumn[] => {
    const values = rows.map((row) => toSingleLine(column.cell(row)))
    const cells = [column.heading, ...values]
    const width = cells.reduce((widest, cell) => Math.max(widest, measureWidth(cell)), 0)
    return values.some(Boolean) ? [{ ...column, cells, width }] : []
  })
  const visibleColumns = fitColumns(measuredColumns, maxWidth)
  return (visibleColumns[0]?.cells ?? []).map((_, rowIndex) =>
    visibleColumns
      .map((column) => padCell(column.cells[rowIndex] ?? '', column))
      .join(COLUMN_GAP)
      .trimEnd(),
  )
}

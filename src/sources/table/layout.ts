import { meaningOf, simplify } from '../exports/field-names.js'
import { looksLikeUrl } from '../file/typed-url.js'
import { NO_SEPARATOR, type Row, RowSplitter } from './rows.js'

/** How a table is laid out, as its first lines show. */
export interface Layout {
  separator: string
  header: Row | undefined
  /** The sample's rows of data. */
  rows: Row[]
  /** Rows before this line are titles. */
  firstLine: number
  /** Whether the header has a usual name for the URL column. */
  isNamed: boolean
}

/** Semicolons come before commas, which may be decimal ones. */
const SEPARATORS = ['\t', ';', ',', '|', NO_SEPARATOR]
const SAMPLE_LINES = 300
const MAX_TITLE_ROWS = 30

export function findLayout(
  sample: readonly string[],
  urlColumn: string | number | undefined,
): Layout {
  const declared = /^"?sep=(.)"?[\s,;]*$/i.exec(sample[0] ?? '')?.[1]
  const isUrlName = (cell: string): boolean =>
    meaningOf(cell)?.meaning === 'loc' ||
    (typeof urlColumn === 'string' && simplify(cell) === simplify(urlColumn))
  const layouts = (declared ? [declared] : SEPARATORS).map((separator) => {
    const splitter = new RowSplitter(separator)
    const rows = sample
      .slice(0, SAMPLE_LINES)
      .flatMap((text, index) =>
        declared && index === 0 ? [] : (splitter.push(text, index + 1) ?? []),
      )
    return layoutOf(separator, rows, isUrlName)
  })
  return layouts.reduce((best, layout) => (score(layout) > score(best) ? layout : best))
}

function layoutOf(separator: string, all: Row[], isUrlName: (cell: string) => boolean): Layout {
  const hasUrl = ({ cells }: Row): boolean => cells.some(looksLikeUrl)
  const filled = (row: Row | undefined): number =>
    row?.cells.filter((cell) => cell !== '').length ?? 0
  const namesUrl = (row: Row | undefined): boolean =>
    row !== undefined && !hasUrl(row) && row.cells.some(isUrlName)

  // A title may be "Pages", so of such rows the fullest before the data is the header.
  let at = all.slice(0, MAX_TITLE_ROWS).findIndex(namesUrl)
  for (let next = at + 1; at !== -1 && next < Math.min(all.length, MAX_TITLE_ROWS); next++) {
    const row = all[next] as Row
    if (hasUrl(row)) break
    if (filled(row) > filled(all[at]) && (namesUrl(row) || filled(all[at]) === 1)) at = next
  }
  // Data above the header means that the word merely stands in a later row.
  if (all.slice(0, Math.max(at, 0)).filter(hasUrl).length > 1) at = -1
  const isNamed = at !== -1 && namesUrl(all[at])
  if (at === -1) {
    const firstData = all.slice(0, MAX_TITLE_ROWS).findIndex(hasUrl)
    const [above, below] = [all[firstData - 1], all[firstData]]
    if (above && below && !above.cells.some((cell) => /^\d{4}-\d\d/.test(cell))) {
      at = firstData - 1
      if (filled(above) * 2 <= filled(below))
        return {
          separator,
          header: undefined,
          rows: all.slice(firstData),
          firstLine: below.line,
          isNamed,
        }
    }
  }
  const header = all[at]
  return {
    separator,
    header,
    rows: all.slice(at + 1),
    firstLine: header ? header.line + 1 : (all[0]?.line ?? 1),
    isNamed,
  }
}

export function widthOf({ header, rows }: Layout): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)
  return header?.cells.length ?? widths[(widths.length - 1) >> 1] ?? 1
}

/** A named URL column outweighs an even width, which outweighs having one column. */
function score(layout: Layout): number {
  const { separator, rows, isNamed } = layout
  const width = widthOf(layout)
  if (separator === NO_SEPARATOR) return (isNamed ? 2 : 0) + 0.75
  if (width === 1) return 0
  const even = rows.filter(
    ({ cells, hasStrayQuote }) => cells.length === width && !hasStrayQuote,
  ).length
  return (isNamed ? 3 : 0) + even / Math.max(rows.length, 1)
}

import { DATE_LIKE } from '../../../../protocol/loose-dates.js'
import { meaningOf, simplify } from '../../records/field-names.js'
import { looksLikeUrl } from '../../typed-url.js'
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
    const splitter = new RowSplitter(
      separator,
      (cells) => cells[0] === '#' || cells.slice(1).some(looksLikeUrl),
    )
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
  const top = all.slice(0, MAX_TITLE_ROWS)
  const named = namedHeader(top, isUrlName)
  const firstData = named ? top.indexOf(named) + 1 : Math.max(top.findIndex(hasUrl), 0)
  const [above, below] = [all[firstData - 1], all[firstData]]
  const layout = (header: Row | undefined, rows: Row[]): Layout => ({
    separator,
    header,
    rows,
    firstLine: header ? header.line + 1 : (rows[0]?.line ?? 1),
    isNamed: header !== undefined && header === named,
  })
  // Rows are passed over only if they cannot be pages, such as bare paths before the first slash.
  const before = all.slice(0, named ? firstData - 1 : firstData)
  if (before.some((row) => couldBeData(row, named ?? below, row === above)))
    return layout(undefined, all)
  // With no usual name to go by, a row that is much emptier than the data is a title.
  return layout(
    named ?? (filled(above) * 2 > filled(below) ? above : undefined),
    all.slice(firstData),
  )
}

/** Titles are prose or narrower than the table, and a header has no number or date in it. */
function couldBeData(row: Row, model: Row | undefined, mayBeHeader: boolean): boolean {
  if (filled(row) < filled(model)) return false
  if (filled(model) === 1)
    return !/\s/.test(row.cells.join('')) && !(mayBeHeader && model?.cells.join('').includes('://'))
  const hasValue = row.cells.some((cell) => DATE_LIKE.test(cell) || /^[\d.,]+$/.test(cell))
  return (
    hasValue &&
    !/\s|:$/.test(row.cells[0] ?? '') &&
    (mayBeHeader || model === undefined || hasUrl(model))
  )
}

/** A title may be "Pages" too, so the header is the fullest row that names a URL column. */
function namedHeader(top: Row[], isUrlName: (cell: string) => boolean): Row | undefined {
  let header: Row | undefined
  let urlRows = 0
  for (const row of top) {
    // A title may hold one address. After a second, this is data.
    if (hasUrl(row) && ++urlRows === 2) break
    if (!hasUrl(row) && row.cells.some(isUrlName) && filled(row) > filled(header)) header = row
  }
  const isTitle =
    filled(header) === 1 &&
    top.some((row) => row.line > (header?.line ?? 0) && !hasUrl(row) && filled(row) > 1)
  return isTitle ? undefined : header
}

function hasUrl({ cells }: Row): boolean {
  return cells.some(looksLikeUrl)
}

function filled(row: Row | undefined): number {
  return row?.cells.filter((cell) => cell !== '').length ?? 0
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

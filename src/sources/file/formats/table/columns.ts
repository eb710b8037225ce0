import { failure } from '../../../../problems/error.js'
import { CHANGE_FREQUENCIES } from '../../../../protocol/entry.js'
import { DATE_LIKE, mayBeDate } from '../../../../protocol/loose-dates.js'
import { excerpt, quote } from '../../../../util/wording.js'
import {
  isRepeatable,
  type Meaning,
  meaningOf,
  needsDates,
  simplify,
} from '../../records/field-names.js'
import { isPlaceholder, looksLikeUrl } from '../../typed-url.js'
import { type Layout, widthOf } from './layout.js'

export interface Column {
  index: number
  name: string
  /** Its cells in the sample, but for empty ones. */
  values: string[]
  /** What it holds. `json` is an entry's field under its own name, as `list` prints it. */
  use?: Meaning | 'json'
}

export interface ColumnRequest {
  source: string
  urlColumn: string | number | undefined
  /** The entry fields that the build knows. */
  fields: readonly string[] | undefined
}

const most = ({ values }: Column, test: (value: string) => boolean): boolean =>
  values.filter(test).length * 2 >= Math.max(values.length, 1)
const all = ({ values }: Column, pattern: RegExp): boolean =>
  values.length > 0 && values.every((value) => pattern.test(value))

const IMAGE_LIKE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:$|\?)/i

export function findColumns(layout: Layout, request: ColumnRequest): Column[] {
  const columns = Array.from({ length: widthOf(layout) }, (_, index): Column => ({
    index,
    name: layout.header?.cells[index] || `column ${index + 1}`,
    values: layout.rows
      .map(({ cells }) => cells[index] ?? '')
      .filter((cell) => cell !== '' && !isPlaceholder(cell)),
  }))
  const url = urlColumnOf(columns, layout, request)
  url.use = 'loc'
  const others = columns.filter((column) => column !== url)
  if (layout.header) assignByName(others, url.name === 'loc', request.fields)
  else assignByContent(others)
  return columns
}

function urlColumnOf(
  columns: Column[],
  { header, rows }: Layout,
  { source, urlColumn }: ColumnRequest,
): Column {
  const names = (list: Column[]): string =>
    excerpt(list.map(({ name }) => `"${name}"`).join(', '), 500)
  const place = { source, line: header?.line ?? rows[0]?.line }
  if (urlColumn !== undefined) {
    const asked =
      columns.find(({ name }) => name === urlColumn) ??
      columns.find(({ name }) => simplify(name) === simplify(String(urlColumn))) ??
      columns[Number(urlColumn) - 1]
    if (asked) return asked
    throw failure(
      'invalid-option',
      `--url-column ${quote(urlColumn)} is none of the columns: ${names(columns)}.`,
      place,
    )
  }
  const named = columns.filter(({ name }) => meaningOf(name)?.meaning === 'loc')
  const withUrls = columns.filter(
    (column) =>
      most(column, looksLikeUrl) &&
      meaningOf(column.name)?.meaning !== 'images' &&
      !all(column, IMAGE_LIKE),
  )
  const isSurelyNamed = ({ name }: Column): boolean => /^(?:loc|url)$/i.test(name)
  const candidates =
    [
      named.filter((column) => withUrls.includes(column) || isSurelyNamed(column)),
      withUrls,
      named,
    ].find((list) => list.length > 0) ?? []
  const [only] = candidates
  if (only && candidates.length === 1) return only
  const found = only
    ? `More than one column could hold the URLs: ${names(candidates)}.`
    : `No column holds URLs. The first row is ${quote((header ?? rows[0])?.cells.join(', '))}.`
  throw failure('url-column', `${found} Name the right one with --url-column.`, place)
}

function assignByName(
  columns: Column[],
  isOwnFormat: boolean,
  fields: readonly string[] | undefined,
): void {
  const rank = ({ name }: Column): number => meaningOf(name)?.rank ?? 0
  const taken = new Set<Meaning>(['loc'])
  for (const column of columns.toSorted((a, b) => rank(a) - rank(b))) {
    const found = meaningOf(column.name)
    if (found === undefined) {
      const json = isOwnFormat ? /^(?:[[{"\d]|true$|false$)/ : /^[[{]/
      const isJson = all(column, json) || (isOwnFormat && column.values.length === 0)
      if (isJson && fields?.includes(column.name)) column.use = 'json'
    } else if (!taken.has(found.meaning) && fits(column, found, fields)) {
      column.use = found.meaning
      if (!isRepeatable(found.meaning)) taken.add(found.meaning)
    }
  }
}

/** Crawlers have a count under "Images", and a database may have 0 and 1 under "Status". */
function fits(
  column: Column,
  found: { meaning: Meaning; rank: number },
  fields: readonly string[] | undefined,
): boolean {
  if (found.meaning === 'images')
    return (fields?.includes('images') ?? true) && !all(column, /^\d+$/)
  if (needsDates(found)) return column.values.length === 0 || most(column, mayBeDate)
  return found.meaning !== 'status' || !all(column, /^\d\d?$/)
}

/** Without names, a column is used only if it alone has the look of a field. */
function assignByContent(columns: Column[]): void {
  const looks = {
    lastmod: (column: Column) => all(column, DATE_LIKE),
    changefreq: (column: Column) =>
      all(column, new RegExp(`^(?:${CHANGE_FREQUENCIES.join('|')})$`, 'i')),
    priority: (column: Column) =>
      columns.length <= 3 &&
      all(column, /^(?:0(?:[.,]\d\d?)?|1(?:[.,]0+)?)$/) &&
      !all(column, /^\d$/),
  }
  for (const [use, hasLook] of Object.entries(looks)) {
    const [only, second] = columns.filter(hasLook)
    if (only && !second) only.use = use as Meaning
  }
}

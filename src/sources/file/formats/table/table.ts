import type { SourceContext, SourceRecord } from '../../../../build/source.js'
import { MAX_VALUE_LENGTH } from '../../../../io/limits.js'
import { failure } from '../../../../problems/error.js'
import { DATE_LIKE, type ReadDate } from '../../../../protocol/loose-dates.js'
import type { Fields } from '../../../../util/plain-data.js'
import { excerpt, formatCount, quote } from '../../../../util/wording.js'
import type { LineReader } from '../../line-reader.js'
import { respellCoreFields } from '../../records/loose-values.js'
import { isVerdict, whyUnlisted } from '../../records/unlisted.js'
import { allowsBarePaths, isPlaceholder, typedUrlFault } from '../../typed-url.js'
import { type Column, findColumns } from './columns.js'
import { findLayout, type Layout } from './layout.js'
import { NO_SEPARATOR, type Row, RowSplitter } from './rows.js'

export interface TableRequest {
  source: string
  /** Whether the file's name or an option says that it is a table. */
  isNamedTable: boolean
  urlColumn: string | number | undefined
  readDate: ReadDate
  context: SourceContext
}

/** `undefined` if the sample is only a list, in which a comma is part of a URL. */
export function tableReader(
  sample: readonly string[],
  request: TableRequest,
): LineReader | undefined {
  const layout = findLayout(sample, request.urlColumn)
  const { separator, header, rows, isNamed } = layout
  const hasDates =
    rows.some(({ cells }) => cells.some((cell) => DATE_LIKE.test(cell))) &&
    rows.every(
      ({ cells: [, ...rest] }) => rest.join('') === '' || rest.some((cell) => DATE_LIKE.test(cell)),
    )
  const isSplit =
    separator !== NO_SEPARATOR &&
    (request.isNamedTable || separator === '\t' || header !== undefined || hasDates)
  const isOneHeadedColumn = request.isNamedTable && header !== undefined
  return isNamed || isSplit || isOneHeadedColumn ? new TableReader(layout, request) : undefined
}

class TableReader implements LineReader {
  readonly #splitter: RowSplitter
  readonly #width: number
  readonly #used: Column[]
  readonly #url: Column
  readonly #mayBeBare: boolean

  constructor(
    private readonly layout: Layout,
    private readonly request: TableRequest,
  ) {
    const columns = findColumns(layout, { ...request, fields: request.context.fields })
    this.#splitter = new RowSplitter(
      layout.separator,
      (cells) => this.#url.index > 0 && Boolean(cells[this.#url.index]),
    )
    this.#width = columns.length
    this.#used = columns.filter(({ use }) => use)
    this.#url = columns.find(({ use }) => use === 'loc') as Column
    this.#mayBeBare = allowsBarePaths(this.#url.values)
    request.context.note(`${request.source}: ${describe(columns)}`)
  }

  read(text: string, line: number): SourceRecord | undefined {
    if (line < this.layout.firstLine) return undefined
    const row = this.#splitter.push(text, line)
    if ((this.#splitter.open?.text.length ?? 0) > MAX_VALUE_LENGTH) this.end()
    // Exports that were joined end to end repeat their header.
    if (!row || row.cells[this.#url.index] === this.#url.name) return undefined
    const record: SourceRecord = {
      entry: undefined,
      fault: this.#shapeFault(row),
      source: this.request.source,
      line: row.line,
    }
    if (record.fault) return record
    const reason = this.#whyExcluded(row)
    if (reason !== undefined) {
      this.request.context.exclude(reason)
      return undefined
    }
    const entry: Fields = {}
    record.entry = entry
    record.fault = this.#fill(entry, row) ?? respellCoreFields(entry, this.request.readDate)
    return record
  }

  end(): void {
    const { open } = this.#splitter
    if (!open) return
    const message = `A quote opens here and is not closed, by the end of the file or within ${formatCount(MAX_VALUE_LENGTH)} characters. Close it, or double it if it is part of the text.`
    throw failure('invalid-row', message, { source: this.request.source, line: open.line })
  }

  #shapeFault({ cells, hasStrayQuote }: Row): SourceRecord['fault'] {
    if (hasStrayQuote)
      return {
        code: 'invalid-row',
        message: 'A quoted cell has a stray quote. Write a quote inside a cell as two.',
      }
    if (cells.length <= this.#width || cells.slice(this.#width).every((cell) => cell === ''))
      return undefined
    const message = `This row has ${cells.length} cells, and the table ${this.#width} columns. Put quotes around a value that holds the separator, ${quote(this.layout.separator)}.`
    return { code: 'invalid-row', message }
  }

  #whyExcluded({ cells }: Row): string | undefined {
    for (const { use, index } of this.#used) {
      const reason = use && whyUnlisted(use, cells[index] ?? '')
      if (reason) return reason
    }
    return undefined
  }

  #fill(entry: Fields, { cells }: Row): SourceRecord['fault'] {
    for (const { use, index, name } of this.#used) {
      const cell = unguard(cells[index] ?? '')
      if (use === undefined || isVerdict(use) || cell === '') continue
      if (use !== 'json' && use !== 'images') entry[use] = cell
      else if (use === 'images' && !cell.startsWith('['))
        entry.images = [entry.images ?? [], splitImages(cell)].flat()
      else {
        const field = use === 'json' ? name : use
        try {
          entry[field] = JSON.parse(cell)
        } catch {
          return {
            code: 'invalid-json',
            message: `${quote(cell)} is not valid JSON.`,
            path: [field],
          }
        }
      }
    }
    if (typeof entry.loc === 'string') return typedUrlFault(entry.loc, this.#mayBeBare)
    return {
      code: 'missing-field',
      path: ['loc'],
      message: `The column ${quote(this.#url.name)} is empty in this row. Fill it, or remove the row.`,
    }
  }
}

/** Takes off what keeps a spreadsheet from reading text as a formula or a number. */
function unguard(cell: string): string {
  if (cell.startsWith("'")) return cell.slice(1)
  return cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell
}

/** A comma or a space parts two images only where the second starts, as one may be in a URL. */
function splitImages(cell: string): string[] {
  const parts = cell.split(
    /[|\n]|[,; ](?=https?:\/\/|\/)|(?<=\.(?:jpe?g|png|gif|webp|avif|svg))[,;]/i,
  )
  return parts
    .map((part) => part.trim().replace(/[,;]$/, ''))
    .filter((part) => part !== '' && !isPlaceholder(part))
}

function describe(columns: readonly Column[]): string {
  const role = ({ use, name }: Column): string =>
    use === 'json' ? name : use === 'loc' ? 'the URL' : String(use)
  const used = columns
    .filter(({ use }) => use)
    .map((column) => `${quote(column.name)} as ${role(column)}`)
  const unused = columns
    .filter(({ use, values, name }) => !use && (values.length > 0 || !name.startsWith('column ')))
    .map(({ name }) => quote(name))
  return `used ${used.join(', ')}${unused.length > 0 ? `; not used: ${excerpt(unused.join(', '), 2000)}` : ''}.`
}

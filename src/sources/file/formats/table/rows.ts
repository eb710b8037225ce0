import Papa from 'papaparse'
import { tidy } from '../../typed-url.js'
import { isComment } from '../list.js'

export interface Row {
  cells: string[]
  /** Where it starts. A quoted cell may run over several lines. */
  line: number
  hasStrayQuote: boolean
}

/** For a table of one column, in which a comma is part of the value. */
export const NO_SEPARATOR = '\0'

/** A row is parsed again at each cell that runs over a line, so there must be an end to those. */
const MAX_OPEN_CELLS = 2000

/** Joins lines into rows. Rows that are empty, and comments, give nothing. */
export class RowSplitter {
  /** A row whose quoted cell is still open. */
  open: { text: string; line: number } | undefined
  readonly #parser: Papa.Parser

  constructor(
    private readonly separator: string,
    private readonly isData: (cells: string[]) => boolean,
  ) {
    this.#parser = new Papa.Parser({ delimiter: separator, newline: '\n' })
  }

  push(next: string, nextLine: number): Row | undefined {
    // A cell may start with # too, as in "#1 seller".
    if (!this.open && isComment(next) && !this.isData(next.split(this.separator).map(tidy)))
      return undefined
    const text = this.open ? `${this.open.text}\n${next}` : next
    const line = this.open?.line ?? nextLine
    // Inside a quoted cell, doubled quotes cannot end it.
    if (!(this.open ? next.replaceAll('""', '') : next).includes('"')) {
      if (!this.open) return toRow(text.split(this.separator), line, false)
      this.open = { text, line }
      return undefined
    }
    let { data, errors } = this.#parse(text)
    // People type a space after the separator, which hides the quote that follows.
    if (data[0]?.some((cell) => /^ +"/.test(cell)))
      ({ data, errors } = this.#parse(
        text
          .split(this.separator)
          .map((part) => part.replace(/^ +"/, '"'))
          .join(this.separator),
      ))
    const hasStrayQuote =
      errors.some(({ code }) => code === 'InvalidQuotes') ||
      (errors.length > 0 && (data[0]?.length ?? 0) > MAX_OPEN_CELLS)
    this.open = errors.length > 0 && !hasStrayQuote ? { text, line } : undefined
    return this.open ? undefined : toRow(data[0] ?? [], line, hasStrayQuote)
  }

  #parse(text: string): Papa.ParseResult<string[]> {
    return this.#parser.parse(text.replace(/" {1,100}$/, '"'), 0, false) as Papa.ParseResult<
      string[]
    >
  }
}

function toRow(raw: string[], line: number, hasStrayQuote: boolean): Row | undefined {
  const cells = raw.map(tidy)
  return cells.some((cell) => cell !== '') ? { cells, line, hasStrayQuote } : undefined
}

import Papa from 'papaparse'
import { isComment } from '../file/list.js'
import { tidy } from '../file/typed-url.js'

export interface Row {
  cells: string[]
  /** Where it starts. A quoted cell may run over several lines. */
  line: number
  hasStrayQuote: boolean
}

/** For a table of one column, in which a comma is part of the value. */
export const NO_SEPARATOR = '\0'

/** Joins lines into rows. Rows that are empty, and comments, give nothing. */
export class RowSplitter {
  /** A row whose quoted cell is still open. */
  open: { text: string; line: number } | undefined
  readonly #parser: Papa.Parser

  constructor(private readonly separator: string) {
    this.#parser = new Papa.Parser({ delimiter: separator, newline: '\n' })
  }

  push(next: string, nextLine: number): Row | undefined {
    if (!this.open && isComment(next) && !next.startsWith(`#${this.separator}`)) return undefined
    const text = this.open ? `${this.open.text}\n${next}` : next
    const line = this.open?.line ?? nextLine
    if (!next.includes('"')) {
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
    const hasStrayQuote = errors.some(({ code }) => code === 'InvalidQuotes')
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

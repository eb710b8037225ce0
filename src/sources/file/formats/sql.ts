import { failure } from '../../../problems/error.js'
import type { Format } from './format.js'

/** A database dump as SQL statements. It is refused, with the way to make it readable. */
export const sql: Format = {
  recognizes: ({ sample }) =>
    /^\s*(?:--|\/\*[!M ]|(?:INSERT|CREATE|DROP|SET|PRAGMA) |BEGIN\b)/.test(sample) &&
    /^(?:INSERT INTO|CREATE TABLE) /m.test(sample),

  read({ source }) {
    const message =
      'This is a dump of SQL statements. Export the table or a query as CSV, and use that file.'
    throw failure('unsupported-format', message, { source })
  },
}

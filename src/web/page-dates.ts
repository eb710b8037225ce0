import { normalizeDate } from '../protocol/dates.js'
import { readLooseDate } from '../protocol/loose-dates.js'

/** Site generators write the year 1 or 1970 for a page that has no date. */
export function usableDate(text: string): string | undefined {
  const date = readLooseDate(text)
  const isValid =
    typeof date === 'string' && typeof normalizeDate(date, undefined, () => undefined) === 'string'
  return isValid && date >= '1970-01-02' ? date : undefined
}

/** Servers that render on demand give the time of the reply, which says nothing. */
export function servedDate(headers: Headers | undefined): string | undefined {
  const modified = Date.parse(headers?.get('last-modified') ?? '')
  const replied = Date.parse(headers?.get('date') ?? '') || Date.now()
  // Build tools that want repeatable output date every file 1970 or 1980.
  const isReal = modified >= Date.UTC(1981, 0) && replied - modified > 5000
  return isReal ? new Date(modified).toISOString().replace('.000', '') : undefined
}

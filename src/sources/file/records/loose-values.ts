import type { SourceRecord } from '../../../build/source.js'
import type { ReadDate } from '../../../protocol/loose-dates.js'
import type { Fields } from '../../../util/plain-data.js'
import { isPlaceholder } from '../typed-url.js'

/** Respells an export's core fields in place, and returns the fault of a date that it cannot. */
export function respellCoreFields(entry: Fields, readDate: ReadDate): SourceRecord['fault'] {
  const [lastmod, changefreq, priority] = [
    filledText(entry.lastmod),
    filledText(entry.changefreq),
    filledText(entry.priority),
  ]
  if (changefreq !== undefined) entry.changefreq = changefreq.toLowerCase()
  if (priority !== undefined)
    entry.priority = /^(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i.test(priority)
      ? Number(priority.replace(',', '.'))
      : priority
  if (lastmod === undefined) return undefined
  const date = lastmod && readDate(lastmod)
  if (typeof date !== 'string') return { code: date.code, message: date.message, path: ['lastmod'] }
  entry.lastmod = date
  return undefined
}

function filledText(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined
  const text = value.trim()
  return isPlaceholder(text) ? '' : text
}

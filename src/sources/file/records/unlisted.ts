import type { Meaning } from './field-names.js'

const NOT_INDEXABLE = /^(?:non.?indexable|not.?indexable|nicht.?indexierbar|no|false|0)$/i
const NOT_PUBLISHED =
  /^(?:(?:auto-)?draft|trash(?:ed)?|private|pending|future|scheduled|unpublished|deleted)$/i
const NOT_A_PAGE =
  /^(?:image|font|audio|video)\/|^(?:text|application)\/(?:x-)?(?:css|javascript|json)\b/i

/** What an export's field can say of its own row: each gives the reason to leave the row out. */
const VERDICTS: Partial<Record<Meaning, (value: string) => string | false>> = {
  status(value) {
    if (NOT_PUBLISHED.test(value)) return 'not published'
    return (
      /^(?!200|304)(?:[1-5]\d\d|0|time.?out|no response|connection|blocked)\b/i.test(value) &&
      'not status 200 or 304'
    )
  },
  indexability: (value) => NOT_INDEXABLE.test(value) && 'marked as not indexable',
  robots: (value) => /\bnoindex\b/i.test(value) && 'marked as not indexable',
  contentType: (value) => NOT_A_PAGE.test(value) && 'not a page',
}

/** Whether a field decides if its row is listed, and is no part of the entry. */
export function isVerdict(meaning: string): boolean {
  return meaning in VERDICTS
}

export function whyUnlisted(meaning: string, value: string): string | undefined {
  return VERDICTS[meaning as Meaning]?.(value) || undefined
}

import type { SourceRecord } from '../../pipeline/source.js'
import { messageOf } from '../../protocol/error.js'
import { type Fields, isAbsent, isPlainObject } from '../../protocol/plain-data.js'
import { excerpt } from '../../protocol/wording.js'
import type { ReadDate } from './dates.js'
import { meaningOf } from './field-names.js'
import { respellCoreFields } from './loose-values.js'
import { toAlternates, toImages, toNews, toVideos, type Unused } from './peer-shapes.js'

type Convert = (given: unknown, path: string, unused: Unused) => unknown

const NESTED = new Map<string, [field: string, convert: Convert]>([
  ['video', ['videos', toVideos]],
  ['videos', ['videos', toVideos]],
  ['news', ['news', toNews]],
  ['links', ['alternates', toAlternates]],
  ['alternates', ['alternates', toAlternates]],
])

/** Switches of `sitemap` for what is always so here. */
const NEEDLESS = ['fullPrecisionPriority']
const MAX_NAMES = 200

/** Turns records into entries. One with `loc` is an entry already; any other is someone's export. */
export class ExportReader {
  /** The fields that had no counterpart. */
  readonly unused = new Set<string>()
  readonly #meanings = new Map<string, ReturnType<typeof meaningOf>>()

  constructor(readonly readDate: ReadDate) {}

  fromJson(json: string, source: string, line: number): SourceRecord {
    let value: unknown
    try {
      value = JSON.parse(json)
    } catch (error) {
      // The engine's own words may quote the line, with any password in it.
      const reason = messageOf(error).replace(/, (?:\.\.\.)?".*/s, '')
      const message = `This is not valid JSON: ${excerpt(reason)}. Names and text need straight double quotes.`
      return { fault: { code: 'invalid-json', message }, source, line }
    }
    if (!isPlainObject(value) || 'loc' in value) return { entry: value, source, line }
    return { ...this.fromExport(value), source, line }
  }

  fromExport(item: Fields): SourceRecord {
    const entry: Fields = {}
    const chosen = new Map<string, { key: string; rank: number }>()
    for (const key in item) {
      const value = item[key]
      if (isAbsent(value) || NEEDLESS.includes(key) || this.#takeNested(entry, key, value)) continue
      const { meaning = 'status', rank = 0 } = this.#meaningOf(key) ?? {}
      const rival = chosen.get(meaning)
      if (
        meaning === 'status' ||
        meaning === 'indexability' ||
        meaning === 'images' ||
        (rival && rival.rank < rank)
      )
        this.#note(key)
      else {
        if (rival) this.#note(rival.key)
        chosen.set(meaning, { key, rank })
        entry[meaning] = value
      }
    }
    if (isAbsent(entry.loc)) {
      const keys = excerpt(Object.keys(item).join(', '))
      const message = `This record has no "loc" or "url"${keys && `, only ${keys}`}. Give one record for each page, not a wrapper around them.`
      return { fault: { code: 'missing-field', message, field: 'loc' } }
    }
    const fault = respellCoreFields(entry, this.readDate)
    return fault ? { fault } : { entry }
  }

  listUnused(): string {
    return [...this.unused].join(', ')
  }

  /** Some exports have counts or plain links under these names, which are not ours to read. */
  #takeNested(entry: Fields, key: string, value: unknown): boolean {
    const first: unknown = Array.isArray(value) ? value[0] : value
    const isImage = this.#meaningOf(key)?.meaning === 'images'
    const [field, convert] = isImage ? ['images', toImages] : (NESTED.get(key) ?? [])
    if (!field || !convert || !(isPlainObject(first) || (isImage && typeof first === 'string')))
      return false
    const converted = convert(value, key, this.#note)
    entry[field] = isImage ? [entry.images ?? [], converted].flat() : converted
    return true
  }

  #meaningOf(key: string): ReturnType<typeof meaningOf> {
    if (this.#meanings.has(key)) return this.#meanings.get(key)
    const meaning = meaningOf(key)
    if (this.#meanings.size < MAX_NAMES) this.#meanings.set(key, meaning)
    return meaning
  }

  readonly #note = (path: string): void => {
    if (this.unused.size < MAX_NAMES && !this.unused.has(path)) this.unused.add(excerpt(path))
  }
}

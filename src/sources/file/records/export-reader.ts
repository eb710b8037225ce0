import type { SourceContext, SourceRecord } from '../../../build/source.js'
import { messageOf } from '../../../problems/error.js'
import { isAbsent } from '../../../protocol/entry-data.js'
import { CORE_FIELDS } from '../../../protocol/entry.js'
import { mayBeDate, type ReadDate } from '../../../protocol/loose-dates.js'
import { type Fields, isPlainObject } from '../../../util/plain-data.js'
import { excerpt } from '../../../util/wording.js'
import { toAlternates, toImages, toNews, toVideos, type Unused } from '../../peers/peer-shapes.js'
import { type Meaning, meaningOf, needsDates } from './field-names.js'
import { respellCoreFields } from './loose-values.js'
import { isVerdict, whyUnlisted } from './unlisted.js'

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
const EVERYDAY_NAMES = ['images', 'videos', 'news', 'mobile', 'alternates']
const MAX_NAMES = 200

/** Turns records into entries. One with `loc` is an entry already; any other is someone's export. */
export class ExportReader {
  /** The fields that had no counterpart. */
  readonly unused = new Set<string>()
  readonly #meanings = new Map<string, ReturnType<typeof meaningOf>>()

  constructor(
    readonly readDate: ReadDate,
    private readonly context: SourceContext,
  ) {}

  fromJson(json: string, source: string, line: number): SourceRecord | undefined {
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
    const record = this.fromExport(value)
    return record && { ...record, source, line }
  }

  /** `undefined` for a record that says of itself that it is not to be listed. */
  fromExport(item: Fields): SourceRecord | undefined {
    const entry: Fields = {}
    const chosen = new Map<string, { key: string; rank: number }>()
    for (const key in item) {
      const value = item[key]
      if (isAbsent(value) || NEEDLESS.includes(key) || this.#takeNested(entry, key, value)) continue
      const found = this.#meaningOf(key)
      const rival = found && chosen.get(found.meaning)
      if (found && isVerdict(found.meaning)) {
        // A number under "status" may be any kind of flag, and only one of three digits is HTTP's.
        const reason =
          found.meaning === 'status' && value === 0
            ? undefined
            : whyUnlisted(found.meaning, String(value))
        if (reason === undefined) continue
        this.context.exclude(reason)
        return undefined
      } else if (!found || !fits(found, value) || (rival && rival.rank < found.rank)) {
        if (this.#isExtensionField(key, value)) entry[key] = value
        else this.#note(key)
      } else {
        if (rival) this.#note(rival.key)
        chosen.set(found.meaning, { key, rank: found.rank })
        entry[found.meaning] = value
      }
    }
    if (isAbsent(entry.loc)) {
      const keys = excerpt(Object.keys(item).join(', '))
      const message = `This record has no "loc" or "url"${keys && `, only ${keys}`}. Give one record for each page, not a wrapper around them.`
      return { fault: { code: 'missing-field', message, path: ['loc'] } }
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

  /** A count under "videos" or a telephone number under "mobile" is not meant for us. */
  #isExtensionField(key: string, value: unknown): boolean {
    if (!this.context.fields?.includes(key) || CORE_FIELDS.includes(key)) return false
    return !EVERYDAY_NAMES.includes(key) || typeof value === 'boolean'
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

function fits(found: { meaning: Meaning; rank: number }, value: unknown): boolean {
  if (found.meaning === 'images') return false
  return (
    !needsDates(found) || value instanceof Date || (typeof value === 'string' && mayBeDate(value))
  )
}

import type { SourceContext } from '../../../build/source.js'
import { isAbsent } from '../../../protocol/entry-data.js'
import { CORE_FIELDS } from '../../../protocol/entry.js'
import { mayBeDate, type ReadDate } from '../../../protocol/loose-dates.js'
import { type Fields, isPlainObject } from '../../../util/plain-data.js'
import { excerpt, quote } from '../../../util/wording.js'
import { type NestedShape, nestedShapeOf, PEER_SWITCHES } from '../../peers/peer-shapes.js'
import type { FileOptions } from '../options.js'
import { meaningOf, type NameMatch, needsDates } from './field-names.js'
import { OWN_PART, type Sampled, type Surroundings, surroundingsOf } from './judges.js'
import { normalizeCoreFields } from './loose-values.js'
import { isIgnored } from './named-columns.js'
import type { Row } from './pages.js'
import { RowRules } from './row-rules.js'

/** What is done with one key of the records. It is worked out when the key is first seen. */
interface Key {
  name: string
  /** Set if it is ignored, or only decides whether the record is listed. */
  isSkipped: boolean
  match: NameMatch | undefined
  nested: NestedShape | undefined
  /** Set if an extension in use has a field of this name. */
  isExtension: boolean
  /** Set if it nests the page's own fields, as `meta` does. These are the names seen in it. */
  inner?: Set<string>
}

interface Setup {
  readDate: ReadDate
  context: SourceContext
  /** Those of the file. Items from code have none. */
  options?: FileOptions
  /** The first records, to show what each key holds. */
  sample?: readonly Fields[]
}

const MAX_KEYS = 1000
const MAX_UNUSED = 200

/** Turns the objects of someone's export, or of another library, into entries. */
export class ExportReader {
  /** The fields that had no counterpart. */
  readonly unused = new Set<string>()
  readonly rules: RowRules<Fields>
  readonly #keys = new Map<string, Key>()
  /** The key that each field of the current entry came from. */
  readonly #origins = new Map<string, Key>()
  readonly #columns: Sampled[]
  readonly #surroundings: Surroundings

  constructor(private readonly setup: Setup) {
    const { sample = [], options, context } = setup
    this.rules = new RowRules(context.now, options?.where)
    this.#columns = namesIn(sample).map((name) => columnOf(name, sample))
    this.#surroundings = surroundingsOf(this.#columns)
  }

  get keyNames(): string[] {
    return [...this.#keys.values()].flatMap(({ name, inner = [] }) => [
      name,
      ...[...inner].map((one) => `${name}.${one}`),
    ])
  }

  read(item: Fields): Row {
    const entry: Fields = {}
    for (const name in item) {
      const value = item[name]
      const key = this.#keyOf(name, item)
      if (key.isSkipped || isAbsent(value) || this.#takeNested(entry, key, value)) continue
      if (key.match && fits(key.match, value)) this.#take(entry, key, key.match, value)
      else if (key.isExtension && isMeantForExtension(key, value)) entry[name] = value
      else this.#note(name)
    }
    const { loc } = entry
    return {
      entry,
      fault: isAbsent(loc)
        ? missingUrl(item)
        : normalizeCoreFields(entry, this.setup.readDate, this.#originOf),
      source: undefined,
      line: undefined,
      loc: typeof loc === 'string' ? loc : undefined,
      verdict: this.rules.verdictOf(item),
      isExport: true,
    }
  }

  /** A record with `loc` is an entry as it stands. Only the fields that the user names are looked at. */
  readEntry(item: Fields): Row {
    const { where, ignoreColumns } = this.setup.options ?? {}
    const loc = typeof item.loc === 'string' ? item.loc : undefined
    if (!where && !ignoreColumns) return { entry: item, source: undefined, line: undefined, loc }
    const kept = Object.entries(item).filter(([name]) => !this.#keyOf(name, item).isSkipped)
    return { entry: Object.fromEntries(kept), loc, verdict: this.rules.verdictOf(item) }
  }

  #take(entry: Fields, key: Key, { meaning, rank }: NameMatch, value: unknown): void {
    const last = this.#origins.get(meaning)
    const rival = last === key || entry[meaning] === undefined ? undefined : last
    const isBetter = rank < (rival?.match?.rank ?? Infinity)
    if (rival) this.#note((isBetter ? rival : key).name)
    if (!isBetter) return
    if (last !== key) this.#origins.set(meaning, key)
    entry[meaning] = value
  }

  #takeNested(entry: Fields, { name, nested }: Key, value: unknown): boolean {
    if (!nested?.accepts(value)) return false
    const [earlier, converted] = [entry[nested.field], nested.convert(value, name, this.#note)]
    entry[nested.field] = Array.isArray(earlier) ? earlier.concat(converted) : converted
    return true
  }

  #keyOf(name: string, item: Fields): Key {
    const known = this.#keys.get(name)
    if (known?.inner) this.#addNestedRules(name, known.inner, item)
    if (known) return known
    const { context, options = {} } = this.setup
    const match = meaningOf(name)
    const nested = nestedShapeOf(match?.meaning === 'images' ? 'images' : name)
    const isExtension = context.fields?.includes(name) === true && !CORE_FIELDS.includes(name)
    const key: Key = { name, match, nested, isExtension, isSkipped: PEER_SWITCHES.includes(name) }
    // Keys without end, such as ids, are no columns.
    if (this.#keys.size === MAX_KEYS) return key
    this.#keys.set(name, key)

    const column = this.#columns.find((one) => one.name === name) ?? columnOf(name, [item])
    const isField = isExtension || match !== undefined || nested !== undefined
    const isOff = isIgnored(name, options)
    const around = isField || isOff ? undefined : this.#surroundings
    const isRule = this.rules.add(column, around, (record) => textOf(record[name]))
    key.isSkipped ||= isOff || (isRule && !isField)
    if (around && OWN_PART.test(`${name}.`))
      this.#addNestedRules(name, (key.inner = new Set()), item)
    return key
  }

  /** Gives a field such as `meta.status` the same say as `status`. */
  #addNestedRules(outer: string, seen: Set<string>, item: Fields): void {
    const partOf = (record: Fields): Fields => (isPlainObject(record[outer]) ? record[outer] : {})
    for (const inner in partOf(item)) {
      if (seen.has(inner) || seen.size === MAX_KEYS) continue
      seen.add(inner)
      const parts = [...(this.setup.sample ?? []), item].map(partOf)
      const column = { ...columnOf(inner, parts), name: `${outer}.${inner}` }
      if (!isIgnored(column.name, this.setup.options ?? {}))
        this.rules.add(column, this.#surroundings, (record) => textOf(partOf(record)[inner]))
    }
  }

  readonly #originOf = (field: string): string | undefined =>
    this.setup.options && this.#origins.get(field)?.name

  readonly #note = (path: string): void => {
    if (this.unused.size < MAX_UNUSED && !this.unused.has(path)) this.unused.add(excerpt(path))
  }
}

function fits(match: NameMatch, value: unknown): boolean {
  if (match.meaning === 'images') return false
  return (
    !needsDates(match) || value instanceof Date || (typeof value === 'string' && mayBeDate(value))
  )
}

/** A count under "videos" or a telephone number under "mobile" is not. */
function isMeantForExtension({ nested }: Key, value: unknown): boolean {
  return !nested && (typeof value === 'object' || typeof value === 'boolean')
}

/** A value as a table's cell would have it. Of a list or an object, one level counts. */
function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim()
  if (value === undefined) return undefined
  if (value === null) return 'null'
  if (typeof value !== 'object') return quote(value)
  if (Array.isArray(value)) return value.map(String).join(', ')
  return Object.entries(value as Fields)
    .map(([key, part]) => `${key}:${quote(part)}`)
    .join(', ')
}

function namesIn(items: readonly Fields[]): string[] {
  return [...new Set(items.flatMap((item) => Object.keys(item)))].slice(0, MAX_KEYS)
}

function columnOf(name: string, items: readonly Fields[]): Sampled {
  return {
    name,
    values: items.flatMap((item) => (item[name] !== null && textOf(item[name])) || []),
  }
}

function missingUrl(item: Fields): Row['fault'] {
  const keys = excerpt(Object.keys(item).join(', '))
  const message = `This record has no "loc" or "url"${keys && `, only ${keys}`}. Give one record for each page, not a wrapper around them.`
  return { code: 'missing-field', message, path: ['loc'] }
}

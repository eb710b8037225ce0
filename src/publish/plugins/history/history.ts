import { basename, dirname, lockFolder, replaceFile, sha256 } from '#disk'
import type { Lease } from '../../../io/lease.js'
import type { Changes } from '../../../problems/report.js'
import { cutDate } from '../../../protocol/dates.js'
import type { Page } from '../../../protocol/entry.js'
import { FingerprintMap } from '../../../util/fingerprint-map.js'
import { PackedLines } from '../../../util/packed-lines.js'
import type { Change } from '../../options.js'
import type { PluginContext } from '../../plugin.js'
import { addCount, type UrlCounts } from '../../shrink.js'
import { readHistory, renderHistory } from './file.js'
import { formatRecord, NO_GROUP, type PageRecord, parseRecord } from './record.js'

// What this build has seen of a record.
const SEEN = 1
const HASHED = 2
const DATED = 4
const COUNTED = 8
const SKIPPED = 16

/** Remembers each page between builds, so that its date moves when its content does. */
export class History {
  readonly changes: Changes = { added: 0, changed: 0, removed: 0 }
  /** How many URLs each rebuilt group had, if there was a last build. */
  readonly previousUrls: UrlCounts | undefined
  readonly #rebuilt: ReadonlySet<string> | undefined
  readonly #lines: PackedLines
  readonly #marks: number[] = []
  readonly #positions = new FingerprintMap()
  /** The first build finds every page new, and has nothing to announce. */
  readonly #announces: boolean
  #isDirty: boolean

  private constructor(
    private readonly path: string,
    lines: PackedLines | undefined,
    private readonly context: PluginContext,
    private readonly lease: Lease | undefined,
  ) {
    this.#rebuilt = context.groups && new Set(context.groups.map((group) => group || NO_GROUP))
    this.#lines = lines ?? new PackedLines()
    const counts = new Map<string, number>()
    for (const line of this.#lines) {
      const { loc, groups } = parseRecord(line)
      this.#positions.set(loc, this.#marks.push(0))
      for (const group of groups)
        if (this.#rebuilt?.has(group) ?? true) addCount(counts, group === NO_GROUP ? '' : group, 1)
    }
    this.previousUrls = lines && counts
    this.#announces = lines !== undefined && Boolean(context.options.indexNow)
    this.#isDirty = lines === undefined
  }

  /** Locks the file until `close`, so that two builds never update it from the same past. */
  static async open(path: string, context: PluginContext): Promise<History> {
    const { dryRun, signal } = context.options
    const purpose = `history${sha256(basename(path), 'hex').slice(0, 8)}`
    const lease = dryRun ? undefined : await lockFolder(dirname(path), purpose, signal)
    try {
      return new History(path, await readHistory(path, context.settings.name), context, lease)
    } catch (error) {
      await lease?.release()
      throw error
    }
  }

  /** Dates a page that has a `contentHash` and no `lastmod`, and returns the way to record it. */
  revise(page: Page, group: string): () => void {
    const { loc, contentHash, lastmod } = page
    const index = this.#indexOf(loc)
    const line = this.#lines.at(index)
    const marks = this.#marks[index] ?? 0
    const record = parseRecord(line || loc)
    let kind: Change['kind'] | undefined = record.groups.length === 0 ? 'added' : undefined

    if (!(marks & SEEN)) record.groups = this.#keptGroups(record)
    const name = group || NO_GROUP
    if (!record.groups.includes(name)) record.groups.push(name)
    if (record.groups.length > 1) record.groups.sort()

    // Where a page comes twice, the first hash and the first date speak for it.
    if (contentHash !== undefined && !(marks & HASHED)) {
      const digest = sha256(contentHash, 'base64url').slice(0, 16)
      if (record.digest !== '' && record.digest !== digest) {
        record.date = this.context.today()
        kind ??= 'changed'
      }
      record.digest = digest
    }
    if (lastmod !== undefined && !(marks & DATED) && !isSameDate(lastmod, record.stated)) {
      if (record.stated !== '') kind ??= 'changed'
      record.date = record.stated = lastmod
    }
    if (lastmod === undefined && contentHash !== undefined && record.date !== '') {
      page.lastmod = cutDate(record.date, this.context.settings.datePrecision)
    }

    return () => {
      if (kind && !(marks & COUNTED)) this.#count(kind, record)
      this.#marks[index] =
        marks |
        SEEN |
        (kind ? COUNTED : 0) |
        (contentHash === undefined ? 0 : HASHED) |
        (lastmod === undefined ? 0 : DATED)
      this.#store(index, record, line)
    }
  }

  /** A page whose entry is bad for a night has not gone, and keeps its date for when it is mended. */
  skip(loc: string): void {
    const index = this.#positions.get(loc) - 1
    if (index >= 0) this.#marks[index] = (this.#marks[index] ?? 0) | SKIPPED
  }

  /** Notes the pages that the build no longer has. */
  finish(): void {
    this.#marks.forEach((marks, index) => {
      const line = marks === 0 ? this.#lines.at(index) : ''
      if (line === '') return
      const record = parseRecord(line)
      const groups = this.#keptGroups(record)
      if (groups.length === record.groups.length) return
      const next =
        groups.length > 0
          ? { ...record, groups }
          : { ...parseRecord(record.loc), isPending: record.isPending }
      if (groups.length === 0) this.#count('removed', next)
      this.#store(index, next)
    })
  }

  *pending(): Generator<string> {
    for (const line of this.#lines) if (line.endsWith('\t1')) yield parseRecord(line).loc
  }

  announced(urls: readonly string[]): void {
    for (const index of urls.map((url) => this.#indexOf(url))) {
      this.#store(index, { ...parseRecord(this.#lines.at(index)), isPending: false })
    }
  }

  async save(write = writeNow): Promise<void> {
    if (!this.#isDirty) return
    await this.lease?.check()
    await write(this.path, renderHistory(this.context.settings.name, this.#lines))
    this.#isDirty = false
  }

  async close(): Promise<void> {
    await this.lease?.release()
  }

  #indexOf(loc: string): number {
    const position = this.#positions.get(loc)
    if (position > 0) return position - 1
    this.#marks.push(0)
    this.#positions.set(loc, this.#lines.push(''))
    return this.#lines.length - 1
  }

  #keptGroups({ groups }: PageRecord): string[] {
    const rebuilt = this.#rebuilt
    return rebuilt ? groups.filter((group) => !rebuilt.has(group)) : []
  }

  #count(kind: Change['kind'], record: PageRecord): void {
    this.changes[kind]++
    if (this.#announces) record.isPending = true
    this.context.options.onChange?.({ kind, loc: record.loc })
  }

  /** A removed page keeps its line only until it has been announced. */
  #store(index: number, record: PageRecord, before = this.#lines.at(index)): void {
    const line = record.groups.length > 0 || record.isPending ? formatRecord(record) : ''
    if (line === before) return
    this.#lines.set(index, line)
    this.#isDirty = true
  }
}

function writeNow(path: string, content: Iterable<string>): Promise<void> {
  return replaceFile(dirname(path), basename(path), content)
}

/** A new `timeZone` spells the same instant another way, and is no change. */
function isSameDate(a: string, b: string): boolean {
  return a === b || Date.parse(a) === Date.parse(b)
}

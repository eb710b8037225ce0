import { hash } from 'node:crypto'
import { basename, dirname } from 'node:path'
import type { Build } from '../../../build/build.js'
import { type Lease, takeSoleLease } from '../../../io/lease.js'
import type { Changes } from '../../../problems/report.js'
import { cutDate } from '../../../protocol/dates.js'
import type { Page } from '../../../protocol/entry.js'
import { FingerprintMap } from '../../../util/fingerprint-map.js'
import { PackedLines } from '../../../util/packed-lines.js'
import type { Change, WriteOptions } from '../../options.js'
import { readHistory, writeHistory } from './file.js'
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
  readonly #lines: PackedLines
  readonly #marks: number[] = []
  readonly #positions = new FingerprintMap()
  /** The first build finds every page new, and has nothing to announce. */
  readonly #announces: boolean
  #isDirty: boolean

  private constructor(
    private readonly path: string,
    private readonly set: string,
    lines: PackedLines | undefined,
    private readonly rebuilt: readonly string[] | undefined,
    private readonly options: WriteOptions,
    private readonly lease: Lease | undefined,
  ) {
    this.#lines = lines ?? new PackedLines()
    for (const line of this.#lines)
      this.#positions.set(line.slice(0, line.indexOf('\t')), this.#marks.push(0))
    this.#announces = lines !== undefined && Boolean(options.indexNow)
    this.#isDirty = lines === undefined
  }

  /** Holds the file until `close`, so that two builds never update it from the same past. */
  static async open(
    path: string,
    set: string,
    groups: readonly string[] | undefined,
    options: WriteOptions,
  ): Promise<History> {
    const purpose = `history${hash('sha256', basename(path)).slice(0, 8)}`
    const lease = options.dryRun
      ? undefined
      : await takeSoleLease(dirname(path), purpose, options.signal)
    try {
      const rebuilt = groups?.map((group) => group || NO_GROUP)
      return new History(path, set, await readHistory(path, set), rebuilt, options, lease)
    } catch (error) {
      await lease?.release()
      throw error
    }
  }

  /** Dates a page that has a `contentHash` and no `lastmod`, and returns the way to record it. */
  revise(page: Page, group: string, build: Build): () => void {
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
      const digest = hash('sha256', contentHash, 'base64url').slice(0, 16)
      if (record.digest !== '' && record.digest !== digest) {
        record.date = build.today
        kind ??= 'changed'
      }
      record.digest = digest
    }
    if (lastmod !== undefined && !(marks & DATED) && !isSameDate(lastmod, record.stated)) {
      if (record.stated !== '') kind ??= 'changed'
      record.date = record.stated = lastmod
    }
    if (lastmod === undefined && contentHash !== undefined && record.date !== '') {
      page.lastmod = cutDate(record.date, build.plan.settings.datePrecision)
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

  async save(): Promise<void> {
    if (!this.#isDirty) return
    await writeHistory(this.path, this.set, this.#lines)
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
    const { rebuilt } = this
    return rebuilt ? groups.filter((group) => !rebuilt.includes(group)) : []
  }

  #count(kind: Change['kind'], record: PageRecord): void {
    this.changes[kind]++
    if (this.#announces) record.isPending = true
    this.options.onChange?.({ kind, loc: record.loc })
  }

  /** A removed page keeps its line only until it has been announced. */
  #store(index: number, record: PageRecord, before = this.#lines.at(index)): void {
    const line = record.groups.length > 0 || record.isPending ? formatRecord(record) : ''
    if (line === before) return
    this.#lines.set(index, line)
    this.#isDirty = true
  }
}

/** A new `timeZone` spells the same instant another way, and is no change. */
function isSameDate(a: string, b: string): boolean {
  return a === b || Date.parse(a) === Date.parse(b)
}

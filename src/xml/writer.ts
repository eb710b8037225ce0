import { formatPriority } from '../protocol/decimal.js'
import { CHANGE_FREQUENCIES, type ChangeFrequency, type Page } from '../protocol/entry.js'
import type { Notice } from '../protocol/problems.js'
import { escapeAttribute, escapeText, escapeUrl } from './escape.js'
import { type AttributeName, flat, type Tag } from './tag.js'

const CHANGEFREQ = Object.fromEntries(
  CHANGE_FREQUENCIES.map((word) => [word, flat('<changefreq>', word, '</changefreq>')]),
) as Record<ChangeFrequency, string>

const MAX_KEPT_PRIORITIES = 1000

/** Receives elements in document order. Attributes follow `open` at once. Text is unescaped. */
export interface XmlWriter {
  open(tag: Tag): void
  attribute(name: AttributeName, value: string): void
  text(text: string): void
  close(tag: Tag): void
  /** An element that holds only text. */
  leaf(tag: Tag, text: string): void
}

/** Writes one `<url>` or `<sitemap>` at a time. */
export interface EntryWriter extends XmlWriter {
  /** Opens the entry and writes its core fields. `isPlain` says that its URL needs no escaping. */
  begin(tag: Tag, page: Page, isPlain?: boolean): void
  /** Closes the entry and returns its text, which ends in a line break. */
  finish(tag: Tag): string
}

/** One line for each entry, by joining strings. */
export class CompactWriter implements EntryWriter {
  #xml = ''
  /** What was written last, and so has yet to be closed. */
  #state: 'name' | 'attribute' | 'content' = 'content'
  readonly #priorities = new Map<number, string>()

  constructor(private readonly notice: Notice) {}

  begin(tag: Tag, { loc, lastmod, changefreq, priority }: Page, isPlain = false): void {
    // Encoding takes time for each piece that was joined, so the pieces are few.
    let xml = tag.startWithLoc + (isPlain ? loc : escapeUrl(loc))
    xml += lastmod === undefined ? '</loc>' : `</loc><lastmod>${lastmod}</lastmod>`
    if (changefreq !== undefined) xml += CHANGEFREQ[changefreq]
    if (priority !== undefined) xml += this.#priorities.get(priority) ?? this.#priority(priority)
    this.#xml = xml
    this.#state = 'content'
  }

  finish(tag: Tag): string {
    return this.#xml + tag.endOfLine
  }

  open(tag: Tag): void {
    this.#content(tag.opening)
    this.#state = 'name'
  }

  attribute(name: AttributeName, value: string): void {
    this.#xml +=
      (this.#state === 'name' ? name.first : name.next) + escapeAttribute(value, this.notice)
    this.#state = 'attribute'
  }

  text(text: string): void {
    if (text !== '') this.#content(escapeText(text, this.notice))
  }

  close(tag: Tag): void {
    if (this.#state === 'content') this.#xml += tag.end
    else this.#xml += this.#state === 'name' ? '/>' : '"/>'
    this.#state = 'content'
  }

  leaf(tag: Tag, text: string): void {
    this.#content(
      text === '' ? `${tag.opening}/>` : tag.start + escapeText(text, this.notice) + tag.end,
    )
  }

  #priority(priority: number): string {
    const markup = flat('<priority>', formatPriority(priority), '</priority>')
    if (this.#priorities.size < MAX_KEPT_PRIORITIES) this.#priorities.set(priority, markup)
    return markup
  }

  #content(markup: string): void {
    if (this.#state !== 'content') this.#xml += this.#state === 'name' ? '>' : '">'
    this.#xml += markup
    this.#state = 'content'
  }
}

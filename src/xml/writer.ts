import { formatPriority } from '../protocol/decimal.js'
import type { Page } from '../protocol/entry.js'
import type { Notice } from '../protocol/problems.js'
import { escapeAttribute, escapeText, escapeUrl } from './escape.js'

/** An element's qualified name, with its markup made once. */
export interface Tag {
  readonly name: string
  readonly opening: string
  readonly start: string
  readonly end: string
}

export function tag(name: string): Tag {
  // Joined, so that each is one flat string and not a chain to walk on every use.
  const flat = (...parts: string[]): string => parts.join('')
  return { name, opening: flat('<', name), start: flat('<', name, '>'), end: flat('</', name, '>') }
}

/** Receives elements in document order. Attributes follow `open` at once. Text is unescaped. */
export interface XmlWriter {
  open(tag: Tag): void
  attribute(name: string, value: string): void
  text(text: string): void
  close(tag: Tag): void
  /** An element that holds only text. */
  leaf(tag: Tag, text: string): void
}

/** Writes one `<url>` or `<sitemap>` at a time. */
export interface EntryWriter extends XmlWriter {
  /** Opens the entry and writes its core fields. */
  begin(tag: Tag, page: Page): void
  /** Closes the entry and returns its text, which ends in a line break. */
  finish(tag: Tag): string
}

/** One line for each entry, by joining strings: sixty times as fast as building a tree. */
export class CompactWriter implements EntryWriter {
  #xml = ''
  #inStartTag = false

  constructor(private readonly notice: Notice) {}

  begin(tag: Tag, { loc, lastmod, changefreq, priority }: Page): void {
    let xml = `${tag.start}<loc>${escapeUrl(loc)}</loc>`
    if (lastmod !== undefined) xml += `<lastmod>${lastmod}</lastmod>`
    if (changefreq !== undefined) xml += `<changefreq>${changefreq}</changefreq>`
    if (priority !== undefined) xml += `<priority>${formatPriority(priority)}</priority>`
    this.#xml = xml
    this.#inStartTag = false
  }

  finish(tag: Tag): string {
    return `${this.#xml}${tag.end}\n`
  }

  open(tag: Tag): void {
    this.#content(tag.opening)
    this.#inStartTag = true
  }

  attribute(name: string, value: string): void {
    this.#xml += ` ${name}="${escapeAttribute(value, this.notice)}"`
  }

  text(text: string): void {
    if (text !== '') this.#content(escapeText(text, this.notice))
  }

  close(tag: Tag): void {
    this.#xml += this.#inStartTag ? '/>' : tag.end
    this.#inStartTag = false
  }

  leaf(tag: Tag, text: string): void {
    this.#content(
      text === '' ? `${tag.opening}/>` : tag.start + escapeText(text, this.notice) + tag.end,
    )
  }

  #content(markup: string): void {
    if (this.#inStartTag) this.#xml += '>'
    this.#xml += markup
    this.#inStartTag = false
  }
}

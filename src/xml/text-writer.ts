import type { Notice } from '../problems/problem.js'
import { CHANGE_FREQUENCIES, type ChangeFrequency, type Page } from '../protocol/entry.js'
import { formatPriority } from '../util/decimal.js'
import { escapeAttribute, escapeText, escapeUrl, isPlainUrl } from './escape.js'
import { type EntryWriter, flat, type Tag } from './writer.js'

const CHANGEFREQ = Object.fromEntries(
  CHANGE_FREQUENCIES.map((word) => [word, flat('<changefreq>', word, '</changefreq>')]),
) as Record<ChangeFrequency, string>

/** Priorities have few values, so their markup is made once. */
const MAX_KEPT = 250

/** One line for each entry, by joining strings. Encoding takes time for each piece, so they are few. */
export class TextWriter implements EntryWriter<string> {
  readonly #priorities = new Map<number, string>()

  constructor(private readonly notice: Notice) {}

  core({ loc, lastmod, changefreq, priority }: Page, path = loc): string {
    let xml = `<loc>${isPlainUrl(path) ? loc : escapeUrl(loc)}`
    xml += lastmod === undefined ? '</loc>' : `</loc><lastmod>${lastmod}</lastmod>`
    if (changefreq !== undefined) xml += CHANGEFREQ[changefreq]
    if (priority !== undefined) xml += this.#priorities.get(priority) ?? this.#priority(priority)
    return xml
  }

  entry(tag: Tag, content: string): string {
    return tag.start + content + tag.endOfLine
  }

  none(): string {
    return ''
  }

  isEmpty(nodes: string): boolean {
    return nodes === ''
  }

  join(first: string, second: string): string {
    return first + second
  }

  attribute(attributes: string, tag: Tag, value: string): string {
    return `${attributes}${tag.asAttribute}${escapeAttribute(value, this.notice)}"`
  }

  text(content: string, text: string): string {
    return content + escapeText(text, this.notice)
  }

  element(siblings: string, tag: Tag, attributes: string, content: string): string {
    if (attributes.length === 0)
      return content.length === 0
        ? `${siblings}${tag.opening}/>`
        : siblings + tag.start + content + tag.end
    const opened = siblings + tag.opening + attributes
    return content.length === 0 ? `${opened}/>` : `${opened}>${content}${tag.end}`
  }

  #priority(priority: number): string {
    const markup = flat('<priority>', formatPriority(priority), '</priority>')
    if (this.#priorities.size < MAX_KEPT) this.#priorities.set(priority, markup)
    return markup
  }
}

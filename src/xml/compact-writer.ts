import type { Notice } from '../problems/problem.js'
import { CHANGE_FREQUENCIES, type ChangeFrequency, type Page } from '../protocol/entry.js'
import { formatPriority } from '../util/decimal.js'
import { escapeAttribute, escapeText, escapeUrl } from './escape.js'
import { type AttributeName, flat, type Tag } from './tag.js'
import type { EntryWriter } from './writer.js'

const CHANGEFREQ = Object.fromEntries(
  CHANGE_FREQUENCIES.map((word) => [word, flat('<changefreq>', word, '</changefreq>')]),
) as Record<ChangeFrequency, string>

/** Priorities and keywords have few values, so their markup is made once. */
const MAX_KEPT = 250
const MAX_KEYWORD_LENGTH = 12

/** One line for each entry, by joining strings. Encoding takes time for each piece, so they are few. */
export class CompactWriter implements EntryWriter<string> {
  readonly #priorities = new Map<number, string>()

  constructor(private readonly notice: Notice) {}

  core({ loc, lastmod, changefreq, priority }: Page, isPlain = false): string {
    let xml = `<loc>${isPlain ? loc : escapeUrl(loc)}`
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

  attribute(attributes: string, name: AttributeName, value: string): string {
    const isKeyword = value.length <= MAX_KEYWORD_LENGTH
    const whole = isKeyword ? name.wholes.get(value) : undefined
    if (whole !== undefined) return attributes + whole
    const escaped = escapeAttribute(value, this.notice)
    if (isKeyword && escaped === value && name.wholes.size < MAX_KEPT)
      name.wholes.set(value, flat(name.start, value, '"'))
    return `${attributes}${name.start}${escaped}"`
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

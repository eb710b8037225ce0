import { fragment } from 'xmlbuilder2'
import { formatPriority } from '../protocol/decimal.js'
import type { Page } from '../protocol/entry.js'
import type { Notice } from '../protocol/problems.js'
import { escapeAttribute, escapeText } from './escape.js'
import type { AttributeName, Tag } from './tag.js'
import { CompactWriter, type EntryWriter } from './writer.js'

const ignore = (): void => undefined

/**
 * Indented entries, through xmlbuilder2. Values are escaped beforehand, because that library
 * leaves alone whatever looks like an entity.
 */
export class PrettyWriter implements EntryWriter {
  readonly #compact: CompactWriter
  #node = fragment()
  /** Indenting would change mixed content, and xmlbuilder2 rewrites local declarations. */
  #mustStayCompact = false

  constructor(notice: Notice) {
    this.#compact = new CompactWriter(notice)
  }

  begin(tag: Tag, page: Page): void {
    const { loc, lastmod, changefreq } = page
    const priority = page.priority === undefined ? undefined : formatPriority(page.priority)
    this.#compact.begin(tag, page)
    this.#mustStayCompact = false
    this.#node = fragment().ele(tag.name)
    for (const [name, text] of Object.entries({ loc, lastmod, changefreq, priority })) {
      if (text !== undefined) this.#node.ele(name).txt(escapeText(text, ignore))
    }
  }

  finish(tag: Tag): string {
    if (this.#mustStayCompact) return `  ${this.#compact.finish(tag)}`
    return `${this.#node.toString({ prettyPrint: true, offset: 1 })}\n`
  }

  open(tag: Tag): void {
    this.#compact.open(tag)
    if (this.#lastChildIs('text')) this.#mustStayCompact = true
    this.#node = this.#node.ele(tag.name)
  }

  attribute(attribute: AttributeName, value: string): void {
    const { name } = attribute
    this.#compact.attribute(attribute, value)
    if (name.startsWith('xmlns')) this.#mustStayCompact = true
    else this.#node.att(name, escapeAttribute(value, ignore))
  }

  text(text: string): void {
    this.#compact.text(text)
    if (text === '') return
    if (this.#lastChildIs('element')) this.#mustStayCompact = true
    this.#node.txt(escapeText(text, ignore))
  }

  close(tag: Tag): void {
    this.#compact.close(tag)
    this.#node = this.#node.up()
  }

  leaf(tag: Tag, text: string): void {
    this.open(tag)
    this.text(text)
    this.close(tag)
  }

  #lastChildIs(kind: 'text' | 'element'): boolean {
    const last = this.#node.node.lastChild
    return last !== null && (last.nodeName === '#text') === (kind === 'text')
  }
}

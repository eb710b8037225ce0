import { fragment } from 'xmlbuilder2'
import type { Notice } from '../problems/problem.js'
import type { Page } from '../protocol/entry.js'
import { formatPriority } from '../util/decimal.js'
import { CompactWriter } from './compact-writer.js'
import { escapeQuietly, escapeText } from './escape.js'
import { type AttributeName, tag, type Tag } from './tag.js'
import type { EntryWriter } from './writer.js'

type Parent = ReturnType<typeof fragment>

interface Nodes {
  compact: string
  steps: ((parent: Parent) => void)[]
  hasText: boolean
  hasElement: boolean
  /** Indenting would change mixed content, and xmlbuilder2 rewrites local declarations. */
  mustStayCompact: boolean
}

const CORE_TAGS = {
  loc: tag('loc'),
  lastmod: tag('lastmod'),
  changefreq: tag('changefreq'),
  priority: tag('priority'),
}

const ignore = (): void => undefined

/**
 * Indented entries, through xmlbuilder2. Values are escaped beforehand, because that library
 * leaves alone whatever looks like an entity.
 */
export class PrettyWriter implements EntryWriter<Nodes> {
  readonly #compact: CompactWriter

  constructor(notice: Notice) {
    this.#compact = new CompactWriter(notice)
  }

  core(page: Page): Nodes {
    const { loc, lastmod, changefreq } = page
    const priority = page.priority === undefined ? undefined : formatPriority(page.priority)
    const fields = this.none()
    const write = (field: Tag, text: string | undefined): void => {
      if (text !== undefined) this.element(fields, field, this.none(), this.text(this.none(), text))
    }
    write(CORE_TAGS.loc, loc)
    write(CORE_TAGS.lastmod, lastmod)
    write(CORE_TAGS.changefreq, changefreq)
    write(CORE_TAGS.priority, priority)
    return fields
  }

  entry(tag: Tag, content: Nodes): string {
    if (content.mustStayCompact) return `  ${this.#compact.entry(tag, content.compact)}`
    const entry = fragment().ele(tag.name)
    for (const step of content.steps) step(entry)
    return `${entry.toString({ prettyPrint: true, offset: 1 })}\n`
  }

  none(): Nodes {
    return { compact: '', steps: [], hasText: false, hasElement: false, mustStayCompact: false }
  }

  attribute(attributes: Nodes, name: AttributeName, value: string): Nodes {
    attributes.compact = this.#compact.attribute(attributes.compact, name, value)
    attributes.mustStayCompact ||= name.name.startsWith('xmlns')
    attributes.steps.push((parent) => parent.att(name.name, escapeQuietly(value)))
    return attributes
  }

  text(content: Nodes, text: string): Nodes {
    if (text === '') return content
    content.compact = this.#compact.text(content.compact, text)
    content.hasText = true
    content.steps.push((parent) => parent.txt(escapeText(text, ignore)))
    return content
  }

  element(siblings: Nodes, tag: Tag, attributes: Nodes, content: Nodes): Nodes {
    const { compact } = siblings
    siblings.compact = this.#compact.element(compact, tag, attributes.compact, content.compact)
    siblings.hasElement = true
    siblings.mustStayCompact ||=
      attributes.mustStayCompact ||
      content.mustStayCompact ||
      (content.hasText && content.hasElement)
    siblings.steps.push((parent) => {
      const element = parent.ele(tag.name)
      for (const step of [...attributes.steps, ...content.steps]) step(element)
    })
    return siblings
  }
}

import { formatDecimal } from '../util/decimal.js'
import { type Fields, isPlainObject } from '../util/plain-data.js'
import { quote } from '../util/wording.js'
import { type ElementKey, isElement, NotationKeys } from './notation-keys.js'
import type { Tag } from './tag.js'
import type { XmlWriter } from './writer.js'

/** What a name holds: text, a nested element, a list that repeats the name, or nothing. */
export type XmlValue =
  string | number | boolean | null | undefined | XmlNotation | readonly XmlValue[]

/**
 * Elements in xmlbuilder2's object notation, with local names. A key names an element, `@name`
 * an attribute, and `#` the text, or a list of text and elements in order.
 */
export interface XmlNotation {
  readonly [name: string]: XmlValue
}

/** Checks one namespace's notation, and writes it under that namespace's prefix. */
export class NotationWalker<Nodes> {
  /** Whether the last notation held any element. */
  wrote = false
  readonly #keys: NotationKeys

  constructor(
    prefix: string,
    private readonly writer: XmlWriter<Nodes>,
  ) {
    this.#keys = new NotationKeys(prefix)
  }

  /** Returns `siblings` with the notation's elements after them, and throws if it is not notation. */
  write(siblings: Nodes, notation: unknown): Nodes {
    this.wrote = false
    if (!Array.isArray(notation)) return this.#elements(siblings, notation)
    for (const part of notation) siblings = this.#elements(siblings, part)
    return siblings
  }

  #elements(siblings: Nodes, notation: unknown): Nodes {
    if (notation === undefined || notation === null) return siblings
    if (!isPlainObject(notation)) {
      throw new Error(
        `${quote(notation)} is not XML notation. Return an object such as { name: 'text' }`,
      )
    }
    for (const name in notation)
      siblings = this.#element(siblings, this.#keys.element(name), notation[name])
    return siblings
  }

  #element(siblings: Nodes, key: ElementKey, value: unknown): Nodes {
    if (value === undefined || value === null) return siblings
    if (Array.isArray(value)) {
      for (const item of value) siblings = this.#element(siblings, key, item)
      return siblings
    }
    this.wrote = true
    if (isPlainObject(value)) return this.#parent(siblings, key, value)
    return this.#leaf(siblings, key.tag, scalarText(value, key.tag.start))
  }

  #leaf(siblings: Nodes, tag: Tag, text: string): Nodes {
    const { writer } = this
    return writer.element(siblings, tag, writer.none(), writer.text(writer.none(), text))
  }

  #parent(siblings: Nodes, parent: ElementKey, parts: Fields): Nodes {
    const { writer } = this
    let attributes = writer.none()
    let content = writer.none()
    let position = 0
    for (const spelling in parts) {
      const part = parts[spelling]
      if (part === undefined || part === null) continue
      const key = this.#keys.inside(parent, position++, spelling)
      if (key.attribute)
        attributes = writer.attribute(attributes, key.attribute, scalarText(part, spelling))
      else if (!isElement(key)) content = this.#mixed(content, parent.tag, part)
      // Most parts are text, which needs none of the other tests.
      else if (typeof part === 'string') content = this.#leaf(content, key.tag, part)
      else content = this.#element(content, key, part)
    }
    return writer.element(siblings, parent.tag, attributes, content)
  }

  #mixed(content: Nodes, tag: Tag, value: unknown): Nodes {
    if (value == null || isPlainObject(value)) return this.#elements(content, value)
    if (!Array.isArray(value)) return this.writer.text(content, scalarText(value, tag.start))
    for (const item of value) content = this.#mixed(content, tag, item)
    return content
  }
}

function scalarText(value: unknown, place: string): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number' && Number.isFinite(value)) return formatDecimal(value)
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value)
  const hint = value instanceof Date ? "Use the core's date schema" : 'Give text or a finite number'
  throw new Error(`${place} holds ${quote(value)}, which is not XML notation. ${hint}`)
}

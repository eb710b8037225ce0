import { formatDecimal } from '../protocol/decimal.js'
import { type Fields, isPlainObject } from '../protocol/plain-data.js'
import { quote } from '../protocol/wording.js'
import { isLocalName } from '../protocol/xml-element.js'
import { type AttributeName, attributeName, tag, type Tag } from './tag.js'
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

const AT_SIGN = 64
/** Names may come from data, so the caches have a bound. */
const MAX_CACHED_NAMES = 1000

/** Checks one namespace's notation, and writes it under that namespace's prefix. */
export class NotationWalker {
  readonly #tags = new Map<string, Tag>()
  readonly #attributes = new Map<string, AttributeName>()
  #wrote = false

  constructor(
    private readonly prefix: string,
    private readonly writer: XmlWriter,
  ) {}

  /** Returns whether it held any element, and throws if it is not notation. */
  write(notation: unknown): boolean {
    this.#wrote = false
    if (Array.isArray(notation)) for (const part of notation) this.#elements(part)
    else this.#elements(notation)
    return this.#wrote
  }

  #elements(notation: unknown): void {
    if (notation === undefined || notation === null) return
    if (!isPlainObject(notation)) {
      throw new Error(
        `${quote(notation)} is not XML notation. Return an object such as { name: 'text' }`,
      )
    }
    for (const name in notation) this.#element(this.#tag(name), notation[name])
  }

  #element(tag: Tag, value: unknown): void {
    if (value === undefined || value === null) return
    if (Array.isArray(value)) {
      for (const item of value) this.#element(tag, item)
      return
    }
    this.#wrote = true
    if (!isPlainObject(value)) {
      this.writer.leaf(tag, scalarText(value, tag.start))
      return
    }
    this.writer.open(tag)
    this.#content(tag, value)
    this.writer.close(tag)
  }

  #content(tag: Tag, content: Fields): void {
    for (const key in content) {
      const value = key.charCodeAt(0) === AT_SIGN ? content[key] : undefined
      if (value != null) this.writer.attribute(this.#attribute(key), scalarText(value, key))
    }
    for (const key in content) {
      const value = content[key]
      if (value === undefined || key.charCodeAt(0) === AT_SIGN) continue
      if (key === '#') this.#mixed(tag, value)
      else this.#element(this.#tag(key), value)
    }
  }

  #mixed(tag: Tag, value: unknown): void {
    if (Array.isArray(value)) for (const item of value) this.#mixed(tag, item)
    else if (value == null || isPlainObject(value)) this.#elements(value)
    else this.writer.text(scalarText(value, tag.start))
  }

  #tag(name: string): Tag {
    const known = this.#tags.get(name)
    if (known) return known
    if (!isLocalName(name)) {
      throw new Error(
        `${quote(name)} is not a legal element name. Give a local name, with no prefix`,
      )
    }
    return remember(this.#tags, name, tag(`${this.prefix}:${name}`))
  }

  #attribute(key: string): AttributeName {
    const known = this.#attributes.get(key)
    if (known) return known
    const name = key.slice(1)
    if (name === 'xmlns' || !(isLocalName(name) || name === 'xml:lang')) {
      throw new Error(
        `${quote(key)} is not a legal attribute name. Give a local name, with no prefix`,
      )
    }
    return remember(this.#attributes, key, attributeName(name))
  }
}

function remember<Value>(cache: Map<string, Value>, key: string, value: Value): Value {
  if (cache.size < MAX_CACHED_NAMES) cache.set(key, value)
  return value
}

function scalarText(value: unknown, place: string): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number' && Number.isFinite(value)) return formatDecimal(value)
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value)
  const hint = value instanceof Date ? "Use the core's date schema" : 'Give text or a finite number'
  throw new Error(`${place} holds ${quote(value)}, which is not XML notation. ${hint}`)
}

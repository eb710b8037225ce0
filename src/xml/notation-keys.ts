import { isLocalName } from '../protocol/xml-element.js'
import { quote } from '../util/wording.js'
import { type AttributeName, attributeName, tag, type Tag } from './tag.js'

/** What a key of the notation stands for: an element, an attribute, or with neither the text. */
export interface Key {
  readonly spelling: string
  readonly tag: Tag | undefined
  readonly attribute: AttributeName | undefined
  /** The keys that this element had inside when last seen. It mostly has the same again. */
  readonly inner: Key[]
}

export type ElementKey = Key & { readonly tag: Tag }

/** Names may come from data, so the cache has a bound. */
const MAX_KEPT = 1000

/** Checks each key of one namespace once, and gives it that namespace's prefix. */
export class NotationKeys {
  readonly #known = new Map<string, Key>()

  constructor(private readonly prefix: string) {}

  /** A key in a place where only an element can stand. */
  element(spelling: string): ElementKey {
    const key = this.#get(spelling)
    if (!isElement(key)) throw illegal(spelling, 'element')
    return key
  }

  /** The key at `position` among those that `parent` has inside. */
  inside(parent: Key, position: number, spelling: string): Key {
    const last = parent.inner[position]
    if (last?.spelling === spelling) return last
    const key = this.#get(spelling)
    // One that is not kept must not be held on to by those that are.
    if (this.#known.has(spelling)) parent.inner[position] = key
    return key
  }

  #get(spelling: string): Key {
    const known = this.#known.get(spelling)
    if (known) return known
    const isAttribute = spelling.startsWith('@')
    const key = {
      spelling,
      tag: isAttribute || spelling === '#' ? undefined : this.#tag(spelling),
      attribute: isAttribute ? attributeOf(spelling) : undefined,
      inner: [],
    }
    if (this.#known.size < MAX_KEPT) this.#known.set(spelling, key)
    return key
  }

  #tag(name: string): Tag {
    if (!isLocalName(name)) throw illegal(name, 'element')
    return tag(`${this.prefix}:${name}`)
  }
}

export function isElement(key: Key): key is ElementKey {
  return key.tag !== undefined
}

function attributeOf(spelling: string): AttributeName {
  const name = spelling.slice(1)
  if (name === 'xmlns' || !(isLocalName(name) || name === 'xml:lang'))
    throw illegal(spelling, 'attribute')
  return attributeName(name)
}

function illegal(spelling: string, kind: 'element' | 'attribute'): Error {
  return new Error(
    `${quote(spelling)} is not a legal ${kind} name. Give a local name, with no prefix`,
  )
}

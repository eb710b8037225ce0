import { fingerprint } from './hash.js'
import { type Fields, isPlainObject } from './plain-data.js'

// A text's mark is its length, so the others are negative.
const UNDEFINED = -1
const END_OF_OBJECT = -2
const LIST = -3

/** Text that is equal for equal data, whatever the order of its keys. It is made to be hashed. */
export function spell(value: unknown): string {
  const speller = new Speller()
  speller.add(value)
  const { text, outline } = speller
  return (
    text +
    String.fromCharCode(
      outline & 127,
      (outline >> 7) & 127,
      (outline >> 14) & 127,
      (outline >> 21) & 127,
      outline >>> 28,
    )
  )
}

/** Each piece of a string takes time to encode, so keys and boundaries go into a number instead. */
class Speller {
  text = ''
  outline = 0x243f6a88

  add(value: unknown): void {
    if (typeof value === 'string') {
      this.text += value
      this.#mark(value.length)
    } else if (value === undefined) this.#mark(UNDEFINED)
    else if (typeof value !== 'object' || value === null) this.add(String(value))
    else if (Array.isArray(value)) {
      this.#mark(LIST - value.length)
      for (const item of value) this.add(item)
    } else if (isPlainObject(value)) this.#addFields(value)
    else if (Symbol.iterator in value) this.add([...(value as Iterable<unknown>)])
    else this.add(JSON.stringify(value))
  }

  #addFields(fields: Fields): void {
    for (const { key, mark } of sortedKeys(Object.keys(fields))) {
      const field = fields[key]
      if (field === undefined) continue
      this.#mark(mark)
      this.add(field)
    }
    this.#mark(END_OF_OBJECT)
  }

  #mark(word: number): void {
    const mixed = Math.imul(this.outline ^ word, 0x9e3779b1)
    this.outline = mixed ^ (mixed >>> 15)
  }
}

interface Shape {
  keys: string[]
  sorted: { key: string; mark: number }[]
}

/** Entries repeat a few shapes, so the last one with each number of keys is kept. */
const lastShapes: Shape[] = []
const MAX_KEPT_KEYS = 64
const print = new Int32Array(3)

function sortedKeys(keys: string[]): Shape['sorted'] {
  const last = lastShapes[keys.length]
  if (last?.keys.every((key, index) => key === keys[index])) return last.sorted
  const sorted = keys.toSorted().map((key) => {
    fingerprint(key, print)
    return { key, mark: print[0] as number }
  })
  if (keys.length <= MAX_KEPT_KEYS) lastShapes[keys.length] = { keys, sorted }
  return sorted
}

/** A map from text to whole numbers that keeps a 96-bit fingerprint in place of each key. */
export interface CompactMap {
  /** The number stored for `key`, or 0 if there is none. */
  get(key: string): number
  /** Stores a number from 1 to 2³¹ − 1. */
  set(key: string, value: number): void
}

/** Three words of fingerprint, then the value. */
const SLOT = 4
/** Tables grow one at a time, so that growth never needs twice the memory. */
const TABLE_BITS = 6
const MAX_LOAD = 0.8

/** About 30 bytes a key, off the JavaScript heap, and without a `Map`'s limit of 2²⁴ keys. */
export class FingerprintMap implements CompactMap {
  readonly #tables = Array.from({ length: 1 << TABLE_BITS }, () => new Table())
  // The last key's fingerprint, since a `set` usually follows a `get`.
  #key: string | undefined
  #a = 0
  #b = 0
  #c = 0

  get(key: string): number {
    return this.#tableFor(key).get(this.#a, this.#b, this.#c)
  }

  set(key: string, value: number): void {
    this.#tableFor(key).set(this.#a, this.#b, this.#c, value)
  }

  #tableFor(key: string): Table {
    if (key !== this.#key) this.#fingerprint(key)
    return this.#tables[this.#b >>> (32 - TABLE_BITS)] as Table
  }

  /**
   * Each step permutes all 96 bits of state, so two keys collide only if all of them cancel.
   * It is written out because edge runtimes have no synchronous hash.
   */
  #fingerprint(key: string): void {
    const { length } = key
    let a = 0x243f6a88 ^ length
    let b = 0x13198a2e
    let c = 0x03707344
    for (let index = 0; index < length; index += 2) {
      const word =
        key.charCodeAt(index) | (index + 1 < length ? key.charCodeAt(index + 1) << 16 : 0)
      a = rotate(Math.imul(a ^ word, 0x9e3779b1), 15)
      b = (rotate(Math.imul(b + word, 0x85ebca77), 13) + a) | 0
      c = (rotate(Math.imul(c ^ word, 0xc2b2ae3d), 17) + b) | 0
    }
    this.#key = key
    this.#a = scramble(a + scramble(c))
    this.#b = scramble(b + this.#a)
    this.#c = c
  }
}

/** Open addressing with linear probing. A value of 0 marks a free slot. */
class Table {
  #slots = new Int32Array(4 * SLOT)
  #size = 0

  get(a: number, b: number, c: number): number {
    return this.#slots[find(this.#slots, a, b, c) + 3] as number
  }

  set(a: number, b: number, c: number, value: number): void {
    if (put(this.#slots, a, b, c, value)) this.#size++
    if (this.#size * SLOT > this.#slots.length * MAX_LOAD) this.#grow()
  }

  #grow(): void {
    const old = this.#slots
    const slots = new Int32Array(old.length * 2)
    for (let at = 0; at < old.length; at += SLOT) {
      const value = old[at + 3] as number
      if (value) put(slots, old[at] as number, old[at + 1] as number, old[at + 2] as number, value)
    }
    this.#slots = slots
  }
}

function find(slots: Int32Array, a: number, b: number, c: number): number {
  const mask = slots.length - 1
  let at = (a << 2) & mask
  while (slots[at + 3] !== 0 && (slots[at] !== a || slots[at + 1] !== b || slots[at + 2] !== c)) {
    at = (at + SLOT) & mask
  }
  return at
}

/** Returns whether the key was new. */
function put(slots: Int32Array, a: number, b: number, c: number, value: number): boolean {
  const at = find(slots, a, b, c)
  const isNew = slots[at + 3] === 0
  slots[at] = a
  slots[at + 1] = b
  slots[at + 2] = c
  slots[at + 3] = value
  return isNew
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits))
}

function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x7feb352d)
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b)
  return mixed ^ (mixed >>> 16)
}

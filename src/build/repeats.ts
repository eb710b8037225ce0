import type { Page } from '../protocol/entry.js'
import { withCapitalEscapes } from '../protocol/url-encoding.js'
import { canonicalText } from '../util/canonical-text.js'
import { FingerprintMap } from '../util/fingerprint-map.js'
import { fingerprint } from '../util/hash.js'

/**
 * - `new`: the first of its URL.
 * - `same`: a repeat that adds nothing.
 * - `differs`: a repeat that adds no extension data, but is not like the first.
 * - `adds`: a repeat with extension data that has not been written.
 */
export type Standing = 'new' | 'same' | 'differs' | 'adds'

/** The digest of the core fields, then the fingerprint of the extension data. */
const DETAIL = 4

/** Tells repeats from new pages within one group, from fingerprints alone. */
export class Repeats {
  /**
   * A URL whose first page had no extension data leads to the digest of its core fields, which is
   * odd. Any other leads to twice the number of its details.
   */
  readonly #seen = new FingerprintMap()
  #details = new Int32Array(DETAIL * 64)
  #detailCount = 0
  /** Repeats that were written for their data. */
  readonly #variants = new FingerprintMap()

  // The page last judged.
  readonly #data = new Int32Array(3)
  #hasData = false
  #core = 0
  #loc = ''
  #standing: Standing = 'new'

  /** `keys` are the fields that hold extension data. */
  constructor(private readonly keys: readonly string[]) {}

  /** `url` is the page's, in any form that is the same for all its repeats. */
  judge(page: Page, url: string): Standing {
    this.#hasData = false
    for (const key of this.keys) this.#hasData ||= page[key] !== undefined
    if (this.#hasData) fingerprint(canonicalText(this.keys.map((key) => page[key])), this.#data)
    this.#core = digestOfCore(page)
    this.#loc = withCapitalEscapes(url)
    const first = this.#seen.get(this.#loc)
    return (this.#standing = first === 0 ? 'new' : this.#compare(first))
  }

  /** Remembers the page last judged. One that turns out bad must not stand for its URL. */
  keep(): void {
    if (this.#standing === 'adds') this.#variants.set(this.#variant(), 1)
    else this.#seen.set(this.#loc, this.#hasData ? this.#storeDetails() * 2 : this.#core)
  }

  #compare(first: number): Standing {
    if (!this.#hasData) return first === this.#core ? 'same' : 'differs'
    const at = (first / 2 - 1) * DETAIL
    const [core, ...data] = first & 1 ? [] : this.#details.subarray(at, at + DETAIL)
    if (this.#data.every((word, index) => word === data[index]))
      return core === this.#core ? 'same' : 'differs'
    return this.#variants.get(this.#variant()) === 0 ? 'adds' : 'differs'
  }

  #variant(): string {
    return `${this.#loc} ${this.#data.toString()}`
  }

  /** Returns their number, from 1. */
  #storeDetails(): number {
    const at = this.#detailCount * DETAIL
    if (at === this.#details.length) {
      const larger = new Int32Array(at * 2)
      larger.set(this.#details)
      this.#details = larger
    }
    this.#details[at] = this.#core
    for (let word = 0; word < 3; word++) this.#details[at + 1 + word] = this.#data[word] as number
    return ++this.#detailCount
  }
}

/** Always odd. A clash costs only a warning. */
function digestOfCore({ lastmod = '', changefreq, priority = -1 }: Page): number {
  let digest = (priority * 1e9) | 0
  for (let at = 0; at < lastmod.length; at++)
    digest = (Math.imul(digest, 0x01000193) + lastmod.charCodeAt(at)) | 0
  // No two frequencies share a first letter.
  return ((Math.imul(digest, 31) + (changefreq?.charCodeAt(0) ?? 0)) << 1) | 1
}

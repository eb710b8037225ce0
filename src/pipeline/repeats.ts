import type { Page } from '../protocol/entry.js'
import { FingerprintMap } from '../protocol/fingerprint-map.js'
import { spell } from '../protocol/plain-data.js'

/**
 * - `new`: the first of its URL.
 * - `same`: a repeat that adds nothing.
 * - `differs`: a repeat that adds no extension data, but is not like the first.
 * - `adds`: a repeat with extension data that has not been written.
 */
export type Standing = 'new' | 'same' | 'differs' | 'adds'

/** Tells repeats from new pages within one group, from fingerprints alone. */
export class Repeats {
  /** A URL leads to a digest of its core fields. A URL with its extension data leads to 1. */
  readonly #seen = new FingerprintMap()
  #loc: string | undefined
  #digest = 0
  #data: string | undefined

  /** `keys` are the fields that hold extension data. */
  constructor(private readonly keys: readonly string[]) {}

  judge(page: Page): Standing {
    let data = ''
    for (const key of this.keys) if (page[key] !== undefined) data += key + spell(page[key])
    this.#data = data === '' ? undefined : `${page.loc} ${data}`
    this.#digest = digestOf(page, data !== '')

    const first = this.#seen.get(page.loc)
    this.#loc = first === 0 ? page.loc : undefined
    if (first === 0) return 'new'
    if (this.#data !== undefined && this.#seen.get(this.#data) === 0) return 'adds'
    return first === this.#digest ? 'same' : 'differs'
  }

  /** Remembers the page last judged. One that turns out bad must not stand for its URL. */
  keep(): void {
    if (this.#loc !== undefined) this.#seen.set(this.#loc, this.#digest)
    if (this.#data !== undefined) this.#seen.set(this.#data, 1)
  }
}

/** Never 0. A clash costs only a warning. */
function digestOf({ lastmod = '', changefreq, priority = -1 }: Page, hasData: boolean): number {
  let digest = (priority * 1e9) | 0
  for (let at = 0; at < lastmod.length; at++)
    digest = (Math.imul(digest, 31) + lastmod.charCodeAt(at)) | 0
  // No two frequencies share a first letter.
  digest = Math.imul(digest, 31) + (changefreq?.charCodeAt(0) ?? 0)
  return (digest << 2) | (hasData ? 3 : 1)
}

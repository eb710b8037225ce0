import { LinkGraph } from '../../extensions/hreflang/link-graph.js'
import type { Page } from '../protocol/entry.js'
import { FingerprintMap } from '../util/fingerprint-map.js'
import { isPlainObject } from '../util/plain-data.js'

const MAX_LANGUAGES = 40
const SIZE = MAX_LANGUAGES + 1

/** Links from the pages of each language to those of each other, and how many are not returned. */
export class Languages {
  /** Each has its position plus one as its number. Number 0 is for pages that name no language. */
  readonly codes: string[] = []
  isCutShort = false
  readonly #links = new Float64Array(SIZE * SIZE)
  readonly #numberOf = new FingerprintMap()
  readonly #graph = new LinkGraph({ compactMap: () => new FingerprintMap() })

  add({ loc, alternates }: Readonly<Page>): void {
    const links = isPlainObject(alternates)
      ? Object.entries(alternates).filter(
          (link): link is [string, string] => typeof link[1] === 'string',
        )
      : []
    this.#graph.add(
      loc,
      links.map(([, url]) => url),
    )
    // x-default is last, so that a page counts under its real language.
    for (const [code, url] of links.sort(
      ([a], [b]) => Number(a === 'x-default') - Number(b === 'x-default'),
    )) {
      const number = this.#numberOf.get(url) || this.#number(code)
      if (number !== 0) this.#numberOf.set(url, number)
    }
    for (const url of new Set(links.map(([, target]) => target)))
      if (url !== loc) this.#count(this.#links, loc, url)
  }

  /** A row for each language that links come from, the unknown one last if there is any. */
  matrix(): { code: string; cells: { links: number; missing: number }[] }[] {
    const missing = new Float64Array(SIZE * SIZE)
    for (const { from, to } of this.#graph.close().oneWay) this.#count(missing, from, to)
    const row = (code: string, number: number): ReturnType<Languages['matrix']>[number] => ({
      code,
      cells: this.codes.map((_, index) => ({
        links: this.#links[number * SIZE + index + 1] ?? 0,
        missing: missing[number * SIZE + index + 1] ?? 0,
      })),
    })
    const unknown = row('unknown', 0)
    return [
      ...this.codes.map((code, index) => row(code, index + 1)),
      ...(unknown.cells.some(({ links }) => links > 0) ? [unknown] : []),
    ]
  }

  #count(table: Float64Array, from: string, to: string): void {
    const cell = this.#numberOf.get(from) * SIZE + this.#numberOf.get(to)
    table[cell] = (table[cell] ?? 0) + 1
  }

  #number(code: string): number {
    const known = this.codes.findIndex((other) => other.toLowerCase() === code.toLowerCase()) + 1
    if (known !== 0) return known
    if (this.codes.length < MAX_LANGUAGES) return this.codes.push(code)
    this.isCutShort = true
    return 0
  }
}

import type { Page } from '../protocol/entry.js'
import type { Problem } from '../problems/problem.js'
import { urlKey } from '../protocol/same-url.js'
import { FingerprintMap } from '../util/fingerprint-map.js'
import { isPlainObject } from '../util/plain-data.js'

const MAX_LANGUAGES = 40
const FALLBACK = 'x-default'
/** The row for pages whose own language is not known. */
const UNKNOWN = 'unknown'

export interface LinkCounts {
  links: number
  /** Of those, the links to a page that does not link back. */
  missing: number
}

/** Counts the hreflang links from each language to each other. One URL may serve several languages. */
export class Languages {
  isCutShort = false
  /** Codes by their lower case, as first written. */
  readonly #codes = new Map<string, string>()
  readonly #rows = new Map<string, Map<string, LinkCounts>>()
  /** Every distinct list of codes that a URL was given. Their numbers start at 1. */
  readonly #lists: (readonly string[])[] = [[]]
  readonly #listNumbers = new Map<string, number>()
  /** The list that a URL was first given. A page that gives it another is under `page url`. */
  readonly #listOf = new FingerprintMap()

  get codes(): string[] {
    return [...this.#codes.values()].sort((a, b) => Number(a === FALLBACK) - Number(b === FALLBACK))
  }

  add({ loc: given, alternates }: Readonly<Page>): void {
    if (!isPlainObject(alternates)) return
    const loc = urlKey(given)
    const codesByUrl = new Map<string, string[]>()
    for (const [language, target] of Object.entries(alternates)) {
      const code = this.#known(language)
      if (code === undefined || typeof target !== 'string') continue
      const url = urlKey(target)
      codesByUrl.set(url, [...(codesByUrl.get(url) ?? []), code])
    }
    const own = ownLanguages(codesByUrl.get(loc) ?? this.#recall(loc, loc))
    for (const [url, codes] of codesByUrl) {
      this.#remember(loc, url, codes)
      for (const from of own)
        for (const to of codes) if (url !== loc || from !== to) this.#cell(from, to).links++
    }
    // A later page may name this one's language, but its links stay in the row that counted them.
    if (own[0] === UNKNOWN) this.#listOf.set(`${loc} ${loc}`, this.#numberOf(own))
  }

  /** The links with no link back are those that the run reports, so the two counts always agree. */
  addProblem({ code, loc, message }: Problem): void {
    if (code !== 'hreflang-no-return' || loc === undefined) return
    const target = /https?:\/\/\S+/.exec(message)?.[0] ?? ''
    for (const from of ownLanguages(this.#recall(loc, loc)))
      for (const to of this.#recall(loc, target)) this.#cell(from, to).missing++
  }

  /** A row for each language that has pages with links, and a cell for each of `codes`. */
  matrix(): { from: string; cells: (LinkCounts & { to: string })[] }[] {
    const { codes } = this
    return [...codes, UNKNOWN].flatMap((from) => {
      const row = this.#rows.get(from)
      if (!row) return []
      return { from, cells: codes.map((to) => ({ to, links: 0, missing: 0, ...row.get(to) })) }
    })
  }

  #cell(from: string, to: string): LinkCounts {
    const row = this.#rows.get(from) ?? new Map<string, LinkCounts>()
    const cell = row.get(to) ?? { links: 0, missing: 0 }
    this.#rows.set(from, row.set(to, cell))
    return cell
  }

  #remember(page: string, url: string, codes: readonly string[]): void {
    const number = this.#numberOf(codes)
    const first = this.#listOf.get(url)
    if (first !== number) this.#listOf.set(first === 0 ? url : `${page} ${url}`, number)
  }

  /** The codes under which `page` links to `url`. */
  #recall(page: string, url: string): readonly string[] {
    return this.#lists[this.#listOf.get(`${page} ${url}`) || this.#listOf.get(url)] ?? []
  }

  #numberOf(codes: readonly string[]): number {
    const key = codes.join()
    const number = this.#listNumbers.get(key) ?? this.#lists.push(codes) - 1
    this.#listNumbers.set(key, number)
    return number
  }

  #known(code: string): string | undefined {
    const key = code.toLowerCase()
    if (this.#codes.has(key)) return this.#codes.get(key)
    if (this.#codes.size < MAX_LANGUAGES) return this.#codes.set(key, code).get(key)
    this.isCutShort = true
    return undefined
  }
}

/** x-default is a page's language only when it has no other. */
function ownLanguages(codes: readonly string[]): readonly string[] {
  if (codes.length === 0) return [UNKNOWN]
  return codes.length === 1 ? codes : codes.filter((code) => code !== FALLBACK)
}

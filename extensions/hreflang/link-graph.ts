import type { CompactMap, RunContext } from 'sitemapsmith'

const NONE = 0
/** Far more languages than there are. It stops a page that keeps coming with new links. */
const MAX_MERGED = 1000

export interface Link {
  from: string
  to: string
}

/**
 * Which pages name which alternates. Translations share one set, so each distinct set is stored
 * once and a page holds only its number: the cost grows with pages, not with links.
 */
export class LinkGraph {
  /** A URL leads to the number of the set that its page names, plus one; to 1 if it names none. */
  readonly #pages: CompactMap
  readonly #numbers: CompactMap
  /** Each set's URLs, a line each. Number 0 stands for no set. */
  readonly #sets = ['']
  /** For each set, how many of its members have yet to name it. At 0 it needs no search. */
  readonly #awaited = [0]
  /** Pages that name a set without being in it, and so cannot be found from it. */
  readonly #outsiders: [loc: string, set: number][] = []
  /** Translations often come one after another, which spares looking up their set. */
  #last = { urls: [] as readonly string[], set: NONE }

  constructor({ compactMap }: Pick<RunContext, 'compactMap'>) {
    this.#pages = compactMap()
    this.#numbers = compactMap()
  }

  /** Returns whether the page is among its own alternates. */
  add(loc: string, alternates: readonly string[]): boolean {
    const earlier = this.#setOf(loc)
    const namesItself = alternates.includes(loc)
    // A page may come twice, as in a news group and an archive. All of its links count.
    const known = earlier > NONE ? this.#members(earlier) : []
    if (known.length > MAX_MERGED) return namesItself
    const urls = known.length > 0 ? [...known, ...alternates] : alternates
    const set = urls.length === 0 ? NONE : this.#number(urls)
    if (set === earlier) return namesItself
    this.#pages.set(loc, set + 1)
    if (earlier > NONE) this.#awaited[earlier] = Infinity
    if (namesItself || urls.includes(loc)) this.#awaited[set] = (this.#awaited[set] ?? 0) - 1
    else if (set !== NONE) this.#outsiders.push([loc, set])
    return namesItself
  }

  /** Links to a page of the set that does not link back. Pages outside it cannot be judged. */
  *oneWayLinks(): Generator<Link> {
    for (let set = 1; set < this.#sets.length; set++) {
      if (this.#awaited[set] === 0) continue
      const members = this.#members(set)
      const named = members.map((url) => this.#setOf(url))
      const others = members.filter((_, index) => named[index] !== set && named[index] !== -1)
      if (others.length === 0) continue
      for (const from of members.filter((_, index) => named[index] === set))
        yield* this.#unanswered(from, others)
    }
    for (const [from, set] of this.#outsiders) {
      if (this.#setOf(from) === set) yield* this.#unanswered(from, this.#members(set))
    }
  }

  /** Addresses that are linked to, and that no page has. */
  *absentTargets(): Generator<string> {
    for (let set = 1; set < this.#sets.length; set++) {
      if (this.#awaited[set] !== 0)
        yield* this.#members(set).filter((url) => this.#setOf(url) === -1)
    }
  }

  *#unanswered(from: string, targets: readonly string[]): Generator<Link> {
    for (const to of targets) {
      const theirs = this.#sets[this.#setOf(to)]
      if (theirs !== undefined && !`\n${theirs}\n`.includes(`\n${from}\n`)) yield { from, to }
    }
  }

  /** -1 for a page that has not been seen. */
  #setOf(url: string): number {
    return this.#pages.get(url) - 1
  }

  #number(urls: readonly string[]): number {
    const last = this.#last
    if (urls.length === last.urls.length && urls.every((url, index) => url === last.urls[index]))
      return last.set
    const distinct = [...new Set(urls)].sort()
    const text = distinct.join('\n')
    let set = this.#numbers.get(text)
    if (set === NONE) {
      set = this.#sets.push(text) - 1
      this.#awaited.push(distinct.length)
      this.#numbers.set(text, set)
    }
    this.#last = { urls, set }
    return set
  }

  #members(set: number): string[] {
    return this.#sets[set]?.split('\n') ?? []
  }
}

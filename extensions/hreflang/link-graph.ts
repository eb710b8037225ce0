import type { CompactMap, RunContext } from 'sitemapsmith'

const NONE = 0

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
  /** Pages that name a set without being in it, and so cannot be found from it. */
  readonly #outsiders: [loc: string, set: number][] = []
  /** Translations often come one after another, which spares sorting and hashing their set. */
  #last = { urls: [] as readonly string[], set: NONE }

  constructor({ compactMap }: Pick<RunContext, 'compactMap'>) {
    this.#pages = compactMap()
    this.#numbers = compactMap()
  }

  add(loc: string, alternates: readonly string[]): void {
    const earlier = this.#pages.get(loc) - 1
    // A page may come twice, as in a news group and an archive. All of its links count.
    const urls = earlier > NONE ? [...this.#members(earlier), ...alternates] : alternates
    const set = urls.length === 0 ? NONE : this.#number(urls)
    if (set === earlier) return
    this.#pages.set(loc, set + 1)
    if (set !== NONE && !urls.includes(loc)) this.#outsiders.push([loc, set])
  }

  /** Links to a page of the set that does not link back. Pages outside it cannot be judged. */
  *oneWayLinks(): Generator<{ from: string; to: string }> {
    for (let set = 1; set < this.#sets.length; set++) {
      const members = this.#members(set)
      const named = members.map((url) => this.#pages.get(url) - 1)
      if (named.every((other) => other === set || other < NONE)) continue
      for (const [index, from] of members.entries()) {
        if (named[index] === set) yield* this.#unanswered(from, members, named)
      }
    }
    for (const [from, set] of this.#outsiders) {
      if (this.#pages.get(from) - 1 !== set) continue
      const members = this.#members(set)
      yield* this.#unanswered(
        from,
        members,
        members.map((url) => this.#pages.get(url) - 1),
      )
    }
  }

  *#unanswered(
    from: string,
    members: string[],
    named: number[],
  ): Generator<{ from: string; to: string }> {
    for (const [index, to] of members.entries()) {
      const theirs = this.#sets[named[index] ?? -1]
      if (theirs !== undefined && !`\n${theirs}\n`.includes(`\n${from}\n`)) yield { from, to }
    }
  }

  #number(urls: readonly string[]): number {
    const last = this.#last
    if (urls.length === last.urls.length && urls.every((url, index) => url === last.urls[index]))
      return last.set
    this.#last = { urls, set: this.#intern(urls) }
    return this.#last.set
  }

  #intern(urls: readonly string[]): number {
    const text = urls
      .toSorted()
      .filter((url, index, all) => url !== all[index - 1])
      .join('\n')
    const known = this.#numbers.get(text)
    if (known !== 0) return known
    this.#numbers.set(text, this.#sets.length)
    return this.#sets.push(text) - 1
  }

  #members(set: number): string[] {
    return this.#sets[set]?.split('\n') ?? []
  }
}

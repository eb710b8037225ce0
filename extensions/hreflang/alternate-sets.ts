import { type CompactMap, urlKey } from 'sitemapsmith'

/** A set's URLs, divided by whether the page at each has named this very set. */
export interface Membership {
  present: string[]
  absent: string[]
}

/**
 * The distinct sets of alternates, numbered from 1. Translations share a set, so the cost grows
 * with pages, not with links.
 */
export class AlternateSets {
  /** Each set's sorted URLs, a line each. */
  readonly #texts = ['']
  /** A flag for each URL of each set, and where each set's flags start. */
  readonly #isPresent: boolean[] = []
  readonly #starts = [0]
  /** Translations often come one after another, which saves looking up their set. */
  #last = { urls: [] as readonly string[], members: [] as readonly string[], set: 0 }

  constructor(private readonly numbers: CompactMap) {}

  /** Notes that a page names these URLs. Returns their set if the page is not among them. */
  addMember(loc: string, urls: readonly string[]): number | undefined {
    if (!areSame(urls, this.#last.urls)) this.#select(urls)
    const { members, set } = this.#last
    const place = members.indexOf(loc)
    if (place === -1) return set
    this.#isPresent[(this.#starts[set] as number) + place] = true
    return undefined
  }

  get count(): number {
    return this.#texts.length - 1
  }

  get areAllPresent(): boolean {
    return !this.#isPresent.includes(false)
  }

  members(set: number): string[] {
    return this.#texts[set]?.split('\n') ?? []
  }

  has(set: number, url: string): boolean {
    return `\n${this.#texts[set] ?? ''}\n`.includes(`\n${url}\n`)
  }

  membership(set: number): Membership {
    const membership: Membership = { present: [], absent: [] }
    let flag = this.#starts[set] as number
    for (const url of this.members(set))
      membership[this.#isPresent[flag++] ? 'present' : 'absent'].push(url)
    return membership
  }

  #select(urls: readonly string[]): void {
    const members = urls
      .map(urlKey)
      .sort()
      .filter((url, index, all) => index === 0 || url !== all[index - 1])
    const text = members.join('\n')
    let set = this.numbers.get(text)
    if (set === 0) {
      set = this.#texts.push(text) - 1
      this.numbers.set(text, set)
      this.#starts.push(this.#isPresent.length)
      for (let count = members.length; count > 0; count--) this.#isPresent.push(false)
    }
    this.#last = { urls, members, set }
  }
}

function areSame(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((url, index) => url === b[index])
}

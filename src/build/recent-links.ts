import type { Refusal } from '../problems/problem.js'
import type { UrlResolver } from '../protocol/urls.js'

/**
 * Resolves an entry's links to other pages. Translations come one after another with the same
 * links in the same order, so each link is first held against the last one in its position.
 */
export class RecentLinks {
  readonly #links: { given: string; fromOrigin: boolean; url: string | Refusal }[] = []
  #position = 0

  constructor(private readonly urls: UrlResolver) {}

  startEntry(): void {
    this.#position = 0
  }

  readonly pageUrl = (given: string): string | Refusal => {
    const { fromOrigin } = this.urls
    const position = this.#position++
    const last = this.#links[position]
    if (last?.given === given && last.fromOrigin === fromOrigin) return last.url
    const url = this.urls.pageUrl(given)
    this.#links[position] = { given, fromOrigin, url }
    return url
  }
}

import type { Optional } from '../shared/types.js'

/** Who publishes an article. */
export interface Publication {
  /** As Google News shows it. */
  name: string
  /** A lower-case ISO 639 code with no region, or `zh-cn` or `zh-tw`. */
  language: string
}

/** A news article. */
export interface Article {
  /** Its headline. */
  title: string
  /** When it was first published. */
  publicationDate: Date | string
  /** Needed unless `news()` was given one. */
  publication?: Optional<Publication>
  /** What a reader needs to open it. Retired. */
  access?: Optional<'Subscription' | 'Registration'>
  /** What kind of article it is. Retired. */
  genres?: Optional<
    readonly ('PressRelease' | 'Satire' | 'Blog' | 'OpEd' | 'Opinion' | 'UserGenerated')[]
  >
  /** Its subjects. Retired. */
  keywords?: Optional<string | readonly string[]>
  /** Up to five, as `EXCHANGE:SYMBOL`. Retired. */
  stockTickers?: Optional<readonly string[]>
}

/** What `news()` adds to an entry. */
export interface NewsFields {
  /** The article on the page. */
  news?: Optional<Article>
}

/** What `news()` takes. */
export interface NewsOptions {
  /** The publication of every article that names none. */
  publication?: Publication | undefined
  /** An older article keeps its URL and loses its news block. */
  maxAgeHours?: number | undefined
}

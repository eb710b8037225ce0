import {
  defineExtension,
  type ElementView,
  type Extension,
  parseOptions,
  type XmlNotation,
} from 'sitemapsmith'
import type { ZodType } from 'zod'
import { some } from '../shared/from-text.js'
import { discoverArticle } from './discover.js'
import { newsRules } from './rules.js'
import { articleSchema, newsOptionsSchema, type ParsedArticle } from './schema.js'
import type { Article, NewsFields, NewsOptions } from './types.js'

/**
 * Google's news extension. A file holds at most 1,000 articles.
 *
 * @param options - The usual publication, and the age at which an article stops being news.
 * @example
 * ```ts
 * import { sitemap } from 'sitemapsmith'
 * import { news } from 'sitemapsmith/extensions'
 *
 * sitemap({ baseUrl: 'https://example.com' })
 *   .use(news({ publication: { name: 'Example Times', language: 'en' } }))
 *   .add('/bridge', { news: { title: 'Bridge reopens', publicationDate: new Date() } })
 * ```
 */
export function news(options: NewsOptions = {}): Extension<NewsFields> {
  const { publication, maxAgeHours } = parseOptions(newsOptionsSchema, options)
  return defineExtension({
    key: 'news',
    prefix: 'news',
    namespace: 'http://www.google.com/schemas/sitemap-news/0.9',
    maxPerFile: 1000,
    schema: (core) => articleSchema(core, publication),
    serialize,
    parse(url) {
      const article = url.one('news')
      return article && parse(article)
    },
    discover: (page) => discoverArticle(page, publication),
    codes: ['news-too-old', 'retired-element'],
    start: (context) => newsRules(context, maxAgeHours),
  })
}

/** The schema of its options, for tools that take them from a config. */
news.optionsSchema = newsOptionsSchema as ZodType

function serialize(article: ParsedArticle): XmlNotation {
  return {
    news: {
      publication: { name: article.publication.name, language: article.publication.language },
      access: article.access,
      genres: article.genres?.join(', '),
      publication_date: article.publicationDate,
      title: article.title,
      keywords: article.keywords?.join(', '),
      stock_tickers: article.stockTickers?.join(', '),
    },
  }
}

function parse(article: ElementView): Record<keyof Article, unknown> {
  const list = (name: string): string[] | undefined =>
    (article.one(name)?.text || undefined)?.split(/, */)
  const publication = article.one('publication')
  return {
    title: article.one('title')?.text,
    publicationDate: article.one('publication_date')?.text.trim(),
    // Given even when it is missing, so that the option cannot hide that from the validator.
    publication: {
      name: publication?.one('name')?.text,
      language: publication?.one('language')?.text,
    },
    access: article.one('access')?.text,
    genres: list('genres'),
    keywords: some(
      list('keywords')
        ?.map((keyword) => keyword.trim())
        .filter((keyword) => keyword !== ''),
    ),
    stockTickers: list('stock_tickers'),
  }
}

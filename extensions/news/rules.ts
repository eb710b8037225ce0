import type { RunContext, RunHooks } from 'sitemapsmith'
import { warnIfInFuture } from '../shared/future-date.js'
import { retirementNotice } from '../shared/retired.js'
import type { ParsedArticle } from './schema.js'

const HOUR = 3_600_000
/** https://developers.google.com/search/docs/crawling-indexing/sitemaps/news-sitemap */
const WINDOW_HOURS = 48

export function newsRules(context: RunContext, maxAgeHours = Infinity): RunHooks<ParsedArticle> {
  const noteRetired = retirementNotice(context, 'news', [
    'access',
    'genres',
    'keywords',
    'stockTickers',
  ])
  return {
    field(article) {
      const { publicationDate } = article
      // A date with no time may mean the last minute of that day.
      const latest = Date.parse(publicationDate) + (publicationDate.includes('T') ? 0 : 24 * HOUR)
      const hours = (context.now.getTime() - latest) / HOUR
      if (hours > maxAgeHours && context.mode === 'build') return undefined
      if (hours > WINDOW_HOURS) {
        const message = `${publicationDate} is over ${WINDOW_HOURS} hours ago, and Google News wants only newer articles. Remove the news block; maxAgeHours does that.`
        context.warn({ code: 'news-too-old', message, path: ['news', 'publicationDate'] })
      }
      warnIfInFuture(publicationDate, context, 'news', 'publicationDate')
      noteRetired(article)
      return article
    },
  }
}

import { defineSource } from '../../build/source.js'
import { parseOptions } from '../../problems/schema-problems.js'
import type { Discoverable } from '../../web/page.js'
import type { DiscoveredEntry } from '../directory/options.js'
import { type CrawlOptions, crawlOptionsSchema, startSchema } from './options.js'

/**
 * The indexable pages that links reach from `url`, on its origin and under its folder, sorted.
 * It obeys robots.txt. A crawl that cannot be finished fails, and is never a shorter list.
 */
export function crawl<Field extends Discoverable = never>(
  url: string | URL,
  options: CrawlOptions<Field> = {},
): AsyncIterable<DiscoveredEntry<Field>> {
  const start = parseOptions(startSchema, String(url))
  const settings = parseOptions(crawlOptionsSchema, options)
  return defineSource(async function* (context) {
    const [{ Crawler }, { crawlRecords }, { CrawledSite }] = await Promise.all([
      import('./crawler.js'),
      import('./results.js'),
      import('./site.js'),
    ])
    const site = new CrawledSite(start, settings.baseUrl ?? context.baseUrl)
    yield* crawlRecords(await new Crawler(site, settings, context).run(), site, context)
  })
}

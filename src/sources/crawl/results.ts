import type { SourceContext, SourceRecord } from '../../build/source.js'
import { failure } from '../../problems/error.js'
import { pageKey } from '../../web/addresses.js'
import { MAX_REDIRECTS } from '../../web/polite-client.js'
import { SitePages } from '../../web/site-pages.js'
import type { CrawledSite } from './site.js'
import type { Visit } from './visit.js'

/** A finished crawl's records and warnings, in an order that does not depend on timing. */
export function* crawlRecords(
  visits: ReadonlyMap<string, Visit>,
  site: CrawledSite,
  context: SourceContext,
): Generator<SourceRecord[]> {
  if (visits.get(site.start)?.reason === 'disallowed by robots.txt') {
    throw failure(
      'crawl-failed',
      'robots.txt disallows the start. Allow the user agent sitemapsmith there.',
      { loc: site.start },
    )
  }
  const pages = new SitePages(site.publicOrigin, context)
  const order = ({ entry, url }: Visit): string => `${entry?.loc ?? ''} ${url}`
  const listed = new Map<string, unknown>()

  for (const visit of [...visits.values()].sort((a, b) => (order(a) < order(b) ? -1 : 1))) {
    const { url, from, entry } = visit
    const fault = visit.broken === undefined ? redirectFault(visit, visits) : `HTTP ${visit.broken}`
    if (fault !== undefined) {
      const message = `A link on ${from ?? 'the command line'} leads here and is broken: ${fault}. Mend or remove the link.`
      context.report({ severity: 'warning', code: 'broken-link', message, loc: url, source: from })
    }
    // A server that answers both /a/ and /a/index.html has one page there.
    const key = entry && pageKey(entry.loc)
    const isTwin = key !== undefined && listed.get(key) === entry?.contentHash
    if (key !== undefined) listed.set(key, entry?.contentHash)
    pages.add(
      isTwin ? { reason: 'another spelling of a listed page' } : visit,
      site.toPublic(url),
      url,
    )
  }
  yield* pages.records(site.start)
}

/** Judges a chain from its first address only, so that one loop is one warning. */
function redirectFault(first: Visit, visits: ReadonlyMap<string, Visit>): string | undefined {
  if (first.isRedirectTarget) return undefined
  const chain = new Set([first.url])
  for (let target = first.redirect; target !== undefined; target = visits.get(target)?.redirect) {
    if (chain.has(target)) return 'a redirect loop'
    if (chain.add(target).size > MAX_REDIRECTS + 1) return `more than ${MAX_REDIRECTS} redirects`
  }
  return undefined
}

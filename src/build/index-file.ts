import { failure } from '../problems/error.js'
import type { ProblemLog } from '../problems/log.js'
import { type Notice, Refusal } from '../problems/problem.js'
import { cutDate, normalizeDate } from '../protocol/dates.js'
import { isAbsent } from '../protocol/entry-data.js'
import { entryFileName } from '../protocol/file-names.js'
import { MAX_BYTES, MAX_URLS } from '../protocol/limits.js'
import { folderUrl } from '../protocol/url-encoding.js'
import { checkLocLength, UrlResolver } from '../protocol/urls.js'
import type { TimeZone } from '../util/time-zone.js'
import { excerpt, formatCount } from '../util/wording.js'
import type { Frame } from '../xml/frame.js'
import { tag } from '../xml/tag.js'
import type { EntryWriter } from '../xml/writer.js'
import type { Plan } from './plan.js'

/** One `<sitemap>` of an index. */
export interface IndexItem {
  loc: string
  lastmod?: string | undefined
}

const SITEMAP_TAG = tag('sitemap')

export function renderIndex(
  items: readonly IndexItem[],
  frame: Frame,
  writer: EntryWriter,
): Uint8Array {
  const listed = new Set<string>()
  const entries = items.map(({ loc, lastmod }) => {
    if (listed.has(loc)) return ''
    listed.add(loc)
    const refusal = checkLocLength(loc)
    if (refusal) throw failure(refusal.code, refusal.message)
    return writer.entry(SITEMAP_TAG, writer.core({ loc, lastmod }))
  })
  const body = new TextEncoder().encode(frame.head + entries.join('') + frame.tail)
  if (listed.size > MAX_URLS || body.length > MAX_BYTES) {
    const message = `The index would list ${formatCount(listed.size)} sitemaps in ${formatCount(body.length)} bytes; the limits are ${formatCount(MAX_URLS)} and ${formatCount(MAX_BYTES)}. Raise maxUrls and maxBytes, or build several sets, each with its own name.`
    throw failure('too-many-sitemaps', message)
  }
  return body
}

/** Checks what was given to `addSitemap`. */
export function otherSitemaps(
  plan: Plan,
  zone: TimeZone | undefined,
  log: ProblemLog,
): IndexItem[] {
  const { baseUrl, filesUrl = baseUrl, aliases, name, datePrecision } = plan.settings
  const urls = new UrlResolver({ baseUrl, aliases })
  const folder = folderUrl(filesUrl)
  const items: IndexItem[] = []

  for (const given of plan.sitemaps) {
    const resolved = urls.pageUrl(typeof given.loc === 'string' ? given.loc : '')
    const loc = typeof resolved === 'string' ? resolved : excerpt(String(given.loc))
    const warn: Notice = (code, message) => {
      log.add({ severity: 'warning', code, message, loc })
    }
    const lastmod = isAbsent(given.lastmod) ? undefined : normalizeDate(given.lastmod, zone, warn)
    const ownIndex = new Refusal(
      'nested-index',
      'This is the index itself, which cannot list an index.',
    )
    const locFault = loc === folder + entryFileName(name) ? ownIndex : checkLocLength(loc)
    const faults = { loc: resolved instanceof Refusal ? resolved : locFault, lastmod }
    for (const [field, fault] of Object.entries(faults)) {
      if (fault instanceof Refusal)
        log.add({ severity: 'error', code: fault.code, message: fault.message, loc, path: [field] })
    }
    if (faults.loc || lastmod instanceof Refusal) continue
    if (!loc.startsWith(folder)) {
      warn(
        'out-of-scope',
        `This sitemap lies outside ${folder}, where the index is served. Google follows it only if you have verified both.`,
        loc,
      )
    }
    items.push({ loc, lastmod: lastmod && cutDate(lastmod, datePrecision) })
  }
  return items
}

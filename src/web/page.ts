import type { Problem } from '../problems/problem.js'
import { parseUrl } from '../protocol/url-encoding.js'
import type { Fields } from '../util/plain-data.js'
import { quote } from '../util/wording.js'
import { pageKey, webAddress } from './addresses.js'
import { directivesOf } from './directives.js'
import { LinkedData } from './json-ld.js'
import { Markup, refreshTarget } from './markup.js'
import { servedDate, usableDate } from './page-dates.js'

/** The fields that can be taken from a page's HTML. */
export type Discoverable = 'alternates' | 'images' | 'videos'

/** What one page comes to. It is plain data, so that a crawl can store it. */
export interface PageOutcome {
  entry?: Fields & { loc: string }
  /** Why it is left out. */
  reason?: string
  /** The origin of its canonical, if it has one. */
  canonicalOrigin?: string
  warnings?: Pick<Problem, 'code' | 'message' | 'path'>[]
}

export interface PageRequest {
  /** The address that its links resolve against. */
  url: string
  /** Gives an address as the sitemap will have it. */
  publicPage: (url: string) => string
  publicFile: (url: string) => string
  discover: readonly Discoverable[]
  headers?: Headers
}

/** One reading of a page, for folders and crawls alike. `links` resolves those that may be followed. */
export function readPage(
  bytes: Buffer,
  request: PageRequest,
): { outcome: PageOutcome; links: () => string[] } {
  const { url, headers, publicPage } = request
  const markup = new Markup(
    bytes,
    url,
    /charset="?([\w-]+)/i.exec(headers?.get('content-type') ?? '')?.[1],
  )
  const base = parseUrl(markup.base ?? '', url) ?? url
  const resolve = (href: string | undefined): string | undefined =>
    href === undefined ? undefined : webAddress(href, base)
  const { mayIndex, mayFollow } = directivesOf(markup.robots, headers?.get('x-robots-tag') ?? '')

  const loc = publicPage(url)
  const refresh = resolve(markup.refresh ?? refreshTarget(headers?.get('refresh') ?? ''))
  const named = resolve(
    markup.canonical ?? /<([^>]*)>[^,]*\brel="?canonical\b/i.exec(headers?.get('link') ?? '')?.[1],
  )
  const canonical = named && publicPage(named)
  const outcome: PageOutcome = {}
  if (!mayIndex) outcome.reason = 'noindex'
  else if (refresh && publicPage(refresh) !== loc) outcome.reason = 'redirect'
  else {
    if (canonical) outcome.canonicalOrigin = new URL(canonical).origin
    if (!canonical || pageKey(canonical) === pageKey(loc))
      describe(outcome, canonical ?? loc, markup, resolve, request)
    else {
      outcome.reason = 'canonical is another URL'
      const bare = (address: string): string =>
        pageKey(address).replace(/^https?:\/\/(?:www\.)?/, '')
      const message = `This page was left out, as its canonical is ${canonical}. If that is the same site, list its origin in aliases.`
      if (bare(canonical) === bare(loc))
        outcome.warnings = [{ code: 'canonical-elsewhere', message }]
    }
  }

  const hrefs = !mayFollow ? [] : [...markup.links, ...markup.alternates.map(([, href]) => href)]
  return {
    outcome,
    links: () =>
      [refresh, named, ...[...new Set(hrefs)].map(resolve)].filter((link) => link !== undefined),
  }
}

function describe(
  outcome: PageOutcome,
  loc: string,
  markup: Markup,
  resolve: (href: string | undefined) => string | undefined,
  request: PageRequest,
): void {
  const { discover, publicPage, publicFile } = request
  const linkedData = new LinkedData(markup.jsonLd)
  const entry: PageOutcome['entry'] = (outcome.entry = {
    loc,
    contentHash: markup.content.hash(markup.title),
  })
  const file = (href: unknown): string | undefined => {
    const address = typeof href === 'string' ? resolve(href) : undefined
    return address && publicFile(address)
  }
  const warn = (code: string, field: string, message: string): void =>
    void (outcome.warnings ??= []).push({ code, path: [field], message })

  const stated = markup.modified ?? linkedData.modified
  const lastmod = stated === undefined ? servedDate(request.headers) : usableDate(stated)
  if (lastmod !== undefined) entry.lastmod = lastmod
  else if (stated !== undefined)
    warn(
      'unusable-page-data',
      'lastmod',
      `The page's modified date, ${quote(stated)}, is not a usable date, and was left out. Write it as 2026-03-04T05:06:07Z.`,
    )

  if (discover.includes('alternates') && markup.alternates.length > 0) {
    const alternates = new Map<string, string | string[]>()
    for (const [code, href] of markup.alternates) {
      const address = resolve(href)
      const target = address === undefined ? href : publicPage(address)
      const earlier = alternates.get(code) ?? target
      alternates.set(code, earlier === target ? target : [earlier, target].flat())
    }
    entry.alternates = Object.fromEntries(alternates)
  }
  if (discover.includes('images')) {
    const images = [...new Set(markup.content.images.map(file))].filter(
      (image) => image !== undefined,
    )
    if (images.length > 0) entry.images = images
  }
  for (const found of discover.includes('videos') ? linkedData.videos : []) {
    const video = {
      ...found,
      thumbnailLoc: file(found.thumbnailLoc),
      contentLoc: file(found.contentLoc),
      playerLoc: file(found.playerLoc),
    }
    if (
      video.thumbnailLoc &&
      found.title &&
      found.description &&
      (video.contentLoc ?? video.playerLoc)
    )
      entry.videos = [entry.videos ?? [], video].flat()
    else
      warn(
        'unusable-page-data',
        'videos',
        'A VideoObject was left out: a sitemap needs its name, description and thumbnailUrl, and its contentUrl or embedUrl.',
      )
  }
}

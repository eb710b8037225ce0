import type { RunContext, RunHooks } from 'sitemapsmith'
import { retirementNotice } from '../shared/retired.js'
import type { ParsedVideo } from './schema.js'

const RETIRED = [
  'allowEmbed',
  'autoplay',
  'contentSegments',
  'category',
  'galleryLoc',
  'prices',
  'tvshow',
  'ids',
] as const

/** The rules that need the page or the clock, which a schema does not see. */
export function videoRules(context: RunContext): RunHooks<ParsedVideo[]> {
  const noteRetired = retirementNotice(context, RETIRED)
  return {
    entry(videos, { loc }) {
      videos?.forEach((video, index) => {
        const path = (): string => `videos[${index}]`
        checkAddresses(video, loc, path, context)
        checkExpiry(video, path, context)
        noteRetired(video, path)
      })
      return videos
    },
  }
}

function checkAddresses(
  video: ParsedVideo,
  loc: string,
  path: () => string,
  { error }: RunContext,
): void {
  for (const key of ['contentLoc', 'playerLoc'] as const) {
    const address = video[key]
    if (address === undefined || !isSamePage(address, loc)) continue
    const message =
      "This is the page's own address. Give that of the media file, or of an embeddable player."
    error({ code: 'video-is-page', message, field: `${path()}.${key}` })
  }
  const info = video.uploader?.info
  if (info !== undefined && domainOf(info) !== domainOf(loc)) {
    const message = `"${info}" is not on the page's domain, as Google requires. Give the uploader's page on this site, or leave it out.`
    error({ code: 'video-uploader-domain', message, field: `${path()}.uploader.info` })
  }
}

/** A fragment or a final slash, which only the page may have lost or gained, makes no other page. */
function isSamePage(address: string, loc: string): boolean {
  if (!address.startsWith(loc.slice(0, 12))) return false
  const bare = (url: string): string => url.replace(/#.*/, '').replace(/\/(?=\?|$)/, '')
  return bare(address) === bare(loc)
}

/** Whether a subdomain counts is not documented, so it gets the benefit of the doubt. */
function domainOf(url: string): string {
  return new URL(url).hostname.split('.').slice(-2).join('.')
}

function checkExpiry(
  { expirationDate, publicationDate = '' }: ParsedVideo,
  path: () => string,
  { now, warn }: RunContext,
): void {
  if (expirationDate === undefined) return
  const expiry = Date.parse(expirationDate)
  const isBeforePublication = expiry < Date.parse(publicationDate)
  if (!isBeforePublication && expiry >= now.getTime()) return
  const message = `${expirationDate} is ${isBeforePublication ? 'before the publication date' : 'in the past'}, so Google will not show the video. Correct it, or remove the video.`
  warn({ code: 'video-expired', message, field: `${path()}.expirationDate` })
}

import { type RunContext, type RunHooks, urlKey } from 'sitemapsmith'
import { warnIfInFuture } from '../shared/future-date.js'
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

const IS_PAGE = {
  code: 'video-is-page',
  message:
    "This is the page's own address. Give that of the media file, or of an embeddable player.",
}

/** The rules that need the page or the clock, which a schema does not see. */
export function videoRules(context: RunContext): RunHooks<ParsedVideo[]> {
  const noteRetired = retirementNotice(context, 'videos', RETIRED)
  return {
    field(videos, { loc }) {
      videos.forEach((video, index) => {
        checkAddresses(video, loc, index, context)
        checkExpiry(video, index, context)
        warnIfInFuture(video.publicationDate, context, 'videos', index, 'publicationDate')
        noteRetired(video, index)
      })
      return videos
    },
  }
}

function checkAddresses(
  video: ParsedVideo,
  loc: string,
  index: number,
  { error }: RunContext,
): void {
  if (isSamePage(video.contentLoc, loc))
    error({ ...IS_PAGE, path: ['videos', index, 'contentLoc'] })
  if (isSamePage(video.playerLoc, loc)) error({ ...IS_PAGE, path: ['videos', index, 'playerLoc'] })
  const info = video.uploader?.info
  if (info !== undefined && domainOf(info) !== domainOf(loc)) {
    const message = `"${info}" is not on the page's domain, as Google requires. Give the uploader's page on this site, or leave it out.`
    error({ code: 'video-uploader-domain', message, path: ['videos', index, 'uploader', 'info'] })
  }
}

/** A fragment or a final slash, which only the page may have lost or gained, makes no other page. */
function isSamePage(address: string | undefined, loc: string): boolean {
  if (address === undefined) return false
  // The lengths settle it for most addresses.
  if (Math.abs(address.length - loc.length) > 1 && !address.includes('#')) return false
  return bare(address) === bare(loc)
}

function bare(url: string): string {
  return urlKey(url)
    .replace(/#.*/, '')
    .replace(/\/(?=\?|$)/, '')
}

/**
 * The registered domain: whether a subdomain counts is not documented, so it is let through. The
 * usual second levels approximate the public suffix list, which is too large for edge bundles.
 */
function domainOf(url: string): string {
  const { hostname } = new URL(url)
  return (
    /[^.]+\.(?:(?:ac|co|com|edu|go|gob|gov|govt|gv|ltd|me|mil|ne|net|nhs|or|org|plc|sch)\.[a-z]{2}|[a-z][^.]*)$/.exec(
      hostname,
    )?.[0] ?? hostname
  )
}

function checkExpiry(
  { expirationDate, publicationDate = '' }: ParsedVideo,
  index: number,
  { now, warn }: RunContext,
): void {
  if (expirationDate === undefined) return
  const expiry = Date.parse(expirationDate)
  const isBeforePublication = expiry < Date.parse(publicationDate)
  if (!isBeforePublication && expiry >= now.getTime()) return
  const message = `${expirationDate} is ${isBeforePublication ? 'before the publication date' : 'in the past'}, so Google will not show the video. Correct it, or remove the video.`
  warn({ code: 'video-expired', message, path: ['videos', index, 'expirationDate'] })
}

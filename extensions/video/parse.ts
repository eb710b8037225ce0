import type { ElementView } from 'sitemapsmith'
import { some, toBoolean, toDecimal, toInteger } from '../shared/from-text.js'
import type { Video } from './types.js'

export function parseVideo(video: ElementView): Record<keyof Video, unknown> {
  const text = (name: string): string | undefined => video.one(name)?.text
  const [player, restriction, gallery, uploader, tvshow, platform] = [
    'player_loc',
    'restriction',
    'gallery_loc',
    'uploader',
    'tvshow',
    'platform',
  ].map((name) => video.one(name))
  return {
    thumbnailLoc: text('thumbnail_loc')?.trim(),
    title: text('title'),
    description: text('description'),
    contentLoc: text('content_loc')?.trim(),
    playerLoc: player?.text.trim(),
    allowEmbed: toBoolean(player?.attr('allow_embed')),
    autoplay: player?.attr('autoplay'),
    duration: toInteger(text('duration')),
    expirationDate: text('expiration_date')?.trim(),
    rating: toDecimal(text('rating')),
    contentSegments: some(
      video.all('content_segment_loc').map((segment) => ({
        loc: segment.text.trim(),
        duration: toInteger(segment.attr('duration')),
      })),
    ),
    viewCount: toInteger(text('view_count')),
    publicationDate: text('publication_date')?.trim(),
    tags: some(
      video
        .all('tag')
        .map((tag) => tag.text)
        .filter((tag) => tag.trim() !== ''),
    ),
    category: text('category'),
    familyFriendly: toBoolean(text('family_friendly')),
    restriction: restriction && {
      relationship: restriction.attr('relationship'),
      countries: restriction.text.split(/ +/),
    },
    galleryLoc: gallery && { loc: gallery.text.trim(), title: gallery.attr('title') },
    prices: some(
      video.all('price').map((price) => ({
        value: toDecimal(price.text || undefined),
        currency: price.attr('currency'),
        type: price.attr('type'),
        resolution: price.attr('resolution'),
      })),
    ),
    requiresSubscription: toBoolean(text('requires_subscription')),
    uploader: uploader && { name: uploader.text, info: uploader.attr('info') },
    tvshow: tvshow && {
      showTitle: tvshow.one('show_title')?.text,
      videoType: tvshow.one('video_type')?.text,
      episodeTitle: tvshow.one('episode_title')?.text,
      seasonNumber: toInteger(tvshow.one('season_number')?.text),
      episodeNumber: toInteger(tvshow.one('episode_number')?.text),
      premierDate: tvshow.one('premier_date')?.text.trim(),
    },
    platform: platform && {
      relationship: platform.attr('relationship'),
      types: platform.text.split(' '),
    },
    live: toBoolean(text('live')),
    ids: some(video.all('id').map((id) => ({ type: id.attr('type'), value: id.text }))),
  }
}

import type { XmlNotation } from 'sitemapsmith'
import type { ParsedVideo } from './schema.js'

/** In the order of the XSD, which Google's own example does not keep. */
export function serializeVideo(video: ParsedVideo): XmlNotation {
  const { playerLoc, restriction, galleryLoc, uploader, tvshow, platform } = video
  return {
    thumbnail_loc: video.thumbnailLoc,
    title: video.title,
    description: video.description,
    content_loc: video.contentLoc,
    player_loc: playerLoc && {
      '@allow_embed': yesNo(video.allowEmbed),
      '@autoplay': video.autoplay,
      '#': playerLoc,
    },
    duration: video.duration,
    expiration_date: video.expirationDate,
    rating: video.rating,
    content_segment_loc: video.contentSegments?.map(({ loc, duration }) => ({
      '@duration': duration,
      '#': loc,
    })),
    view_count: video.viewCount,
    publication_date: video.publicationDate,
    tag: video.tags,
    category: video.category,
    family_friendly: yesNo(video.familyFriendly),
    restriction: restriction && {
      '@relationship': restriction.relationship,
      '#': restriction.countries.join(' '),
    },
    gallery_loc: galleryLoc && { '@title': galleryLoc.title, '#': galleryLoc.loc },
    price: video.prices?.map(({ value, currency, type, resolution }) => ({
      '@currency': currency,
      '@type': type,
      '@resolution': resolution,
      '#': value,
    })),
    requires_subscription: yesNo(video.requiresSubscription),
    uploader: uploader && { '@info': uploader.info, '#': uploader.name },
    tvshow: tvshow && {
      show_title: tvshow.showTitle,
      video_type: tvshow.videoType,
      episode_title: tvshow.episodeTitle,
      season_number: tvshow.seasonNumber,
      episode_number: tvshow.episodeNumber,
      premier_date: tvshow.premierDate,
    },
    platform: platform && { '@relationship': platform.relationship, '#': platform.types.join(' ') },
    live: yesNo(video.live),
    id: video.ids?.map(({ type, value }) => ({ '@type': type, '#': value })),
  }
}

function yesNo(value: boolean | undefined): string | undefined {
  if (value === undefined) return undefined
  return value ? 'yes' : 'no'
}

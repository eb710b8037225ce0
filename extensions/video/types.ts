import type { Optional } from '../shared/types.js'

/** A video on a page. It needs `contentLoc`, `playerLoc` or both. */
export interface Video {
  /** The address of its thumbnail. */
  thumbnailLoc: string
  /** Up to 100 characters. */
  title: string
  /** Up to 2,048 characters. */
  description: string
  /** The address of the media file. */
  contentLoc?: Optional<string>
  /** The address of a player. */
  playerLoc?: Optional<string>
  /** Whether the player may be embedded in results. Retired. */
  allowEmbed?: Optional<boolean>
  /** The query that makes the player start, such as `ap=1`. Retired. */
  autoplay?: Optional<string>
  /** In whole seconds, from 1 to 28,800. */
  duration?: Optional<number>
  /** When it stops being available. */
  expirationDate?: Optional<Date | string>
  /** From 0 to 5. */
  rating?: Optional<number>
  /** The media files that a player joins. Retired. */
  contentSegments?: Optional<
    readonly (
      | string
      | {
          /** Its address. */
          loc: string
          /** In seconds. */
          duration?: Optional<number>
        }
    )[]
  >
  /** How often it has been watched. */
  viewCount?: Optional<number>
  /** When it was first published. */
  publicationDate?: Optional<Date | string>
  /** Up to 32. */
  tags?: Optional<readonly string[]>
  /** Up to 256 characters. Retired. */
  category?: Optional<string>
  /** Whether it may show under SafeSearch. */
  familyFriendly?: Optional<boolean>
  /** The countries where it may, or may not, be shown, as ISO 3166 codes. */
  restriction?: Optional<{
    /** Whether the list allows or denies. */
    relationship: 'allow' | 'deny'
    /** ISO 3166 codes, in capitals. */
    countries: readonly string[]
  }>
  /** The gallery that it belongs to. Retired. */
  galleryLoc?: Optional<
    | string
    | {
        /** Its address. */
        loc: string
        /** Its title. */
        title?: Optional<string>
      }
  >
  /** What it costs. Retired. */
  prices?: Optional<readonly VideoPrice[]>
  /** Whether watching needs a subscription. */
  requiresSubscription?: Optional<boolean>
  /** Up to 255 characters. `info` is the address of a page on the same domain. */
  uploader?: Optional<
    | string
    | {
        /** Their name. */
        name: string
        /** Their page. */
        info?: Optional<string>
      }
  >
  /** The show that it belongs to. Retired. */
  tvshow?: Optional<TvShow>
  /** The devices on which it may, or may not, be shown. */
  platform?: Optional<{
    /** Whether the list allows or denies. */
    relationship: 'allow' | 'deny'

    /** Kinds of device. */
    types: readonly ('web' | 'mobile' | 'tv')[]
  }>
  /** Whether it is a live stream. */
  live?: Optional<boolean>
  /** Its identifiers in other catalogues. Retired. */
  ids?: Optional<
    readonly {
      /** The catalogue. */
      type: 'tms:series' | 'tms:program' | 'rovi:series' | 'rovi:program' | 'freebase' | 'url'

      /** The identifier. */
      value: string
    }[]
  >
}

/** A price. It needs `currency` with a value, and `type` without one. */
export interface VideoPrice {
  /** From 0. */
  value?: Optional<number>
  /** Three capitals, such as `EUR`. */
  currency?: Optional<string>
  /** What is paid for. */
  type?: Optional<'purchase' | 'rent' | 'PURCHASE' | 'RENT'>
  /** The quality that is paid for. */
  resolution?: Optional<'sd' | 'hd' | 'SD' | 'HD'>
}

/** A video's place in a show. */
export interface TvShow {
  /** The title of the show. */
  showTitle: string
  /** What kind of video this is. */
  videoType: 'full' | 'preview' | 'clip' | 'interview' | 'news' | 'other'
  /** The title of the episode. */
  episodeTitle?: Optional<string>
  /** From 1. */
  seasonNumber?: Optional<number>
  /** From 1. */
  episodeNumber?: Optional<number>
  /** When it was first shown. */
  premierDate?: Optional<Date | string>
}

/** What `video()` adds to an entry. */
export interface VideoFields {
  /** The page's videos. */
  videos?: Optional<readonly Video[]>
}

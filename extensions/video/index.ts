import { defineExtension, type Extension } from 'sitemapsmith'
import { some } from '../shared/from-text.js'
import { discoverVideos } from './discover.js'
import { parseVideo } from './parse.js'
import { videoRules } from './rules.js'
import { videosSchema } from './schema.js'
import { serializeVideo } from './serialize.js'
import type { VideoFields } from './types.js'

/**
 * Google's video extension.
 *
 * @example
 * ```ts
 * import { sitemap } from 'sitemapsmith'
 * import { video } from 'sitemapsmith/extensions'
 *
 * sitemap({ baseUrl: 'https://example.com' })
 *   .use(video())
 *   .add('/oiling', {
 *     videos: [
 *       { title: 'Oiling', description: 'Three coats.', thumbnailLoc: '/o.jpg', contentLoc: '/o.mp4' },
 *     ],
 *   })
 * ```
 */
export function video(): Extension<VideoFields> {
  return defineExtension({
    key: 'videos',
    prefix: 'video',
    namespace: 'http://www.google.com/schemas/sitemap-video/1.1',
    schema: videosSchema,
    serialize: (videos) => ({ video: videos.map(serializeVideo) }),
    parse: (url) => some(url.all('video').map(parseVideo)),
    discover: discoverVideos,
    codes: ['retired-element', 'video-expired', 'video-is-page', 'video-uploader-domain'],
    start: videoRules,
  })
}

import { sitemap } from 'sitemapsmith'
import { image } from 'sitemapsmith/extensions'

const handler = sitemap({ baseUrl: 'https://example.com', gzip: true, timeZone: 'Europe/Berlin' })
  .use(image())
  .add('/')
  .add('/about', { lastmod: '2026-03-04 09:30', images: ['/team.jpg'] })
  .handler()

export default { fetch: handler }

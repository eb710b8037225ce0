import { sitemap } from 'sitemapsmith'
import { hreflang, translations } from 'sitemapsmith/extensions'

export const GET = sitemap({ baseUrl: 'https://example.com', gzip: true })
  .use(hreflang())
  .addAll(translations({ en: '/en', de: '/de' }))
  .handler({ onError: console.error })

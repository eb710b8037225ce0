import node from '@astrojs/node'
import { defineConfig } from 'astro/config'
import sitemap from 'sitemapsmith/astro'

export default defineConfig({
  site: 'https://example.com',
  base: '/shop',
  adapter: node({ mode: 'standalone' }),
  redirects: { '/team': '/shop/about/' },
  i18n: { defaultLocale: 'en', locales: ['en', 'de'], fallback: { de: 'en' } },
  integrations: [sitemap({ params: { '/product/[id]': [{ id: 'bench' }] } })],
})

import { defineConfig } from 'sitemapsmith/config'

export default defineConfig({
  baseUrl: 'https://example.com',
  out: 'public',
  robots: true,
  locales: { prefixes: { en: '/', de: '/de/' }, xDefault: 'en' },
  defaults: [{ match: '/blog/**', changefreq: 'monthly' }],
  exclude: ['/admin/**'],
  urls: ['/', { loc: '/about', images: ['/team.jpg'] }],
  sources: [{ file: '../pages.csv' }],
})

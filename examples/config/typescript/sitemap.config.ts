import { defineConfig } from 'sitemapsmith/config'
import { findPages } from './app.js'

export default defineConfig({
  baseUrl: 'https://example.com',
  out: 'public',
  robots: true,
  locales: { prefixes: { en: '/', de: '/de/' }, xDefault: 'en' },
  defaults: [{ match: '/blog/**', changefreq: 'monthly' }],
  exclude: ['/admin/**'],
  urls: () => findPages().map(({ path, photos }) => ({ loc: path, images: photos })),
  sources: [{ file: '../pages.csv' }],
})

/** @type {import('sitemapsmith/config').Config} */
module.exports = {
  baseUrl: 'https://example.com',
  out: 'public',
  robots: true,
  locales: { prefixes: { en: '/', de: '/de/' }, xDefault: 'en' },
  defaults: [{ match: '/blog/**', changefreq: 'monthly' }],
  exclude: ['/admin/**'],
  urls: ['/', { loc: '/about', images: ['/team.jpg'] }],
  sources: [{ file: '../pages.csv' }],
}

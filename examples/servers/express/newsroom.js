import { sitemap } from 'sitemapsmith'
import { image, news } from 'sitemapsmith/extensions'
import { database, hoursAgo, TIME_ZONE } from './database.js'

function* archive() {
  for (const { slug, published, updated, photo } of database
    .prepare('SELECT * FROM articles')
    .all()) {
    yield { loc: `/articles/${slug}`, lastmod: updated ?? published, images: photo && [photo] }
  }
}

function recent() {
  const rows = database.prepare('SELECT * FROM articles WHERE published >= ?').all(hoursAgo(48))
  return rows.map(({ slug, title, published }) => ({
    loc: `/articles/${slug}`,
    news: { title, publicationDate: published },
  }))
}

export const newsroom = sitemap({
  baseUrl: 'https://example.com',
  timeZone: TIME_ZONE,
  stylesheet: true,
})
  .use(image())
  .use(news({ publication: { name: 'Example Times', language: 'en' }, maxAgeHours: 48 }))
  // A quiet weekend may have no news. An empty archive would mean that something is wrong.
  .group('news', (group) => group.addAll(recent), { allowEmpty: true })
  .group('archive', (group) => group.addAll(archive))

import fc from 'fast-check'
import { defineExtension } from 'sitemapsmith'
import { news } from 'sitemapsmith/extensions'
import { crawl, fromDirectory } from 'sitemapsmith/sources'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { folderWith, projectWith } from '../support/files.js'
import { alternate, html, jsonLd, links, outcomeOf, robots } from '../support/html.js'
import { cli, serveRoutes } from '../support/processes.js'
import { BASE, collect, richSite, SEED, site } from '../support/sitemaps.js'

const read = (content, discover, builder = richSite(), more = {}) =>
  outcomeOf(
    builder.addAll(fromDirectory(folderWith({ 'docs/a.html': content, ...more }), { discover })),
  )
const custom = (members) =>
  defineExtension({
    key: 'extra',
    prefix: 'x',
    namespace: 'https://example.com/ns/x',
    schema: z.unknown(),
    serialize: () => ({ extra: {} }),
    ...members,
  })
const clip = (name, more) => ({
  '@type': 'VideoObject',
  name,
  description: 'How to',
  thumbnailUrl: 't.jpg',
  contentUrl: '/v.mp4',
  ...more,
})
const story = (more) => ({
  '@type': 'NewsArticle',
  headline: 'Bridge reopens',
  datePublished: '2026-03-04T08:00:00Z',
  ...more,
})

test("an extension sees a preview's page under its public addresses", async () => {
  const head = `<title> Oak\n care </title><meta property="OG:Image" content="ORIGIN/o.jpg"><link rel="License next" href="terms" title="Terms">${jsonLd([{ '@graph': [{ name: 'inner' }] }])}`
  const { origin } = await serveRoutes({ '/': html(head, '<img src="i.jpg">') })
  const extension = custom({
    schema: ({ url }) => z.looseObject({ image: url, seen: z.date() }),
    discover: (page) => ({
      url: page.url,
      title: page.title,
      image: page.meta('og:image'),
      links: page.links('license'),
      name: page.jsonLd.find(({ name }) => name).name,
      images: page.images,
      seen: new Date(0),
    }),
  })
  const { entries } = await outcomeOf(
    site()
      .use(extension)
      .addAll(crawl(origin, { discover: ['extra'] })),
  )
  expect(entries[0].extra).toEqual({
    url: `${BASE}/`,
    title: 'Oak care',
    image: `${BASE}/o.jpg`,
    links: [{ href: `${BASE}/terms`, rel: 'License next', title: 'Terms' }],
    name: 'inner',
    images: [`${BASE}/i.jpg`],
    seen: new Date(0),
  })
})

test("any extension's page links are respelled, and those to noindex pages removed", async () => {
  const extension = custom({
    schema: ({ pageUrl }) => z.array(z.strictObject({ page: pageUrl })),
    discover: (page) => page.links('related').map(({ href }) => ({ page: href })),
  })
  const head = '<link rel="related" href="/b/index.html"><link rel="related" href="/c">'
  const { entries } = await read(html(head), ['extra'], site().use(extension), {
    'b/index.html': html(),
    'c.html': html(robots('noindex')),
  })
  expect(entries.map(({ extra }) => extra)).toEqual([undefined, [{ page: `${BASE}/b/` }]])
})

test('a bad language code, or one with two URLs, costs only that code', async () => {
  const head = [
    ['en', 'a.html'],
    ['en_US', 'a.html'],
    ['X-Default', 'a'],
    ['de', '//a.example/'],
    ['DE', '//b.example/'],
  ]
  const { entries, report } = await read(html(head.map((link) => alternate(...link)).join('')), [
    'alternates',
  ])
  expect(entries[0].alternates).toEqual({
    en: `${BASE}/docs/a.html`,
    'x-default': `${BASE}/docs/a.html`,
  })
  expect(report.problems).toMatchObject(
    ['alternates.en_US', 'alternates.de'].map((field) => ({
      code: 'unusable-page-data',
      severity: 'warning',
      field,
    })),
  )
})

test.each([
  ['its schema', { duration: 'PT10H' }],
  ['its schema, for a date', { uploadDate: 'yesterday' }],
  ['its schema, for an address', { contentUrl: 'javascript:play()' }],
  ['its hook', { contentUrl: 'a.html' }],
])('a video that is refused by %s costs only that video', async (_, fault) => {
  const { entries, codes } = await read(
    html(jsonLd([clip('First'), clip('Bad', fault), clip('Last'), clip('Last')])),
    ['videos'],
  )
  expect([entries[0].videos.map(({ title }) => title), codes]).toEqual([
    ['First', 'Last'],
    ['unusable-page-data'],
  ])
})

test('a page with too many images keeps the first thousand', async () => {
  const body = Array.from({ length: 1234 }, (_, index) => `<img src="/${index}.jpg">`).join('')
  const { entries, codes } = await read(html('', body), ['images'])
  expect([entries[0].images.length, codes]).toEqual([1000, ['unusable-page-data']])
})

test('lazy-loaded images are found, and their placeholders are not', async () => {
  const body = `<img src="data:," data-lazy-src="/a.jpg"><noscript><img src="/a.jpg"></noscript>
    <img src="/blank.gif" data-original="/b.jpg" width="1"><img src="/spacer.png" srcset="/c,1.jpg 2x, /d.jpg 3x">
    <img data-lazy="true" data-srcset="/e.jpg"><picture><source data-srcset="/f.webp"><img src=""></picture>
    <video><source src="/v.mp4"></video><img alt="none">`
  const { entries } = await read(html('', body), ['images'])
  expect(entries[0].images.map(({ loc }) => loc.slice(BASE.length))).toEqual([
    '/a.jpg',
    '/b.jpg',
    '/c,1.jpg',
    '/e.jpg',
    '/f.webp',
  ])
})

test.each([
  [
    'with its publisher by reference',
    jsonLd({
      '@graph': [
        story({ inLanguage: 'en-GB', publisher: { '@id': '#p' } }),
        { '@id': '#p', name: 'Times' },
      ],
    }),
    undefined,
    { name: 'Times', language: 'en' },
  ],
  [
    'with Open Graph tags',
    `<meta property="og:site_name" content="Daily"><meta property="og:locale" content="zh_TW">${jsonLd(story({ '@type': ['OpinionNewsArticle'] }))}`,
    undefined,
    { name: 'Daily', language: 'zh-tw' },
  ],
  [
    'with the publication option',
    jsonLd({ '@type': 'WebPage', mainEntity: story({ publisher: { name: 'Holding Ltd' } }) }),
    { name: 'Times', language: 'de' },
    { name: 'Times', language: 'de' },
  ],
])('a news article is found %s', async (_, head, option, publication) => {
  const { entries, codes } = await read(
    html(head),
    ['news'],
    site().use(news({ publication: option })),
  )
  expect([entries[0].news, codes]).toEqual([
    { title: 'Bridge reopens', publicationDate: '2026-03-04T08:00:00Z', publication },
    [],
  ])
})

test.each([
  ['a front page', [story(), story({ headline: 'Ferry closes' })], []],
  ['an article with no publisher', story({ inLanguage: 'en' }), ['unusable-page-data']],
])('%s is listed without news', async (_, data, expected) => {
  const { entries, codes } = await read(html(jsonLd(data)), ['news'])
  expect([entries.length, entries[0].news, codes]).toEqual([1, undefined, expected])
})

test('the built-in extensions discover outside a build too', async () => {
  const folder = folderWith({
    'a.html': html(jsonLd(story({ inLanguage: 'en', publisher: 'Times' }))),
  })
  const [entry] = await collect(fromDirectory(folder, { baseUrl: BASE, discover: ['news'] }))
  expect(entry.news.publication).toEqual({ name: 'Times', language: 'en' })
})

test.each([
  ['image', richSite(), 'invalid-option', 'Did you mean "images"?'],
  ['mobile', richSite(), 'invalid-option', 'has no discover function'],
  [
    'extra',
    site().use(custom({ discover: (page) => page.nothing.here })),
    'extension-failed',
    'failed in discover',
  ],
  ['extra', site().use(custom({ discover: async () => 1 })), 'extension-failed', 'promise'],
])('discovering %s can fail clearly (%#)', async (key, builder, code, text) => {
  const { report } = await read(html(), [key], builder)
  expect(report.problems).toMatchObject([{ code, message: expect.stringContaining(text) }])
})

test("--discover takes the key of a config's extension", async () => {
  const cwd = projectWith({
    'dist/index.html': html('<meta name="author" content="The workshop">', links('/')),
    'config.yaml': `baseUrl: ${BASE}\nextensions: [./author.js]\nsources: [{ directory: dist }]`,
    'author.js': `export default { key: 'author', prefix: 'by', namespace: 'urn:by', schema: ({ text }) => text,
      serialize: (author) => ({ author }), discover: (page) => page.meta('author') }`,
  })
  const { stdout } = await cli('build dist --config config.yaml --discover author --out -', { cwd })
  expect(stdout).toContain('<by:author>The workshop</by:author>')
})

test("a page's links resolve alike with and without the shortcut for plain paths", async () => {
  const piece = fc.constantFrom(..."//..aZ~?#%'\\ é=:@", '%2e', '%C3%A4', '..')
  const paths = fc.sample(fc.string({ unit: piece }), { ...SEED, numRuns: 5000 })
  const resolved = []
  const collector = custom({ discover: (page) => void resolved.push(page.links('x')) })
  // Space in front is dropped, and sends a link through the parser.
  for (const start of ['/', ' /']) {
    const head = paths.map((path) => `<link rel="x" href="${start}${path}">`).join('')
    await read(html(head), [collector.key], site().use(collector))
  }
  expect(resolved[0].length).toBeGreaterThan(4000)
  expect(resolved[0]).toEqual(resolved[1])
})

import { fromFile } from 'sitemapsmith/sources'
import { expect, test } from 'vitest'
import { fileWith } from '../support/files.js'
import {
  BASE,
  codesOf,
  filesOf,
  pathsOf,
  richSite,
  site,
  urlFor,
  urlset,
  valuesOf,
} from '../support/sitemaps.js'

test('map gets each entry once, normalised, before exclude, defaults and validation', async () => {
  const seen = []
  const xml = await site()
    .exclude('/old/**')
    .defaults('/new/**', { changefreq: 'daily' })
    .addAll([{ loc: '/old/ä', priority: 7 }, '/other'])
    .map(
      '/old/**',
      (entry) => (seen.push(entry), { loc: entry.loc.replace('old', 'new'), priority: 0.7 }),
    )
    .toXml()
  expect(seen).toEqual([{ loc: `${BASE}/old/%C3%A4`, priority: 7 }])
  expect([pathsOf(xml), valuesOf(xml, 'priority'), valuesOf(xml, 'changefreq')]).toEqual([
    ['/new/%C3%A4', '/other'],
    ['0.7'],
    ['daily'],
  ])
})

test("the builder's maps run first, and each sees the URL that the last one gave", async () => {
  const files = await filesOf(
    site()
      .group('shop', (shop) => shop.add('/a').map('/b', () => ({ loc: '/c' })))
      .add('/a')
      .map('/a', () => ({ loc: '/b' })),
  )
  expect([pathsOf(files['sitemap-1.xml']), pathsOf(files['sitemap-shop-1.xml'])]).toEqual([
    ['/b'],
    ['/c'],
  ])
})

test('null leaves the page out, and names it', async () => {
  const report = await site()
    .addAll(['/', '/a'])
    .map('/a', () => null)
    .check()
  expect(report).toMatchObject({
    urls: 1,
    excludedPages: [{ loc: `${BASE}/a`, reason: 'left out by map' }],
  })
})

test.each([[() => undefined], [async (entry) => entry], [({ no }) => no.such]])(
  '%s fails the build, even under skipInvalid',
  async (change) => {
    expect(codesOf(await site({ skipInvalid: true }).add('/').map(change).check())).toEqual([
      'rule-failed',
    ])
  },
)

test('a function that changes its argument does not change the next build', async () => {
  const builder = richSite()
    .add('/', { images: ['/1.jpg'] })
    .map((entry) => (entry.images.push('/2.jpg'), entry))
  expect(await builder.toXml()).toBe(await builder.toXml())
})

test("changing loc leaves other entries' alternates alone", async () => {
  const alternates = { en: '/a', de: '/de' }
  const xml = await richSite()
    .add('/a', { alternates })
    .add('/de')
    .map('/de', () => ({ loc: '/moved' }))
    .toXml()
  expect(xml).toContain(`href="${BASE}/de"`)
})

test("it sees the fields of a sitemap file's extensions", async () => {
  const image = `<image:image><image:loc>${BASE}/i.jpg</image:loc></image:image>`
  const xml = await richSite()
    .addAll(fromFile(fileWith('old.xml', urlset(urlFor('/', image)))))
    .map((entry) => ({ ...entry, images: [...entry.images, '/j.jpg'] }))
    .toXml()
  expect(valuesOf(xml, 'image:loc')).toEqual([`${BASE}/i.jpg`, `${BASE}/j.jpg`])
})

test('map does not hide the slips in the URL that was given', async () => {
  const report = await site()
    .addAll(['/p/c#-guide', '/blog/[slug]'])
    .map((entry) => ({ ...entry, priority: 1 }))
    .check()
  expect(codesOf(report)).toEqual(['url-fragment', 'doubtful-url'])
})

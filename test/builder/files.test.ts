import fc from 'fast-check'
import { readSitemap, sitemap, validateSitemap } from 'sitemapsmith'
import { describe, expect, test } from 'vitest'
import { anyEntry } from '../support/arbitraries.js'
import { hasShared, xsdFault } from '../support/shared.js'
import {
  ARTICLE,
  BASE,
  builtIns,
  codesOf,
  collect,
  filesOf,
  locsOf,
  NOW,
  pages,
  pathsOf,
  rejection,
  richSite,
  SEED,
  site,
  valuesOf,
} from '../support/sitemaps.js'

const namesOf = async (builder) => Object.keys(await filesOf(builder))

test.each([
  [{}, 2, ['sitemap.xml']],
  [{ maxUrls: 2 }, 2, ['sitemap.xml']],
  [{ maxUrls: 2 }, 3, ['sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml']],
  [{ gzip: true }, 1, ['sitemap-1.xml.gz', 'sitemap.xml']],
  [{ index: 'always', name: 'map' }, 1, ['map-1.xml', 'map.xml']],
  [{ index: 'never' }, 1, ['sitemap-1.xml']],
  [{ stylesheet: true }, 1, ['sitemap.xml', 'sitemap.css']],
  [{ allowEmpty: true, gzip: true }, 0, ['sitemap.xml']],
])('%j with %i URLs', async (options, count, names) => {
  expect(await namesOf(site(options).addAll(pages(count)))).toEqual(names)
})

test('groups get files of their own, and an allowed empty one gets none', async () => {
  const builder = site({ maxUrls: 2 })
    .group('shop', (shop) => shop.addAll(pages(2)))
    .group('jobs', () => undefined, { allowEmpty: true })
    .group('shop', (shop) => shop.add('/more'))
  expect(await namesOf(builder)).toEqual([
    'sitemap-shop-1.xml',
    'sitemap-shop-2.xml',
    'sitemap.xml',
  ])
})

describe('the index', () => {
  test("lists each child at filesUrl with its newest entry's date, by instant, and then other sitemaps", async () => {
    const dates = ['2026-03-02T01:00:00+09:00', '2026-03-01T20:00:00Z', '2026-02-01']
    const builder = site({ maxUrls: 3, filesUrl: `${BASE}/m&m/` })
      .addAll(dates.map((lastmod, index) => ({ loc: `/${index}`, lastmod })))
      .add('/undated')
      .addSitemap('/blog/sitemap.xml', { lastmod: new Date(0) })
      .addSitemap('/blog/sitemap.xml')
    const { 'sitemap.xml': index } = await filesOf(builder)
    expect(pathsOf(index)).toEqual([
      '/m&amp;m/sitemap-1.xml',
      '/m&amp;m/sitemap-2.xml',
      '/blog/sitemap.xml',
    ])
    expect(valuesOf(index, 'lastmod')).toEqual(['2026-03-01T20:00:00Z', '1970-01-01T00:00:00Z'])
  })

  test("may hold only other people's sitemaps, but never itself", async () => {
    expect(await namesOf(site().addSitemap('/a.xml'))).toEqual(['sitemap.xml'])
    expect(codesOf(await site().add('/').addSitemap('/sitemap.xml').check())).toEqual([
      'nested-index',
    ])
    expect(
      (await rejection(site({ index: 'never' }).add('/').addSitemap('/a.xml').check())).code,
    ).toBe('invalid-option')
  })

  test('is refused past 50,000 children', async () => {
    const builder = site()
    for (const path of pages(50_001)) builder.addSitemap(path)
    expect(codesOf(await builder.check())).toEqual(['too-many-sitemaps'])
  })
})

test('toXml refuses what needs several files', async () => {
  expect((await rejection(site({ maxUrls: 1 }).addAll(pages(2)).toXml())).code).toBe(
    'needs-several-files',
  )
  expect((await rejection(site().add('/').addSitemap('/a.xml').toXml())).code).toBe(
    'needs-several-files',
  )
})

test('a namespace is declared in just the files that use it', async () => {
  const files = await filesOf(
    richSite({ maxUrls: 2 })
      .addAll(pages(3))
      .add('/i', { images: ['/i.jpg'] }),
  )
  expect(
    [files['sitemap-1.xml'], files['sitemap-2.xml']].map((xml) => xml.match(/xmlns:\w+/g)),
  ).toEqual([null, ['xmlns:image']])
})

test('the order of use does not show', async () => {
  const entry = { loc: '/', images: ['/i'], news: ARTICLE, alternates: { en: '/' } }
  const reversed = builtIns().reduceRight(
    (builder, extension) => builder.use(extension),
    sitemap({ baseUrl: BASE, now: NOW }).add(entry),
  )
  expect(await reversed.toXml()).toBe(await richSite().add(entry).toXml())
})

test('a stylesheet address and a name stay text', async () => {
  const xml = await site({ name: 'a--b-', stylesheet: '/s.xsl?a=1&b="?>' }).add('/').toXml()
  expect(xml).toContain('<?xml-stylesheet type="text/xsl" href="/s.xsl?a=1&amp;b=&quot;?&gt;"?>')
  expect((await validateSitemap(xml)).problems).toEqual([])
})

test.each([
  [1e-7, '0.0000001'],
  [1 / 3, '0.333333333333333'],
  [0.7 + 0.1, '0.8'],
  [-0, '0.0'],
])('priority %d', async (priority, text) => {
  expect(valuesOf(await site().add('/', { priority }).toXml(), 'priority')).toEqual([text])
})

describe('limits', () => {
  test('1,001 articles give two files, and other pages do not count', async () => {
    const { files } = await richSite()
      .addAll(pages(5, '/plain'))
      .addAll(pages(1001).map((loc) => ({ loc, news: ARTICLE })))
      .check()
    expect(files.map(({ urls }) => urls)).toEqual([1005, 1, 0])
  })

  test('40,000 URLs with 20 alternates each split under 52,428,800 bytes', async () => {
    const codes = 'en de fr es it nl pl pt sv da fi cs hu ro el tr ja ko zh ar'.split(' ')
    function* entries() {
      for (let page = 0; page < 2000; page++) {
        const alternates = Object.fromEntries(
          codes.map((code) => [code, `/${code}/products/${page}`]),
        )
        for (const loc of Object.values(alternates)) yield { loc, alternates }
      }
    }
    const builder = richSite().addAll(entries)
    const sizes = (await collect(builder.files())).map(({ body }) => body.length)
    expect(sizes).toHaveLength(3)
    expect(52_428_800 - sizes[0]).toSatisfy((room) => room >= 0 && room < 2500)
    expect(await builder.check()).toMatchObject({ urls: 40_000, warnings: 0 })
  })

  test('a file may be exactly maxBytes, and an entry that no file can hold is a bad entry', async () => {
    const entry = { loc: '/', images: [{ loc: '/i', caption: '茶🚀'.repeat(50) }] }
    const size = Buffer.byteLength(await richSite().add(entry).toXml())
    expect((await richSite({ maxBytes: size }).add(entry).check()).ok).toBe(true)
    expect(
      codesOf(
        await richSite({ maxBytes: size - 1 })
          .add(entry)
          .check(),
      ),
    ).toContain('entry-too-large')
  })

  test('no file passes a limit, and no URL is lost or moved', () => {
    const options = fc.record({
      maxUrls: fc.integer({ min: 1, max: 9 }),
      maxBytes: fc.integer({ min: 14_000, max: 24_000 }),
      gzip: fc.boolean(),
      pretty: fc.boolean(),
    })
    return fc.assert(
      fc.asyncProperty(
        fc.array(anyEntry, { minLength: 1, maxLength: 25, size: 'max' }),
        options,
        async (given, limits) => {
          const entries = given.map((entry, index) => ({ ...entry, loc: `/${index}` }))
          const files = Object.values(
            await filesOf(richSite({ ...limits, index: 'never' }).addAll(entries)),
          )
          for (const xml of files) {
            expect(Buffer.byteLength(xml)).toBeLessThanOrEqual(limits.maxBytes)
            expect(locsOf(xml).length).toBeLessThanOrEqual(limits.maxUrls)
          }
          expect(files.flatMap(pathsOf)).toEqual(entries.map(({ loc }) => loc))
        },
      ),
      { ...SEED, numRuns: 40 },
    )
  })
})

describe('any accepted entries', () => {
  const entries = fc.sample(anyEntry, { ...SEED, numRuns: 600 })
  const build = (options) =>
    richSite({ dedupe: false, ...options })
      .addAll(entries)
      .toXml()
  const read = async (xml) => collect(readSitemap(xml))

  test.skipIf(!hasShared)('are valid under the official schemas', async () => {
    expect(await xsdFault(await build())).toBeUndefined()
    expect(
      await xsdFault(await build({ pretty: true, timeZone: 'Asia/Kathmandu' })),
    ).toBeUndefined()
    expect(
      await xsdFault((await filesOf(richSite({ maxUrls: 99 }).addAll(entries)))['sitemap.xml']),
    ).toBeUndefined()
  })

  test('parse to the same tree from both renderers', async () => {
    const pretty = await build({ pretty: true })
    expect(pretty).toContain('\n      <video:title>')
    expect(await read(pretty)).toEqual(await read(await build()))
  })

  test('get no error from the validator, and no complaint about their form', async () => {
    const report = await validateSitemap(await build(), { extensions: builtIns(), now: NOW })
    expect(report.errors).toBe(0)
    expect(
      codesOf(report).filter((code) => /order|empty|spelling|unknown|unencoded/.test(code)),
    ).toEqual([])
  })

  test('give the same bytes after being read back, as fields or as foreign elements', async () => {
    const xml = await build()
    for (const extensions of [builtIns(), []])
      expect(
        await richSite({ dedupe: false }).addAll(readSitemap(xml, { extensions })).toXml(),
      ).toBe(xml)
  })
})

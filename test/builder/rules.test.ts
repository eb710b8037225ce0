import { describe, expect, test } from 'vitest'
import {
  BASE,
  codesOf,
  filesOf,
  pathsOf,
  rejection,
  richSite,
  site,
  valuesOf,
} from '../support/sitemaps.js'

describe('exclude', () => {
  const paths = [
    '/',
    '/blog',
    '/blog/',
    '/blog/a',
    '/blog/a/b/',
    '/blogger',
    '/a.pdf',
    '/x/.y/a.pdf',
    '/größe',
    '/Oak_(tree)',
    '/s?q=1',
  ]
  test.each([
    ['/', ['/']],
    ['/blog', ['/blog', '/blog/']],
    ['/blog/**', ['/blog', '/blog/', '/blog/a', '/blog/a/b/']],
    ['/blog/*/', ['/blog/a']],
    ['**/*.pdf', ['/a.pdf', '/x/.y/a.pdf']],
    ['**.pdf', ['/a.pdf', '/x/.y/a.pdf']],
    ['/{größe,s}', ['/größe', '/s?q=1']],
    ['/gr%C3%B6%C3%9Fe', ['/größe']],
    ['/Oak_(tree)', ['/Oak_(tree)']],
    [/\?q=/g, ['/s?q=1']],
    [/^\/blog\/./g, ['/blog/a', '/blog/a/b/']],
    [({ loc }) => loc.endsWith('%C3%9Fe'), ['/größe']],
  ])('%s', async (rule, gone) => {
    for (const baseUrl of [BASE, `${BASE}/shop`]) {
      const kept = []
      const report = await site({ baseUrl })
        .addAll(paths)
        .exclude(rule)
        .check({ onPage: ({ loc }) => kept.push(decodeURI(loc.slice(baseUrl.length))) })
      expect(paths.filter((path) => !kept.includes(path))).toEqual(gone)
      expect(report.excluded).toBe(gone.length)
    }
  })

  test.each([
    ['admin/**', '"/admin/**"'],
    ['*.pdf', '"**/*.pdf"'],
    ['/s?q=*', 'regular expression'],
  ])('%s is refused, with the fix', async (glob, fix) => {
    expect((await rejection(() => site().exclude(glob))).message).toContain(fix)
  })

  test('an excluded entry is not validated, even if it is on another origin', async () => {
    const builder = site()
      .add('/')
      .add('/old', { priority: 9 })
      .add('https://other.example/')
      .exclude('/old')
      .exclude(/other/)
    expect(await builder.check()).toMatchObject({ ok: true, urls: 1, excluded: 2 })
  })

  test.each([
    ['/de/**'],
    [/\/de\//],
    [({ loc }) => loc.includes('/de/')],
    [(entry) => !entry.priority],
  ])('an excluded page leaves alternates: %s', async (rule) => {
    const alternates = { en: '/a', fr: '/fr/a', de: '/de/a' }
    const builder = richSite()
      .add('/a', { alternates, priority: 1 })
      .add('/fr/a', { alternates, priority: 1 })
      .add('/de/a', { alternates })
      .exclude(rule)
    const xml = await builder.toXml()
    expect(xml).not.toContain('/de/a')
    expect(xml.match(/xhtml:link /g)).toHaveLength(4)
    expect((await builder.check()).warnings).toBe(0)
  })

  test('a predicate that throws fails the build, even under skipInvalid', async () => {
    const builder = site({ skipInvalid: true })
      .add('/')
      .exclude((entry) => entry.images.length > 0)
    expect(await rejection(builder.toXml())).toMatchObject({
      code: 'rule-failed',
      cause: expect.any(TypeError),
    })
  })
})

describe('defaults', () => {
  test('fill what is left out, and the later rule wins', async () => {
    const xml = await site()
      .add('/blog/a')
      .add('/blog/b', { priority: 0, changefreq: null })
      .add('/c')
      .defaults({ priority: 0.1, changefreq: 'yearly' })
      .defaults('/blog/**', { priority: 0.8 })
      .toXml()
    expect(valuesOf(xml, 'priority')).toEqual(['0.8', '0.0', '0.1'])
    expect(valuesOf(xml, 'changefreq')).toEqual(['yearly', 'yearly', 'yearly'])
  })

  test("the builder's rules cover its groups, and a group's only itself", async () => {
    const files = await filesOf(
      site()
        .group('shop', (shop) =>
          shop.addAll(['/a', '/b', '/secret']).defaults('/a', { priority: 0.9 }).exclude('/c'),
        )
        .addAll(['/a', '/c'])
        .defaults({ priority: 0.2 })
        .exclude('/secret'),
    )
    expect(pathsOf(files['sitemap-1.xml'])).toEqual(['/a', '/c'])
    expect(valuesOf(files['sitemap-1.xml'], 'priority')).toEqual(['0.2', '0.2'])
    expect(valuesOf(files['sitemap-shop-1.xml'], 'priority')).toEqual(['0.9', '0.2'])
  })

  test('are validated', async () => {
    expect((await site().defaults({ priorty: 1 }).add('/').check()).problems[0].message).toContain(
      'Did you mean "priority"?',
    )
  })
})

describe('repeats', () => {
  test.each([
    [[{}, {}], 1, []],
    [[{ priority: 1 }, { priority: 0.5 }], 1, ['repeat-differs']],
    [[{ lastmod: '2026-01-01' }, { lastmod: '2026-01-02' }], 1, ['repeat-differs']],
    [[{ images: ['/1'] }, {}], 1, ['repeat-differs']],
    [[{}, { mobile: false, images: [] }], 1, []],
    [[{ images: ['/1'] }, { images: [{ loc: `${BASE}/1` }] }], 1, []],
    [[{ alternates: { en: '/a', de: '/de' } }, { alternates: { de: '/de', en: '/a' } }], 1, []],
    [[{}, { images: ['/1'] }], 2, ['repeat-kept']],
    [
      [{ images: ['/1'] }, { images: ['/2'] }, { images: ['/2'] }],
      2,
      ['repeat-kept', 'repeat-differs'],
    ],
  ])('%j', async (versions, urls, codes) => {
    const report = await richSite()
      .addAll(versions.map((fields) => ({ loc: '/a', ...fields })))
      .check()
    expect([report.urls, report.duplicates, codesOf(report)]).toEqual([
      urls,
      versions.length - urls,
      codes,
    ])
  })

  test('the first wins, unless it was skipped as bad', async () => {
    const clip = { thumbnailLoc: '/t', title: 't', description: 'd', contentLoc: '/a' }
    const xml = await richSite({ skipInvalid: true })
      .add('/a', { videos: [clip] })
      .add('/a', { priority: 0.3 })
      .add('/a', { priority: 1 })
      .toXml()
    expect(valuesOf(xml, 'priority')).toEqual(['0.3'])
  })

  test('are written with dedupe off', async () => {
    expect(pathsOf(await site({ dedupe: false }).addAll(['/a', '/a']).toXml())).toEqual([
      '/a',
      '/a',
    ])
  })

  test('URLs that barely differ never collide, and each is found again', async () => {
    function* urls() {
      for (let round = 0; round < 2; round++)
        for (let number = 0; number < 400_000; number++)
          yield `/${number.toString(number % 2 ? 2 : 36)}${'x'.repeat(number % 3)}/${number % 2}${number % 3}`
    }
    expect(await site().addAll(urls).check()).toMatchObject({ urls: 400_000, duplicates: 400_000 })
  })
})

test('escapes compare by their bytes, and an encoded slash parts no folders', async () => {
  const xml = await site().addAll(['/%c3%a4', '/ä', '/a%2Fb', '/a/b']).exclude('/a/**').toXml()
  expect(pathsOf(xml).map((path) => path.toUpperCase())).toEqual(['/%C3%A4', '/A%2FB'])
})

import { defineExtension, readSitemap, validateSitemap } from 'sitemapsmith'
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import { folderWith } from '../support/files.js'
import { cli } from '../support/processes.js'
import {
  ARTICLE,
  BASE,
  CLIP,
  pages,
  rejection,
  richSite,
  site,
  urlFor,
  urlset,
} from '../support/sitemaps.js'

describe('a slip in a URL', () => {
  const baseUrl = `${BASE}/shop`
  test.each([
    ['/p/c#-guide', 'url-fragment'],
    ['/post/:id', 'doubtful-url'],
    ['/blog/[slug]', 'doubtful-url'],
    ['/docs/[[...path]]', 'doubtful-url'],
    ['/p/${slug}', 'doubtful-url'],
    ['/p/undefined', 'doubtful-url'],
    ['/p?id=null&a=1', 'doubtful-url'],
    ['/p/[object Object]', 'doubtful-url'],
    ['/shop/cart', 'doubtful-url'],
    ['/shop', 'doubtful-url'],
  ])('%s gets a warning when code gives it, and none when it was read', async (loc, code) => {
    const builder = site({ baseUrl }).add(loc)
    expect((await builder.check()).problems).toMatchObject([
      { severity: 'warning', code, field: 'loc' },
    ])
    const read = readSitemap(await builder.toXml())
    expect((await site({ baseUrl }).addAll(read).check()).problems).toEqual([])
  })

  test.each([
    '/undefined-behaviour',
    '/nullable',
    '/wiki/Help:Contents',
    '/shopping',
    '/a/shop/shop',
    '/s?f[a]=1',
  ])('%s is none', async (loc) =>
    expect((await site({ baseUrl }).add(loc).check()).problems).toEqual([]),
  )

  test("is reported at its line in a config, and not for a folder's pages", async () => {
    const cwd = folderWith({
      'sitemap.config.yaml': `baseUrl: ${BASE}\nsources: [{ directory: dist }]\nurls:\n  - /post/:id\n`,
      'dist/undefined/index.html': '<!doctype html><html><title>The word</title><p>Text</p></html>',
    })
    const report = JSON.parse((await cli('build --dry-run --json', { cwd })).stdout)
    expect(report).toMatchObject({ urls: 2, problems: [{ code: 'doubtful-url', line: 4 }] })
  })
})

test.each([
  [{ lastmod: '2026-03-07' }, 'lastmod'],
  [{ news: { ...ARTICLE, publicationDate: '2026-03-07' } }, 'news.publicationDate'],
  [{ videos: [{ ...CLIP, publicationDate: '2026-03-07' }] }, 'videos[0].publicationDate'],
])('a date in the future gets a warning: %j', async (fields, field) => {
  expect((await richSite().add('/', fields).check()).problems).toMatchObject([
    { code: 'future-date', field },
  ])
})

test("a # in a file's name gets a warning, and a real fragment does not", async () => {
  const videos = [{ ...CLIP, contentLoc: '/v.mp4#t=1.5' }]
  const { problems } = await richSite()
    .add('/', { images: ['/icons.svg#oak', '/c# a.jpg'], videos })
    .check()
  expect(problems).toMatchObject([{ code: 'url-fragment', field: 'images[1]' }])
})

test('a plain repeat in another group gets a warning, and one with other data does not', async () => {
  const report = await richSite()
    .addAll(['/a', '/b'])
    .group('news', (group) => group.add('/b', { news: ARTICLE }))
    .group('shop', (group) => group.addAll(['/a', '/a']))
    .check()
  expect(report).toMatchObject({
    urls: 4,
    duplicates: 1,
    problems: [{ code: 'duplicate-url', loc: `${BASE}/a` }],
  })
})

test('a warning names the field that its value came from', async () => {
  const date = '2026-01-02T03:04:05'
  const videos = [{ ...CLIP, publicationDate: date }]
  const { problems } = await richSite()
    .add({ loc: '/', contentHash: date, videos, lastmod: date })
    .check()
  expect(problems.map(({ path }) => path)).toEqual([['lastmod'], ['videos', 0, 'publicationDate']])
})

test('the report names 20 excluded pages for each reason, and onExclude gets all', async () => {
  const all = []
  const report = await site()
    .add('/')
    .addAll(pages(25))
    .exclude('/p/*')
    .check({ onExclude: (page) => all.push(page) })
  expect(all).toEqual(
    pages(25).map((path) => ({ loc: BASE + path, reason: 'matched an exclude rule' })),
  )
  expect(report.excludedPages).toEqual(all.slice(0, 20))
})

describe('severity', () => {
  const check = (severity, loc = '/#top') => richSite({ severity }).add(loc).check()

  test('turns a warning off, or makes it an error', async () => {
    expect(await check({ 'url-fragment': 'off' })).toMatchObject({
      ok: true,
      warnings: 0,
      problems: [],
    })
    expect(await check({ 'url-fragment': 'error' })).toMatchObject({
      ok: false,
      errors: 1,
      warnings: 0,
    })
  })

  test("cannot lower a build's error, and can lower the validator's", async () => {
    expect(await check({ 'invalid-url': 'off' }, 'mailto:x')).toMatchObject({
      ok: false,
      errors: 1,
    })
    const xml = urlset(urlFor('/', '<lastmod>soon</lastmod>'))
    expect(await validateSitemap(xml, { severity: { 'invalid-date': 'warning' } })).toMatchObject({
      ok: true,
      warnings: 1,
    })
  })

  test('refuses an unknown code, unless an extension may report it', async () => {
    const severity = { 'url-fragmnt': 'off' }
    expect((await rejection(check(severity))).message).toContain('Did you mean "url-fragment"?')
    const own = (more) =>
      defineExtension({
        key: 'x',
        prefix: 'x',
        namespace: 'urn:x',
        schema: z.string(),
        serialize: (x) => ({ x }),
        ...more,
      })
    await site({ severity }).use(own()).add('/').check()
    await site({ severity })
      .use(own({ codes: ['url-fragmnt'] }))
      .add('/')
      .check()
    await rejection(
      site({ severity })
        .use(own({ codes: ['other'] }))
        .add('/')
        .check(),
    )
  })

  test('flags add to the config, for build and validate', async () => {
    const cwd = folderWith({
      'c.yaml': `baseUrl: ${BASE}\nurls: ['/#a', /p/null]\nseverity: { doubtful-url: 'off' }`,
      'a.xml': urlset('/a', '/a'),
    })
    const built = await cli('build -c c.yaml --json --severity url-fragment=error', { cwd })
    expect([built.status, JSON.parse(built.stdout).problemCounts]).toEqual([
      1,
      { 'url-fragment': 1 },
    ])
    expect((await cli('validate a.xml --severity duplicate-url=error', { cwd })).status).toBe(1)
    for (const wrong of ['nothing-such=off', 'duplicate-url=loud', 'duplicate-url'])
      expect((await cli(`validate a.xml --severity ${wrong}`, { cwd })).status).toBe(2)
  })
})

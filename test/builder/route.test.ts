import { route } from 'sitemapsmith'
import { expect, test } from 'vitest'
import { BASE, codesOf, collect, pathsOf, rejection, site, valuesOf } from '../support/sitemaps.js'

test.each([
  ['/p/:slug', { slug: 'c#-guide' }, '/p/c%23-guide'],
  ['/p/[slug]/', { slug: 'a/b?c 100%ä%41' }, '/p/a%2Fb%3Fc%20100%25%C3%A4%2541/'],
  ['/p/:slug', { slug: 'a,b:c@d+e' }, '/p/a,b:c@d+e'],
  ['/p/:slug', { slug: '%2e%2e' }, '/p/%252e%252e'],
  ['/:year/:id.html', { year: 2026, id: 0 }, '/2026/0.html'],
  ['/u/:id', { id: 12n }, '/u/12'],
  ['/:größe(\\d+)/[año]', { größe: 1, año: 2 }, '/1/2'],
  ['/docs/*path', { path: ['a b', 'c/d'] }, '/docs/a%20b/c%2Fd'],
  ['/docs/[...path]', { path: 'a/c#' }, '/docs/a/c%23'],
  ['/:lang?/about', {}, '/about'],
  ['/[[lang]]/about', { lang: 'de' }, '/de/about'],
  ['/shop/[[...rest]]', { rest: [] }, '/shop'],
  ['/[[...rest]]', { rest: null }, '/'],
  ['/u/:id(\\d+)/x', { id: 7 }, '/u/7/x'],
  ['/u/:id([^/]+(a|b))?', {}, '/u'],
  ['/post-[id]', { id: 'c#' }, '/post-c%23'],
  ['/[a]-[b].html', { a: 1, b: 2 }, '/1-2.html'],
  ['/:a-[b]/v[[n=integer]]', { a: 1, b: 2 }, '/1-2/v'],
  ['/p/:a?filter[a]=1', { a: 1 }, '/p/1?filter%5Ba%5D=1'],
  ['/login?next=/p/:id', { id: 1 }, '/login?next=/p/1'],
  ['/wiki/Category:name/:id', { id: 1, name: 'a' }, '/wiki/Category:name/1'],
  ['/wiki/Help:Contents/:page', { page: 'a' }, '/wiki/Help:Contents/a'],
  [`${BASE}:443/p/:slug`, { slug: 'a' }, '/p/a'],
])('%s with %o', async (pattern, row, path) => {
  const builder = site().addAll(route(pattern, [row]))
  expect(pathsOf(await builder.toXml())).toEqual([path])
  expect((await builder.check()).problems).toEqual([])
})

test.each([
  ['/p/:slug', {}, 'missing-field'],
  ['/p/:slug', { slug: ' ' }, 'missing-field'],
  ['/p-[slug]', { slug: null }, 'missing-field'],
  ['/p/*rest', { rest: [] }, 'missing-field'],
  ['/p/:slug', { slug: '..' }, 'invalid-url'],
  ['/p/:slug?', { slug: '.' }, 'invalid-url'],
  ['/p/*rest', { rest: 'a/../b' }, 'invalid-url'],
  ['/p/*rest', { rest: 'a//b' }, 'invalid-url'],
  ['/p/:slug', { slug: {} }, 'invalid-url'],
  ['/p/:slug', { slug: NaN }, 'invalid-url'],
  ['/p/:slug', 'text', 'invalid-entry'],
])('%s with %o is a bad entry, which names its row', async (pattern, row, code) => {
  const rows = [{ slug: 'a', rest: 'a' }, row]
  const report = await site({ skipInvalid: true }).addAll(route(pattern, rows)).check()
  expect(report).toMatchObject({
    urls: 1,
    skipped: 1,
    problems: [{ code, source: pattern, line: 2 }],
  })
})

test('rows may be class instances from any source, and fields gets them whole', async () => {
  class Product {
    #name = 'bench'
    get slug() {
      return this.#name
    }
    updated() {
      return '2026-01-02'
    }
  }
  const source = route(
    '/p/:slug',
    async () => [new Product()],
    (row) => ({ lastmod: row.updated() }),
  )
  const xml = await site({ baseUrl: `${BASE}/shop` })
    .addAll(source)
    .toXml()
  expect([pathsOf(xml), valuesOf(xml, 'lastmod')]).toEqual([['/shop/p/bench'], ['2026-01-02']])
  expect(await collect(source)).toEqual([{ loc: '/p/bench', lastmod: '2026-01-02' }])
})

test('mistakes in the call are refused', async () => {
  expect((await rejection(() => route('/p/:a', 'rows'))).code).toBe('invalid-option')
  const source = route('/p/:a', [{ a: 1 }], async () => ({}))
  expect(codesOf(await site({ skipInvalid: true }).addAll(source).check())).toEqual([
    'source-failed',
  ])
})

test('brackets inside a segment are text if the rows have no such field, with one warning', async () => {
  const builder = site().addAll(route('/Oak_[tree]/:id', [{ id: 1 }, { id: 2 }]))
  expect(pathsOf(await builder.toXml())).toEqual(['/Oak_%5Btree%5D/1', '/Oak_%5Btree%5D/2'])
  expect((await builder.check()).problems).toMatchObject([{ code: 'doubtful-url' }])
})

test.each(['/post-:id', '/:year-:id', '/search?q=:id', '/search?q=[id]'])(
  '%s is refused, since its id would not be filled in',
  async (pattern) => {
    const rows = [1, 2].map((id) => ({ year: 2026, id }))
    const { problems } = await site().addAll(route(pattern, rows)).check()
    expect(problems).toMatchObject([
      { code: 'invalid-option', message: expect.stringContaining('as [name]') },
    ])
  },
)

test('an async fields function that rejects fails the build, and not the process', async () => {
  const pages = route('/:id', [{ id: 1 }], () => Promise.reject(new Error('No connection')))
  expect((await rejection(site().addAll(pages).toXml())).message).toContain('cannot be async')
})

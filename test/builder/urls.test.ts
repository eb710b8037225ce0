import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { urlText } from '../support/arbitraries.js'
import { BASE, codesOf, rejection, richSite, SEED, site } from '../support/sitemaps.js'

async function resolve(given, options = {}) {
  let loc
  await site(options)
    .add(given)
    .check({ onPage: (page) => (loc = page.loc) })
  return loc
}

describe('a URL is normalised', () => {
  const shop = { baseUrl: `${BASE}/shop` }
  test.each([
    ['/', `${BASE}/shop/`, shop],
    ['?page=2', `${BASE}/shop/?page=2`, shop],
    ['example.com/shop/a', `${BASE}/shop/a`, shop],
    ['EXAMPLE.com', `${BASE}/`],
    ['//example.com/a', `${BASE}/a`],
    ['HTTPS://Example.COM:443/A/./b/../c', `${BASE}/A/c`],
    ['report.pdf', `${BASE}/report.pdf`],
    ['v1.2/notes', `${BASE}/v1.2/notes`],
    ['/wiki/Talk:Oak', `${BASE}/wiki/Talk:Oak`],
    ['/a%2Fb%c3%a9%', `${BASE}/a%2Fb%c3%a9%25`],
    ['/^`{}|?^`{}|\\"', `${BASE}/%5E%60%7B%7D%7C?%5E%60%7B%7D%7C%5C%22`],
    ['/🚀', `${BASE}/%F0%9F%9A%80`],
    [
      'https://bücher.example/ä',
      'https://xn--bcher-kva.example/%C3%A4',
      { baseUrl: 'https://bücher.example' },
    ],
    ['localhost:3000/a', 'http://localhost:3000/a', { baseUrl: 'http://localhost:3000' }],
    ['www.example.com/a', `${BASE}/a`, { aliases: ['https://www.example.com'] }],
    ['/v1.2', `${BASE}/v1.2/`, { trailingSlash: 'add' }],
    ['/A.PDF?x=1', `${BASE}/A.PDF?x=1`, { trailingSlash: 'add' }],
    ['/a//?b=/', `${BASE}/a?b=/`, { trailingSlash: 'remove' }],
    [`/${'a'.repeat(2027)}`, `${BASE}/${'a'.repeat(2027)}`],
  ])('%.40s', async (given, loc, options) => {
    expect(await resolve(given, options)).toBe(loc)
  })
})

test.each([
  ['   ', 'invalid-url'],
  ['/a\nb', 'invalid-url'],
  ['/a\ud800', 'invalid-url'],
  ['javascript:alert(1)', 'invalid-url'],
  ['ftp://example.com/a', 'invalid-url'],
  ['https:/example.com/a', 'invalid-url'],
  ['https//example.com/a', 'invalid-url'],
  ['“/about”', 'invalid-url'],
  ['https://exa mple.com/', 'invalid-url'],
  ['www.other.example/a', 'invalid-url'],
  ['blog.example.com/a', 'invalid-url'],
  ['/#!/about', 'url-fragment-route'],
  ['http://example.com/a', 'other-origin'],
  ['https://example.com.evil.example/a', 'other-origin'],
  [`/${'a'.repeat(2028)}`, 'url-too-long'],
])('%.40j is refused', async (given, code) => {
  expect((await site().add(given).check()).problems).toMatchObject([{ code, field: 'loc' }])
})

test('a page on another origin is told of both ways out', async () => {
  const { message } = await rejection(site().add('https://www.example.com/').toXml())
  expect(message).toMatch(/aliases.*crossOrigin/)
})

test('a URL too short for the schema is refused', async () => {
  expect(codesOf(await site({ baseUrl: 'http://a.b' }).add('/').check())).toEqual(['invalid-url'])
})

test.each([
  'https://me:hunter2@example.com/',
  'https://hunter2@example.com/',
  '//me:hunter2@example.com/',
  'me:hunter2@example.com/a',
  'https://me:hun/hunter2@example.com/',
  'ftp://me:hunter2@example.com/',
  'https://me:a@hunter2@example.com/\na',
])('the credentials in %j are never echoed', async (url) => {
  const report = await richSite()
    .add(url)
    .add('/', { images: [url] })
    .addSitemap(url)
    .check()
  expect(report.errors).toBe(3)
  expect(JSON.stringify(report)).not.toContain('hunter2')
  expect((await rejection(() => site({ baseUrl: url }))).message).not.toContain('hunter2')
})

test("a file's fragment stays, and trailingSlash leaves files alone", async () => {
  const xml = await richSite({ trailingSlash: 'add' })
    .add('/a', { images: ['/img/7#x y'], alternates: { en: '/a' } })
    .toXml()
  expect(xml).toContain(`<image:loc>${BASE}/img/7#x%20y<`)
  expect(xml).toContain(`href="${BASE}/a/"`)
})

test.each([
  [{ filesUrl: `${BASE}/maps` }],
  [{ crossOrigin: true, baseUrl: 'https://other.example' }],
])('pages out of scope under %j get one warning', async (options) => {
  const report = await site(options).add(`${BASE}/a`).add(`${BASE}/b`).check()
  expect(report).toMatchObject({ ok: true, urls: 2, problems: [{ code: 'out-of-scope' }] })
})

test('encoding gives RFC 3986, is idempotent, and is the same with and without its shortcuts', async () => {
  const pairs = fc.sample(fc.tuple(fc.constantFrom('/', '/x/', `${BASE}/`), urlText), {
    ...SEED,
    numRuns: 20_000,
  })
  const given = pairs
    .map(([start, rest]) => start + rest.replaceAll('#', ''))
    .filter((url) => !url.startsWith('//'))
  const resolveAll = async (urls) => {
    const locs = []
    await site({ dedupe: false })
      .addAll(urls)
      .check({ onPage: ({ loc }) => locs.push(loc) })
    return locs
  }
  const locs = await resolveAll(given)
  expect(locs).toHaveLength(given.length)
  expect(locs.filter((loc) => !/^(?:[\w\-.~!$&'()*+,;=:@/?]|%[\dA-Fa-f]{2})+$/.test(loc))).toEqual(
    [],
  )
  expect(await resolveAll(locs)).toEqual(locs)
  // Space in front is dropped, and sends a URL the long way, through the parser.
  expect(await resolveAll(given.map((url) => ` ${url}`))).toEqual(locs)
})

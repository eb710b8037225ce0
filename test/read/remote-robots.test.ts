import { validateSitemap } from 'sitemapsmith'
import { expect, test } from 'vitest'
import { serveRoutes } from '../support/processes.js'
import { BASE, indexOf, urlset } from '../support/sitemaps.js'

const RULES =
  'User-agent: *\nCrawl-delay: 1\nUser-agent: Other\nDisallow: /cart\nSitemap: ORIGIN/sitemap.xml'
const own = (...paths) => urlset(...paths).replaceAll(BASE, 'ORIGIN')
const blocked = ({ problems }) =>
  problems.filter(({ code }) => code === 'blocked-by-robots').map(({ loc }) => loc)

test.each(['/sitemap.xml', '/'])(
  "%s is checked against its site's robots.txt, fetched once",
  async (path) => {
    const { origin, paths } = await serveRoutes({
      '/robots.txt': RULES,
      '/sitemap.xml': indexOf('ORIGIN/a.xml', 'ORIGIN/b.xml'),
      '/a.xml': own('/a'),
      '/b.xml': own('/b', '/cart'),
    })
    expect(blocked(await validateSitemap(origin + path))).toEqual([`${origin}/cart`])
    expect(paths().filter((one) => one === '/robots.txt')).toHaveLength(1)
  },
)

test.each([
  ["another site's pages", RULES, {}, [], []],
  ['a preview', RULES, { baseUrl: BASE }, [`${BASE}/cart`], []],
  [
    'a preview that disallows everything',
    'User-agent: *\nDisallow: /',
    { baseUrl: BASE },
    [],
    ['whole site'],
  ],
  ['a robots.txt that fails', [503, { 'retry-after': '0' }], { baseUrl: BASE }, [], ['HTTP 503']],
])('%s', async (_, robots, options, expected, notes) => {
  const { origin } = await serveRoutes({
    '/robots.txt': robots,
    '/sitemap.xml': urlset('/a', '/cart'),
  })
  const report = await validateSitemap(`${origin}/sitemap.xml`, options)
  expect([blocked(report), report.notes]).toEqual([
    expected,
    notes.map((text) => expect.stringContaining(text)),
  ])
})

import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { readSitemap, validateSitemap } from 'sitemapsmith'
import { expect, test } from 'vitest'
import { folderWith, textOf } from '../support/files.js'
import { cli, serve, serveRoutes } from '../support/processes.js'
import { urlset } from '../support/sitemaps.js'

const XMLNS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
const index = (...children) =>
  `<sitemapindex ${XMLNS}>${children.map((child) => `<sitemap>${child}</sitemap>`).join('\n')}</sitemapindex>`

async function locsOf(input, options) {
  const locs = []
  for await (const { loc } of readSitemap(input, options)) locs.push(loc)
  return locs
}

test('a 503 and a dropped connection are retried', async () => {
  const replies = [
    (response) => response.writeHead(503, { 'retry-after': '0' }).end(),
    (response) => response.destroy(),
    (response) => response.end(urlset('/a')),
  ]
  const { origin } = await serve((_, response) => replies.shift()(response))
  expect(await locsOf(`${origin}/sitemap.xml`)).toHaveLength(1)
})

test('a server that asks for an hour is not tried again', async () => {
  const { origin, requests } = await serveRoutes({ '/s.xml': [429, { 'retry-after': '3600' }] })
  await expect(locsOf(`${origin}/s.xml`)).rejects.toThrow('HTTP 429')
  expect(requests).toHaveLength(1)
})

test('time that the caller takes does not count against the timeout', async () => {
  const paths = Array.from({ length: 5000 }, (_, number) => `/${number}`)
  const { origin } = await serveRoutes({ '/s.xml': urlset(...paths) })
  const entries = []
  for await (const entry of readSitemap(`${origin}/s.xml`, { timeout: 2 }))
    if (entries.push(entry) === 1) await setTimeout(2100)
  expect(entries).toHaveLength(5000)
})

test("headers go to the first address's origin, and to no other", async () => {
  const other = await serveRoutes({ '/b.xml': urlset('/b') })
  const first = await serveRoutes({
    '/s.xml': index(...['ORIGIN/a.xml', 'ORIGIN/moved.xml'].map((loc) => `<loc>${loc}</loc>`)),
    '/a.xml': urlset('/a'),
    '/moved.xml': [302, { location: `${other.origin}/b.xml` }],
  })
  const inputs = [`${first.origin}/s.xml`, `${other.origin}/b.xml`]
  const flags = ['--follow', 'any', '--header', 'X-Key: a:b', '--header', 'User-Agent: mine']
  for (const command of ['validate', 'diff']) await cli([command, ...inputs, ...flags])
  const sent = ({ requests }) =>
    new Set(requests.map(({ headers }) => `${headers['x-key']} ${headers['user-agent']}`))
  expect([sent(first), sent(other)]).toEqual([
    new Set(['a:b mine']),
    new Set(['undefined sitemapsmith']),
  ])
})

test.each([
  ['--header', 'Bearer SECRET'],
  ['--header', 'SECRET'],
  ['--header', 'X-Key: SECRET\nmore'],
  ['--header', 'X-Key:', 'SECRET'],
  ['--headers=X-Key: SECRET'],
])('a mistyped header is bad usage, and is not printed: %s %j', async (...flags) => {
  const { status, stderr } = await cli(['validate', 'sitemap.xml', ...flags])
  expect([status, stderr.includes('SECRET')]).toEqual([2, false])
})

test.each(['X-Key: SECRET', { 'X-Key: SECRET': null }, { 'X-Key': ['SECRET'] }])(
  'the headers option %j is refused without being printed',
  async (headers) => {
    const error = await validateSitemap('sitemap.xml', { headers }).catch((thrown) => thrown)
    expect([error.code, JSON.stringify(error).includes('SECRET')]).toEqual([
      'invalid-option',
      false,
    ])
  },
)

test("an input's query is never printed, even where its index repeats it", async () => {
  const { origin, paths } = await serveRoutes({
    '/s.xml?token=SECRET': index(
      '<loc>ORIGIN/a.xml?token=SECRET</loc><lastmod>never</lastmod>',
      '<loc>ORIGIN/gone.xml?token=SECRET</loc>',
      '<loc>ORIGIN/s.xml?token=SECRET</loc>',
    ),
    '/a.xml?token=SECRET': urlset('/a b'),
  })
  const cwd = folderWith()
  const inputs = [`${origin}/s.xml?token=SECRET`, 'no-scheme/s.xml?token=SECRET']
  const { stdout, stderr } = await cli(['validate', ...inputs, '--json', '--html', 'r.html'], {
    cwd,
  })
  expect(paths()).toContain('/a.xml?token=SECRET')
  expect(stderr).toContain(`${origin}/gone.xml`)
  expect(stdout + stderr + textOf(join(cwd, 'r.html'))).not.toContain('SECRET')
})

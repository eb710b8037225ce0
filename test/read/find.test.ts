import { join } from 'node:path'
import { diffSitemaps, validateSitemap } from 'sitemapsmith'
import { describe, expect, test } from 'vitest'
import { folderWith } from '../support/files.js'
import { cli, serveRoutes } from '../support/processes.js'
import { BASE, urlset } from '../support/sitemaps.js'

const XMLNS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
const index = (...locs) =>
  `<sitemapindex ${XMLNS}>${locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`).join('')}</sitemapindex>`
const own = (...paths) => urlset(...paths).replaceAll(BASE, 'ORIGIN')
const HTML = '<!doctype html><title>Home</title>'

async function listed(words, options) {
  const { status, stdout } = await cli(['list', ...words], options)
  return [
    status,
    ...stdout
      .split('\n')
      .filter(Boolean)
      .map((loc) => new URL(loc).pathname),
  ]
}

describe('a site', () => {
  test.each(['', '/', '/robots.txt'])(
    '%j gives what robots.txt names, each file once',
    async (path) => {
      const { origin, paths } = await serveRoutes({
        '/robots.txt':
          'Sitemap: ORIGIN/maps/i.xml\r\nsitemap:ORIGIN/a.xml # again\nSitemap: /b.xml',
        '/maps/i.xml': index('ORIGIN/a.xml', 'ORIGIN/maps/c.xml'),
        '/a.xml': own('/a'),
        '/b.xml': own('/b'),
        '/maps/c.xml': own('/c'),
      })
      expect(await validateSitemap(origin + path)).toMatchObject({ urls: 3, problems: [] })
      expect(paths()).toEqual(['/robots.txt', '/maps/i.xml', '/a.xml', '/maps/c.xml', '/b.xml'])
    },
  )

  test.each([[[404]], [HTML], ['User-agent: *']])(
    'with the robots.txt %j gives /sitemap.xml',
    async (robots) => {
      const { origin } = await serveRoutes({ '/robots.txt': robots, '/sitemap.xml': own('/a') })
      expect(await listed([origin])).toEqual([0, '/a'])
    },
  )

  test.each([[[404]], [HTML]])('has no sitemap if /sitemap.xml gives %j', async (answer) => {
    const { origin } = await serveRoutes({ '/sitemap.xml': answer })
    expect((await validateSitemap(origin)).problemCounts).toEqual({ 'no-sitemap': 1 })
  })

  test('in a folder of its host has its own sitemap, or else that of the host', async () => {
    const { origin } = await serveRoutes({
      '/robots.txt': 'Sitemap: ORIGIN/all.xml',
      '/all.xml': own('/en/a'),
      '/en/': HTML,
      '/about': HTML,
      '/docs': HTML,
      '/docs/sitemap.xml': own('/docs/a'),
      '/map/': own('/map/a'),
      '/?sitemap=1': own('/b'),
    })
    const paths = ['/docs', '/docs/', '/en/', '/about', '/map/', '/?sitemap=1']
    const lists = await Promise.all(paths.map((path) => listed([origin + path])))
    expect(lists.map(([, page]) => page)).toEqual([
      '/docs/a',
      '/docs/a',
      '/en/a',
      '/en/a',
      '/map/a',
      '/b',
    ])
  })

  test('never leads to another origin unless asked, and a preview stays on its own', async () => {
    const live = await serveRoutes({})
    const { origin } = await serveRoutes({
      '/robots.txt': `Sitemap: ${live.origin}/maps/i.xml`,
      '/maps/i.xml': index(`${live.origin}/maps/a.xml`),
      '/maps/a.xml': urlset('/a').replaceAll(BASE, live.origin),
    })
    expect(await validateSitemap(origin)).toMatchObject({
      ok: false,
      problemCounts: { 'not-followed': 1 },
    })
    expect(await validateSitemap(origin, { baseUrl: live.origin })).toMatchObject({
      urls: 1,
      problems: [],
    })
    expect(live.requests).toEqual([])
  })
})

describe('files', () => {
  const set = { 'sitemap.xml': index(`${BASE}/sitemap-1.xml`), 'sitemap-1.xml': urlset('/a') }

  test.each([
    ['a folder', set, ['.']],
    ['a glob over an index and its children', set, ['sitemap*.xml']],
    ["the shell's expansion of that glob", set, ['sitemap-1.xml', 'sitemap.xml']],
    ['a folder with other names', { 'pages.xml': urlset('/a'), 'feed.xml': '<rss/>' }, ['.']],
    [
      'a robots.txt',
      { 'robots.txt': `Sitemap: ${BASE}/maps/a.xml`, 'maps/a.xml': urlset('/a') },
      ['robots.txt'],
    ],
  ])('%s', async (_, files, inputs) => {
    const cwd = folderWith(files)
    expect(await listed(inputs, { cwd })).toEqual([0, '/a'])
    expect((await cli(['validate', ...inputs, '--strict'], { cwd })).status).toBe(0)
  })

  test('a folder or a glob with no sitemap is an error', async () => {
    const folder = folderWith({ 'index.html': HTML })
    expect((await validateSitemap(folder)).problemCounts).toEqual({ 'no-sitemap': 1 })
    expect((await validateSitemap(join(folder, '*.xml'))).problemCounts).toEqual({
      'read-failed': 1,
    })
  })

  test('diff compares a site with a folder', async () => {
    const { origin } = await serveRoutes({ '/sitemap.xml': urlset('/old') })
    expect(await diffSitemaps(origin, folderWith(set))).toEqual({
      added: [`${BASE}/a`],
      removed: [`${BASE}/old`],
      changed: [],
    })
  })

  test('list reads on past children that fail, names them, and exits 1', async () => {
    const cwd = folderWith({
      'sitemap.xml': index(...['a', 'gone', 'broken', 'b'].map((name) => `${BASE}/${name}.xml`)),
      'a.xml': urlset('/a'),
      'broken.xml': `<urlset ${XMLNS}><url>`,
      'b.xml': urlset('/b'),
    })
    expect(await listed(['sitemap.xml'], { cwd })).toEqual([1, '/a', '/b'])
    expect((await cli('list sitemap.xml', { cwd })).stderr).toMatch(/gone\.xml[^]*broken\.xml/)
  })
})

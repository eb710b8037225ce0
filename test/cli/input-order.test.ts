import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { folderWith } from '../support/files.js'
import { CLI, cli, serveRoutes, start } from '../support/processes.js'
import { BASE, locsOf, pages, pathsOf } from '../support/sitemaps.js'

const hit = (host, path, status = 200, day = '04') =>
  `${host}:443 192.0.2.1 - - [${day}/Mar/2026:05:06:07 +0000] "GET ${path} HTTP/1.1" ${status} 1 "-" "Googlebot/2.1"\n`

const FILES = {
  'urls.txt': `${BASE}/a\n`,
  'old.txt': 'http://example.com/old\n',
  'dist/about/index.html': '<!doctype html><title>About</title>',
  'access.log':
    hit('example.com', '/logged') + hit('example.com', '/sold') + hit('example.org', '/payroll'),
  'locales.json': JSON.stringify({ baseUrl: BASE, locales: { prefixes: { en: '/', de: '/de' } } }),
  'later.log': hit('example.com', '/sold', 410, '05'),
}

/** Runs the inputs in the given order and in reverse. */
function bothWays(inputs, flags = '') {
  const cwd = folderWith(FILES)
  const orders = [inputs, inputs.toReversed()]
  return Promise.all(
    orders.map((order) => cli(`build ${order.join(' ')} --out -${flags}`, { cwd })),
  )
}

test.each([
  [['dist', 'urls.txt'], '', ['/a', '/about/']],
  [['access.log', 'urls.txt', 'later.log'], '', ['/a', '/logged']],
  [['access.log', 'later.log'], ' --config locales.json', ['/logged']],
  [['old.txt', 'urls.txt'], ' --alias http://example.com', ['/a', '/old']],
])('%j gives the same pages in either order', async (inputs, flags, paths) => {
  for (const { stdout } of await bothWays(inputs, flags))
    expect(pathsOf(stdout).sort()).toEqual(paths)
})

test('inputs that disagree on the site are refused in either order', async () => {
  for (const { status, stderr } of await bothWays(['old.txt', 'urls.txt'], ' --cross-origin'))
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/old\.txt starts with http:.*--base-url/),
    ])
})

test('what was read of stdin to find the site is not lost', async () => {
  const all = pages(30_000, `${BASE}/p`)
  const { stdout } = await cli('build - --out -', { input: gzipSync(all.join('\n')) })
  expect(locsOf(stdout)).toEqual(all)
})

test.skipIf(process.platform === 'win32')(
  'nor is that of a pipe that is named by a path',
  async () => {
    const command = `"${process.execPath}" "${CLI}" build <(echo ${BASE}/a) --out -`
    expect(pathsOf((await start('bash', ['-c', command]).ended).stdout)).toEqual(['/a'])
  },
)

test("--header goes only to the first address's origin, from the command line or a config", async () => {
  const servers = [await serveRoutes({ '/': '/a\n' }), await serveRoutes({ '/': '/b\n' })]
  const files = servers.map(({ origin }) => `${origin}/`)
  const config = { baseUrl: BASE, sources: files.map((file) => ({ file })) }
  const cwd = folderWith({ 'config.json': JSON.stringify(config) })
  for (const words of [`${files.join(' ')} --base-url ${BASE}`, '--config config.json'])
    await cli(`build ${words} --header X-Key:1 --out -`, { cwd })
  expect(servers.map(({ requests }) => requests.map(({ headers }) => headers['x-key']))).toEqual([
    ['1', '1'],
    [undefined, undefined],
  ])
})

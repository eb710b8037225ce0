import fc from 'fast-check'
import { expect, test } from 'vitest'
import { anyEntry } from '../support/arbitraries.js'
import { folderWith } from '../support/files.js'
import { CLI, cli, start } from '../support/processes.js'
import { BASE, pages, richSite, SEED, urlFor, urlset } from '../support/sitemaps.js'

test('validate groups problems by code, and fails on warnings only under --strict', async () => {
  const cwd = folderWith({
    'bad.xml': urlset('/a b', '/a', '/c d', '/a'),
    'unwise.xml': urlset('/a', '/a'),
  })
  const { status, stderr } = await cli('validate bad.xml', { cwd })
  expect([status, stderr.match(/^\S.*|bad\.xml:\d/gm)]).toEqual([
    1,
    [
      'error unencoded-url (2)',
      'bad.xml:3',
      'bad.xml:5',
      'warning duplicate-url',
      'bad.xml:6',
      'Not valid: 1 file, 4 URLs, 1 repeat found, 2 errors, 1 warning.',
    ],
  ])
  expect([
    (await cli('validate unwise.xml', { cwd })).status,
    (await cli('validate unwise.xml --strict', { cwd })).status,
  ]).toEqual([0, 1])
  expect(
    JSON.parse((await cli('validate unwise.xml missing.xml --json', { cwd })).stdout),
  ).toMatchObject({ ok: false, urls: 2, errors: 1 })
})

test('under GitHub Actions problems are annotations too, whose text stays text', async () => {
  const cwd = folderWith({
    'a,b.xml': urlset(urlFor('/a', '<changefreq>50%\n::error::x</changefreq>')),
  })
  const { stdout } = await cli('validate a,b.xml', { cwd, env: { GITHUB_ACTIONS: 'true' } })
  expect(stdout).toMatch(
    /^::error file=a%2Cb\.xml,line=3,title=invalid-value::[^\n]*50%25[^\n]*\n$/,
  )
})

test('validate knows both mobile dialects', async () => {
  const baidu = (type) =>
    urlset(
      urlFor(
        '/',
        `<m:mobile xmlns:m="http://www.baidu.com/schemas/sitemap-mobile/1/" type="${type}"/>`,
      ),
    )
  expect([
    (await cli('validate - --strict', { input: baidu('pc,mobile') })).status,
    (await cli('validate -', { input: baidu('pc') })).status,
  ]).toEqual([0, 1])
})

test.each(['jsonl', 'csv'])('build takes back what list prints as %s', async (format) => {
  const entries = [
    ...fc.sample(anyEntry, { ...SEED, numRuns: 400 }),
    {
      loc: '/geo',
      foreign: [{ namespace: 'urn:geo', prefix: 'geo', name: 'pin', children: ['a,"b"'] }],
    },
  ]
  const xml = await richSite({ dedupe: false }).addAll(entries).toXml()
  const listed = await cli(`list - --format ${format}`, { input: xml })
  const { stdout, stderr } = await cli('build - --no-dedupe --out - --quiet', {
    input: listed.stdout,
  })
  expect(stderr).toBe('')
  expect(stdout).toBe(xml)
})

test('CSV cells stay text in a spreadsheet', async () => {
  const { stdout } = await cli('list - --format csv', {
    input: urlset(
      '<url><loc>=1+1</loc><lastmod>@a</lastmod><changefreq>+b</changefreq><priority>-1</priority></url>',
    ),
  })
  expect(stdout.split('\n')[1]).toMatch(/^"'=1\+1","'@a","'\+b","'-1",/)
})

test('list fails on a cut-off file, and ends quietly when its reader has had enough', async () => {
  const input = urlset(...pages(20_000))
  expect((await cli('list -', { input: input.slice(0, -20) })).status).toBe(1)
  expect(
    await start('sh', ['-c', `"${process.execPath}" "${CLI}" list - | head -1`], { input }).ended,
  ).toMatchObject({ stdout: `${BASE}/p/0\n`, stderr: '' })
})

test('diff prints a line for each URL', async () => {
  const cwd = folderWith({
    'before.xml': urlset('/a', '/b'),
    'after.xml': urlset(urlFor('/b', '<priority>1</priority>'), '/c'),
  })
  expect(await cli('diff before.xml after.xml', { cwd })).toMatchObject({
    status: 0,
    stdout: `+ ${BASE}/c\n- ${BASE}/a\n~ ${BASE}/b\n`,
  })
  expect((await cli('diff before.xml after.xml --exit-code', { cwd })).status).toBe(1)
})

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { defineExtension, validateSitemap } from 'sitemapsmith'
import { fromDirectory, fromFile } from 'sitemapsmith/sources'
import { checkExtension } from 'sitemapsmith/testing'
import { expect, test } from 'vitest'
import { fileWith, folderWith, namesIn, ROOT, textOf } from '../support/files.js'
import { BASE, builtIns, codesOf, rejection, site, urlFor, urlset } from '../support/sitemaps.js'

test('every documented code is named in a test', () => {
  const words = new Set(
    readdirSync(join(ROOT, 'test'), { recursive: true })
      .filter((name) => name.endsWith('.test.ts'))
      .flatMap((name) => textOf(ROOT, 'test', name).match(/[\w-]+/g)),
  )
  const codes = textOf(ROOT, 'docs/problems.md').match(/(?<=^\| `)[^`]+/gm)
  expect(codes.length).toBeGreaterThan(100)
  expect(codes.filter((code) => !words.has(code))).toEqual([])
})

test('a URL with credentials is refused, and the report does not repeat them', async () => {
  const report = await site().add('https://ann:hunter2@example.com/a').check()
  expect(codesOf(report)).toEqual(['url-credentials'])
  expect(JSON.stringify(report)).not.toContain('hunter2')
})

test('checkExtension fails when an invalid sample is accepted', async () => {
  const note = defineExtension({
    key: 'note',
    prefix: 'n',
    namespace: 'urn:n',
    schema: ({ text }) => text,
    serialize: (text) => ({ note: text }),
  })
  const error = await rejection(checkExtension(note, { valid: ['a'], invalid: ['b'] }))
  expect(codesOf(error)).toEqual(['extension-check'])
})

test.each([
  ['url,title\n/a,A\n/b,B\n/c,"C\n', { code: 'invalid-row', line: 4 }],
  ['url,title\n/a,A\n/b,"B"x\n/c,C\n', { code: 'invalid-row', line: 3 }],
  ['From,To\n/a,/b\n/c,/d\n', { code: 'url-column' }],
])('the table %j is refused', async (table, problem) => {
  const { problems } = await site()
    .addAll(fromFile(fileWith('pages.csv', table)))
    .check()
  expect(problems).toMatchObject([{ severity: 'error', ...problem }])
})

test.each([
  ['one page is a warning', [BASE, BASE, 'https://www.example.com'], 'warning'],
  ['every page is an error', ['https://other.example', 'https://other.example'], 'error'],
])('a canonical on another origin on %s', async (_, origins, severity) => {
  const pages = origins.map((origin, index) => [
    `${index}.html`,
    `<title>Page ${index}</title><link rel="canonical" href="${origin}/${index}.html">`,
  ])
  const { problems } = await site()
    .addAll(fromDirectory(folderWith(Object.fromEntries(pages))))
    .check()
  expect(problems).toMatchObject([{ code: 'canonical-elsewhere', severity }])
})

test.each([
  ['between entries', `${urlFor('/a')}oops`, 'warning'],
  ['in a <url>', urlFor('/a', 'oops'), 'warning'],
  [
    "in an extension's element",
    urlFor('/a', `<image:image>oops<image:loc>${BASE}/a.jpg</image:loc></image:image>`),
    'error',
  ],
])('validate reports loose text %s', async (_, url, severity) => {
  const { problems } = await validateSitemap(Buffer.from(urlset(url)), { extensions: builtIns() })
  expect(problems).toMatchObject([{ code: 'unexpected-text', severity }])
})

test('a robots.txt in UTF-16 stops the build before anything is published', async () => {
  const folder = folderWith({ 'robots.txt': Buffer.from('\ufeffUser-agent: *\n', 'utf16le') })
  const error = await rejection(site().add('/').write(folder, { robots: true }))
  expect([codesOf(error), namesIn(folder)]).toEqual([['robots-encoding'], ['robots.txt']])
})

test("a robots.txt that is not at the host's root is warned of", async () => {
  const shop = site({ baseUrl: `${BASE}/shop` }).add('/')
  expect(codesOf(await shop.write(folderWith(), { robots: true }))).toEqual(['robots-not-at-root'])
})

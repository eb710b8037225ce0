// Plain entries are read by a shortcut. Here that is held equal to the general parser.
import fc from 'fast-check'
import { validateSitemap } from 'sitemapsmith'
import { expect, test } from 'vitest'
import { BASE, NOW, NS, SEED } from '../support/sitemaps.js'

const space = fc.constantFrom('', '', '\n', '\n  ', ' \t\n\n', '\r\n')
const child = (name, ...values) =>
  fc
    .tuple(space, fc.constantFrom(...values))
    .map(([before, value]) => (value === undefined ? '' : `${before}<${name}>${value}</${name}>`))
const entry = fc
  .tuple(
    child(
      'loc',
      ...['/a', '/b', '/b?x&amp;amp;y', '/c d', '/ä', '/a]]', '/e&lt;', '/>'].map(
        (path) => BASE + path,
      ),
      '',
      undefined,
    ),
    child('lastmod', '2026-01-01', ' 2026-01-02 ', 'soon', undefined),
    child('changefreq', 'daily', ' never', undefined),
    child('priority', '0.5', '7', undefined),
    space,
  )
  .map((parts) => `<url>${parts.join('')}</url>`)
const plain = `<url><loc>${BASE}/hidden</loc></url>`
const oddity = fc.constantFrom(
  `<!-- ${plain}${plain} -->`,
  `<![CDATA[${plain}${plain}]]>`,
  'text',
  `<url>${plain}${plain}</url>`,
  '</urlset>',
  '&',
  `<x xmlns="urn:x">${plain}${plain}</x>`,
)
const body = fc.array(
  fc.oneof({ arbitrary: entry, weight: 12 }, { arbitrary: space, weight: 4 }, oddity),
  { maxLength: 12 },
)

async function outcome(xml, size) {
  async function* chunks() {
    for (let at = 0; at < xml.length; at += size) yield xml.slice(at, at + size)
  }
  const seen = []
  await validateSitemap(chunks(), {
    now: NOW,
    onPage: (page) => seen.push(page),
    onProblem: (problem) => seen.push(problem),
  })
  return seen
}

test('pages, problems and lines are the same with and without it', () =>
  fc.assert(
    fc.asyncProperty(body, fc.constantFrom(97, 300, 10_000), async (parts, size) => {
      const xml = (end) =>
        `<urlset xmlns="${NS}">${parts.join('').replace(/(?<!hidden<\/loc>)<\/url>/g, end)}</urlset>`
      // The shortcut does not take a space in a tag. The two texts differ in nothing else.
      expect(await outcome(xml('</url>'), size)).toEqual(await outcome(xml('</url >'), size))
    }),
    { ...SEED, numRuns: 400 },
  ))

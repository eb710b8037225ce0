import { existsSync, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { folderWith, textOf } from '../support/files.js'
import { cli, serveRoutes } from '../support/processes.js'
import { ARTICLE, BASE, CLIP, filesOf, pages, richSite } from '../support/sitemaps.js'

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync)
const HOSTILE = '<img src=x onerror=alert(1)><script>alert(1)</script>'
const jsonLines = (entries) => entries.map((entry) => JSON.stringify(entry)).join('\n')

describe.skipIf(!executablePath)('in Chromium', () => {
  let browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath })
  })
  afterAll(() => browser.close())

  async function open(routes, path, colorScheme = 'light') {
    const { origin } = await serveRoutes(routes)
    const page = await browser.newPage({ colorScheme })
    onTestFinished(() => page.close())
    const requested = []
    await page.route(
      '**',
      (route) => (
        requested.push(route.request().url().replace(origin, '')),
        route.request().url().startsWith(origin) ? route.continue() : route.abort()
      ),
    )
    await page.goto(origin + path)
    return { page, requested }
  }

  test.each(['light', 'dark'])(
    'the stylesheet lays out a urlset and an index: %s',
    async (scheme) => {
      const builder = richSite({ stylesheet: true, index: 'always' })
        .add('/', { images: ['/i.jpg'], videos: [CLIP], news: ARTICLE, alternates: { en: '/' } })
        .add('/b')
      const routes = Object.fromEntries(
        Object.entries(await filesOf(builder)).map(([name, text]) => [
          `/${name}`,
          [200, { 'content-type': name.endsWith('css') ? 'text/css' : 'application/xml' }, text],
        ]),
      )
      const look = async (path, selectors) =>
        (await open(routes, path, scheme)).page.evaluate(async (wanted) => {
          const { document, getComputedStyle, requestAnimationFrame } = globalThis
          // Rows get their real height only once a frame has found them in view.
          await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
          const boxes = wanted.map((selector) =>
            document.querySelector(selector).getBoundingClientRect(),
          )
          return {
            heading: getComputedStyle(document.documentElement, '::before').content,
            isDark:
              parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4)) < 128,
            isStacked: boxes.every(
              ({ top, height }, index) => height > 0 && top >= (boxes[index - 1]?.bottom ?? 0),
            ),
          }
        }, selectors)
      expect(
        await look('/sitemap-1.xml', ['loc', 'image', 'news', 'video', 'link', 'url:last-child']),
      ).toEqual({ heading: '"Sitemap"', isDark: scheme === 'dark', isStacked: true })
      expect(await look('/sitemap.xml', ['loc'])).toEqual({
        heading: '"Sitemap index"',
        isDark: scheme === 'dark',
        isStacked: true,
      })
    },
  )

  test('the report shows each part, loads nothing, and shows content only as text', async () => {
    const entries = [
      {
        loc: '/shop/a',
        lastmod: '2026-03-01',
        images: ['/i'],
        alternates: { en: '/shop/a', de: '/de/a' },
      },
      { loc: '/de/a', alternates: { de: '/de/a' } },
      { loc: `/${HOSTILE.replaceAll('/', '')}/x` },
      { loc: '/bad', changefreq: HOSTILE },
    ]
    const cwd = folderWith({ 'pages.jsonl': jsonLines(entries) })
    expect(
      (
        await cli(
          `build pages.jsonl --base-url ${BASE} --skip-invalid --now 2026-03-04 --html report.html`,
          { cwd },
        )
      ).status,
    ).toBe(0)
    const { page, requested } = await open({ '/': textOf(cwd, 'report.html') }, '/')
    const text = async (selector) =>
      (await page.locator(selector).allInnerTexts()).map((part) => part.replace(/\s+/g, ' ').trim())
    expect(await text('h1')).toEqual(['Valid, with warnings'])
    expect(await text('.files tr:nth-child(2) td:nth-child(-n+2)')).toEqual(['sitemap.xml', '3'])
    expect(await text('.shares tr')).toEqual(
      expect.arrayContaining(['/shop/ 1 33%', 'alternates 2 67%']),
    )
    expect(await text('.ages div')).toEqual(expect.arrayContaining(['1 1 week', '2 No date']))
    expect(await text('.matrix tr')).toEqual([
      'from \\ to en de',
      'en · 1 1 not returned',
      'de · ·',
    ])
    expect((await text('.group')).join()).toContain(`"${HOSTILE}" is not one of`)
    expect([await page.locator('img, script').count(), requested]).toEqual([0, ['/']])
  })
})

test('the report is written for a failed run too, and does not grow with the set', async () => {
  const entries = pages(60_000).map((path, index) => ({
    loc: `/section-${index}${path}`,
    priority: index % 2 ? 7 : 1,
  }))
  const cwd = folderWith({ 'pages.jsonl': jsonLines(entries) })
  expect(
    (await cli(`build pages.jsonl --base-url ${BASE} --html failed.html`, { cwd })).status,
  ).toBe(1)
  expect(textOf(cwd, 'failed.html')).toContain('<h1>Not valid</h1>')
  await cli(`build pages.jsonl --base-url ${BASE} --skip-invalid --max-urls 50`, { cwd })
  await cli('validate sitemap.xml --html valid.html', { cwd })
  for (const name of ['failed.html', 'valid.html'])
    expect(statSync(join(cwd, name)).size).toBeLessThan(100_000)
})

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { serveRoutes } from '../support/processes.js'
import { ARTICLE, CLIP, filesOf, richSite } from '../support/sitemaps.js'

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync)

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
})

import { defineExtension } from 'sitemapsmith'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { CHROMIUM, legibility, PHONE, useBrowser } from '../support/browser.js'
import { folderWith, textOf } from '../support/files.js'
import { serveRoutes } from '../support/processes.js'
import { ARTICLE, CLIP, filesOf, richSite, site } from '../support/sitemaps.js'

const offer = defineExtension({
  key: 'offer',
  prefix: 'shop',
  namespace: 'https://example.com/ns/shop',
  schema: z.string(),
  serialize: (text) => ({ offer: { 'unit.price': { '@currency': text, '#': text } } }),
})
const FIELDS = {
  lastmod: '2026-03-04',
  changefreq: 'weekly',
  images: ['/i.jpg'],
  videos: [CLIP],
  news: ARTICLE,
  alternates: { en: '/' },
  offer: 'a="b" <secret c="d">',
}

test('has labels only for what was written, and none of its values', async () => {
  const css = (
    await filesOf(richSite({ stylesheet: true }).use(offer).add('/', { offer: FIELDS.offer }))
  )['sitemap.css']
  expect(css).toContain('/* Labelled: offer, unit.price currency */')
  expect(css).not.toMatch(/video|image|hreflang|secret/)
})

test('sets that share the stylesheet each keep their labels, and it settles', async () => {
  const out = folderWith({})
  const shop = site({ name: 'shop', stylesheet: true, gzip: true })
    .use(offer)
    .add('/', { offer: 'EUR' })
  const clips = richSite({ name: 'clips', stylesheet: true }).add('/', { videos: [CLIP] })
  const statuses = []
  for (const set of [shop, clips, shop, clips])
    statuses.push((await set.write(out)).files.find(({ name }) => name === 'sitemap.css').status)
  expect(statuses).toEqual(['written', 'written', 'unchanged', 'unchanged'])
  expect(textOf(out, 'sitemap.css')).toMatch(/thumbnail loc[^]*unit\.price/)
})

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser()

  async function view(name, options) {
    const builder = richSite({ stylesheet: true, index: 'always' })
      .use(offer)
      .add('/', FIELDS)
      .add('/b')
    const routes = Object.entries(await filesOf(builder)).map(([file, text]) => [
      `/${file}`,
      [200, { 'content-type': file.endsWith('css') ? 'text/css' : 'application/xml' }, text],
    ])
    const { origin } = await serveRoutes(Object.fromEntries(routes))
    const { page } = await open(`${origin}/${name}`, options)
    // Rows get their real height only once a frame has found them in view.
    await page.evaluate(
      () =>
        new Promise((done) =>
          globalThis.requestAnimationFrame(() => globalThis.requestAnimationFrame(done)),
        ),
    )
    const style = (selector, property, pseudo) =>
      page.evaluate(
        ([one, key, part]) =>
          globalThis.getComputedStyle(globalThis.document.querySelector(one), part)[key],
        [selector, property, pseudo],
      )
    return { page, style }
  }

  test("labels every value, a third party's too", async () => {
    const { style } = await view('sitemap-1.xml')
    const labels = [':root', 'lastmod', 'changefreq', 'description', 'image > loc', 'unit\\.price']
    expect(await Promise.all(labels.map((one) => style(one, 'content', '::before')))).toEqual(
      ['Sitemap', 'last modified', 'changes', 'description', 'loc', 'unit.price'].map(
        (text) => `"${text}"`,
      ),
    )
    expect(await style('link', 'content', '::after')).toMatch(/hreflang: .*en.*href: .*https:/)
    expect(await (await view('sitemap.xml')).style(':root', 'content', '::before')).toBe(
      '"Sitemap index"',
    )
  })

  test('gives each extension a row of its own', async () => {
    const { page } = await view('sitemap-1.xml')
    const boxes = await page.evaluate(() =>
      ['loc', 'image', 'news', 'video', 'link', 'offer', 'url:last-child']
        .map((one) => globalThis.document.querySelector(one).getBoundingClientRect().toJSON())
        .sort((a, b) => a.top - b.top),
    )
    for (const [index, { top, height }] of boxes.entries())
      expect(height > 0 && top >= (boxes[index - 1]?.bottom ?? 0)).toBe(true)
  })

  test.each([
    ['sitemap-1.xml', 'light', PHONE.viewport],
    ['sitemap.xml', 'dark', PHONE.viewport],
    ['sitemap-1.xml', 'dark', { width: 844, height: 390 }],
    ['sitemap-1.xml', 'light', { width: 600, height: 960 }],
  ])('%s can be read on a small device: %s, %j', async (name, colorScheme, viewport) => {
    const { page, style } = await view(name, { ...PHONE, viewport, colorScheme })
    const { scrollsSideways, smallestText } = await legibility(page)
    expect(scrollsSideways).toBe(false)
    expect(smallestText).toBeGreaterThanOrEqual(12)
    expect(smallestText).toBeLessThan(20)
    const red = parseInt((await style(':root', 'backgroundColor')).slice(4))
    expect(red < 128).toBe(colorScheme === 'dark')
  })
})

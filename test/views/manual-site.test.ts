import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { extname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { CHROMIUM, legibility, PHONE, textsOf, useBrowser } from '../support/browser.js'
import { ROOT, textOf } from '../support/files.js'
import { serve } from '../support/processes.js'
import { execFileSync } from 'node:child_process'

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' }
let site
let pages
let guides

beforeAll(() => {
  site = mkdtempSync(join(tmpdir(), 'manual-'))
  const flags = ['--out', site, '--skipErrorChecking', '--treatWarningsAsErrors', 'false']
  execFileSync(process.execPath, ['node_modules/typedoc/bin/typedoc', ...flags], { cwd: ROOT })
  pages = readdirSync(site, { recursive: true }).filter((name) => name.endsWith('.html'))
  guides = ['index.html', ...pages.filter((name) => name.startsWith('documents'))]
})
afterAll(() => rmSync(site, { recursive: true }))

test('no link opens a raw file, and every parameter has a name', () => {
  expect(readdirSync(join(site, 'media')).filter((name) => !name.endsWith('.png'))).toEqual([])
  expect(pages.filter((name) => textOf(site, name).includes('__namedParameters'))).toEqual([])
})

test('guides and the reference link to each other', () => {
  const article = (name) => textOf(site, name).split('class="col-sidebar"')[0]
  expect(article('documents/Video.html')).toContain('functions/sitemapsmith_extensions.video.html')
  expect(article('functions/sitemapsmith_extensions.video.html')).toContain('documents/Video.html')
  expect(textOf(site, 'index.html')).toMatch(/<a[^>]*modules\.html[^>]*>API reference/)
})

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  const open = useBrowser()

  async function openSite(options) {
    const { origin } = await serve(({ url }, response) => {
      try {
        const body = readFileSync(join(site, new URL(url, origin).pathname))
        response.writeHead(200, { 'content-type': TYPES[extname(url)] ?? '' }).end(body)
      } catch {
        response.writeHead(404).end()
      }
    })
    return { origin, ...(await open(`${origin}/index.html`, options)) }
  }

  test.each([
    ['install', 'Getting started'],
    ['csv', 'Input files'],
    ['hreflang-no-return', 'Problem codes'],
    ['readSitemap', 'sitemapsmith.readSitemap'],
  ])('a search for %s finds "%s" among its first results', async (words, title) => {
    const { page } = await openSite()
    await page.click('#tsd-search-trigger')
    await expect
      .poll(
        async () => {
          // The index loads in the background, and only a new input searches it.
          if ((await page.locator('#tsd-search-results li').count()) === 0)
            await page.fill('#tsd-search-input', words)
          return (await textsOf(page, '#tsd-search-results li')).slice(0, 5)
        },
        { timeout: 30_000, interval: 500 },
      )
      .toContain(title)
  })

  test('every guide fits a phone, and so does the reference', async () => {
    const { page, origin } = await openSite(PHONE)
    const reference = pages.filter((name) => /^functions|\.Sitemap\.html|^modules\.html/.test(name))
    const failing = []
    for (const name of [...guides, ...reference]) {
      await page.goto(`${origin}/${name}`)
      await page.locator('h1').first().waitFor()
      const { scrollsSideways, smallestText } = await legibility(page)
      if (scrollsSideways || smallestText < 12) failing.push([name, smallestText])
    }
    expect(failing).toEqual([])
  }, 300_000)

  test('the menu opens on the screen of a phone', async () => {
    const { page } = await openSite(PHONE)
    await page.tap('#tsd-toolbar-menu-trigger')
    await page.tap('.reference-link')
    await page.waitForURL(/modules\.html/)
    expect(await textsOf(page, 'h2')).toContain('API reference')
  })

  test('no table runs under the sidebar of a desktop', async () => {
    const { page } = await openSite({ viewport: { width: 1280, height: 800 } })
    const sidebar = await page.locator('.page-menu').boundingBox()
    for (const table of await page.locator('table').all()) {
      const { x, width } = await table.boundingBox()
      expect(x + width).toBeLessThanOrEqual(sidebar.x)
    }
  })
})

import { describe, expect, test } from 'vitest'
import { CHROMIUM, legibility, PHONE, textsOf, useBrowser } from '../support/browser.js'
import { folderWith, textOf } from '../support/files.js'
import { cli, serveRoutes } from '../support/processes.js'
import { BASE, pages } from '../support/sitemaps.js'

const HOSTILE = '<img src=x onerror=alert(1)><script>alert(1)</script>'
const LONG_NAME = 'exports/a-rather-long-name-for-a-sitemap-of-products.xml'
const jsonLines = (entries) => entries.map((entry) => JSON.stringify(entry)).join('\n')
const urlset = (locs) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${locs.map((loc) => `<url><loc>${loc}</loc></url>`).join('\n')}</urlset>`
const TWO_FILES = {
  'a.xml': urlset(pages(60, `${BASE}/é`)),
  [LONG_NAME]: urlset([...pages(30, `${BASE}/a b`), '/relative']),
}

describe.skipIf(!CHROMIUM)('the HTML report, in Chromium', { timeout: 60_000 }, () => {
  const open = useBrowser()

  async function reportOf(files, command, options) {
    const cwd = folderWith(files)
    await cli(`${command} --html report.html`, { cwd })
    const { origin } = await serveRoutes({ '/': textOf(cwd, 'report.html') })
    return open(`${origin}/`, options)
  }
  const reportOfEntries = (entries, flags, options) =>
    reportOf(
      { 'p.jsonl': jsonLines(entries) },
      `build p.jsonl --base-url ${BASE} ${flags}`,
      options,
    )

  test('shows each part, loads nothing, and shows content only as text', async () => {
    const { page, requested } = await reportOfEntries(
      [
        { loc: '/shop/a', lastmod: '2026-03-01', alternates: { en: '/shop/a', de: '/de/a' } },
        { loc: '/de/a', alternates: { de: '/de/a' } },
        { loc: `/${HOSTILE.replaceAll('/', '')}/x` },
        { loc: '/bad', changefreq: HOSTILE },
        { loc: '/admin/a' },
      ],
      '--skip-invalid --now 2026-03-04 --stylesheet --exclude /admin/**',
    )
    expect(await textsOf(page, 'h1')).toEqual(['Valid, with warnings'])
    expect(await textsOf(page, 'dl div')).toEqual(expect.arrayContaining(['URLs 3', 'Files 2']))
    expect(await page.locator('.files tr:has(td)').count()).toBe(2)
    expect(await textsOf(page, '.shares tr')).toEqual(
      expect.arrayContaining(['/shop/ 1 33%', 'alternates 2 67%', '1 to 7 days 1 33%']),
    )
    expect(await textsOf(page, '.matrix tr')).toEqual(['from \\ to en de', 'en · 1 1 not returned'])
    expect((await textsOf(page, '#excluded li')).join()).toContain(`${BASE}/admin/a`)
    expect((await textsOf(page, '.group')).join()).toContain(`"${HOSTILE}" is not one of`)
    expect([await page.locator('img, script').count(), requested]).toEqual([1, ['/']])
  })

  test('counts the problems of each file, and filters by severity, code, file and text', async () => {
    const { page } = await reportOf(TWO_FILES, `validate a.xml ${LONG_NAME}`)
    const shown = () => page.locator('#problems li:visible').count()
    expect(await textsOf(page, '.counts tr:has(td)')).toEqual([`${LONG_NAME} 31 0`, 'a.xml 0 60'])
    expect(await textsOf(page, '.group h3')).toEqual([
      'ERROR unencoded-url 30',
      'ERROR relative-url 1',
      'WARNING unencoded-url 60',
    ])
    await page.selectOption('[name=code]', 'unencoded-url')
    expect(await shown()).toBe(90)
    await page.selectOption('[name=severity]', 'error')
    expect(await shown()).toBe(30)
    await page.click('.counts a:text("a.xml")')
    expect(await textsOf(page, 'output')).toEqual(['Showing 60 of the 91 listed.'])
    await page.fill('[name=text]', 'A.XML:60')
    expect(await shown()).toBe(1)
  })

  test('shows an audit by page, worst first, and filters that view too', async () => {
    const { page } = await reportOf(
      {
        'dist/sitemap.xml': urlset(['/', '/alone.html', '/gone.html'].map((path) => BASE + path)),
        'dist/index.html': '<title>Home</title><p>Welcome. <a href="/gone.html">More</a>',
        'dist/alone.html': '<title>Alone</title><p>No page links here. <a href="/">Home</a>',
      },
      `audit dist --base-url ${BASE}`,
      PHONE,
    )
    expect(await textsOf(page, 'h1')).toEqual(['Audit failed'])
    expect((await textsOf(page, '#pages h3')).slice(0, 2)).toEqual([
      `${BASE}/gone.html 1 error`,
      `${BASE}/alone.html 1 warning`,
    ])
    expect((await legibility(page)).scrollsSideways).toBe(false)
    await page.fill('[name=text]', 'alone.html')
    expect((await textsOf(page, '#pages li:visible')).join()).toMatch(/^WARNING page-orphan/)
  })

  test('can be read without its script', async () => {
    const { page } = await reportOf(TWO_FILES, 'validate a.xml', { javaScriptEnabled: false })
    await page.click('#problems summary')
    expect(await page.locator('#problems li:visible').count()).toBe(60)
    expect(await page.locator('form').isVisible()).toBe(false)
  })

  test('has charts that add up to the total, also when entries are broken', async () => {
    const { page } = await reportOf(TWO_FILES, `validate a.xml ${LONG_NAME}`)
    expect(await textsOf(page, 'dl div')).toContain('URLs 91')
    for (const chart of ['#sections', '#ages']) {
      const counts = await textsOf(page, `${chart} tbody td:nth-child(2)`)
      expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(91)
    }
  })

  test('gives languages that share a URL a row and a column each', async () => {
    const english = { 'en-US': '/en', 'en-GB': '/en' }
    const { page } = await reportOfEntries(
      [
        { loc: '/de', alternates: { ...english, de: '/de' } },
        { loc: '/en', alternates: english },
      ],
      '--dry-run',
    )
    expect(await textsOf(page, '.matrix tr')).toEqual([
      'from \\ to en-US en-GB de',
      'en-US · 1 ·',
      'en-GB 1 · ·',
      'de 1 1 not returned 1 1 not returned ·',
    ])
  })

  test.each(['warning', 'off'])(
    'shows links with no link back when their code is %s',
    async (level) => {
      const repeated = {
        loc: '/en/a',
        alternates: { en: '/en/a', de: '/de/a', fr: '/fr/elsewhere' },
      }
      const { page } = await reportOfEntries(
        [
          { loc: '/de/a' },
          repeated,
          repeated,
          { loc: '/de/b', alternates: { en: '/en/b' } },
          { loc: '/en/b', alternates: { en: '/en/b', de: '/de/b' } },
        ],
        `--dry-run --no-dedupe --severity hreflang-no-return=${level}`,
      )
      expect(await textsOf(page, '.matrix tr')).toEqual([
        'from \\ to en de fr',
        'en · 2 1 not returned 1',
        'de 1 · ·',
      ])
    },
  )

  test.each(['light', 'dark'])('fits a phone: %s', async (colorScheme) => {
    const codes = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'pl']
    const alternates = Object.fromEntries(codes.map((code) => [code, `/${code}`]))
    const { page } = await reportOfEntries(
      codes.map((code) => ({
        loc: `/${code}`,
        alternates: code === 'pl' ? { ...alternates, en: undefined } : alternates,
      })),
      '--name a-rather-long-name-for-a-set --max-urls 5',
      { ...PHONE, colorScheme },
    )
    const { scrollsSideways, smallestText } = await legibility(page)
    expect(scrollsSideways).toBe(false)
    expect(smallestText).toBeGreaterThanOrEqual(12)
    const gap = await page.locator('.gap').boundingBox()
    expect(gap.x + gap.width).toBeLessThan(390)
    const name = await page.locator('.files td').first().boundingBox()
    expect(name.width).toBeGreaterThan(300)
  })
})

import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { auditSitemap } from 'sitemapsmith/audit'
import { describe, expect, test } from 'vitest'
import { findings } from '../support/audited-sites.js'
import { folderWith } from '../support/files.js'
import { serve, start } from '../support/processes.js'
import { hasShared, SHARED } from '../support/shared.js'

describe.skipIf(!hasShared).each([
  [
    'hugo-multilingual',
    'https://1bl4z3r.github.io/hermit-V2/',
    32,
    // The theme has no language menu, so only the sitemap leads to the French and Italian pages.
    ['fr/', 'fr/tags/', 'it/', 'it/tags/'].map((path) => `page-orphan /hermit-V2/${path}`),
  ],
  ['mkdocs-i18n', 'https://ultrabug.github.io/mkdocs-static-i18n/', 34, ['same-lastmod']],
])('the site %s', (name, baseUrl, checked, expected) => {
  async function unpacked() {
    const folder = folderWith()
    await start('tar', ['xzf', join(SHARED, `corpus/sites/${name}.tar.gz`), '-C', folder]).ended
    return folder
  }

  test('has only its real faults as a folder', async () => {
    const report = await auditSitemap(await unpacked(), { baseUrl, media: true })
    expect([report.checked, findings(report)]).toEqual([checked, expected])
  })

  test('has the same as a preview, on a host that has no robots.txt', async () => {
    const folder = await unpacked()
    const root = new URL(baseUrl).pathname
    const { origin } = await serve(({ url }, response) => {
      const path = join(folder, url.slice(root.length).replace(/(^|\/)$/, '/index.html'))
      const isFound = url.startsWith(root) && statSync(path, { throwIfNoEntry: false })?.isFile()
      response
        .writeHead(isFound ? 200 : 404, { 'content-type': 'text/html' })
        .end(readFileSync(isFound ? path : join(folder, '404.html')))
    })
    const report = await auditSitemap(origin + root, { baseUrl })
    expect([report.checked, findings(report)]).toEqual([
      checked,
      [...expected, 'sitemap-not-in-robots'],
    ])
  })
})

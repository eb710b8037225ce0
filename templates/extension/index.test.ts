import { sitemap } from 'sitemapsmith'
import { checkExtension } from 'sitemapsmith/testing'
import { expect, test } from 'vitest'
import extension from './index.js'

test('keeps the extension contract', () =>
  checkExtension(extension, {
    valid: [{ label: 'Plain' }, { label: 'Full', link: '/more', since: '2026-03-04' }],
    invalid: [{ label: 7 }, { label: 'Late', since: '2026-02-30' }, { label: 'Typo', lnik: '/' }],
  }))

test('writes its elements', async () => {
  const xml = await sitemap({ baseUrl: 'https://example.com' })
    .use(extension)
    .add('/', { starter: { label: 'Tea & cake' } })
    .toXml()
  expect(xml).toContain('<starter:label>Tea &amp; cake</starter:label>')
})

import { expect, test } from 'vitest'
import { projectWith, ROOT, textOf } from './support/files.js'
import { compile } from './support/typescript.js'

test('the type tests hold against the published declarations, and compile errors are readable', async () => {
  const cwd = projectWith({
    'entries.ts': textOf(ROOT, 'test/types/entries.ts'),
    'wrong.ts': `import { route, sitemap } from 'sitemapsmith'
      const site = sitemap({ baseUrl: '' })
      site.add('/', { lastMod: '' })
      site.add({ loc: '/', lastMod: '' })
      site.addAll(['/'].map((loc) => ({ loc, videos: [] })))
      site.addAll(['/', { loc: '/a', changefreq: 'dayly' }])
      route('/p/:slug', [{ id: 1 }])`,
  })
  const errors = (await compile(cwd, ['entries.ts', 'wrong.ts'])).trim().split(/\n(?! )/)
  const hint = expect.stringMatching(/^wrong\.ts[^\n]*Did you mean to write 'lastmod'\?$/)
  expect(errors).toEqual([
    hint,
    hint,
    expect.stringContaining('UnknownField<"videos">'),
    expect.stringMatching(/^wrong\.ts[^\n]*Did you mean '"daily"'\?$/),
    expect.stringMatching(/^wrong\.ts.*RowsWithParametersOf<"\/p\/:slug">.*(?:\n.*)?$/),
  ])
})

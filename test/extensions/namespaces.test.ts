import { type } from 'arktype'
import { defineExtension, readSitemap, validateSitemap } from 'sitemapsmith'
import { fromFile } from 'sitemapsmith/sources'
import { checkExtension } from 'sitemapsmith/testing'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import * as z from 'zod'
import coveo from '../../examples/namespaces/coveo.js'
import resourceSync from '../../examples/namespaces/resource-sync.js'
import { fileWith, projectWith } from '../support/files.js'
import { cli } from '../support/processes.js'
import {
  BASE,
  codesOf,
  collect,
  filesOf,
  NS,
  pages,
  rejection,
  site,
  urlFor,
  urlset,
} from '../support/sitemaps.js'

const withoutFrame = (xml) => xml.slice(xml.indexOf('<urlset'))

describe('elements under <urlset>', () => {
  const options = { at: '2026-01-03T09:00:00Z', up: `${BASE}/capabilities.xml` }
  const HEAD = `<rs:ln rel="up" href="${options.up}"/>\n<rs:md capability="resourcelist" at="${options.at}"/>\n`
  const document = (...parts) =>
    `<urlset xmlns="${NS}" xmlns:rs="http://www.openarchives.org/rs/terms/">\n${parts.join('')}</urlset>\n`
  const entry = (path) =>
    `${urlFor(path, `<rs:md hash="md5:1584" length="8876" type="text/html"/><rs:ln rel="duplicate" href="https://mirror.example${path}"/>`)}\n`
  const DOCUMENT = document(HEAD, entry('/1'), entry('/2'))

  test('ResourceSync keeps the contract', () =>
    checkExtension(resourceSync(options), {
      valid: [
        { hash: 'md5:1', length: 0, type: 'text/html' },
        { change: 'deleted', datetime: '2026-01-01' },
        { links: [{ rel: 'describedby', href: '/a.rdf' }] },
      ],
      invalid: [{ length: -1 }, { links: [{ rel: 'up' }] }],
    }))

  test('its document validates, and comes back as it was, with the extension or without', async () => {
    const extensions = [resourceSync(options)]
    expect((await validateSitemap(DOCUMENT, { extensions })).problems).toEqual([])
    const [first] = await collect(readSitemap(DOCUMENT, { extensions }))
    expect(first.resource).toMatchObject({ length: 8876, links: [{ rel: 'duplicate' }] })
    for (const builder of [site().use(extensions[0]), site()]) {
      builder.addAll(readSitemap(DOCUMENT))
      expect(withoutFrame(await builder.toXml())).toBe(DOCUMENT)
      expect((await builder.check()).problems).toEqual([])
    }
  })

  test.each([false, true])(
    'every file has the head, within maxBytes (pretty: %s)',
    async (pretty) => {
      const builder = site({ maxBytes: 700, pretty, index: 'never' })
        .use(resourceSync(options))
        .addAll(pages(30))
      const files = Object.values(await filesOf(builder))
      expect(files.length).toBeGreaterThan(3)
      for (const xml of files) {
        expect(xml.replace(/^ +/gm, '')).toContain(`terms/">\n${HEAD}<url>`)
        expect(Buffer.byteLength(xml)).toBeLessThanOrEqual(700)
      }
    },
  )

  test('a re-split keeps each head with its own entries', async () => {
    const other = '<rs:md capability="changelist"/>\n'
    const builder = site({ maxUrls: 2, index: 'never' })
      .addAll(fromFile(fileWith('a.xml', document(HEAD, entry('/1'), entry('/2'), entry('/3')))))
      .addAll(fromFile(fileWith('b.xml', document(other, entry('/4')))))
    expect(Object.values(await filesOf(builder)).map(withoutFrame)).toEqual([
      DOCUMENT,
      document(HEAD, entry('/3')),
      document(other, entry('/4')),
    ])
  })

  test('one after the first entry gets a warning', async () => {
    const late = document(entry('/1'), '<rs:md capability="resourcelist"/>')
    expect(codesOf(await validateSitemap(late, { extensions: [resourceSync()] }))).toEqual([
      'element-order',
    ])
    expect(codesOf(await site().addAll(readSitemap(late)).check())).toEqual(['unknown-namespace'])
  })

  test('a head that is not notation names its extension', async () => {
    const broken = defineExtension({ ...resourceSync(), head: () => '<rs:md/>' })
    expect((await rejection(site().use(broken).add('/').toXml())).message).toContain(
      '"resource" failed in head',
    )
  })
})

describe('elements with no prefix', () => {
  const document = (fields) =>
    `<urlset xmlns="${NS}" xmlns:coveo="https://www.coveo.com/en/company/about-us">\n${urlFor('/a', `<coveo:metadata>${fields}</coveo:metadata>`)}\n</urlset>\n`
  const DOCUMENT = document('<version>2026 &amp; later</version><loc>Ghent</loc>')

  test('Coveo keeps the contract', () =>
    checkExtension(coveo, {
      valid: [{ version: '2', doctype: 'guide' }],
      invalid: [{ 'a b': 'x' }, { a: 1 }],
    }))

  test('its document validates, and comes back as it was', async () => {
    expect((await validateSitemap(DOCUMENT, { extensions: [coveo] })).problems).toEqual([])
    const entries = await collect(readSitemap(DOCUMENT, { extensions: [coveo] }))
    expect(entries).toEqual([
      { loc: `${BASE}/a`, coveo: { version: '2026 & later', loc: 'Ghent' } },
    ])
    for (const source of [entries, readSitemap(DOCUMENT)])
      expect(withoutFrame(await site().use(coveo).addAll(source).toXml())).toBe(DOCUMENT)
    expect(await site({ pretty: true }).use(coveo).addAll(entries).toXml()).toContain(
      '\n      <loc>Ghent</loc>\n',
    )
  })

  test('the validator reports a repeat, and a child that has a prefix', async () => {
    const check = async (fields) =>
      codesOf(await validateSitemap(document(fields), { extensions: [coveo] }))
    expect(await check('<a>1</a><a>2</a>')).toEqual(['invalid-value'])
    expect(await check('<a>1</a><coveo:b>2</coveo:b>')).toEqual(['unknown-element'])
  })

  test("one cannot be directly in <url>, where it would be the core's", async () => {
    const broken = defineExtension({ ...coveo, serialize: () => ({ ':priority': 1 }) })
    expect(
      (
        await rejection(
          site()
            .use(broken)
            .add('/', { coveo: { a: 'x' } })
            .toXml(),
        )
      ).code,
    ).toBe('extension-failed')
  })
})

describe('a Standard Schema', () => {
  const offer = (schema) =>
    defineExtension({
      key: 'offer',
      prefix: 's',
      namespace: 'urn:s',
      schema,
      serialize: ({ tags }) => ({ tag: tags }),
      parse: (url) => ({ tags: url.all('tag').map(({ text }) => text) }),
    })

  test.each([
    ['Valibot', v.strictObject({ tags: v.array(v.pipe(v.string(), v.toUpperCase())) })],
    ['ArkType', type({ tags: 'string.upper[]', '+': 'reject' })],
    ['ArkType, from a function', () => type({ tags: 'string.upper[]', '+': 'reject' })],
  ])('from %s checks and transforms values', async (_, schema) => {
    await checkExtension(offer(schema), {
      valid: [{ tags: ['a'] }],
      invalid: [{ tags: ['a'], more: 1 }],
    })
    const builder = site()
      .use(offer(schema))
      .add('/', { offer: { tags: ['oak'] } })
    expect(await builder.toXml()).toContain('<s:tag>OAK</s:tag>')
    const { problems } = await builder.add('/b', { offer: { tags: ['a', 7] } }).check()
    expect(problems).toMatchObject([
      { code: 'invalid-value', field: 'offer.tags[1]', message: expect.stringContaining('string') },
    ])
  })

  test.each([
    ['no issues', [], 'offer'],
    ['a symbol in its path', [{ message: 'Wrong.', path: [Symbol('a')] }], 'offer.Symbol(a)'],
  ])('that fails with %s refuses the value', async (_, issues, field) => {
    const schema = { '~standard': { version: 1, vendor: 'test', validate: () => ({ issues }) } }
    const { problems } = await site().use(offer(schema)).add('/', { offer: 1 }).check()
    expect(problems).toMatchObject([{ code: 'invalid-value', field }])
  })

  test('that is async fails the build, even under skipInvalid', async () => {
    const builder = site({ skipInvalid: true })
      .use(offer(v.objectAsync({})))
      .add('/', { offer: { a: 1 } })
    expect((await rejection(builder.toXml())).message).toContain('must be synchronous')
  })

  test("gives the config's JSON Schema its shape, where its library can", async () => {
    const cwd = projectWith({
      'c.yaml': `baseUrl: ${BASE}\nextensions: [./offer.js]`,
      'offer.js': `import { type } from '${import.meta.resolve('arktype')}'
        export default { key: 'offer', prefix: 's', namespace: 'urn:s', schema: type({ sku: 'string' }), serialize: () => ({}) }`,
    })
    const { definitions } = JSON.parse((await cli('schema -c c.yaml', { cwd })).stdout)
    expect(definitions.offer).toMatchObject({ type: 'object', required: ['sku'] })
  })
})

test('checkExtension finds a dropped field that parse fills with a default', async () => {
  const lossy = defineExtension({
    key: 'pair',
    prefix: 'p',
    namespace: 'urn:p',
    schema: z.strictObject({ a: z.string(), b: z.string() }),
    serialize: ({ a }) => ({ a }),
    parse: (url) => ({ a: url.one('a')?.text, b: url.one('b')?.text ?? '' }),
  })
  expect(
    (await rejection(checkExtension(lossy, { valid: [{ a: '1', b: '2' }] }))).message,
  ).toContain('pair.b')
})

test('validate checks either mobile dialect, under its own name', async () => {
  const baidu = (type) =>
    `<mobile:mobile xmlns:mobile="http://www.baidu.com/schemas/sitemap-mobile/1/" type="${type}"/>`
  const input = urlset(urlFor('/a', baidu('htmladapt')), urlFor('/b', baidu('watch')))
  const { problems } = JSON.parse((await cli('validate - --json', { input })).stdout)
  expect(problems).toMatchObject([{ code: 'invalid-value', path: ['mobile'], line: 4 }])
})

test.each([
  [['/a', '/a/'], 1],
  [['/a/index.html', '/a', '/a/'], 2],
  [['/', '/index.html'], 1],
  [['/%C3%A4?utm_source=x', '/%C3%A4'], 1],
  [['/%C3%A4', '/%c3%a4/?gclid=1'], 1],
  [['/a?p=1', '/a?p=1&amp;fbclid=2'], 1],
  [['/a/', '/b/', '/a?p=1', '/a?p=2', '/reindex', '/re', '/%c3%a4'], 0],
])('validate finds the near repeats among %j', async (paths, count) => {
  expect(codesOf(await validateSitemap(urlset(...paths)))).toEqual(
    Array(count).fill('near-duplicate-url'),
  )
})

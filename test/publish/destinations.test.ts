import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { s3 } from 'sitemapsmith/s3'
import { describe, expect, test } from 'vitest'
import { folderWith, namesIn } from '../support/files.js'
import { credentials, endpoint, newBucket } from '../support/s3.js'
import {
  BASE,
  filesOf,
  inMemory,
  locsOf,
  pages,
  pathsOf,
  rejection,
  site,
  valuesOf,
} from '../support/sitemaps.js'

/** Each gives the target for `write`, and a way in beside it. */
const PLACES = {
  'a folder'() {
    const path = folderWith()
    const read = async (name) =>
      existsSync(join(path, name)) ? readFileSync(join(path, name)) : undefined
    return {
      target: path,
      store: {
        list: async () => namesIn(path),
        read,
        write: async (name, body) => writeFileSync(join(path, name), body),
      },
    }
  },
  'a destination of your own': (store = inMemory()) => ({ target: store, store }),
  async S3() {
    const store = s3({ bucket: await newBucket(), prefix: '/site maps/ü', endpoint, credentials })
    return { target: store, store }
  },
}

for (const [kind, open] of Object.entries(PLACES)) {
  async function place() {
    const { target, store } = await open()
    const names = async () => (await store.list('')).sort()
    const text = async (name) => {
      const bytes = Buffer.from(await store.read(name))
      return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()
    }
    const all = async () =>
      Object.fromEntries(
        await Promise.all((await names()).map(async (name) => [name, await text(name)])),
      )
    return {
      target,
      names,
      text,
      all,
      put: (name, body) => store.write(name, Buffer.from(body), 'text/plain'),
    }
  }
  const statuses = ({ files }) =>
    Object.fromEntries(files.map(({ name, status }) => [name, status]))

  describe.skipIf(kind === 'S3' && !endpoint)(kind, () => {
    test('gets the bytes that files() gives', async () => {
      const { target, all } = await place()
      const builder = site({ gzip: true, maxUrls: 2, stylesheet: true })
        .addAll(pages(3))
        .group('shop', (shop) => shop.add('/s'))
      await builder.write(target)
      expect(await all()).toEqual(await filesOf(builder))
    })

    function* failing() {
      yield* pages(9, '/new')
      throw new Error('connection lost')
    }
    test.each([
      ['a source that throws', () => failing, {}, 'source-failed'],
      ['a bad entry at the end', () => [...pages(9, '/new'), 'mailto:x'], {}, 'invalid-url'],
      ['an empty source', () => [], {}, 'empty'],
      ['shrinking past maxShrink', () => pages(2), { maxShrink: 0.5 }, 'shrunk'],
    ])('stays as it was after %s', async (_, source, options, code) => {
      const { target, all } = await place()
      await site({ maxUrls: 2 }).addAll(pages(5)).write(target)
      const before = await all()
      expect(
        (
          await rejection(
            site({ maxUrls: 2 })
              .addAll(source())
              .write(target, { robots: true, ...options }),
          )
        ).code,
      ).toBe(code)
      expect(await all()).toEqual(before)
    })

    test('a dry run says what would happen, and changes nothing', async () => {
      const { target, all } = await place()
      await site({ maxUrls: 1 }).addAll(pages(3)).write(target)
      const before = await all()
      const report = await site({ maxUrls: 1 })
        .addAll(['/p/0', '/x'])
        .write(target, { dryRun: true, robots: true, maxShrink: 0.34 })
      expect(statuses(report)).toEqual({
        'sitemap-1.xml': 'unchanged',
        'sitemap-2.xml': 'written',
        'sitemap-3.xml': 'removed',
        'sitemap.xml': 'written',
      })
      expect(await all()).toEqual(before)
    })

    test("our stale files go, and never anyone else's", async () => {
      const { target, names, put } = await place()
      await put('sitemap-9.xml', '<urlset/>')
      await put('sitemap-old-1.xml.gz', 'not gzip')
      await site({ name: 'sitemap-blog', index: 'always' }).add('/').write(target)
      const others = await names()
      const ours = async (builder) => (
        await builder.write(target),
        (await names()).filter((name) => !others.includes(name))
      )

      expect(
        await ours(
          site({ maxUrls: 1, stylesheet: false })
            .addAll(pages(6))
            .group('shop', (shop) => shop.add('/s')),
        ),
      ).toHaveLength(8)
      expect(await ours(site({ maxUrls: 1, gzip: true }).addAll(pages(2)))).toEqual([
        'sitemap-1.xml.gz',
        'sitemap-2.xml.gz',
        'sitemap.xml',
      ])
      expect(await ours(site({ index: 'never' }).add('/'))).toEqual(['sitemap-1.xml'])
      expect(await ours(site().add('/'))).toEqual(['sitemap.xml'])
      expect(await names()).toEqual(expect.arrayContaining(others))
    })

    test("another set's file is never replaced, and an unmarked one only with overwrite", async () => {
      const { target, put, text } = await place()
      await site({ name: 'sitemap-blog', index: 'always' }).add('/').write(target)
      expect(
        (
          await rejection(
            site()
              .group('blog', (blog) => blog.add('/b'))
              .write(target),
          )
        ).message,
      ).toContain('belongs to the set "sitemap-blog"')
      await put('sitemap.xml', 'theirs')
      expect((await rejection(site().add('/').write(target, { overwrite: false }))).code).toBe(
        'name-taken',
      )
      await site().add('/').write(target)
      expect(pathsOf(await text('sitemap.xml'))).toEqual(['/'])
    })

    test("a child's date in the index moves when its content does, and only then", async () => {
      const { target, text, put } = await place()
      const publish = async (now, paths, dates) => {
        const report = await site({ maxUrls: 1, gzip: true, now: new Date(now) })
          .addAll(paths.map((loc, index) => ({ loc, lastmod: dates[index] })))
          .write(target)
        return [Object.values(statuses(report)), valuesOf(await text('sitemap.xml'), 'lastmod')]
      }
      await publish('2026-02-01', ['/a', '/b', '/c'], ['2026-01-01', '2026-01-02', '2026-01-03'])
      await put('sitemap-1.xml.gz', gzipSync(await text('sitemap-1.xml.gz'), { level: 0 }))
      const second = [
        ['/a', '/B', '/c'],
        ['2026-01-01', '2026-01-02', '2026-01-09'],
      ]
      const dates = ['2026-01-01', '2026-02-02T00:00:00Z', '2026-01-09']
      expect(await publish('2026-02-02', ...second)).toEqual([
        ['unchanged', 'written', 'written', 'written'],
        dates,
      ])
      expect(await publish('2026-02-03', ...second)).toEqual([Array(4).fill('unchanged'), dates])
    })

    test('only rebuilds the named groups, without reading the others', async () => {
      const { target, text, names } = await place()
      const build = (loose, shop, blog) =>
        site({ maxUrls: 1 })
          .addAll(loose)
          .group('shop', (group) => group.addAll(shop))
          .group('blog', (group) => group.addAll(blog))
          .addSitemap('/other.xml')
      await build(['/'], pages(3), ['/b']).write(target)
      await build(failing, ['/new'], failing).write(target, { only: ['shop'], maxShrink: 0.4 })
      expect(pathsOf(await text('sitemap.xml'))).toEqual([
        '/sitemap-1.xml',
        '/sitemap-shop-1.xml',
        '/sitemap-blog-1.xml',
        '/other.xml',
      ])
      expect(await names()).toHaveLength(4)
      await build(['/home'], failing, failing).write(target, { only: ['sitemap'] })
      expect(pathsOf(await text('sitemap-1.xml'))).toEqual(['/home'])
      expect(
        (await rejection(build([], [], []).write(target, { only: ['shp'] }))).message,
      ).toContain('Did you mean "shop"?')
    })

    test('jobs that build a group each are joined by an index, which later jobs keep true', async () => {
      const { target, text, names } = await place()
      const job = (name, count) =>
        site({ index: 'never', maxUrls: 1 })
          .group(name, (group) => group.addAll(pages(count)))
          .write(target, { only: [name] })
      await Promise.all([job('a', 11), job('b', 2)])
      expect(await names()).toHaveLength(13)
      await site().write(target, { only: [] })
      expect(pathsOf(await text('sitemap.xml')).slice(8)).toEqual(
        ['a-9', 'a-10', 'a-11', 'b-1', 'b-2'].map((name) => `/sitemap-${name}.xml`),
      )
      await job('a', 1)
      expect(locsOf(await text('sitemap.xml'))).toHaveLength(3)
    })

    test('only refuses to drop pages, or to list a damaged child', async () => {
      const { target, text, put } = await place()
      const grouped = site()
        .add('/')
        .group('shop', (group) => group.add('/s'))
      await site().add('/').write(target)
      expect((await rejection(grouped.write(target, { only: ['shop'] }))).code).toBe(
        'needs-full-build',
      )
      await grouped.write(target)
      await put('sitemap-1.xml', (await text('sitemap-1.xml')).slice(0, -5))
      expect((await rejection(grouped.write(target, { only: ['shop'] }))).code).toBe(
        'damaged-child',
      )
    })

    const LINE = `Sitemap: ${BASE}/sitemap.xml`
    test.each([
      [undefined, `${LINE}\n`],
      [
        '\ufeffUser-agent: *\r\nDisallow: /größe',
        `\ufeffUser-agent: *\r\nDisallow: /größe\r\n${LINE}\r\n`,
      ],
      [`# ${LINE}\n${LINE}.gz\n`, `# ${LINE}\n${LINE}.gz\n${LINE}\n`],
      [`sitemap :${BASE}/sitemap.xml # ours`, `sitemap :${BASE}/sitemap.xml # ours`],
    ])('robots.txt %j gains its line once', async (before, after) => {
      const { target, text, put } = await place()
      if (before) await put('robots.txt', before)
      for (let round = 0; round < 2; round++) await site().add('/').write(target, { robots: true })
      expect(await text('robots.txt')).toBe(after)
    })
  })
}

test('a destination that fails at any step still has an index whose children exist', async () => {
  for (let failAt = 1, isDone = false; !isDone; failAt++) {
    const store = inMemory()
    await site({ maxUrls: 1 }).addAll(pages(3)).write(store)
    let steps = 0
    const failing =
      (method) =>
      (...values) =>
        ++steps === failAt ? Promise.reject(new Error('lost')) : store[method](...values)
    const attempt = site({ maxUrls: 1, gzip: true })
      .addAll(pages(2))
      .write({ ...store, write: failing('write'), remove: failing('remove') })
    isDone = await attempt.then(
      () => true,
      (error) => (
        expect(error).toMatchObject({ code: 'write-failed', cause: { message: 'lost' } }),
        false
      ),
    )
    const listed = pathsOf(Buffer.from(await store.read('sitemap.xml')).toString()).map((path) =>
      path.slice(1),
    )
    expect(await store.list('')).toEqual(expect.arrayContaining(listed))
    if (isDone) expect(failAt).toBe(7)
  }
})

import { chmodSync, existsSync, mkdirSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { validateSitemap } from 'sitemapsmith'
import { describe, expect, test, vi } from 'vitest'
import { folderWith, namesIn, snapshot, textOf } from '../support/files.js'
import { CLI, cli, node, start } from '../support/processes.js'
import { BASE, pages, pathsOf, rejection, site } from '../support/sitemaps.js'

const list = (count, prefix) => pages(count, BASE + prefix).join('\n')

async function published(count = 3) {
  const out = join(folderWith(), 'public')
  await site({ maxUrls: 1 }).addAll(pages(count)).write(out)
  return out
}

test('an unchanged rebuild touches no file, and a changed file keeps its permissions', async () => {
  const out = await published()
  chmodSync(join(out, 'sitemap-1.xml'), 0o640)
  const before = snapshot(out)
  await site({ maxUrls: 1 }).addAll(pages(3)).write(out)
  expect(snapshot(out)).toEqual(before)
  await site({ maxUrls: 1 }).addAll(pages(3, '/q')).write(out)
  expect(statSync(join(out, 'sitemap-1.xml')).mode & 0o777).toBe(0o640)
})

test('a failed build leaves no new folder behind', async () => {
  const parent = folderWith()
  await rejection(
    site({ maxUrls: 1 })
      .addAll([...pages(3), ''])
      .write(join(parent, 'a/b'), { history: join(parent, 'c/history') }),
  )
  expect(namesIn(parent)).toEqual([])
})

test('a folder in the place of a child stops the build before anything is replaced', async () => {
  const out = await published()
  mkdirSync(join(out, 'sitemap-4.xml'))
  const before = snapshot(out)
  expect((await rejection(site({ maxUrls: 1 }).addAll(pages(4, '/q')).write(out))).code).toBe(
    'write-failed',
  )
  expect(snapshot(out)).toEqual(before)
})

test('robots can name a file elsewhere, and lists each child when there is no index', async () => {
  const root = folderWith()
  await site({ filesUrl: `${BASE}/maps`, index: 'never', maxUrls: 1 })
    .addAll(pages(2))
    .write(join(root, 'maps'), { robots: join(root, 'robots.txt') })
  expect(textOf(root, 'robots.txt')).toBe(
    `Sitemap: ${BASE}/maps/sitemap-1.xml\nSitemap: ${BASE}/maps/sitemap-2.xml\n`,
  )
})

test('the stylesheet goes when no set needs it', async () => {
  const out = folderWith()
  const publish = async (name, stylesheet) => (
    await site({ name, stylesheet }).add('/').write(out),
    existsSync(join(out, 'sitemap.css'))
  )
  expect([
    await publish('a', true),
    await publish('a', false),
    await publish('a', true),
    await publish('b', true),
    await publish('a', false),
  ]).toEqual([true, false, true, true, true])
})

describe('the folder stays as it was', () => {
  test.each([
    [
      'an endless synchronous source',
      function* () {
        for (let page = 0; ; page++) yield `/${page}`
      },
    ],
    [
      'a source that hangs',
      async function* () {
        yield* pages(2500)
        await new Promise(() => undefined)
      },
    ],
  ])('when the signal aborts %s', async (_, source) => {
    const out = await published()
    const before = snapshot(out)
    await expect(
      site({ maxUrls: 1000 })
        .addAll(source)
        .write(out, { signal: AbortSignal.timeout(300) }),
    ).rejects.toMatchObject({ name: 'TimeoutError' })
    expect(snapshot(out)).toEqual(before)
  })

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ])('at %s', async (signal, status) => {
    const out = await published()
    const before = snapshot(out)
    const { child, ended } = start(
      process.execPath,
      [CLI, 'build', '-', '--out', out, '--max-urls', '1000'],
      { input: null },
    )
    child.stdin.write(list(5000, '/new'))
    await vi.waitUntil(() => namesIn(out).length > before.length, { timeout: 60_000 })
    child.kill(signal)
    expect(await ended).toMatchObject({ status, stderr: expect.stringContaining('Interrupted') })
    expect(snapshot(out)).toEqual(before)
  })

  // A limit on file size makes a write fail halfway, as a full disk does, and needs no privileges.
  test.skipIf(process.platform === 'win32')('when there is no room for the last file', async () => {
    const out = await published()
    const before = snapshot(out)
    const input = `${list(100, '/new')}\n${list(100, `/${'long'.repeat(400)}`)}`
    const { status, stderr } = await start(
      'sh',
      [
        '-c',
        'ulimit -f 64; exec "$@"',
        'sh',
        process.execPath,
        CLI,
        'build',
        '-',
        '--out',
        out,
        '--max-urls',
        '100',
      ],
      { input },
    ).ended
    expect([status, stderr]).toEqual([1, expect.stringContaining('EFBIG')])
    expect(snapshot(out)).toEqual(before)
  })
})

test('after kill -9 at any step the set is readable, and the next build clears up', async () => {
  const killer = `import fs from 'node:fs/promises'
    import { syncBuiltinESMExports } from 'node:module'
    let steps = 0
    for (const name of ['mkdir', 'open', 'rename', 'rm']) {
      const real = fs[name]
      fs[name] = (...values) => (++steps === Number(process.env.KILL_AT) ? process.kill(process.pid, 'SIGKILL') : real(...values))
    }
    syncBuiltinESMExports()`
  const scratch = folderWith({ 'killer.mjs': killer, 'urls.txt': list(2, '/new') })
  let killAt = 1
  for (; ; killAt++) {
    const out = await published()
    const words = [
      '--import',
      join(scratch, 'killer.mjs'),
      CLI,
      'build',
      join(scratch, 'urls.txt'),
      '--out',
      out,
      '--max-urls',
      '1',
      '--gzip',
      '--robots',
    ]
    const { signal } = await node(words, { env: { KILL_AT: String(killAt) } })
    if (!signal) break
    expect(await validateSitemap(join(out, 'sitemap.xml'))).toMatchObject({
      ok: true,
      urls: expect.toBeOneOf([2, 3]),
    })
    await site().add('/').write(out, { robots: true })
    expect(namesIn(out)).toEqual(['robots.txt', 'sitemap.xml'])
  }
  expect(killAt).toBeGreaterThan(14)
})

test("another machine's lock is waited for while it beats, and cleared once it is silent", async () => {
  const out = await published()
  const lock = join(out, '.sitemapsmith-lock-00000000-1-00000000')
  mkdirSync(lock)
  await expect(
    site()
      .add('/')
      .write(out, { signal: AbortSignal.timeout(500) }),
  ).rejects.toMatchObject({ name: 'TimeoutError' })
  utimesSync(lock, new Date(0), new Date(0))
  await site().add('/').write(out)
  expect(namesIn(out)).toEqual(['sitemap.xml'])
})

test('builds of one set at once never give a mix, in one process or in several', async () => {
  const out = folderWith()
  const expectOneWhole = () => {
    const paths = pathsOf(textOf(out, 'sitemap.xml')).flatMap((name) => pathsOf(textOf(out, name)))
    expect(paths).toEqual(pages(paths.length, `/${paths.length}`))
    expect(namesIn(out)).toHaveLength(paths.length + 1)
  }
  await Promise.all(
    [40, 41, 42, 43].map((count) =>
      site({ maxUrls: 1 })
        .addAll(pages(count, `/${count}`))
        .write(out),
    ),
  )
  expectOneWhole()
  const runs = await Promise.all(
    [50, 51, 52].map((count) =>
      cli(['build', '-', '--out', out, '--max-urls', '1'], { input: list(count, `/${count}`) }),
    ),
  )
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0])
  expectOneWhole()
})

test('parallel processes build a group each, and sitemapsmith index gives what one build would', async () => {
  const groups = ['shop', 'blog', 'jobs']
  const config = {
    baseUrl: BASE,
    out: 'public',
    gzip: true,
    maxUrls: 2,
    robots: true,
    sitemaps: ['/other.xml'],
    groups: Object.fromEntries(groups.map((name) => [name, { urls: pages(3, `/${name}`) }])),
  }
  const cwd = folderWith({ 'sitemap.config.json': JSON.stringify(config) })
  const runs = await Promise.all(
    groups.map((name) => cli(`build --only ${name} --index never`, { cwd })),
  )
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0])
  expect(namesIn(join(cwd, 'public'))).toHaveLength(6)
  expect((await cli('index public', { cwd })).stderr).toContain('9 URLs')
  await cli('build --out whole', { cwd })
  const contents = (name) => snapshot(join(cwd, name)).map(([file, , bytes]) => [file, bytes])
  expect(contents('public')).toEqual(contents('whole'))
})

test('sitemapsmith index needs no config', async () => {
  const cwd = folderWith({ 'shop.txt': list(2, '/shop') })
  await cli('build shop.txt --group shop --only shop --index never --out public', { cwd })
  await cli('index public', { cwd })
  expect(pathsOf(textOf(cwd, 'public/sitemap.xml'))).toEqual(['/sitemap-shop-1.xml'])
  expect((await cli('index nowhere', { cwd })).status).toBe(1)
})

test('joining does not replace an entry file that holds pages of its own', async () => {
  const out = folderWith()
  await site().add('/').write(out)
  await site({ index: 'never' })
    .group('shop', (shop) => shop.add('/s'))
    .write(out, { only: ['shop'] })
  const before = snapshot(out)
  const { status, stderr } = await cli(['index', out])
  expect([status === 0, stderr, snapshot(out)]).toEqual([
    false,
    expect.stringContaining('holds its pages itself'),
    before,
  ])
})

test("joining with no config keeps the set's address and stylesheet", async () => {
  const out = folderWith()
  await site({ maxUrls: 1, filesUrl: `${BASE}/maps/`, crossOrigin: true, stylesheet: true })
    .addAll(pages(2))
    .write(out)
  const before = snapshot(out)
  expect([(await cli(['index', out])).status, snapshot(out)]).toEqual([0, before])
})

import { chmodSync, chownSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, namesIn, snapshot, textOf } from '../support/files.js'
import { canUnshare, withOwnMounts } from '../support/namespaces.js'
import { CLI, node } from '../support/processes.js'
import { BASE, inMemory, pages, pathsOf, rejection, site } from '../support/sitemaps.js'

const list = (count, prefix) => pages(count, BASE + prefix).join('\n')
const BUILD = 'sitemapsmith build new.txt --out public --max-urls 1000'

async function project(files = {}) {
  const cwd = folderWith({ 'new.txt': list(2000, '/new'), 'other/.keep': '', ...files })
  await site({ maxUrls: 1000 }).addAll(pages(2000)).write(join(cwd, 'public'))
  return { cwd, out: join(cwd, 'public') }
}

describe.skipIf(!canUnshare)('with real mounts', () => {
  test.each([
    [
      "the history's disk is full",
      `mount -t tmpfs -o size=16k test other; ${BUILD} --history other/history`,
      'ENOSPC',
    ],
    [
      'the robots file is in a read-only folder',
      `mount -t tmpfs -o ro test other; ${BUILD} --robots-file other/robots.txt`,
      'EROFS',
    ],
    [
      'robots.txt is a bind mount',
      `mount --bind new.txt public/robots.txt; ${BUILD} --robots`,
      'robots.txt is a mount point',
    ],
    [
      'the robots file is immutable',
      `mount -t tmpfs test other; touch other/robots.txt; chattr +i other/robots.txt; ${BUILD} --robots-file other/robots.txt`,
      'robots.txt is locked',
    ],
  ])('nothing is replaced when %s', async (_, script, reason) => {
    const { cwd, out } = await project({ 'public/robots.txt': '' })
    const before = snapshot(out)
    const { status, stderr } = await withOwnMounts(script, { cwd })
    expect([status, stderr]).toEqual([1, expect.stringContaining(reason)])
    expect(stderr).toContain('Nothing was written')
    expect(snapshot(out)).toEqual(before)
  })

  test('a full disk that holds the set and its history gives the old set or the new, at any size', async () => {
    const { cwd, out } = await project()
    await site().add('/').write(out, { maxShrink: 1 })
    const script = `cp -r public old
      for size in 60 140 160 300; do
        mount -t tmpfs -o size=\${size}k test public; cp old/* public
        if ${BUILD} --history public/history; then echo published
        else diff -r old public; echo refused; fi
        umount public
      done`
    const { status, stdout } = await withOwnMounts(script, { cwd })
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^(refused\n)+(published\n)+$/)])
  })

  test('sitemap.xml may be a symbolic link to another file system', async () => {
    const { cwd, out } = await project({ 'new.txt': list(3000, '/new') })
    const script = `mount -t tmpfs test other
      mv public/sitemap.xml other; ln -s ../other/sitemap.xml public
      ${BUILD}; ls -A other >&2; cat other/sitemap.xml`
    const { status, stdout, stderr } = await withOwnMounts(script, { cwd })
    expect([status, pathsOf(stdout).length]).toEqual([0, 3])
    expect(stderr).not.toContain('.sitemapsmith')
    expect(lstatSync(join(out, 'sitemap.xml')).isSymbolicLink()).toBe(true)
  })
})

describe.skipIf(process.getuid?.() !== 0)('a user other than root', () => {
  test.each([
    ["another user's file in a sticky folder", 0o1777, 0o644, 'sticky'],
    ['a file whose group it is not in', 0o777, 0o640, 'through its group'],
  ])('replaces nothing if it cannot replace %s', async (_, folderMode, fileMode, reason) => {
    const { cwd, out } = await project()
    chmodSync(cwd, 0o755)
    chmodSync(out, folderMode)
    for (const name of namesIn(out)) chownSync(join(out, name), 12, 12)
    const last = join(out, 'sitemap-2.xml')
    chownSync(last, reason === 'sticky' ? 34 : 12, 34)
    chmodSync(last, fileMode)
    const before = snapshot(out)
    // The first build loads every module while the process can still read them.
    const program = `import { sitemap } from 'sitemapsmith'
      const site = sitemap({ baseUrl: '${BASE}', maxUrls: 1 }).addAll(['/a', '/b'])
      await site.write('${out}', { dryRun: true, maxShrink: 1 })
      process.setgroups([]); process.setgid(12); process.setuid(12)
      await site.write('${out}', { maxShrink: 1 })`
    const { stderr } = await node(['--input-type=module', '--eval', program])
    expect([stderr, snapshot(out)]).toEqual([expect.stringContaining(reason), before])
  })
})

test('a symbolic link is followed, and leaves no stage beside its target', async () => {
  const [out, other] = [folderWith(), folderWith({ 'real.xml': '' })]
  symlinkSync(join(other, 'real.xml'), join(out, 'sitemap.xml'))
  await site().add('/').write(out)
  expect([pathsOf(textOf(other, 'real.xml')), namesIn(other)]).toEqual([['/'], ['real.xml']])
})

test.each([
  [1, 'Nothing had been replaced'],
  [2, 'each is whole. Written: sitemap-1.xml. Not written: sitemap-2.xml, sitemap.xml.'],
  [4, /The new sitemap is live.*Not removed: sitemap-3.xml/],
])('a failure at change %i says what is live', async (failAt, message) => {
  const store = inMemory()
  await site({ maxUrls: 1 }).addAll(pages(3)).write(store)
  let changes = 0
  const failing =
    (method) =>
    (...values) =>
      ++changes === failAt ? Promise.reject(new Error('lost')) : store[method](...values)
  const attempt = site({ maxUrls: 1 })
    .addAll(pages(2, '/new'))
    .write({ ...store, write: failing('write'), remove: failing('remove') })
  expect((await rejection(attempt)).message).toMatch(message)
})

test('a rename that Windows refuses for a moment is tried again', async () => {
  const cwd = folderWith({
    'scanner.mjs': `import fs from 'node:fs/promises'
      import { syncBuiltinESMExports } from 'node:module'
      const { rename } = fs
      let calls = 0
      fs.rename = (...paths) => (++calls % 3 ? Promise.reject(Object.assign(new Error('EPERM'), { code: 'EPERM' })) : rename(...paths))
      syncBuiltinESMExports()`,
  })
  const words = ['--import', './scanner.mjs', CLI, 'build', '-', '--out', 'public']
  expect((await node(words, { cwd, input: `${BASE}/` })).status).toBe(0)
  expect(pathsOf(textOf(cwd, 'public/sitemap.xml'))).toEqual(['/'])
})

test.skipIf(process.getuid?.() !== 0)(
  'a replaced file keeps its owner, group and mode',
  async () => {
    const out = folderWith({ 'sitemap.xml': '' })
    chownSync(join(out, 'sitemap.xml'), 12, 34)
    chmodSync(join(out, 'sitemap.xml'), 0o640)
    await site().add('/').write(out)
    expect(statSync(join(out, 'sitemap.xml'))).toMatchObject({ uid: 12, gid: 34, mode: 0o100640 })
  },
)

test.skipIf(process.platform === 'win32')(
  'only its owner can read a stage, but not so its result',
  async () => {
    const usual = folderWith({ 'folder/file': '' })
    const out = join(folderWith(), 'new')
    const modeOf = (...path) => statSync(join(...path)).mode & 0o777
    let stages
    await site({ maxUrls: 1 })
      .addAll(function* () {
        yield* pages(3)
        stages = readdirSync(out).map((name) => modeOf(out, name))
      })
      .write(out)
    expect([stages, modeOf(out), modeOf(out, 'sitemap.xml')]).toEqual([
      [0o700],
      modeOf(usual, 'folder'),
      modeOf(usual, 'folder/file'),
    ])
  },
)

test('an unmarked file that is replaced is named, and a hand-written stylesheet is kept', async () => {
  const out = folderWith({ 'sitemap.xml': '<urlset/>', 'sitemap.css': 'url { color: red }' })
  const { notes } = await site({ stylesheet: true }).add('/').write(out)
  expect(notes).toEqual([
    expect.stringMatching(/sitemap.xml replaces a file/),
    expect.stringMatching(/sitemap.css is kept/),
  ])
  expect((await site().add('/').write(out)).notes).toEqual([])
  expect(textOf(out, 'sitemap.css')).toBe('url { color: red }')
})

test('a link to a file that does not exist yet stays a link, and the file is created', async () => {
  const cwd = folderWith({ 'public/.keep': '', 'shared/.keep': '' })
  symlinkSync('../shared/next.xml', join(cwd, 'public/sitemap.xml'))
  symlinkSync('current.xml', join(cwd, 'shared/next.xml'))
  await site().add('/new').write(join(cwd, 'public'))
  expect(lstatSync(join(cwd, 'public/sitemap.xml')).isSymbolicLink()).toBe(true)
  expect(readdirSync(join(cwd, 'shared')).sort()).toEqual(['.keep', 'current.xml', 'next.xml'])
  expect(pathsOf(textOf(join(cwd, 'shared'), 'current.xml'))).toEqual(['/new'])
})

test('a link into a folder that does not exist is replaced', async () => {
  const out = folderWith()
  symlinkSync('gone/sitemap.xml', join(out, 'sitemap.xml'))
  await site().add('/new').write(out)
  expect(readdirSync(out)).toEqual(['sitemap.xml'])
  expect(lstatSync(join(out, 'sitemap.xml')).isFile()).toBe(true)
})

test('a folder in the place of a file is named', async () => {
  const out = folderWith({ 'sitemap.xml/index.html': '' })
  const { message } = await rejection(site().add('/').write(out))
  expect(message).toContain(`${join(out, 'sitemap.xml')} is a folder`)
})

import { chmodSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fromDirectory, fromFile } from 'sitemapsmith/sources'
import { expect, test } from 'vitest'
import { folderWith } from '../support/files.js'
import { BASE, collect, rejection } from '../support/sitemaps.js'

const PAGE = '<!doctype html><title>Page</title>'
const scanned = async (folder: string) =>
  (await collect(fromDirectory(folder, { baseUrl: BASE }))).map(({ loc }) => loc.slice(BASE.length))

/** Root reads everything, so under root this runs as another user. Each test file has its own process. */
async function withUnreadable<Result>(root: string, name: string, run: () => Promise<Result>) {
  const isRoot = process.geteuid?.() === 0
  chmodSync(root, 0o755)
  chmodSync(join(root, name), 0)
  if (isRoot) process.seteuid?.(65_534)
  try {
    return await run()
  } finally {
    if (isRoot) process.seteuid?.(0)
    chmodSync(join(root, name), 0o755)
  }
}

test.skipIf(process.platform === 'win32')(
  'a folder that cannot be read fails a scan and a glob',
  async () => {
    const root = folderWith({
      'index.html': PAGE,
      'a/x.txt': `${BASE}/a`,
      'blog/y.txt': `${BASE}/b`,
      'blog/b.html': PAGE,
    })
    const readAll = () => [scanned(root), collect(fromFile(join(root, '**/*.txt')))]
    expect((await Promise.all(readAll())).map(({ length }) => length)).toEqual([2, 2])
    await withUnreadable(root, 'blog', async () => {
      for (const { problems } of await Promise.all(readAll().map(rejection)))
        expect(problems).toMatchObject([
          { code: 'read-failed', source: expect.stringContaining('blog') },
        ])
      expect(await collect(fromFile(join(root, 'a*/*.txt')))).toHaveLength(1)
    })
  },
)

test.each([
  ['to its own folder', { 'a/again': '.' }, []],
  ['to the root', { 'a/home': '..' }, []],
  ['to a folder above the root', { 'a/up': '../..' }, []],
  ['to each other', { 'a/to-b': '../b', 'b/to-a': '../a' }, []],
  ['to themselves, or to nothing', { 'self.html': 'self.html', 'gone.html': 'nowhere' }, []],
  ['to a version', { latest: 'b', 'b/home': '..' }, ['/latest/']],
  ['to a file', { 'c.html': 'a/index.html' }, ['/c.html']],
])('symbolic links %s', async (_, links, added) => {
  const outer = folderWith({
    'secret.html': PAGE,
    'dist/a/index.html': PAGE,
    'dist/b/index.html': PAGE,
  })
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(outer, 'dist', name))
  expect(await scanned(join(outer, 'dist'))).toEqual(['/a/', '/b/', ...added])
})

test.each([
  ['*.txt', ['2', '10']],
  ['**/*.txt', ['2', '10', 'a/b/c', 'a/d']],
  ['*/*.txt', ['a/d']],
  ['{a/b,x}/*.txt', ['a/b/c']],
  ['[0-9].txt', ['2']],
  ['[!0-9]/*.txt', ['a/d']],
  ['.cache/*.txt', ['.cache/e']],
  ['**/.cache/*.txt', ['.cache/e']],
])('the glob %s', async (glob, expected) => {
  const names = ['10', '2', 'a/d', 'a/b/c', '.cache/e']
  const root = folderWith(
    Object.fromEntries(names.map((name) => [`${name}.txt`, `${BASE}/_${name}`])),
  )
  mkdirSync(join(root, 'folder.txt'))
  const entries = await collect(fromFile(join(root, glob)))
  expect(entries.map((url) => url.slice(BASE.length + 2))).toEqual(expected)
})

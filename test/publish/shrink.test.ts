import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, snapshot } from '../support/files.js'
import { cli } from '../support/processes.js'
import { BASE, inMemory, pages, site } from '../support/sitemaps.js'

/** A set with this many pages in each group. `root` is in none, and `news` may be empty. */
function sized({ root = 0, ...groups }, settings = {}) {
  const builder = site({ maxUrls: 50, ...settings })
  if (root > 0) builder.addAll(pages(root))
  for (const [name, count] of Object.entries(groups))
    builder.group(name, (group) => group.addAll(pages(count, `/${name}`)), {
      ...(name === 'news' && { allowEmpty: true }),
    })
  return builder
}

const outcome = (attempt) =>
  attempt.then(
    () => 'published',
    ({ code }) => code,
  )

const CASES = [
  [{ root: 100 }, { root: 49 }, {}, 'shrunk'],
  [{ root: 100 }, { root: 50 }, {}, 'published'],
  [{ root: 22 }, { root: 1 }, {}, 'shrunk'],
  [{ root: 21 }, { root: 1 }, {}, 'published'],
  [{ a: 15, b: 15 }, { a: 1, b: 1 }, {}, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 300, b: 5 }, {}, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 300 }, {}, 'shrunk'],
  [{ a: 300, root: 30 }, { a: 300, root: 5 }, {}, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 325, b: 5 }, {}, 'published'],
  [{ root: 40 }, { a: 20, b: 20 }, {}, 'published'],
  [{ a: 10, news: 300 }, { a: 10, news: 0 }, {}, 'published'],
  [{ a: 40, news: 300 }, { a: 10, news: 300 }, {}, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 1, b: 5 }, { only: ['b'] }, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 1, b: 30 }, { only: ['b'] }, 'published'],
  [{ root: 100 }, { root: 1 }, { dryRun: true }, 'shrunk'],
  [{ root: 100 }, { root: 1 }, { maxShrink: 1 }, 'published'],
  [{ root: 10 }, { root: 7 }, { maxShrink: 0.2 }, 'shrunk'],
  [{ a: 300, b: 30 }, { a: 300, b: 1 }, { maxShrink: 0.2 }, 'published'],
  [{ a: 10, news: 300 }, { a: 10, news: 0 }, { maxShrink: 0.5 }, 'shrunk'],
]

test.each(CASES)('from %j to %j with %j: %s', async (before, after, options, expected) => {
  const store = inMemory()
  await sized(before).write(store)
  expect(await outcome(sized(after).write(store, options))).toBe(expected)
})

test.each(CASES)(
  'in a new folder, by the history, from %j to %j with %j: %s',
  async (before, after, options, expected) => {
    const history = join(folderWith(), 'history')
    await sized(before).write(inMemory(), { history })
    expect(await outcome(sized(after).write(inMemory(), { history, ...options }))).toBe(expected)
  },
)

test('a set with allowEmpty is exempt', async () => {
  const store = inMemory()
  await sized({ a: 100 }).write(store)
  expect(await outcome(sized({ a: 1 }, { allowEmpty: true }).write(store))).toBe('published')
})

test('files that the index does not list are not counted', async () => {
  const out = folderWith()
  await sized({ a: 50 }).write(out)
  for (const number of [2, 3])
    copyFileSync(join(out, 'sitemap-a-1.xml'), join(out, `sitemap-a-${number}.xml`))
  expect(await outcome(sized({ a: 50 }).write(out))).toBe('published')
})

test('the refusal changes nothing, and names the flag that overrides it', async () => {
  const cwd = folderWith()
  const build = (count, more = '') =>
    cli(`build - --out . --history h${more}`, { cwd, input: pages(count, `${BASE}/p`).join('\n') })
  await build(1000)
  const before = snapshot(cwd)
  expect(await build(10)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/10 URLs where 1,000 are published.*--max-shrink 1/s),
  })
  expect(snapshot(cwd)).toEqual(before)
  expect((await build(10, ' --max-shrink 1')).status).toBe(0)
})

test('a large published file is counted exactly', async () => {
  const out = folderWith()
  await site().addAll(pages(45_000)).write(out)
  await expect(site().add('/').write(out)).rejects.toThrow('where 45,000 are published')
})

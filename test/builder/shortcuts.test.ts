// A build remembers work from one entry to the next. Here that is held equal to doing it afresh.
import fc from 'fast-check'
import { defineExtension, defineSource } from 'sitemapsmith'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { BASE, filesOf, richSite, SEED, site } from '../support/sitemaps.js'

const anyData = (serialize) =>
  defineExtension({ key: 'data', prefix: 'd', namespace: 'urn:d', schema: z.any(), serialize })

const someOf = (keys, value) =>
  fc
    .shuffledSubarray(keys, { minLength: 1 })
    .chain((chosen) => fc.tuple(...chosen.map((key) => fc.tuple(fc.constant(key), value))))
    .map(Object.fromEntries)

async function outcome(records) {
  const builder = richSite({ baseUrl: `${BASE}/shop`, trailingSlash: 'add' })
    .use(anyData((notation) => ({ root: notation })))
    .addAll(defineSource(() => [records]))
  const removals = []
  await builder.check({
    onProblem: ({ code, loc }) => code === 'forbidden-character' && removals.push(loc),
  })
  return { lines: (await builder.toXml()).match(/<url>.*?<\/url>/gs), removals }
}

test('an entry is written among others as it is alone', () => {
  const text = fc.constantFrom('a', 'b', '<&">', 'a\0', 'longer than any keyword', 7)
  const notation = someOf(['@a', '@b', '#', 'a', 'b'], text).chain((outer) =>
    someOf(['@a', '@b', '#', 'a'], text).map((inner) => ({ ...outer, c: inner })),
  )
  const fields = fc.record({
    data: notation,
    alternates: someOf(['en', 'de', 'fr'], fc.constantFrom('/x', '/y', '/ä', 'x')),
  })
  return fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fields, fc.boolean()), { minLength: 2, maxLength: 6 }),
      async (all) => {
        const records = all.map(([given, fromOrigin], index) => ({
          entry: { loc: `${BASE}/shop/${index}`, ...given },
          fromOrigin,
        }))
        const alone = await Promise.all(records.map((record) => outcome([record])))
        expect(await outcome(records)).toEqual({
          lines: alone.flatMap(({ lines }) => lines),
          removals: alone.flatMap(({ removals }) => removals),
        })
      },
    ),
    { ...SEED, numRuns: 40 },
  )
})

test('names and keywords past the number that is remembered are written too', async () => {
  const numbers = Array.from({ length: 1500 }, (_, number) => number)
  const xml = await site()
    .use(anyData((number) => ({ root: { '@n': number, [`e${number}`]: 'x' } })))
    .addAll([...numbers, ...numbers].map((data, index) => ({ loc: `/${index}`, data })))
    .toXml()
  const elements = numbers.map((n) => `<d:root n="${n}"><d:e${n}>x</d:e${n}></d:root>`)
  expect(xml.match(/<d:root.*<\/d:root>/g)).toEqual([...elements, ...elements])
})

test('a repeat is written exactly when its data is new, whatever the order of its keys', () => {
  // Few letters, so that much of the data differs only in where its boundaries lie.
  const word = fc.constantFrom('a', 'b', 'ab', 'aa')
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.array(fc.oneof(fc.constant(''), tie('data')), { minLength: 1, maxLength: 2 }),
      someOf(['a', 'b'], tie('data')),
    ),
  }))
  const canonical = (value) =>
    JSON.stringify(value, (_, part) =>
      part.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
    )
  return fc.assert(
    fc.asyncProperty(fc.array(data, { minLength: 300, maxLength: 300 }), async (versions) => {
      const { urls } = await site()
        .use(anyData((value) => ({ json: JSON.stringify(value) })))
        .addAll(versions.map((value) => ({ loc: '/a', data: value })))
        .check()
      expect(urls).toBe(new Set(versions.map(canonical)).size)
    }),
    { ...SEED, numRuns: 30 },
  )
})

test('files that pass their memory on while they are compressed hold what plain ones do', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(400_000), { minLength: 3, maxLength: 12 }),
      fc.integer({ min: 1, max: 3 }),
      async (sizes, maxUrls) => {
        const contents = async (gzip) => {
          const builder = site({ gzip, maxUrls, index: 'never' })
            .use(anyData((text) => ({ text })))
            // Each entry takes a turn of the event loop, in which compression can finish.
            .addAll(async function* () {
              for (const [index, size] of sizes.entries()) {
                yield { loc: `/${index}`, data: `${index}é`.repeat(size >> 1) || 'none' }
                await new Promise((resolve) => setTimeout(resolve, 2))
              }
            })
          return Object.values(await filesOf(builder))
        }
        const [plain, compressed] = [await contents(false), await contents(true)]
        expect(compressed.map((text, index) => text === plain[index])).toEqual(
          plain.map(() => true),
        )
        expect(plain.join('').match(/é/g)?.length ?? 0).toBe(
          sizes.reduce((sum, size) => sum + (size >> 1), 0),
        )
      },
    ),
    { ...SEED, numRuns: 10 },
  ))

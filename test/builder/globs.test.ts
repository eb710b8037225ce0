import fc from 'fast-check'
import picomatch from 'picomatch'
import { expect, test } from 'vitest'
import { BASE, SEED, site, valuesOf } from '../support/sitemaps.js'

async function excludedBy(globs, paths) {
  const gone = []
  const builder = site({ allowEmpty: true, dedupe: false }).addAll(paths)
  for (const glob of globs) builder.exclude(glob)
  await builder.check({ onExclude: ({ loc }) => gone.push(loc.slice(BASE.length)) })
  return gone
}

const pathOf = (segment) =>
  fc.array(segment, { minLength: 1, maxLength: 5 }).map((all) => `/${all.join('/')}`)
const word = fc.stringMatching(/^[abc]{1,4}$/)
const piece = fc.constantFrom('a', 'b', 'ab', '*', '?', '[ab]', '[^a]', '{a,bc}')
const glob = pathOf(
  fc.oneof(
    word,
    fc.constant('**'),
    fc.array(piece, { minLength: 1, maxLength: 4 }).map((all) => all.join('').replace(/\*+/g, '*')),
  ),
)

test('few globs or many leave out what picomatch matches', () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.tuple(glob),
        fc.array(
          glob.filter((one) => /^\/\w{3}/.test(one)),
          { minLength: 17, maxLength: 20 },
        ),
      ),
      fc.array(pathOf(word), { minLength: 150, maxLength: 150 }),
      async (globs, paths) => {
        // Here /x*/** matches /x too, which picomatch grants only after a segment with no star.
        const forms = globs.flatMap((one) => [one, one.replace(/(?:\/\*\*)+$/, '')])
        const matches = picomatch(forms.map((one) => `site${one}`))
        expect(await excludedBy(globs, paths)).toEqual(
          paths.filter((path) => matches(`site${path}`)),
        )
      },
    ),
    { ...SEED, numRuns: 200 },
  ))

test.each([
  ['/**/a/**/a/**/a/**/a/**/a/**/b', '/a'.repeat(900)],
  ['/*a*a*a*a*a*a*b', `/${'a'.repeat(1800)}`],
])('%s does not try every way to split a long path', async (rule, path) => {
  const fitting = rule.includes('**') ? `${path}/b` : `${path}b`
  expect(await excludedBy([rule], [path, fitting])).toEqual([fitting])
})

test('a class also matches itself, and a backslash makes a character plain', async () => {
  const paths = ['/p/i', '/p/x', '/p/%5Bid%5D', '/q/*', '/q/a']
  expect(await excludedBy(['/p/[id]', '/q/\\*'], paths)).toEqual(['/p/i', '/p/%5Bid%5D', '/q/*'])
})

test('among many defaults, the later still wins', async () => {
  const builder = site().addAll(['/p/7', '/p/70', '/q']).defaults({ priority: 0.1 })
  for (let number = 0; number < 50; number++) builder.defaults(`/p/${number}`, { priority: 0.5 })
  builder.defaults('/p/*0', { priority: 0.9 })
  expect(valuesOf(await builder.toXml(), 'priority')).toEqual(['0.5', '0.9', '0.1'])
})

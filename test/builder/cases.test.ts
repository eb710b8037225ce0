import { expect, test } from 'vitest'
import { ROOT, textOf } from '../support/files.js'
import { hasShared, xsdFault } from '../support/shared.js'
import { rejection, richSite } from '../support/sitemaps.js'

const cases = textOf(ROOT, 'test/fixtures/entries.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line, (_, value) => (value?.$date ? new Date(value.$date) : value)))

const build = ({ entries, options }) => richSite(options).addAll(entries).toXml()

test.each(cases)('$name', async (given) => {
  const { error, has = [], lacks = [], urls } = given
  let text
  if (error) {
    const { message, problems, stack } = await rejection(build(given))
    if (error !== true) expect(problems[0].field.slice(0, error.length)).toBe(error)
    text = message + stack + JSON.stringify(problems)
  } else text = await build(given)
  for (const part of has) expect(text).toContain(part)
  for (const part of lacks) expect(text).not.toContain(part)
  if (urls) expect(text.split('<url>')).toHaveLength(urls + 1)
})

test.skipIf(!hasShared)('every accepted case is valid under the official schemas', async () => {
  for (const given of cases.filter(({ error }) => !error))
    expect(await xsdFault(await build(given)), given.name).toBeUndefined()
})

import { inspect } from 'node:util'
import { loadConfig } from 'sitemapsmith/config'
import { expect, test } from 'vitest'
import { fileWith } from '../support/files.js'
import { BASE, rejection } from '../support/sitemaps.js'

const KEY = 'f3a9c27d51b84e06'

test.each([
  ['c.json', `{ "indexNow": { "key": ${KEY} } }`],
  ['c.json', `{ "indexNow": { "key": “${KEY}” } }`],
  ['c.json', `{ "indexNow": { "key" "${KEY}" } }`],
  ['c.json', `{ "sources": ["${BASE}/x.csv?sig=${KEY}] }`],
  ['c.json', `{ "sources": "${BASE}/x.csv?sig=${KEY}" }`],
  ['c.yaml', `indexNow:\n  key: *${KEY}`],
  ['c.yaml', `indexNow:\n  key: >${KEY.repeat(8)}`],
  ['c.yaml', `indexNow: { key:${KEY} }`],
  ['c.yaml', `indexNow: { ${KEY} }`],
  ['c.yaml', `INDEXNOW_KEY=${KEY}: true`],
  ['c.ts', `export default { indexNow: { key: ${KEY} } }`],
  ['c.ts', `export default { indexNow: { key: '${KEY} } }`],
])('%s with %j is refused without its key', async (name, text) => {
  const error = await rejection(loadConfig(fileWith(name, text)))
  expect(error.problems.at(-1)).toMatchObject({ code: 'invalid-config', line: expect.any(Number) })
  expect(inspect(error, { depth: 9 })).not.toContain(KEY.slice(2, 10))
})

test('the names beside a key are still shown', async () => {
  const text = `baseUrl: ${BASE}\nindexNow:\n  endpoint: nowhere\n  key: ${KEY}\n  keyLocaton: x`
  const { message } = await rejection(loadConfig(fileWith('c.yaml', text)))
  expect(message).toMatch(/indexNow.endpoint.*"keyLocaton" is not a known name/s)
})

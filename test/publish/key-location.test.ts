import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { folderWith, namesIn } from '../support/files.js'
import { cli, serve } from '../support/processes.js'
import { BASE, codesOf, site } from '../support/sitemaps.js'

const KEY = 'a1b2c3d4e5f60718'

/** Refuses a URL that the key file does not cover, as the engines do. */
async function engine() {
  const batches = []
  const { origin } = await serve(async (request, response) => {
    const batch = await json(request)
    const covered = new URL('.', batch.keyLocation ?? `https://${batch.host}/`).href
    batches.push(batch)
    response.writeHead(batch.urlList.every((url) => url.startsWith(covered)) ? 200 : 422).end()
  })
  return { endpoint: origin, locations: () => batches.map(({ keyLocation }) => keyLocation) }
}

test.each([
  ['at the root', {}, undefined, { sent: undefined, hasFile: true, asks: false }],
  [
    'in a folder of their own',
    { filesUrl: `${BASE}/maps/` },
    undefined,
    { sent: undefined, hasFile: true, asks: true },
  ],
  [
    'on another host',
    { filesUrl: 'https://cdn.example.com/' },
    undefined,
    { sent: undefined, hasFile: true, asks: true },
  ],
  [
    "in the site's folder",
    { baseUrl: `${BASE}/docs/` },
    undefined,
    { sent: `${BASE}/docs/${KEY}.txt`, hasFile: true, asks: false },
  ],
  [
    'apart from keyLocation',
    { filesUrl: `${BASE}/maps/` },
    `${BASE}/key.txt`,
    { sent: `${BASE}/key.txt`, hasFile: false, asks: false },
  ],
])('with the sitemaps %s, the key covers the pages', async (_, settings, keyLocation, expected) => {
  const { endpoint, locations } = await engine()
  const [out, history] = [folderWith(), join(folderWith(), 'history')]
  const build = (contentHash) =>
    site(settings)
      .add(`${BASE}/docs/a`, { contentHash })
      .write(out, { history, indexNow: { key: KEY, endpoint, keyLocation } })
  const first = await build('1')
  expect(codesOf(await build('2'))).not.toContain('indexnow-failed')
  await build('2')
  expect({
    sent: locations(),
    hasFile: namesIn(out).includes(`${KEY}.txt`),
    asks: first.notes.some((note) => note.includes(`${BASE}/<key>.txt`)),
  }).toEqual({ ...expected, sent: [expected.sent] })
  expect(JSON.stringify(first)).not.toContain(KEY)
})

test('keyLocation has a flag', async () => {
  const { endpoint, locations } = await engine()
  const cwd = folderWith()
  const words = `build - --out . --history h --index-now-endpoint ${endpoint} --index-now-key-location ${BASE}/key.txt`
  for (const path of ['/a', '/b'])
    await cli(words, { cwd, input: BASE + path, env: { INDEXNOW_KEY: KEY } })
  expect(locations()).toEqual([`${BASE}/key.txt`])
})

import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { readSitemap, validateSitemap } from 'sitemapsmith'
import { hreflang, image, news } from 'sitemapsmith/extensions'

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' }
const options = { baseUrl: 'https://example.com', extensions: [hreflang(), image(), news()] }
const run = (command) => execFileSync('sh', ['-c', command], { env, stdio: 'pipe' })

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

/** Starts a server, and returns its sitemap's address and its first response. */
async function started(context, command) {
  const PORT = await freePort()
  const child = spawn('sh', ['-c', command], {
    env: { ...env, PORT },
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  context.after(() => process.kill(-child.pid, 'SIGKILL'))
  const address = `http://127.0.0.1:${PORT}/sitemap.xml`
  let response
  for (let tries = 0; !response && tries < 600; tries++)
    response = await fetch(address).catch(() => setTimeout(100))
  return { address, response }
}

/** Checks what every example must do, and returns its entries. */
async function served(context, command) {
  const { address, response } = await started(context, command)
  assert.equal(response.status, 200)
  assert.match(response.headers.get('content-type'), /^application\/xml/)
  assert.doesNotMatch(await response.text(), /127\.0\.0\.1/)
  assert.equal((await fetch(address, { method: 'HEAD' })).status, 200)
  assert.equal(
    (await fetch(address, { headers: { 'if-none-match': response.headers.get('etag') } })).status,
    304,
  )
  assert.equal((await fetch(address.replace('.xml', '-9.xml'))).status, 404)
  assert.equal((await validateSitemap(address, options)).errors, 0)
  const entries = []
  for await (const entry of readSitemap(address, options)) entries.push(entry)
  return entries
}

test('Express serves a newsroom from SQLite', async (context) => {
  const entries = await served(context, 'node express/server.js')
  const articles = entries.filter((entry) => entry.news).map((entry) => entry.news)
  assert.deepEqual(
    articles.map(({ title }) => title),
    ['Bridge reopens <early> & on budget', 'Council votes on the harbour'],
  )
  assert.match(articles[0].publicationDate, /\+0[12]:00$/)
  assert.equal(entries.length, 6)
  assert.equal(entries.at(-1).lastmod, '2025-07-02T08:00:00+02:00')
})

test('Hono', async (context) => {
  assert.equal((await served(context, 'node hono/server.js')).length, 2)
})

test('a Next.js route', async (context) => {
  run('next build next')
  const [home] = await served(context, 'next start next --hostname 127.0.0.1')
  assert.equal(home.alternates.de, 'https://example.com/de')
})

test('the Next.js route leaves the app its [lang] pages and its own 404 page', async (context) => {
  const { address } = await started(context, 'next start next --hostname 127.0.0.1')
  assert.equal((await fetch(new URL('/de', address))).status, 200)
  const missing = await fetch(new URL('/missing', address))
  assert.equal(missing.status, 404)
  assert.match(await missing.text(), /No such page/)
})

const WORKERD = 'workerd serve worker/config.capnp --socket-addr http=127.0.0.1:$PORT'

test('a Cloudflare Worker in workerd', async (context) => {
  run('esbuild worker/worker.js --bundle --format=esm --conditions=workerd --outdir=worker/dist')
  const [, about] = await served(context, WORKERD)
  assert.equal(about.lastmod, '2026-03-04T09:30:00+01:00')
})

for (const fetcher of ['handler', '(request) => handler(request)']) {
  test(`a Worker with { fetch: ${fetcher} } refreshes after its ttl`, async (context) => {
    writeFileSync(
      'worker/dist/counting.js',
      `import { sitemap } from 'sitemapsmith'
      let builds = 0
      const handler = sitemap({ baseUrl: 'https://example.com' })
        .addAll(async () => (await scheduler.wait(200), ['/' + ++builds]))
        .handler({ ttl: 1 })
      export default { fetch: ${fetcher} }`,
    )
    run(
      'esbuild worker/dist/counting.js --bundle --format=esm --conditions=workerd --outfile=worker/dist/worker.js',
    )
    const { address, response } = await started(context, WORKERD)
    let xml = await response.text()
    for (let tries = 0; !xml.includes('/3</loc>') && tries < 60; tries++) {
      await setTimeout(400)
      xml = await (await fetch(address)).text()
    }
    assert.match(xml, /\/3<\/loc>/)
  })
}

import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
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

/** Starts a server, checks what every example must do, and returns its entries. */
async function served(context, command) {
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

test('a Cloudflare Worker in workerd', async (context) => {
  run(
    'esbuild worker/worker.js --bundle --format=esm --conditions=workerd --external:cloudflare:workers --outdir=worker/dist',
  )
  const [, about] = await served(
    context,
    'workerd serve worker/config.capnp --socket-addr http=127.0.0.1:$PORT',
  )
  assert.equal(about.lastmod, '2026-03-04T09:30:00+01:00')
})

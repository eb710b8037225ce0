// The npm package `sitemap`, used as its README shows for large sites. Its validator is never run.
import { createReadStream, createWriteStream, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import { finished, pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { SitemapAndIndexStream, SitemapStream, XMLToSitemapItemStream } from 'sitemap'
import { entriesOf } from '../jobs/entries.js'
import { baseUrl, forSitemapJs } from '../workloads.js'

export async function write({ workload, count, gzip, out }) {
  const written = []
  const splitter = new SitemapAndIndexStream({
    limit: 50_000,
    getSitemapStream(index) {
      const name = `sitemap-${index}.xml${gzip ? '.gz' : ''}`
      const xml = new SitemapStream({ hostname: baseUrl })
      const file = (gzip ? xml.pipe(createGzip()) : xml).pipe(createWriteStream(join(out, name)))
      written.push(finished(file))
      return [`${baseUrl}/${name}`, xml, file]
    },
  })
  const items = Readable.from(entriesOf(workload, count, forSitemapJs))
  await pipeline(items, splitter, createWriteStream(join(out, 'sitemap.xml')))
  await Promise.all(written)
}

export async function read({ input }) {
  let count = 0
  for (const name of readdirSync(input).filter((file) => file !== 'sitemap.xml')) {
    const counter = new Writable({ objectMode: true, write: (_, __, done) => (count++, done()) })
    await pipeline(createReadStream(join(input, name)), new XMLToSitemapItemStream(), counter)
  }
  return count
}

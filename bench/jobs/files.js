import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import zlib from 'node:zlib'

/** Writes 50,000 items a file. As in sitemapsmith, one file is compressed while the next is made. */
export async function writeInFiles(items, render, { gzip, out }) {
  let [batch, number, underWay] = [[], 0, undefined]
  async function flush() {
    const content = Buffer.from(render(batch))
    const path = join(out, `sitemap-${++number}.xml${gzip ? '.gz' : ''}`)
    const body = gzip ? promisify(zlib.gzip)(content, { chunkSize: content.length }) : content
    batch = []
    await underWay
    underWay = Promise.resolve(body).then((bytes) => writeFile(path, bytes))
  }
  for (const item of items) if (batch.push(item) === 50_000) await flush()
  if (batch.length > 0) await flush()
  await underWay
}

import { join } from 'node:path'
import { readSitemap, sitemap, validateSitemap } from 'sitemapsmith'
import { baseUrl } from '../workloads.js'
import { entriesOf } from './entries.js'

async function* slowly(entries) {
  for (const entry of entries) yield entry
}

export async function write({ workload, count, gzip, out, options, feed, history }) {
  const site = sitemap({ baseUrl, gzip, ...options })
  if (['rich', 'byLanguage', 'oneWay'].includes(workload)) {
    const { hreflang, image, video } = await import('sitemapsmith/extensions')
    site.use(image()).use(video()).use(hreflang())
  }
  const entries = entriesOf(workload, count)
  if (feed === 'add') for (const entry of entries) site.add(entry)
  else site.addAll(feed === 'async' ? slowly(entries) : entries)
  await site.write(out, { history })
}

export async function refuse({ workload, count }) {
  return (await sitemap({ baseUrl }).addAll(entriesOf(workload, count)).check()).errors
}

export async function read({ input }) {
  let count = 0
  for await (const entry of readSitemap(join(input, 'sitemap.xml'))) if (entry.loc) count++
  return count
}

export async function validate({ input }) {
  const { ok, urls } = await validateSitemap(join(input, 'sitemap.xml'))
  return ok ? urls : 0
}

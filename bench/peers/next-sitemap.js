// next-sitemap's XML builder alone. It neither splits nor compresses, so that is done for it.
import { entriesOf } from '../jobs/entries.js'
import { writeInFiles } from '../jobs/files.js'
import { baseUrl } from '../workloads.js'
// By path, since the package's entry point imports Next.js.
import { SitemapBuilder } from './node_modules/next-sitemap/dist/esm/builders/sitemap-builder.js'

function toField({ loc, lastmod, changefreq, priority, images, videos, alternates }) {
  const field = {
    loc: baseUrl + loc,
    lastmod: new Date(lastmod).toISOString(),
    changefreq,
    priority,
  }
  if (!images) return field
  return {
    ...field,
    images: images.map((image) => ({ loc: new URL(image) })),
    videos: videos.map((video) => ({
      ...video,
      thumbnailLoc: new URL(video.thumbnailLoc),
      contentLoc: new URL(video.contentLoc),
    })),
    alternateRefs: Object.entries(alternates).map(([hreflang, path]) => ({
      hreflang,
      href: baseUrl + path,
    })),
  }
}

export function write(job) {
  const builder = new SitemapBuilder()
  return writeInFiles(
    entriesOf(job.workload, job.count, toField),
    (fields) => builder.buildSitemapXml(fields),
    job,
  )
}

// The least that any tool could do: a string template with the same gzip, and no check or escape.
import { baseUrl } from '../workloads.js'
import { entriesOf } from './entries.js'
import { writeInFiles } from './files.js'

function render({ loc, lastmod, changefreq, priority, images, videos, alternates }) {
  let xml = `<url><loc>${baseUrl}${loc}</loc><lastmod>${lastmod.toISOString?.() ?? lastmod}</lastmod>`
  if (changefreq) xml += `<changefreq>${changefreq}</changefreq><priority>${priority}</priority>`
  if (!images) return `${xml}</url>\n`
  for (const image of images) xml += `<image:image><image:loc>${image}</image:loc></image:image>`
  for (const { thumbnailLoc, title, description, contentLoc, duration } of videos) {
    xml += `<video:video><video:thumbnail_loc>${thumbnailLoc}</video:thumbnail_loc><video:title>${title}</video:title><video:description>${description}</video:description><video:content_loc>${contentLoc}</video:content_loc><video:duration>${duration}</video:duration></video:video>`
  }
  for (const code in alternates)
    xml += `<xhtml:link rel="alternate" hreflang="${code}" href="${baseUrl}${alternates[code]}"/>`
  return `${xml}</url>\n`
}

export function write(job) {
  return writeInFiles(
    entriesOf(job.workload, job.count, render),
    (lines) => `<urlset>\n${lines.join('')}</urlset>\n`,
    job,
  )
}

import { gunzipSync } from 'node:zlib'
import { sitemap, SitemapError } from 'sitemapsmith'
import { hreflang, image, mobile, news, pagemap, video } from 'sitemapsmith/extensions'
import { expect } from 'vitest'

export const BASE = 'https://example.com'
export const NOW = new Date('2026-03-04T12:00:00Z')
export const SEED = { seed: 20260304 }
export const NS = 'http://www.sitemaps.org/schemas/sitemap/0.9'
export const CLIP = {
  thumbnailLoc: '/t.jpg',
  title: 'Oiling a bench',
  description: 'Three coats.',
  contentLoc: '/v.mp4',
}
export const ARTICLE = {
  title: 'Bridge reopens',
  publicationDate: '2026-03-04T08:00:00Z',
  publication: { name: 'Example Times', language: 'en' },
}

export const builtIns = () => [image(), video(), news(), mobile(), hreflang(), pagemap()]

export const site = (options = {}) => sitemap({ baseUrl: BASE, now: NOW, ...options })
export const richSite = (options = {}) =>
  builtIns().reduce((builder, extension) => builder.use(extension), site(options))

export const pages = (count, prefix = '/p') =>
  Array.from({ length: count }, (_, index) => `${prefix}/${index}`)

export const valuesOf = (xml, name) =>
  Array.from(xml.matchAll(new RegExp(`<${name}>([^<]*)</${name}>`, 'g')), ([, text]) => text)
export const locsOf = (xml) => valuesOf(xml, 'loc')
export const pathsOf = (xml) => locsOf(xml).map((loc) => loc.replace(BASE, ''))
export const codesOf = ({ problems }) => problems.map(({ code }) => code)

export async function collect(items) {
  const all = []
  for await (const item of items) all.push(item)
  return all
}

/** Each file's text, by name, in the order that they were given. */
export async function filesOf(builder) {
  const files = await collect(builder.files())
  return Object.fromEntries(
    files.map(({ name, body }) => [
      name,
      Buffer.from(name.endsWith('.gz') ? gunzipSync(body) : body).toString(),
    ]),
  )
}

export async function rejection(attempt) {
  const error = await Promise.resolve(attempt)
    .then((value) => (typeof value === 'function' ? value() : value))
    .then(
      () => undefined,
      (thrown) => thrown,
    )
  expect(error).toBeInstanceOf(SitemapError)
  return error
}

const DECLARATIONS = builtIns()
  .map(({ prefix, namespace }) => `xmlns:${prefix}="${namespace}"`)
  .join(' ')

/** A document whose entries start on line 3, a line each. */
export const urlset = (...urls) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="${NS}" ${DECLARATIONS}>\n${urls.map((url) => `${url.startsWith('<url') ? url : urlFor(url)}\n`).join('')}</urlset>\n`
export const urlFor = (path, more = '') =>
  `<url><loc>${path.includes('://') ? '' : BASE}${path}</loc>${more}</url>`
export const indexOf = (...locs) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<sitemapindex xmlns="${NS}">\n${locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>\n`).join('')}</sitemapindex>\n`

/** A destination that keeps its files in a map. */
export function inMemory() {
  const files = new Map()
  return {
    list: async (prefix) => [...files.keys()].filter((name) => name.startsWith(prefix)),
    read: async (name) => files.get(name),
    write: async (name, body) => void files.set(name, body),
    remove: async (name) => void files.delete(name),
  }
}

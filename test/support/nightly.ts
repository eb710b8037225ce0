import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crawl, fromDirectory } from 'sitemapsmith/sources'
import { folderWith } from './files.js'
import { serve } from './processes.js'
import { BASE, site } from './sitemaps.js'

export const night = (number: number) => new Date(Date.UTC(2025, 0, 1 + number))
export const stamp = (number: number) => night(number).toISOString().replace('.000', '')

/** A site that is built every night with one history. Its pages are `{ path: html }`. */
export function nightlySite() {
  const [folder, out] = [folderWith(), folderWith()]
  const history = join(folderWith(), 'sitemap.history')
  let written: Record<string, string> = {}

  function write(pages: Record<string, string>) {
    const fileOf = (path: string) => join(folder, path, 'index.html')
    // Removing a file and writing a new one is several times as fast as overwriting it.
    for (const path in written) if (written[path] !== pages[path]) rmSync(fileOf(path))
    for (const [path, html] of Object.entries(pages)) {
      if (!(path in written)) mkdirSync(dirname(fileOf(path)), { recursive: true })
      if (written[path] !== html) writeFileSync(fileOf(path), html)
    }
    written = { ...pages }
  }

  /** `fill` adds the sources, if a scan of the folder is not enough. */
  async function build(number: number, pages: Record<string, string>, fill?, options = {}) {
    write(pages)
    const builder = site({ now: night(number) })
    if (fill) fill(builder, folder)
    else builder.addAll(fromDirectory(folder))
    const dates: Record<string, string> = {}
    const changes = { added: [], changed: [], removed: [] }
    await builder.write(out, {
      history,
      maxShrink: 1,
      onPage({ loc, lastmod }) {
        if (lastmod) dates[loc.slice(BASE.length)] = lastmod
      },
      onChange: ({ kind, loc }) => changes[kind].push(loc.slice(BASE.length)),
      ...options,
    })
    return { dates, ...changes }
  }

  /** Serves the pages of the last build. It gives a `fill` that crawls them, with these headers. */
  async function server() {
    let modified: (path: string) => Date | undefined
    const { origin } = await serve(({ url }, response) => {
      const date = modified(url)?.toUTCString()
      const headers = { 'content-type': 'text/html', ...(date && { 'last-modified': date }) }
      response.writeHead(url in written ? 200 : 404, headers).end(written[url])
    })
    return (lastModified: typeof modified, wrap = (source) => source) =>
      (builder) => {
        modified = lastModified
        builder.addAll(wrap(crawl(`${origin}/`, { baseUrl: BASE })))
      }
  }
  return { build, history, server }
}

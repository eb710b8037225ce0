import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { yieldToEventLoop } from '#runtime'
import type { SourceContext, SourceRecord } from '../../build/source.js'
import { readBeside } from '../../io/disk.node.js'
import { MAX_PAGE_BYTES, pastLimit } from '../../io/limits.js'
import { failure } from '../../problems/error.js'
import { folderUrl } from '../../protocol/url-encoding.js'
import { formatCount } from '../../util/wording.js'
import { webAddress } from '../../web/addresses.js'
import { type PageOutcome, readPage } from '../../web/page.js'
import { robotsRules } from '../../web/robots-rules.js'
import { SitePages } from '../../web/site-pages.js'
import type { DirectoryOptions } from './options.js'

const ERROR_PAGE =
  /(?:^|\/)404\.html?$|^(?:[a-z]{2}(?:-\w+)?\/)?(?:200|404|500|50x|_not-found)(?:\/index)?\.html?$/i
const OWNERSHIP_TOKEN =
  /(?:^|\/)(?:google[\da-f]{6,}|yandex_[\da-f]{6,}|baidu_verify_[\w-]+|naver[\da-f]{6,}|pinterest-[\da-f]{5,})\.html$/i
const BATCH_SIZE = 64

export async function* scan(
  folder: string,
  options: DirectoryOptions,
  context: SourceContext,
): AsyncGenerator<SourceRecord[]> {
  const baseUrl = options.baseUrl ?? context.baseUrl
  if (baseUrl === undefined)
    throw failure(
      'no-base-url',
      'A folder does not say where it is served. Give baseUrl (--base-url).',
      { source: folder },
    )
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw failure(
      'read-failed',
      'There is no such folder. Build the site first, or check the path.',
      { source: folder },
    )
  const root = folderUrl(baseUrl)
  const { origin, pathname } = new URL(root)
  // Crawlers read robots.txt only at the host's root.
  const robots =
    pathname === '/' ? await readBeside(join(folder, 'index.html'), 'robots.txt') : undefined
  const rules = robots === undefined ? undefined : robotsRules(robots, 'Googlebot')
  const site = new SitePages(origin, context)
  const publicPage = (url: string): string => context.pageUrl(url) ?? url

  const outcomeOf = (file: string, url: string): PageOutcome => {
    if (ERROR_PAGE.test(file)) return { reason: 'error page' }
    if (OWNERSHIP_TOKEN.test(file)) return { reason: 'ownership token' }
    const { outcome } = readPage(readLimited(join(folder, file)), {
      url,
      publicPage,
      publicFile: (address) => address,
      discover: options.discover ?? [],
    })
    return outcome.entry && rules?.disallows(outcome.entry.loc)
      ? { reason: 'disallowed by robots.txt' }
      : outcome
  }

  // Not `glob`, which opens every folder at once and takes twice the memory.
  const files = globSync('**/*.{html,htm}', {
    cwd: folder,
    ignore: '**/node_modules/**',
    caseSensitiveMatch: false,
  })
  const pages = files
    .map((file) => ({ file, url: urlOf(file, root, options.cleanUrls) }))
    .sort((a, b) => (a.url < b.url ? -1 : 1))
  for (let start = 0; start < pages.length; start += BATCH_SIZE) {
    for (const { file, url } of pages.slice(start, start + BATCH_SIZE))
      site.add(outcomeOf(file, url), url, join(folder, file))
    context.progress(`${formatCount(start)} of ${formatCount(pages.length)} files read`)
    await yieldToEventLoop()
    context.signal?.throwIfAborted()
  }
  yield* site.records(folder)
}

function urlOf(file: string, root: string, cleanUrls = false): string {
  const path = file
    .replace(/(?<=^|\/)index\.html?$/, '')
    .replace(cleanUrls ? /\.html?$/i : /^$/, '')
  // In a file's name these are plain characters, which a URL would read as more.
  return webAddress(root + path.replace(/[%#?\\\s\p{Cc}]/gu, encodeURIComponent)) ?? root
}

/** Small files are read several times faster without the thread pool. */
function readLimited(path: string): Buffer {
  if (statSync(path).size <= MAX_PAGE_BYTES) return readFileSync(path)
  throw pastLimit(`This page has over ${formatCount(MAX_PAGE_BYTES)} bytes`, { source: path })
}

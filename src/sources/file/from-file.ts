import { filesMatching } from '#disk'
import * as z from 'zod'
import { defineSource } from '../../build/source.js'
import { parseOptions } from '../../problems/schema-problems.js'
import type { UrlEntry } from '../../protocol/entry.js'
import type { SitemapInput } from '../../read/options.js'
import { type FileOptions, fileOptionsShape } from './options.js'

/**
 * The entries of a URL list, JSON Lines, a JSON array, a CSV or TSV table, an access log, a
 * sitemap or a feed, gzipped or not. It takes a path, a glob, an http(s) address or a stream.
 *
 * @param path - The file or files to read.
 * @param options - Hints for what the content does not show, such as the order of day and month.
 * @example
 * ```ts
 * import { sitemap } from 'sitemapsmith'
 * import { fromFile } from 'sitemapsmith/sources'
 *
 * await sitemap({ baseUrl: 'https://example.com' })
 *   .addAll(fromFile('pages.csv', { dateFormat: 'dd/MM/yyyy' }))
 *   .write('public')
 * ```
 */
export function fromFile(path: SitemapInput, options: FileOptions = {}): AsyncIterable<UrlEntry> {
  return fromNamedFile(path, options)
}

/** `name` is what problems call a stream. A draft in any file of `together` stays out of this one too. */
export function fromNamedFile(
  path: SitemapInput,
  given: FileOptions,
  name?: string,
  together: readonly SitemapInput[] = [path],
): AsyncIterable<UrlEntry> {
  const options = parseOptions(z.strictObject(fileOptionsShape), given)
  return defineSource(async function* (context) {
    const { findDrafts, readFile } = await import('./read-file.js')
    const drafts = await findDrafts(together, options, context)
    for (const input of typeof path === 'string' ? await filesMatching(path) : [path])
      yield* readFile(input, options, context, name, { drafts })
  })
}

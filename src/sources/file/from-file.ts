import { existsSync } from 'node:fs'
import * as z from 'zod'
import { defineSource } from '../../build/source.js'
import { failure } from '../../problems/error.js'
import { parseOptions } from '../../problems/schema-problems.js'
import type { UrlEntry } from '../../protocol/entry.js'
import type { SitemapInput } from '../../read/options.js'
import { type FileOptions, fileOptionsShape } from './options.js'
import { readFile } from './read-file.js'

/**
 * The entries of a URL list, JSON Lines, a JSON array, a CSV or TSV table, an access log or a
 * sitemap, gzipped or not. It takes a path, a glob, an http(s) address or a stream.
 */
export function fromFile(path: SitemapInput, options: FileOptions = {}): AsyncIterable<UrlEntry> {
  return fromNamedFile(path, options)
}

/** `name` is what problems call a stream. */
export function fromNamedFile(
  path: SitemapInput,
  given: FileOptions,
  name?: string,
): AsyncIterable<UrlEntry> {
  const options = parseOptions(z.strictObject(fileOptionsShape), given)
  return defineSource(async function* (context) {
    for (const input of typeof path === 'string' ? await expand(path) : [path])
      yield* readFile(input, options, context, name)
  })
}

async function expand(pattern: string): Promise<string[]> {
  if (!/[*?[{]/.test(pattern) || pattern.includes('://') || existsSync(pattern)) return [pattern]
  const { expandGlob } = await import('../../io/expand-glob.js')
  const paths = expandGlob(pattern)
  if (paths.length === 0)
    throw failure('read-failed', 'No file matches this pattern. Check the path.', {
      source: pattern,
    })
  return paths
}

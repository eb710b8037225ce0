import * as z from 'zod'
import { defineSource } from '../../build/source.js'
import { parseOptions } from '../../problems/schema-problems.js'
import type { Discoverable } from '../../web/page.js'
import { type DirectoryOptions, directoryOptionsShape, type DiscoveredEntry } from './options.js'

/** The indexable pages in a folder of HTML, sorted by URL. A file's time is never its `lastmod`. */
export function fromDirectory<Field extends Discoverable = never>(
  path: string,
  options: DirectoryOptions<Field> = {},
): AsyncIterable<DiscoveredEntry<Field>> {
  const settings = parseOptions(z.strictObject(directoryOptionsShape), options)
  return defineSource(async function* (context) {
    const { scan } = await import('./scan.js')
    yield* scan(path, settings, context)
  })
}

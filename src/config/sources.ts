import { dirname, isAbsolute, join } from 'node:path'
import { listedSource } from '../build/source.js'
import type { Path } from '../problems/problem.js'
import { crawl } from '../sources/crawl/crawl.js'
import { crawlOptionsShape } from '../sources/crawl/options.js'
import { fromDirectory } from '../sources/directory/directory.js'
import { directoryOptionsShape } from '../sources/directory/options.js'
import { fromFile } from '../sources/file/from-file.js'
import { fileOptionsShape } from '../sources/file/options.js'
import type { Fields } from '../util/plain-data.js'
import type { ConfigFile } from './config-file.js'
import type { ParsedContent, ParsedSource } from './schema.js'

/** A path of a config, which is relative to the file. */
export function pathIn({ path: config = '.' }: ConfigFile, path: string): string {
  return isAbsolute(path) || path.includes('://') ? path : join(dirname(config), path)
}

/** The given keys of `fields` that are set. */
export function pick(fields: object, shape: object): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => key in shape && value !== undefined),
  )
}

/** `overrides` are options for every source that has them. */
export function sourcesOf(
  { urls, sources }: ParsedContent,
  at: Path,
  file: ConfigFile,
  overrides: Fields,
): unknown[] {
  const listed = Array.isArray(urls) ? listedUrls(urls, [...at, 'urls'], file) : urls
  return [
    ...(listed === undefined ? [] : [listed]),
    ...sources.map((source) => sourceOf(source, file, overrides)),
  ]
}

function listedUrls(urls: readonly unknown[], at: Path, file: ConfigFile): unknown {
  if (urls.length === 0) return undefined
  return listedSource(
    urls.map((entry, index) => ({ entry, source: file.path, line: file.lineOf([...at, index]) })),
  )
}

export function sourceOf(source: ParsedSource, file: ConfigFile, overrides: Fields): unknown {
  if ('source' in source) return source.source
  const options = (shape: object): Fields => ({ ...pick(source, shape), ...pick(overrides, shape) })
  const discovering = { discover: ['alternates'] as const }
  if ('directory' in source)
    return fromDirectory(pathIn(file, source.directory), {
      ...discovering,
      ...options(directoryOptionsShape),
    })
  if ('crawl' in source) {
    const state = source.state && pathIn(file, source.state)
    return crawl(source.crawl, {
      ...discovering,
      ...options(crawlOptionsShape),
      state,
      ...pick(overrides, { state }),
    })
  }
  return fromFile(
    pathIn(file, 'file' in source ? source.file : source.sitemap),
    options(fileOptionsShape),
  )
}

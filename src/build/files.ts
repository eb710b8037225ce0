import { gzip } from '#runtime'
import type { FileReport } from '../problems/report.js'
import { childFileName, entryFileName } from '../protocol/file-names.js'
import type { Build, FilledFile } from './build.js'
import { Stylesheet } from './stylesheet.js'

export interface BuiltFile extends FileReport {
  /** The bytes to store. They are valid only until the next file is requested. */
  body: Uint8Array
  /** For a child of the index: its group, and its newest entry's date. */
  child?: { group: string; lastmod: string | undefined }
}

/**
 * Every `urlset`. It stops yielding at the first error, and throws at the end.
 * `onXml` sees each before it is compressed.
 */
export async function* contentFiles(
  build: Build,
  onXml?: (xml: Uint8Array) => void,
  compress = gzip,
): AsyncGenerator<BuiltFile> {
  const numbers = new Map<string, number>()
  const finish = async (filled: FilledFile): Promise<BuiltFile> => {
    const { urlset, group } = filled
    const { name: set, gzip: isGzipped } = build.plan.settings
    const content = urlset.close()
    onXml?.(content)
    const size = { urls: urlset.urls, bytes: content.length }
    if (standsAlone(filled, build)) return { name: entryFileName(set), body: content, ...size }
    const number = (numbers.get(group) ?? 0) + 1
    numbers.set(group, number)
    const name = childFileName(set, group, number, isGzipped)
    const child = { group, lastmod: urlset.newest.value }
    if (!isGzipped) return { name, body: content, child, ...size }
    const body = await compress(content)
    build.splitter.recycle(urlset)
    return { name, body, child, ...size }
  }

  let compressing: Promise<BuiltFile> | undefined
  for await (const filled of build.fill()) {
    if (build.tally.log.errors > 0) build.splitter.recycle(filled.urlset)
    else if (!build.plan.settings.gzip) {
      yield await finish(filled)
      build.splitter.recycle(filled.urlset)
    } else {
      // While one file is compressed on another thread, the next is filled on this one.
      const previous = compressing
      compressing = finish(filled)
      // A failure is reported when this file is awaited, unless the build has failed by then.
      compressing.catch(() => undefined)
      if (previous) yield await previous
    }
  }
  build.throwIfFailed()
  if (compressing) yield await compressing
}

/** Every file of a new set, with the index last. */
export async function* allFiles(build: Build, compress = gzip): AsyncGenerator<BuiltFile> {
  const { name, stylesheet: wanted, index } = build.plan.settings
  const stylesheet = wanted === true ? new Stylesheet() : undefined
  const items = []
  let isAlone = false
  for await (const file of contentFiles(build, stylesheet?.learn, compress)) {
    if (file.child) items.push({ loc: build.folder + file.name, lastmod: file.child.lastmod })
    isAlone ||= file.name === entryFileName(name)
    yield file
  }
  if (stylesheet) yield await stylesheet.toFile(name)
  if (!isAlone && index !== 'never') yield indexFile(build, [...items, ...build.otherSitemaps])
}

export function indexFile(build: Build, items: Parameters<Build['index']>[0]): BuiltFile {
  const body = build.index(items)
  const name = entryFileName(build.plan.settings.name)
  return {
    name,
    body,
    urls: 0,
    bytes: body.length,
    sitemaps: new Set(items.map(({ loc }) => loc)).size,
  }
}

export function reportOf({ name, urls, bytes, sitemaps }: FileReport): FileReport {
  return sitemaps === undefined ? { name, urls, bytes } : { name, urls, bytes, sitemaps }
}

function standsAlone({ urlset, isOnly }: FilledFile, { plan, otherSitemaps }: Build): boolean {
  const { index, gzip: isGzipped } = plan.settings
  if (!isOnly || index === 'never' || otherSitemaps.length > 0) return false
  return urlset.urls === 0 || (index === 'auto' && !isGzipped)
}

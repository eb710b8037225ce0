/**
 * Sources for `addAll`: files, built sites, crawls, and the items of other libraries.
 *
 * @module sitemapsmith/sources
 */
export { crawl } from './crawl/crawl.js'
export type { CrawlOptions } from './crawl/options.js'
export { fromDirectory } from './directory/directory.js'
export type { Discoverable, DiscoveredEntry, DirectoryOptions } from './directory/options.js'
export { type ExportedItem, fromNext, fromSitemapJs } from './peers/adapters.js'
export { fromFile } from './file/from-file.js'
export type { FileOptions } from './file/options.js'
export { type EntryObject, gitDates } from './git/git-dates.js'
export type { SourceFiles } from './git/options.js'
export type { AppOptions } from './app/options.js'
export { fromNextBuild } from './next/from-next-build.js'

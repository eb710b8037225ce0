/**
 * Build, read, validate and compare sitemaps, and define extensions.
 *
 * @module sitemapsmith
 */
export type { Group } from './builder/group.js'
export { route } from './builder/route.js'
export type {
  RouteParams,
  RouteRows,
  RouteValue,
  RowsWithParametersOf,
} from './builder/route-types.js'
export { type EntryOf, type Sitemap, sitemap } from './builder/sitemap.js'
export type { EntryFields, KnownOnly, Mapped, UnknownField, UnknownKeys } from './builder/types.js'
export type { Items, Source } from './build/source.js'
export type {
  DiscoveredPage,
  ElementView,
  Extension,
  ExtensionDefinition,
  FieldSchema,
  FieldsOf,
  Finding,
  FreeKey,
  Given,
  PageLink,
  RunContext,
  RunHooks,
} from './extension/contract.js'
export { defineExtension } from './extension/define.js'
export type { SitemapFile } from './build/outputs.js'
export {
  defineSource,
  type RecordReader,
  type SourceContext,
  type SourceRecord,
} from './build/source.js'
export { readRecords } from './build/read-source.js'
export type { ChangeFrequency, Page, UrlEntry } from './protocol/entry.js'
export { SitemapError } from './problems/error.js'
export type { CompactMap } from './util/fingerprint-map.js'
export { parseOptions } from './problems/schema-problems.js'
export type { SitemapOptions } from './build/options.js'
export type { Severities } from './problems/severity.js'
export type { Path, Problem } from './problems/problem.js'
export type { Changes, ExcludedPage, FileReport, Report } from './problems/report.js'
export type { Progress, RunOptions } from './build/run-options.js'
export { urlKey } from './protocol/same-url.js'
export type { CoreSchemas } from './protocol/values.js'
export type { XmlAttribute, XmlElement } from './protocol/xml-element.js'
export type { Destination, DestinationContext, Unlock } from './publish/destinations/destination.js'
export type { DestinationOptions } from './publish/destinations/options.js'
export type { Stage, StagedFile } from './io/stage.js'
export type { Change, IndexNowOptions, WriteOptions } from './publish/options.js'
export { diffSitemaps, type SitemapDiff } from './read/diff.js'
export type { ReadOptions, SitemapInput, ValidateOptions } from './read/options.js'
export { readSitemap } from './read/reader.js'
export { validateSitemap } from './validate/validate.js'
export type { HandlerOptions } from './serve/options.js'
export type { XmlNotation, XmlValue } from './xml/notation.js'

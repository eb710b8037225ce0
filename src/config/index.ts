/**
 * Config files: write one with types, or load one into a builder.
 *
 * @module sitemapsmith/config
 */
export { type LoadedConfig, loadConfig } from './load.js'
export {
  type BuiltInFields,
  type Config,
  type ConfigEntry,
  type ConfigSource,
  type ContentConfig,
  type EntryMap,
  type KeepLiterals,
  type Literals,
  defineConfig,
  type ExtensionList,
  type ExtensionReference,
  type SourceConfig,
} from './types.js'

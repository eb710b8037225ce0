import { resolve } from 'node:path'
import type { Sitemap } from '../builder/sitemap.js'
import { failure } from '../problems/error.js'
import type { Report } from '../problems/report.js'
import type { WriteOptions } from '../publish/options.js'
import { assemble } from './assemble.js'
import { publicationOf } from './publication.js'
import { CONFIG_NAMES, findConfig, readConfigFile } from './read-config.js'
import { resolveConfig } from './resolve.js'
import type { Config, ExtensionList } from './types.js'

/** A config file, ready to build. */
export interface LoadedConfig {
  /** The file that was loaded. */
  path: string
  /** The builder that it describes. More can be added to it. */
  sitemap: Sitemap
  /** Publishes as the config says. These options take the place of its own. */
  write(options?: WriteOptions): Promise<Report>
}

/**
 * Loads a config, by default the `sitemap.config.*` in the current folder. `overrides` take the
 * place of its keys.
 *
 * @throws {@link sitemapsmith!SitemapError} with the file and line of each mistake in it.
 */
export async function loadConfig(
  path?: string,
  overrides: Partial<Config<ExtensionList>> = {},
): Promise<LoadedConfig> {
  const found = path ?? findConfig()
  if (found === undefined)
    throw failure(
      'invalid-config',
      `There is no config here. The names are: ${CONFIG_NAMES.join(', ')}.`,
    )
  const resolved = await resolveConfig(await readConfigFile(resolve(found)), overrides)
  const site = assemble(resolved)
  return {
    path: resolve(found),
    sitemap: site,
    async write(options) {
      const { out, writeOptions } = await publicationOf(resolved)
      return site.write(out, { ...writeOptions, ...options })
    },
  }
}

import { parseOptions } from '../protocol/issues.js'
import type { Report } from '../protocol/report.js'
import { type SitemapInput, type ValidateOptions, validateOptionsSchema } from './options.js'

/**
 * Checks a sitemap, and the children of an index, by the rules that the builder follows. Errors
 * are what a search engine would reject. Broken input is reported, not thrown.
 */
export async function validateSitemap(
  input: SitemapInput,
  options: ValidateOptions = {},
): Promise<Report> {
  const { validateAll } = await import('./validation.js')
  return validateAll([input], parseOptions(validateOptionsSchema, options))
}

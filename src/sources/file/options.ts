import * as z from 'zod'
import { readOptionsSchema } from '../../read/options.js'

/** How a file is read. Its format is told from its content. */
export interface FileOptions {
  /** The encoding of a file that is not UTF-8 and has no BOM, such as `windows-1252`. */
  encoding?: string | undefined
  /** A table's URL column, by name or by number from 1. */
  urlColumn?: string | number | undefined
  /** A date-fns pattern, such as `dd/MM/yyyy`, for dates that could be read two ways. */
  dateFormat?: string | undefined
  /** From a log, list what anyone fetched, not only search engines. This can publish private addresses. */
  allVisitors?: boolean | undefined
  /** From a log, keep each address's query. */
  keepQuery?: boolean | undefined
  /** Where a remote sitemap index may lead. The default is its own origin. */
  follow?: 'same-origin' | 'any' | undefined
}

export const fileOptionsShape = {
  encoding: readOptionsSchema.shape.encoding,
  urlColumn: z
    .union([z.string(), z.int().min(1)])
    .optional()
    .describe("A table's URL column, by name or by number from 1."),
  dateFormat: z
    .string()
    .min(1)
    .optional()
    .describe("A date-fns pattern for a table's dates, such as dd/MM/yyyy."),
  allVisitors: z
    .boolean()
    .optional()
    .describe('From a log, list what anyone fetched, not only search engines.'),
  keepQuery: z
    .boolean()
    .optional()
    .describe('Keep queries in a log, and follow links with one in a crawl.'),
  follow: z
    .enum(['same-origin', 'any'])
    .optional()
    .describe('Where a remote sitemap index may lead.'),
} satisfies Record<keyof FileOptions, z.ZodType>

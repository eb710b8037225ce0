import {
  defineSource,
  parseOptions,
  readRecords,
  type Source,
  type SourceContext,
  type SourceRecord,
  type UrlEntry,
} from 'sitemapsmith'
import * as z from 'zod'
import { LocaleSets } from './locale-sets.js'
import { type Alternates, codeSchema, type HreflangFields } from './schema.js'

/** How `linkLocales` tells the languages apart. */
export interface LocaleOptions {
  /** Where each language lives: a path such as `/de/`, or an absolute address. */
  prefixes: Readonly<Record<string, string>>
  /** The language whose page is also the `x-default`. `true` means the first. */
  xDefault?: string | boolean | undefined
}

const localeOptionsSchema = z
  .strictObject({
    prefixes: z
      .record(
        codeSchema,
        z.string().regex(/^(?:\/|https?:\/\/)/, 'A prefix starts with /, as in /de/.'),
      )
      .describe('Where each language lives, such as { en: /, de: /de/ }.'),
    xDefault: z
      .union([z.string(), z.boolean()])
      .optional()
      .describe('The language whose page is also the x-default.'),
  })
  .refine(
    (options) => typeof options.xDefault !== 'string' || defaultCodeOf(options) !== undefined,
    {
      path: ['xDefault'],
      error: 'This is not one of the languages in prefixes. Name one of them.',
    },
  )

/**
 * Gives each page the translations of it that the source holds, as `alternates`. It keeps the
 * source's entries in memory, since a translation may come last.
 *
 * @param source - The pages of all languages. It may be anything that `addAll` takes.
 * @param options - Where each language lives, and which one is the default.
 * @example
 * ```ts
 * import { sitemap } from 'sitemapsmith'
 * import { hreflang, linkLocales } from 'sitemapsmith/extensions'
 *
 * sitemap({ baseUrl: 'https://example.com' })
 *   .use(hreflang())
 *   .addAll(linkLocales(['/bench', '/de/bench'], { prefixes: { en: '/', de: '/de/' } }))
 * ```
 */
export function linkLocales<Given extends UrlEntry | string>(
  source: Source<Given>,
  options: LocaleOptions,
): AsyncIterable<(Given extends string ? UrlEntry : Given) & HreflangFields> {
  const settings = parseOptions(localeOptionsSchema, options)
  return defineSource(async function* (context) {
    const locales = Object.entries(settings.prefixes).map(([code, prefix]) => ({
      code,
      prefix: (context.pageUrl(prefix) ?? prefix).replace(/\/+$/, ''),
    }))
    const sets = new LocaleSets(locales, defaultCodeOf(settings))
    const batches: (readonly SourceRecord[])[] = []
    for await (const records of readRecords(source, context)) {
      batches.push(records)
      for (const url of records.map((record) => urlOf(record, context)))
        if (url !== undefined) sets.add(url)
    }
    for (const records of batches) yield records.map((record) => linked(record, sets, context))
  })
}

/** The schema of its options, for tools that take them from a config. */
linkLocales.optionsSchema = localeOptionsSchema as z.ZodType<LocaleOptions>

function linked(record: SourceRecord, sets: LocaleSets, context: SourceContext): SourceRecord {
  const url = urlOf(record, context)
  if (url === undefined) return record
  const entry = (typeof record.entry === 'string' ? { loc: record.entry } : record.entry) as {
    alternates?: Alternates
  }
  const found = sets.alternatesOf(url)
  return {
    ...record,
    entry: found ? { ...entry, alternates: { ...found, ...entry.alternates } } : entry,
  }
}

function urlOf({ entry, fromOrigin }: SourceRecord, context: SourceContext): string | undefined {
  const loc =
    typeof entry === 'string' ? entry : (entry as { loc?: unknown } | null | undefined)?.loc
  return typeof loc === 'string' ? context.pageUrl(loc, fromOrigin) : undefined
}

function defaultCodeOf({ prefixes, xDefault }: LocaleOptions): string | undefined {
  return Object.keys(prefixes).find(
    (code) => xDefault === true || xDefault === code || xDefault === prefixes[code],
  )
}

import { defineExtension, type Extension, parseOptions } from 'sitemapsmith'
import * as z from 'zod'
import type { Optional } from '../shared/types.js'

/** What `mobile()` takes. */
export interface MobileOptions {
  /** Whose namespace to write. The default is `google`. */
  dialect?: 'google' | 'baidu' | undefined
}

/** What `mobile()` adds to an entry. */
export interface MobileFields {
  /** Whether the page is made for feature phones. */
  mobile?: Optional<boolean>
}

/** What `mobile({ dialect: 'baidu' })` adds to an entry. */
export interface BaiduMobileFields {
  /** `true` or `mobile` for a mobile page, `pc,mobile` if responsive, `htmladapt` if adapted. */
  mobile?: Optional<boolean | 'mobile' | 'pc,mobile' | 'htmladapt'>
}

const mobileOptionsSchema = z.strictObject({
  dialect: z.enum(['google', 'baidu']).default('google').describe('Whose namespace to write.'),
})

/**
 * Baidu's mobile extension.
 *
 * @param options - Which search engine's element to write.
 * @example
 * ```ts
 * import { sitemap } from 'sitemapsmith'
 * import { mobile } from 'sitemapsmith/extensions'
 *
 * sitemap({ baseUrl: 'https://example.com' })
 *   .use(mobile({ dialect: 'baidu' }))
 *   .add('/', { mobile: 'pc,mobile' })
 * ```
 */
export function mobile(options: { dialect: 'baidu' }): Extension<BaiduMobileFields>
/**
 * Google's mobile extension, which Google has retired.
 *
 * @param options - Which search engine's element to write.
 */
export function mobile(options?: MobileOptions): Extension<MobileFields>
export function mobile(options: MobileOptions = {}): Extension<BaiduMobileFields> {
  return parseOptions(mobileOptionsSchema, options).dialect === 'baidu' ? baidu() : google()
}

/** The schema of its options, for tools that take them from a config. */
mobile.optionsSchema = mobileOptionsSchema as z.ZodType

const flag = z.boolean().transform((isMobile) => isMobile || undefined)

function google(): Extension<MobileFields> {
  return defineExtension({
    key: 'mobile',
    prefix: 'mobile',
    namespace: 'http://www.google.com/schemas/sitemap-mobile/1.0',
    schema: flag.describe('Whether the page is made for feature phones. Retired.'),
    serialize: () => ({ mobile: {} }),
    parse: (url) => url.one('mobile') && true,
    codes: ['retired-element'],
    start({ warn }) {
      let hasWarned = false
      return {
        field(isMobile) {
          if (!hasWarned) {
            hasWarned = true
            const message =
              'Google no longer reads mobile, which marked pages for feature phones. It does no harm, and can be left out.'
            warn({ code: 'retired-element', message })
          }
          return isMobile
        },
      }
    },
  })
}

function baidu(): Extension<BaiduMobileFields> {
  return defineExtension({
    key: 'mobile',
    prefix: 'mobile',
    namespace: 'http://www.baidu.com/schemas/sitemap-mobile/1/',
    schema: z
      .union([flag, z.enum(['mobile', 'pc,mobile', 'htmladapt'])])
      .describe('A mobile page, a responsive one, or one that adapts to the device.'),
    serialize: (type) => ({ mobile: { '@type': type === true ? undefined : type } }),
    codes: [],
    parse(url) {
      const element = url.one('mobile')
      return element && (element.attr('type') ?? true)
    },
  })
}

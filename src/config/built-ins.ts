import * as z from 'zod'
import { hreflang, image, mobile, news, pagemap, video } from '../../extensions/index.js'
import type { Extension } from '../extension/contract.js'
import { extensionSet, type ExtensionSet } from '../extension/set.js'

const none = z.strictObject({})

/** By the names that a config knows them by. */
export const BUILT_INS = new Map<
  string,
  { make: (options?: never) => Extension; options: z.ZodType }
>([
  ['image', { make: image, options: none }],
  ['video', { make: video, options: none }],
  ['news', { make: news, options: news.optionsSchema }],
  ['mobile', { make: mobile, options: mobile.optionsSchema }],
  ['hreflang', { make: hreflang, options: none }],
  ['pagemap', { make: pagemap, options: none }],
])

/** The listed extensions, and each built-in whose key none of them has. */
export function withBuiltIns(listed: readonly Extension[] = []): ExtensionSet {
  const builtIns = [...BUILT_INS.values()].map(({ make }) => make())
  return extensionSet([
    ...builtIns.filter(({ key }) => !listed.some((other) => other.key === key)),
    ...listed,
  ])
}

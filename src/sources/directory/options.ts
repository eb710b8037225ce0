import type { HreflangFields, ImageFields, VideoFields } from '../../../extensions/index.js'
import { optionsSchema } from '../../build/options.js'
import type { UrlEntry } from '../../protocol/entry.js'
import type { Discoverable } from '../../web/page.js'
import * as z from 'zod'

/** An entry with the fields that `discover` lists. */
export type DiscoveredEntry<Field extends Discoverable> = UrlEntry &
  Pick<HreflangFields & ImageFields & VideoFields, Field>

/** How a folder of HTML is read. */
export interface DirectoryOptions<Field extends Discoverable = Discoverable> {
  /** The address at which the folder is served. The default is the build's. */
  baseUrl?: string | undefined
  /** The fields to take from each page. Each needs its extension in use. */
  discover?: readonly Field[] | undefined
  /** Leave `.html` off the URLs. */
  cleanUrls?: boolean | undefined
}

export const directoryOptionsShape = {
  baseUrl: optionsSchema.shape.baseUrl
    .optional()
    .describe("The pages' public address, if it is not the site's baseUrl."),
  discover: z
    .array(z.enum(['alternates', 'images', 'videos']))
    .optional()
    .describe('The fields to take from each page.'),
  cleanUrls: z.boolean().optional().describe('Leave .html off the URLs of a folder.'),
} satisfies Record<keyof DirectoryOptions, z.ZodType>

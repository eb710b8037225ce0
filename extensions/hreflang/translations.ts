import type { UrlEntry } from 'sitemapsmith'
import type { Alternates, HreflangFields } from './schema.js'

/** One entry for each distinct URL, all with the full set of alternates and the given fields. */
export function translations<const Fields extends object = object>(
  alternates: Alternates,
  fields?: Fields,
): (Fields & Pick<UrlEntry, 'loc'> & HreflangFields)[] {
  const urls = new Set(Object.values(alternates).filter((url): url is string => Boolean(url)))
  return [...urls].map((loc) => ({ ...(fields as Fields), loc, alternates: { ...alternates } }))
}

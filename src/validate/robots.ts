import { readBeside } from '#disk'
import type { Opened } from '../read/location.js'
import { robotsRules } from '../web/robots-rules.js'

/** What the robots.txt beside a sitemap on disk disallows, if that folder can be the host's root. */
export async function robotsBeside(
  { path, site }: Opened,
  baseUrl: string | undefined,
): Promise<((loc: string) => boolean) | undefined> {
  if (path === undefined || (baseUrl !== undefined && new URL(baseUrl).pathname !== '/'))
    return undefined
  const text = await readBeside(site?.root ?? path, 'robots.txt').catch(() => undefined)
  return text === undefined || !/^\s*disallow\s*:[ \t]*[/*]/im.test(text)
    ? undefined
    : robotsRules(text, 'Googlebot').disallows
}

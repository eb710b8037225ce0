import robotsParser from 'robots-parser'
import { pathStart } from '../protocol/url-encoding.js'

export interface RobotsRules {
  /** Takes a normalised URL, and looks only at its path and query. */
  disallows: (url: string) => boolean
  /** In seconds. */
  crawlDelay: number | undefined
}

/** The library answers only for one origin, so every URL is moved to this one. Nothing is fetched. */
const ORIGIN = 'https://robots.invalid'

export function robotsRules(text: string, agent: string): RobotsRules {
  const robots = (robotsParser as unknown as typeof robotsParser.default)(
    `${ORIGIN}/robots.txt`,
    text,
  )
  return {
    disallows: (url) => robots.isAllowed(ORIGIN + url.slice(pathStart(url)), agent) === false,
    crawlDelay: robots.getCrawlDelay(agent),
  }
}

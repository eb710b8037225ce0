import { failure } from '../../problems/error.js'
import { formatCount, withoutQuery } from '../../util/wording.js'
import { namesLogin } from '../../web/addresses.js'
import { describeAnswer, isRefusal } from '../../web/block-detector.js'
import type { Fetched } from './fetch-page.js'
import type { Visit } from './visit.js'

/** So many refusals, with no page but the start, may be a block. */
const MANY_REFUSALS = 5

/**
 * A cache may go on serving the start to a crawl that is blocked. A members' area has bounds, so
 * an address that does not exist tells the two apart: only a block refuses that too.
 *
 * @param onBlocked Gets the addresses whose answers came from the block.
 * @throws `crawl-blocked`
 */
export async function checkMostlyRefused(
  visits: readonly Visit[],
  fetchMissingPage: () => Promise<Fetched>,
  onBlocked: (urls: string[]) => void,
): Promise<void> {
  const [start, ...pages] = visits.filter(({ form }) => form !== undefined)
  const targetOf = ({ redirect }: Visit): string | undefined => redirect && withoutQuery(redirect)
  // A login may have any name, but every refused page leads to it.
  const wall = visits.map(targetOf).findLast((url) => url !== undefined && url !== start?.url)
  const refused = visits.filter(
    (visit) =>
      visit.reason === 'access denied' ||
      (visit.reason === 'redirect' && (visit.isDoubtful ?? (wall && targetOf(visit) === wall))),
  )
  if (refused.length < MANY_REFUSALS || pages.some(({ url }) => url !== wall && !namesLogin(url)))
    return
  const { answer } = await fetchMissingPage()
  if (!isRefusal(answer) && !(answer.location && withoutQuery(answer.location) === wall)) return
  onBlocked(refused.map(({ url }) => url))
  const message = `Only the start answered. ${formatCount(refused.length)} other pages were refused, and even an address that does not exist ${describeAnswer(answer)}, so the site has blocked the crawl. Allow the user agent sitemapsmith, or give credentials with headers (--header). If those pages are private, disallow them in robots.txt.`
  throw failure('crawl-blocked', message, { loc: refused[0]?.url })
}

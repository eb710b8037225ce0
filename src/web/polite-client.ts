import { isTemporary, type ReplyHead, request } from '../io/http.js'
import { MAX_PAGE_BYTES, MAX_REDIRECTS } from '../io/limits.js'
import { failure, messageOf } from '../problems/error.js'
import { sleep } from '../util/abort.js'
import { formatCount } from '../util/wording.js'
import { webAddress } from './addresses.js'
import { robotsRules, type RobotsRules } from './robots-rules.js'

const AGENT = 'sitemapsmith'
export { MAX_REDIRECTS }

export interface Reply {
  status: number
  headers: Headers
  /** Only for a success of the wanted type. */
  body?: Buffer
  /** Only for a redirect. */
  location?: string
}

/** Makes a crawl's requests: spaced out, retried, and never following a redirect by itself. */
export class PoliteClient {
  #delay: number
  /** No request starts before this. */
  #nextStart = 0

  constructor(
    private readonly origin: string,
    private readonly settings: { delay?: number | undefined; timeout: number },
    private readonly signal: AbortSignal,
  ) {
    const isThisMachine = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(new URL(origin).hostname)
    this.#delay = settings.delay ?? (isThisMachine ? 0 : 100)
  }

  /** By RFC 9309, a missing robots.txt allows all, and an unreachable one nothing. */
  async robots(): Promise<RobotsRules> {
    let reply = await this.get(`${this.origin}/robots.txt`, /(?:)/)
    for (
      let hops = 0;
      reply.location?.startsWith(`${this.origin}/`) && hops < MAX_REDIRECTS;
      hops++
    ) {
      reply = await this.get(reply.location, /(?:)/)
    }
    if (reply.location !== undefined && !reply.location.startsWith(`${this.origin}/`)) {
      const message = `It redirects to ${reply.location}, outside the crawl, so its rules are unknown. Start the crawl on that origin, or serve the file here.`
      throw failure('crawl-failed', message, { loc: `${this.origin}/robots.txt` })
    }
    const rules = robotsRules(reply.body?.toString() ?? '', AGENT)
    this.#delay = Math.max(this.#delay, (rules.crawlDelay ?? 0) * 1000)
    this.#holdFor(this.#delay)
    return rules
  }

  async get(url: string, wanted: RegExp): Promise<Reply> {
    const { signal, settings } = this
    const refuse = (reason: string, cause?: unknown): Error =>
      failure(
        'crawl-failed',
        `This address failed (${reason}), so the crawl would be partial. Mend it, or disallow it in robots.txt.`,
        { loc: url, cause },
      )
    const isWanted = ({ status, headers }: ReplyHead): boolean =>
      status === 200 && wanted.test(headers.get('content-type') ?? 'text/html')
    const reply = await request(url, {
      headers: { 'user-agent': `${AGENT} (sitemap crawler)`, accept: 'text/html, */*;q=0.1' },
      maxBytes: (head) => (isWanted(head) ? MAX_PAGE_BYTES : 0),
      timeout: settings.timeout,
      longestWait: 300,
      signal,
      beforeAttempt: () => this.#takeTurn(),
      onWait: this.#holdFor,
    }).catch((error: unknown) => {
      signal.throwIfAborted()
      throw refuse(messageOf(error), error)
    })
    const { status, headers, body, location } = reply
    if (isTemporary(status)) throw refuse(`HTTP ${status}, after retries`)
    if (body.length > MAX_PAGE_BYTES)
      throw refuse(`it has over ${formatCount(MAX_PAGE_BYTES)} bytes, the limit for a page`)
    return {
      status,
      headers,
      body: isWanted(reply) ? Buffer.from(body.buffer) : undefined,
      location: location && webAddress(location),
    }
  }

  async #takeTurn(): Promise<void> {
    while (performance.now() < this.#nextStart)
      await sleep(Math.min(this.#nextStart - performance.now(), 60_000), this.signal)
    this.#holdFor(this.#delay)
  }

  /** A server that asks one request to wait means them all. */
  readonly #holdFor = (milliseconds: number): void => {
    this.#nextStart = Math.max(this.#nextStart, performance.now() + milliseconds)
  }
}

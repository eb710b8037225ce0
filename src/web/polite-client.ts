import { isRedirect, mayPass, networkReason, withRetries } from '../io/http.js'
import { MAX_PAGE_BYTES } from '../io/limits.js'
import { failure } from '../problems/error.js'
import { sleep } from '../util/abort.js'
import { formatCount } from '../util/wording.js'
import { webAddress } from './addresses.js'
import { robotsRules, type RobotsRules } from './robots-rules.js'

const AGENT = 'sitemapsmith'
const RETRIES = { attempts: 3, longestWait: 300 }
export const MAX_REDIRECTS = 10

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
    const policy = {
      ...RETRIES,
      timeout: settings.timeout,
      signal,
      before: () => this.#takeTurn(),
      onWait: this.#holdFor,
    }
    const reply = await withRetries((limit) => request(url, wanted, limit), policy).catch(
      (error: unknown) => {
        signal.throwIfAborted()
        throw refuse(networkReason(error), error)
      },
    )
    if (mayPass(reply.status)) throw refuse(`HTTP ${reply.status}, after retries`)
    if ((reply.body?.length ?? 0) > MAX_PAGE_BYTES)
      throw refuse(`it has over ${formatCount(MAX_PAGE_BYTES)} bytes, the limit for a page`)
    return reply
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

async function request(url: string, wanted: RegExp, signal: AbortSignal): Promise<Reply> {
  const response = await fetch(url, {
    headers: { 'user-agent': `${AGENT} (sitemap crawler)`, accept: 'text/html, */*;q=0.1' },
    redirect: 'manual',
    signal,
  })
  const { status, headers, body } = response
  if (status !== 200 || !wanted.test(headers.get('content-type') ?? 'text/html')) {
    await body?.cancel()
    const target = isRedirect(status) ? headers.get('location') : null
    // Header values arrive as Latin-1, and browsers read this one as UTF-8.
    return {
      status,
      headers,
      location:
        target === null ? undefined : webAddress(Buffer.from(target, 'latin1').toString(), url),
    }
  }
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk)
    if ((size += chunk.length) > MAX_PAGE_BYTES) break
  }
  return { status, headers, body: Buffer.concat(chunks) }
}

import { setMaxListeners } from 'node:events'
import type { SourceContext } from '../../build/source.js'
import { failure } from '../../problems/error.js'
import { namesMedia } from '../../protocol/file-endings.js'
import { MAX_LOC_LENGTH } from '../../protocol/limits.js'
import { formatCount } from '../../util/wording.js'
import { readPage } from '../../web/page.js'
import { MAX_REDIRECTS, PoliteClient } from '../../web/polite-client.js'
import type { RobotsRules } from '../../web/robots-rules.js'
import { Checkpoint } from './checkpoint.js'
import type { CrawlSettings } from './options.js'
import type { CrawledSite } from './site.js'
import type { Task, Visit } from './visit.js'

/** Fetches every page that links reach, breadth first. */
export class Crawler {
  readonly #stop = new AbortController()
  readonly #client: PoliteClient
  readonly #known = new Set<string>()
  readonly #visits = new Map<string, Visit>()
  #queue: Task[] = []
  #fetched = 0
  #checkpoint: Checkpoint | undefined

  constructor(
    private readonly site: CrawledSite,
    private readonly settings: CrawlSettings,
    private readonly context: SourceContext,
  ) {
    setMaxListeners(0, this.#stop.signal)
    this.#client = new PoliteClient(site.origin, settings, this.#stop.signal)
  }

  async run(): Promise<ReadonlyMap<string, Visit>> {
    const { signal } = this.context
    const stop = (): void => {
      this.#stop.abort(signal?.reason)
    }
    signal?.addEventListener('abort', stop)
    try {
      await this.#resume()
      await this.#drain(await this.#client.robots())
      this.#checkpoint?.remove()
      return this.#visits
    } finally {
      signal?.removeEventListener('abort', stop)
      stop()
    }
  }

  async #resume(): Promise<void> {
    const { site, settings, context } = this
    const { state, discover, keepQuery } = settings
    this.#enqueue([{ url: site.start, depth: 0, hops: 0 }])
    if (state === undefined) return
    this.#checkpoint = await Checkpoint.open(state, {
      start: site.start,
      as: site.toPublic(site.start),
      discover,
      keepQuery,
    })
    for (const visit of this.#checkpoint.visits.splice(0)) this.#accept(visit)
    this.#queue = this.#queue.filter(({ url }) => !this.#visits.has(url))
    this.#fetched = this.#visits.size
    if (this.#visits.size > 0)
      context.note(`${state}: resumed after ${formatCount(this.#visits.size)} addresses.`)
  }

  async #drain(robots: RobotsRules): Promise<void> {
    const running = new Set<Promise<void>>()
    for (let next = 0; next < this.#queue.length || running.size > 0;) {
      const task = running.size < this.settings.concurrency ? this.#queue[next] : undefined
      if (!task) {
        await Promise.race(running)
        continue
      }
      next++
      const work = this.#visit(task, robots).then(({ visit, links }) => {
        this.#finish(task, visit, links)
        running.delete(work)
      })
      // The first failure ends the crawl, and nobody is left to hear of the others.
      work.catch(() => undefined)
      running.add(work)
    }
  }

  async #visit(
    { url, from, depth, hops }: Task,
    robots: RobotsRules,
  ): Promise<{ visit: Visit; links: string[] }> {
    const { site, settings, context } = this
    const leftOut = (reason: string, more?: Partial<Visit>): Visit => ({
      url,
      from,
      reason,
      ...more,
    })
    if (robots.disallows(url)) return { visit: leftOut('disallowed by robots.txt'), links: [] }
    if (++this.#fetched > settings.maxPages)
      throw this.#pastLimit(
        `more than ${formatCount(settings.maxPages)} pages`,
        'maxPages (--max-pages)',
        url,
      )
    if (depth > settings.maxDepth)
      throw this.#pastLimit(
        `pages more than ${formatCount(settings.maxDepth)} links deep`,
        'maxDepth (--max-depth)',
        url,
      )

    const { status, headers, body, location } = await this.#client.get(url, /html/i)
    if (location !== undefined) {
      const redirect = site.target(location)
      if (from === undefined && redirect === undefined) {
        throw failure(
          'crawl-failed',
          `The start redirects to ${location}, outside the crawl. Start there instead.`,
          { loc: url },
        )
      }
      return {
        visit: leftOut('redirect', { redirect, isRedirectTarget: hops > 0 }),
        links: [location],
      }
    }
    if (from === undefined && !body)
      throw failure(
        'crawl-failed',
        `The start is not a page: HTTP ${status}, ${headers.get('content-type') ?? 'no type'}. Check the address.`,
        { loc: url },
      )
    if (status >= 300) return { visit: leftOut('broken link', { broken: status }), links: [] }
    if (!body) return { visit: leftOut('not a page'), links: [] }

    const publicPage = (address: string): string =>
      context.pageUrl(site.toPublic(address)) ?? site.toPublic(address)
    const { outcome, links } = readPage(body, {
      url,
      headers,
      publicPage,
      publicFile: site.toPublic,
      discover: settings.discover ?? [],
    })
    return { visit: { url, ...outcome }, links: links() }
  }

  #finish(task: Task, visit: Visit, links: readonly string[]): void {
    if (this.#stop.signal.aborted) return
    const isRedirect = visit.redirect !== undefined
    const step = isRedirect
      ? { from: task.from, depth: task.depth, hops: task.hops + 1 }
      : { from: task.url, depth: task.depth + 1, hops: 0 }
    const targets = step.hops > MAX_REDIRECTS ? [] : links.map((link) => this.site.target(link))
    const found = [...new Set(targets)].flatMap((url) =>
      url !== undefined && this.#isWanted(url) ? { url, ...step } : [],
    )
    const line = JSON.stringify({ ...visit, found })
    this.#checkpoint?.append(line)
    // Parsed again, since strings cut from a page's HTML would keep all of it in memory.
    this.#accept(JSON.parse(line) as Visit)
    this.context.progress(
      `${formatCount(this.#visits.size)} pages done, ${formatCount(this.#known.size - this.#visits.size)} queued`,
    )
  }

  #isWanted(url: string): boolean {
    if (this.#known.has(url) || url.length > MAX_LOC_LENGTH || namesMedia(url)) return false
    return this.settings.keepQuery === true || !url.includes('?')
  }

  #accept({ found = [], ...visit }: Visit): void {
    this.#visits.set(visit.url, visit)
    this.#enqueue(found)
  }

  #enqueue(tasks: readonly Task[]): void {
    for (const task of tasks) {
      this.#known.add(task.url)
      this.#queue.push(task)
    }
  }

  #pastLimit(what: string, option: string, loc: string): Error {
    const message = `The site has ${what}, so the crawl stopped at its limit. Raise ${option}, or disallow in robots.txt what never ends, such as a calendar.`
    return failure('crawl-limit', message, { loc })
  }
}

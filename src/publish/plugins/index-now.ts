import { environment } from '#publish-disk'
import { request } from '../../io/http.js'
import { failure, messageOf, SitemapError } from '../../problems/error.js'
import type { Problem } from '../../problems/problem.js'
import { formatCount } from '../../util/wording.js'
import type { WriteOptions } from '../options.js'

const BATCH_SIZE = 10_000

const REASONS: Record<number, string> = {
  400: 'the request was malformed',
  403: 'the key file was not found, or does not hold the key',
  422: 'a URL is not on the host, or the key has the wrong form',
  429: 'too many requests',
}

/** Submits URLs as https://www.indexnow.org/documentation describes. */
export class IndexNow {
  private constructor(
    readonly key: string,
    private readonly endpoint: string,
  ) {}

  static from({ indexNow, history }: WriteOptions): IndexNow | undefined {
    if (!indexNow) return undefined
    const given = indexNow === true ? {} : indexNow
    const {
      key = environment('INDEXNOW_KEY')?.trim(),
      endpoint = 'https://api.indexnow.org/indexnow',
    } = given
    const refuse = (message: string): Error =>
      failure('invalid-option', message, { path: ['indexNow'] })
    if (history === undefined)
      throw refuse('It needs history, which is how changes are known. Set that too.')
    if (!key) throw refuse('It has no key. Give one, or set the variable INDEXNOW_KEY.')
    if (!/^[A-Za-z\d-]{8,128}$/.test(key))
      throw refuse('The key must be 8 to 128 letters, digits and hyphens.')
    return new IndexNow(key, endpoint)
  }

  /** A failure to write the key's file names that file. Its cause goes too, as that would repeat it. */
  concealed(error: SitemapError): SitemapError {
    if (!error.message.includes(this.key)) return error
    return new SitemapError(
      error.problems.map((problem) => ({ ...problem, message: this.#hide(problem.message) })),
    )
  }

  #hide(text: string): string {
    return text.replaceAll(this.key, '<key>')
  }

  /** Stops for a host at its first failure, so that a refusing server is not pressed. */
  async submit(
    urls: Iterable<string>,
    folder: string,
    {
      accepted,
      report,
      signal,
    }: {
      accepted: (urls: string[]) => void
      report: (problem: Problem) => void
      signal: AbortSignal | undefined
    },
  ): Promise<void> {
    const keyUrl = new URL(`${this.key}.txt`, folder)
    for (const [host, all] of byHost(urls)) {
      // The key file lies beside the sitemaps. Any other host must have it at its root.
      const keyLocation = host === keyUrl.host ? keyUrl.href : undefined
      for (let sent = 0; sent < all.length; sent += BATCH_SIZE) {
        const urlList = all.slice(sent, sent + BATCH_SIZE)
        const reason = await this.#post({ host, key: this.key, keyLocation, urlList }, signal)
        if (reason === undefined) {
          accepted(urlList)
          continue
        }
        const message = `IndexNow did not take ${formatCount(all.length - sent)} URLs of ${host}: ${this.#hide(reason)}. The sitemap is published, and the next build sends them again.`
        report({ severity: 'warning', code: 'indexnow-failed', message })
        break
      }
    }
  }

  /** Resolves to why the batch was not taken, if it was not. */
  async #post(batch: object, signal: AbortSignal | undefined): Promise<string | undefined> {
    const headers = { 'content-type': 'application/json; charset=utf-8' }
    const body = JSON.stringify(batch)
    try {
      const { status } = await request(this.endpoint, {
        method: 'POST',
        headers,
        body,
        attempts: 4,
        maxBytes: () => 0,
        signal,
      })
      if (status === 200 || status === 202) return undefined
      return [`status ${status}`, REASONS[status]].filter((part) => part).join(', ')
    } catch (error) {
      return messageOf(error)
    }
  }
}

function byHost(urls: Iterable<string>): Map<string, string[]> {
  const hosts = new Map<string, string[]>()
  for (const url of urls) {
    const host = url.split('/', 3)[2] ?? ''
    const list = hosts.get(host)
    if (list) list.push(url)
    else hosts.set(host, [url])
  }
  return hosts
}

import { isRedirect, networkReason } from '../io/http.js'
import { MAX_REDIRECTS } from '../io/limits.js'
import { failure } from '../problems/error.js'
import { isWebAddress, parseUrl } from '../protocol/url-encoding.js'
import { excerpt } from '../util/wording.js'
import type { ReadSettings } from './options.js'

/** Fetches a file. Every address on the way must pass `mayVisit`, or is never requested. */
export async function fetchFile(
  address: string,
  mayVisit: (url: URL) => boolean,
  { timeout, signal }: ReadSettings,
): Promise<{ url: string; bytes: AsyncIterable<Uint8Array> }> {
  const source = excerpt(address)
  const controller = new AbortController()
  const abort = controller.abort.bind(controller)
  let timeLeft = timeout * 1000

  /** Only time spent waiting for the server counts, so a slow reader is not cut off. */
  async function waitFor<Value>(reply: Promise<Value>): Promise<Value> {
    const start = Date.now()
    const timer = setTimeout(abort, timeLeft)
    signal?.addEventListener('abort', abort)
    try {
      return await reply
    } catch (cause) {
      signal?.throwIfAborted()
      const reason = controller.signal.aborted
        ? `it timed out after ${timeout} seconds. Raise timeout if the server is slow`
        : networkReason(cause)
      throw failure('fetch-failed', `The request failed: ${reason}.`, { source, cause })
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', abort)
      timeLeft -= Date.now() - start
    }
  }

  async function* read({ body }: Response): AsyncGenerator<Uint8Array> {
    const reader = body?.getReader()
    try {
      while (reader) {
        const step = await waitFor(reader.read())
        if (step.done) return
        yield step.value as Uint8Array
      }
    } finally {
      abort()
    }
  }

  for (let target = address, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    signal?.throwIfAborted()
    const url = parseUrl(target)
    if (!url || !isWebAddress(target)) {
      throw failure(
        'fetch-failed',
        `${excerpt(target)} is not an http(s) address without credentials.`,
        { source },
      )
    }
    if (!mayVisit(url)) {
      const message = `${hops > 0 ? 'It redirects to' : 'It is on'} another origin, ${url.origin}, which was not requested. To allow that, set follow to "any".`
      throw failure('not-followed', message, { source })
    }
    const headers = { 'user-agent': 'sitemapsmith', accept: 'application/xml, text/xml, */*' }
    const response = await waitFor(
      fetch(url, { headers, redirect: 'manual', signal: controller.signal }),
    )
    if (response.ok) return { url: url.href, bytes: read(response) }
    await response.body?.cancel()
    const location = isRedirect(response.status) ? response.headers.get('location') : null
    if (location === null)
      throw failure(
        'fetch-failed',
        `The server answered with HTTP ${response.status}. Check the address.`,
        { source },
      )
    target = parseUrl(location, url)?.href ?? location
  }
  throw failure(
    'fetch-failed',
    `It redirects more than ${MAX_REDIRECTS} times. Check for a loop.`,
    { source },
  )
}

/** The same site under https, or with or without www: where people's own redirects lead. */
export function isSameSite(from: URL, to: URL): boolean {
  const site = ({ host }: URL): string => host.replace(/^www\./, '')
  return site(from) === site(to) && (to.protocol === from.protocol || to.protocol === 'https:')
}

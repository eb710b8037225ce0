import { messageOf } from '../problems/error.js'
import { parseUrl } from '../protocol/url-encoding.js'
import { sleep } from '../util/abort.js'
import { headersFor, type OriginHeaders } from './headers.js'
import { DEFAULT_TIMEOUT, MAX_REDIRECTS } from './limits.js'
import { TimeLimit } from './time-limit.js'

/** A reply without its body. */
export interface ReplyHead {
  /** The address that answered, after any redirects that were followed. */
  url: string
  status: number
  headers: Headers
  /** Where a redirect that was not followed leads. */
  location: string | undefined
}

export interface Reply<Body = Uint8Array> extends ReplyHead {
  body: Body
}

export interface RequestOptions {
  method?: string
  /** A function is called for each attempt, so that it can sign the request afresh. */
  headers?: Record<string, string> | (() => Promise<Headers>)
  /** The user's `headers` option. It overrides `headers`, on its one origin. */
  originHeaders?: OriginHeaders | undefined
  body?: Uint8Array | string | undefined
  /** Whether to follow a redirect to this address. By default, none is followed. */
  follow?: (target: URL) => boolean
  /** Seconds that one attempt may spend waiting for the server, the body included. */
  timeout?: number
  attempts?: number
  /** A server that asks for a longer pause than this, in seconds, is not tried again. */
  longestWait?: number
  /** Milliseconds before the first retry, given the reply if there was one. It doubles each time. */
  firstWait?: (reply: ReplyHead | undefined) => number
  /** Awaited before each attempt, outside its time limit. */
  beforeAttempt?: () => Promise<void>
  /** Called before each pause between attempts. */
  onWait?: (milliseconds: number) => void
  signal?: AbortSignal | undefined
}

/** A request that got no complete reply. Its message is the reason, and never holds the address. */
export class RequestError extends Error {}

const ATTEMPTS = 3
const FIRST_WAIT = 250
const LONGEST_WAIT = 60

/**
 * Sends a request and reads the reply. `maxBytes` says how much of the body is wanted: with 0 it is
 * not downloaded, and otherwise reading stops once the body is longer than that.
 *
 * @throws {@link RequestError}, or the signal's reason. An error status is a reply like any other.
 */
export function request(
  url: string,
  options: RequestOptions & { maxBytes?: (head: ReplyHead) => number } = {},
): Promise<Reply> {
  return withRedirects(url, options, (head, chunks) =>
    readUpTo(options.maxBytes?.(head) ?? Infinity, chunks),
  )
}

/** Like `request`, but gives the body of a success as it arrives. A broken body is not retried. */
export function requestStream(
  url: string,
  options: RequestOptions = {},
): Promise<Reply<AsyncIterable<Uint8Array> | undefined>> {
  return withRedirects(url, options, async ({ status }, chunks) => {
    if (status < 300) return chunks
    await chunks.cancel()
    return undefined
  })
}

/** Whether the status reports trouble that may be over by the next attempt. */
export function isTemporary(status: number): boolean {
  return status >= 500 || status === 429 || status === 408
}

interface Chunks extends AsyncIterable<Uint8Array> {
  cancel: () => Promise<void>
}

type ReadBody<Body> = (head: ReplyHead, chunks: Chunks) => Promise<Body>

async function withRedirects<Body>(
  start: string,
  options: RequestOptions,
  read: ReadBody<Body>,
): Promise<Reply<Body>> {
  for (let url = start, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await withRetries(url, options, read)
    const target = reply.location === undefined ? undefined : parseUrl(reply.location)
    if (!target || !options.follow?.(target)) return reply
    url = target.href
  }
  throw new RequestError(`it redirects more than ${MAX_REDIRECTS} times`)
}

/** Repeats a request that failed, timed out or got a temporary error. The last outcome stands. */
async function withRetries<Body>(
  url: string,
  options: RequestOptions,
  read: ReadBody<Body>,
): Promise<Reply<Body>> {
  const { attempts = ATTEMPTS, longestWait = LONGEST_WAIT, signal } = options
  for (let attempt = 1; ; attempt++) {
    await options.beforeAttempt?.()
    const reply = await send(url, options, read).catch((error: unknown) => {
      if (attempt === attempts || !(error instanceof RequestError)) throw error
      return undefined
    })
    if (reply && (attempt === attempts || !isTemporary(reply.status))) return reply
    const asked = reply && retryAfter(reply.headers)
    if (reply && (asked ?? 0) > longestWait * 1000) return reply
    const wait = asked ?? (options.firstWait?.(reply) ?? FIRST_WAIT) * 2 ** (attempt - 1)
    options.onWait?.(wait)
    await sleep(wait, signal)
  }
}

async function send<Body>(
  url: string,
  { method, headers: given, originHeaders, body, timeout, signal }: RequestOptions,
  read: ReadBody<Body>,
): Promise<Reply<Body>> {
  const own = typeof given === 'function' ? Object.fromEntries(await given()) : given
  const headers = { 'user-agent': 'sitemapsmith', ...own, ...headersFor(url, originHeaders) }
  const limit = new TimeLimit(timeout ?? DEFAULT_TIMEOUT, signal)
  const waitFor = <Value>(start: () => Promise<Value>): Promise<Value> =>
    limit.spend(start).catch((cause: unknown) => {
      signal?.throwIfAborted()
      // `fetch` says only "fetch failed", and keeps the reason in the cause.
      const reason = cause instanceof Error && cause.cause ? messageOf(cause.cause) : ''
      throw new RequestError(reason || messageOf(cause), { cause })
    })

  const response = await waitFor(() =>
    fetch(url, { method, headers, body, redirect: 'manual', signal: limit.signal }),
  )
  const reader = (response.body as ReadableStream<Uint8Array> | null)?.getReader()
  const cancel = async (): Promise<void> => reader?.cancel().catch(() => undefined)
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      while (reader) {
        const step = await waitFor(() => reader.read())
        if (step.done) return
        yield step.value
      }
    } finally {
      await cancel()
    }
  }
  const { status } = response
  const head = { url, status, headers: response.headers, location: locationOf(response, url) }
  return { ...head, body: await read(head, { [Symbol.asyncIterator]: chunks, cancel }) }
}

async function readUpTo(maxBytes: number, chunks: Chunks): Promise<Uint8Array> {
  const parts: Uint8Array[] = []
  let size = 0
  if (maxBytes === 0) await chunks.cancel()
  else {
    for await (const chunk of chunks) {
      parts.push(chunk)
      if ((size += chunk.length) > maxBytes) break
    }
  }
  const bytes = new Uint8Array(size)
  for (const part of parts.reverse()) bytes.set(part, (size -= part.length))
  return bytes
}

function locationOf({ status, headers }: Response, url: string): string | undefined {
  const value = [301, 302, 303, 307, 308].includes(status) ? headers.get('location') : null
  if (value === null) return undefined
  // Header values arrive as Latin-1, and browsers read this one as UTF-8.
  const location = value.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  )
  return parseUrl(location, url)?.href ?? location
}

function retryAfter(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? ''
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0)
}

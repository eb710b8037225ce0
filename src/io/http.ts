import { messageOf } from '../problems/error.js'
import { sleep } from '../util/abort.js'

/** Aborts with `signal`, or when the time is up. Call `clear` once the reply has been read. */
export function deadline(
  seconds: number,
  signal?: AbortSignal,
): { signal: AbortSignal; clear: () => void } {
  const controller = new AbortController()
  const abort = (): void => {
    controller.abort(
      signal?.aborted ? signal.reason : new Error(`no whole reply within ${seconds} s`),
    )
  }
  const timer = setTimeout(abort, signal?.aborted ? 0 : seconds * 1000)
  signal?.addEventListener('abort', abort, { once: true })
  return {
    signal: controller.signal,
    clear(): void {
      clearTimeout(timer)
      signal?.removeEventListener('abort', abort)
    },
  }
}

export interface RetryPolicy {
  attempts: number
  /** For each attempt, in seconds. */
  timeout: number
  /** A server that asks for a longer pause than this, in seconds, is not tried again. */
  longestWait: number
  signal?: AbortSignal | undefined
  /** Awaited before each attempt, outside its time limit. */
  before?: () => Promise<void>
  /** Hears of each pause before it is taken. */
  onWait?: (milliseconds: number) => void
}

const FIRST_WAIT = 250

/** Repeats a request that failed, timed out, or got 408, 429 or 5xx. The last outcome stands. */
export async function withRetries<Reply extends Pick<Response, 'status' | 'headers'>>(
  send: (signal: AbortSignal) => Promise<Reply>,
  { attempts, timeout, longestWait, signal, before, onWait }: RetryPolicy,
): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    let wait = FIRST_WAIT * 2 ** (attempt - 1)
    await before?.()
    const limit = deadline(timeout, signal)
    try {
      const reply = await send(limit.signal)
      wait = retryAfter(reply.headers) ?? wait
      if (!mayPass(reply.status) || attempt === attempts || wait > longestWait * 1000) return reply
    } catch (error) {
      signal?.throwIfAborted()
      if (attempt === attempts) throw error
    } finally {
      limit.clear()
    }
    onWait?.(wait)
    await sleep(wait, signal)
  }
}

/** Whether the status tells of trouble that may be over by the next attempt. */
export function mayPass(status: number): boolean {
  return status >= 500 || status === 429 || status === 408
}

function retryAfter(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? ''
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0)
}

/** `fetch` says only "fetch failed", and keeps the reason in the cause. */
export function networkReason(error: unknown): string {
  return (error instanceof Error && error.cause ? messageOf(error.cause) : '') || messageOf(error)
}

export function isRedirect(status: number): boolean {
  return [301, 302, 303, 307, 308].includes(status)
}

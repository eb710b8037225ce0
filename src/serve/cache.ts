import type { SitemapFile } from '../build/outputs.js'
import type { HandlerOptions } from './options.js'

export type ServedFiles = ReadonlyMap<string, { body: Uint8Array; etag: string }>

/** While a good set stands, a failing source is asked again no sooner than this, in seconds. */
export const RETRY_AFTER = 30
/** With no set at all, the first attempts follow at once, and then the pauses double. */
const FREE_ATTEMPTS = 3
/** A build that has not ended by now is taken for lost, as when its runtime froze it. */
const LOST_AFTER = 10 * 60_000

/** The last good set, rebuilt by one build at a time however many requests wait. */
export class SetCache {
  #files: ServedFiles | undefined
  #freshUntil = 0
  #failures = 0
  #building: { done: Promise<void>; since: number } | undefined

  constructor(
    private readonly build: () => AsyncIterable<SitemapFile>,
    private readonly options: HandlerOptions & { ttl: number },
  ) {}

  /** Waits only when there is nothing to serve meanwhile. */
  async files(): Promise<ServedFiles | undefined> {
    const now = Date.now()
    const isBuilding = this.#building !== undefined && now - this.#building.since < LOST_AFTER
    if (!isBuilding && now >= this.#freshUntil) {
      this.#building = { done: this.#rebuild(), since: now }
      this.options.waitUntil?.(this.#building.done)
    }
    if (!this.#files) await this.#building?.done
    return this.#files
  }

  async #rebuild(): Promise<void> {
    const { ttl, onError } = this.options
    try {
      const files = new Map<string, { body: Uint8Array; etag: string }>()
      for await (const { name, body } of this.build())
        files.set(name, { body, etag: await etagOf(body) })
      this.#files = files
      this.#freshUntil = Date.now() + ttl * 1000
    } catch (error) {
      const pause = this.#files
        ? RETRY_AFTER
        : Math.min(Math.floor(2 ** (++this.#failures - FREE_ATTEMPTS)), RETRY_AFTER)
      this.#freshUntil = Date.now() + Math.min(ttl, pause) * 1000
      // Nobody awaits a background build, so a throwing listener would end the process.
      Promise.resolve(error)
        .then(onError)
        .catch(() => undefined)
    } finally {
      this.#building = undefined
    }
  }
}

async function etagOf(body: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', body), 0, 16)
  return `"${Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')}"`
}
